/* The part of the section on nvbandwidth's links: the slow ones by name, and heat maps. */
#include "analyses/collectives/parts.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_MAPS = 4, MOST_HOST_MAPS = 2, MOST_NAMED = 3, MOST_SLOW = 16, MOST_TESTS = 24 };

static const char *link_value(double gb_s, double ns) {
    return has_value(gb_s) ? format_quantity(gb_s, "GB/s") : format_quantity(ns, "ns");
}

/* " of node1", where there are several files. */
static const char *of_file(const Rows *matrices, const CollectiveMatrix *matrix) {
    return rows_vary(matrices, "source") ? intern_printf(" of %s", short_label(matrix->label)) : "";
}

/* The GPU that is an end of every one of several links; else NULL. */
static const char *common_gpu(const Rows *slow) {
    const CollectiveLink *first = rows_at(slow, 0);
    const char *const ends[] = {first->column, first->row};
    for (size_t i = 0; i < G_N_ELEMENTS(ends) && !rows_vary(slow, "source"); i++) {
        bool is_in_all = ends[i] && g_str_has_prefix(ends[i], "GPU");
        ROWS_FOREACH (const CollectiveLink, link, slow)
            is_in_all &= text_equal(link->row, ends[i]) || text_equal(link->column, ends[i]);
        if (is_in_all && rows_vary(slow, "link"))
            return ends[i];
    }
    return NULL;
}

static void describe_slow_links(Rich *text, const Rows *matrices, const Rows *slow) {
    g_autoptr(Rows) affected = rows_new(matrices->schema);
    ROWS_FOREACH (const CollectiveMatrix, matrix, matrices)
        if (matrix->slow_links > 0)
            rows_add(affected, matrix);
    const CollectiveMatrix *worst = rows_smallest(affected, "slowest_of_median_pct");
    g_autoptr(GPtrArray) links = rows_group(slow, "source link");
    g_autoptr(GPtrArray) names = rows_distinct(slow, "link");
    rich_add(text, "*%s* in %s of %s", format_count(links->len, "link is slow", "links are slow"),
             format_integer((double)rows_length(affected)),
             format_count((double)rows_length(matrices), "test", "tests"));
    if (common_gpu(slow))
        rich_add(text, ", all of them to or from *%s*", common_gpu(slow));
    else if (!rows_vary(slow, "source"))
        rich_add(text, ": %s", text_list(names, MOST_NAMED));
    rich_add(text, ".");
    if (worst)
        rich_add(text, " The slowest is *%s* in %s%s, with %s where the median is %s.",
                 short_label(worst->slowest), short_label(worst->test), of_file(matrices, worst),
                 link_value(worst->slowest_gb_s, worst->slowest_ns),
                 link_value(worst->median_gb_s, worst->median_ns));
}

static void add_finding(Section *section, const Rows *matrices, const Rows *slow) {
    const CollectiveMatrix *worst = rows_smallest(matrices, "slowest_of_median_pct");
    const char *tests = format_count((double)rows_length(matrices), "test", "tests");
    Rich *text = section_paragraph(section, rich_new());
    if (rows_length(slow))
        describe_slow_links(text, matrices, slow);
    else if (worst)
        rich_add(text,
                 "*No link* stands out as slow in %s. The slowest has %s of its test's median "
                 "speed.",
                 tests, format_quantity(worst->slowest_of_median_pct, "%"));
    else
        rich_add(text, "In %s, there are too few links to tell a slow one from the rest.", tests);
    if (worst)
        section_tile(section, "Slowest link", worst->slowest_of_median_pct, "%",
                     intern_printf("of the median, %s", short_label(worst->slowest)));
}

void add_link_maps(const CollectivesView *view) {
    g_autoptr(Rows) matrices = rows_in(view->results, &collective_matrices_schema);
    g_autoptr(Rows) links = rows_in(view->results, &collective_links_schema);
    g_autoptr(Rows) slow =
        rows_sort(rows_keep_number(rows_copy(links), "slow", 1), "of_median_pct");
    g_autoptr(Rows) ranked = rows_sort(rows_copy(matrices), "slowest_of_median_pct");
    bool has_files = rows_vary(matrices, "source");
    add_finding(view->section, matrices, slow);
    if (rows_length(slow))
        section_table_of(view->section, "slow links", slow,
                         intern_printf("%slink test bandwidth_gb_s latency_ns of_median_pct",
                                       has_files ? "source " : ""),
                         MOST_SLOW, rich_printf("The slow links, the slowest first."));
    section_table_of(
        view->section, "link tests", has_files ? ranked : matrices,
        intern_printf("%stest links median_gb_s median_ns slowest slowest_of_median_pct",
                      has_files ? "label " : ""),
        MOST_TESTS, rich_printf("Each test of nvbandwidth, and its slowest link."));
}
