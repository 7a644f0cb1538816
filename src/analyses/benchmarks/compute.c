#include "analyses/benchmarks/benchmarks.h"

#include "analyses/benchmarks/variants.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/findings.h"
#include "experiment/words.h"
#include "records/benchmarks.h"
#include "records/metrics.h"
#include "records/name_words.h"
#include "table/format.h"

static void warn_about(const Computation *computation, const Rows *measurements) {
    const char *better = NULL;
    ROWS_FOREACH (const Measurement, measurement, measurements) {
        Place place = {measurement->source, (long)measurement->line};
        if (measurement->failure) {
            diag_warn(computation->diagnostics, "benchmark-failed", place, "%s failed: %s",
                      text_shorten(name_in_words(measurement->name), 120),
                      text_shorten(measurement->failure, 200));
            return;
        }
        if (better && measurement->better && !text_equal(better, measurement->better)) {
            diag_warn(computation->diagnostics, "mixed-directions", place,
                      "%s is given in both directions; %s counts as better",
                      text_shorten(name_in_words(measurement->name), 120), better);
            return;
        }
        better = better ? better : measurement->better;
    }
}

/* A name stays plain while it is unique, so that it survives a move and matches the histories of
 * tools that keep no suite. */
static void name_results(const Computation *computation, const Rows *benchmarks) {
    bool always = setting_is(computation->settings, "benchmarks.suite_in_name", "always");
    g_autoptr(GPtrArray) groups = rows_group(benchmarks, "name");
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *namesakes = groups->pdata[i];
        const Benchmark *first = rows_at(namesakes, 0);
        bool needed = always;
        ROWS_FOREACH (const Benchmark, benchmark, namesakes)
            needed |= !text_equal(benchmark->suite, first->suite);
        ROWS_FOREACH (Benchmark, benchmark, namesakes)
            benchmark->result = benchmark->suite && (needed || benchmark->suite_counts)
                                    ? intern_printf("%s: %s", benchmark->suite, benchmark->name)
                                    : benchmark->name;
    }
}

static int precedence(const Benchmark *benchmark) {
    return text_equal(benchmark->metric, "time") ? 2 : text_equal(benchmark->metric, "throughput");
}

/* Marks one metric of each benchmark as its main one. */
static void choose_main(const Rows *benchmarks) {
    g_autoptr(GPtrArray) groups = rows_group(benchmarks, "source suite name");
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *metrics = groups->pdata[i];
        Benchmark *chosen = rows_at(metrics, 0);
        ROWS_FOREACH (Benchmark, benchmark, metrics)
            chosen = precedence(benchmark) > precedence(chosen) ? benchmark : chosen;
        chosen->main = 1;
    }
}

static void add_benchmarks(const Computation *computation) {
    const char *const *excluded = setting_list(computation->settings, "benchmarks.exclude");
    const char *const *lower = setting_list(computation->settings, "benchmarks.lower");
    const char *const *higher = setting_list(computation->settings, "benchmarks.higher");
    Table *table = dataset_table(computation->results, &benchmarks_schema);
    g_autoptr(Rows) measurements = rows_in(computation->records, &measurements_schema);
    measurements_drop_printed_runs(measurements, computation->diagnostics);
    g_autoptr(GPtrArray) groups = rows_group(measurements, "source suite name metric unit");
    g_autoptr(GHashTable) folder_names = benchmarks_folder_names(computation->records);
    for (unsigned i = 0; i < groups->len; i++) {
        Benchmark benchmark = benchmark_merge(groups->pdata[i]);
        benchmark_take_folder_name(&benchmark, folder_names);
        benchmark.own_dimensions = benchmark.dimensions;
        if (text_glob_any(excluded, benchmark.name))
            continue;
        if (text_glob_any(lower, benchmark.metric))
            benchmark.better = better_name(BETTER_LOWER);
        else if (text_glob_any(higher, benchmark.metric))
            benchmark.better = better_name(BETTER_HIGHER);
        warn_about(computation, groups->pdata[i]);
        table_append_copy(table, &benchmark);
    }
    g_autoptr(Rows) benchmarks = rows_of(table);
    choose_main(benchmarks);
    benchmarks_drop_repeated_forms(table, computation->diagnostics);
}

static void warn_about_units(const Computation *computation, const Rows *benchmarks) {
    g_autoptr(GPtrArray) groups = rows_group(benchmarks, "source suite name metric");
    for (unsigned i = 0; i < groups->len; i++) {
        const Benchmark *first = rows_at(groups->pdata[i], 0),
                        *other = rows_at(groups->pdata[i], 1);
        if (other)
            diag_warn(computation->diagnostics, "mixed-units", (Place){first->source, 0},
                      "%s is given in %s and in %s, which are kept apart",
                      text_shorten(name_in_words(first->name), 120),
                      first->unit ? first->unit : "no unit", other->unit ? other->unit : "no unit")
                ->hint = "correct the unit, or give the rows different metrics";
    }
}

/* Why no machine could have given the value; else NULL. */
static const char *impossibility_of(const Benchmark *benchmark) {
    const double clock_cycle = 0.4e-9, fastest_memory = 1e15; /* s; B/s, far beyond any cache */
    if (text_equal(benchmark->metric, "time") && text_equal(benchmark->unit, "s") &&
        benchmark->value < clock_cycle)
        return "which is about one clock cycle or less: the compiler may have removed the work, "
               "or the timer is too coarse";
    if (text_equal(benchmark->unit, "B/s") && benchmark->value > fastest_memory)
        return "which no memory can deliver: the compiler may have removed the work";
    return NULL;
}

/* Once for each file. */
static void warn_about_impossible_values(const Computation *computation, const Rows *benchmarks) {
    g_autoptr(Rows) impossible = rows_new(&benchmarks_schema);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        if (impossibility_of(benchmark))
            rows_add(impossible, benchmark);
    g_autoptr(GPtrArray) files = rows_group(impossible, "source");
    for (unsigned i = 0; i < files->len; i++) {
        const Benchmark *first = rows_at(files->pdata[i], 0);
        size_t others = rows_length(files->pdata[i]) - 1;
        diag_warn(computation->diagnostics, "impossible-value", (Place){first->source, 0},
                  "%s gives %s, %s%s", text_shorten(name_in_words(first->name), 120),
                  format_quantity(first->value, first->unit), impossibility_of(first),
                  others ? intern_printf(" (and %zu more)", others) : "");
    }
}

static void track(Dataset *results, const Benchmark *benchmark) {
    Metric *metric = metrics_track(results, benchmark->result, benchmark->metric, benchmark,
                                   schema_column(&benchmarks_schema, "value"));
    metric->unit = benchmark->unit;
    metric->better = benchmark->better;
    metric->source = benchmark->source;
    metric->suite = benchmark->suite;
    metric->dimensions = benchmark->own_dimensions;
    metric->failed = benchmark->failure != NULL;
    metric->samples = benchmark->samples;
    metric->rounds = benchmark->rounds;
    metric->low = benchmark->samples ? NAN : benchmark->low;
    metric->high = benchmark->samples ? NAN : benchmark->high;
}

static void add_file(const Computation *computation, const Rows *mains, const char *label) {
    const Benchmark *first = rows_at(mains, 0);
    BenchmarkFile file = {first->source,
                          label,
                          first->harness,
                          (double)rows_length(mains),
                          0,
                          rows_median(mains, "cv_pct"),
                          first->is_own_table};
    double undirected = 0;
    ROWS_FOREACH (const Benchmark, benchmark, mains) {
        file.failed += benchmark->failure != NULL;
        undirected += !benchmark->better;
    }
    dataset_append_copy(computation->results, &benchmark_files_schema, &file);
    if (undirected > 0)
        diag_note(computation->diagnostics, "no-direction", (Place){first->source, 0},
                  "%s no known direction, so no comparison is made",
                  format_count(undirected, "benchmark has", "benchmarks have"))
            ->hint = "give a unit of time, a rate, a column 'better', or set benchmarks.lower";
}

static void add_files(const Computation *computation, const Rows *mains) {
    g_autoptr(GPtrArray) files = rows_group(mains, "source");
    g_autoptr(GPtrArray) labels = rows_distinct(mains, "source");
    paths_to_labels((const char **)labels->pdata, labels->len);
    for (unsigned i = 0; i < labels->len; i++)
        add_file(computation, files->pdata[i], labels->pdata[i]);
}

static void find_sweeps(const Rows *benchmarks) {
    g_autoptr(Rows) charted = rows_new(&benchmarks_schema);
    ROWS_FOREACH (Benchmark, benchmark, benchmarks) {
        benchmark->curve = benchmark->parameter = NULL;
        benchmark->x = NAN;
        if (benchmark->main == 1 || (benchmark->is_own_table && benchmark->better))
            rows_add(charted, benchmark);
    }
    g_autoptr(GPtrArray) alike = rows_group(charted, "source suite metric unit");
    for (unsigned i = 0; i < alike->len; i++)
        benchmarks_find_sweeps(alike->pdata[i]);
}

/* By what tells it from the others of its experiment. */
static const char *label_of(const Benchmark *benchmark, const GPtrArray *experiments) {
    for (unsigned i = 0; i < experiments->len; i++) {
        const Experiment *experiment = experiments->pdata[i];
        for (size_t row = 0; row < experiment->length; row++)
            if (experiment_benchmark(experiment, row) == benchmark &&
                observation_label(experiment, row))
                return observation_label(experiment, row);
    }
    return benchmark->result;
}

/* `rest` follows the words that are stressed. */
static void add_alarm(const Computation *computation, const Rows *benchmarks, const char *stressed,
                      const char *rest) {
    Finding *finding = dataset_append(computation->results, &findings_schema);
    finding->kind = FINDING_SUMMARY;
    finding->analysis = "benchmarks";
    finding->cases = (double)rows_length(benchmarks);
    finding->emphasis = stressed;
    finding->text = intern_printf("%s%s", stressed, rest);
    finding->source = ((const Benchmark *)rows_at(benchmarks, 0))->source;
    finding->has_failures = 1;
    finding->weight = WEIGHT_FAILURES;
}

static void add_failures(const Computation *computation, const Rows *mains,
                         const GPtrArray *experiments) {
    g_autoptr(Rows) failed = rows_keep_present(rows_copy(mains), "failure");
    double count = (double)rows_length(failed);
    if (count > 0)
        add_alarm(computation, failed,
                  intern_printf("%s failed", format_count(count, "benchmark", "benchmarks")),
                  intern_printf("%s %s.", count > 1 ? ", among them" : ":",
                                text_shorten(label_of(rows_at(failed, 0), experiments), 70)));
}

static void add_errors(const Computation *computation, const Rows *mains) {
    g_autoptr(Rows) runs = rows_new(&benchmarks_schema); /* the first result of each */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Benchmark, benchmark, mains) {
        if (!benchmark->errors || benchmark->failure || count_up(seen, benchmark->source) > 1)
            continue;
        rows_add(runs, benchmark);
        diag_warn(computation->diagnostics, "some-errors", (Place){benchmark->source, 0},
                  "%s, so this run is compared only with its own past", benchmark->errors);
    }
    const Benchmark *first = rows_at(runs, 0);
    if (!first)
        return;
    const char *others = format_count((double)rows_length(runs) - 1, "other run", "other runs");
    add_alarm(computation, runs, first->errors,
              intern_printf(" in %s, whose times and rates include them and are not compared.%s",
                            path_part(first->source, 0),
                            rows_length(runs) > 1
                                ? intern_printf(" %s had too many errors as well.", others)
                                : ""));
}

static void drop_pooled(Table *benchmarks) {
    g_autoptr(GHashTable) pooled = g_hash_table_new(NULL, NULL);
    TABLE_FOREACH (Benchmark, benchmark, benchmarks)
        if (benchmark->is_pooled)
            g_hash_table_add(pooled, benchmark);
    table_remove_rows(benchmarks, pooled);
}

void benchmarks_compute(const Computation *computation) {
    add_benchmarks(computation);
    g_autoptr(Rows) all = rows_in(computation->results, &benchmarks_schema);
    name_results(computation, all);
    warn_about_units(computation, all);
    warn_about_impossible_values(computation, all);
    find_sweeps(all);
    g_autoptr(GPtrArray) experiments = benchmarks_infer_experiments(computation);
    g_autoptr(Rows) benchmarks = rows_new(&benchmarks_schema);
    ROWS_FOREACH (const Benchmark, benchmark, all) {
        if (benchmark->is_pooled)
            continue;
        rows_add(benchmarks, benchmark);
        if (!benchmark->is_superseded)
            track(computation->results, benchmark);
    }
    if (rows_length(benchmarks) < rows_length(all))
        find_sweeps(benchmarks);
    g_autoptr(Rows) mains = rows_keep_number(rows_copy(benchmarks), "main", 1);
    add_files(computation, mains);
    variants_compare(computation, benchmarks, experiments);
    for (unsigned i = 0; i < experiments->len; i++) {
        FindingSink sink = {experiments->pdata[i], "benchmarks", computation->results, i + 1,
                            experiments->len == 1};
        sink.is_minor =
            4 * sink.experiment->length < ((const Experiment *)experiments->pdata[0])->length;
        experiment_describe(&sink);
        experiment_add_findings(&sink);
    }
    add_failures(computation, mains, experiments);
    add_errors(computation, mains);
    drop_pooled(dataset_table(computation->results, &benchmarks_schema));
}
