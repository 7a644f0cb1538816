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

/* In a folder of dated files, an older one's results would stand in for those of the newest. */
static void report_newest_unread(const Rows *inputs, const GRegex *dates,
                                 Diagnostics *diagnostics) {
    g_autoptr(GHashTable) newest_read = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    ROWS_FOREACH (InputRow, input, inputs)
        if (input->path && is_unread(input) && text_equal(input->status, "skipped") &&
            text_glob("*20[0-9][0-9]*", input->path))
            g_ptr_array_add(unread, input);
    if (!unread->len)
        return;
    ROWS_FOREACH (const InputRow, input, inputs) {
        if (!text_equal(input->status, "read"))
            continue;
        const char *path = alias_reveal(input->path), *file = match_file(dates, path);
        if (g_strcmp0(path, g_hash_table_lookup(newest_read, file)) > 0)
            g_hash_table_insert(newest_read, (gpointer)file, (gpointer)path);
    }
    for (unsigned i = 0; i < unread->len; i++) {
        const InputRow *input = unread->pdata[i];
        const char *path = alias_reveal(input->path);
        const char *older = g_hash_table_lookup(newest_read, match_file(dates, path));
        if (older && g_strcmp0(path, older) > 0)
            diag_error(diagnostics, "unread-results", (Place){input->path, 0},
                       "the newest of these dated files could not be read")
                ->hint = "mend the file, or list it in inputs.exclude";
    }
}

void unread_files_report(const MeasuredRun *run, const GPtrArray *lost, const Rules *rules,
                         Diagnostics *diagnostics) {
    g_autoptr(GRegex) dates = match_dates_new();
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL); /* of lost results, by file */
    for (unsigned i = 0; i < lost->len; i++) {
        const Metric *metric = lost->pdata[i];
        if (!metric->source || !metric->better || metric->failed == 1 ||
            !rules_is_gated(rules, metric))
            continue;
        count_up(counts, (gpointer)match_file(dates, metric->source));
    }
    g_autoptr(GHashTable) jobs = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < run->owners->len; i++) {
        if (!g_hash_table_add(jobs, run->owners->pdata[i]))
            continue;
        g_autoptr(Rows) inputs = rows_in(run->owners->pdata[i], &inputs_schema);
        report_newest_unread(inputs, dates, diagnostics);
        ROWS_FOREACH (const InputRow, input, inputs) {
            if (!lost->len || !input->path || !is_unread(input))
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
