/* What the rows' structure says against a header's words: that a "latency" was set, or that a
 * dimension only describes another. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/tables/plan.h"

#include <string.h>

/* ---- Measures that were set ---- */

/* Whether the column may be an axis of a grid: its values recur, and no one measured them. */
static bool may_be_axis(const TablePlan *plan, const TypedColumn *column, bool is_before) {
    if (column == plan->failure.column || g_ptr_array_find(plan->statuses, column, NULL) ||
        2 * (size_t)column_count_values(column) > column->length)
        return false;
    return !typed_holds_numbers(column) || (is_before && typed_is_round(column));
}

/* The rows, grouped by the axes other than `column`. */
static RowGroups *group_by_other_axes(const TablePlan *plan, const TypedColumn *column,
                                      const TypedColumn *measured) {
    RowGroups *groups = row_groups_new(column->length);
    bool is_before = true;
    TYPED_FOREACH (other, plan->file->table) {
        is_before &= other != measured;
        if (other != column && may_be_axis(plan, other, is_before))
            row_groups_split(groups, other);
    }
    return groups;
}

/* Whether each row has a greater number than the one before it in its group. */
static bool rises_in_groups(const TypedColumn *column, const RowGroups *groups) {
    enum { LEAST_STEPS = 4, LEAST_GROWTH = 3 }; /* repeats may rise too, but not so far */
    g_autofree double *latest = g_new(double, groups->count);
    for (unsigned group = 0; group < groups->count; group++)
        latest[group] = -INFINITY;
    for (size_t row = 0; row < groups->rows; row++) {
        if (!(typed_number(column, row) > latest[groups->of_row[row]]))
            return false;
        latest[groups->of_row[row]] = typed_number(column, row);
    }
    return groups->rows >= LEAST_STEPS * (size_t)groups->count &&
           latest[0] >= LEAST_GROWTH * typed_number(column, 0);
}

const char *plan_rule_that_sets(const TablePlan *plan, const TypedColumn *column,
                                const TypedColumn *measured) {
    if (column->length < 4 || !typed_is_round(column) ||
        column_count_values(measured) < column_count_values(column))
        return NULL;
    g_autoptr(RowGroups) groups = group_by_other_axes(plan, column, measured);
    if (column_count_values(measured) > column_count_values(column) &&
        column_crosses(column, groups))
        return "grid: each of its values meets each of the other settings";
    row_groups_split(groups, plan->file->files);
    bool is_first = column == plan->file->table->columns->pdata[0];
    return is_first && rises_in_groups(column, groups) ? "sweep: it leads, and rises in round steps"
                                                       : NULL;
}

/* ---- Dimensions that describe others ---- */

static bool has_constant_ratio(const TypedColumn *column, const TypedColumn *leader) {
    double first = typed_number(column, 0) / typed_number(leader, 0);
    for (size_t row = 0; row < column->length; row++)
        if (!(fabs(typed_number(column, row) / typed_number(leader, row) - first) <= 1e-9 * first))
            return false;
    return true;
}

/* That one column follows from another is not enough: where each system ran on a data set of its
 * own, dropping the data set would make rivals of them. So the header must agree. */
static bool describes(const TypedColumn *column, const TypedColumn *leader) {
    Header own = header_parse(column->about.id), other = header_parse(leader->about.id);
    if (typed_holds_numbers(leader))
        return own.unit.kind == other.unit.kind && own.unit.symbol &&
               has_constant_ratio(column, leader);
    bool is_attribute = header_has_word(own.words, "version|ver|label|desc|path") &&
                        !header_has_word(own.words, "input|data|dataset|file|model|trace");
    bool repeats_header = !typed_holds_numbers(column) && *other.words &&
                          !strchr(other.words, ' ') && header_has_word(own.words, other.words);
    return (is_attribute || repeats_header) && typed_follows(column, leader);
}

/* The name, or the dimension among the first `count`, that the column describes; or NULL. */
static const TypedColumn *find_leader(const TablePlan *plan, const TypedColumn *column,
                                      unsigned count) {
    if (column->is_from_path || column_count_values(column) < 2)
        return NULL;
    if (plan->name.column && describes(column, plan->name.column))
        return plan->name.column;
    for (unsigned i = 0; i < count; i++)
        if (describes(column, plan->dimensions->pdata[i]))
            return plan->dimensions->pdata[i];
    return NULL;
}

void plan_guess_derived(TablePlan *plan) {
    for (unsigned i = 0; i < plan->dimensions->len; i++) {
        TypedColumn *column = plan->dimensions->pdata[i];
        const TypedColumn *leader = find_leader(plan, column, i);
        if (!leader)
            continue;
        g_ptr_array_add(plan->derived, column);
        g_hash_table_insert(plan->used, column,
                            (gpointer)intern_printf("derived: it follows from %s",
                                                    text_shorten(leader->about.id, 60)));
    }
}
