#include "doc/flame.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "costs/costs.h"
#include "doc/brief_names.h"
#include "records/causes.h"
#include "table/format.h"

#include <string.h>

enum { LONGEST_NAME = 160 };

/* A smaller change is not coloured: a share of the whole, and a number of standard errors. */
#define LEAST_CHANGE 0.002
#define LEAST_ERRORS 3

const char *cost_in_words(double cost, const char *unit) {
    if (unit && unit_is_rescaled(unit))
        return format_quantity(cost, unit);
    return format_round(cost, unit);
}

const char *cost_change_in_words(double change, const char *unit) {
    return intern_printf("%s%s", change > 0 ? "+" : "", cost_in_words(change, unit));
}

/* What one sample stands for; 0 when the costs were measured. */
static double cost_of_a_sample(const Dataset *results, const char *series) {
    g_autoptr(Rows) parts = rows_with(results, &cost_parts_schema, "series", series);
    return fmax(0, ratio(rows_sum(parts, "self"), rows_sum(parts, "samples")));
}

/* The change of a frame's own cost, or 0 if it is slight, unknown or within sampling error. */
static double clear_change(const CostFrame *frame, double whole, double sample) {
    double change = frame->self - frame->baseline_self;
    double error = sqrt(sample * (frame->self + frame->baseline_self));
    return fabs(change) > LEAST_CHANGE * whole && fabs(change) > LEAST_ERRORS * error ? change : 0;
}

static const char *tip_of_frame(const CostFrame *frame, const char *name, double whole) {
    GString *tip = g_string_new(name);
    g_string_append_printf(tip, "\n%s, %s", cost_in_words(frame->total, frame->unit),
                           format_quantity(100 * frame->total / whole, "%"));
    if (frame->self > 0 && frame->self < frame->total)
        g_string_append_printf(tip, "; itself %s", cost_in_words(frame->self, frame->unit));
    if (frame->baseline_total == 0)
        g_string_append(tip, "; new");
    else if (has_value(frame->baseline_total))
        g_string_append_printf(tip, "; before %s",
                               cost_in_words(frame->baseline_total, frame->unit));
    return intern_take_string(tip);
}

static const char *root_label(const CostFrame *root) {
    const char *label = intern_printf("all · %s", cost_in_words(root->total, root->unit));
    if (!has_value(root->baseline_total) || root->total == root->baseline_total)
        return label;
    return intern_printf("%s, %s", label,
                         cost_change_in_words(root->total - root->baseline_total, root->unit));
}

/* Stored rows may be anything, so a frame that its caller has no room for is left out. */
static void add_frames(Chart *chart, const Rows *frames, double sample) {
    const CostFrame *root = rows_at(frames, 0);
    Series *series = chart_series(chart, NULL, MARK_FLAME, 0);
    double starts[DEEPEST_COST_FRAME + 2] = {0}, ends[DEEPEST_COST_FRAME + 2] = {root->total};
    double deepest_next = 0, strongest = 0;
    ROWS_FOREACH (const CostFrame, frame, frames) {
        if (!(frame->depth >= 0 && frame->depth <= fmin(deepest_next, DEEPEST_COST_FRAME)))
            continue;
        size_t depth = (size_t)frame->depth;
        double start = starts[depth], end = fmin(start + frame->total, ends[depth]);
        deepest_next = (double)depth;
        if (!(frame->total > 0 && end > start))
            continue;
        deepest_next++;
        starts[depth] = ends[depth + 1] = end;
        starts[depth + 1] = start;
        const char *name = frame->frame ? text_printable(frame->frame) : "all";
        if (strlen(name) > LONGEST_NAME)
            name = text_shorten(name_without_details(name), LONGEST_NAME);
        Datum *datum = series_add_range(series, frame->total, (double)depth, start, end);
        datum->label = frame == root ? root_label(root) : name;
        datum->tip = tip_of_frame(frame, name, root->total);
        datum->box_low = fmax(0, frame->self);
        datum->color = datum->box_low;
        if (has_value(root->baseline_total))
            datum->color = clear_change(frame, root->total, sample);
        strongest = fmax(strongest, fabs(datum->color));
    }
    chart_axis(&chart->x, "Cost", root->unit, SCALE_LINEAR);
    chart_axis(&chart->y, "Depth", NULL, SCALE_LINEAR);
    /* So that a change of 1% does not look like a large one. */
    chart->color.max = fmax(strongest, root->total / 10);
    chart->color.min = has_value(root->baseline_total) ? -chart->color.max : 0;
}

/* Whether the frames were compared for the sake of a benchmark, which the first such total is. */
static bool is_scaled(const Dataset *results, const char *series) {
    g_autoptr(Rows) totals = rows_with(results, &cause_totals_schema, "tree", series);
    const CauseTotal *first = rows_at(totals, 0);
    return first && first->series != first->tree;
}

Node *section_flame_graph(Section *section, const char *name, const Dataset *results,
                          const char *series, Rich *caption) {
    g_autoptr(Rows) frames = cost_frames_of(results, series);
    const CostFrame *root = rows_at(frames, 0);
    if (!root || root->depth != 0 || !(root->total > 0)) {
        rich_free(caption);
        return NULL;
    }
    double sample = cost_of_a_sample(results, series);
    if (has_value(root->baseline_total))
        rich_add(caption,
                 " Width is cost now. A frame's own cost rose if it is red with a solid edge, and "
                 "fell if it is green with a dotted one%s.",
                 sample > 0 ? ", beyond sampling error" : "");
    else
        rich_add(caption, " Width is cost, with all that lies below; the stronger the colour, the "
                          "greater a frame's own cost.");
    if (is_scaled(results, series))
        rich_add(caption,
                 " The earlier costs are scaled to the same amount of the benchmark's work.");
    Node *figure = section_figure(section, name, &cost_frames_schema, caption);
    figure->wide = true;
    figure->tree = series;
    add_frames(figure->chart, frames, sample);
    return figure;
}
