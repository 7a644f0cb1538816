#include "report/headline.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/changes.h"
#include "report/finding_nodes.h"
#include "report/verdict_sentence.h"

#include <string.h>

enum { MOST_LISTED = 4, LONGEST_LEAD = 150 };

typedef struct {
    Section *section;
    Node *paragraph;
} Statement;

static int compare_weights(gconstpointer a, gconstpointer b) {
    return number_compare_falling(((const Statement *)a)->paragraph->finding->weight,
                                  ((const Statement *)b)->paragraph->finding->weight);
}

static GArray *ranked_statements(const Document *document) {
    GArray *statements = array_new(Statement);
    for (unsigned s = 0; s < document->sections->len; s++) {
        Section *section = document->sections->pdata[s];
        for (unsigned i = 0; i < section->nodes->len; i++)
            if (((const Node *)section->nodes->pdata[i])->finding)
                array_push(statements, &(Statement){section, section->nodes->pdata[i]});
    }
    g_array_sort(statements, compare_weights);
    /* Each section is heard before any is heard twice. */
    g_autoptr(GHashTable) heard = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < statements->len; i++) {
        Statement statement = g_array_index(statements, Statement, i);
        if (!g_hash_table_add(heard, statement.section))
            continue;
        g_array_remove_index(statements, i);
        g_array_insert_val(statements, g_hash_table_size(heard) - 1, statement);
    }
    return statements;
}

static void add_verdict(Table *ranked, const Dataset *results) {
    if (!has_verdicts(results))
        return;
    g_autoptr(Outcome) changes = outcome_new(results);
    g_autoptr(Rich) sentence = verdict_sentence(changes, results);
    Finding *finding = table_append(ranked);
    finding->rank = 1;
    finding->kind = FINDING_CHANGE;
    finding->text = rich_plain(sentence);
    finding->weight = WEIGHT_CHANGE;
}

void headline_rank_findings(const Document *document, Dataset *results) {
    g_autoptr(GArray) statements = ranked_statements(document);
    Table *ranked = dataset_table(results, &findings_schema);
    g_array_set_size(ranked->rows, 0);
    add_verdict(ranked, results);
    ARRAY_FOREACH (const Statement, statement, statements) {
        Finding *finding = table_append_copy(ranked, statement->paragraph->finding);
        finding->rank = (double)table_length(ranked);
    }
}

/* A computed finding whole; of a section's own paragraph, the first sentence. */
static Rich *text_of(const Statement *statement) {
    const Finding *finding = statement->paragraph->finding;
    return finding->source ? finding_text(finding)
                           : rich_first_sentence(statement->paragraph->text);
}

static void move_figure(Section *summary, Section *section, const char *id) {
    for (unsigned i = 0; id && i < section->nodes->len; i++) {
        Node *node = section->nodes->pdata[i];
        if (node->chart && node->id == id) {
            node->wide = true;
            g_ptr_array_add(summary->nodes, g_ptr_array_steal_index(section->nodes, i));
            return;
        }
    }
}

/* The lead keeps its first sentence, and the rest becomes a paragraph. */
static void move_further_sentences(Section *summary, Node *lead) {
    g_autoptr(Rich) sentence = rich_first_sentence(lead->text);
    const char *rest = rich_plain(lead->text) + strlen(rich_plain(sentence));
    if (*rest != ' ' || lead->text->spans->len > 2)
        return;
    section_add(summary, NODE_PARAGRAPH, rich_printf("%s", rest + 1))->outputs |= IN_SUMMARY;
    rich_free(lead->text);
    lead->text = g_steal_pointer(&sentence);
}

static const char *link_text(const Statement *statement) {
    const Finding *finding = statement->paragraph->finding;
    if (!finding->source || !finding->figure)
        return statement->section->title;
    return "Chart";
}

static void list_statement(Node *list, const Statement *statement) {
    const Finding *finding = statement->paragraph->finding;
    const char *anchor =
        finding->source && finding->figure ? finding->figure : statement->section->anchor;
    Rich *text = rich_add(text_of(statement), " ");
    list_add(list,
             rich_add_span(text, link_text(statement), TONE_PLAIN, intern_printf("#%s", anchor)));
}

bool headline_add(Section *summary, const Document *document) {
    g_autoptr(GArray) statements = ranked_statements(document);
    if (!statements->len)
        return false;
    const Statement *first = &g_array_index(statements, Statement, 0);
    Node *lead = section_add(summary, NODE_LEAD, text_of(first));
    lead->outputs |= IN_SUMMARY;
    if (!text_equal(first->section->anchor, first->section->kind)) /* it is of one job */
        rich_add_span(rich_add(lead->text, " "), first->section->title, TONE_PLAIN,
                      intern_printf("#%s", first->section->anchor));
    if (g_utf8_strlen(first->paragraph->finding->text, -1) > LONGEST_LEAD)
        move_further_sentences(summary, lead);
    move_figure(summary, first->section, first->paragraph->finding->figure);
    bool is_said_whole = rich_plain(first->paragraph->text) == first->paragraph->finding->text;
    if (is_said_whole)
        first->paragraph->outputs = IN_TERMINAL;
    Node *list = section_list(summary, false);
    list->outputs |= IN_SUMMARY;
    for (unsigned i = 1; i < statements->len; i++) {
        const Statement *next = &g_array_index(statements, Statement, i);
        const Finding *finding = next->paragraph->finding;
        /* Beside a ratio, the mere range of some other file's values is no news. */
        bool is_news = !text_equal(finding->kind, FINDING_VALUES) ||
                       next->section != first->section ||
                       text_equal(first->paragraph->finding->kind, FINDING_VALUES);
        if ((is_news && list->items->len < MOST_LISTED) || finding->has_failures == 1)
            list_statement(list, next);
    }
    return true;
}
