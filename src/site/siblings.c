#include "site/siblings.h"

#include "base/intern.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "report/titles.h"

#include <string.h>

struct Siblings {
    GHashTable *groups;    /* what the members share, to their SiblingGroup */
    GHashTable *by_result; /* to a GPtrArray of the groups that it is in */
};

static void group_free(gpointer data) {
    g_array_unref(((SiblingGroup *)data)->members);
    g_free(data);
}

static void join(Siblings *siblings, const SiteResult *result, const GString *shared,
                 Dimension differing) {
    SiblingGroup *group = g_hash_table_lookup(siblings->groups, shared->str);
    if (!group) {
        group = g_new0(SiblingGroup, 1);
        *group = (SiblingGroup){.key = differing.key, .members = array_new(Sibling)};
        g_hash_table_insert(siblings->groups, g_strdup(shared->str), group);
    }
    array_push(group->members, &(Sibling){.result = result, .value = differing.value});
    g_ptr_array_add(g_hash_table_lookup(siblings->by_result, result), group);
}

/* A result's dimensions. Without any, as in older histories, the parts of its name after the first
 * stand in. `*stem` is that first part, unless it is a dimension's value itself. */
static GArray *dimensions_of(const Metric *metric, const char **stem) {
    GArray *dimensions = dimensions_split(metric->dimensions);
    bool from_name = !dimensions->len;
    g_auto(GStrv) parts = g_strsplit_set(metric->name, from_name ? "/,[]" : "/,[](", -1);
    *stem = parts[0] ? intern(g_strstrip(parts[0])) : "";
    for (size_t i = 1; from_name && parts[0] && parts[i]; i++)
        if (*g_strstrip(parts[i]))
            array_push(dimensions, &(Dimension){NULL, intern(parts[i])});
    ARRAY_FOREACH (const Dimension, dimension, dimensions)
        if (dimension->key && (text_equal(*stem, dimension->value) ||
                               g_str_has_suffix(*stem, intern_printf("=%s", dimension->value))))
            *stem = "";
    return dimensions;
}

static void add_result(Siblings *siblings, const SiteResult *result) {
    const Metric *metric = result->metric;
    const char *stem;
    g_autoptr(GArray) dimensions = dimensions_of(metric, &stem);
    g_autoptr(GString) shared = g_string_new(NULL);
    g_hash_table_insert(siblings->by_result, (gpointer)result, g_ptr_array_new());
    ARRAY_FOREACH (const Dimension, differing, dimensions) {
        g_string_printf(shared, "%s\n%s\n%s\n%s", metric->analysis, metric->metric,
                        metric->unit ? metric->unit : "", stem);
        ARRAY_FOREACH (const Dimension, other, dimensions)
            g_string_append_printf(shared, "\n%s=%s", other->key ? other->key : "",
                                   other == differing ? "\t" : other->value);
        join(siblings, result, shared, *differing);
    }
    g_string_printf(shared, "%s\t%s", metric->analysis, series_name(metric->series, metric->name));
    join(siblings, result, shared, (Dimension){"metric", metric_words(metric->metric)});
}

Siblings *siblings_find(const Site *site) {
    Siblings *siblings = g_new0(Siblings, 1);
    siblings->groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, group_free);
    siblings->by_result =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < site->results->len; i++)
        add_result(siblings, site->results->pdata[i]);
    return siblings;
}

void siblings_free(Siblings *siblings) {
    if (!siblings)
        return;
    g_hash_table_unref(siblings->groups);
    g_hash_table_unref(siblings->by_result);
    g_free(siblings);
}

GPtrArray *siblings_of(const Siblings *siblings, const SiteResult *result) {
    const GPtrArray *all = g_hash_table_lookup(siblings->by_result, result);
    GPtrArray *groups = g_ptr_array_new();
    for (unsigned i = 0; i < all->len; i++)
        if (((const SiblingGroup *)all->pdata[i])->members->len > 1)
            g_ptr_array_add(groups, all->pdata[i]);
    return groups;
}
