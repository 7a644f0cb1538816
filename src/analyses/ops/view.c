#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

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

const OpSummary *baseline_of(const Presentation *presentation, const OpSummary *summary) {
    const char *source = counterpart_source(presentation->counterparts, summary->source);
    if (!source)
        return NULL;
    g_autoptr(Rows) earlier = rows_in(presentation->baseline, &op_summary_schema);
    return rows_at(rows_keep_text(earlier, "source", source), 0);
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
        OpGroup renamed = *group;
        renamed.name = counterpart_present_name(presentation->counterparts, group->name);
        NameTotal *total = total_of(names, indices, &renamed);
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
