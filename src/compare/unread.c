#include "compare/unread.h"

#include "base/aliases.h"
#include "base/text.h"
#include "compare/match.h"
#include "records/provenance.h"
#include "table/format.h"

/* A file that failed has its error already, and some are left out on purpose. */
static bool is_unread(const InputRow *input) {
    return text_is_one_of(input->status, "skipped|partial") &&
           !text_is_one_of(input->reason,
                           "matches inputs.exclude|an unpacked copy is read in its place");
}

void unread_files_report(const MeasuredRun *run, const GPtrArray *lost, const Rules *rules,
                         Diagnostics *diagnostics) {
    if (!lost->len)
        return;
    g_autoptr(GRegex) dates = match_dates_new();
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL); /* of lost results, by file */
    for (unsigned i = 0; i < lost->len; i++) {
        const Metric *metric = lost->pdata[i];
        if (!metric->source || !metric->better || metric->failed == 1 ||
            !rules_is_gated(rules, metric))
            continue;
        const char *file = match_file(dates, metric->source);
        g_hash_table_insert(counts, (gpointer)file, GUINT_TO_POINTER(count_of(counts, file) + 1));
    }
    g_autoptr(GHashTable) jobs = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < run->owners->len; i++) {
        if (!g_hash_table_add(jobs, run->owners->pdata[i]))
            continue;
        g_autoptr(Rows) inputs = rows_in(run->owners->pdata[i], &inputs_schema);
        ROWS_FOREACH (const InputRow, input, inputs) {
            if (!input->path || !is_unread(input))
                continue;
            unsigned count = count_of(counts, match_file(dates, alias_reveal(input->path)));
            if (count)
                diag_error(diagnostics, "unread-results", (Place){input->path, 0},
                           "%s that this file gave before could not be read",
                           format_count(count, "result", "results"))
                    ->hint = "mend the file, or list what it no longer holds in changes.ignore";
        }
    }
}
