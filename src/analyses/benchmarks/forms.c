/* One run may come as several files: in several forms, or with its names apart. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/number.h"
#include "base/text.h"
#include "records/benchmarks.h"

GHashTable *benchmarks_folder_names(const Dataset *records) {
    g_autoptr(Rows) names = rows_in(records, &folder_names_schema);
    GHashTable *by_folder = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (FolderName, name, names)
        if (name->name)
            g_hash_table_insert(by_folder, (gpointer)name->folder, name);
    return by_folder;
}

void benchmark_take_folder_name(Benchmark *benchmark, GHashTable *folder_names) {
    const FolderName *name = g_hash_table_lookup(folder_names, benchmark->name);
    if (!name)
        return;
    benchmark->name = name->name;
    benchmark->family = name->family;
    benchmark->dimensions = name->dimensions;
}

/* A console prints about three digits, and may give the mean where the JSON gives the median. */
static bool is_same_measurement(const Benchmark *lesser, const Benchmark *fuller) {
    if (lesser->failure || fuller->failure)
        return lesser->failure && fuller->failure;
    double tolerance = lesser->form == FORM_CSV ? 0.001 : 0.006;
    if (text_equal(lesser->harness, "k6"))
        tolerance = 0.01; /* it cuts its times off, and does not round them */
    if (text_equal(lesser->harness, "criterion"))
        tolerance = 0.15; /* its estimate is a fitted slope, which no file's median equals */
    return fabs(lesser->value - fuller->value) <= tolerance * fabs(fuller->value) ||
           fabs(lesser->value - fuller->mean) <= tolerance * fabs(fuller->mean);
}

static bool has_failure_of(const Rows *file, const Benchmark *failed) {
    ROWS_FOREACH (const Benchmark, other, file)
        if (other->failure && text_equal(other->name, failed->name))
            return true;
    return false;
}

/* Whether nearly all main results of `lesser` are in `fuller`, with the same values. A failure
 * that `fuller` lacks does not count, since some harnesses show them only on the console. */
static bool is_same_run(const Rows *lesser, const Rows *fuller) {
    const Benchmark *a = rows_at(lesser, 0), *b = rows_at(fuller, 0);
    if (a->form <= b->form || !text_equal(a->harness, b->harness))
        return false;
    g_autoptr(GPtrArray) groups = rows_group(fuller, "name");
    g_autoptr(GHashTable) by_name = groups_by_text(groups, "name");
    size_t mains = 0, same = 0;
    ROWS_FOREACH (const Benchmark, own, lesser) {
        const Rows *namesakes = g_hash_table_lookup(by_name, own->name);
        if (own->main != 1 || (own->failure && !has_failure_of(fuller, own)))
            continue;
        if (!namesakes)
            return false;
        bool is_found = false;
        ROWS_FOREACH (const Benchmark, other, namesakes)
            is_found |= own->metric == other->metric && is_same_measurement(own, other);
        mains++;
        same += is_found;
    }
    return mains > 0 && 10 * same >= 9 * mains;
}

void benchmarks_drop_repeated_forms(Table *benchmarks, Diagnostics *diagnostics) {
    g_autoptr(Rows) all = rows_of(benchmarks);
    g_autoptr(GPtrArray) files = rows_group(all, "source");
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const Benchmark *own = rows_at(files->pdata[i], 0);
        for (unsigned k = 0; k < files->len && own->form > 0; k++) {
            if (!is_same_run(files->pdata[i], files->pdata[k]))
                continue;
            ROWS_FOREACH (Benchmark, benchmark, (Rows *)files->pdata[i])
                if (!benchmark->failure || has_failure_of(files->pdata[k], benchmark))
                    g_hash_table_add(repeated, benchmark);
            diag_note(diagnostics, "same-run", (Place){own->source, 0},
                      "it repeats the run in %s, which counts instead",
                      ((const Benchmark *)rows_at(files->pdata[k], 0))->source);
            break;
        }
    }
    table_remove_rows(benchmarks, repeated);
}
