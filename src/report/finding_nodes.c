#include "report/finding_nodes.h"

#include "base/intern.h"
#include "base/text.h"
#include "records/figure_data.h"
#include "report/finding_figure.h"

#include <string.h>

enum { MOST_STATED = 8, MOST_DRAWN = 5 };

Rich *finding_text(const Finding *finding) {
    Rich *text = rich_new();
    size_t length = 0;
    if (finding->emphasis && g_str_has_prefix(finding->text, finding->emphasis)) {
        rich_add_span(text, finding->emphasis, finding->has_failures == 1 ? TONE_BAD : TONE_STRONG,
                      NULL);
        length = strlen(finding->emphasis);
    }
    return rich_add(text, "%s", finding->text + length);
}

/* The weightiest first, and without those that an earlier report made of its own paragraphs. */
static Rows *computed_findings(const Dataset *results, const char *analysis) {
    g_autoptr(Rows) all = rows_keep_text(rows_in(results, &findings_schema), "analysis", analysis);
    Rows *computed = rows_new(&findings_schema);
    ROWS_FOREACH (const Finding, finding, all)
        if (finding->text && finding->kind && finding->source)
            rows_add(computed, finding);
    rows_sort(computed, "-weight");
    /* Raw files and their summary give one finding twice. */
    g_autoptr(GHashTable) stated = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < rows_length(computed);) {
        const Finding *finding = rows_at(computed, i);
        const char *numbers = intern_printf("%s %.3g %.3g %.3g %g", finding->kind, finding->ratio,
                                            finding->low, finding->high, finding->cases);
        const Finding *first = g_hash_table_lookup(stated, numbers);
        if (first && first->experiment != finding->experiment && finding->low < finding->high) {
            g_ptr_array_remove_index(computed->items, i);
            continue;
        }
        g_hash_table_insert(stated, (gpointer)numbers, (gpointer)finding);
        i++;
    }
    return computed;
}

void finding_nodes_add(const Presentation *presentation, const char *analysis) {
    Section *section = presentation->section;
    g_autoptr(Rows) findings = computed_findings(presentation->results, analysis);
    const Finding *first = rows_at(findings, 0);
    bool has_opening = first && first->has_failures != 1;
    /* The benchmarks' paragraph only counts them. */
    if (!has_opening || !text_equal(analysis, "benchmarks"))
        section_mark_finding(section, 0, analysis, WEIGHT_SUMMARY);
    g_autoptr(Rows) experiments =
        rows_keep_text(rows_in(presentation->results, &experiments_schema), "analysis", analysis);
    bool is_only_experiment = !rows_vary(experiments, "experiment");
    unsigned presented = section->nodes->len, stated = 0;
    ROWS_FOREACH (const Finding, finding, findings) {
        Node *paragraph = section_add(section, NODE_PARAGRAPH, finding_text(finding));
        paragraph->finding = g_memdup2(finding, sizeof *finding);
        /* The section's own paragraph names the failures. */
        if (finding->has_failures == 1 || ++stated > MOST_STATED)
            paragraph->outputs = 0;
        bool is_drawn =
            stated <= MOST_DRAWN && !figures_draw_file(presentation->settings, finding->source);
        const Node *figure =
            is_drawn ? finding_figure_add(section, presentation->results, finding) : NULL;
        paragraph->finding->figure = figure ? figure->id : NULL;
        if (!finding->chart && text_equal(finding->kind, FINDING_VALUES) && is_only_experiment)
            paragraph->finding->figure = section_next_figure(section, 0);
    }
    section_move_after_finding(section, presented);
    if (has_opening && presented &&
        ((const Node *)section->nodes->pdata[0])->kind == NODE_PARAGRAPH &&
        !((const Node *)section->nodes->pdata[0])->finding)
        array_move(section->nodes, 1, 0);
}
