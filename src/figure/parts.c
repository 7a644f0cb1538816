#include "figure/parts.h"

#include "base/intern.h"
#include "base/text.h"
#include "figure/compute.h"
#include "figure/description.h"
#include "figure/ideal.h"
#include "table/format.h"

#define WHOLE_FIGURE_KEYS "panels|columns|caption|latex_caption|width|height|section"

enum { MOST_SERIES = 200, MOST_PANELS = 64, MOST_LAYERS = 16, MOST_CATEGORIES = 2000 };

static const char *const axis_keys[] = {"x", "y", "color"};

static void part_free(gpointer data) {
    FigurePart *part = data;
    points_free(part->points);
    data_free(part->data);
    for (int i = 0; i < AXIS_COUNT; i++)
        value_free(part->axes[i]);
    value_free((Value *)part->entry.map);
    g_free(part);
}

/* Copies the members that are not among "a|b|c". A null takes an earlier one away. */
static void copy_members(Value *to, const Value *from, const char *except) {
    if (!value_is_map(from))
        return;
    json_object_object_foreach (from, key, value) {
        if (!value)
            json_object_object_del(to, key);
        else if (!text_is_one_of(key, except))
            value_set(to, key, json_object_get(value));
    }
}

static Value *inherit(const Value *outer, const Value *inner, const char *except) {
    Value *map = json_object_new_object();
    copy_members(map, outer, except);
    copy_members(map, inner, "");
    return map;
}

/* The list under `key`, whose items it checks; NULL if there is none. */
static const Value *descriptions_of(SettingEntry *entry, const Value *map, const char *key,
                                    unsigned most, const char *refused) {
    const Value *list = value_get(map, key);
    if (list && (!value_length(list) || value_length(list) > most))
        entry_fail(entry, list, NULL, "%s must be a list of 1 to %u descriptions", key, most);
    for (size_t i = 0; i < value_length(list) && !entry->failed; i++) {
        const Value *item = value_at(list, i);
        entry_check_keys(entry, item, "title|" DESCRIPTION_KEYS);
        entry_text(entry, item, "title");
        if (entry->failed)
            break;
        json_object_object_foreach (item, name, value)
            if (text_is_one_of(name, refused))
                entry_fail(entry, value, NULL, "%s cannot be set in one of the %s", name, key);
    }
    return entry->failed ? NULL : list;
}

static FigurePart *add_part(GPtrArray *parts, FigurePart like, Value *map) {
    FigurePart *part = g_memdup2(&like, sizeof like);
    part->entry.map = map;
    g_ptr_array_add(parts, part);
    return part;
}

/* A line over the same x, or points where the first axis has those. */
static void add_second_axis(GPtrArray *parts, const FigurePart *base, bool is_own) {
    FigurePart like = *base;
    like.is_y2 = true;
    like.has_own[AXIS_Y] = is_own;
    Value *map = inherit(base->entry.map, NULL,
                         "y2|title|labels|ideal|relative_to|ratio|total|low|high|rules|notes");
    value_set(map, "y", json_object_get((Value *)part_get(base, "y2")));
    if (!text_is_one_of(value_get_text(map, "mark"), "point|step"))
        value_set_text(map, "mark", "line");
    add_part(parts, like, map);
}

/* A frame's own settings come first, and each layer adds those that are still missing. */
static void gather_axis_settings(const GPtrArray *parts, unsigned first, const Value *frame) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        g_autoptr(Value) all = json_object_new_object();
        for (unsigned i = parts->len; i-- > first;)
            if (!part_at(parts, i)->is_y2)
                copy_members(all, part_get(part_at(parts, i), axis_keys[axis]), "column");
        copy_members(all, value_get(frame, axis_keys[axis]), "column");
        for (unsigned i = first; i < parts->len; i++) {
            FigurePart *part = part_at(parts, i);
            part->axes[axis] = part->is_y2 && axis == AXIS_Y
                                   ? inherit(part_get(part, "y"), NULL, "column")
                                   : json_object_get(all);
            part->has_own[axis] |= value_flag(value_get(part->axes[axis], "shared")) == 0;
        }
    }
}

static bool replaces(const Value *panel, const char *key) {
    const Value *layers = value_get(panel, "layers");
    for (size_t i = 0; i < value_length(layers); i++)
        if (value_get(value_at(layers, i), key))
            return true;
    return value_get(panel, key) != NULL;
}

static void add_frame(SettingEntry *entry, GPtrArray *parts, const Value *panel, unsigned index) {
    g_autoptr(Value) frame = inherit(entry->map, panel, WHOLE_FIGURE_KEYS);
    const Value *layers =
        descriptions_of(entry, frame, "layers", MOST_LAYERS, "layers|" WHOLE_FIGURE_KEYS);
    FigurePart like = {.entry = *entry, .panel = index, .title = value_get_text(panel, "title")};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        like.has_own[axis] = replaces(panel, axis_keys[axis]);
    unsigned first = parts->len;
    const FigurePart *with_y2 = NULL;
    for (unsigned i = 0; i < MAX(1, value_length(layers)); i++) {
        like.layer = layers ? i + 1 : 0;
        const FigurePart *part =
            add_part(parts, like, inherit(frame, value_at(layers, i), "layers|title"));
        if (with_y2 && part_get(part, "y2") && part_get(part, "y2") != part_get(with_y2, "y2"))
            entry_fail(entry, part_get(part, "y2"), NULL, "a frame has only one y2");
        if (!with_y2 && part_get(part, "y2") && description_takes(part->entry.map, "y2"))
            with_y2 = part;
    }
    if (with_y2)
        add_second_axis(parts, with_y2, replaces(panel, "y2"));
    gather_axis_settings(parts, first, frame);
}

/* An inherited key need suit only one of the marks that inherit it. */
static void drop_unsuited_keys(const GPtrArray *parts, const FigurePart *part) {
    g_autoptr(GPtrArray) unsuited = g_ptr_array_new();
    json_object_object_foreach (part->entry.map, key, value) {
        for (unsigned i = 0; i < parts->len && !description_takes(part->entry.map, key); i++)
            if (part_get(part_at(parts, i), key) == value &&
                description_takes(part_at(parts, i)->entry.map, key))
                g_ptr_array_add(unsuited, (gpointer)intern(key));
    }
    for (unsigned i = 0; i < unsuited->len; i++)
        json_object_object_del((Value *)part->entry.map, unsuited->pdata[i]);
}

static void check_marks_go_together(SettingEntry *entry, const GPtrArray *parts) {
    for (unsigned i = 0; i < parts->len; i++) {
        const Value *about = part_get(part_at(parts, i), "mark");
        const char *mark = value_text(about);
        if (text_equal(mark, "table") &&
            (part_at(parts, i)->layer || value_get(entry->map, "panels")))
            entry_fail(entry, about, NULL, "a table takes neither panels nor layers");
        for (unsigned k = i; k-- > 0 && part_at(parts, k)->panel == part_at(parts, i)->panel;) {
            const char *other = value_text(part_get(part_at(parts, k), "mark"));
            bool are_bars =
                text_is_one_of(mark, "bar|stacked") && text_is_one_of(other, "bar|stacked");
            if (text_equal(mark, "heatmap") || text_equal(other, "heatmap") ||
                text_equal(mark, "cdf") != text_equal(other, "cdf") ||
                (are_bars && !(text_equal(mark, "bar") && text_equal(other, "bar"))))
                entry_fail(entry, about, "give each a panel of its own",
                           "the marks %s and %s cannot be layers of one frame", other, mark);
            if (part_at(parts, i)->is_y2 &&
                value_flag(part_get(part_at(parts, k), "horizontal")) == 1)
                entry_fail(entry, part_get(part_at(parts, i), "y"), NULL,
                           "a horizontal figure has no y2");
        }
    }
}

GPtrArray *parts_new(SettingEntry *entry) {
    GPtrArray *parts = g_ptr_array_new_with_free_func(part_free);
    description_check_figure(entry);
    const Value *panels =
        descriptions_of(entry, entry->map, "panels", MOST_PANELS, WHOLE_FIGURE_KEYS);
    for (unsigned i = 0; i < MAX(1, value_length(panels)) && !entry->failed; i++)
        add_frame(entry, parts, value_at(panels, i), i);
    for (unsigned i = 0; i < parts->len && !entry->failed; i++) {
        FigurePart *part = part_at(parts, i);
        drop_unsuited_keys(parts, part);
        description_check(&part->entry);
        entry->failed = part->entry.failed;
    }
    if (!entry->failed)
        check_marks_go_together(entry, parts);
    return parts;
}

/* ---- Points ---- */

static void check_size(SettingEntry *entry, const Points *points) {
    const struct {
        const char *key;
        const Levels *levels;
        unsigned most;
    } parts[] = {{"by", &points->series, MOST_SERIES},
                 {"panel", &points->panels, MOST_PANELS},
                 {"x", &points->categories, MOST_CATEGORIES},
                 {"y", &points->rows, MOST_CATEGORIES}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (levels_count(parts[i].levels) > parts[i].most)
            entry_fail(entry, value_get(entry->map, parts[i].key),
                       "choose some with where, or another column",
                       "%s has %s values, and at most %s can be shown", parts[i].key,
                       format_integer(levels_count(parts[i].levels)),
                       format_integer(parts[i].most));
}

static void check_ideal(FigurePart *part) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned panel = 0; panel < levels_count(&part->points->panels); panel++)
        if (ideal_start(part->points, &part->spec, panel))
            return;
    ARRAY_FOREACH (const Level, level, part->points->series.items)
        g_ptr_array_add(names, (gpointer)(level->value ? level->value : "unnamed"));
    entry_fail(&part->entry, part_get(part, "ideal"),
               intern_printf("the series are %s", text_list(names, 20)),
               "ideal: there is no series '%s' with a value", part->spec.ideal_series);
}

static bool has_same_y(const FigurePart *first, const FigurePart *second) {
    return json_object_equal((Value *)description_column(first->entry.map, "y"),
                             (Value *)description_column(second->entry.map, "y"));
}

/* What the other layers of its frame ask of a part. */
static Company company_of(const GPtrArray *parts, const FigurePart *part, GHashTable *used_names) {
    Company company = {.used_names = used_names};
    POINTERS_FOREACH (const FigurePart, other, parts) {
        if (other->panel != part->panel)
            continue;
        company.has_bars |=
            text_is_one_of(value_text(part_get(other, "mark")), "bar|stacked|box|violin");
        company.has_other_y |= !has_same_y(part, other) || other->is_y2;
        company.has_list_for_y |= value_is_list(description_column(other->entry.map, "y"));
    }
    return company;
}

static void compute_part(FigurePart *part, Company company, const DataSources *sources) {
    SettingEntry *entry = &part->entry;
    part->data = data_open(entry, sources);
    if (!part->data)
        return;
    part->spec = description_read(entry, part->data, company);
    if (entry->failed)
        return;
    g_autoptr(Rows) rows = rows_of(data_table(part->data, &part->spec));
    description_check_data(entry, part->data, rows, &part->spec);
    if (entry->failed)
        return;
    part->points = points_of(rows, &part->spec);
    check_size(entry, part->points);
    if (part->spec.ideal_series)
        check_ideal(part);
}

static void warn_of_unused_names(const GPtrArray *parts, GHashTable *used) {
    POINTERS_FOREACH (FigurePart, part, parts) {
        const Value *rename = part_get(part, "rename");
        if (!rename)
            continue;
        json_object_object_foreach (rename, name, given)
            if (g_hash_table_add(used, given))
                entry_warn(&part->entry, given, NULL,
                           "rename: the figure has no series, category or panel '%s'", name);
    }
}

void parts_compute(SettingEntry *entry, GPtrArray *parts, const DataSources *sources) {
    g_autoptr(GHashTable) used_names = g_hash_table_new(NULL, NULL);
    unsigned with_points = 0, panels = 0;
    for (unsigned i = 0; i < parts->len && !entry->failed; i++) {
        FigurePart *part = part_at(parts, i);
        compute_part(part, company_of(parts, part, used_names), sources);
        entry->failed = part->entry.failed;
        with_points += part->points != NULL;
        if (part->points && part->layer <= 1 && !part->is_y2)
            panels += levels_count(&part->points->panels);
    }
    if (panels > MOST_PANELS)
        entry_fail(entry, value_get(entry->map, "panels"), NULL,
                   "there are %u panels, and at most %d can be shown", panels, MOST_PANELS);
    if (entry->failed)
        return;
    if (with_points == parts->len)
        warn_of_unused_names(parts, used_names);
    for (unsigned i = parts->len; i-- > 0;) {
        FigurePart *part = part_at(parts, i);
        if (with_points && !part->points)
            entry_warn(entry, part_get(part, "data"), NULL,
                       "%s is left out, because %s gives it no values",
                       part->title && !part->layer ? intern_printf("the panel '%s'", part->title)
                                                   : "a layer",
                       value_text(part_get(part, "data")));
        if (!part->points)
            g_ptr_array_remove_index(parts, i);
    }
}
