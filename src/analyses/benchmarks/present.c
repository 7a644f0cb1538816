#include "analyses/benchmarks/comparison_view.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "records/figure_data.h"
#include "records/name_words.h"
#include "records/provenance.h"
#include "stats/summary.h"
#include "table/format.h"
#include "table/units.h"

enum {
    FEW_FILES = 3,
    FEWEST_FOR_VARIATION = 4,
    NAME_LENGTH = 70,
    MOST_METRICS = 6,
    MOST_MOVED_FILES = 100
};

/* The rows that have a variation, the largest first. */
static Rows *by_variation(const Rows *mains) {
    return rows_sort(rows_keep_present(rows_copy(mains), "cv_pct"), "-cv_pct");
}

static const char *short_label(const Benchmark *benchmark) {
    return text_shorten(name_in_sentence(benchmark_label(benchmark)), NAME_LENGTH);
}

static const char *values_in_words(const Benchmark *benchmark) {
    UnitKind kind = unit_parse(benchmark->unit).kind;
    if (kind == UNIT_TIME)
        return "times";
    return kind == UNIT_RATE ? "throughputs" : "values";
}

/* The span of the commonest unit. */
static void add_span(Rich *text, const Rows *mains) {
    g_autoptr(Rows) measured = rows_keep_present(rows_copy(mains), "value");
    g_autoptr(GPtrArray) kinds = rows_group(measured, "metric unit");
    const Rows *commonest = groups_largest(kinds);
    if (!commonest)
        return;
    const Benchmark *least = rows_smallest(commonest, "value");
    const Benchmark *most = rows_largest(commonest, "value");
    if (least == most)
        rich_add(text, "; “%s” %s *%s*", short_label(most),
                 text_equal(most->metric, "time") ? "takes" : "gives",
                 format_quantity(most->value, most->unit));
    else
        rich_add(text, ", with %s from %s to %s", values_in_words(most),
                 format_quantity(least->value, least->unit),
                 format_quantity(most->value, most->unit));
}

/* A mean of unrelated benchmarks is no headline, so it is only a macro. */
static void add_mean_macro(Section *section, const Rows *mains) {
    g_autoptr(Rows) timed =
        rows_keep_text(rows_keep_text(rows_copy(mains), "metric", "time"), "unit", "s");
    g_autoptr(GArray) times = rows_numbers(timed, "value");
    section_macro(section, "Benchmark time", stats_geometric_mean(doubles(times), times->len), "s",
                  times->len > 1 ? intern_printf("geomean of %s", format_integer(times->len))
                                 : NULL);
}

/* Some harnesses save nothing of a failure, so it cannot be said that there was none. */
static const char *failures_in_words(const Dataset *results, double failures) {
    if (failures > 0)
        return intern_printf("%s failed", format_integer(failures));
    g_autoptr(Rows) findings =
        rows_keep_text(rows_in(results, &findings_schema), "analysis", "benchmarks");
    return rows_sum(findings, "has_failures") > 0 ? "some with errors" : "no failure recorded";
}

static void add_finding(Section *section, const Dataset *results, const Rows *files,
                        const Rows *mains) {
    g_autoptr(Rows) failed = rows_keep_present(rows_copy(mains), "failure");
    g_autoptr(Rows) varying = by_variation(mains);
    double count = (double)rows_length(mains), failures = (double)rows_length(failed);
    Rich *text = section_paragraph(section, rich_new());
    comparisons_add_tile(section, results);
    rich_add(text, "*%s*", format_count(count, "benchmark", "benchmarks"));
    if (rows_length(files) > 1)
        rich_add(text, " in %s", format_count((double)rows_length(files), "file", "files"));
    add_span(text, mains);
    if (failures > 0) {
        rich_add_span(rich_add(text, "; "), intern_printf("%s failed", format_integer(failures)),
                      TONE_BAD, NULL);
        rich_add(text, " (%s%s)", short_label(rows_at(failed, 0)), failures > 1 ? " and more" : "");
    }
    const Benchmark *noisiest = rows_at(varying, 0);
    if (rows_length(varying) > 1)
        rich_add(text, ". Repeats typically vary by *%s*, and most in “%s” (%s)",
                 format_quantity(rows_median(varying, "cv_pct"), "%"), short_label(noisiest),
                 percent_text(noisiest->cv_pct));
    else if (noisiest)
        rich_add(text, ". The repeats of “%s” vary by *%s*", short_label(noisiest),
                 percent_text(noisiest->cv_pct));
    rich_add(text, ".");
    add_mean_macro(section, mains);
    section_tile(section, "Benchmarks", count, NULL, failures_in_words(results, failures));
    section_tile(section, "Typical variation", rows_median(varying, "cv_pct"), "%",
                 "between repeats");
}

/* The files in which something changed, in the order of `sources`; then the others in their order.
 */
static Rows *changed_files_first(const Rows *files, const GPtrArray *sources) {
    Rows *ordered = rows_copy(files);
    unsigned placed = 0;
    for (unsigned s = 0; s < MIN(sources->len, MOST_MOVED_FILES); s++)
        for (unsigned i = placed; i < ordered->items->len; i++)
            if (((const BenchmarkFile *)rows_at(ordered, i))->source == sources->pdata[s])
                array_move(ordered->items, i, placed++);
    return ordered;
}

/* The first `changed` files, those with failures, then the largest of each harness, then their
 * second largest, and so on. */
static GHashTable *files_in_detail(const Rows *files, size_t changed, size_t most) {
    GHashTable *chosen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < MIN(MIN(changed, most), rows_length(files)); i++)
        g_hash_table_add(chosen, rows_at(files, i));
    g_autoptr(Rows) sorted = rows_sort(rows_copy(files), "-failed -benchmarks");
    ROWS_FOREACH (BenchmarkFile, file, sorted)
        if (file->failed > 0 && g_hash_table_size(chosen) < most)
            g_hash_table_add(chosen, file);
    g_autoptr(GPtrArray) harnesses = rows_group(sorted, "harness");
    for (size_t rank = 0; rank < most; rank++)
        for (unsigned i = 0; i < harnesses->len && g_hash_table_size(chosen) < most; i++)
            if (rows_at(harnesses->pdata[i], rank))
                g_hash_table_add(chosen, rows_at(harnesses->pdata[i], rank));
    return chosen;
}

/* How each of the user's own tables was understood, once for tables that are alike. */
static void add_understandings(Section *section, const Dataset *results, const Rows *files) {
    g_autoptr(Rows) inputs = rows_keep_present(rows_in(results, &inputs_schema), "understood");
    g_autoptr(GPtrArray) alike = rows_group(inputs, "understood");
    g_autoptr(GPtrArray) sources = rows_group(files, "source");
    g_autoptr(GHashTable) by_source = groups_by_text(sources, "source");
    Rich *text = NULL;
    for (unsigned i = 0, shown = 0; i < alike->len && shown < FEW_FILES; i++) {
        const InputRow *input = rows_at(alike->pdata[i], 0);
        size_t others = rows_length(alike->pdata[i]) - 1;
        if (!input->path || !g_hash_table_contains(by_source, input->path))
            continue;
        text = text ? text : section_paragraph(section, rich_new());
        const char *label = path_part(input->path, 0);
        const char *subject = others ? intern_printf("%s and %zu more were", label, others)
                                     : intern_printf("%s was", label);
        rich_add_span(text,
                      intern_printf("%s%s read as %s.", shown++ ? " " : "", subject,
                                    text_shorten(input->understood, 300)),
                      TONE_MUTED, NULL);
    }
}

/* Whether the comparisons above show every value of the file. */
static bool is_shown_by_comparisons(const Dataset *results, const BenchmarkFile *file,
                                    const Rows *all) {
    g_autoptr(Rows) compared =
        rows_keep_text(rows_in(results, &benchmark_variants_schema), "source", file->source);
    g_autoptr(Rows) directed = rows_keep_present(rows_copy(all), "better");
    g_autoptr(Rows) inputs = rows_keep_text(rows_in(results, &inputs_schema), "path", file->source);
    return rows_length(rows_keep_present(inputs, "understood")) > 0 &&
           rows_length(compared) >= rows_length(directed) &&
           comparisons_show(results, file->source);
}

/* A harness's further metrics mostly follow from its time, but a user's own each get figures. */
static void add_figures(const FileView *view, const BenchmarkFile *file, bool roomy) {
    g_autoptr(Rows) rest = add_sweep_figures(view, roomy ? 6 : 2);
    if (roomy || 2 * rows_length(rest) > rows_length(view->mains))
        add_value_figures(view, rest, roomy ? 3 : 1);
    g_autoptr(Rows) others = rows_keep_number(rows_copy(view->all), "main", 0);
    g_autoptr(GPtrArray) metrics = rows_group(rows_keep_present(others, "better"), "metric");
    for (unsigned i = 0; file->is_own_table == 1 && i < MIN(metrics->len, MOST_METRICS); i++) {
        FileView further = *view;
        further.mains = metrics->pdata[i];
        g_autoptr(Rows) unswept = add_sweep_figures(&further, 1);
        add_value_figures(&further, unswept, 1);
    }
}

static bool has_charted_finding(const Dataset *results, const BenchmarkFile *file) {
    g_autoptr(Rows) findings =
        rows_keep_text(rows_in(results, &findings_schema), "source", file->source);
    return rows_length(rows_keep_present(findings, "chart")) > 0;
}

/* `view` has what all files share. */
static void add_file(const Presentation *presentation, FileView view, const BenchmarkFile *file,
                     size_t file_count) {
    g_autoptr(Rows) all =
        rows_keep_text(rows_in(presentation->results, &benchmarks_schema), "source", file->source);
    g_autoptr(Rows) mains = rows_keep_number(rows_copy(all), "main", 1);
    view.label = file->label ? file->label : MISSING_TEXT;
    view.all = all;
    view.mains = mains;
    /* The collectives section shows nvbandwidth's matrices. */
    if (!rows_length(mains) || (text_equal(file->harness, "nvbandwidth") && file->failed == 0))
        return;
    bool is_compared = !pasts_have_baseline(view.pasts, mains) &&
                       is_shown_by_comparisons(presentation->results, file, all);
    g_autoptr(Rows) undirected = rows_keep_text(rows_copy(all), "better", NULL);
    if (is_compared && !rows_length(undirected))
        return;
    if (file_count > 1 || dataset_find(presentation->results, &benchmark_variants_schema))
        section_heading(view.section,
                        intern_printf("%s (%s)", text_shorten(view.label, NAME_LENGTH),
                                      file->harness ? file->harness : MISSING_TEXT));
    unsigned undrawn = view.section->nodes->len;
    if (!is_compared && !figures_draw_file(presentation->settings, file->source))
        add_figures(&view, file, file_count <= FEW_FILES);
    if (view.section->nodes->len == undrawn + 1 && !presentation->is_customised &&
        !pasts_have_baseline(view.pasts, mains) && has_charted_finding(presentation->results, file))
        ((Node *)view.section->nodes->pdata[undrawn])->outputs = IN_PAPER_FILES;
    add_benchmark_table(&view, (size_t)setting_number(presentation->settings, "benchmarks.rows"));
}

/* For the page of all rows: one table of the files that have no part of their own. */
static void add_other_files(const Presentation *presentation, FileView view, const Rows *files,
                            GHashTable *in_detail) {
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const BenchmarkFile, file, files)
        if (!g_hash_table_contains(in_detail, file))
            g_hash_table_add(sources, (gpointer)file->source);
    g_autoptr(Rows) benchmarks = rows_in(presentation->results, &benchmarks_schema);
    g_autoptr(Rows) all = rows_new(&benchmarks_schema);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        if (g_hash_table_contains(sources, benchmark->source))
            rows_add(all, benchmark);
    g_autoptr(Rows) mains = rows_keep_number(rows_copy(all), "main", 1);
    view.label = "the other files";
    view.all = all;
    view.mains = mains;
    view.has_several_files = true;
    section_heading(view.section, "Other files");
    add_benchmark_table(&view, rows_length(mains));
}

/* A rough share of a page. */
static double height_in_pdf(const Node *node) {
    if (node->chart)
        return node->wide ? 0.36 : 0.18;
    return node->grid ? 0.09 + 0.021 * (double)grid_height(node->grid) : 0.04;
}

/* A PDF is for reading through, so details beyond a few pages are left to the page. */
static void limit_pdf(Section *section) {
    const double most_pages = 2.2;
    double pages = 0;
    unsigned cut = 0, left_out = 0;
    for (; cut < section->nodes->len; cut++) {
        const Node *node = section->nodes->pdata[cut];
        pages += node->outputs & IN_PDF ? height_in_pdf(node) : 0;
        if (pages > most_pages)
            break;
    }
    while (cut < section->nodes->len && cut > 1 &&
           !((Node *)section->nodes->pdata[cut - 1])->grid &&
           !((Node *)section->nodes->pdata[cut - 1])->chart)
        cut--;
    for (unsigned i = cut; i < section->nodes->len; i++) {
        Node *node = section->nodes->pdata[i];
        left_out += node->outputs & IN_PDF && (node->chart || node->grid);
        node->outputs &= ~(unsigned)IN_PDF;
    }
    if (left_out)
        section_add(
            section, NODE_PARAGRAPH,
            rich_printf("The HTML report has %s.",
                        format_count(left_out, "more figure or table", "more figures and tables")))
            ->outputs = IN_PDF;
}

static void add_variation(const Presentation *presentation, const Rows *mains, bool needs_heading) {
    Section *section = presentation->section;
    g_autoptr(Rows) sampled = rows_keep_present(by_variation(mains), "samples");
    for (unsigned i = sampled->items->len; i-- > 0;) {
        const Benchmark *benchmark = rows_at(sampled, i);
        if (figures_draw_file(presentation->settings, benchmark->source))
            g_ptr_array_remove_index(sampled->items, i);
    }
    if (needs_heading && rows_length(sampled) >= FEWEST_FOR_VARIATION)
        section_heading(section, "Variation");
    if (rows_length(sampled) >= FEWEST_FOR_VARIATION)
        add_variation_figure(section, sampled);
}

void benchmarks_present(const Presentation *presentation) {
    Section *section = presentation->section;
    g_autoptr(Rows) files = rows_in(presentation->results, &benchmark_files_schema);
    g_autoptr(Rows) mains =
        rows_keep_number(rows_in(presentation->results, &benchmarks_schema), "main", 1);
    add_finding(section, presentation->results, files, mains);
    add_understandings(section, presentation->results, files);
    unsigned uncompared = section->nodes->len;
    comparisons_present(presentation);
    if (rows_length(files) > 1)
        add_variation(presentation, mains, section->nodes->len > uncompared);
    if (rows_length(files) > 1)
        add_file_table(section, files);
    size_t most = (size_t)setting_number(presentation->settings, "benchmarks.files");
    if (rows_length(files) > most)
        section_paragraph(section, rich_printf("Details follow for %s of the %s files; the setting "
                                               "benchmarks.files shows more.",
                                               format_integer((double)most),
                                               format_integer((double)rows_length(files))));
    g_autoptr(GHashTable) pasts = benchmark_pasts(presentation);
    FileView view = {.section = section,
                     .pasts = pasts,
                     .is_whole = rows_length(files) <= most || section->shows_all_rows};
    g_autoptr(Rows) changed = rows_copy(mains);
    rows_keep_first(changed, pasts_put_changed_first(pasts, changed));
    g_autoptr(GPtrArray) changed_sources = rows_distinct(changed, "source");
    g_autoptr(Rows) ordered = changed_files_first(files, changed_sources);
    g_autoptr(GHashTable) chosen = files_in_detail(ordered, changed_sources->len, most);
    ROWS_FOREACH (const BenchmarkFile, file, ordered)
        if (g_hash_table_contains(chosen, file))
            add_file(presentation, view, file, rows_length(files));
    if (section->shows_all_rows && rows_length(files) > most)
        add_other_files(presentation, view, files, chosen);
    if (rows_length(files) == 1)
        add_variation(presentation, mains, true);
    bool is_asked_for_more = most > USUAL_FILES || presentation->is_customised ||
                             setting_number(presentation->settings, "benchmarks.rows") > USUAL_ROWS;
    if (!is_asked_for_more)
        limit_pdf(section);
}
