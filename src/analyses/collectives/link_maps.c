/* The part of the section on nvbandwidth's links: the slow ones by name, and heat maps. */
#include "analyses/collectives/parts.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/figure.h"
#include "table/format.h"

enum { MOST_MAPS = 4, MOST_HOST_MAPS = 2, MOST_NAMED = 3, MOST_SLOW = 16, MOST_TESTS = 24 };

/* With a link this far above the median, most of the others may be the slow ones. */
enum { UNEQUAL_PCT = 125 };

static Rows *links_of(const Rows *links, const CollectiveMatrix *matrix) {
    return rows_keep_number(rows_keep_text(rows_copy(links), "source", matrix->source), "matrix",
                            matrix->matrix);
}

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
    g_autoptr(GPtrArray) links = rows_group(slow, "source row column");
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

static void add_finding(const CollectivesView *view, const Rows *matrices, const Rows *slow) {
    Section *section = view->section;
    const CollectiveMatrix *worst = rows_smallest(matrices, "slowest_of_median_pct");
    g_autoptr(Rows) links = rows_in(view->results, &collective_links_schema);
    const CollectiveLink *fastest = rows_largest(links, "of_median_pct");
    const char *tests = format_count((double)rows_length(matrices), "test", "tests");
    Rich *text = section_paragraph(section, rich_new());
    if (rows_length(slow))
        describe_slow_links(text, matrices, slow);
    else if (worst && worst->slowest_of_median_pct <
                          100 - setting_number(view->settings, "collectives.slow_pct"))
        rich_add(text,
                 "The links' speeds spread widely, down to *%s* of the median for *%s* in %s%s.",
                 format_quantity(worst->slowest_of_median_pct, "%"), short_label(worst->slowest),
                 short_label(worst->test), of_file(matrices, worst));
    else if (worst && fastest && fastest->of_median_pct > UNEQUAL_PCT)
        rich_add(
            text,
            "The links are *of unequal speed*: in %s, most have %s of the speed of *%s*, or less.",
            short_label(fastest->test), format_quantity(1e4 / fastest->of_median_pct, "%"),
            short_label(fastest->link));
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

static void add_map(Section *section, const char *name, const Rows *links, const char *row_column,
                    Rich *caption) {
    const char *values = rows_largest(links, "bandwidth_gb_s") ? "bandwidth_gb_s" : "latency_ns";
    Node *figure = section_figure(section, name, &collective_links_schema, caption);
    figure->wide = text_equal(row_column, "test");
    /* The first row lacks its cell on the diagonal, so the columns' order must be given. */
    g_autoptr(Rows) by_column = rows_sort(rows_keep_present(rows_copy(links), "column"), "column");
    g_autoptr(GPtrArray) columns = rows_distinct(by_column, "column");
    g_ptr_array_add(columns, NULL);
    const Filter order[] = {{.column = "column", .values = (const char **)columns->pdata}, {0}};
    figure_draw(figure->chart, links,
                &(FigureSpec){.mark = FIGURE_HEATMAP,
                              .x = {.column = "column", .label = ""},
                              .y = {.column = row_column, .label = ""},
                              .color = {.column = values},
                              .where = order});
    figure->chart->color.min = 0; /* else equal links would differ in shade by their noise */
}

static bool is_one_direction_of_two(const char *test) {
    return test && (text_glob("*_read[12]", test) || text_glob("*_write[12]", test));
}

/* `matrices` are in order of interest. A matrix of one row is left to the map of its file. */
static void add_matrix_maps(Section *section, const Rows *matrices, const Rows *links) {
    size_t drawn = 0;
    ROWS_FOREACH (const CollectiveMatrix, matrix, matrices) {
        if (drawn == MOST_MAPS || is_one_direction_of_two(matrix->test))
            continue;
        g_autoptr(Rows) own = rows_sort(links_of(links, matrix), "row column");
        if (!rows_vary(own, "row"))
            continue;
        const char *name =
            intern_printf("%s%s", short_label(matrix->test), of_file(matrices, matrix));
        add_map(section, name, own, "row",
                rich_printf("%s of each link in %s, in nvbandwidth's rows and columns.",
                            has_value(matrix->median_ns) ? "Latency" : "Bandwidth", name));
        drawn++;
    }
}

/* The tests between one CPU and each GPU share a map, a row each. */
static void add_host_maps(Section *section, const Rows *matrices, const Rows *links) {
    g_autoptr(GPtrArray) files = rows_group(matrices, "source");
    for (unsigned i = 0; i < MIN(files->len, MOST_HOST_MAPS); i++) {
        const CollectiveMatrix *first = rows_at(files->pdata[i], 0);
        g_autoptr(Rows) own = rows_keep_text(rows_copy(links), "source", first->source);
        g_autoptr(GPtrArray) tests = rows_group(rows_keep_present(own, "bandwidth_gb_s"), "matrix");
        g_autoptr(Rows) host = rows_new(links->schema);
        for (unsigned k = 0; k < tests->len; k++) {
            const CollectiveLink *link = rows_at(tests->pdata[k], 0);
            if (text_equal(link->row, "CPU 0") && !rows_vary(tests->pdata[k], "row"))
                rows_extend(host, tests->pdata[k]);
        }
        if (rows_vary(host, "column"))
            add_map(section, intern_printf("host links%s", of_file(matrices, first)), host, "test",
                    rich_printf("Bandwidth between the CPU and each GPU%s, by test.",
                                of_file(matrices, first)));
    }
}

void add_link_maps(const CollectivesView *view) {
    g_autoptr(Rows) matrices = rows_in(view->results, &collective_matrices_schema);
    g_autoptr(Rows) links = rows_in(view->results, &collective_links_schema);
    g_autoptr(Rows) slow =
        rows_sort(rows_keep_number(rows_copy(links), "slow", 1), "of_median_pct");
    g_autoptr(Rows) ranked = rows_sort(rows_copy(matrices), "slowest_of_median_pct");
    bool has_files = rows_vary(matrices, "source");
    unsigned first = view->section->nodes->len;
    add_finding(view, matrices, slow);
    add_matrix_maps(view->section, ranked, links);
    add_host_maps(view->section, ranked, links);
    if (rows_length(slow))
        section_mark_finding(view->section, first, "collectives", WEIGHT_FAULT);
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
