#include "analyses/benchmarks/comparison_view.h"

#include "analyses/benchmarks/variants.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/figure_data.h"
#include "table/format.h"
#include "table/units.h"

enum {
    MOST_COMPARISONS = 6,
    MOST_METRICS = 6,
    MOST_SENTENCES = 3,
    MOST_CASES = 40,
    MOST_CASES_OF_JOBS = 20,
    NAME_LENGTH = 50
};

static bool measures_speed(const VariantValue *value) {
    UnitKind kind = unit_parse(value->unit).kind;
    return kind == UNIT_TIME || kind == UNIT_RATE ||
           text_is_one_of(value->metric, "time|throughput|latency");
}

const char *speedup_title(const VariantValue *value) {
    return measures_speed(value) ? "Speed-up" : "Improvement";
}

/* A group of VariantValue rows for each comparison. */
static GPtrArray *list_comparisons(const Dataset *results, bool of_jobs) {
    g_autoptr(Rows) all = rows_in(results, &benchmark_variants_schema);
    g_autoptr(Rows) wanted = rows_new(&benchmark_variants_schema);
    ROWS_FOREACH (const VariantValue, value, all)
        if (text_equal(value->dimension, BY_JOB) == of_jobs && value->variant && value->metric &&
            value->scope && value->dimension)
            rows_add(wanted, value);
    return rows_group(wanted, "scope dimension");
}

/* Its metrics, with times and throughputs first. */
static GPtrArray *list_metrics(const Rows *comparison) {
    GPtrArray *metrics = rows_group(comparison, "metric unit");
    static const char *const leading[] = {"throughput", "time"};
    for (size_t k = 0; k < G_N_ELEMENTS(leading); k++)
        for (unsigned i = 0; i < metrics->len; i++)
            if (text_equal(((const VariantValue *)rows_at(metrics->pdata[i], 0))->metric,
                           leading[k]))
                array_move(metrics, i, 0);
    return metrics;
}

static Rows *rows_of_metric(const Dataset *results, const Schema *schema,
                            const VariantValue *like) {
    Rows *rows = rows_keep_text(rows_in(results, schema), "scope", like->scope);
    rows_keep_text(rows_keep_text(rows, "dimension", like->dimension), "metric", like->metric);
    return rows_keep_present(rows_keep_present(rows, "candidate"), "reference");
}

static Rows *means_of(const Dataset *results, const VariantValue *like) {
    return rows_sort(rows_of_metric(results, &benchmark_speedups_schema, like), "-geomean");
}

static const char *short_name(const char *variant) {
    return text_shorten(variant, NAME_LENGTH);
}

/* ---- Sentences ---- */

static void add_range(Rich *text, const MeanSpeedup *mean, const Rows *speedups, bool is_speed) {
    if (mean->cases > 1) {
        const char *worst = format_quantity(mean->worst, "x"),
                   *best = format_quantity(mean->best, "x");
        if (mean->worse_cases > 0)
            rich_add(text, " on average (%s to %s), but %s in %s of %s cases", worst, best,
                     is_speed ? "slower" : "worse", format_integer(mean->worse_cases),
                     format_integer(mean->cases));
        else
            rich_add(text, " (%s to %s in %s cases)", worst, best, format_integer(mean->cases));
        return;
    }
    g_autoptr(Rows) own = rows_keep_text(rows_copy(speedups), "candidate", mean->candidate);
    const CaseSpeedup *only = rows_at(rows_keep_present(own, "ci_low"), 0);
    if (only)
        rich_add(text, " (95%% interval: %s to %s)", format_quantity(only->ci_low, "x"),
                 format_quantity(only->ci_high, "x"));
}

/* The sentence names the metric, unless it is the comparison's leading one and a speed. */
static void add_sentence(Rich *text, const Dataset *results, const VariantValue *like,
                         const MeanSpeedup *mean, bool is_leading) {
    g_autoptr(Rows) speedups = rows_of_metric(results, &benchmark_comparison_schema, like);
    const char *space = text->spans->len ? " " : "";
    bool is_speed = measures_speed(like);
    if (is_speed && is_leading)
        rich_add(text, "%s", space);
    else
        rich_add(text, "%sFor %s, ", space, metric_in_words(like->metric));
    rich_add(text, is_speed ? "%s is *%s* as fast as %s" : "%s is *%s* as good as %s",
             short_name(mean->candidate), format_quantity(mean->geomean, "x"),
             short_name(mean->reference));
    add_range(text, mean, speedups, is_speed);
    rich_add(text, ".");
}

static const char *detail_of(const MeanSpeedup *mean) {
    if (mean->cases == 1)
        return intern_printf("over %s", text_shorten(mean->reference, 24));
    return intern_printf("over %s, geomean of %s", text_shorten(mean->reference, 16),
                         format_integer(mean->cases));
}

/* The computed finding about this dimension and metric; or NULL. */
static const Finding *finding_about(const Dataset *results, const VariantValue *like) {
    g_autoptr(Rows) findings =
        rows_keep_text(rows_in(results, &findings_schema), "metric", like->metric);
    bool is_by_file = text_equal(like->dimension, BY_FILE);
    ROWS_FOREACH (const Finding, finding, findings) {
        bool is_ranking = text_equal(finding->kind, FINDING_COMPARISON);
        if (is_ranking && (is_by_file || text_equal(finding->dimension, like->dimension)))
            return finding;
    }
    return NULL;
}

static bool is_doubtful(const Dataset *results, const VariantValue *like) {
    g_autoptr(Rows) rows =
        rows_keep_number(rows_in(results, &experiments_schema), "is_doubtful", 1);
    return rows_length(rows_keep_text(rows, "dimension", like->dimension)) > 0;
}

void comparisons_add_tile(Section *section, const Dataset *results) {
    g_autoptr(GPtrArray) comparisons = list_comparisons(results, false);
    if (!comparisons->len)
        return;
    g_autoptr(GPtrArray) metrics = list_metrics(comparisons->pdata[0]);
    const VariantValue *like = rows_at(metrics->pdata[0], 0);
    g_autoptr(Rows) means = means_of(results, like);
    const MeanSpeedup *best = rows_at(means, 0);
    if (!best)
        return;
    const char *label =
        intern_printf("%s of %s", speedup_title(like), text_shorten(best->candidate, 20));
    /* Beside a headline, another number would only confuse. */
    const Finding *finding = finding_about(results, like);
    if (finding && format_quantity(finding->ratio, "x") == format_quantity(best->geomean, "x") &&
        !is_doubtful(results, like))
        section_tile(section, label, best->geomean, "x", detail_of(best));
    else
        section_macro(section, label, best->geomean, "x", detail_of(best));
}

/* ---- The parts of one comparison ---- */

static const char *dimension_words(const char *dimension) {
    if (text_equal(text_without_digits(dimension), NAME_PART_KEY))
        return "name";
    return dimension_is_unnamed(dimension) ? "argument" : dimension;
}

static GPtrArray *list_variants(const Rows *values) {
    g_autoptr(Rows) sorted = rows_sort(rows_copy(values), "-is_reference");
    return rows_distinct(sorted, "variant");
}

/* The harness derives these from the time, so their figures would repeat its own. */
static bool repeats_time(const char *metric) {
    return text_is_one_of(metric, "cpu_time|bytes_per_second|items_per_second");
}

static void add_metric(const Presentation *presentation, const Rows *values, size_t most_rows,
                       bool is_leading) {
    Section *section = presentation->section;
    const Dataset *results = presentation->results;
    const VariantValue *like = rows_at(values, 0);
    g_autoptr(Rows) means = means_of(results, like);
    g_autoptr(Rows) speedups = rows_of_metric(results, &benchmark_comparison_schema, like);
    g_autoptr(GPtrArray) variants = list_variants(values);
    const Finding *finding =
        text_equal(like->dimension, BY_JOB) ? NULL : finding_about(results, like);
    bool is_said = finding && rows_length(means) == 1 &&
                   ((const MeanSpeedup *)rows_at(means, 0))->cases == finding->cases;
    if (!is_said && !is_doubtful(results, like)) {
        Rich *text = section_paragraph(section, rich_new());
        for (size_t i = 0; i < MIN(rows_length(means), MOST_SENTENCES); i++)
            add_sentence(text, results, like, rows_at(means, i), is_leading);
    }
    ComparisonView view = {
        .section = section,
        .name = intern_printf("%s %s by %s", like->scope, like->metric, like->dimension),
        .values = values,
        .speedups = speedups,
        .means = means,
        .variants = variants,
        .most_rows = section_limit(section, most_rows)};
    ROWS_FOREACH (const MeanSpeedup, mean, means)
        section_macro(section,
                      intern_printf("%s %s %s", like->scope, like->metric, mean->candidate),
                      mean->geomean, "x", detail_of(mean));
    unsigned undrawn = section->nodes->len;
    if (!figures_draw_file(presentation->settings, like->source))
        comparison_add_figure(&view);
    /* The finding has its own chart of these values. */
    if (finding && section->nodes->len > undrawn && !presentation->is_customised)
        ((Node *)section->nodes->pdata[undrawn])->outputs = IN_PAPER_FILES;
    comparison_add_table(&view);
}

static void add_comparison(const Presentation *presentation, const Rows *values, size_t most_rows) {
    Section *section = presentation->section;
    const VariantValue *first = rows_at(values, 0);
    g_autoptr(GPtrArray) variants = list_variants(values);
    bool is_of_one_file = !rows_vary(values, "source") && !text_equal(first->dimension, BY_JOB);
    if (is_of_one_file)
        section_heading(section, intern_printf("%s by %s", short_name(first->scope),
                                               dimension_words(first->dimension)));
    else
        section_heading(section,
                        intern_printf("By %s, against %s", dimension_words(first->dimension),
                                      short_name(variants->pdata[0])));
    g_autoptr(GPtrArray) metrics = list_metrics(values);
    unsigned shown = 0;
    for (unsigned i = 0; i < metrics->len && shown < section_limit(section, MOST_METRICS); i++) {
        const VariantValue *like = rows_at(metrics->pdata[i], 0);
        if (i > 0 && repeats_time(like->metric))
            continue;
        add_metric(presentation, metrics->pdata[i], most_rows, i == 0);
        shown++;
    }
}

static void add_comparisons(const Presentation *presentation, size_t most_rows, bool of_jobs) {
    g_autoptr(GPtrArray) comparisons = list_comparisons(presentation->results, of_jobs);
    size_t most = section_limit(presentation->section, MOST_COMPARISONS);
    for (unsigned i = 0; i < MIN(comparisons->len, most); i++)
        add_comparison(presentation, comparisons->pdata[i], most_rows);
    if (comparisons->len > most)
        section_paragraph(presentation->section,
                          rich_printf("The table benchmark_speedups has %s.",
                                      format_count(comparisons->len - MOST_COMPARISONS,
                                                   "more comparison", "more comparisons")));
}

void comparisons_present(const Presentation *presentation) {
    size_t rows = (size_t)setting_number(presentation->settings, "benchmarks.rows");
    add_comparisons(presentation, MAX(rows, MOST_CASES), false);
}

void comparisons_present_jobs(const Presentation *presentation) {
    add_comparisons(presentation, MOST_CASES_OF_JOBS, true);
}

bool comparisons_show(const Dataset *results, const char *source) {
    g_autoptr(GPtrArray) comparisons = list_comparisons(results, false);
    for (unsigned i = 0; i < MIN(comparisons->len, MOST_COMPARISONS); i++)
        if (rows_length(rows_keep_text(comparisons->pdata[i], "source", source)))
            return true;
    return false;
}
