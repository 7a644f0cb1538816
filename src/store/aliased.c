#include "store/aliased.h"

#include "base/text.h"
#include "records/metrics.h"
#include "store/labels.h"
#include "table/format.h"

#define ALIAS_IN_SERIES                                                                            \
    "(?<![[:alnum:]])(file|folder|part|path|host|address|user|author|name|commit|branch|job|run|"  \
    "machine|setup|suite|series|source|profile|target|build)-[0-9]+(?![[:alnum:]])"

void aliased_results_drop(Rows *metrics, const RunInfo *run, bool needs_labels,
                          Diagnostics *diagnostics) {
    if (!run->is_anonymous)
        return;
    if (needs_labels && run_label(run, ALIAS_LABEL) && !run_setup_number(run)) {
        rows_keep_first(metrics, 0);
        diag_warn(diagnostics, "aliased-labels", NOWHERE,
                  "an anonymous run is set beside no other, since its labels have an alias that "
                  "may stand for another machine in another report")
            ->hint = "give each machine a number of its own with --label " SETUP_LABEL "=N";
        return;
    }
    g_autoptr(GRegex) alias = g_regex_new(ALIAS_IN_SERIES, 0, 0, NULL);
    unsigned count = metrics->items->len, kept = 0;
    ROWS_FOREACH (Metric, metric, metrics)
        if (!g_regex_match(alias, metric->series, 0, NULL))
            metrics->items->pdata[kept++] = metric;
    rows_keep_first(metrics, kept);
    if (kept < count)
        diag_warn(diagnostics, "aliased-results", NOWHERE,
                  "%s set beside no other run's, since an alias may stand for something else in "
                  "another report",
                  format_count(count - kept, "anonymous result is", "anonymous results are"))
            ->hint = "compare the real results, and give --anonymous to that command";
}

const char *run_setup_number(const RunInfo *run) {
    const char *value = run_label(run, SETUP_LABEL);
    return value && text_is_digits(value) ? value : NULL;
}
