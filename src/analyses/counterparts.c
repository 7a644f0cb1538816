#include "analyses/counterparts.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/rows.h"

#include <string.h>

struct Counterparts {
    GHashTable *results;       /* by source, name, metric and unit */
    GHashTable *sources;       /* a file, to the baseline's */
    GHashTable *earlier_names; /* by the present name, and by its starts */
};

/* Adds the pair, and the pairs that remain as words with which both end are taken off. */
static void add_names(Counterparts *counterparts, const char *present, const char *earlier) {
    size_t present_length = strlen(present), earlier_length = strlen(earlier);
    while (present_length && earlier_length) {
        if (strchr(", ", present[present_length])) {
            gpointer present_start = (gpointer)intern_n(present, present_length);
            gpointer earlier_start = (gpointer)intern_n(earlier, earlier_length);
            g_hash_table_insert(counterparts->earlier_names, present_start, earlier_start);
        }
        if (present[--present_length] != earlier[--earlier_length])
            return;
    }
}

static const char *commonest_source(const Rows *metrics) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const char *commonest = NULL;
    unsigned most = 0;
    ROWS_FOREACH (const Metric, metric, metrics) {
        unsigned count = count_up(counts, metric->in_baseline->source);
        if (count > most) {
            most = count;
            commonest = metric->in_baseline->source;
        }
    }
    return commonest;
}

Counterparts *counterparts_new(const Dataset *results, const char *analysis) {
    g_autoptr(Rows) all = rows_in(results, &metrics_schema);
    g_autoptr(Rows) matched = rows_new(&metrics_schema);
    ROWS_FOREACH (const Metric, metric, all)
        if (metric->in_baseline && text_equal(metric->analysis, analysis))
            rows_add(matched, metric);
    if (!rows_length(matched))
        return NULL;
    Counterparts *counterparts = g_new(Counterparts, 1);
    *counterparts = (Counterparts){.results = g_hash_table_new(NULL, NULL),
                                   .sources = g_hash_table_new(NULL, NULL),
                                   .earlier_names = g_hash_table_new(g_str_hash, g_str_equal)};
    ROWS_FOREACH (const Metric, metric, matched) {
        g_hash_table_insert(
            counterparts->results,
            (gpointer)TEXT_KEY(metric->source, metric->name, metric->metric, metric->unit),
            (gpointer)metric->in_baseline);
        if (!text_equal(metric->name, metric->in_baseline->name))
            add_names(counterparts, metric->name, metric->in_baseline->name);
    }
    g_autoptr(GPtrArray) files = rows_group(matched, "source");
    for (unsigned i = 0; i < files->len; i++) {
        const Metric *first = rows_at(files->pdata[i], 0);
        g_hash_table_insert(counterparts->sources, (gpointer)first->source,
                            (gpointer)commonest_source(files->pdata[i]));
    }
    return counterparts;
}

void counterparts_free(Counterparts *counterparts) {
    if (!counterparts)
        return;
    g_hash_table_unref(counterparts->results);
    g_hash_table_unref(counterparts->sources);
    g_hash_table_unref(counterparts->earlier_names);
    g_free(counterparts);
}

const Metric *counterpart_result(const Counterparts *counterparts, const char *source,
                                 const char *name, const char *metric, const char *unit) {
    if (!counterparts)
        return NULL;
    return g_hash_table_lookup(counterparts->results, TEXT_KEY(source, name, metric, unit));
}

const char *counterpart_source(const Counterparts *counterparts, const char *source) {
    return counterparts ? g_hash_table_lookup(counterparts->sources, source) : NULL;
}

static const char *other_name(GHashTable *names, const char *name) {
    const char *other = name ? g_hash_table_lookup(names, name) : NULL;
    return other ? other : name;
}

const char *counterpart_earlier_name(const Counterparts *counterparts, const char *name) {
    return counterparts ? other_name(counterparts->earlier_names, name) : name;
}
