/* Peak bandwidth and latency against the number of ranks.
 *
 * A family is the series of one collective, type and device whose labels differ only in numbers,
 * as "ring_8" and "ring_16" do. Series in no such family form one more, if each rank count has one.
 */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

/* A series' label with * for each number. */
static const char *label_pattern(const void *series, const void *unused) {
    const char *label = ((const CollectiveSeries *)series)->label;
    GString *text = g_string_new(NULL);
    for (const char *at = label; *at; at++)
        if (!g_ascii_isdigit(*at) || !g_ascii_isdigit(at[1]))
            g_string_append_c(text, g_ascii_isdigit(*at) ? '*' : *at);
    return intern_take_string(text);
}

static const Table *curve_of(const GPtrArray *measured, const CollectiveSeries *series) {
    return ((const MeasuredSeries *)measured->pdata[(size_t)series->series - 1])->curve;
}

static double largest_size(const Table *curve) {
    return ((const CollectiveCurve *)table_row(curve, table_length(curve) - 1))->size_bytes;
}

/* Bandwidth grows with the size, so the members' peaks are taken again, up to the largest size that
 * all of them reach. A run that failed or stopped far short sets no limit, and has no peak unless
 * it got that far. Returns the limit; NAN if it leaves out no size. */
static double limit_peaks(const GPtrArray *measured, const Rows *members) {
    enum { FAR_SHORT = 64 };
    double limit = NAN, furthest = NAN;
    ROWS_FOREACH (const CollectiveSeries, series, members)
        if (series->failed != 1)
            furthest = fmax(furthest, largest_size(curve_of(measured, series)));
    ROWS_FOREACH (const CollectiveSeries, series, members) {
        double size = largest_size(curve_of(measured, series));
        if (series->failed != 1 && size * FAR_SHORT >= furthest)
            limit = fmin(limit, size);
    }
    ROWS_FOREACH (CollectiveSeries, series, members) {
        const Table *curve = curve_of(measured, series);
        series->peak_busbw_gb_s = NAN;
        TABLE_FOREACH (const CollectiveCurve, at, curve)
            if (at->busbw_gb_s > 0 && !(at->size_bytes > limit) && !(largest_size(curve) < limit))
                series->peak_busbw_gb_s = fmax(series->peak_busbw_gb_s, at->busbw_gb_s);
    }
    return limit < furthest ? limit : NAN;
}

/* False, adding nothing, unless there are several rank counts. */
static bool add_family(Dataset *results, const GPtrArray *measured, Rows *members,
                       const char *name) {
    g_autoptr(GPtrArray) counts = rows_group(rows_sort(members, "ranks"), "ranks");
    if (counts->len < 2)
        return false;
    double limit = limit_peaks(measured, members);
    double at_fewest = rows_median(counts->pdata[0], "peak_busbw_gb_s");
    POINTERS_FOREACH (const Rows, alike, counts) {
        const CollectiveSeries *first = rows_at(alike, 0);
        CollectiveScaling *row = dataset_append(results, &collective_scaling_schema);
        row->collective = first->collective;
        row->dtype = first->dtype;
        row->family = name;
        row->ranks = first->ranks;
        row->count = (double)rows_length(alike);
        row->peak_busbw_gb_s = rows_median(alike, "peak_busbw_gb_s");
        row->latency_us = rows_median(alike, "latency_us");
        row->of_fewest_pct = 100 * ratio(row->peak_busbw_gb_s, at_fewest);
        row->limit_bytes = limit;
    }
    return true;
}

static const char *family_name(const Rows *members, const char *pattern) {
    const CollectiveSeries *first = rows_at(members, 0);
    g_autoptr(GPtrArray) labels = rows_distinct(members, "label");
    const char *name = labels->len == 1 ? first->label : pattern;
    if (text_equal(first->kind, "imb"))
        name = text_join(name, first->mode);
    return text_join(name, first->redop);
}

static void add_families(Dataset *results, const GPtrArray *measured, const Rows *alike,
                         size_t series_count) {
    g_autoptr(GPtrArray) families = rows_group_with(alike, label_pattern, NULL);
    g_autoptr(Rows) others = rows_new(&collective_series_schema);
    POINTERS_FOREACH (Rows, members, families) {
        const char *pattern = label_pattern(rows_at(members, 0), NULL);
        if (!add_family(results, measured, members, family_name(members, pattern)))
            rows_extend(others, members);
    }
    g_autoptr(GPtrArray) counts = rows_group(others, "ranks");
    const CollectiveSeries *first = rows_at(others, 0);
    /* Two files among many others are more likely a coincidence than a study of scaling. */
    if (first && counts->len == rows_length(others) && counts->len >= MIN(3, series_count))
        add_family(results, measured, others,
                   family_name(others, first->device ? first->device : "*"));
}

void add_scaling(Dataset *results, const GPtrArray *measured) {
    g_autoptr(Rows) all = rows_in(results, &collective_series_schema);
    g_autoptr(Table) copies = table_new(&collective_series_schema);
    ROWS_FOREACH (const CollectiveSeries, one, all) {
        bool has_result = has_value(one->peak_busbw_gb_s) || has_value(one->latency_us);
        if (!has_value(one->ranks) || !has_result)
            continue;
        CollectiveSeries *copy = table_append_copy(copies, one);
        /* IMB's -multi splits the same processes into ever fewer groups as the ranks grow. */
        if (copy->mode && text_glob("[0-9]* groups", copy->mode))
            copy->mode = NULL;
    }
    g_autoptr(Rows) series = rows_of(copies);
    g_autoptr(GPtrArray) groups = rows_group(series, "collective dtype redop mode device kind");
    for (unsigned i = 0; i < groups->len; i++)
        add_families(results, measured, groups->pdata[i], rows_length(series));
}
