/* One run may come as several files: in several forms, or with its names apart. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "records/benchmarks.h"

#include <string.h>

#define SERVING_HARNESS "vLLM or SGLang"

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

/* Whether nearly all main results of `lesser` are in `fuller`, with the same values. Failures
 * do not count, since some harnesses show them only on the console. */
static bool is_same_run(const Rows *lesser, const Rows *fuller) {
    const Benchmark *a = rows_at(lesser, 0), *b = rows_at(fuller, 0);
    if (a->form <= b->form || !text_equal(a->harness, b->harness) ||
        text_equal(a->harness, SERVING_HARNESS))
        return false;
    g_autoptr(GPtrArray) groups = rows_group(fuller, "name");
    g_autoptr(GHashTable) by_name = groups_by_text(groups, "name");
    size_t mains = 0, same = 0;
    ROWS_FOREACH (const Benchmark, own, lesser) {
        const Rows *namesakes = g_hash_table_lookup(by_name, own->name);
        if (own->main != 1 || own->failure)
            continue;
        if (!namesakes)
            return false;
        if (own->unit && !((const Benchmark *)rows_at(namesakes, 0))->unit)
            continue; /* k6's export does not say which of a script's trends are times */
        bool is_found = false;
        ROWS_FOREACH (const Benchmark, other, namesakes)
            is_found |= own->metric == other->metric && is_same_measurement(own, other);
        mains++;
        same += is_found;
    }
    if (!mains) /* all have failed, so only the files' names can tell */
        return a->failure && path_parent(a->source) == path_parent(b->source) &&
               path_stem(path_part(a->source, 0)) == path_stem(path_part(b->source, 0));
    return 10 * same >= 9 * mains;
}

/* Without the " #2" of a namesake. */
static const char *plain_name(const Benchmark *benchmark) {
    const char *mark = g_strrstr(benchmark->name, " #");
    return mark ? intern_n(benchmark->name, mark - benchmark->name) : benchmark->name;
}

/* BenchmarkDotNet writes one log for a run, and a report for each class. Adds the rows of `log`
 * that repeat `report` to `repeated`, if it has all of that. */
static bool find_repeated_class(const Rows *log, const Rows *report, GHashTable *repeated) {
    const Benchmark *a = rows_at(log, 0), *b = rows_at(report, 0);
    if (a->form <= b->form || !text_equal(a->harness, b->harness) ||
        !text_equal(a->harness, "BenchmarkDotNet"))
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Benchmark, reported, report) {
        const char *name = NULL;
        ROWS_FOREACH (const Benchmark, own, log)
            if (!name && reported->main == 1 && own->main == 1 &&
                plain_name(own) == plain_name(reported) && is_same_measurement(own, reported) &&
                !g_hash_table_contains(names, own->name))
                name = own->name;
        if (name)
            g_hash_table_add(names, (gpointer)name);
        else if (reported->main == 1)
            return false;
    }
    ROWS_FOREACH (Benchmark, own, log)
        if (g_hash_table_contains(names, own->name))
            g_hash_table_add(repeated, own);
    return true;
}

/* BenchmarkDotNet keeps the log of every run that it ever made, and beside them the folder
 * "results" with the latest reports. */
static bool is_log_beside(const Benchmark *log, const Benchmark *report) {
    const char *slash = strrchr(log->source, '/');
    size_t folder = slash ? slash + 1 - log->source : 0;
    return log->form > FORM_CONSOLE && text_equal(log->harness, report->harness) &&
           !strncmp(log->source, report->source, folder) &&
           g_str_has_prefix(report->source + folder, "results/") && report->form <= FORM_CONSOLE;
}

/* Some harnesses show a failure only on the console, and save what they timed until then. False if
 * `fuller` lacks the benchmark, or has it in several suites and failed in none. */
static bool pass_on_failure(const Benchmark *failed, const Rows *fuller) {
    g_autoptr(Rows) own = rows_keep_text(rows_copy(fuller), "name", failed->name);
    if (rows_vary(own, "suite"))
        return rows_length(rows_keep_present(own, "failure")) > 0;
    ROWS_FOREACH (Benchmark, benchmark, own)
        if (!benchmark->failure)
            benchmark_fail(benchmark, failed->failure);
    return rows_length(own) > 0;
}

static void note_repeat(Diagnostics *diagnostics, const char *lesser, const char *fuller) {
    diag_note(diagnostics, "same-run", (Place){lesser, 0},
              "it repeats the run in %s, which counts instead", fuller);
}

void benchmarks_drop_repeated_forms(Table *benchmarks, Diagnostics *diagnostics) {
    g_autoptr(Rows) all = rows_of(benchmarks);
    g_autoptr(GPtrArray) files = rows_group(all, "source");
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    double fullest_form = INFINITY;
    ROWS_FOREACH (const Benchmark, benchmark, all)
        fullest_form = fmin(fullest_form, benchmark->form);
    for (unsigned i = 0; i < files->len; i++) {
        const Benchmark *own = rows_at(files->pdata[i], 0);
        for (unsigned k = 0; k < files->len && own->form > fullest_form; k++) {
            const Benchmark *other = rows_at(files->pdata[k], 0);
            if (is_log_beside(own, other)) {
                ROWS_FOREACH (Benchmark, benchmark, (Rows *)files->pdata[i])
                    g_hash_table_add(repeated, benchmark);
                diag_note(diagnostics, "same-run", (Place){own->source, 0},
                          "it is the log of this or an earlier run; the reports in 'results' count "
                          "instead");
                break;
            }
            if (!is_same_run(files->pdata[i], files->pdata[k])) {
                if (find_repeated_class(files->pdata[i], files->pdata[k], repeated))
                    note_repeat(diagnostics, own->source, other->source);
                continue;
            }
            ROWS_FOREACH (Benchmark, benchmark, (Rows *)files->pdata[i])
                if (!benchmark->failure || pass_on_failure(benchmark, files->pdata[k]))
                    g_hash_table_add(repeated, benchmark);
            note_repeat(diagnostics, own->source, other->source);
            break;
        }
    }
    table_remove_rows(benchmarks, repeated);
}

/* The numbers of a serving run that both its forms have, as its text prints them. */
static gpointer printed_numbers(const Rows *run) {
    GString *numbers = g_string_new(NULL);
    ROWS_FOREACH (const Measurement, measurement, run)
        if (text_is_one_of(measurement->metric, "throughput|requests|completed"))
            g_string_append_printf(numbers, "%.2f ", measurement->sample);
    return (gpointer)intern_take_string(numbers);
}

void measurements_drop_printed_runs(Rows *measurements, Diagnostics *diagnostics) {
    g_autoptr(Rows) serving = rows_keep_text(rows_copy(measurements), "harness", SERVING_HARNESS);
    if (!rows_length(serving))
        return;
    g_autoptr(GPtrArray) runs = rows_group(serving, "source line name");
    g_autoptr(GHashTable) saved = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < runs->len; i++) {
        const Measurement *first = rows_at(runs->pdata[i], 0);
        if (!has_value(first->form) && first->sample > 0)
            g_hash_table_insert(saved, printed_numbers(runs->pdata[i]), (gpointer)first->source);
    }
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < runs->len; i++) {
        const Measurement *first = rows_at(runs->pdata[i], 0);
        const char *fuller = g_hash_table_lookup(saved, printed_numbers(runs->pdata[i]));
        if (!has_value(first->form) || !fuller || first->failure)
            continue;
        note_repeat(diagnostics, first->source, fuller);
        ROWS_FOREACH (Measurement, measurement, (Rows *)runs->pdata[i])
            g_hash_table_add(repeated, measurement);
    }
    size_t kept = 0;
    ROWS_FOREACH (Measurement, measurement, measurements)
        if (!g_hash_table_contains(repeated, measurement))
            measurements->items->pdata[kept++] = measurement;
    rows_keep_first(measurements, kept);
}
