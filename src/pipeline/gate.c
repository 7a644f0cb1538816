#include "pipeline/gate.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/changes.h"
#include "records/provenance.h"
#include "table/format.h"

#include <stdio.h>

static const char *describe_failure(const Change *change) {
    const char *now = format_quantity(change->current, change->unit);
    if (change_verdict(change) == VERDICT_OVER_BUDGET)
        return intern_printf("%s, over its budget of %s", now,
                             format_round(change->budget, change->unit));
    if (!change_was_compared(change))
        return change->verdict ? change->verdict : "";
    const char *range = commit_range_text(change->last_good, change->first_bad);
    return intern_printf("%s to %s (%s)%s%s", format_quantity(change->baseline, change->unit), now,
                         format_change(change->change_pct), range ? ", in " : "",
                         range ? range : "");
}

static void print_failures(const Rows *failures) {
    enum { MOST_NAMED = 10 };
    fprintf(stderr, "The gate fails on %s:\n",
            format_count((double)rows_length(failures), "result", "results"));
    for (size_t i = 0; i < MIN(rows_length(failures), MOST_NAMED); i++) {
        const Change *change = rows_at(failures, i);
        fprintf(stderr, "  %s%s%s: %s\n", text_printable(change->series ? change->series : ""),
                change->labels ? " " : "", text_printable(change->labels ? change->labels : ""),
                text_printable(describe_failure(change)));
    }
    if (rows_length(failures) > MOST_NAMED)
        fprintf(stderr, "  and %s more\n",
                format_integer((double)(rows_length(failures) - MOST_NAMED)));
}

/* A merged job that could not read its inputs leaves the merged report incomplete too. */
static bool has_stored_faults(const Run *run) {
    g_autoptr(Rows) messages = rows_in(run->results, &diagnostics_schema);
    ROWS_FOREACH (const DiagnosticRow, message, messages)
        if (text_is_one_of(message->severity, run->request->strict ? "error|warning" : "error"))
            return true;
    return false;
}

ExitStatus gate_status(const Run *run) {
    ExitStatus status = has_stored_faults(run) ? EXIT_UNREADABLE : run_status(run);
    if (!run->request->gate)
        return status;
    g_autoptr(Rows) changes = rows_in(run->results, &changes_schema);
    g_autoptr(Rows) failures = rows_new(&changes_schema);
    bool compared = false, gated = false;
    ROWS_FOREACH (const Change, change, changes) {
        bool was_checked = change_was_compared(change) ||
                           (has_value(change->budget) && has_value(change->current));
        compared |= was_checked;
        gated |= was_checked && change->gated == 1;
        if (change_fails(change))
            rows_add(failures, change);
    }
    if (rows_length(failures)) {
        print_failures(failures);
        return EXIT_REGRESSION;
    }
    if (!compared)
        fputs("The gate had nothing to compare: no result has an earlier value with the same "
              "series and labels.\n",
              stderr);
    else if (!gated)
        fputs("The gate cannot fail: changes.ignore covers every result that was compared.\n",
              stderr);
    return status == EXIT_DONE && !compared ? EXIT_NOTHING_TO_COMPARE : status;
}
