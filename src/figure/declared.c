#include "figure/declared.h"

#include "base/intern.h"
#include "base/text.h"
#include "figure/assemble.h"
#include "figure/caption.h"
#include "figure/styles.h"
#include "figure/tables.h"

static const char *notes_of(const GPtrArray *parts) {
    GString *text = g_string_new(NULL);
    POINTERS_FOREACH (const FigurePart, part, parts) {
        for (unsigned k = 0; k < part->points->notes->len; k++) {
            const char *note = part->points->notes->pdata[k];
            if (part->title)
                note = intern_printf("%s: %s", part->title, note);
            if (!strstr(text->str, note))
                g_string_append_printf(text, " %s", note);
        }
    }
    return intern_take_string(text);
}

static void make_grid(DeclaredFigure *figure, const FigurePart *part) {
    SettingEntry *entry = &figure->entry;
    int bold = entry_choice(entry, entry->map, "bold", "row|column|none");
    CellFormat format = {.unit = value_get_text(part_get(part, "y"), "unit"),
                         .decimals = entry_decimals(entry, entry->map),
                         .spread = part_shows_spread(part) ? part->spec.spread : SPREAD_NONE,
                         .bold = bold < 0 ? BOLD_ROW : (Bold)bold};
    figure->grid = grid_new();
    if (points_fill_grid(figure->grid, part->points, &part->spec, data_schema(part->data), format))
        figure->summary = intern_printf("%s The best of each %s is in bold.", figure->summary,
                                        format.bold == BOLD_ROW ? "row" : "column");
}

static void make_figure(DeclaredFigure *figure, const GPtrArray *parts) {
    figure->points = parts_table(parts, intern_printf("figures/%s", figure->id));
    POINTERS_FOREACH (const FigurePart, part, parts) {
        const Levels *categories = &part->points->categories;
        if (part->spec.total != TOTAL_NONE)
            figure->total_name = level_at(categories, levels_count(categories) - 1)->value;
        figure->has_ideal |= part->spec.ideal_series != NULL;
    }
    bool is_table = part_at(parts, 0)->spec.mark == FIGURE_TABLE;
    if (!is_table) /* this settles the titles that the caption uses */
        figure->chart = parts_assemble(&figure->entry, parts);
    figure->summary = parts_caption(parts);
    figure->notes = notes_of(parts);
    if (is_table)
        make_grid(figure, part_at(parts, 0));
}

DeclaredFigure *declared_figure_new(SettingEntry entry, const DataSources *sources) {
    g_autoptr(DeclaredFigure) figure = g_new0(DeclaredFigure, 1);
    *figure = (DeclaredFigure){.entry = entry, .id = entry.name};
    g_autoptr(GPtrArray) parts = parts_new(&figure->entry);
    const char *data = parts->len ? value_text(part_get(part_at(parts, 0), "data")) : NULL;
    parts_compute(&figure->entry, parts, sources);
    if (!figure->entry.failed && parts->len)
        make_figure(figure, parts);
    if (figure->chart && !chart_has_data(figure->chart))
        g_clear_pointer(&figure->chart, chart_free);
    if (figure->grid && !grid_height(figure->grid))
        g_clear_pointer(&figure->grid, grid_free);
    if (!figure->chart && !figure->grid)
        entry_warn(&figure->entry, NULL, NULL, "it is left out, because %s gives it no values",
                   data);
    return figure->entry.failed ? NULL : g_steal_pointer(&figure);
}

void declared_figure_free(DeclaredFigure *figure) {
    if (!figure)
        return;
    chart_free(figure->chart);
    grid_free(figure->grid);
    table_free(figure->points);
    g_free(figure);
}

GPtrArray *declared_figures_new(const DataSources *sources, Diagnostics *diagnostics) {
    const Settings *settings = sources->settings;
    g_autoptr(GPtrArray) figures =
        g_ptr_array_new_with_free_func((GDestroyNotify)declared_figure_free);
    g_autoptr(GPtrArray) charts = g_ptr_array_new();
    const Value *entries = settings_entries(settings, "figures");
    if (!entries)
        return g_steal_pointer(&figures);
    bool failed = false;
    json_object_object_foreach (entries, name, map) {
        (void)map;
        DeclaredFigure *figure =
            declared_figure_new(entry_of(settings, "figures", name, diagnostics), sources);
        failed |= !figure;
        if (figure)
            g_ptr_array_add(figures, figure);
        if (figure && figure->chart)
            g_ptr_array_add(charts, figure->chart);
    }
    styles_share(charts, setting_value(settings, "report.styles"));
    return failed ? NULL : g_steal_pointer(&figures);
}
