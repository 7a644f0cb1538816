#include "figure/caption.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

const char *label_in_sentence(const char *label) {
    const char *unit = strstr(label, " (");
    g_autofree char *text = unit ? g_strndup(label, unit - label) : g_strdup(label);
    if (text[0] && (g_ascii_islower(text[1]) || !text[1]))
        text[0] = g_ascii_tolower(text[0]);
    return intern(text);
}

static const char *aggregate_name(Aggregate aggregate) {
    static const char *const names[] = {[AGGREGATE_MEDIAN] = "median",
                                        [AGGREGATE_MEAN] = "mean",
                                        [AGGREGATE_GEOMEAN] = "geometric mean",
                                        [AGGREGATE_SUM] = "sum",
                                        [AGGREGATE_COUNT] = "count",
                                        [AGGREGATE_SD] = "standard deviation",
                                        [AGGREGATE_FIRST] = "first",
                                        [AGGREGATE_LAST] = "last"};
    if (aggregate.kind != AGGREGATE_PERCENTILE)
        return names[aggregate.kind];
    if (aggregate.percentile == 0 || aggregate.percentile == 100)
        return aggregate.percentile == 0 ? "minimum" : "maximum";
    return intern_printf("p%s", number_text(aggregate.percentile));
}

static void append_repeats(GString *text, const Points *points, const FigureSpec *spec,
                           bool shows_spread) {
    static const char *const spreads[] = {[SPREAD_QUARTILES] = "the quartiles",
                                          [SPREAD_RANGE] = "the range",
                                          [SPREAD_SD] = "one standard deviation about the mean",
                                          [SPREAD_CI] = "the 95% confidence interval"};
    double fewest = NAN, most = NAN;
    bool has_spread = false;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        if (point->count) {
            fewest = fmin(fewest, point->count);
            most = fmax(most, point->count);
        }
        has_spread |= point->count > 1 && has_value(point->low);
    }
    if (!(most > 1))
        return;
    g_string_append_printf(text, " Each value is the %s of %s", aggregate_name(spec->summary),
                           format_integer(fewest));
    if (most > fewest)
        g_string_append_printf(text, " to %s", format_integer(most));
    g_string_append(text, " measurements");
    if (has_spread && shows_spread)
        g_string_append_printf(text,
                               spec->mark == FIGURE_TABLE ? ", with %s" : "; error bars span %s",
                               spreads[spec->spread]);
    if (has_spread && shows_spread && spec->relative_to && spec->spread != SPREAD_CI)
        g_string_append(text, ", combined with the reference's");
    g_string_append_c(text, '.');
}

const char *points_caption(const Points *points, const FigureSpec *spec, bool shows_spread) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (spec->mark != FIGURE_CDF && *points->x.label && !has_value(points->reference_x))
        g_ptr_array_add(keys, (gpointer)label_in_sentence(points->x.label));
    if (spec->mark == FIGURE_HEATMAP && *points->y.label)
        g_ptr_array_add(keys, (gpointer)label_in_sentence(points->y.label));
    if (points->series.column)
        g_ptr_array_add(keys, (gpointer)label_in_sentence(points->series.column->title));
    if (points->panels.column)
        g_ptr_array_add(keys, (gpointer)label_in_sentence(points->panels.column->title));
    GString *text = g_string_new(NULL);
    if (spec->mark == FIGURE_CDF)
        g_string_append_printf(text, "Cumulative distribution of %s",
                               label_in_sentence(points->x.label));
    else
        g_string_append(text, *points->value.label ? points->value.label : "Values");
    if (keys->len)
        g_string_append_printf(text, " by %s", text_list(keys, keys->len));
    g_string_append_c(text, '.');
    if (spec->mark == FIGURE_BOX)
        g_string_append_printf(
            text, " A box spans the quartiles around the median, and its whiskers %s.",
            points->whiskers_span_all ? "all values" : "the 1st to the 99th percentile");
    else
        append_repeats(text, points, spec, shows_spread);
    return intern_take_string(text);
}
