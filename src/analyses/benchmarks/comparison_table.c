/* A comparison as a table: a row for each case and a column for each variant. */
#include "analyses/benchmarks/comparison_view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/name_words.h"
#include "table/format.h"

enum { MOST_VARIANTS = 7, MOST_SPEEDUP_COLUMNS = 2, HEADER_LENGTH = 24 };

static const void *find_row(const Rows *rows, const char *id, const char *text) {
    const Column *column = rows ? schema_column(rows->schema, id) : NULL;
    for (size_t i = 0; rows && i < rows_length(rows); i++)
        if (cell_text(rows_at(rows, i), column) == text)
            return rows_at(rows, i);
    return NULL;
}

static void add_value(Grid *grid, const VariantValue *value) {
    if (value && value->failure)
        grid_text(grid, "failed")->tone = TONE_BAD;
    else if (value && has_value(value->value))
        grid_text(grid, format_quantity(value->value, value->unit))->tone =
            value->best == 1 ? TONE_STRONG : TONE_PLAIN;
    else
        grid_text(grid, NULL);
}

/* A speed-up whose interval holds 1 is muted. */
static void add_speedup(Grid *grid, const CaseSpeedup *row, bool with_interval) {
    bool has_interval = row && has_value(row->ci_low);
    Cell *cell = grid_text(grid, row ? format_quantity(row->speedup, "x") : NULL);
    if (has_interval && row->ci_low <= 1 && row->ci_high >= 1)
        cell->tone = TONE_MUTED;
    if (with_interval)
        grid_text(grid, has_interval ? intern_printf("%s to %s", format_number(row->ci_low),
                                                     format_number(row->ci_high))
                                     : NULL)
            ->tone = TONE_MUTED;
}

static Grid *start_table(const ComparisonView *view, Rich *caption, bool is_complete) {
    Node *table = section_table(view->section, intern_printf("%s table", view->name),
                                &benchmark_comparison_schema, caption);
    table->is_complete = is_complete;
    return table->grid;
}

static Rich *caption_of(const ComparisonView *view) {
    const VariantValue *first = rows_at(view->values, 0);
    return rich_printf("%s, with the best in bold. The reference is %s.",
                       metric_title(first->metric), text_shorten(view->variants->pdata[0], 60));
}

static void add_single_case(const ComparisonView *view) {
    const VariantValue *first = rows_at(view->values, 0);
    bool has_intervals = rows_largest(view->speedups, "ci_low") != NULL;
    g_autoptr(GPtrArray) labels = g_ptr_array_copy((GPtrArray *)view->variants, NULL, NULL);
    Rich *caption = caption_of(view);
    if (first->case_name)
        rich_add(caption, " The case is %s.", text_shorten(name_in_sentence(first->case_name), 80));
    explain_shared_words(caption, strip_shared_words(labels));
    Grid *grid =
        start_table(view, caption_say_if_cut(caption, labels->len, view->most_rows, "variants"),
                    labels->len <= view->most_rows);
    grid_column(
        grid, dimension_is_unnamed(first->dimension) ? "Argument" : metric_title(first->dimension),
        GRID_TEXT);
    grid_column(grid, metric_title(first->metric), GRID_NUMBER);
    grid_column(grid, speedup_title(first), GRID_NUMBER);
    grid_mark_main_column(grid);
    if (has_intervals)
        grid_number_columns(grid, "95% interval|p");
    for (unsigned i = 0; i < MIN(labels->len, view->most_rows); i++) {
        const char *variant = view->variants->pdata[i];
        const CaseSpeedup *row = find_row(view->speedups, "candidate", variant);
        grid_text(grid, labels->pdata[i]);
        add_value(grid, find_row(view->values, "variant", variant));
        add_speedup(grid, row, has_intervals);
        if (has_intervals)
            grid_text(grid, row ? format_p(row->p) : NULL);
    }
}

/* Which columns a table of many cases has. */
typedef struct {
    GPtrArray *variants; /* the reference, then candidates */
    bool has_speedups, has_intervals, has_p;
} Columns;

/* Where not all fit, the reference and the best candidates. */
static GPtrArray *choose_variants(const ComparisonView *view) {
    if (view->variants->len <= MOST_VARIANTS)
        return g_ptr_array_copy((GPtrArray *)view->variants, NULL, NULL);
    g_autoptr(Rows) best = rows_keep_first(rows_copy(view->means), MOST_VARIANTS - 1);
    GPtrArray *variants = rows_distinct(best, "candidate");
    g_ptr_array_insert(variants, 0, view->variants->pdata[0]);
    return variants;
}

static void add_headers(Grid *grid, const Columns *columns, const char *speedup) {
    grid_column(grid, "Case", GRID_TEXT);
    for (unsigned i = 0; i < columns->variants->len; i++) {
        grid_column(grid, text_shorten(columns->variants->pdata[i], HEADER_LENGTH), GRID_NUMBER);
        if (i > 0 && columns->has_speedups)
            grid_column(grid, speedup, GRID_NUMBER);
        if (i == 1)
            grid_mark_main_column(grid);
        if (i > 0 && columns->has_intervals)
            grid_column(grid, "95% interval", GRID_NUMBER);
    }
    if (columns->has_p)
        grid_column(grid, "p", GRID_NUMBER);
}

static void add_case(Grid *grid, const Columns *columns, const Rows *values, const Rows *speedups) {
    const CaseSpeedup *row = NULL;
    for (unsigned i = 0; i < columns->variants->len; i++) {
        add_value(grid, find_row(values, "variant", columns->variants->pdata[i]));
        row = find_row(speedups, "candidate", columns->variants->pdata[i]);
        if (i > 0 && columns->has_speedups)
            add_speedup(grid, row, columns->has_intervals);
    }
    if (columns->has_p)
        grid_text(grid, row ? format_p(row->p) : NULL);
}

static void add_means(Grid *grid, const Columns *columns, const ComparisonView *view) {
    const VariantValue *first = rows_at(view->values, 0);
    grid_text(grid, columns->has_speedups
                        ? "Geometric mean"
                        : intern_printf("%s (geometric mean)", speedup_title(first)));
    grid_mark_total(grid);
    grid_text(grid, "");
    for (unsigned i = 1; i < columns->variants->len; i++) {
        const MeanSpeedup *mean = find_row(view->means, "candidate", columns->variants->pdata[i]);
        if (columns->has_speedups)
            grid_text(grid, "");
        grid_text(grid, mean ? format_quantity(mean->geomean, "x") : NULL)->tone = TONE_STRONG;
        if (columns->has_intervals)
            grid_text(grid, "");
    }
    if (columns->has_p)
        grid_text(grid, "");
}

static void add_cases(const ComparisonView *view) {
    g_autoptr(GPtrArray) variants = choose_variants(view);
    Columns columns = {.variants = variants,
                       .has_speedups = variants->len <= 2 + MOST_SPEEDUP_COLUMNS};
    columns.has_intervals =
        variants->len <= 1 + MOST_SPEEDUP_COLUMNS && rows_largest(view->speedups, "ci_low");
    columns.has_p = columns.has_intervals && variants->len == 2;
    g_autoptr(GPtrArray) cases = rows_group(view->values, "case");
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (unsigned i = 0; i < MIN(cases->len, view->most_rows); i++) {
        const VariantValue *first = rows_at(cases->pdata[i], 0);
        const char *name = first->case_label ? first->case_label : first->case_name;
        g_ptr_array_add(labels, (gpointer)(name ? name : MISSING_TEXT));
    }
    Rich *caption = caption_of(view);
    if (columns.has_intervals)
        rich_add(caption, " A ratio is grey where its interval includes 1.");
    if (variants->len < view->variants->len)
        rich_add(caption, " The best %s of %s candidates.", format_integer(variants->len - 1),
                 format_integer(view->variants->len - 1));
    explain_shared_words(caption, strip_shared_words(labels));
    Grid *grid =
        start_table(view, caption_say_if_cut(caption, cases->len, view->most_rows, "cases"),
                    cases->len <= view->most_rows && variants->len == view->variants->len &&
                        columns.has_speedups);
    add_headers(grid, &columns, speedup_title(rows_at(view->values, 0)));
    for (unsigned i = 0; i < labels->len; i++) {
        const VariantValue *first = rows_at(cases->pdata[i], 0);
        g_autoptr(Rows) speedups =
            rows_keep_text(rows_copy(view->speedups), "case", first->case_name);
        grid_text(grid, labels->pdata[i]);
        add_case(grid, &columns, cases->pdata[i], speedups);
    }
    add_means(grid, &columns, view);
}

void comparison_add_table(const ComparisonView *view) {
    if (rows_vary(view->values, "case"))
        add_cases(view);
    else
        add_single_case(view);
}
