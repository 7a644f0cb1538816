/* Series that are shown together; and among those that ran alike, the band and the slow ones. */
#include "analyses/collectives/steps.h"
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "stats/summary.h"

enum { MOST_WITHOUT_BAND = 8, MOST_MERGED_SETUPS = 500 };

static void add_member(Table *members, const char *setup, const MeasuredSeries *series) {
    CollectiveMember *member = table_append(members);
    member->setup = setup;
    member->series = series->summary.series;
    member->label = series->summary.label;
    member->is_reference = series->is_reference;
    member->in_band = 0;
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
    ARRAY_FOREACH (const SeriesPair, pair, pairs) {
        Setup setup =
            setups_join(setup_of(&pair->reference->summary), setup_of(&pair->candidate->summary));
        add_setup(setups, seen, setup);
        add_member(members, setup_title(setup), pair->reference);
        add_member(members, setup_title(setup), pair->candidate);
    }
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    POINTERS_FOREACH (MeasuredSeries, series, measured) {
        if (!series->is_reference && !series->is_candidate) {
            add_setup(setups, seen, setup_of(&series->summary));
            g_ptr_array_add(others, series);
        }
    }
    POINTERS_FOREACH (const MeasuredSeries, series, others)
        add_member(members, group_of(&series->summary, setups), series);
    return members;
}

static void set_percentiles(const Rows *rows, const char *column, double *median, double *low,
                            double *high) {
    g_autoptr(GArray) values = rows_numbers(rows, column);
    *median = stats_median(doubles(values), values->len);
    *low = stats_quantile(doubles(values), values->len, 0.1);
    *high = stats_quantile(doubles(values), values->len, 0.9);
}

static Table *make_band(const GPtrArray *measured, const Rows *peers) {
    g_autoptr(Rows) all = rows_new(&collective_curves_schema);
    ROWS_FOREACH (const CollectiveMember, member, peers)
        TABLE_FOREACH (const CollectiveCurve, at, series_of(measured, member)->curve)
            rows_add(all, at);
    g_autoptr(GPtrArray) sizes = rows_group(rows_sort(all, "size_bytes"), "size_bytes");
    Table *band = table_new(&collective_bands_schema);
    POINTERS_FOREACH (const Rows, at_size, sizes) {
        CollectiveBand *at = table_append(band);
        at->setup = ((const CollectiveMember *)rows_at(peers, 0))->setup;
        at->size_bytes = ((const CollectiveCurve *)rows_at(at_size, 0))->size_bytes;
        at->count = (double)rows_length(at_size);
        set_percentiles(at_size, "busbw_gb_s", &at->busbw_gb_s, &at->busbw_low_gb_s,
                        &at->busbw_high_gb_s);
        set_percentiles(at_size, "time_us", &at->time_us, &at->time_low_us, &at->time_high_us);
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

/* Where most are slow, the median is too. The speeds then have a gap, above which a sixth of them
 * or more agree. Returns the least speed above it, or 0. */
static double least_above_gap(const Settings *settings, const Rows *peers) {
    g_autoptr(Rows) ranked = rows_sort(rows_copy(peers), "-of_median_pct");
    g_autoptr(GArray) speeds = rows_numbers(ranked, "of_median_pct");
    const double *speed = doubles(speeds);
    double share = setting_number(settings, "collectives.slow_pct") / 100;
    for (unsigned fast = MAX(1, (speeds->len + 5) / 6); fast < speeds->len; fast++) {
        double gap = speed[fast - 1] - speed[fast];
        /* One fast run may be luck, so it needs a wider gap. */
        if (fast == 1 ? gap > 2 * share * speed[0]
                      : gap > share * speed[fast - 1] && gap > 3 * stats_robust_sd(speed, fast))
            return speed[fast - 1];
    }
    return 0;
}

/* Whether their paths differ only in numbers, which cannot be counts of ranks. */
static bool are_numbered(const GPtrArray *measured, const Rows *peers) {
    g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const CollectiveMember, member, peers)
        g_hash_table_add(shapes, (gpointer)text_without_digits(
                                     alias_reveal(series_of(measured, member)->summary.source)));
    return g_hash_table_size(shapes) == 1 &&
           has_value(series_of(measured, rows_at(peers, 0))->summary.ranks);
}

/* Whether slow ones among these peers point to a fault, and not just to a worse setting. */
static bool should_agree(const Settings *settings, const GPtrArray *measured, const Rows *peers) {
    g_autoptr(GArray) pairs = node_pairs_of_members(measured, peers);
    if (pairs || are_numbered(measured, peers))
        return true;
    g_autoptr(Rows) healthy = rows_keep_number(rows_copy(peers), "slow", 0);
    Summary speeds = rows_summarise(healthy, "of_median_pct");
    return rows_length(healthy) >= LEAST_FOR_MEDIAN &&
           100 * (1 - speeds.min / speeds.max) <= setting_number(settings, "collectives.slow_pct");
}

/* Where half or more are slow, speeds are given against the median of the others. */
static void measure_against_healthy(const Rows *peers) {
    g_autoptr(Rows) healthy = rows_keep_number(rows_copy(peers), "slow", 0);
    double usual = rows_median(healthy, "of_median_pct") / 100;
    if (!(rows_sum(peers, "slow") >= (double)rows_length(healthy) && usual > 0))
        return;
    ROWS_FOREACH (CollectiveMember, member, peers) {
        member->of_median_pct /= usual;
        member->worst_of_median_pct = member->worst_size_bytes = NAN;
    }
}

/* Returns whether some are slow that should not be. */
static bool judge_peers(const Computation *computation, const GPtrArray *measured,
                        const Rows *peers, bool has_band) {
    g_autoptr(Table) band = make_band(measured, peers);
    g_autoptr(GHashTable) by_size = g_hash_table_new(g_double_hash, g_double_equal);
    TABLE_FOREACH (CollectiveBand, at, band)
        g_hash_table_insert(by_size, &at->size_bytes, at);
    if (has_band)
        dataset_append_table(computation->results, band);
    ROWS_FOREACH (CollectiveMember, member, peers)
        set_against_median(member, series_of(measured, member)->curve, by_size);
    const Settings *settings = computation->settings;
    double limit = fmax(slow_limit_pct(settings, peers), least_above_gap(settings, peers));
    ROWS_FOREACH (CollectiveMember, member, peers) {
        member->in_band = has_band;
        member->slow =
            has_value(member->of_median_pct) ? (double)(member->of_median_pct < limit) : NAN;
    }
    measure_against_healthy(peers);
    bool are_alike = should_agree(settings, measured, peers);
    ROWS_FOREACH (CollectiveMember, member, peers)
        if (!are_alike && !has_band)
            member->slow = NAN;
    double slow = rows_sum(peers, "slow");
    g_autoptr(GArray) judged = rows_numbers(peers, "slow");
    return are_alike && slow > 0 && slow < judged->len;
}

/* Equal for the members of a group that ran alike. */
static const char *peer_key(const void *member, const void *measured) {
    const MeasuredSeries *series = series_of(measured, member);
    return TEXT_KEY(series->conditions, series->summary.device,
                    number_text(series->experiment_number));
}

static bool devices_vary(const GPtrArray *measured, const Rows *group) {
    g_autoptr(Rows) series = rows_new(&collective_series_schema);
    ROWS_FOREACH (const CollectiveMember, member, group)
        rows_add(series, &series_of(measured, member)->summary);
    return rows_vary(series, "device");
}

/* Many peers among other runs become a group of their own. */
static void set_apart(const GPtrArray *measured, const Rows *peers, bool by_device) {
    const MeasuredSeries *series = series_of(measured, rows_at(peers, 0));
    const char *details = text_join(series->conditions, by_device ? series->summary.device : NULL);
    const char *setup = text_join(((const CollectiveMember *)rows_at(peers, 0))->setup,
                                  details ? details : series->summary.kind);
    ROWS_FOREACH (CollectiveMember, member, peers)
        member->setup = setup;
}

static double least_speed(const Rows *peers) {
    return rows_summarise(peers, "of_median_pct").min / rows_summarise(peers, "of_median_pct").max;
}

static void judge_groups(const Computation *computation, const GPtrArray *measured,
                         const Table *members) {
    g_autoptr(Rows) rows = rows_keep_number(rows_of(members), "is_reference", 0);
    g_autoptr(GPtrArray) groups = rows_group(rows, "setup");
    g_autoptr(Rows) worst = NULL;
    unsigned faults = 0;
    for (unsigned i = 0; i < groups->len; i++) {
        g_autoptr(GPtrArray) sets = rows_group_with(groups->pdata[i], peer_key, measured);
        POINTERS_FOREACH (const Rows, peers, sets) {
            bool is_compared = series_of(measured, rows_at(peers, 0))->is_candidate;
            bool has_band =
                rows_length(peers) > MOST_WITHOUT_BAND && (sets->len == 1 || !is_compared);
            if (has_band && sets->len > 1)
                set_apart(measured, peers, devices_vary(measured, groups->pdata[i]));
            if (rows_length(peers) < LEAST_FOR_MEDIAN ||
                !judge_peers(computation, measured, peers, has_band))
                continue;
            faults++;
            if (!worst || least_speed(peers) < least_speed(worst)) {
                rows_free(worst);
                worst = rows_copy(peers);
            }
        }
    }
    if (worst)
        add_slow_finding(computation->results, measured, worst, faults - 1);
}

void group_series(const Computation *computation, const GPtrArray *measured, const GArray *pairs) {
    g_autoptr(Table) listed = list_members(measured, pairs);
    g_autoptr(Rows) all = rows_sort(rows_of(listed), "setup -is_reference series");
    g_autoptr(GPtrArray) distinct = rows_group(all, "setup series");
    Table *members = dataset_table(computation->results, &collective_groups_schema);
    for (unsigned i = 0; i < distinct->len; i++)
        table_append_copy(members, rows_at(distinct->pdata[i], 0));
    judge_groups(computation, measured, members);
}
