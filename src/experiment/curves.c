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

static int compare_positions(gconstpointer a, gconstpointer b, gpointer column) {
    return number_compare(typed_number(column, *(const unsigned *)a),
                          typed_number(column, *(const unsigned *)b));
}

/* The rows that have a number under `along`, in its order. */
static GArray *rows_along(const Factor *along, const GArray *rows) {
    GArray *sorted = array_new(unsigned);
    ARRAY_FOREACH (const unsigned, row, rows)
        if (has_value(typed_number(along->column, *row)))
            array_push(sorted, row);
    g_array_sort_with_data(sorted, compare_positions, along->column);
    return sorted;
}

/* Of points at one x, those of the newest date become their median. */
static GArray *points_of(const Experiment *experiment, const Factor *along, const GArray *rows) {
    g_autoptr(GArray) sorted = rows_along(along, rows);
    g_autoptr(GArray) alike = array_new(unsigned);
    GArray *points = array_new(CurvePoint);
    ARRAY_FOREACH (const unsigned, row, sorted) {
        double x = typed_number(along->column, *row);
        /* A count of 0 or less stands for "automatic" or "none". */
        if (experiment_row(experiment, *row)->value > 0 &&
            (x > 0 || along->role != FACTOR_RESOURCE))
            array_push(alike, row);
        bool is_last_at_x =
            row + 1 == ARRAY_END(unsigned, sorted) || typed_number(along->column, row[1]) != x;
        if (!is_last_at_x || !alike->len)
            continue;
        experiment_keep_newest(experiment, alike);
        array_push(points,
                   &(CurvePoint){x, experiment_median(experiment, alike), indexes(alike)[0]});
        g_array_set_size(alike, 0);
    }
    return points;
}

/* Among these rows, whether the factor varies, but only with `along`. */
static bool moves_with(const Factor *factor, const Factor *along, const unsigned *rows,
                       size_t count) {
    g_autoptr(RowGroups) groups = row_groups_new(count);
    return factor_varies_among(factor, rows, groups) && factor_split_among(along, rows, groups) &&
           !factor_varies_among(factor, rows, groups);
}

/* 1 if the factor rises at every step of `along`, -1 if it falls at every one; else 0. */
static int direction_along(const Factor *factor, const Factor *along, const GArray *rows) {
    g_autoptr(GArray) sorted = rows_along(along, rows);
    bool rises = true, falls = true;
    for (unsigned i = 1; i < sorted->len; i++) {
        const unsigned *row = &indexes(sorted)[i];
        if (compare_positions(row, row - 1, along->column) == 0)
            continue;
        rises &= compare_positions(row, row - 1, factor->column) > 0;
        falls &= compare_positions(row, row - 1, factor->column) < 0;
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
    return curves->metric->better == BETTER_LOWER &&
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
        bool may_move;
        if (is_scaling) /* a share of the work falls as the count rises */
            may_move = follower || factor->role == FACTOR_RESOURCE ||
                       direction_along(factor, along, block) < 0;
        else
            may_move = along->role != FACTOR_DATE && factor->role == FACTOR_SIZE &&
                       direction_along(factor, along, block) != 0;
        if (!may_move || !moves_with(factor, along, rows, block->len))
            factor_split_among(factor, rows, groups);
        else if (!follower && !is_scaling)
            follower = factor;
    }
    g_auto(GroupedRows) grouped = grouped_rows_of(groups);
    for (unsigned group = 0; group < groups->count; group++) {
        g_autoptr(GArray) own = array_new(unsigned);
        for (unsigned i = grouped.starts[group]; i < grouped.starts[group + 1]; i++)
            array_push(own, &rows[grouped.rows[i]]);
        Curve curve = {points_of(experiment, curves->along, own), follower};
        if (curve.points->len < 2) {
            curve_clear(&curve);
            continue;
        }
        curve.base = curve_first(&curve)->value;
        curve.is_weak = (follower && is_scaling && !time_halves(curves, &curve)) ||
                        is_called_weak(experiment, curves, indexes(own)[0]);
        array_push(curves->items, &curve);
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
    g_autoptr(GPtrArray) blocks = rows_by_group(groups, metric->rows, metric->count);
    POINTERS_FOREACH (const GArray, block, blocks)
        if (block->len >= 2)
            add_block(experiment, curves, numbers, block);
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

double curve_change(const Curve *curve, double from, double to) {
    const CurvePoint *start = curve_at(curve, from), *end = curve_at(curve, to);
    return start && end ? end->value / start->value : NAN;
}

GArray *curves_changes(const Curves *curves, double from, double to) {
    GArray *changes = array_new(double);
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        double change = curve_change(curve, from, to);
        if (has_value(change))
            array_push(changes, &change);
    }
    return changes;
}

const Curve *curves_longest(const Curves *curves) {
    const Curve *longest = &g_array_index(curves->items, Curve, 0);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        if (curve->points->len > longest->points->len)
            longest = curve;
    return longest;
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
