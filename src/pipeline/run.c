#include "pipeline/run.h"

#include "base/aliases.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "compare/profile_pairs.h"
#include "costs/costs.h"
#include "pipeline/configure.h"
#include "pipeline/flop_counts.h"
#include "readers/ingest.h"
#include "records/environment.h"
#include "records/metrics.h"
#include "records/own_files.h"
#include "records/provenance.h"
#include "table/typed.h"

RunInfo run_info_with_settings(RunInfo info, const Settings *settings) {
    const char *title = run_text(setting_text(settings, "report.title"));
    info.title = title ? title : DEFAULT_TITLE;
    info.author = run_text(setting_text(settings, "report.author"));
    info.notice = run_text(setting_text(settings, "report.notice"));
    info.commit_url = run_text(setting_text(settings, "report.commit_url"));
    info.compare_url = run_text(setting_text(settings, "report.compare_url"));
    return info;
}

Run *run_new(Request *request, Diagnostics *diagnostics) {
    g_autoptr(Run) run = g_new0(Run, 1);
    *run = (Run){.request = request,
                 .diagnostics = diagnostics,
                 .settings = default_settings(),
                 .threads = request->threads,
                 .records = dataset_new(),
                 .results = dataset_new(),
                 .figure_files = g_ptr_array_new_with_free_func((GDestroyNotify)typed_table_free)};
    if (!configure(run->settings, request, &run->config_file, diagnostics))
        return NULL;
    if (request->history && request->paths->len &&
        setting_is(run->settings, "inputs.commits", "auto"))
        settings_set_text(run->settings, "inputs.commits", "runs", diagnostics);
    run->info = run_info_with_settings(request->info, run->settings);
    run->date_is_given = request->date_is_given;
    return g_steal_pointer(&run);
}

void run_free(Run *run) {
    if (!run)
        return;
    request_free(run->request);
    settings_free(run->settings);
    dataset_free(run->records);
    dataset_free(run->results);
    g_clear_pointer(&run->figure_files, g_ptr_array_unref);
    g_clear_pointer(&run->datasets, g_ptr_array_unref);
    g_clear_pointer(&run->figures, g_ptr_array_unref);
    g_free(run);
}

static void warn_of_unused_configuration(const Run *run, const Rows *inputs) {
    ROWS_FOREACH (const InputRow, input, inputs) {
        bool is_config = path_glob(CONFIG_NAME, input->path);
        bool is_used =
            run->request->config ||
            (run->config_file && g_str_has_suffix(alias_reveal(input->path), run->config_file));
        if (is_config && !is_used)
            diag_warn(
                run->diagnostics, "unused-config", (Place){input->path, 0},
                "these settings are not applied: only the file at the top of the first PATH is")
                ->hint = "name it with -c";
    }
}

bool run_read(Run *run, const GPtrArray *paths) {
    if (!paths->len) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "name a file or folder to read")->hint =
            "see 'benchfolio --help'";
        return false;
    }
    ingest(paths, run->settings, run->threads, run->reads_only_figure_data, run->records,
           run->figure_files, run->results, run->diagnostics);
    if (diag_count(run->diagnostics, SEVERITY_USAGE))
        return false;
    g_autoptr(Rows) inputs = rows_in(run->results, &inputs_schema);
    warn_of_unused_configuration(run, inputs);
    if (rows_length(rows_keep_present(inputs, "rows")))
        return true;
    diag_usage(run->diagnostics, "nothing-recognised", NOWHERE, "no artifact was recognised in %s",
               text_list(paths, 3))
        ->hint = "'benchfolio inspect PATH' says why each file was skipped. For a log that is "
                 "named itself, it prints an entry of inputs.tables to start from";
    return false;
}

/* Analyses run at the same time, so each has results and messages of its own. */
typedef struct {
    const Analysis *analysis;
    Computation computation;
} AnalysisJob;

static AnalysisJob prepare_job(Run *run, const Analysis *analysis) {
    Computation computation = {.records = run->records,
                               .is_tracked = run->request->history || run->request->baseline,
                               .run = &run->info,
                               .settings = run->settings,
                               .results = dataset_new(),
                               .diagnostics = diag_new(),
                               .threads = run->threads};
    computation.diagnostics->topic = analysis->name;
    if (run->request->flop_modules && text_equal(analysis->name, "roofline"))
        flop_counts_gather(run->request->flop_modules, run->settings, run->records,
                           computation.diagnostics);
    /* So that the tables keep their declared order, empty ones included. */
    for (const Schema *const *schema = analysis->tables; *schema; schema++)
        dataset_table(computation.results, *schema);
    return (AnalysisJob){analysis, computation};
}

static void compute(void *jobs, size_t index) {
    const AnalysisJob *job = (AnalysisJob *)jobs + index;
    job->analysis->compute(&job->computation);
    metrics_identify(job->computation.results, job->analysis->name);
}

static void compute_analyses(Run *run, const Analysis *only) {
    g_autoptr(GArray) jobs = array_new(AnalysisJob);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++) {
        if (only && only != *analysis)
            continue;
        AnalysisJob job = prepare_job(run, *analysis);
        array_push(jobs, &job);
    }
    /* Many records are mostly of one analysis, which on this thread reuses the readers' memory. */
    enum { MANY_RECORDS = 10000 };
    bool in_turn = dataset_row_count(run->records) >= MANY_RECORDS;
    parallel_for(jobs->len, in_turn ? 1 : run->threads, compute, jobs->data);
    ARRAY_FOREACH (const AnalysisJob, job, jobs) {
        g_autoptr(Dataset) results = job->computation.results;
        g_autoptr(Diagnostics) diagnostics = job->computation.diagnostics;
        if (analysis_has_results(job->analysis, results))
            dataset_absorb(run->results, results);
        diag_append(run->diagnostics, diagnostics);
    }
}

static bool check_series_limit(const Run *run) {
    const Table *metrics = dataset_find(run->results, &metrics_schema);
    size_t count = metrics ? table_length(metrics) : 0;
    if ((double)count <= setting_number(run->settings, "inputs.max_series"))
        return true;
    diag_usage(run->diagnostics, "limit", NOWHERE,
               "the inputs give %zu series, more than inputs.max_series allows", count)
        ->hint = "name fewer files, use inputs.exclude, or raise that setting";
    return false;
}

bool run_compute(Run *run, const Analysis *only) {
    compute_analyses(run, only);
    profiles_defer_to_benchmarks(run->results, run->settings);
    costs_to_tables(run->results);
    g_autoptr(Rows) environments = rows_in(run->records, &environment_schema);
    ROWS_FOREACH (const Environment, environment, environments)
        dataset_append_copy(run->results, &environment_schema, environment);
    return check_series_limit(run) && !diag_count(run->diagnostics, SEVERITY_USAGE);
}

ExitStatus run_status(const Run *run) {
    bool warned = run->request->strict && diag_count(run->diagnostics, SEVERITY_WARNING);
    return warned || diag_count(run->diagnostics, SEVERITY_ERROR) ? EXIT_UNREADABLE : EXIT_DONE;
}

ExitStatus failure_status(const Diagnostics *diagnostics) {
    return diag_count(diagnostics, SEVERITY_USAGE) ? EXIT_USAGE : EXIT_NOT_WRITTEN;
}
