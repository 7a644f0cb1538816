#include "store/aliased.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "records/metrics.h"
#include "store/labels.h"
#include "table/format.h"

#include <string.h>

#define ALIAS_IN_SERIES                                                                            \
    "(?<![[:alnum:]])(file|folder|part|path|host|address|user|author|name|commit|branch|job|run|"  \
    "machine|setup|suite|series|source|profile|target|build)-[0-9]+(?![[:alnum:]])"

GPtrArray *words_like_aliases(const char *text) {
    static GRegex *alias;
    if (g_once_init_enter(&alias))
        g_once_init_leave(&alias, g_regex_new(ALIAS_IN_SERIES, 0, 0, NULL));
    GPtrArray *words = g_ptr_array_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(alias, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(words, (gpointer)intern_take(g_match_info_fetch(match, 0)));
    return words;
}

static bool has_alias(const RunInfo *run, const char *text) {
    g_autoptr(GPtrArray) words = words_like_aliases(text);
    POINTERS_FOREACH (const char, word, words)
        if (!run->not_aliases || !text_is_one_of(word, run->not_aliases))
            return true;
    return false;
}

bool run_has_aliased_labels(const RunInfo *run) {
    const char *name = run_label(run, ALIAS_LABEL);
    return run->is_anonymous && name && has_alias(run, name);
}

void aliased_results_drop(Rows *metrics, const RunInfo *run, bool needs_labels,
                          Diagnostics *diagnostics) {
    if (!run->is_anonymous)
        return;
    if (needs_labels && run_has_aliased_labels(run)) {
        rows_keep_first(metrics, 0);
        diag_warn(diagnostics, "aliased-labels", NOWHERE,
                  "an anonymous run is set beside no other, since its labels have an alias that "
                  "may stand for another machine in another report")
            ->hint = SETUP_HINT;
        return;
    }
    unsigned count = metrics->items->len, kept = 0;
    ROWS_FOREACH (Metric, metric, metrics)
        if (!has_alias(run, metric->series))
            metrics->items->pdata[kept++] = metric;
    rows_keep_first(metrics, kept);
    if (kept < count)
        diag_warn(diagnostics, "aliased-results", NOWHERE,
                  "%s set beside no other run's, since an alias may stand for something else in "
                  "another report",
                  format_count(count - kept, "anonymous result is", "anonymous results are"))
            ->hint = "compare the real results, and give --anonymous to that command";
}

unsigned run_setup_number(const RunInfo *run) {
    enum { LARGEST = 1000000 };
    const char *digits = run_label(run, SETUP_LABEL), *name = run_label(run, ALIAS_LABEL);
    if (!digits && name && run->is_anonymous && g_str_has_prefix(name, SETUP_LABEL "-") &&
        !run_has_aliased_labels(run))
        digits = name + strlen(SETUP_LABEL "-");
    guint64 number = 0;
    return digits && g_ascii_string_to_unsigned(digits, 10, 1, LARGEST, &number, NULL)
               ? (unsigned)number
               : 0;
}
