/* `benchfolio verify`. */
#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "readers/ingest.h"
#include "records/provenance.h"
#include "store/results_file.h"
#include "table/format.h"

#include <string.h>

typedef struct {
    GHashTable *by_hash; /* to a GQueue of the report's InputRows that are still unmatched */
    GPtrArray *recorded;
    GHashTable *hashes_at; /* a recorded path without its top folder, to its hash; "" if several */
    GString *text;
    size_t matched, differences;
} Audit;

static const char *below_top(const char *path) {
    const char *slash = path ? strchr(path, '/') : NULL;
    return intern(slash ? slash + 1 : path);
}

static void record_inputs(Audit *audit, const Job *job) {
    g_autoptr(Rows) inputs = rows_keep_present(rows_in(job->results, &inputs_schema), "sha256");
    ROWS_FOREACH (InputRow, input, inputs) {
        GQueue *alike = g_hash_table_lookup(audit->by_hash, input->sha256);
        if (!alike)
            g_hash_table_insert(audit->by_hash, (gpointer)input->sha256, alike = g_queue_new());
        g_queue_push_tail(alike, input);
        g_ptr_array_add(audit->recorded, input);
        const char *other = g_hash_table_lookup(audit->hashes_at, below_top(input->path));
        g_hash_table_insert(audit->hashes_at, (gpointer)below_top(input->path),
                            (gpointer)(other && other != input->sha256 ? "" : input->sha256));
    }
}

static void report(Audit *audit, const char *what, const char *path) {
    g_string_append_printf(audit->text, "%s: %s\n", what, text_printable(path ? path : ""));
    audit->differences++;
}

/* Files are matched by content, so that a moved folder or an anonymous report verifies; but one at
 * a recorded path must have that path's content. */
static void compare_inputs(Audit *audit, const Dataset *found) {
    g_autoptr(Rows) inputs = rows_in(found, &inputs_schema);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const InputRow, input, inputs) {
        const char *wanted = g_hash_table_lookup(audit->hashes_at, below_top(input->path));
        bool may_match = input->sha256 && (!wanted || !*wanted || wanted == input->sha256);
        GQueue *alike = may_match ? g_hash_table_lookup(audit->by_hash, input->sha256) : NULL;
        InputRow *twin = alike ? g_queue_pop_head(alike) : NULL;
        if (twin)
            twin->sha256 = NULL;
        else
            g_hash_table_add(unmatched, (gpointer)input->path);
        audit->matched += twin != NULL;
    }
    for (unsigned i = 0; i < audit->recorded->len; i++) {
        const InputRow *input = audit->recorded->pdata[i];
        if (input->sha256)
            report(audit, g_hash_table_remove(unmatched, input->path) ? "changed" : "missing",
                   input->path);
    }
    ROWS_FOREACH (const InputRow, input, inputs)
        if (input->sha256 && g_hash_table_contains(unmatched, input->path))
            report(audit, "not in the report", input->path);
}

static GPtrArray *load_report(const Run *run, const char *report) {
    g_autofree char *inside = g_build_filename(report, "results.json", NULL);
    const char *file = g_file_test(report, G_FILE_TEST_IS_DIR) ? inside : report;
    g_autoptr(GPtrArray) jobs = jobs_new();
    if (!is_results_file(file, run->settings))
        diag_usage(run->diagnostics, "no-such-path", (Place){intern(report), 0},
                   "is not a report with a results.json");
    else if (results_file_read(file, run->settings, jobs, run->diagnostics))
        return g_steal_pointer(&jobs);
    return NULL;
}

static ExitStatus run_verify(Arguments *arguments, Diagnostics *diagnostics) {
    if (arguments->operands->len < 2) {
        diag_usage(diagnostics, "usage", NOWHERE,
                   "verify takes a report's folder, and then the PATHs of its inputs");
        return EXIT_USAGE;
    }
    const char *folder = g_ptr_array_steal_index(arguments->operands, 0);
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    g_autoptr(GPtrArray) jobs = run ? load_report(run, folder) : NULL;
    if (!jobs)
        return EXIT_USAGE;
    g_autoptr(Diagnostics) of_reading = diag_new(); /* the report has said all this already */
    if (!setting_value(run->settings, "inputs.exclude"))
        settings_set(run->settings, "inputs.exclude",
                     value_get(((Job *)jobs->pdata[0])->options, "inputs.exclude"), NOWHERE,
                     of_reading);
    ingest(arguments->operands, run->settings, run->threads, run->records, run->results,
           of_reading);
    if (diag_count(of_reading, SEVERITY_USAGE)) {
        diag_append(diagnostics, of_reading);
        return EXIT_USAGE;
    }
    g_autoptr(GHashTable) by_hash =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_queue_free);
    g_autoptr(GPtrArray) recorded = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) hashes_at = g_hash_table_new(NULL, NULL);
    Audit audit = {by_hash, recorded, hashes_at, text};
    for (unsigned i = 0; i < jobs->len; i++)
        record_inputs(&audit, jobs->pdata[i]);
    compare_inputs(&audit, run->results);
    bool same = !audit.differences && audit.matched;
    g_string_append_printf(text, "%s: %s, %s.\n",
                           same ? "These are the report's inputs"
                                : "These are not the report's inputs",
                           format_count((double)audit.matched, "file matches", "files match"),
                           format_count((double)audit.differences, "differs", "differ"));
    return !print_text(text, diagnostics) ? EXIT_NOT_WRITTEN : same ? EXIT_DONE : EXIT_REGRESSION;
}

const Command verify_command = {
    "verify",
    "DIR PATH...",
    "Check by their hashes that the PATHs hold the inputs of the report in DIR; exit with 1 if not",
    NULL,
    true,
    run_verify};
