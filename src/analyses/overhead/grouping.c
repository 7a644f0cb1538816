/* Names each run's set: its flags, and its values of the keys in overhead.group_by. */
#include "analyses/overhead/overhead.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "records/dimensions.h"

#include <string.h>

/* A scalar or a list of scalars as text; NULL for a whole section, which may hold secrets. */
static const char *setting_as_text(Value *value) {
    for (size_t i = 0; i < value_length(value); i++)
        if (!value_text(value_at(value, i)))
            return NULL;
    return value_is_list(value) ? intern(value_json(value)) : value_text(value);
}

/* The section may be left out of `key`. */
static const char *look_up(const RunConfig *config, const char *key, bool *is_tracer_key) {
    g_autoptr(Value) document = json_tokener_parse(config->json);
    Value *value = value_get(document, key);
    if (!value)
        value = value_get(value_get(document, "llama-cli"), key);
    if (!value) {
        value = value_get(value_get(document, "trace"), key);
        *is_tracer_key |= value != NULL;
    }
    *is_tracer_key |= g_str_has_prefix(key, "trace.");
    return setting_as_text(value);
}

/* Absolute paths stay out of reports, so each is cut to the part that differs. */
static void shorten_paths(const char **values, size_t count) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (values[i] && *values[i] == '/')
            g_ptr_array_add(paths, (gpointer)(values[i] + 1));
    paths_to_labels((const char **)paths->pdata, paths->len);
    for (size_t i = 0, next = 0; i < count; i++)
        if (values[i] && *values[i] == '/')
            values[i] = paths->pdata[next++];
}

static void group_by_key(const Computation *computation, GArray *joined, const char *key) {
    g_autofree const char **values = g_new0(const char *, joined->len);
    bool is_tracer_key = false, found = false;
    for (unsigned i = 0; i < joined->len; i++) {
        values[i] = look_up(g_array_index(joined, JoinedRun, i).config, key, &is_tracer_key);
        found |= values[i] != NULL;
    }
    if (!found) {
        diag_warn(computation->diagnostics, "unknown-group-key", NOWHERE,
                  "overhead.group_by: no run's configuration has a value for '%s'", key)
            ->hint = "write it as section.key, such as llama-cli.n_tokens";
        return;
    }
    shorten_paths(values, joined->len);
    const char *name = strrchr(key, '.') ? strrchr(key, '.') + 1 : key;
    for (unsigned i = 0; i < joined->len; i++) {
        JoinedRun *run = &g_array_index(joined, JoinedRun, i);
        const char *item =
            values[i] ? intern_printf("%s = %s", name, values[i]) : intern_printf("%s unset", name);
        run->group = text_join(run->group, item);
        run->group_dimensions = dimensions_add(run->group_dimensions, name, values[i]);
        if (!is_tracer_key)
            run->workload = text_join(run->workload, item);
    }
}

void overhead_group_runs(const Computation *computation, GArray *joined) {
    ARRAY_FOREACH (JoinedRun, run, joined)
        run->workload = intern_printf("%.0f tokens", run->config->n_tokens);
    const char *const *keys = setting_list(computation->settings, "overhead.group_by");
    for (; *keys && joined->len; keys++)
        group_by_key(computation, joined, *keys);
}

/* Tracing all ops through the ring buffer is the plain case, which a name does not mention. */
static const char *name_flags(const double *flags) {
    static const char *const records[2][2] = {{"Timing only", "Counters"},
                                              {"Structure", "Structure + counters"}};
    bool structure = flags[FLAG_STRUCTURE] == 1, counters = flags[FLAG_COUNTERS] == 1;
    bool all_ops = flags[FLAG_ALL_OPS] == 1, perf_buffer = flags[FLAG_PERF_BUFFER] == 1;
    if (structure && counters && all_ops && perf_buffer)
        return "Full tracing";
    return intern_printf("%s%s%s", records[structure][counters], all_ops ? "" : ", some ops",
                         perf_buffer ? ", perf buffer" : "");
}

Tracing overhead_tracing_of(const JoinedRun *run) {
    Tracing tracing = {.name = name_flags(run->config->flags),
                       .group = run->group,
                       .group_dimensions = run->group_dimensions};
    memcpy(tracing.flags, run->config->flags, sizeof tracing.flags);
    tracing.name = text_join(tracing.name, run->group);
    return tracing;
}

const char *overhead_dimensions_of(const Tracing *tracing) {
    const char *dimensions = dimensions_add(NULL, "variant", name_flags(tracing->flags));
    for (TraceFlag flag = 0; flag < FLAG_COUNT; flag++)
        dimensions = dimensions_add(dimensions, flag_column(flag)->id,
                                    tracing->flags[flag] == 1 ? "on" : "off");
    return dimensions_join(dimensions, tracing->group_dimensions);
}
