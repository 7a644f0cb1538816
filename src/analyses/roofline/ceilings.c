/* The ceilings of each machine, from files and from the configuration, and their ridge points. */
#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "records/kernels.h"
#include "records/pipes.h"
#include "table/format.h"

typedef struct {
    const char *key, *kind, *unit;
    bool by_cycle;
} CeilingMeasure;

static const CeilingMeasure measures[] = {
    {"gflop_s", "compute", BY_SECOND},
    {"gb_s", "memory", "GB/s"},
    {"flops_per_cycle", "compute", BY_CYCLE, true},
    {"bytes_per_cycle", "memory", "B/cycle", true},
};

/* NULL unless a configured ceiling gives exactly one. */
static const CeilingMeasure *measure_of(const Value *entry) {
    const CeilingMeasure *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        if (!value_get(entry, measures[i].key))
            continue;
        if (found)
            return NULL;
        found = &measures[i];
    }
    return found;
}

static const char *check_roof(const Value *entry) {
    if (!value_is_map(entry))
        return "must be a map";
    const char *unknown =
        option_check_keys(entry, "name|arch|threads|flops_per_cycle|gflop_s|bytes_per_cycle|gb_s");
    const CeilingMeasure *measure = measure_of(entry);
    if (unknown)
        return unknown;
    if (!value_get_text(entry, "name"))
        return "needs a name";
    if (value_get(entry, "arch") && !value_get_text(entry, "arch"))
        return "arch must be one name";
    if (value_get(entry, "threads") && !(value_get_number(entry, "threads") >= 1))
        return "threads must be a count";
    if (!measure)
        return "needs exactly one of flops_per_cycle, gflop_s, bytes_per_cycle and gb_s";
    return value_get_number(entry, measure->key) > 0
               ? NULL
               : intern_printf("%s must be a number above 0", measure->key);
}

const char *roofline_check_roofs(const Value *roofs) {
    if (!value_is_list(roofs))
        return "must be a list of ceilings";
    for (size_t i = 0; i < value_length(roofs); i++) {
        const char *problem = check_roof(value_at(roofs, i));
        if (problem)
            return intern_printf("ceiling %zu: %s", i + 1, problem);
    }
    return NULL;
}

static RooflineRoof *add_roof(const Computation *computation, const CeilingMeasure *measure,
                              double value) {
    double clock_ghz = setting_number(computation->settings, "roofline.clock_ghz");
    RooflineRoof *roof = dataset_append(computation->results, &roofline_roofs_schema);
    roof->kind = measure->kind;
    roof->unit = measure->unit;
    roof->value = value;
    roof->per_cycle = measure->by_cycle ? value : value / clock_ghz;
    roof->per_second = measure->by_cycle ? value * clock_ghz : value;
    return roof;
}

static const char *with_threads(const char *machine, double threads) {
    return threads > 0
               ? intern_printf("%s, %s", machine, format_count(threads, "thread", "threads"))
               : machine;
}

static void add_configured(const Computation *computation) {
    const Value *entries = setting_value(computation->settings, "roofline.roofs");
    for (size_t i = 0; i < value_length(entries); i++) {
        const Value *entry = value_at(entries, i);
        const CeilingMeasure *measure = measure_of(entry);
        RooflineRoof *roof = add_roof(computation, measure, value_get_number(entry, measure->key));
        roof->arch = value_get_text(entry, "arch");
        roof->threads = fmax(0, value_get_number(entry, "threads"));
        roof->machine = with_threads(roof->arch ? roof->arch : ANY_MACHINE, roof->threads);
        roof->name = value_get_text(entry, "name");
        roof->basis = "configured";
        if (is_compute(roof))
            roof->pipe = pipe_from_name(roof->name);
    }
}

/* Several runs, or several kernels of one profile, may each give a value for a ceiling. */
static Rows *highest_of_each(const Rows *ceilings) {
    Rows *highest = rows_new(ceilings->schema);
    g_autoptr(GPtrArray) groups = rows_group(ceilings, "name measured");
    for (unsigned i = 0; i < groups->len; i++)
        rows_add(highest, rows_largest(groups->pdata[i], "value"));
    return highest;
}

/* A specification stands in only for a kind of which nothing was measured. */
static void add_kind(const Computation *computation, const char *machine, const Rows *all) {
    g_autoptr(Rows) ceilings = highest_of_each(all);
    g_autoptr(GHashTable) specified = g_hash_table_new(g_str_hash, g_str_equal);
    bool any_measured = false;
    ROWS_FOREACH (MachineCeiling, ceiling, ceilings) {
        any_measured |= ceiling->measured == 1;
        if (ceiling->measured == 0)
            g_hash_table_insert(specified, (gpointer)ceiling->name, &ceiling->value);
    }
    ROWS_FOREACH (const MachineCeiling, ceiling, ceilings) {
        if (any_measured && ceiling->measured == 0)
            continue;
        const double *specified_value = g_hash_table_lookup(specified, ceiling->name);
        RooflineRoof *roof =
            add_roof(computation, &measures[text_equal(ceiling->kind, "memory")], ceiling->value);
        roof->machine = machine;
        roof->name = ceiling->name;
        roof->basis = any_measured ? "measured" : "specified";
        roof->specified = any_measured && specified_value ? *specified_value : NAN;
        roof->source = ceiling->path;
        roof->tool = ceiling->tool;
        roof->processor = ceiling->processor;
        roof->arch = ceiling->arch;
        roof->threads = ceiling->threads;
        if (is_compute(roof))
            roof->pipe = ceiling->pipe ? ceiling->pipe : pipe_from_name(ceiling->name);
    }
}

static void add_file(const Computation *computation, const char *name, const Rows *ceilings) {
    g_autoptr(GPtrArray) machines = rows_group(ceilings, "arch device threads");
    for (unsigned i = 0; i < machines->len; i++) {
        const MachineCeiling *first = rows_at(machines->pdata[i], 0);
        const char *part = first->arch ? first->arch : first->device;
        const char *machine =
            part && rows_vary(ceilings, "arch device") ? intern_printf("%s, %s", name, part) : name;
        if (rows_vary(ceilings, "threads"))
            machine = with_threads(machine, first->threads);
        g_autoptr(GPtrArray) kinds = rows_group(machines->pdata[i], "kind");
        for (unsigned k = 0; k < kinds->len; k++)
            add_kind(computation, machine, kinds->pdata[k]);
    }
}

static void add_from_files(const Computation *computation) {
    g_autoptr(Rows) ceilings = rows_in(computation->records, &machine_ceilings_schema);
    g_autoptr(GPtrArray) files = rows_group(rows_sort(ceilings, "path kind"), "path");
    g_autoptr(GPtrArray) names = rows_distinct(ceilings, "path");
    paths_to_labels((const char **)names->pdata, names->len);
    g_autoptr(Rows) configured = rows_in(computation->results, &roofline_roofs_schema);
    g_autoptr(GPtrArray) taken = rows_distinct(configured, "machine");
    for (unsigned i = 0; i < files->len && i < names->len; i++) {
        const char *name = names->pdata[i];
        const MachineCeiling *first = rows_at(files->pdata[i], 0);
        if (text_is_among(name, taken))
            name = intern_printf("%s (%s)", name, first->tool);
        add_file(computation, name, files->pdata[i]);
    }
}

/* The measure in which all of a machine's ceilings are known, or NULL. */
static const char *shared_measure(const Rows *roofs) {
    bool by_cycle = true, by_second = true;
    ROWS_FOREACH (const RooflineRoof, roof, roofs) {
        by_cycle &= has_value(roof->per_cycle);
        by_second &= has_value(roof->per_second);
    }
    if (by_second)
        return "per_second";
    return by_cycle ? "per_cycle" : NULL;
}

/* The compute ceilings for points that state no precision. GPU profilers list the tensor cores'
 * whatever the kernels use, whereas people and ERT give only the ceilings that are wanted. */
static Rows *general_compute_ceilings(const Rows *roofs) {
    Rows *general = rows_new(roofs->schema);
    ROWS_FOREACH (const RooflineRoof, roof, roofs)
        if (is_compute(roof) && !(roof->processor && pipe_is_tensor(roof->pipe)))
            rows_add(general, roof);
    return general;
}

static void add_ridges(const Computation *computation, const Rows *roofs) {
    const char *id = shared_measure(roofs);
    if (!id) {
        diag_warn(computation->diagnostics, "no-clock",
                  setting_place(computation->settings, "roofline.roofs"),
                  "some ceilings are per cycle and some per second, so they form no roof")
            ->hint = "set roofline.clock_ghz";
        return;
    }
    const Column *column = schema_column(&roofline_roofs_schema, id);
    g_autoptr(Rows) compute = general_compute_ceilings(roofs);
    g_autoptr(Rows) memory = rows_keep_text(rows_copy(roofs), "kind", "memory");
    const RooflineRoof *peak = rows_largest(compute, id), *slowest = rows_smallest(memory, id);
    ROWS_FOREACH (RooflineRoof, roof, roofs) {
        roof->forms_roof = roof == peak || roof == slowest;
        if (is_compute(roof) && slowest)
            roof->ridge = ratio(cell_number(roof, column), cell_number(slowest, column));
        else if (!is_compute(roof) && peak)
            roof->ridge = ratio(cell_number(peak, column), cell_number(roof, column));
    }
}

void roofline_add_ceilings(const Computation *computation) {
    add_configured(computation);
    add_from_files(computation);
    g_autoptr(Rows) roofs = rows_in(computation->results, &roofline_roofs_schema);
    g_autoptr(GPtrArray) machines = rows_group(roofs, "machine");
    for (unsigned i = 0; i < machines->len; i++)
        add_ridges(computation, machines->pdata[i]);
}
