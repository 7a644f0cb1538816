#include "figure/scales.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/axes.h"
#include "figure/titles.h"
#include "stats/order.h"
#include "table/units.h"

enum { LOG_SCALE_FROM = 50 };

/* The parts on one axis: x, or that of their values. */
typedef struct {
    GPtrArray *parts;
    bool on_x;
    const Value *given; /* its settings */
    bool is_own;        /* each panel then has its own range */
} SharedAxis;

static AxisKey key_of(const FigurePart *part, bool on_x) {
    if (on_x)
        return AXIS_X;
    return part->spec.mark == FIGURE_HEATMAP ? AXIS_COLOR : AXIS_Y;
}

static Channel *channel_of(const FigurePart *part, bool on_x) {
    return on_x ? &part->points->x : &part->points->value;
}

static bool is_on_same_axis(const FigurePart *first, const FigurePart *second, bool on_x) {
    if (!on_x && first->is_y2 != second->is_y2)
        return false;
    return first->panel == second->panel ||
           (!first->has_own[key_of(first, on_x)] && !second->has_own[key_of(second, on_x)]);
}

/* What a mark's y axis counts. */
static FigureMark kind_of(const FigurePart *part) {
    FigureMark mark = part->spec.mark;
    return mark_has_values_on_x(mark) || mark == FIGURE_HEATMAP ? mark : FIGURE_LINE;
}

static void give_own_axis(const GPtrArray *parts, const FigurePart *part, AxisKey key) {
    POINTERS_FOREACH (FigurePart, other, parts)
        if (other->panel == part->panel && (key != AXIS_Y || other->is_y2 == part->is_y2))
            other->has_own[key] = true;
}

static bool is_horizontal(const FigurePart *part) {
    return value_flag(part_get(part, "horizontal")) == 1;
}

static void separate_unlike_panels(const GPtrArray *parts) {
    const FigurePart *first[AXIS_COUNT] = {0};
    for (unsigned i = 0; i < parts->len; i++) {
        const FigurePart *part = part_at(parts, i);
        for (AxisKey key = AXIS_X;
             key <= AXIS_Y && (!i || part_at(parts, i - 1)->panel != part->panel); key++) {
            const FigurePart *other = first[key];
            if (part->has_own[key])
                continue;
            if (!other) {
                first[key] = part;
                continue;
            }
            bool is_like =
                kind_of(part) == kind_of(other) && is_horizontal(part) == is_horizontal(other);
            if (!is_like ||
                (key == AXIS_X && part->points->has_categories != other->points->has_categories))
                give_own_axis(parts, part, key);
        }
    }
}

/* The least and the most in one panel, or with -1 in all. */
static Interval range_of(const SharedAxis *axis, int panel) {
    Interval range = {NAN, NAN};
    POINTERS_FOREACH (FigurePart, part, axis->parts) {
        ARRAY_FOREACH (const FigurePoint, point, part->points->items) {
            if (panel >= 0 && point->panel != (unsigned)panel)
                continue;
            range.start = fmin(range.start, axis->on_x ? point->x : point->value);
            range.end = fmax(range.end, axis->on_x ? point->x : point->value);
        }
    }
    return range;
}

/* Whether the user left the scale open, and the values are positive and far apart. */
static bool suits_log_scale(const SharedAxis *axis) {
    if (value_get(axis->given, "scale") || value_get(axis->given, "min") ||
        value_get(axis->given, "max") || !(range_of(axis, -1).start > 0))
        return false;
    int panels = axis->is_own ? (int)levels_count(&part_at(axis->parts, 0)->points->panels) : 0;
    for (int panel = axis->is_own ? 0 : -1; panel < panels; panel++)
        if (range_of(axis, panel).end > LOG_SCALE_FROM * range_of(axis, panel).start)
            return true;
    return false;
}

/* A line over a linear x keeps a linear y, so that a straight line stays straight. */
static Scale choose_scale(const SharedAxis *axis) {
    const FigurePart *first = part_at(axis->parts, 0);
    Axis given = {.scale = channel_of(first, axis->on_x)->scale};
    axis_settings_apply(&given, axis->given);
    bool may_be_log = true, has_ideal = false;
    POINTERS_FOREACH (const FigurePart, part, axis->parts) {
        FigureMark mark = part->spec.mark;
        bool is_log_line =
            (mark == FIGURE_LINE || mark == FIGURE_STEP) && part->points->x.scale != SCALE_LINEAR;
        if (axis->on_x)
            may_be_log &= !part->points->has_categories && mark != FIGURE_HISTOGRAM &&
                          mark != FIGURE_AREA && mark != FIGURE_STEP;
        else
            may_be_log &= is_log_line || mark == FIGURE_POINT || mark_has_quartiles(mark);
        has_ideal |= is_log_line && part->spec.ideal && part->spec.ratio != RATIO_EFFICIENCY;
    }
    if (has_ideal && !axis->on_x && !value_get(axis->given, "scale") &&
        !value_get(axis->given, "min"))
        return SCALE_LOG;
    return may_be_log && suits_log_scale(axis) ? SCALE_LOG : given.scale;
}

/* "GHz" for billions of Hz; the unit itself where it takes no prefix, or needs none. */
static const char *prefixed_unit(const char *unit, double most) {
    static const char *const prefixes[] = {"T", "G", "M", "k"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes) && unit && most >= 1e5; i++) {
        const char *larger = intern_printf("%s%s", prefixes[i], unit);
        double size = unit_prefix_factor(prefixes[i]);
        if (most >= 2 * size && unit_ratio(larger, unit) == size)
            return larger;
    }
    return unit;
}

/* Ticks keep the column's unit, except that bytes, the seconds of result tables, and values whose
 * labels each have their own unit are rescaled. */
static const char *choose_tick_unit(const SharedAxis *axis, Scale scale) {
    const FigurePart *first = part_at(axis->parts, 0);
    Axis ticks = {.unit = channel_of(first, axis->on_x)->unit};
    bool is_rescaled = text_equal(ticks.unit, "B") || (data_is_of_results(first->data) &&
                                                       text_is_one_of(ticks.unit, "s|B/s|op/s"));
    if (!axis->on_x && text_equal(first->spec.label_format.unit, "auto") &&
        !first->spec.label_format.column && !first->spec.label_format.of_reference)
        is_rescaled |= has_value(unit_seconds(ticks.unit));
    const char *label = value_get_text(axis->given, "label");
    const char *symbol = unit_parse(ticks.unit).symbol;
    Interval range = range_of(axis, -1);
    bool is_wide = range.end > 3000 * range.start && has_value(unit_seconds(ticks.unit));
    if (scale != SCALE_LINEAR && !(label && strpbrk(label, "([")))
        is_rescaled |= is_wide || (has_value(unit_bytes(symbol)) && strchr(symbol, 'i'));
    bool keeps_unit = scale != SCALE_LINEAR || (axis->on_x && first->points->has_categories) ||
                      (label && strpbrk(label, "(["));
    if (!is_rescaled)
        ticks.tick_unit = keeps_unit ? ticks.unit : prefixed_unit(ticks.unit, range.end);
    axis_settings_apply(&ticks, axis->given);
    return ticks.tick_unit;
}

/* Layers of different columns share an axis that is named for what they measure. */
static const char *choose_label(const SharedAxis *axis, const FigurePart *part) {
    const Channel *own = channel_of(part, axis->on_x);
    POINTERS_FOREACH (const FigurePart, other, axis->parts)
        if (other->panel == part->panel && !text_equal(unit_title(own->unit), "Value") &&
            !text_equal(channel_of(other, axis->on_x)->label, own->label))
            return unit_title(own->unit);
    return own->label;
}

static void settle_axis(const SharedAxis *axis) {
    Scale scale = choose_scale(axis);
    const char *tick_unit = choose_tick_unit(axis, scale);
    g_autofree const char **labels = g_new(const char *, axis->parts->len);
    for (unsigned i = 0; i < axis->parts->len; i++)
        labels[i] = choose_label(axis, part_at(axis->parts, i));
    for (unsigned i = 0; i < axis->parts->len; i++) {
        Channel *channel = channel_of(part_at(axis->parts, i), axis->on_x);
        channel->scale = scale;
        channel->tick_unit = tick_unit;
        channel->label = labels[i];
    }
}

/* Converts the parts on the axis of `first` to its unit, and takes them out of `waiting`. */
static GPtrArray *gather_parts(SettingEntry *entry, const GPtrArray *parts, GPtrArray *waiting,
                               bool on_x) {
    const FigurePart *first = part_at(waiting, 0);
    const char *unit = channel_of(first, on_x)->unit;
    GPtrArray *gathered = g_ptr_array_new();
    for (unsigned i = 0; i < waiting->len; i++) {
        FigurePart *part = part_at(waiting, i);
        if (!is_on_same_axis(first, part, on_x))
            continue;
        const char *own = channel_of(part, on_x)->unit;
        bool is_in_frame = part->panel == first->panel || part->layer > 1;
        if ((is_in_frame || !own == !unit) && points_convert(part->points, on_x, unit)) {
            g_ptr_array_add(gathered, g_ptr_array_steal_index(waiting, i--));
        } else if (is_in_frame) {
            entry_fail(entry, part_get(part, on_x ? "x" : "y"),
                       on_x ? NULL : "y2 gives a second axis",
                       "layers share an axis, but %s does not convert to %s", own, unit);
        } else {
            give_own_axis(parts, part, key_of(part, on_x));
        }
    }
    return gathered;
}

void scales_settle(SettingEntry *entry, const GPtrArray *parts) {
    separate_unlike_panels(parts);
    for (int on_x = 1; on_x >= 0; on_x--) {
        g_autoptr(GPtrArray) waiting = g_ptr_array_new();
        g_ptr_array_extend(waiting, (GPtrArray *)parts, NULL, NULL);
        while (waiting->len && !entry->failed) {
            const FigurePart *first = part_at(waiting, 0);
            g_autoptr(GPtrArray) gathered = gather_parts(entry, parts, waiting, on_x);
            AxisKey key = key_of(first, on_x);
            settle_axis(&(SharedAxis){gathered, on_x, first->axes[key], first->has_own[key]});
        }
    }
}
