#include "compare/minor_ops.h"

#include "base/text.h"
#include "records/dimensions.h"

/* Of the profile's time. */
#define MINOR_SHARE 0.01

static const Metric *op_result(const GArray *cases, size_t index) {
    const Metric *metric = g_array_index(cases, Case, index).current;
    return metric && text_equal(metric->analysis, "ops") ? metric : NULL;
}

static const char *profile_key(const Metric *metric) {
    return TEXT_KEY(metric->source, dimensions_without(metric->dimensions, "op"));
}

GHashTable *minor_ops_find(const GArray *cases, const Judgement *judgements) {
    g_autoptr(GHashTable) faster = g_hash_table_new(NULL, NULL); /* to the total's Judgement */
    for (size_t i = 0; i < cases->len; i++) {
        const Metric *total = op_result(cases, i);
        if (total && text_equal(total->metric, "total_us") &&
            judgements[i].current < judgements[i].baseline)
            g_hash_table_insert(faster, (gpointer)profile_key(total), (gpointer)&judgements[i]);
    }
    GHashTable *minor = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (size_t i = 0; g_hash_table_size(faster) && i < cases->len; i++) {
        const Metric *op = op_result(cases, i);
        if (!op || text_equal(dimensions_without(op->dimensions, "op"), op->dimensions))
            continue;
        const Judgement *total = g_hash_table_lookup(faster, profile_key(op));
        double share = total ? judgements[i].current / total->current : NAN;
        if (share < MINOR_SHARE)
            g_hash_table_insert(minor, (gpointer)op, g_memdup2(&share, sizeof share));
    }
    return minor;
}
