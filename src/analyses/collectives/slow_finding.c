/* The finding that some runs are slower than their peers, with the nodes that explain it. */
#include "analyses/collectives/node_pairs.h"
#include "analyses/collectives/steps.h"
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "experiment/charts.h"
#include "table/format.h"

enum { MOST_NAMED = 3, MOST_BARS = 16, NAME_LENGTH = 48 };

static const ExperimentMetric *metric_of_series(const MeasuredSeries *series) {
    Better better = has_value(series->summary.peak_busbw_gb_s) ? BETTER_HIGHER : BETTER_LOWER;
    ARRAY_FOREACH (const ExperimentMetric, metric, series->experiment->metrics)
        if (metric->better == better)
            return metric;
    g_assert_not_reached();
}

GArray *node_pairs_of_members(const GPtrArray *measured, const Rows *members) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    ROWS_FOREACH (const CollectiveMember, member, members)
        g_ptr_array_add(paths, (gpointer)series_of(measured, member)->summary.source);
    return node_pairs_of(paths);
}

/* The name of each peer: its two nodes if it has them, else its label. */
static GPtrArray *names_of(const Rows *peers, const GArray *pairs) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; pairs && !aliases_are_wanted() && i < pairs->len; i++) {
        const char *const *nodes = g_array_index(pairs, NodePair, i).nodes;
        g_ptr_array_add(names, (gpointer)intern_printf("%s + %s", nodes[0], nodes[1]));
        g_hash_table_add(distinct, names->pdata[i]);
    }
    if (g_hash_table_size(distinct) == rows_length(peers))
        return names;
    g_ptr_array_set_size(names, 0);
    ROWS_FOREACH (const CollectiveMember, member, peers)
        g_ptr_array_add(names, (gpointer)member->label);
    return names;
}

static const char *list_first(const GPtrArray *names, size_t count) {
    g_autofree long *places = texts_distinct_at((const char *const *)names->pdata, names->len);
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(listed,
                        (gpointer)text_shorten_keeping(names->pdata[i], NAME_LENGTH, places[i]));
    return text_list(listed, MOST_NAMED);
}

static const char *percent(double share) {
    return intern_printf("%s%%", format_fixed(100 * share, 0));
}

/* `peers` are in order of speed; `usual` is the of_median_pct of a healthy one. */
static const char *add_chart(const FindingSink *sink, const ExperimentMetric *metric,
                             const Rows *peers, const GPtrArray *names, double usual) {
    size_t count = rows_length(peers);
    const char *cut = count > MOST_BARS
                          ? intern_printf(" It shows the slowest %d of %zu.", MOST_BARS, count)
                          : "";
    const char *chart =
        chart_add(sink, "slow series", NULL, metric,
                  (FindingChart){.mark = "bar",
                                 .caption = intern_printf(
                                     "Speed over the largest quarter of the message sizes, against "
                                     "the median of the series that are not slow.%s",
                                     cut),
                                 .y_label = "Relative speed",
                                 .y_unit = "%"});
    for (size_t i = 0; i < MIN(count, MOST_BARS); i++) {
        const CollectiveMember *member = rows_at(peers, i);
        chart_add_point(sink, (FindingPoint){.chart = chart,
                                             .category = names->pdata[i],
                                             .x = NAN,
                                             .value = 100 * member->of_median_pct / usual,
                                             .low = NAN,
                                             .high = NAN});
    }
    return chart;
}

/* Sets the finding's emphasis and returns the words after it, if the slow runs share nodes. */
static const char *blame_nodes(Finding *finding, const GArray *pairs, const Rows *peers) {
    g_autofree bool *is_slow = g_new0(bool, pairs->len);
    for (unsigned i = 0; i < pairs->len; i++)
        is_slow[i] = ((const CollectiveMember *)rows_at(peers, i))->slow == 1;
    unsigned explained;
    g_autoptr(GPtrArray) nodes = slow_nodes_of(pairs, is_slow, &explained);
    if (!nodes->len || aliases_are_wanted())
        return NULL;
    texts_sort_naturally(nodes);
    bool is_one = nodes->len == 1;
    finding->emphasis = intern_printf("%s %s %s slow", is_one ? "Node" : "Nodes",
                                      text_list(nodes, MOST_NAMED), is_one ? "is" : "are");
    const char *others = "no other pair is";
    if (explained < finding->cases)
        others = intern_printf(
            "%s too", format_count(finding->cases - explained, "other pair is", "other pairs are"));
    return intern_printf(": %s pairs with %s are slow, and %s",
                         explained == 2 ? "both" : intern_printf("all %u", explained),
                         is_one ? "it" : "one of them", others);
}

/* A sentence on a node that is in most of the slow pairs, which come first; or "". */
static const char *commonest_node(const GArray *pairs, size_t slow) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const char *node = NULL;
    unsigned most = 1;
    for (unsigned i = 0; i < 2 * slow; i++) {
        const char *own = g_array_index(pairs, NodePair, i / 2).nodes[i % 2];
        unsigned count = count_up(counts, (gpointer)own);
        node = count > most ? own : node;
        most = MAX(most, count);
    }
    if (!node || 2 * (size_t)most <= slow || aliases_are_wanted())
        return "";
    return intern_printf(". Node %s is in %u of them", node, most);
}

void add_slow_finding(Dataset *results, const GPtrArray *measured, const Rows *members,
                      unsigned further_setups) {
    g_autoptr(Rows) peers =
        rows_sort(rows_keep_present(rows_copy(members), "slow"), "of_median_pct");
    g_autoptr(Rows) slow = rows_keep_number(rows_copy(peers), "slow", 1);
    g_autoptr(Rows) healthy = rows_keep_number(rows_copy(peers), "slow", 0);
    const CollectiveMember *slowest = rows_at(slow, 0), *last = rows_largest(slow, "of_median_pct");
    const MeasuredSeries *series = series_of(measured, slowest);
    double usual = rows_median(healthy, "of_median_pct");
    g_autoptr(GArray) pairs = node_pairs_of_members(measured, peers);
    g_autoptr(GPtrArray) names = names_of(peers, pairs);
    Finding finding = {.kind = FINDING_SUMMARY,
                       .against = slowest->label,
                       .ratio = usual / rows_median(slow, "of_median_pct"),
                       .low = usual / last->of_median_pct,
                       .high = usual / slowest->of_median_pct,
                       .cases = (double)rows_length(slow),
                       .weight = WEIGHT_FAULT};
    /* A slow night may be long past, and the trend says more. */
    if (!pairs && experiment_factor(series->experiment, FACTOR_DATE))
        finding.weight = WEIGHT_FURTHER_COMPARISON;
    bool is_one = finding.cases == 1;
    const char *detail = pairs ? blame_nodes(&finding, pairs, peers) : NULL;
    if (!detail) {
        finding.emphasis =
            intern_printf("%s of %s %s %s slow", format_integer(finding.cases),
                          format_integer((double)rows_length(peers)),
                          pairs ? "pairs of nodes" : "series", is_one ? "is" : "are");
        detail = intern_printf(": %s%s", list_first(names, rows_length(slow)),
                               pairs ? commonest_node(pairs, rows_length(slow)) : "");
    }
    const char *share = percent(1 / finding.high);
    if (share != percent(1 / finding.low))
        share = intern_printf("%s to %s", share, percent(1 / finding.low));
    const char *setting = series->conditions
                              ? intern_printf("%s, %s", series->summary.setup, series->conditions)
                              : series->summary.setup;
    finding.text = intern_printf(
        "%s%s. For large messages (%s), %s %s of the speed of the other %s.", finding.emphasis,
        detail, setting, is_one ? "it has" : "these have", share,
        rows_length(healthy) == 1 ? "one" : format_integer((double)rows_length(healthy)));
    if (further_setups)
        finding.text =
            intern_printf("%s %s slow series too.", finding.text,
                          format_count(further_setups, "more test has", "more tests have"));
    const ExperimentMetric *metric = metric_of_series(series);
    FindingSink sink = {series->experiment, "collectives", results, series->experiment_number};
    finding.chart = add_chart(&sink, metric, peers, names, usual);
    finding_add(&sink, metric, finding)->source = series->summary.source;
}
