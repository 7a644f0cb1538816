#include "figure/caption.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/titles.h"
#include "table/format.h"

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

bool part_shows_spread(const FigurePart *part) {
    FigureMark mark = part->spec.mark;
    if (mark == FIGURE_TABLE)
        return part_get(part, "spread") || part->spec.low;
    return mark != FIGURE_STACKED && mark != FIGURE_HEATMAP && mark != FIGURE_AREA;
}

/* Among layers, a sentence says which mark it is about. */
static const char *subject_of(const FigurePart *part) {
    if (!part->layer)
        return "value";
    if (part->spec.mark == FIGURE_BAR || part->spec.mark == FIGURE_STACKED)
        return "bar";
    return part->spec.mark == FIGURE_POINT ? "point" : "value of a line";
}

static void append_repeats(GString *text, const FigurePart *part) {
    const Points *points = part->points;
    const FigureSpec *spec = &part->spec;
    bool shows_spread = part_shows_spread(part);
    static const char *const spreads[] = {[SPREAD_QUARTILES] = "the quartiles",
                                          [SPREAD_RANGE] = "the range",
                                          [SPREAD_SD] = "one standard deviation about the mean",
                                          [SPREAD_CI] = "the 95% confidence interval",
                                          [SPREAD_SEM] = "one standard error about the mean"};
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
    g_string_append_printf(text, "Each %s is the %s of %s", subject_of(part),
                           aggregate_name(spec->summary), format_integer(fewest));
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

/* What the part's marks stand for; may be empty. */
static const char *explanation_of(const FigurePart *part) {
    GString *text = g_string_new(NULL);
    if (part->spec.has_tukey_whiskers)
        g_string_append(text,
                        "A box spans the quartiles around the median, and its whiskers the values "
                        "within 1.5 times its length; any others are not drawn.");
    else if (part->spec.mark == FIGURE_BOX)
        g_string_append_printf(
            text, "A box spans the quartiles around the median, and its whiskers %s.",
            part->points->whiskers_span_all ? "all values" : "the 1st to the 99th percentile");
    else if (part->spec.mark == FIGURE_VIOLIN)
        g_string_append(text, "A violin is as wide as the values are dense; its bar spans the "
                              "quartiles around the median.");
    else if (part->spec.keeps_repeats && part->layer && part->spec.mark == FIGURE_POINT)
        g_string_append(text, "Each dot is one measurement.");
    else
        append_repeats(text, part);
    if (part->spec.mark == FIGURE_AREA && levels_count(&part->points->series) > 1)
        g_string_append(text, " The areas are stacked.");
    if (text->str[0] == ' ')
        g_string_erase(text, 0, 1);
    return intern_take_string(text);
}

static void add_once(GPtrArray *texts, const char *text) {
    if (text && *text && !text_is_among(text, texts))
        g_ptr_array_add(texts, (gpointer)text);
}

static void add_titles(GPtrArray *keys, const Levels *levels, unsigned unnamed) {
    for (unsigned i = 0; i + unnamed < levels->columns->len; i++)
        add_once(keys, label_in_sentence(((const Column *)levels->columns->pdata[i])->title));
}

static void add_keys(GPtrArray *keys, const FigurePart *part) {
    const Points *points = part->points;
    add_titles(keys, &points->categories, 1);
    if (!mark_has_values_on_x(part->spec.mark) && !has_value(points->reference_x))
        add_once(keys, label_in_sentence(points->x.label));
    if (part->spec.mark == FIGURE_HEATMAP)
        add_once(keys, label_in_sentence(points->y.label));
    add_titles(keys, &points->series, 0);
    add_titles(keys, &points->panels, 0);
}

static const char *measure_of(const FigurePart *part) {
    const Points *points = part->points;
    if (mark_has_values_on_x(part->spec.mark))
        return intern_printf(
            "%s of %s", part->spec.mark == FIGURE_CDF ? "Cumulative distribution" : "Distribution",
            label_in_sentence(points->x.label));
    return *points->value.label ? points->value.label : "Values";
}

/* A sentence that does not hold in every panel names those in which it does. */
static void append_explanations(GString *text, const GPtrArray *parts) {
    g_autoptr(GPtrArray) sentences = g_ptr_array_new();
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    g_autofree const char **own = g_new(const char *, parts->len);
    for (unsigned i = 0; i < parts->len; i++) {
        own[i] = explanation_of(part_at(parts, i));
        add_once(sentences, own[i]);
        add_once(titles, part_at(parts, i)->title);
    }
    for (unsigned k = 0; k < sentences->len; k++) {
        const char *sentence = sentences->pdata[k];
        g_autoptr(GPtrArray) where = g_ptr_array_new();
        for (unsigned i = 0; i < parts->len; i++)
            if (own[i] == sentence)
                add_once(where, part_at(parts, i)->title);
        if (where->len && where->len < titles->len)
            g_string_append_printf(text, " In %s, %c%s", text_list(where, where->len),
                                   g_ascii_tolower(*sentence), sentence + 1);
        else
            g_string_append_printf(text, " %s", sentence);
    }
}

const char *parts_caption(const GPtrArray *parts) {
    g_autoptr(GPtrArray) measures = g_ptr_array_new();
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    POINTERS_FOREACH (FigurePart, part, parts) {
        add_once(measures, label_in_sentence(measure_of(part)));
        add_keys(keys, part);
    }
    const char *first = measure_of(part_at(parts, 0));
    if (measures->len > 1)
        measures->pdata[0] = (gpointer)label_without_unit(first);
    GString *text = g_string_new(measures->len > 1 ? text_list(measures, measures->len) : first);
    if (keys->len)
        g_string_append_printf(text, " by %s", text_list(keys, keys->len));
    g_string_append_c(text, '.');
    const Value *centre = value_get(part_at(parts, 0)->axes[AXIS_COLOR], "center");
    if (centre)
        g_string_append_printf(
            text, " The two hues lie on either side of %s.",
            format_round(value_number(centre), part_at(parts, 0)->points->value.unit));
    append_explanations(text, parts);
    return intern_take_string(text);
}
