/* The tables of one profile. */
#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum {
    MOST_NAMES = 10,
    MOST_MATMULS = 8,
    MOST_REGIONS = 12,
    MOST_HOST_OPS = 5,
    MOST_DEVICES = 16,
    DEEPEST_INDENT = 4,
    LONGEST_TOOLTIP = 400,
};

static void add_name_table(const OpView *view) {
    g_autoptr(Rows) groups = view_rows(view, &op_groups_schema);
    g_autoptr(GHashTable) variants = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const OpGroup, group, groups)
        count_up(variants, group->name);
    g_autoptr(Rows) names = rows_of(view->names);
    OpGroup rest;
    size_t folded = rows_fold_rest(names, section_limit(view->section, MOST_NAMES),
                                   "count total_us share_pct", &rest);
    rest.name = format_count((double)folded, "other op", "other ops");
    const OpGroup *largest = rows_largest(names, "total_us");
    Grid *grid = section_table(view->section, view_id(view, "names"), &op_groups_schema,
                               rich_printf("%s.", view_names_title(view)))
                     ->grid;
    ROWS_FOREACH (const OpGroup, total, names) {
        unsigned count = count_of(variants, total->name);
        Cell *name = grid_put(grid, "Op", GRID_TEXT,
                              count > 1 ? intern_printf("%s (%u variants)", total->name, count)
                                        : total->name);
        if (total->op && !text_equal(total->op, name->text))
            name->whole = text_printable(text_shorten(total->op, LONGEST_TOOLTIP));
        name->is_total = total == &rest;
        grid_put_number(grid, "Calls", format_integer(total->count));
        grid_put_number(grid, "Time (µs)", format_number(total->total_us));
        grid_put_number(grid, "Share (%)", format_fixed(total->share_pct, 1));
        grid_put_bar(grid, largest ? total->total_us / largest->total_us : NAN);
        grid_end_row(grid);
    }
}

static void add_matmul_table(const OpView *view) {
    g_autoptr(Rows) matmuls = view_rows(view, &op_matmuls_schema);
    const OpMatmul *first = rows_at(matmuls, 0);
    if (!first)
        return;
    Rich *caption = rich_printf("Matmuls by shape (M × K × N), the costliest first, with their "
                                "share of the compute and DRAM peaks");
    if (view->summary->chip)
        rich_add(caption, " of %s", view->summary->chip);
    rich_add(caption, ".");
    double least = matmul_least_dram_peak(view->presentation->settings, view->summary, first);
    if (least < first->peak_dram_gb_s)
        rich_add(caption,
                 " The file does not name the card: DRAM shares and bounds are those on a P150, "
                 "with %s. For a P100, set ops.dram_gb_s to %s.",
                 format_round(first->peak_dram_gb_s, "GB/s"), format_integer(least));
    section_table_of(view->section, view_id(view, "matmuls"), matmuls,
                     "shape fidelity cores count kernel_us tflop_s flops_pct dram_pct bound",
                     MOST_MATMULS, caption);
}

static void add_region_table(const OpView *view) {
    g_autoptr(Rows) regions = view_rows(view, &op_region_summary_schema);
    g_autoptr(Rows) earlier = view_baseline_rows(view, &op_region_summary_schema);
    g_autoptr(Rows) longest =
        rows_sort(rows_keep_present(rows_copy(regions), "region"), "-total_us");
    rows_keep_first(longest, section_limit(view->section, MOST_REGIONS));
    g_autoptr(Rows) shown = rows_among(regions, longest);
    const OpRegionSummary *repeated = rows_largest(shown, "passes");
    if (!repeated)
        return;
    Rich *caption =
        rich_printf("Time in each region, over the whole profile. It includes nested regions.");
    if (rows_length(shown) < rows_length(regions))
        rich_add(caption, " The longest %s of %s.", format_integer((double)rows_length(shown)),
                 format_integer((double)rows_length(regions)));
    Grid *grid =
        section_table(view->section, view_id(view, "regions"), &op_region_summary_schema, caption)
            ->grid;
    const char *ids =
        repeated->passes > 1 ? "passes ops total_us mean_us sd_us min_us max_us" : "ops total_us";
    ROWS_FOREACH (const OpRegionSummary, region, shown) {
        g_autoptr(GString) name = g_string_new(region->region);
        for (int depth = 0; depth < region->depth && depth < DEEPEST_INDENT; depth++)
            g_string_prepend(name, "· ");
        grid_put(grid, "Region", GRID_TEXT, name->str);
        grid_put_cells(grid, shown->schema, region, ids);
        g_autoptr(Rows) same = rows_keep_text(rows_copy(earlier), "region", region->region);
        if (rows_length(earlier))
            grid_put_number(grid, "Baseline mean (µs)", format_number(rows_sum(same, "mean_us")));
        grid_end_row(grid);
    }
}

/* Devices that run in lockstep have their chart instead. */
static void add_device_table(const OpView *view) {
    g_autoptr(Rows) devices = view_rows(view, &op_devices_schema);
    if (rows_length(devices) < 2)
        return;
    Node *table = section_table_of(
        view->section, view_id(view, "devices"), devices,
        "device ops total_us busy_us busy_pct communication_us overlap_pct slowest_pct lag_us",
        MOST_DEVICES, rich_printf("Time on each device."));
    if (has_value(view->summary->skew_us))
        table->outputs = IN_TERMINAL;
}

static void add_host_table(const OpView *view) {
    g_autoptr(Rows) host = view_rows(view, &op_host_schema);
    if (rows_length(host))
        section_table_of(view->section, view_id(view, "host"), host, "name count total_us mean_us",
                         MOST_HOST_OPS,
                         rich_printf("Ops on the host, which are not in the total."));
}

void view_add_tables(const OpView *view) {
    if (view_lists_names(view))
        add_name_table(view);
    view_add_activity_tables(view);
    add_matmul_table(view);
    add_region_table(view);
    add_device_table(view);
    add_host_table(view);
}
