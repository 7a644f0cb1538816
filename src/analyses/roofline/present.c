#include "analyses/roofline/panels.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

enum { MOST_PANELS = 4, MOST_ROOF_ROWS = 24, MOST_USAGE_ROWS = 10, LONGEST_KERNEL_NAME = 32 };

static Rich *points_caption(const RooflinePanel *panel) {
    Rich *caption = rich_printf(panel->has_sizes ? "Each variant at each size" : "Each kernel");
    if (rows_length(panel->listed) < rows_length(panel->points))
        rich_add(caption, ": the %s %s of %s", format_integer((double)rows_length(panel->listed)),
                 panel->has_sizes ? "largest" : "longest",
                 format_count((double)rows_length(panel->points), "point", "points"));
    rich_add(caption, ".");
    if (rows_largest(panel->listed, "spread_pct"))
        rich_add(caption, " Spread is the repeats’ standard deviation.");
    g_autoptr(GPtrArray) references = rows_distinct(panel->listed, "reference");
    if (references->len)
        rich_add(caption, " Speed-ups are over %s.", text_shorten(text_list(references, 3), 80));
    if (rows_largest(panel->earlier, "performance"))
        rich_add(caption, " The baseline run is in %s.", panel->unit);
    return caption;
}

static void put_roof_cells(Grid *grid, const RooflinePoint *point) {
    Cell *bound = grid_put(grid, "Bound", GRID_TEXT,
                           point->above_roof == 1 ? "above the roof" : point->bound);
    bound->tone = point->above_roof == 1 ? TONE_WARNING : TONE_PLAIN;
    grid_put_cells(grid, &roofline_points_schema, point, "roof_pct");
    grid_put_bar(grid, point->roof_pct / 100);
}

/* "794", "55.7 k", "1.12 G": counts of cycles span too much for plain digits. */
static const char *with_prefix(double count) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t step = 0;
    for (; isfinite(count) && count >= 999.5 && step + 1 < G_N_ELEMENTS(prefixes); step++)
        count /= 1000;
    return format_with_symbol(format_number(count), prefixes[step]);
}

static const char *time_title(const RooflinePanel *panel) {
    bool iterates = rows_largest(panel->listed, "n_iter") != NULL;
    if (!text_equal(panel->unit, BY_CYCLE))
        return "Time";
    return iterates ? "Cycles/iteration" : "Cycles";
}

/* The columns between a point's name and its time. */
static const char *key_columns(const RooflinePanel *panel) {
    if (panel_is_gpu_profile(panel))
        return rows_filled_columns(panel->listed, "pipe launches");
    bool has_several_ceilings = rows_vary(panel->listed, "ceiling");
    return rows_filled_columns(panel->listed, has_several_ceilings ? "n ceiling" : "n");
}

/* The names of GPU kernels would push the numbers out of sight. */
static void put_name(Grid *grid, const char *title, const RooflinePoint *point) {
    grid_column(grid, title, GRID_TEXT);
    if (!point->label || !has_value(point->launches))
        grid_text(grid, point->label);
    else
        grid_text(grid, text_shorten(point->label, LONGEST_KERNEL_NAME))->whole = point->variant;
}

static void add_points_table(Section *section, const RooflinePanel *panel) {
    const Schema *schema = &roofline_points_schema;
    bool by_cycle = text_equal(panel->unit, BY_CYCLE);
    bool has_roofs = rows_largest(panel->listed, "roof_pct") != NULL;
    bool has_earlier = rows_largest(panel->earlier, "performance") != NULL;
    const char *keys = key_columns(panel);
    const char *measures =
        rows_filled_columns(panel->listed, intern_printf("spread_pct speedup intensity%s %s",
                                                         has_roofs ? "" : " peak_pct",
                                                         by_cycle ? "flops_per_cycle" : "gflop_s"));
    const char *name = intern_printf("%spoints", panel->id);
    Grid *grid = section_table(section, name, schema, points_caption(panel))->grid;
    const char *name_title = panel_is_gpu_profile(panel) ? "Kernel" : "Variant",
               *time = time_title(panel);
    ROWS_FOREACH (const RooflinePoint, point, panel->listed) {
        const RooflinePoint *earlier = panel_earlier_point(panel, point);
        if (panel_is_numbered(panel))
            grid_put_number(grid, "No.", format_integer((double)grid_height(grid) + 1));
        put_name(grid, name_title, point);
        grid_put_cells(grid, schema, point, keys);
        grid_put_number(grid, time,
                        by_cycle ? with_prefix(point->time_per_iter)
                                 : format_quantity(point->time_per_iter, "s"));
        grid_put_cells(grid, schema, point, measures);
        if (has_earlier)
            grid_put_number(grid, "Baseline run",
                            format_number(earlier ? earlier->performance : NAN));
        if (has_roofs)
            put_roof_cells(grid, point);
        grid_end_row(grid);
    }
}

/* "4,210 (63%)" */
static const char *usage_text(const RooflineUsage *usage) {
    if (!usage)
        return NULL;
    if (!has_value(usage->ceiling_pct))
        return format_number(usage->rate);
    return intern_printf("%s (%s%%)", format_number(usage->rate),
                         format_fixed(usage->ceiling_pct, 0));
}

static void add_usage_table(Section *section, const RooflinePanel *panel, const char *kind,
                            const char *name, const char *caption) {
    g_autoptr(Rows) usage = rows_keep_text(rows_copy(panel->usage), "kind", kind);
    g_autoptr(GPtrArray) columns = rows_distinct(usage, "name");
    if (columns->len < 2)
        return;
    Rich *text = rich_printf("%s", caption);
    if (rows_largest(usage, "ceiling_pct"))
        rich_add(text, " In brackets, the share of its ceiling.");
    Grid *grid =
        section_table(section, intern_printf("%s%s", panel->id, name), &roofline_usage_schema, text)
            ->grid;
    g_autoptr(Rows) shown = rows_copy(panel->listed);
    section_cut(section, shown, MOST_USAGE_ROWS, "kernels", text);
    ROWS_FOREACH (const RooflinePoint, point, shown) {
        grid_put(grid, "Kernel", GRID_TEXT, point->label);
        POINTERS_FOREACH (const char, column, columns) {
            g_autoptr(Rows) cell = rows_keep_text(panel_usage_of(panel, point), "name", column);
            grid_put_number(grid, column, usage_text(rows_at(cell, 0)));
        }
        grid_end_row(grid);
    }
}

static void add_roofs_table(Section *section, const Rows *roofs) {
    g_autoptr(GPtrArray) machines = rows_distinct(roofs, "machine");
    const char *ids = machines->len > 1 ? "machine name kind basis value specified unit ridge"
                                        : "name kind basis value specified unit ridge";
    Rich *caption = rich_printf("The ceilings.");
    if (rows_largest(roofs, "ridge"))
        rich_add(caption, " A ridge point is the intensity at which a ceiling meets the roof.");
    section_table_of(section, "ceilings", roofs, ids, MOST_ROOF_ROWS, caption);
}

void roofline_present(const Presentation *presentation) {
    Section *section = presentation->section;
    roofline_add_finding(section, presentation->results);
    size_t hidden;
    g_autoptr(GPtrArray) panels = panels_new(presentation, MOST_PANELS, &hidden);
    POINTERS_FOREACH (const RooflinePanel, panel, panels) {
        if (panels->len > 1)
            section_heading(section, panel->title);
        roofline_add_charts(section, panel);
        if (rows_length(panel->listed))
            add_points_table(section, panel);
        add_usage_table(section, panel, "compute", "pipes", "GFLOP/s on each pipe.");
        add_usage_table(section, panel, "memory", "traffic", "GB/s at each level of memory.");
    }
    if (hidden)
        section_paragraph(
            section, rich_printf("%s listed only in the table roofline_points.",
                                 format_count((double)hidden, "more point is", "more points are")));
    g_autoptr(Rows) roofs = rows_in(presentation->results, &roofline_roofs_schema);
    if (rows_length(roofs) && panels->len > 1)
        section_heading(section, "All ceilings");
    if (rows_length(roofs))
        add_roofs_table(section, roofs);
}
