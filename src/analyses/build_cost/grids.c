/* The section's tables. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_ROWS = 8, MOST_HOTSPOTS = 10 };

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
    g_autoptr(Rows) shown = rows_copy(totals);
    BuildTotal rest;
    size_t others = rows_fold_rest(shown, section_limit(section, MOST_ROWS),
                                   "units duration_s share_pct weighted_s size_bytes", &rest);
    rest.name = intern_printf("%s other %s", format_integer((double)others), many);
    const BuildTotal *costliest = rows_at(shown, 0);
    ROWS_FOREACH (const BuildTotal, total, shown) {
        const char *name = total->name;
        Tone tone = total == &rest ? TONE_MUTED : TONE_PLAIN;
        if (total->failed > 0) {
            name = intern_printf("%s (%s failed)", name, format_integer(total->failed));
            tone = TONE_BAD;
        }
        grid_put(grid, text_capitalised(one), GRID_TEXT, name)->tone = tone;
        grid_put_cells(grid, shown->schema, total, ids);
        grid_put_bar(grid, total == &rest ? 0 : ratio(total->duration_s, costliest->duration_s));
        if (total == &rest)
            grid_mark_total(grid);
        grid_end_row(grid);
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
    g_autoptr(Rows) shown = rows_copy(hotspots);
    section_cut(section, shown, MOST_HOTSPOTS, intern_printf("%ss", name), caption);
    Grid *grid =
        section_table(section, intern_printf("%s %ss", view->id, name), shown->schema, caption)
            ->grid;
    const BuildHotspot *costliest = rows_at(shown, 0);
    ROWS_FOREACH (const BuildHotspot, hotspot, shown) {
        grid_put(grid, text_capitalised(name), GRID_TEXT, hotspot->name);
        grid_put_cells(grid, shown->schema, hotspot, "units count self_s duration_s share_pct");
        grid_put_bar(grid, ratio(hotspot->duration_s, costliest->duration_s));
        grid_end_row(grid);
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
    grid_put(grid, "Target", GRID_TEXT, view->summary->target);
    grid_put_number(grid, "Workers", format_integer((double)rows_length(view->groups)));
    grid_put_number(grid, "Fastest", format_quantity(fastest->duration_s, "s"));
    grid_put_number(grid, "Slowest", format_quantity(slowest->duration_s, "s"))->tone = TONE_STRONG;
    grid_put_cells(grid, &build_groups_schema, slowest, "lower_bound_s over_bound_pct");
    grid_mark_main_column(grid);
    grid_end_row(grid);
}

void add_groups_table(Section *section, const GPtrArray *views, const char *id) {
    Rich *caption = rich_printf("The units in balanced groups, one for each CI worker. No split "
                                "finishes before the lower bound.");
    if (!view_at(views, 0)->summary->soc)
        rich_add(caption, " Dependencies between steps are ignored.");
    Grid *grid =
        section_table(section, intern_printf("%s groups", id), &build_groups_schema, caption)->grid;
    POINTERS_FOREACH (const BuildView, view, views)
        if (rows_length(view->groups))
            add_groups_row(grid, view);
}
