#include "figure/assemble.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/axes.h"
#include "figure/chart.h"
#include "figure/compose.h"
#include "figure/scales.h"

/* One frame, while it is made. */
typedef struct {
    SettingEntry *entry;
    GPtrArray *parts;   /* those of its panel */
    const Level *level; /* of the column `panel` */
    Chart *chart;
} FrameMaker;

/* A cdf's shares are given from 0 to 1, and drawn in percent. */
static double y_factor(const FigurePart *part) {
    return part->spec.mark == FIGURE_CDF ? 100 : 1;
}

static void set_axes(SettingEntry *entry, Chart *chart, const FigurePart *part) {
    Axis *const axes[] = {&chart->x, &chart->y, &chart->color};
    for (int i = 0; i < AXIS_COUNT; i++) {
        axis_settings_apply(axes[i], part->axes[i]);
        axes[i]->is_own = part->has_own[i];
    }
    if (part->spec.mark == FIGURE_CDF)
        axis_scale_settings(&chart->y, part->axes[AXIS_Y], y_factor(part));
    if (value_get(part->axes[AXIS_X], "ticks") && part->points->has_categories)
        entry_warn(entry, value_get(part->axes[AXIS_X], "ticks"), NULL,
                   "ticks have no effect on categories or dates");
}

/* A part without `panel` lies in every frame. NULL if the part has nothing in this one. */
static Chart *draw_layer(const FrameMaker *frame, const FigurePart *part) {
    const Levels *panels = &part->points->panels;
    for (unsigned i = 0; i < levels_count(panels); i++) {
        if (panels->column && !text_equal(level_at(panels, i)->value, frame->level->value))
            continue;
        Chart *layer = points_draw(part->points, &part->spec, i,
                                   part->has_own[AXIS_X] || part->has_own[AXIS_Y]);
        set_axes(frame->entry, layer, part);
        return layer;
    }
    return NULL;
}

static void add_layer(FrameMaker *frame, const FigurePart *part) {
    Chart *layer = draw_layer(frame, part);
    if (layer && frame->chart &&
        (layer->upright != frame->chart->upright ||
         (layer->x.scale == SCALE_DATE) != (frame->chart->x.scale == SCALE_DATE))) {
        entry_fail(frame->entry, part_get(part, "x"), NULL,
                   "layers share x, so it must be categories, dates or numbers in all of them");
        chart_free(layer);
    } else if (layer && frame->chart) {
        chart_overlay(frame->chart, layer, part->is_y2);
    } else if (layer) {
        frame->chart = layer;
    }
}

static void add_rule(const FrameMaker *frame, const FigurePart *part, const Value *rule) {
    bool on_x = value_get(rule, "x") != NULL;
    if (on_x && part->points->has_categories)
        entry_fail(frame->entry, rule, NULL,
                   "x has categories, so a rule can only be at a value of y");
    double at = on_x ? value_get_number(rule, "x") : value_get_number(rule, "y") * y_factor(part);
    chart_rule(frame->chart,
               (Rule){.on_x = on_x, .from = at, .to = NAN, .label = value_get_text(rule, "label")});
}

/* A number, a date, or a category by its value or its name. NaN if it is none of the frame's. */
static double position_of(const FrameMaker *frame, const FigurePart *part, const Value *x) {
    gint64 date;
    if (frame->chart->x.scale == SCALE_DATE)
        return date_parse(value_text(x), &date) ? (double)date : NAN;
    if (!frame->chart->categories->len)
        return value_number(x);
    ARRAY_FOREACH (const Level, level, part->points->categories.items) {
        if (!text_equal(level->value, value_text(x)) && !text_equal(level->name, value_text(x)))
            continue;
        for (unsigned i = 0; i < frame->chart->categories->len; i++) {
            const Category *category = chart_category_at(frame->chart, i);
            if (text_equal(category->name, level->tail ? level->tail : level->name) &&
                (!level->head || text_equal(category->group, level->head)))
                return i;
        }
    }
    return NAN;
}

static void add_note(const FrameMaker *frame, const FigurePart *part, const Value *note) {
    const char *panel = value_get_text(note, "panel");
    if (panel && !text_equal(panel, frame->level->value) && !text_equal(panel, frame->chart->title))
        return;
    double x = position_of(frame, part, value_get(note, "x"));
    if (!has_value(x)) {
        entry_warn(frame->entry, note, NULL, "a note is left out, because x has no '%s'",
                   value_get_text(note, "x"));
        return;
    }
    Series *series = chart_series(frame->chart, NULL, MARK_NOTE, STYLE_QUIET);
    series_add(series, x, value_get_number(note, "y") * y_factor(part))->label =
        value_get_text(note, "text");
}

/* Each item of the parts' lists under `key`, once, though several inherit it. */
static void add_each(const FrameMaker *frame, const char *key,
                     void (*add)(const FrameMaker *, const FigurePart *, const Value *)) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (FigurePart, part, frame->parts) {
        const Value *list = part_get(part, key);
        for (size_t k = 0; k < value_length(list); k++)
            if (g_hash_table_add(seen, value_at(list, k)))
                add(frame, part, value_at(list, k));
    }
}

static Chart *make_frame(FrameMaker *frame) {
    POINTERS_FOREACH (FigurePart, part, frame->parts)
        if (frame->chart || !part->is_y2)
            add_layer(frame, part);
    Chart *chart = frame->chart;
    if (!chart)
        return NULL;
    const char *title = part_at(frame->parts, 0)->title;
    chart->title = frame->level->title;
    if (title)
        chart->title = chart->title ? intern_printf("%s, %s", title, chart->title) : title;
    add_each(frame, "rules", add_rule);
    add_each(frame, "notes", add_note);
    POINTERS_FOREACH (FigurePart, part, frame->parts) {
        SettingEntry *entry = &part->entry;
        if (value_get(entry->map, "legend"))
            chart->naming = entry_flag(entry, "legend") ? NAMES_IN_LEGEND : NAMES_NONE;
        if (entry_flag(entry, "horizontal") && chart->upright && chart->bars != BARS_AS_PLACED)
            chart_make_horizontal(chart);
        chart->stays_upright |= value_flag(value_get(entry->map, "horizontal")) == 0;
        frame->entry->failed |= entry->failed;
    }
    return chart;
}

/* One frame for each value that some layer has in its column `panel`. */
static void add_frames(SettingEntry *entry, GPtrArray *parts, GPtrArray *frames) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool has_panels = false;
    POINTERS_FOREACH (FigurePart, part, parts)
        has_panels |= part->points->panels.column != NULL;
    POINTERS_FOREACH (FigurePart, part, parts) {
        const Levels *panels = &part->points->panels;
        ARRAY_FOREACH (const Level, level, panels->items) {
            if (has_panels != (panels->column != NULL) ||
                !g_hash_table_add(seen, (gpointer)level->value))
                continue;
            Chart *frame = make_frame(&(FrameMaker){entry, parts, level});
            if (frame)
                g_ptr_array_add(frames, frame);
        }
    }
}

Chart *parts_assemble(SettingEntry *entry, const GPtrArray *parts) {
    scales_settle(entry, parts);
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    for (unsigned i = 0; i < parts->len && !entry->failed; i++) {
        g_ptr_array_add(layers, part_at(parts, i));
        if (i + 1 < parts->len && part_at(parts, i + 1)->panel == part_at(parts, i)->panel)
            continue;
        add_frames(entry, layers, frames);
        g_ptr_array_set_size(layers, 0);
    }
    if (entry->failed || !frames->len)
        return NULL;
    bool is_unnamed = true;
    POINTERS_FOREACH (const Chart, frame, frames)
        is_unnamed &= frame->naming == NAMES_NONE;
    double columns = value_get_number(entry->map, "columns");
    Chart *chart = chart_new();
    chart_compose(chart, g_steal_pointer(&frames),
                  (Composition){.columns = has_value(columns) ? (unsigned)columns : 0,
                                .groups_columns = !value_get(entry->map, "panels")});
    if (is_unnamed)
        chart->naming = NAMES_NONE;
    else if (value_flag(value_get(entry->map, "legend")) == 1)
        chart->naming = NAMES_IN_LEGEND;
    const char *problem = chart_hidden_data(chart);
    const Value *y = part_get(part_at(parts, 0), "y");
    if (problem)
        entry_warn(entry, value_is_map(y) ? y : part_get(part_at(parts, 0), "x"), NULL, "%s",
                   problem);
    return chart;
}
