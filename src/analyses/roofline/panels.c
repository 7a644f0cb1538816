#include "analyses/roofline/panels.h"

#include "base/intern.h"
#include "base/number.h"
#include "records/kernels.h"

static void panel_free(gpointer data) {
    RooflinePanel *panel = data;
    rows_free(panel->points);
    rows_free(panel->listed);
    rows_free(panel->earlier);
    rows_free(panel->roofs);
    rows_free(panel->usage);
    g_ptr_array_unref(panel->series);
    g_ptr_array_unref(panel->coloured);
    g_free(panel);
}

/* Adds `points` as one group; or if they have sizes, as groups of at most MOST_SERIES variants. */
static void add_groups(GPtrArray *groups, const Rows *points, bool has_sizes) {
    g_autoptr(GPtrArray) series = rows_group(points, "label");
    for (unsigned i = 0; i < series->len; i++) {
        if (i == 0 || (has_sizes && i % MOST_SERIES == 0))
            g_ptr_array_add(groups, rows_new(&roofline_points_schema));
        rows_extend(groups->pdata[groups->len - 1], series->pdata[i]);
    }
}

static GPtrArray *group_points(const Rows *points) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    g_autoptr(GPtrArray) places = rows_group(points, "arch unit");
    for (unsigned i = 0; i < places->len; i++) {
        g_autoptr(GPtrArray) machines = rows_group(places->pdata[i], "machine memory_machine");
        for (unsigned k = 0; k < machines->len; k++) {
            g_autoptr(Rows) sized = rows_keep_present(rows_copy(machines->pdata[k]), "n");
            g_autoptr(Rows) plain = rows_keep_number(rows_copy(machines->pdata[k]), "n", NAN);
            add_groups(groups, sized, true);
            add_groups(groups, plain, false);
        }
    }
    return groups;
}

bool panel_is_negligible(const RooflinePanel *panel, double intensity, double performance) {
    double share = performance / panel->best_performance;
    return share < 1e-5 || (share < 1e-2 && intensity < 1e-3);
}

const RooflinePoint *panel_earlier_point(const RooflinePanel *panel, const RooflinePoint *point) {
    Metric tracked = roofline_tracked_as(point);
    const Metric *match = counterpart_result(panel->counterparts, tracked.source, tracked.name,
                                             tracked.metric, tracked.unit);
    ROWS_FOREACH (const RooflinePoint, earlier, panel->earlier)
        if (match && earlier->source == match->source &&
            text_equal(roofline_tracked_as(earlier).name, match->name))
            return earlier;
    return NULL;
}

static Rows *earlier_points(const Dataset *baseline, const RooflinePanel *panel) {
    const RooflinePoint *first = rows_at(panel->points, 0);
    Rows *earlier = rows_new(&roofline_points_schema);
    if (!baseline || !first)
        return earlier;
    g_autoptr(GHashTable) variants = g_hash_table_new(g_str_hash, g_str_equal);
    ROWS_FOREACH (const RooflinePoint, point, panel->points)
        if (point->variant)
            g_hash_table_add(
                variants, (gpointer)counterpart_earlier_name(panel->counterparts, point->variant));
    g_autoptr(Rows) all = rows_in(baseline, &roofline_points_schema);
    ROWS_FOREACH (const RooflinePoint, point, all)
        if (point->variant && g_hash_table_contains(variants, point->variant) &&
            text_equal(point->arch, first->arch) && text_equal(point->unit, first->unit) &&
            has_value(point->n) == panel->has_sizes)
            rows_add(earlier, point);
    return earlier;
}

/* The largest sizes, or the kernels that run longest. */
static Rows *listed_points(const RooflinePanel *panel, size_t most) {
    Rows *listed = rows_sort(rows_copy(panel->points), "-n -time_per_iter");
    rows_keep_first(listed, most);
    return panel->has_sizes ? rows_sort(listed, "label n") : listed;
}

bool panel_is_gpu_profile(const RooflinePanel *panel) {
    return rows_largest(panel->points, "launches") != NULL;
}

Rows *panel_usage_of(const RooflinePanel *panel, const RooflinePoint *point) {
    return rows_keep_text(rows_copy(panel->usage), "label", point->label);
}

static Rows *listed_usage(const Dataset *results, const Rows *listed) {
    g_autoptr(Rows) all = rows_in(results, &roofline_usage_schema);
    Rows *usage = rows_new(&roofline_usage_schema);
    ROWS_FOREACH (const RooflinePoint, point, listed)
        ROWS_FOREACH (const RooflineUsage, row, all)
            if (text_equal(row->label, point->label) && text_equal(row->arch, point->arch))
                rows_add(usage, row);
    return usage;
}

static Rows *ceilings_of(const Dataset *results, const char *machine, const char *memory_machine) {
    g_autoptr(Rows) all = rows_in(results, &roofline_roofs_schema);
    Rows *roofs = rows_new(&roofline_roofs_schema);
    ROWS_FOREACH (const RooflineRoof, roof, all) {
        const char *wanted = memory_machine && !is_compute(roof) ? memory_machine : machine;
        if (text_equal(roof->machine, wanted))
            rows_add(roofs, roof);
    }
    return roofs;
}

static const char *title_of(const RooflinePanel *panel, const char *machine) {
    const RooflinePoint *first = rows_at(panel->points, 0);
    if (first && first->arch)
        return first->arch;
    /* A bandwidth from STREAM does not show on which machine the kernels ran. */
    const RooflineRoof *roof = rows_at(panel->roofs, 0);
    if (first && roof && text_equal(roof->tool, TOOL_STREAM))
        return "Kernels";
    if (!machine || text_equal(machine, ANY_MACHINE))
        return first ? "Kernels" : "Configured ceilings";
    return intern_printf(first ? "Kernels on %s" : "Ceilings of %s", machine);
}

static RooflinePanel *panel_new(const Presentation *presentation, const Rows *points,
                                const char *machine) {
    const RooflinePoint *first = rows_at(points, 0);
    RooflinePanel *panel = g_new0(RooflinePanel, 1);
    panel->points = rows_copy(points);
    panel->has_sizes = first && has_value(first->n);
    panel->roofs =
        ceilings_of(presentation->results, machine, first ? first->memory_machine : NULL);
    bool by_cycle = first ? is_by_cycle(first) : !rows_largest(panel->roofs, "per_second");
    panel->unit = by_cycle ? BY_CYCLE : BY_SECOND;
    g_autoptr(Rows) placed = rows_keep_present(rows_copy(points), "intensity");
    panel->best_performance = rows_summarise(placed, "performance").max;
    panel->title = title_of(panel, machine);
    panel->listed = listed_points(panel, section_limit(presentation->section, MOST_PANEL_ROWS));
    panel->usage = listed_usage(presentation->results, panel->listed);
    panel->counterparts = presentation->counterparts;
    panel->earlier = earlier_points(presentation->baseline, panel);
    panel->series = rows_group(points, "label");
    for (unsigned i = 0; i < panel->series->len; i++)
        rows_sort(panel->series->pdata[i], "n");
    /* A variant keeps its style on every architecture, as long as there are enough styles. */
    g_autoptr(Rows) sized =
        rows_keep_present(rows_in(presentation->results, &roofline_points_schema), "n");
    g_autoptr(GPtrArray) all = rows_distinct(sized, "label");
    panel->coloured = panel->has_sizes && all->len <= MOST_SERIES ? g_steal_pointer(&all)
                                                                  : rows_distinct(points, "label");
    return panel;
}

static void add_bare_machines(GPtrArray *panels, const Presentation *presentation,
                              const Rows *points, unsigned most) {
    g_autoptr(Rows) none = rows_new(&roofline_points_schema);
    g_autoptr(Rows) roofs = rows_in(presentation->results, &roofline_roofs_schema);
    g_autoptr(GPtrArray) machines = rows_group(rows_keep_present(roofs, "source"), "machine");
    g_autoptr(GPtrArray) used = rows_distinct(points, "machine");
    g_ptr_array_extend_and_steal(used, rows_distinct(points, "memory_machine"));
    for (unsigned i = 0; i < machines->len && panels->len < most; i++) {
        const RooflineRoof *first = rows_at(machines->pdata[i], 0);
        bool is_one_bandwidth = text_equal(first->tool, TOOL_STREAM);
        if (!is_one_bandwidth && !text_is_among(first->machine, used))
            g_ptr_array_add(panels, panel_new(presentation, none, first->machine));
    }
}

static void name_panels(const GPtrArray *panels) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    POINTERS_FOREACH (RooflinePanel, panel, panels) {
        unsigned use = count_up(uses, panel->title);
        panel->title = text_shorten(panel->title, 60);
        if (use > 1)
            panel->title = intern_printf("%s, part %u", panel->title, use);
        panel->id = panels->len > 1 ? intern_printf("%s ", panel->title) : "";
    }
}

GPtrArray *panels_new(const Presentation *presentation, unsigned most, size_t *hidden) {
    g_autoptr(Rows) points = rows_in(presentation->results, &roofline_points_schema);
    g_autoptr(GPtrArray) groups = group_points(points);
    GPtrArray *panels = g_ptr_array_new_with_free_func(panel_free);
    *hidden = 0;
    for (unsigned i = 0; i < groups->len; i++) {
        const RooflinePoint *first = rows_at(groups->pdata[i], 0);
        if (i < most)
            g_ptr_array_add(panels, panel_new(presentation, groups->pdata[i], first->machine));
        else
            *hidden += rows_length(groups->pdata[i]);
    }
    add_bare_machines(panels, presentation, points, most);
    name_panels(panels);
    return panels;
}
