#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#define LEAST_LIKENESS 0.6

enum { MOST_CANDIDATES = 50 };

static Rows *rows_of_profile(const Dataset *results, const Schema *schema,
                             const OpSummary *summary) {
    return summary ? rows_keep_text(rows_in(results, schema), "source", summary->source)
                   : rows_new(schema);
}

Rows *view_rows(const View *view, const Schema *schema) {
    return rows_of_profile(view->presentation->results, schema, view->summary);
}

Rows *view_baseline_rows(const View *view, const Schema *schema) {
    return rows_of_profile(view->presentation->baseline, schema, view->baseline);
}

const char *view_id(const View *view, const char *name) {
    return view->label ? intern_printf("%s %s", view->label, name) : name;
}

const char *format_us_change(double change_us) {
    return change_us > 0 ? intern_printf("+%s", format_us(change_us)) : format_us(change_us);
}

static Rows *named_groups(const Dataset *results, const OpSummary *summary) {
    return rows_keep_present(rows_of_profile(results, &op_groups_schema, summary), "name");
}

/* The share of the two profiles' op names that both have. */
static double likeness(const Rows *ours, const Rows *theirs) {
    g_autoptr(Rows) both = rows_copy(ours);
    rows_extend(both, theirs);
    g_autoptr(GPtrArray) our_names = rows_distinct(ours, "name");
    g_autoptr(GPtrArray) their_names = rows_distinct(theirs, "name");
    g_autoptr(GPtrArray) all_names = rows_distinct(both, "name");
    return ratio(our_names->len + their_names->len - all_names->len, all_names->len);
}

static const OpSummary *most_alike(const Presentation *presentation, const OpSummary *summary,
                                   const Rows *candidates) {
    g_autoptr(Rows) ours = named_groups(presentation->results, summary);
    const OpSummary *best = NULL;
    double best_likeness = LEAST_LIKENESS;
    for (size_t i = 0; i < MIN(rows_length(candidates), MOST_CANDIDATES); i++) {
        g_autoptr(Rows) theirs = named_groups(presentation->baseline, rows_at(candidates, i));
        double alike = likeness(ours, theirs);
        if (alike > best_likeness) {
            best_likeness = alike;
            best = rows_at(candidates, i);
        }
    }
    return best;
}

/* A profile's path down from the folder that was named, which often carries a date. */
static const char *inner_path(const OpSummary *summary) {
    const char *slash = g_strstr_len(summary->source, -1, "/");
    return slash ? slash + 1 : summary->source;
}

const OpSummary *baseline_of(const Presentation *presentation, const OpSummary *summary) {
    if (!presentation->baseline)
        return NULL;
    g_autoptr(Rows) ours = rows_in(presentation->results, &op_summary_schema);
    g_autoptr(Rows) theirs = rows_in(presentation->baseline, &op_summary_schema);
    rows_keep_text(rows_keep_present(ours, "source"), "profiler", summary->profiler);
    rows_keep_text(rows_keep_present(theirs, "source"), "profiler", summary->profiler);
    if (rows_length(ours) == 1 && rows_length(theirs) == 1)
        return rows_at(theirs, 0);
    g_autoptr(GHashTable) our_paths = g_hash_table_new(g_str_hash, g_str_equal);
    ROWS_FOREACH (const OpSummary, profile, ours)
        g_hash_table_add(our_paths, (gpointer)inner_path(profile));
    g_autoptr(Rows) unclaimed = rows_new(&op_summary_schema);
    g_autoptr(Rows) namesakes = rows_new(&op_summary_schema);
    ROWS_FOREACH (const OpSummary, profile, theirs) {
        if (text_equal(profile->source, summary->source))
            return profile;
        if (text_equal(inner_path(profile), inner_path(summary)))
            rows_add(namesakes, profile);
        else if (!g_hash_table_contains(our_paths, inner_path(profile)))
            rows_add(unclaimed, profile);
    }
    if (rows_length(namesakes) == 1)
        return rows_at(namesakes, 0);
    return most_alike(presentation, summary, rows_length(namesakes) ? namesakes : unclaimed);
}

static NameTotal *total_of(GArray *names, GHashTable *indices, const OpGroup *group) {
    gpointer index;
    if (g_hash_table_lookup_extended(indices, group->name, NULL, &index))
        return &g_array_index(names, NameTotal, GPOINTER_TO_UINT(index));
    g_hash_table_insert(indices, (gpointer)group->name, GUINT_TO_POINTER(names->len));
    return array_push(names, &(NameTotal){group->name, group->op, 0, NAN, NAN, NAN, NAN, NAN, 0});
}

static int compare_times(gconstpointer a, gconstpointer b) {
    return number_compare_falling(((const NameTotal *)a)->total_us,
                                  ((const NameTotal *)b)->total_us);
}

static int compare_changes(gconstpointer a, gconstpointer b) {
    return number_compare_falling(fabs(((const NameTotal *)a)->change_us),
                                  fabs(((const NameTotal *)b)->change_us));
}

View view_of(const Presentation *presentation, const OpSummary *summary, const char *label) {
    const OpSummary *baseline = baseline_of(presentation, summary);
    if (baseline && !(has_value(baseline->total_us) && has_value(summary->total_us)))
        baseline = NULL;
    GArray *names = array_new(NameTotal);
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Rows) groups = named_groups(presentation->results, summary);
    g_autoptr(Rows) earlier = named_groups(presentation->baseline, baseline);
    ROWS_FOREACH (const OpGroup, group, groups) {
        NameTotal *total = total_of(names, indices, group);
        total->variants++;
        total->count = add_present(total->count, group->count);
        total->total_us = add_present(total->total_us, group->total_us);
        total->share_pct = add_present(total->share_pct, group->share_pct);
        total->change_us = add_present(total->change_us, group->total_us);
    }
    ROWS_FOREACH (const OpGroup, group, earlier) {
        NameTotal *total = total_of(names, indices, group);
        total->baseline_count = add_present(total->baseline_count, group->count);
        total->baseline_us = add_present(total->baseline_us, group->total_us);
        total->change_us = add_present(total->change_us, -group->total_us);
    }
    g_array_sort(names, compare_times);
    return (View){presentation, presentation->section, summary, baseline, label, names};
}

void view_clear(View *view) {
    g_array_unref(view->names);
}

GArray *view_names_by_change(const View *view) {
    GArray *names = g_array_copy(view->names);
    g_array_sort(names, compare_changes);
    return names;
}
