#include "pipeline/gate.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/causes.h"
#include "records/changes.h"
#include "records/provenance.h"
#include "report/outcome.h"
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

/* "; grammar.o +27 s", or "". */
static const char *describe_cause(const Change *change, const Dataset *results) {
    g_autoptr(Rows) totals = rows_in(results, &cause_totals_schema);
    rows_keep_text(rows_keep_text(totals, "explains", change->series), "labels", change->labels);
    g_autoptr(Rich) text = rows_length(totals)
                               ? causes_describe(rich_printf("; "), results, rows_at(totals, 0))
                               : NULL;
    return text ? rich_plain(text) : "";
}

/* Results that moved only as the whole run did are counted, not named. */
static void print_failures(const Rows *failures, const Dataset *results) {
    enum { MOST_NAMED = 10 };
    fprintf(stderr, "The gate fails on %s:\n",
            format_count((double)rows_length(failures), "result", "results"));
    size_t own = 0;
    ROWS_FOREACH (const Change, change, failures) {
        if (change->whole_run == 1 || ++own > MOST_NAMED)
            continue;
        g_autoptr(GString) line = g_string_new(change->series);
        if (change->labels)
            g_string_append_printf(line, " %s", change->labels);
        g_string_append_printf(line, ": %s%s", describe_failure(change),
                               describe_cause(change, results));
        fprintf(stderr, "  %s\n", text_printable(line->str));
    }
    if (own > MOST_NAMED)
        fprintf(stderr, "  and %s more\n", format_integer((double)(own - MOST_NAMED)));
    g_autoptr(Rows) with_run = rows_keep_number(rows_copy(failures), "whole_run", 1);
    if (!rows_length(with_run))
        return;
    const Change *median = rows_at(rows_sort(with_run, "change_pct"), rows_length(with_run) / 2);
    fprintf(stderr, "  the whole run (%s), such as %s: %s\n",
            format_count((double)rows_length(with_run), "result", "results"),
            text_printable(median->series ? median->series : ""),
            text_printable(describe_failure(median)));
}

/* A benchmark that crashed may leave no other trace, so this is said even with --quiet. */
static void print_missing(const Dataset *results) {
    enum { MOST_NAMED = 5 };
    g_autoptr(Rows) missing = changes_with_verdict(results, VERDICT_MISSING);
    g_autoptr(GPtrArray) names = rows_distinct(rows_keep_number(missing, "fails", 0), "series");
    if (names->len)
        fprintf(stderr,
                "%s missing, and not judged: %s.\n  To fail on that, set changes.missing to fail; "
                "list what was removed on purpose in changes.ignore.\n",
                format_count(names->len, "result is", "results are"),
                text_printable(text_list(names, MOST_NAMED)));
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
    bool compared = false, gated = false, is_worse = false;
    const Change *doubt = NULL; /* it leaves open whether the commit is good */
    ROWS_FOREACH (const Change, change, changes) {
        bool was_checked = change_was_compared(change) ||
                           (has_value(change->budget) && has_value(change->current));
        compared |= was_checked;
        gated |= was_checked && change->gated == 1;
        if (change_fails(change))
            rows_add(failures, change);
        is_worse |= change_fails(change) && change_was_compared(change);
        if (change->gated == 1 && (change_may_be_worse(change) || change_fails(change) ||
                                   change_verdict(change) == VERDICT_MISSING))
            doubt = change;
    }
    if (run->request->bisect && !is_worse && doubt) {
        fprintf(stderr, "This commit cannot be judged: %s: %s.\n",
                text_printable(doubt->series ? doubt->series : ""), doubt->verdict);
        return EXIT_CANNOT_TELL;
    }
    print_missing(run->results);
    if (rows_length(failures)) {
        print_failures(failures, run->results);
        return EXIT_REGRESSION;
    }
    if (!compared)
        fputs("The gate had nothing to compare: no result has an earlier value with the same "
              "series and labels.\n",
              stderr);
    else if (!gated)
        fprintf(stderr, "The gate cannot fail: %s every result that was compared.\n",
                *setting_list(run->settings, "changes.metrics")
                    ? "changes.metrics and changes.ignore leave out"
                    : "changes.ignore covers");
    if (run->request->bisect && !gated)
        return EXIT_CANNOT_TELL;
    return status == EXIT_DONE && !compared ? EXIT_NOTHING_TO_COMPARE : status;
}
