/* The comparison in the layouts of the script that compared a sweep with an NCCL log. */
#include "analyses/collectives/collectives.h"
#include "base/intern.h"
#include "base/number.h"
#include "compat/files.h"

enum { MOST_FILES = 20, MIB = 1 << 20 };

/* The Rows of each comparison, those of a sweep first. */
static GPtrArray *comparisons_of(const Dataset *results) {
    g_autoptr(Rows) all = rows_in(results, &collective_comparison_schema);
    g_autoptr(Rows) ordered = rows_keep_present(rows_copy(all), "lanes");
    rows_extend(ordered, rows_keep_number(all, "lanes", NAN));
    GPtrArray *comparisons = rows_group(ordered, "comparison");
    for (unsigned i = 0; i < comparisons->len; i++)
        rows_sort(comparisons->pdata[i], "size_bytes");
    return comparisons;
}

static const char *fixed(double value, int decimals, const char *missing) {
    return isfinite(value) ? intern_printf("%.*f", decimals, value) : missing;
}

static void append_row(GString *out, const CollectiveComparison *row) {
    const struct {
        double value;
        int decimals;
    } cells[] = {
        {row->size_bytes, 0},
        {row->size_bytes / MIB, 2},
        {row->reference_time_us, 2},
        {row->candidate_time_us, 2},
        {row->latency_ratio, 4},
        {row->latency_improvement_pct, 2},
        {row->reference_busbw_gb_s, 4},
        {row->candidate_busbw_gb_s, 4},
        {row->bandwidth_ratio, 4},
        {row->bandwidth_improvement_pct, 2},
        {row->lanes, 0},
        {row->link_cap_gb_s, 2},
        {row->lane_cap_gb_s, 2},
        {row->link_util_pct, 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        g_string_append_printf(out, "%s%c", fixed(cells[i].value, cells[i].decimals, ""),
                               i + 1 < G_N_ELEMENTS(cells) ? ',' : '\n');
}

static void append_csv(GString *out, const Rows *rows) {
    g_string_append(out, "size_bytes,size_mib,nccl_latency_us,yali_latency_us,"
                         "latency_ratio_yali_vs_nccl,latency_improvement_percent,nccl_busbw_gbps,"
                         "yali_busbw_gbps,bw_ratio_yali_over_nccl,bw_improvement_percent,"
                         "yali_lanes,yali_nvlink_cap_gbps,yali_nvlink_lane_cap_gbps,"
                         "yali_nvlink_util_percent\n");
    for (size_t i = 0; rows && i < rows_length(rows); i++)
        append_row(out, rows_at(rows, i));
}

void collectives_export(const Dataset *results, const Settings *settings, Bundle *files) {
    g_autoptr(GPtrArray) comparisons = comparisons_of(results);
    for (unsigned i = 0; i < MIN(comparisons->len, MOST_FILES); i++)
        append_csv(bundle_add(files, "nccl_comparison.csv"), comparisons->pdata[i]);
}

void collectives_classic_csv(const Dataset *results, GString *out) {
    g_autoptr(GPtrArray) comparisons = comparisons_of(results);
    append_csv(out, comparisons->len ? comparisons->pdata[0] : NULL);
}

static const char *ratio_text(double value, double improvement_pct) {
    return has_value(value) ? intern_printf("%.2f× (%+.1f%%)", value, improvement_pct) : "N/A";
}

static void add_cells(Grid *grid, const CollectiveComparison *row) {
    grid_text(grid, fixed(row->size_bytes / MIB, 2, "N/A"));
    grid_text(grid, fixed(row->reference_time_us, 2, "N/A"));
    grid_text(grid, fixed(row->candidate_time_us, 2, "N/A"));
    grid_text(grid, ratio_text(row->latency_ratio, row->latency_improvement_pct));
    grid_text(grid, fixed(row->reference_busbw_gb_s, 2, "N/A"));
    grid_text(grid, fixed(row->candidate_busbw_gb_s, 2, "N/A"));
    grid_text(grid, ratio_text(row->bandwidth_ratio, row->bandwidth_improvement_pct));
    grid_text(grid, fixed(row->lanes, 0, "N/A"));
    grid_text(grid, fixed(row->link_cap_gb_s, 2, "N/A"));
    grid_text(grid, fixed(row->lane_cap_gb_s, 2, "N/A"));
    grid_text(grid, fixed(row->link_util_pct, 2, "N/A"));
}

void collectives_classic_section(const Dataset *results, Section *section) {
    Grid *grid = section_table(section, "classic", NULL, NULL)->grid;
    grid_number_columns(grid,
                        "Size (MiB)|NCCL Lat (µs)|Yali Lat (µs)|Latency|NCCL BW (GB/s)|Yali BW "
                        "(GB/s)|Bandwidth|Lanes|NVLink Cap (GB/s)|Lane Cap (GB/s)|NVLink Util (%)");
    g_autoptr(GPtrArray) comparisons = comparisons_of(results);
    if (comparisons->len)
        ROWS_FOREACH (const CollectiveComparison, row, (Rows *)comparisons->pdata[0])
            add_cells(grid, row);
    Node *notes = section_list(section, false);
    list_add(notes, rich_printf("*Latency ratio* = NCCL / Yali: above 1, Yali takes less time."));
    list_add(notes, rich_printf("*Bandwidth ratio* = Yali / NCCL: above 1, Yali moves more."));
    list_add(notes, rich_printf("*Improvement %%* = (ratio - 1) × 100."));
}
