#include "experiment/curves.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/vocabulary.h"
#include "stats/summary.h"

#include <string.h>

static void curve_clear(gpointer curve) {
    g_array_unref(((Curve *)curve)->points);
}

/* Lists of rows, each a GArray of unsigned. */
static GPtrArray *split_rows(const RowGroups *groups, const unsigned *rows, size_t count) {
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_group = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        gpointer group = GUINT_TO_POINTER(groups->of_row[rows[i]]);
        if (!g_hash_table_contains(by_group, group)) {
            g_ptr_array_add(lists, array_new(unsigned));
            g_hash_table_insert(by_group, group, lists->pdata[lists->len - 1]);
        }
        array_push(g_hash_table_lookup(by_group, group), &rows[i]);
    }
    return lists;
}

static int compare_positions(gconstpointer a, gconstpointer b) {
    return number_compare(((const CurvePoint *)a)->x, ((const CurvePoint *)b)->x);
}

/* Of points at one x, those of the newest date become their median. */
static GArray *points_of(const Experiment *experiment, const Factor *along, const GArray *rows) {
    const Factor *dates = experiment_factor(experiment, FACTOR_DATE);
    g_autoptr(GArray) all = array_new(CurvePoint);
    ARRAY_FOREACH (const unsigned, row, rows) {
        CurvePoint point = {typed_number(along->column, *row),
                            experiment_row(experiment, *row)->value, *row};
        /* A count of 0 or less stands for "automatic" or "none". */
        bool is_placed = along->role == FACTOR_RESOURCE ? point.x > 0 : has_value(point.x);
        if (is_placed && point.value > 0)
            array_push(all, &point);
    }
    g_array_sort(all, compare_positions);
    GArray *points = array_new(CurvePoint);
    const CurvePoint *end = all->len ? ARRAY_END(CurvePoint, all) : NULL, *next;
    for (const CurvePoint *first = all->len ? (CurvePoint *)(void *)all->data : NULL; first != end;
         first = next) {
        double newest = NAN;
        for (next = first; next < end && next->x == first->x; next++)
            newest = fmax(newest, dates ? typed_number(dates->column, next->row) : NAN);
        g_autoptr(GArray) values = array_new(double);
        CurvePoint *point = array_push(points, first);
        for (const CurvePoint *own = first; own < next; own++) {
            if (dates && has_value(newest) && typed_number(dates->column, own->row) != newest)
                continue;
            point->row = values->len ? point->row : own->row;
            array_push(values, &own->value);
        }
        point->value = stats_median(doubles(values), values->len);
    }
    return points;
}

/* Among these rows, whether the factor varies, but only with `along`. */
static bool moves_with(const Factor *factor, const Factor *along, const unsigned *rows,
                       size_t count) {
    g_autoptr(TypedColumn) own = typed_column_select(factor->column, rows, count);
    g_autoptr(TypedColumn) positions = typed_column_select(along->column, rows, count);
    g_autoptr(RowGroups) groups = row_groups_new(count);
    if (!row_groups_vary(groups, own))
        return false;
    row_groups_split(groups, positions);
    return !row_groups_vary(groups, own);
}

/* 1 if the factor rises at every step of `along`, -1 if it falls at every one; else 0. */
static int direction_along(const Factor *factor, const Factor *along, const GArray *rows) {
    g_autoptr(GArray) points = array_new(CurvePoint);
    ARRAY_FOREACH (const unsigned, row, rows)
        if (has_value(typed_number(along->column, *row)))
            array_push(points, &(CurvePoint){typed_number(along->column, *row),
                                             typed_number(factor->column, *row)});
    g_array_sort(points, compare_positions);
    bool rises = true, falls = true;
    for (unsigned i = 1; i < points->len; i++) {
        const CurvePoint *point = &g_array_index(points, CurvePoint, i);
        rises &= point->x == point[-1].x || point->value > point[-1].value;
        falls &= point->x == point[-1].x || point->value < point[-1].value;
    }
    return rises - falls;
}

static bool is_called_weak(const Experiment *experiment, const Curves *curves, size_t row) {
    if (curves->along->role != FACTOR_RESOURCE)
        return false;
    FACTOR_FOREACH (factor, curves->factors) {
        const char *value = factor->origin == ORIGIN_PATH ? NULL : typed_text(factor->column, row);
        if (value && (strcasestr(value, "weak") || strcasestr(value, "strong")))
            return value_names_weak_scaling(intern(value));
    }
    return value_names_weak_scaling(experiment_row(experiment, row)->source);
}

/* Then the work did not grow with the count, whatever else did. */
static bool time_halves(const Curves *curves, const Curve *curve) {
    return curves->metric->better == BETTER_LOWER && curve->points->len >= 2 &&
           2 * curve_last(curve)->value < curve_first(curve)->value;
}

/* A block agrees in all texts. Its numbers tell curves apart, unless they move with x. */
static void add_block(const Experiment *experiment, Curves *curves, const GPtrArray *numbers,
                      const GArray *block) {
    const unsigned *rows = indexes(block);
    g_autoptr(RowGroups) groups = row_groups_new(block->len);
    const Factor *along = curves->along, *follower = NULL;
    bool is_scaling = along->role == FACTOR_RESOURCE;
    FACTOR_FOREACH (factor, numbers)
        if (!follower && is_scaling && factor->role != FACTOR_RESOURCE &&
            moves_with(factor, along, rows, block->len) &&
            direction_along(factor, along, block) > 0)
            follower = factor;
    FACTOR_FOREACH (factor, numbers) {
        bool may_move = along->role != FACTOR_DATE && factor->role == FACTOR_SIZE;
        if (is_scaling) /* a share of the work falls as the count rises */
            may_move = follower || factor->role == FACTOR_RESOURCE ||
                       direction_along(factor, along, block) < 0;
        else
            may_move = may_move && direction_along(factor, along, block) != 0;
        if (may_move && moves_with(factor, along, rows, block->len)) {
            follower = follower || is_scaling ? follower : factor;
            continue;
        }
        g_autoptr(TypedColumn) own = typed_column_select(factor->column, rows, block->len);
        row_groups_split(groups, own);
    }
    g_auto(GroupedRows) grouped = grouped_rows_of(groups);
    for (unsigned group = 0; group < groups->count; group++) {
        g_autoptr(GArray) own = array_new(unsigned);
        for (unsigned i = grouped.starts[group]; i < grouped.starts[group + 1]; i++)
            array_push(own, &rows[grouped.rows[i]]);
        Curve curve = {points_of(experiment, curves->along, own), follower};
        curve.is_weak = (follower && is_scaling && !time_halves(curves, &curve)) ||
                        is_called_weak(experiment, curves, g_array_index(own, unsigned, 0));
        if (curve.points->len >= 2)
            array_push(curves->items, &curve);
        else
            curve_clear(&curve);
    }
}

Curves *curves_along(const Experiment *experiment, const Factor *along,
                     const ExperimentMetric *metric) {
    Curves *curves = g_new(Curves, 1);
    *curves = (Curves){along, metric, g_ptr_array_new(), array_new(Curve)};
    g_array_set_clear_func(curves->items, curve_clear);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    FACTOR_FOREACH (factor, experiment->factors) {
        if (factor == along || !factor_is_setting(factor))
            continue;
        bool is_with_files = factor->origin == ORIGIN_PATH && along->origin != ORIGIN_PATH &&
                             !moves_with(factor, along, metric->rows, metric->count);
        g_ptr_array_add(factor_is_swept(factor) && !is_with_files ? numbers : texts, factor);
        g_ptr_array_add(curves->factors, factor);
    }
    g_autoptr(RowGroups) groups = experiment_group(experiment, texts);
    g_autoptr(GPtrArray) blocks = split_rows(groups, metric->rows, metric->count);
    for (unsigned i = 0; i < blocks->len; i++)
        if (((const GArray *)blocks->pdata[i])->len >= 2)
            add_block(experiment, curves, numbers, blocks->pdata[i]);
    return curves;
}

void curves_free(Curves *curves) {
    if (!curves)
        return;
    g_ptr_array_unref(curves->factors);
    g_array_unref(curves->items);
    g_free(curves);
}

const CurvePoint *curve_at(const Curve *curve, double x) {
    ARRAY_FOREACH (const CurvePoint, point, curve->points)
        if (point->x == x)
            return point;
    return NULL;
}

const CurvePoint *curve_best(const Curve *curve, Better better) {
    const CurvePoint *best = curve_first(curve);
    ARRAY_FOREACH (const CurvePoint, point, curve->points)
        if (better == BETTER_HIGHER ? point->value > best->value : point->value < best->value)
            best = point;
    return best;
}

size_t curves_count_points(const Curves *curves, unsigned fewest) {
    size_t count = 0;
    ARRAY_FOREACH (const Curve, curve, curves->items)
        count += curve->points->len >= fewest ? curve->points->len : 0;
    return count;
}

void curves_keep_long(Curves *curves, unsigned fewest) {
    for (unsigned i = curves->items->len; i-- > 0;)
        if (g_array_index(curves->items, Curve, i).points->len < fewest)
            g_array_remove_index(curves->items, i);
}

static bool is_only_number(const Experiment *experiment, const Factor *own) {
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor != own && factor_is_swept(factor) && factor->values > 1)
            return false;
    return true;
}

Curves *curves_of_role(const Experiment *experiment, FactorRole role,
                       const ExperimentMetric *metric) {
    enum { FEWEST_POINTS = 3, MOST_TRIED = 8 };
    g_autoptr(Curves) chosen = NULL;
    double most = 0;
    unsigned tried = 0;
    FACTOR_FOREACH (factor, experiment->factors) {
        bool is_asked = text_equal(factor_key(factor), experiment->hints.sweep);
        if (factor->role != role || (++tried > MOST_TRIED && !is_asked))
            continue;
        g_autoptr(Curves) curves = curves_along(experiment, factor, metric);
        bool takes_pairs = role == FACTOR_RESOURCE || role == FACTOR_DATE || is_asked ||
                           (factor->values == 2 && !experiment->variants->len &&
                            is_only_number(experiment, factor));
        curves_keep_long(
            curves, takes_pairs && !curves_count_points(curves, FEWEST_POINTS) ? 2 : FEWEST_POINTS);
        /* Long curves count for more than many short ones. */
        double points = (double)curves_count_points(curves, 0);
        double claim = is_asked && points ? INFINITY : points * points / MAX(1, curves->items->len);
        if (claim > most) {
            most = claim;
            curves_free(chosen);
            chosen = g_steal_pointer(&curves);
        }
    }
    return g_steal_pointer(&chosen);
}
