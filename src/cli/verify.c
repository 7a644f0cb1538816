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
} Verification;

static const char *below_top(const char *path) {
    const char *slash = path ? strchr(path, '/') : NULL;
    return intern(slash ? slash + 1 : path);
}

static void record_inputs(Verification *verification, const Job *job) {
    g_autoptr(Rows) inputs = rows_keep_present(rows_in(job->results, &inputs_schema), "sha256");
    ROWS_FOREACH (InputRow, input, inputs) {
        GQueue *same_content = g_hash_table_lookup(verification->by_hash, input->sha256);
        if (!same_content) {
            same_content = g_queue_new();
            g_hash_table_insert(verification->by_hash, (gpointer)input->sha256, same_content);
        }
        g_queue_push_tail(same_content, input);
        g_ptr_array_add(verification->recorded, input);
        const char *other = g_hash_table_lookup(verification->hashes_at, below_top(input->path));
        g_hash_table_insert(verification->hashes_at, (gpointer)below_top(input->path),
                            (gpointer)(other && other != input->sha256 ? "" : input->sha256));
    }
}

static void add_difference(Verification *verification, const char *what, const char *path) {
    g_string_append_printf(verification->text, "%s: %s\n", what, text_printable(path ? path : ""));
    verification->differences++;
}

/* Files are matched by content, so that a moved folder or an anonymous report verifies; but one at
 * a recorded path must have that path's content. */
static void compare_inputs(Verification *verification, const Dataset *found) {
    g_autoptr(Rows) inputs = rows_in(found, &inputs_schema);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const InputRow, input, inputs) {
        const char *wanted = g_hash_table_lookup(verification->hashes_at, below_top(input->path));
        bool may_match = input->sha256 && (!wanted || !*wanted || wanted == input->sha256);
        GQueue *same_content =
            may_match ? g_hash_table_lookup(verification->by_hash, input->sha256) : NULL;
        InputRow *match = same_content ? g_queue_pop_head(same_content) : NULL;
        if (match)
            match->sha256 = NULL;
        else
            g_hash_table_add(unmatched, (gpointer)input->path);
        verification->matched += match != NULL;
    }
    for (unsigned i = 0; i < verification->recorded->len; i++) {
        const InputRow *input = verification->recorded->pdata[i];
        if (input->sha256)
            add_difference(verification,
                           g_hash_table_remove(unmatched, input->path) ? "changed" : "missing",
                           input->path);
    }
    ROWS_FOREACH (const InputRow, input, inputs)
        if (input->sha256 && g_hash_table_contains(unmatched, input->path))
            add_difference(verification, "not in the report", input->path);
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
    g_autoptr(Diagnostics) reading_messages = diag_new(); /* the report has said all this already */
    if (!setting_value(run->settings, "inputs.exclude"))
        settings_set(run->settings, "inputs.exclude",
                     value_get(((Job *)jobs->pdata[0])->options, "inputs.exclude"), NOWHERE,
                     reading_messages);
    ingest(arguments->operands, run->settings, run->threads, false, run->records, NULL,
           run->results, reading_messages);
    if (diag_count(reading_messages, SEVERITY_USAGE)) {
        diag_append(diagnostics, reading_messages);
        return EXIT_USAGE;
    }
    g_autoptr(GHashTable) by_hash =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_queue_free);
    g_autoptr(GPtrArray) recorded = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) hashes_at = g_hash_table_new(NULL, NULL);
    Verification verification = {
        .by_hash = by_hash, .recorded = recorded, .hashes_at = hashes_at, .text = text};
    for (unsigned i = 0; i < jobs->len; i++)
        record_inputs(&verification, jobs->pdata[i]);
    compare_inputs(&verification, run->results);
    bool same = !verification.differences && verification.matched;
    g_string_append_printf(
        text, "%s: %s, %s.\n",
        same ? "These are the report's inputs" : "These are not the report's inputs",
        format_count((double)verification.matched, "file matches", "files match"),
        format_count((double)verification.differences, "differs", "differ"));
    if (!print_text(text, diagnostics))
        return EXIT_NOT_WRITTEN;
    return same ? EXIT_DONE : EXIT_REGRESSION;
}

const Command verify_command = {
    .name = "verify",
    .operands = "DIR PATH...",
    .summary = "Check by their hashes that the PATHs hold the inputs of the report in DIR; exit "
               "with 1 if not",
    .reads = true,
    .run = run_verify,
};
