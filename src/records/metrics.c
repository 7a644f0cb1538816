#include "records/metrics.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "table/rows.h"

#include <string.h>

static const Column columns[] = {
    KEY_TEXT(Metric, series, "Series", .help = "A stable id, made from what was measured"),
    KEY_TEXT(Metric, analysis, "Analysis"),
    KEY_TEXT(Metric, name, "Result"),
    KEY_TEXT(Metric, metric, "Metric"),
    NOTE_TEXT(Metric, unit, "Unit"),
    NOTE_TEXT(Metric, better, "Better", .help = "lower or higher; empty when unknown"),
    MEASURE(Metric, value, "Value"),
    SAMPLES(Metric, samples, "Samples", .help = "The repeats behind the value"),
    MEASURE(Metric, low, "Low", .help = "Start of a range given in place of samples"),
    MEASURE(Metric, high, "High", .help = "End of that range"),
    NOTE_FLAG(Metric, failed, "Failed", .help = "The measurement failed or gave wrong results"),
    NOTE_TEXT(Metric, source, "File", .identifies = "file"),
    NOTE_TEXT(Metric, dimensions, "Dimensions", .help = "Such as system=Ours, threads=8"),
    NOTE_TEXT(Metric, suite, "Suite", .identifies = "suite"),
    SAMPLES(Metric, rounds, "Rounds", .help = "For each sample, the number of its round"),
    {0},
};
const Schema metrics_schema = {"metrics", "Tracked results", "a tracked result of any analysis",
                               sizeof(Metric), columns};

Metric *metrics_track(Dataset *results, const char *name, const char *metric, const void *row,
                      const Column *column) {
    Metric *tracked = dataset_append(results, &metrics_schema);
    tracked->name = name;
    tracked->metric = metric;
    tracked->unit = column->unit;
    tracked->better = better_name(column->better);
    tracked->value = cell_number(row, column);
    tracked->failed = 0;
    return tracked;
}

/* Adds to each id the shortest part of its path that tells them apart, so that a dated folder
 * stays out of the id. */
static void qualify_equal_ids(const Rows *equals) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    ROWS_FOREACH (const Metric, metric, equals)
        g_ptr_array_add(labels, (gpointer)(metric->source ? metric->source : ""));
    paths_to_labels((const char **)labels->pdata, labels->len);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < labels->len; i++) {
        Metric *metric = rows_at(equals, i);
        unsigned use = count_up(uses, labels->pdata[i]);
        metric->series = intern_printf("%s@%s%s", metric->series, (const char *)labels->pdata[i],
                                       use > 1 ? intern_printf("#%u", use) : "");
    }
}

static void drop_empty(Table *table) {
    size_t kept = 0;
    TABLE_FOREACH (const Metric, metric, table)
        if (has_value(metric->value) || metric->failed == 1)
            *(Metric *)table_row(table, kept++) = *metric;
    g_array_set_size(table->rows, (guint)kept);
}

void metrics_identify(Dataset *results, const char *analysis) {
    Table *table = dataset_table(results, &metrics_schema);
    drop_empty(table);
    g_autoptr(Rows) fresh = rows_keep_text(rows_of(table), "series", NULL);
    ROWS_FOREACH (Metric, metric, fresh) {
        metric->analysis = analysis;
        metric->series = intern_printf("%s/%s/%s", analysis, metric->name, metric->metric);
    }
    g_autoptr(GPtrArray) groups = rows_group(fresh, "series");
    for (unsigned i = 0; i < groups->len; i++)
        if (rows_length(groups->pdata[i]) > 1)
            qualify_equal_ids(groups->pdata[i]);
}

const char *series_key(const Metric *metric) {
    return TEXT_KEY(metric->series, metric->unit);
}

const char *labelled_series_key(const char *series, const char *unit, const char *labels) {
    return TEXT_KEY(series, unit, labels);
}

GRegex *sweep_numbers_new(void) {
    return g_regex_new(
        "(?<![[:alnum:]_.])\\d[\\d.,]*(?<!,)(\\s?([kKMGT]i?)?B|[kKMG])?(?![[:alnum:]_])", 0, 0,
        NULL);
}

const char *sweep_name(const GRegex *numbers, const char *name) {
    return intern_take(g_regex_replace_literal(numbers, name, -1, 0, "*", 0, NULL));
}

const char *series_qualifier(const char *series, const char *name) {
    const char *slash = series && name ? strchr(series, '/') : NULL;
    if (!slash || !g_str_has_prefix(slash + 1, name))
        return NULL;
    const char *at = strchr(slash + 1 + strlen(name), '@');
    return at ? at + 1 : NULL;
}

const char *series_name(const char *series, const char *name) {
    const char *qualifier = series_qualifier(series, name);
    if (qualifier)
        return intern_printf("%s @%s", name, qualifier);
    return name ? name : "";
}
