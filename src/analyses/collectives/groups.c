/* Series that are shown together; and for many of them, their band and its slow outliers. */
#include "analyses/collectives/steps.h"
#include "base/number.h"
#include "stats/summary.h"

enum { MOST_WITHOUT_BAND = 8, MOST_MERGED_SETUPS = 500 };

static void add_member(Table *members, const char *setup, const MeasuredSeries *series) {
    CollectiveMember *member = table_append(members);
    member->setup = setup;
    member->series = series->summary.series;
    member->label = series->summary.label;
    member->is_reference = series->is_reference;
}

static guint count_known(Setup setup) {
    return !!setup.collective + has_value(setup.ranks) + !!setup.dtype + !!setup.mode;
}

/* A series with unknown ranks, type or mode joins the fuller setup that it matches, if only one
 * does. */
static const char *group_of(const CollectiveSeries *series, const GArray *setups) {
    Setup own = setup_of(series);
    const Setup *group = NULL;
    if (setups->len > MOST_MERGED_SETUPS)
        return series->setup;
    ARRAY_FOREACH (const Setup, other, setups) {
        if (!setups_match(own, *other) || count_known(*other) <= count_known(own) ||
            count_known(setups_join(own, *other)) > count_known(*other))
            continue;
        if (group)
            return series->setup;
        group = other;
    }
    return group ? setup_title(*group) : series->setup;
}

static void add_setup(GArray *setups, GHashTable *seen, Setup setup) {
    if (g_hash_table_add(seen, (gpointer)setup_title(setup)))
        array_push(setups, &setup);
}

/* A series may be listed twice in a group. */
static Table *list_members(const GPtrArray *measured, const GArray *pairs) {
    Table *members = table_new(&collective_groups_schema);
    g_autoptr(GArray) setups = array_new(Setup);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Pair, pair, pairs) {
        Setup setup =
            setups_join(setup_of(&pair->reference->summary), setup_of(&pair->candidate->summary));
        add_setup(setups, seen, setup);
        add_member(members, setup_title(setup), pair->reference);
        add_member(members, setup_title(setup), pair->candidate);
    }
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 0; i < measured->len; i++) {
        MeasuredSeries *series = measured->pdata[i];
        if (!series->is_reference && !series->is_candidate) {
            add_setup(setups, seen, setup_of(&series->summary));
            g_ptr_array_add(others, series);
        }
    }
    for (unsigned i = 0; i < others->len; i++) {
        const MeasuredSeries *series = others->pdata[i];
        add_member(members, group_of(&series->summary, setups), series);
    }
    return members;
}

static void set_percentiles(const Rows *rows, const char *column, double *median, double *low,
                            double *high) {
    g_autoptr(GArray) values = rows_numbers(rows, column);
    *median = stats_median(doubles(values), values->len);
    *low = stats_quantile(doubles(values), values->len, 0.1);
    *high = stats_quantile(doubles(values), values->len, 0.9);
}

static const Table *curve_of(const GPtrArray *measured, const CollectiveMember *member) {
    return ((const MeasuredSeries *)measured->pdata[(size_t)member->series - 1])->curve;
}

static Table *make_band(const GPtrArray *measured, const Rows *peers) {
    g_autoptr(Rows) all = rows_new(&collective_curves_schema);
    ROWS_FOREACH (const CollectiveMember, member, peers)
        TABLE_FOREACH (const CollectiveCurve, at, curve_of(measured, member))
            rows_add(all, at);
    g_autoptr(GPtrArray) sizes = rows_group(rows_sort(all, "size_bytes"), "size_bytes");
    Table *band = table_new(&collective_bands_schema);
    for (unsigned i = 0; i < sizes->len; i++) {
        const Rows *rows = sizes->pdata[i];
        CollectiveBand *at = table_append(band);
        at->setup = ((const CollectiveMember *)rows_at(peers, 0))->setup;
        at->size_bytes = ((const CollectiveCurve *)rows_at(rows, 0))->size_bytes;
        at->count = (double)rows_length(rows);
        set_percentiles(rows, "busbw_gb_s", &at->busbw_gb_s, &at->busbw_low_gb_s,
                        &at->busbw_high_gb_s);
        set_percentiles(rows, "time_us", &at->time_us, &at->time_low_us, &at->time_high_us);
    }
    return band;
}

static void set_against_median(CollectiveMember *member, const Table *curve, GHashTable *band) {
    g_autoptr(GArray) speeds = array_new(double);
    TABLE_FOREACH (const CollectiveCurve, at, curve) {
        const CollectiveBand *usual = g_hash_table_lookup(band, &at->size_bytes);
        double speed = has_value(at->time_us) ? ratio(usual->time_us, at->time_us)
                                              : ratio(at->busbw_gb_s, usual->busbw_gb_s);
        if (usual->count < LEAST_FOR_MEDIAN || !(speed > 0))
            continue;
        array_push(speeds, &speed);
        if (!(member->worst_of_median_pct <= 100 * speed)) {
            member->worst_of_median_pct = 100 * speed;
            member->worst_size_bytes = at->size_bytes;
        }
    }
    /* A bad link shows in the large messages, and the small ones would dilute it. */
    size_t large = (speeds->len + 3) / 4;
    if (large)
        member->of_median_pct =
            100 * stats_geometric_mean(doubles(speeds) + speeds->len - large, large);
}

double slow_limit_pct(const Settings *settings, const Rows *peers) {
    g_autoptr(GArray) speeds = rows_numbers(peers, "of_median_pct");
    return 100 - fmax(setting_number(settings, "collectives.slow_pct"),
                      3 * stats_robust_sd(doubles(speeds), speeds->len));
}

static void add_band(const Computation *computation, const GPtrArray *measured, const Rows *peers) {
    g_autoptr(Table) band = make_band(measured, peers);
    g_autoptr(GHashTable) by_size = g_hash_table_new(g_double_hash, g_double_equal);
    TABLE_FOREACH (CollectiveBand, at, band) {
        g_hash_table_insert(by_size, &at->size_bytes, at);
        dataset_append_copy(computation->results, &collective_bands_schema, at);
    }
    ROWS_FOREACH (CollectiveMember, member, peers)
        set_against_median(member, curve_of(measured, member), by_size);
    double limit = slow_limit_pct(computation->settings, peers);
    ROWS_FOREACH (CollectiveMember, member, peers)
        member->slow =
            has_value(member->of_median_pct) ? (double)(member->of_median_pct < limit) : NAN;
}

void group_series(const Computation *computation, const GPtrArray *measured, const GArray *pairs) {
    g_autoptr(Table) listed = list_members(measured, pairs);
    g_autoptr(Rows) all = rows_sort(rows_of(listed), "setup -is_reference series");
    g_autoptr(GPtrArray) distinct = rows_group(all, "setup series");
    Table *members = dataset_table(computation->results, &collective_groups_schema);
    for (unsigned i = 0; i < distinct->len; i++)
        table_append_copy(members, rows_at(distinct->pdata[i], 0));
    g_autoptr(Rows) rows = rows_of(members);
    g_autoptr(GPtrArray) groups = rows_group(rows_keep_number(rows, "is_reference", 0), "setup");
    for (unsigned i = 0; i < groups->len; i++)
        if (rows_length(groups->pdata[i]) > MOST_WITHOUT_BAND)
            add_band(computation, measured, groups->pdata[i]);
}
