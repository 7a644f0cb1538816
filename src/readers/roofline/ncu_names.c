#include "readers/roofline/ncu_names.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

static const char *const wanted_prefixes[] = {
    NCU_INSTRUCTIONS,
    NCU_TENSOR_OPS,
    "sm__inst_executed_pipe_tensor",
    "gpu__time_duration.",
    "sm__cycles_elapsed.avg",
    "dram__cycles_elapsed.avg",
    "lts__cycles_elapsed.avg",
    "l1tex__cycles_elapsed.avg",
    "dram__bytes",
    "lts__t_bytes.",
    "lts__lts2xbar_cycles_active.",
    "l1tex__t_bytes.",
    "l1tex__lsu_writeback_active",
};

/* Sections print labels in place of names. */
static const struct {
    const char *labels, *name;
} labelled[] = {
    {"Duration", "gpu__time_duration.sum"},
    {"SM Frequency", "sm__cycles_elapsed.avg.per_second"},
    {"DRAM Frequency|Memory Frequency", "dram__cycles_elapsed.avg.per_second"},
    {"DRAM Bandwidth|Memory Throughput", "dram__bytes.sum.per_second"},
    {"Theoretical DRAM Bytes Accessible", "dram__bytes.sum.peak_sustained"},
};

static const char *name_of_label(const char *label) {
    for (size_t i = 0; i < G_N_ELEMENTS(labelled); i++)
        if (text_is_one_of(label, labelled[i].labels))
            return intern(labelled[i].name);
    const char *start = strstr(label, "Predicated-On ");
    if (!start)
        return NULL;
    start += strlen("Predicated-On ");
    const char *rest = strchrnul(start, ' ');
    g_autofree char *instruction = g_ascii_strdown(start, rest - start);
    if (text_equal(rest, " Thread Instructions Executed Per Cycle"))
        return intern_printf(NCU_INSTRUCTIONS "%s_pred_on.sum.per_cycle_elapsed", instruction);
    if (text_equal(rest, " Thread Instructions Executed") && g_str_has_prefix(label, "Theoretical"))
        return intern_printf(NCU_INSTRUCTIONS "%s_pred_on.sum.peak_sustained", instruction);
    return NULL;
}

const char *ncu_metric_name(const char *printed, const char *unit) {
    if (text_equal(unit, "%") || strstr(printed, ".pct"))
        return NULL;
    if (!strstr(printed, "__"))
        return name_of_label(printed);
    g_autoptr(GString) name = g_string_new(printed);
    if (g_str_has_prefix(printed, "smsp__"))
        g_string_replace(name, "smsp__", "sm__", 1);
    for (size_t i = 0; i < G_N_ELEMENTS(wanted_prefixes); i++)
        if (g_str_has_prefix(name->str, wanted_prefixes[i]))
            return intern(name->str);
    return NULL;
}

bool ncu_metric_needs_unit(const char *metric) {
    return metric && (strstr(metric, "time_duration") || strstr(metric, "bytes"));
}

static double simple_unit_size(const char *unit) {
    static const char bases[] = "1|byte|b|second|s|hz|cycle|inst|op|ops";
    static const char prefixes[] = "numKkMGTP";
    static const double sizes[] = {1e-9, 1e-6, 1e-3, 1e3, 1e3, 1e6, 1e9, 1e12, 1e15};
    if (!*unit || text_is_one_of_any_case(unit, bases))
        return 1;
    const char *prefix = strchr(prefixes, *unit);
    return prefix && text_is_one_of_any_case(unit + 1, bases) ? sizes[prefix - prefixes] : NAN;
}

double ncu_unit_size(const char *unit) {
    const char *slash = strchrnul(unit, '/');
    g_autofree char *numerator = g_strndup(unit, slash - unit);
    return simple_unit_size(numerator) / (*slash ? simple_unit_size(slash + 1) : 1);
}
