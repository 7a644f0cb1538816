#include "report/figure_settings.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "output/paper/preset.h"

static const char *check_axis(const Value *axis) {
    const char *problem = option_check_keys(axis, "min|max|label|scale");
    const Value *min = value_get(axis, "min"), *max = value_get(axis, "max"),
                *scale = value_get(axis, "scale");
    if (problem)
        return problem;
    if ((min && !has_value(value_number(min))) || (max && !has_value(value_number(max))) ||
        value_number(min) >= value_number(max))
        return "min and max must be numbers, and min the smaller";
    return scale && !text_is_one_of(value_text(scale), "linear|log") ? "scale must be linear or log"
                                                                     : NULL;
}

static const char *check_figure(const Value *figure) {
    const char *problem = option_check_keys(figure, "series|rename|x|y|caption|width");
    const Value *series = value_get(figure, "series"), *rename = value_get(figure, "rename"),
                *width = value_get(figure, "width");
    for (const char *axis = "xy"; *axis && !problem; axis++)
        if (value_get(figure, intern_n(axis, 1)))
            problem = check_axis(value_get(figure, intern_n(axis, 1)));
    for (size_t i = 0; i < value_length(series); i++)
        series = value_text(value_at(series, i)) ? series : figure;
    if (!problem && series && !value_length(series))
        return "series must be a list of names or globs";
    if (!problem && rename && !value_is_map(rename))
        return "rename must be a map from names to new names";
    const char *of_width = !problem && width ? figure_width_check(width) : NULL;
    return of_width ? intern_printf("width %s", of_width) : problem;
}

const char *figure_settings_check(const Value *figures) {
    json_object_object_foreach (figures, name, figure) {
        const char *problem = check_figure(figure);
        if (problem)
            return intern_printf("%s: %s", name, problem);
    }
    return NULL;
}

/* The place of the first glob that matches, or -1. */
static int rank_of(const Value *globs, const char *name) {
    for (size_t i = 0; name && i < value_length(globs); i++)
        if (text_glob(value_text(value_at(globs, i)), name))
            return (int)i;
    return -1;
}

static bool is_choosable(const Series *series) {
    return series->name && series->mark != MARK_GUIDE;
}

/* An unnamed series, such as a band or the single runs, goes where the named one of its style goes.
 */
static int series_rank(const Chart *chart, const Series *series, const Value *globs) {
    enum { BACKGROUND = -2 };
    if (is_choosable(series))
        return rank_of(globs, series->name);
    int rank = BACKGROUND;
    for (unsigned i = 0; i < chart->series->len && series->mark != MARK_GUIDE; i++) {
        const Series *other = chart->series->pdata[i];
        if (is_choosable(other) && other->style == series->style)
            rank = MAX(rank, rank_of(globs, other->name));
    }
    return rank;
}

static bool choose_series(Chart *chart, const Value *globs) {
    unsigned count = chart->series->len;
    g_autofree int *ranks = g_new(int, count + 1);
    bool any = false;
    for (unsigned i = 0; i < count; i++) {
        ranks[i] = series_rank(chart, chart->series->pdata[i], globs);
        any |= ranks[i] >= 0;
    }
    g_autofree Series **old = any ? (Series **)g_ptr_array_steal(chart->series, NULL) : NULL;
    for (int rank = -2; any && rank < (int)value_length(globs); rank++) {
        for (unsigned i = 0; i < count; i++) {
            if (ranks[i] == rank)
                g_ptr_array_add(chart->series, old[i]);
            if (ranks[i] == rank && rank == -1)
                g_ptr_array_remove_index(chart->series, chart->series->len - 1);
        }
    }
    return any;
}

static void choose_categories(Chart *chart, const Value *globs) {
    unsigned count = chart->categories->len;
    g_autofree double *moved_to = g_new(double, count + 1);
    g_autoptr(GArray) kept = array_new(Category);
    for (int rank = -1; rank < (int)value_length(globs); rank++) {
        for (unsigned i = 0; i < count; i++) {
            const Category *category = &g_array_index(chart->categories, Category, i);
            if (MAX(rank_of(globs, category->name), rank_of(globs, category->detail)) != rank)
                continue;
            moved_to[i] = rank < 0 ? NAN : (double)kept->len;
            if (rank >= 0)
                array_push(kept, category);
        }
    }
    for (unsigned i = 0; kept->len && i < chart->series->len; i++)
        ARRAY_FOREACH (Datum, datum, ((Series *)chart->series->pdata[i])->data)
            if (round(datum->y) >= 0 && round(datum->y) < count)
                datum->y += moved_to[(size_t)round(datum->y)] - round(datum->y);
    if (kept->len)
        g_array_append_vals(g_array_set_size(chart->categories, 0), kept->data, kept->len);
}

static void rename_one(const char **name, const Value *renames) {
    const char *given = *name ? value_text(json_object_object_get(renames, *name)) : NULL;
    *name = given ? given : *name;
}

static void rename_all(Chart *chart, const Value *renames) {
    for (unsigned i = 0; i < chart->series->len; i++) {
        Series *series = chart->series->pdata[i];
        rename_one(&series->name, renames);
        ARRAY_FOREACH (Datum, datum, series->data)
            rename_one(&datum->label, renames);
    }
    ARRAY_FOREACH (Category, category, chart->categories) {
        rename_one(&category->name, renames);
        rename_one(&category->detail, renames);
    }
}

static void set_axis(Axis *axis, const Value *given) {
    if (value_get(given, "min"))
        axis->min = value_get_number(given, "min");
    if (value_get(given, "max"))
        axis->max = value_get_number(given, "max");
    if (value_get_text(given, "label")) {
        axis->title = value_get_text(given, "label");
        axis->title_is_whole = true;
    }
    if (value_get(given, "scale"))
        axis->scale = text_equal(value_get_text(given, "scale"), "log") ? SCALE_LOG : SCALE_LINEAR;
}

static void apply(Node *figure, const Value *given) {
    const Value *globs = value_get(given, "series");
    if (globs && !choose_series(figure->chart, globs))
        choose_categories(figure->chart, globs);
    if (value_get(given, "rename"))
        rename_all(figure->chart, value_get(given, "rename"));
    set_axis(&figure->chart->x, value_get(given, "x"));
    set_axis(&figure->chart->y, value_get(given, "y"));
    if (value_get_text(given, "caption")) {
        rich_free(figure->text);
        figure->text = rich_printf("%s", value_get_text(given, "caption"));
    }
    if (value_get(given, "width"))
        figure->width = value_get_text(given, "width");
}

static bool draws(const Chart *chart, const char *glob) {
    bool found = false;
    for (unsigned i = 0; i < chart->series->len; i++)
        found |= text_glob(glob, ((const Series *)chart->series->pdata[i])->name);
    ARRAY_FOREACH (const Category, category, chart->categories)
        found |= text_glob(glob, category->name) || text_glob(glob, category->detail);
    return found;
}

static void warn_of_unknown_series(const GPtrArray *figures, const Value *globs, const char *name,
                                   Place place, Diagnostics *diagnostics) {
    for (size_t g = 0; g < value_length(globs); g++) {
        const char *glob = value_text(value_at(globs, g));
        bool found = false;
        for (unsigned i = 0; i < figures->len; i++)
            found |= draws(((const Node *)figures->pdata[i])->chart, glob);
        if (!found)
            diag_warn(diagnostics, "unknown-series", place,
                      "report.figures: '%s' has no series '%s'", name, glob);
    }
}

void figure_settings_apply(Document *document, const Settings *settings, Diagnostics *diagnostics) {
    const Value *all = setting_value(settings, "report.figures");
    g_autoptr(GPtrArray) figures = document_nodes(document, NODE_FIGURE);
    if (!all || !figures->len)
        return;
    Place place = setting_place(settings, "report.figures");
    json_object_object_foreach (all, glob, given) {
        g_autoptr(GPtrArray) chosen = g_ptr_array_new();
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        for (unsigned i = 0; i < figures->len; i++) {
            g_ptr_array_add(ids, (gpointer)((const Node *)figures->pdata[i])->id);
            if (text_glob(glob, ids->pdata[i]))
                g_ptr_array_add(chosen, figures->pdata[i]);
        }
        if (chosen->len)
            warn_of_unknown_series(chosen, value_get(given, "series"), glob, place, diagnostics);
        else
            diag_warn(diagnostics, "unknown-figure", place,
                      "report.figures: there is no figure '%s'; the nearest is '%s'", glob,
                      text_nearest(glob, ids));
        for (unsigned i = 0; i < chosen->len; i++)
            apply(chosen->pdata[i], given);
    }
}
