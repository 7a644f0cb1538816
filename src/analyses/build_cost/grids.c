/* The section's tables. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"
#include "table/remainder.h"

enum { MOST_ROWS = 8, MOST_HOTSPOTS = 10 };

/* All of them when the row for the rest would stand for just one. */
static size_t rows_to_show(const Section *section, size_t count) {
    return count <= section_limit(section, MOST_ROWS) + 1 ? count : MOST_ROWS;
}

static const char *capitalised(const char *word) {
    return intern_printf("%c%s", g_ascii_toupper(*word), word + 1);
}

void add_totals_table(Section *section, const BuildView *view, const Rows *totals, const char *one,
                      const char *many) {
    if (rows_length(totals) < 2)
        return;
    const char *ids = intern_printf("units%s%s duration_s share_pct",
                                    has_value(view->summary->size_bytes) ? " size_bytes" : "",
                                    has_value(view->summary->busy_s) ? " weighted_s" : "");
    Grid *grid =
        section_table(section, intern_printf("%s by %s", view->id, one), &build_totals_schema,
                      rich_printf("Build time of %s by %s.", view->name, one))
            ->grid;
    grid_column(grid, capitalised(one), GRID_TEXT);
    grid_columns_of(grid, &build_totals_schema, ids);
    grid_column(grid, "", GRID_BAR);
    size_t shown = rows_to_show(section, rows_length(totals));
    BuildTotal rest;
    size_t others = rows_sum_remainder(totals, shown,
                                       "units duration_s share_pct weighted_s size_bytes", &rest);
    rest.name = intern_printf("%s other %s", format_integer((double)others), many);
    double largest = ((const BuildTotal *)rows_at(totals, 0))->duration_s;
    for (size_t i = 0; i < MIN(shown + 1, rows_length(totals)); i++) {
        const BuildTotal *total = i < shown ? rows_at(totals, i) : &rest;
        if (total->failed > 0)
            grid_text(grid,
                      intern_printf("%s (%s failed)", total->name, format_integer(total->failed)))
                ->tone = TONE_BAD;
        else
            grid_text(grid, total->name)->tone = i < shown ? TONE_PLAIN : TONE_MUTED;
        grid_cells_of(grid, &build_totals_schema, total, ids);
        grid_bar(grid, i < shown ? ratio(total->duration_s, largest) : 0);
        if (i == shown)
            grid_mark_total(grid);
    }
}

void add_steps_table(Section *section, const BuildView *view) {
    if (rows_length(view->units) < 2)
        return;
    const char *ids = rows_sum(view->units, "failed") > 0 ? "unit failed" : "unit";
    ids = intern_printf("%s size_bytes frontend_s backend_s duration_s weighted_s", ids);
    Rich *caption =
        rich_printf("Each %s of %s.", view->summary->soc ? "unit" : view->terms->step, view->name);
    if (has_value(view->summary->busy_s))
        rich_add(
            caption,
            " Weighted time is the duration, divided among the steps that ran at the same time.");
    section_table_of(section, intern_printf("%s units", view->id), view->units, ids,
                     rows_length(view->units), caption)
        ->outputs = IN_PAGE | IN_PDF;
}

static void add_hotspot_table(Section *section, const BuildView *view, const Rows *hotspots,
                              const char *name, Rich *caption) {
    const char *ids = "units count self_s duration_s share_pct";
    caption_say_if_cut(caption, rows_length(hotspots), section_limit(section, MOST_HOTSPOTS),
                       intern_printf("%ss", name));
    Grid *grid = section_table(section, intern_printf("%s %ss", view->id, name),
                               &build_hotspots_schema, caption)
                     ->grid;
    grid_column(grid, capitalised(name), GRID_TEXT);
    grid_columns_of(grid, &build_hotspots_schema, ids);
    grid_column(grid, "", GRID_BAR);
    const BuildHotspot *costliest = rows_at(hotspots, 0);
    for (size_t i = 0; i < MIN(rows_length(hotspots), section_limit(section, MOST_HOTSPOTS)); i++) {
        const BuildHotspot *hotspot = rows_at(hotspots, i);
        grid_text(grid, hotspot->name);
        grid_cells_of(grid, &build_hotspots_schema, hotspot, ids);
        grid_bar(grid, ratio(hotspot->duration_s, costliest->duration_s));
    }
}

void add_hotspot_tables(Section *section, const BuildView *view) {
    if (rows_length(view->headers))
        add_hotspot_table(section, view, view->headers, "header",
                          rich_printf("Parsing time by header. Total includes the headers that it "
                                      "includes; self does not."));
    if (rows_length(view->templates))
        add_hotspot_table(
            section, view, view->templates, "template",
            rich_printf("Instantiation time by template, over all its arguments. Total includes "
                        "the instantiations that it causes; self does not."));
}

static void add_groups_row(Grid *grid, const BuildView *view) {
    const BuildGroup *slowest = rows_largest(view->groups, "duration_s");
    const BuildGroup *fastest = rows_smallest(view->groups, "duration_s");
    grid_text(grid, view->summary->target);
    grid_text(grid, format_integer((double)rows_length(view->groups)));
    grid_text(grid, format_quantity(fastest->duration_s, "s"));
    grid_text(grid, format_quantity(slowest->duration_s, "s"))->tone = TONE_STRONG;
    grid_cells_of(grid, &build_groups_schema, slowest, "lower_bound_s over_bound_pct");
}

void add_groups_table(Section *section, const GPtrArray *views, const char *id) {
    Rich *caption = rich_printf("The units in balanced groups, one for each CI worker. No split "
                                "finishes before the lower bound.");
    if (!view_at(views, 0)->summary->soc)
        rich_add(caption, " Dependencies between steps are ignored.");
    Grid *grid =
        section_table(section, intern_printf("%s groups", id), &build_groups_schema, caption)->grid;
    grid_column(grid, "Target", GRID_TEXT);
    grid_number_columns(grid, "Workers|Fastest|Slowest");
    grid_columns_of(grid, &build_groups_schema, "lower_bound_s over_bound_pct");
    grid_mark_main_column(grid);
    for (unsigned i = 0; i < views->len; i++)
        if (rows_length(view_at(views, i)->groups))
            add_groups_row(grid, view_at(views, i));
}
