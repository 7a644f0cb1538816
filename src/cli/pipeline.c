#include "cli/pipeline.h"

#include "base/path.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/analysis_command.h"
#include "cli/configure.h"
#include "cli/describe.h"
#include "readers/ingest.h"
#include "records/metrics.h"
#include "records/own_files.h"
#include "records/provenance.h"

#include <errno.h>
#include <stdio.h>

const Flag reading_flags[] = {
    {"config", "FILE", "Read settings from FILE, not from benchfolio.yaml in the first PATH", 'c'},
    {"set", "KEY=VALUE", "Change one setting; VALUE is YAML, so [a, b] is a list"},
    {"strict", NULL, "Count warnings as errors"},
    {"jobs", "N", "Use N threads (default: one a core)", 'j'},
    {"quiet", NULL, "Print errors only", 'q'},
    {"verbose", NULL, "Print notes too", 'v'},
    {0},
};

static bool read_thread_count(Run *run) {
    const char *given = arguments_value(run->arguments, "jobs");
    gint64 count = MIN(g_get_num_processors(), 16);
    bool ok = !given || g_ascii_string_to_signed(given, 10, 1, 1024, &count, NULL);
    if (!ok)
        diag_usage(run->diagnostics, "usage", NOWHERE, "-j takes a number from 1 to 1024, not '%s'",
                   given);
    run->threads = (int)count;
    return ok;
}

Run *run_new(Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Run) run = g_new0(Run, 1);
    *run = (Run){arguments, diagnostics, default_settings(), .records = dataset_new(),
                 .results = dataset_new()};
    run->date_is_given = arguments_has(arguments, "date");
    bool ok = configure(run->settings, arguments, &run->config_file, diagnostics) &&
              describe_run(&run->info, run->settings, arguments, diagnostics) &&
              read_thread_count(run);
    return ok ? g_steal_pointer(&run) : NULL;
}

void run_free(Run *run) {
    if (!run)
        return;
    settings_free(run->settings);
    dataset_free(run->records);
    dataset_free(run->results);
    g_free(run);
}

static void warn_of_unused_configuration(const Run *run, const Rows *inputs) {
    ROWS_FOREACH (const InputRow, input, inputs) {
        bool is_config = path_glob(CONFIG_NAME, input->path);
        bool is_used = arguments_has(run->arguments, "config") ||
                       (run->config_file && g_str_has_suffix(input->path, run->config_file));
        if (is_config && !is_used)
            diag_warn(
                run->diagnostics, "unused-config", (Place){input->path, 0},
                "these settings are not applied: only the file at the top of the first PATH is")
                ->hint = "name it with -c";
    }
}

bool run_read(Run *run) {
    if (!run->arguments->operands->len) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "name a file or folder to read")->hint =
            "see 'benchfolio --help'";
        return false;
    }
    ingest(run->arguments->operands, run->settings, run->threads, run->records, run->results,
           run->diagnostics);
    if (diag_count(run->diagnostics, SEVERITY_USAGE))
        return false;
    g_autoptr(Rows) inputs = rows_in(run->results, &inputs_schema);
    warn_of_unused_configuration(run, inputs);
    if (rows_length(rows_keep_present(inputs, "rows")))
        return true;
    diag_usage(run->diagnostics, "nothing-recognised", NOWHERE, "no artifact was recognised in %s",
               text_list(run->arguments->operands, 3))
        ->hint = "'benchfolio inspect PATH' says why each file was skipped";
    return false;
}

static void compute(Run *run, const Analysis *analysis) {
    const AnalysisCommand *command = analysis_command_of(analysis);
    run->diagnostics->topic = analysis->name;
    if (command->gather)
        command->gather(run);
    /* Its own dataset first, so that the tables keep their declared order, empty ones included. */
    g_autoptr(Dataset) results = dataset_new();
    for (const Schema *const *schema = analysis->tables; *schema; schema++)
        dataset_table(results, *schema);
    analysis->compute(&(Computation){run->records, run->settings, results, run->diagnostics});
    run->diagnostics->topic = NULL;
    metrics_identify(results, analysis->name);
    if (analysis_has_results(analysis, results))
        dataset_absorb(run->results, results);
}

static bool has_room_for_series(const Run *run) {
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
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if (!only || only == *analysis)
            compute(run, *analysis);
    return has_room_for_series(run) && !diag_count(run->diagnostics, SEVERITY_USAGE);
}

ExitStatus run_status(const Run *run) {
    bool warned =
        arguments_has(run->arguments, "strict") && diag_count(run->diagnostics, SEVERITY_WARNING);
    return warned || diag_count(run->diagnostics, SEVERITY_ERROR) ? EXIT_UNREADABLE : EXIT_DONE;
}

bool print_text(const GString *text, Diagnostics *diagnostics) {
    progress_end();
    if (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0)
        return true;
    const char *cause = g_strerror(errno);
    diag_error(diagnostics, "write-failed", NOWHERE, "standard output cannot be written: %s",
               cause);
    return false;
}
