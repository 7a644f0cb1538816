/* The order of the section, and which series share a chart. */
#include "analyses/collectives/parts.h"
#include "analyses/collectives/setup.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"
#include <string.h>

enum {
    MOST_DETAILED_GROUPS = 4,
    MOST_UNGROUPED_PANELS = 6,
    MOST_PANELS_OF_ONE_FILE = 18,
    MOST_LINES = 9,
    MOST_SLOW_LINES = 4,
    MOST_SIZE_TABLES = 2,
    LEAST_SETUPS_FOR_OVERVIEW = 6,
};

static void panel_clear(CollectivePanel *panel) {
    g_array_unref(panel->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CollectivePanel, panel_clear)

static void add_line(const CollectivesView *view, CollectivePanel *panel,
                     const CollectiveSeries *series, const char *name, int style) {
    if (!series || panel->lines->len >= MOST_LINES)
        return;
    name = view_name(view, name, LONGEST_NAME);
    if (panel->names_devices && series->device && !strcasestr(name, short_device(series->device)))
        name = intern_printf("%s, %s", name, short_device(series->device));
    if (series->failed == 1)
        name = intern_printf("%s (failed)", name);
    array_push(panel->lines, &(Line){.series = series, .name = name, .style = style});
}

static void note_omitted_series(CollectivePanel *panel, size_t wanted) {
    if (wanted > panel->lines->len)
        panel->title =
            intern_printf("%s (%u of %zu series)", panel->title, panel->lines->len, wanted);
}

static CollectivePanel panel_of_group(const CollectivesView *view, const Rows *group) {
    const char *setup = group_setup(group);
    g_autoptr(Rows) all = series_of_group(view, group);
    CollectivePanel panel = {.name = setup,
                             .names_devices = *devices_remark(all),
                             .title = group_phrase(view, group),
                             .lines = array_new(Line),
                             .band = group_has_band(group) ? setup : NULL};
    int style = panel.band ? 1 : 0;
    size_t references = 0;
    ROWS_FOREACH (const CollectiveMember, member, group) {
        const CollectiveSeries *series = view_series(view, member->series);
        if (member->is_reference == 1 && !(panel.band && references++))
            add_line(view, &panel, series, member->label, STYLE_REFERENCE);
        else if (!panel.band)
            add_line(view, &panel, series, member->label, view_style(view, member->label, style++));
    }
    g_autoptr(Rows) slow = rows_keep_first(slow_members(group), panel.band ? MOST_SLOW_LINES : 0);
    ROWS_FOREACH (const CollectiveMember, member, slow)
        add_line(view, &panel, view_series(view, member->series), member->label, style++);
    if (!panel.band)
        note_omitted_series(&panel, rows_length(group));
    return panel;
}

static void add_group(const CollectivesView *view, const Rows *group, bool has_size_tables) {
    g_auto(CollectivePanel) panel = panel_of_group(view, group);
    Node *bandwidth = add_bandwidth_chart(view, &panel);
    Node *speedup = add_speedup_chart(view, &panel, group_setup(group));
    Node *latency = add_latency_chart(view, &panel);
    Node *lanes = add_lanes_chart(view, &panel);
    if (bandwidth && speedup && latency && !lanes) { /* the third has no partner */
        latency->wide = true;
        latency->chart->aspect = 0.3;
    }
    add_slow_table(view, group);
    g_autoptr(Rows) speedups =
        view_setup_rows(view, &collective_speedups_schema, group_setup(group));
    for (size_t i = 0; has_size_tables && i < rows_length(speedups); i++)
        add_comparison_table(view, rows_at(speedups, i));
}

/* The usual collectives keep their styles from chart to chart, where all lines are among them. */
static void style_by_collective(CollectivePanel *panel) {
    static const char *const usual[] = {
        "all_reduce", "all_gather", "reduce_scatter", "alltoall", "sendrecv", "broadcast", NULL};
    ARRAY_FOREACH (const Line, line, panel->lines)
        if (!g_strv_contains(usual, line->name))
            return;
    ARRAY_FOREACH (Line, line, panel->lines)
        for (int i = 0; usual[i] && panel->lines->len > 1; i++)
            line->style = text_equal(line->name, usual[i]) ? i : line->style;
}

static CollectivePanel panel_of_ungrouped(const CollectivesView *view, const Rows *series) {
    const CollectiveSeries *first = rows_at(series, 0);
    const char *subject = shared_phrase(series);
    CollectivePanel panel = {.name = rows_length(series) == 1 ? short_label(first->setup) : subject,
                             .title = subject,
                             .lines = array_new(Line)};
    if (!rows_vary(series, "label"))
        panel.title = intern_printf("%s, from %s", subject, short_label(first->label));
    for (size_t i = 0; i < MIN(rows_length(series), MOST_LINES); i++) {
        const CollectiveSeries *one = rows_at(series, i);
        const char *name = setup_differences(series, one);
        add_line(view, &panel, one, name ? name : one->collective, (int)i);
    }
    style_by_collective(&panel);
    note_omitted_series(&panel, rows_length(series));
    return panel;
}

/* Series with nothing to be compared with share a chart by file, else by device. A file with
 * many collectives at several rank counts has a chart for each collective. */
static GPtrArray *split_into_panels(const Rows *ungrouped) {
    g_autoptr(GPtrArray) files = rows_group(ungrouped, "source");
    g_autoptr(Rows) singles = rows_new(ungrouped->schema);
    GPtrArray *panels = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    for (unsigned i = 0; i < files->len; i++) {
        if (rows_length(files->pdata[i]) > MOST_LINES && rows_vary(files->pdata[i], "ranks"))
            g_ptr_array_extend_and_steal(
                panels, rows_group(rows_sort(files->pdata[i], "series"), "collective"));
        else if (rows_length(files->pdata[i]) > 1)
            g_ptr_array_add(panels, rows_sort(rows_copy(files->pdata[i]), "series"));
        else
            rows_add(singles, rows_at(files->pdata[i], 0));
    }
    g_ptr_array_extend_and_steal(panels, rows_group(rows_sort(singles, "setup"), "kind device"));
    return panels;
}

/* MPI benchmarks give times or bandwidths, which cannot share a chart. */
static GPtrArray *panels_of(const Rows *ungrouped) {
    g_autoptr(Rows) bandwidth_tests = rows_new(ungrouped->schema);
    g_autoptr(Rows) others = rows_new(ungrouped->schema);
    ROWS_FOREACH (const CollectiveSeries, series, ungrouped) {
        bool is_bandwidth_test =
            text_is_one_of(series->kind, "osu|imb") && has_value(series->peak_busbw_gb_s);
        rows_add(is_bandwidth_test ? bandwidth_tests : others, series);
    }
    GPtrArray *panels = split_into_panels(others);
    g_ptr_array_extend_and_steal(panels, split_into_panels(bandwidth_tests));
    return panels;
}

/* One size at several rank counts is no curve, and the chart of scaling shows it. */
static bool is_only_scaling(const Rows *series) {
    const CollectiveSeries *longest = rows_largest(series, "sizes");
    return longest && longest->sizes == 1 && has_value(longest->latency_us) &&
           text_equal(longest->kind, "imb") && rows_vary(series, "ranks");
}

/* Returns how many series are drawn. */
static size_t add_ungrouped_series(const CollectivesView *view, const Rows *ungrouped) {
    g_autoptr(GPtrArray) panels = panels_of(ungrouped);
    size_t drawn = 0;
    unsigned most =
        rows_vary(ungrouped, "source") ? MOST_UNGROUPED_PANELS : MOST_PANELS_OF_ONE_FILE;
    for (unsigned i = 0; i < MIN(panels->len, most); i++) {
        if (is_only_scaling(panels->pdata[i])) {
            drawn += rows_length(panels->pdata[i]);
            continue;
        }
        g_auto(CollectivePanel) panel = panel_of_ungrouped(view, panels->pdata[i]);
        bool has_room = panels->len <= 2;
        if (!add_bandwidth_chart(view, &panel) || has_room)
            add_latency_chart(view, &panel);
        if (has_room)
            add_lanes_chart(view, &panel);
        drawn += panel.lines->len;
    }
    return drawn;
}

static void add_details(const CollectivesView *view) {
    g_autoptr(Rows) ungrouped = rows_new(&collective_series_schema);
    bool has_parts = view->groups->len > 1;
    size_t shown = 0, undrawn = 0;
    for (unsigned i = 0; i < view->groups->len; i++) {
        const Rows *group = view->groups->pdata[i];
        const CollectiveMember *first = rows_at(group, 0);
        if (rows_length(group) == 1 && view_series(view, first->series)) {
            rows_add(ungrouped, view_series(view, first->series));
        } else if (shown++ < MOST_DETAILED_GROUPS) {
            if (has_parts)
                section_heading(view->section, short_label(group_setup(group)));
            if (i || view->groups->len >= LEAST_SETUPS_FOR_OVERVIEW)
                section_paragraph(view->section, describe_group(view, group, rich_new()));
            add_group(view, group, rows_length(view->speedups) <= MOST_SIZE_TABLES);
        } else {
            undrawn += rows_length(group);
        }
    }
    unsigned before = view->section->nodes->len;
    if (shown && rows_length(ungrouped))
        section_heading(view->section, "Other series");
    undrawn += rows_length(ungrouped) - add_ungrouped_series(view, ungrouped);
    if (undrawn)
        section_paragraph(view->section,
                          rich_printf("Not drawn: %s. The data files hold them all.",
                                      format_count((double)undrawn, "more series", "more series")));
    section_restrict(view->section, before, ~(unsigned)IN_TERMINAL);
}

static void add_runs(const CollectivesView *view) {
    add_collectives_finding(view);
    if (view->groups->len >= LEAST_SETUPS_FOR_OVERVIEW)
        add_peak_chart(view);
    add_details(view);
    add_scaling_charts(view);
    if (view->groups->len > 1)
        section_heading(view->section, "All series");
    add_series_tables(view);
}

void collectives_present(const Presentation *presentation) {
    g_autoptr(CollectivesView) view =
        collectives_view_new(presentation->results, presentation->settings, presentation->section);
    g_autoptr(CollectivesView) baseline =
        presentation->baseline
            ? collectives_view_new(presentation->baseline, presentation->settings, NULL)
            : NULL;
    view->baseline = baseline;
    view->counterparts = presentation->counterparts;
    bool has_runs =
        rows_length(view->series) || dataset_find(view->results, &collective_failures_schema);
    if (has_runs)
        add_runs(view);
    if (dataset_find(view->results, &collective_matrices_schema)) {
        if (has_runs)
            section_heading(view->section, "Links");
        add_link_maps(view);
    }
}
