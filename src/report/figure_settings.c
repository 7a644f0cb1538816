#include "report/figure_settings.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/axes.h"
#include "figure/numbers.h"
#include "figure/styles.h"
#include "output/paper/preset.h"
#include "report/table_settings.h"

static const char *check_axis(const Value *axis) {
    const char *problem = option_check_keys(axis, AXIS_KEYS);
    return problem ? problem : axis_settings_check(axis);
}

static const char *check_globs(const Value *globs) {
    bool is_sound = value_length(globs) > 0;
    for (size_t i = 0; i < value_length(globs); i++)
        is_sound &= value_text(value_at(globs, i)) != NULL;
    return is_sound ? NULL : "must be a list of names or globs";
}

static const char *check_rename(const Value *rename) {
    return value_is_map(rename) ? NULL : "must be a map from names to new names";
}

static const char *check_figure(const Value *figure) {
    static const struct {
        const char *key;
        const char *(*check)(const Value *value);
    } keys[] = {{"series", check_globs},
                {"rows", check_globs},
                {"columns", check_globs},
                {"rename", check_rename},
                {"x", check_axis},
                {"y", check_axis},
                {"width", figure_width_check},
                {"height", figure_height_check}};
    const char *problem =
        option_check_keys(figure, "series|rows|columns|rename|x|y|caption|width|height");
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && !problem; i++) {
        const Value *given = value_get(figure, keys[i].key);
        if (given && keys[i].check(given))
            problem = intern_printf("%s%s %s", keys[i].key, keys[i].check == check_axis ? ":" : "",
                                    keys[i].check(given));
    }
    return problem;
}

const char *figure_settings_check(const Value *figures) {
    json_object_object_foreach (figures, name, figure) {
        const char *problem = check_figure(figure);
        if (problem)
            return intern_printf("%s: %s", name, problem);
    }
    return NULL;
}

/* Ranks below those of the globs: a series that stays whatever is chosen, and one that goes. */
enum { BACKGROUND = -2, UNCHOSEN = -1 };

static bool is_choosable(const Series *series) {
    return series->name && series->mark != MARK_GUIDE;
}

/* An unnamed series, such as a band or the single runs, goes where the named one of its style goes.
 */
static int series_rank(const Chart *chart, const Series *series, const Value *globs) {
    if (is_choosable(series))
        return glob_rank(globs, series->name);
    int rank = BACKGROUND;
    for (unsigned i = 0; i < chart->series->len && series->mark != MARK_GUIDE; i++) {
        const Series *other = chart->series->pdata[i];
        if (is_choosable(other) && other->style == series->style)
            rank = MAX(rank, glob_rank(globs, other->name));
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
    if (!any)
        return false;
    g_autofree Series **old = (Series **)g_ptr_array_steal(chart->series, NULL);
    for (int rank = BACKGROUND; rank < (int)value_length(globs); rank++) {
        for (unsigned i = 0; i < count; i++) {
            if (ranks[i] != rank)
                continue;
            g_ptr_array_add(chart->series, old[i]);
            if (rank == UNCHOSEN) /* the array frees it */
                g_ptr_array_remove_index(chart->series, chart->series->len - 1);
        }
    }
    return true;
}

static void choose_categories(Chart *chart, const Value *globs) {
    unsigned count = chart->categories->len;
    g_autofree double *moved_to = g_new(double, count + 1);
    g_autoptr(GArray) kept = array_new(Category);
    for (int rank = UNCHOSEN; rank < (int)value_length(globs); rank++) {
        for (unsigned i = 0; i < count; i++) {
            const Category *category = &g_array_index(chart->categories, Category, i);
            if (MAX(glob_rank(globs, category->name), glob_rank(globs, category->detail)) != rank)
                continue;
            moved_to[i] = rank < 0 ? NAN : (double)kept->len;
            if (rank >= 0)
                array_push(kept, category);
        }
    }
    for (unsigned i = 0; kept->len && i < chart->series->len; i++) {
        GArray *data = chart_series_at(chart, i)->data;
        unsigned length = 0;
        ARRAY_FOREACH (Datum, datum, data) {
            double *position = chart->upright ? &datum->x : &datum->y, index = round(*position);
            if (index >= 0 && index < count)
                *position += moved_to[(size_t)index] - index;
            if (has_value(*position))
                g_array_index(data, Datum, length++) = *datum;
        }
        g_array_set_size(data, length);
    }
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
        rename_one(&series->family, renames);
        rename_one(&series->variant, renames);
        ARRAY_FOREACH (Datum, datum, series->data)
            rename_one(&datum->label, renames);
    }
    ARRAY_FOREACH (Category, category, chart->categories) {
        rename_one(&category->name, renames);
        rename_one(&category->detail, renames);
        rename_one(&category->group, renames);
    }
    rename_one(&chart->title, renames);
}

/* One entry of report.figures. */
typedef struct {
    const char *glob;
    const Value *given;
    GPtrArray *nodes; /* the figures and tables that it names */
    bool has_figures; /* then its `series` and `caption` are not for its tables */
} Adjustment;

/* The key that chooses a node's series or rows. */
static const Value *choice_of(const Adjustment *change, const Node *node) {
    const Value *rows = value_get(change->given, "rows");
    if (node->grid && (rows || change->has_figures))
        return rows;
    return value_get(change->given, "series");
}

static void change_chart(Chart *chart, const Value *given) {
    const Value *globs = value_get(given, "series");
    if (globs && !choose_series(chart, globs))
        choose_categories(chart, globs);
    if (value_get(given, "rows"))
        choose_categories(chart, value_get(given, "rows"));
    if (value_get(given, "rename"))
        rename_all(chart, value_get(given, "rename"));
    axis_settings_apply(&chart->x, value_get(given, "x"));
    axis_settings_apply(&chart->y, value_get(given, "y"));
    for (unsigned i = 0; i < chart->panels->len; i++)
        change_chart(chart->panels->pdata[i], given);
}

static void change_node(Node *node, const Adjustment *change, const Dataset *results) {
    const Value *given = change->given;
    if (node->chart) {
        if (choice_of(change, node) || value_get(given, "rows")) /* it may lose some results */
            g_clear_pointer(&node->charted, g_ptr_array_unref);
        change_chart(node->chart, given);
    } else {
        grid_choose_rows(node->grid, choice_of(change, node));
        grid_choose_columns(node->grid, value_get(given, "columns"));
        if (value_get(given, "rename"))
            grid_rename(node->grid, value_get(given, "rename"));
    }
    if (node->grid && change->has_figures)
        return;
    if (value_get_text(given, "caption")) {
        rich_free(node->text);
        node->text =
            rich_printf("%s", numbers_expand(value_get_text(given, "caption"), results, NULL));
    }
    if (value_get(given, "width"))
        node->width = value_get_text(given, "width");
    if (value_get(given, "height"))
        node->height = value_get_text(given, "height");
}

static bool has_category(const Node *node, const char *glob) {
    if (!node->chart)
        return grid_has_row(node->grid, glob);
    for (unsigned i = 0; i < chart_frame_count(node->chart); i++)
        ARRAY_FOREACH (const Category, category, chart_frame_at(node->chart, i)->categories)
            if (text_glob(glob, category->name) || text_glob(glob, category->detail))
                return true;
    return false;
}

static bool has_series(const Node *node, const char *glob) {
    g_autoptr(GPtrArray) all = node->chart ? chart_all_series(node->chart) : NULL;
    for (unsigned i = 0; all && i < all->len; i++)
        if (text_glob(glob, ((const Series *)all->pdata[i])->name))
            return true;
    return has_category(node, glob);
}

static bool has_column(const Node *node, const char *glob) {
    return node->grid && grid_has_column(node->grid, glob);
}

static void warn_of_unknown_names(const Adjustment *change, Place place, Diagnostics *diagnostics) {
    static const struct {
        const char *key, *noun;
        bool (*has)(const Node *node, const char *glob);
    } kinds[] = {{"series", "series", has_series},
                 {"rows", "row", has_category},
                 {"columns", "column", has_column}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        const Value *globs = value_get(change->given, kinds[kind].key);
        for (size_t g = 0; g < value_length(globs); g++) {
            const char *glob = value_text(value_at(globs, g));
            bool found = false;
            for (unsigned i = 0; i < change->nodes->len; i++)
                found |= kinds[kind].has(change->nodes->pdata[i], glob);
            if (!found)
                diag_warn(diagnostics, "unknown-series", place,
                          "report.figures: '%s' has no %s '%s'", change->glob, kinds[kind].noun,
                          glob);
        }
    }
}

static GPtrArray *figures_and_tables(const Document *document) {
    GPtrArray *nodes = document_nodes(document, NODE_FIGURE);
    g_ptr_array_extend_and_steal(nodes, document_nodes(document, NODE_TABLE));
    return nodes;
}

/* Where the entry chooses rows, gives a node the contents that it has with all of its rows. */
static void take_all_rows(Node *node, const Adjustment *change, const GPtrArray *whole_nodes) {
    const Value *const choices[] = {choice_of(change, node), value_get(change->given, "rows")};
    for (unsigned i = 0; i < whole_nodes->len; i++) {
        Node *whole = whole_nodes->pdata[i];
        if (whole->kind != node->kind || !text_equal(whole->file_id, node->file_id))
            continue;
        bool is_chosen = false;
        for (size_t c = 0; c < G_N_ELEMENTS(choices); c++)
            for (size_t g = 0; g < value_length(choices[c]); g++)
                is_chosen |= has_series(whole, value_text(value_at(choices[c], g)));
        if (!is_chosen)
            return;
        Node shown = *node;
        node->chart = whole->chart;
        node->grid = whole->grid;
        node->text = whole->text;
        whole->chart = shown.chart;
        whole->grid = shown.grid;
        whole->text = shown.text;
        whole->file_id = NULL; /* a later entry goes on from this one's choice */
    }
}

static void apply_change(Adjustment *change, const GPtrArray *nodes, const GPtrArray *whole_nodes,
                         const Contents *contents, Diagnostics *diagnostics) {
    Place place = setting_place(contents->settings, "report.figures");
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (unsigned i = 0; i < nodes->len; i++) {
        Node *node = nodes->pdata[i];
        g_ptr_array_add(ids, (gpointer)node->file_id);
        if (text_glob(change->glob, node->file_id)) {
            g_ptr_array_add(change->nodes, node);
            change->has_figures |= node->chart != NULL;
        }
    }
    if (!change->nodes->len) {
        diag_warn(diagnostics, "unknown-figure", place,
                  "report.figures: there is no figure '%s'; the nearest is '%s'", change->glob,
                  text_nearest(change->glob, ids));
        return;
    }
    for (unsigned i = 0; whole_nodes && i < change->nodes->len; i++)
        take_all_rows(change->nodes->pdata[i], change, whole_nodes);
    warn_of_unknown_names(change, place, diagnostics);
    bool sets_axis = value_get(change->given, "x") || value_get(change->given, "y");
    for (unsigned i = 0; i < change->nodes->len; i++) {
        Node *node = change->nodes->pdata[i];
        if (node->chart)
            styles_pin(node->chart, setting_value(contents->settings, "report.styles"));
        change_node(node, change, contents->results);
        const char *problem = node->chart && sets_axis ? chart_hidden_data(node->chart) : NULL;
        if (problem)
            diag_warn(diagnostics, "hidden-data", place, "report.figures: in %s, %s", node->file_id,
                      problem);
    }
}

static bool chooses_rows(const Value *changes) {
    json_object_object_foreach (changes, glob, given) {
        (void)glob;
        if (value_get(given, "series") || value_get(given, "rows"))
            return true;
    }
    return false;
}

static void pin_styles(const GPtrArray *nodes, const Settings *settings) {
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->chart)
            styles_pin(node->chart, setting_value(settings, "report.styles"));
    }
}

/* A variant has one colour in its finding's chart and in those of its section. */
static void share_colours_of_variants(const GPtrArray *nodes) {
    enum { MOST_CHARTS = 40 }; /* the work grows with the square of their number */
    g_autoptr(GPtrArray) charts = g_ptr_array_new();
    for (unsigned i = 0; i < nodes->len && charts->len < MOST_CHARTS; i++) {
        const Node *node = nodes->pdata[i];
        if (node->chart && node->data &&
            text_is_one_of(node->data->name,
                           "finding_points|benchmark_variants|benchmark_comparison"))
            g_ptr_array_add(charts, node->chart);
    }
    styles_share_colours(charts);
}

void figure_settings_apply(Document *document, const Contents *contents, Diagnostics *diagnostics) {
    const Value *changes = setting_value(contents->settings, "report.figures");
    g_autoptr(GPtrArray) nodes = figures_and_tables(document);
    share_colours_of_variants(nodes);
    pin_styles(nodes, contents->settings);
    if (!changes || !nodes->len)
        return;
    Contents unlimited = *contents;
    unlimited.shows_all_rows = true;
    g_autoptr(Document) whole = chooses_rows(changes) ? compose_report(&unlimited) : NULL;
    g_autoptr(GPtrArray) whole_nodes = whole ? figures_and_tables(whole) : NULL;
    json_object_object_foreach (changes, glob, given) {
        g_autoptr(GPtrArray) chosen = g_ptr_array_new();
        apply_change(&(Adjustment){glob, given, chosen}, nodes, whole_nodes, contents, diagnostics);
    }
    pin_styles(nodes, contents->settings); /* by their new names too */
}
