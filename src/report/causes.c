#include "report/causes.h"

#include "base/intern.h"
#include "base/text.h"
#include "costs/costs.h"
#include "doc/causes.h"

enum { MOST_SENTENCES = 4, MOST_TABLES = 4, LEADING_ROWS = 4, MOST_ROWS = 8 };

/* Whether one of `totals` is explained by the same tree on the same machine. */
static bool repeats(const CauseTotal *total, const Rows *totals) {
    ROWS_FOREACH (const CauseTotal, other, totals)
        if (other->tree == total->tree && other->labels == total->labels)
            return true;
    return false;
}

static void add_totals_of(Rows *totals, const Rows *changes, const Dataset *results) {
    g_autoptr(Rows) all = rows_in(results, &cause_totals_schema);
    /* A benchmark says more to its readers than its profile's total does. */
    for (int with_profiles = 0; with_profiles <= 1; with_profiles++)
        ROWS_FOREACH (const Change, change, changes)
            ROWS_FOREACH (const CauseTotal, total, all)
                if (total->explains == change->series && total->labels == change->labels &&
                    text_equal(change->analysis, "profile") == with_profiles &&
                    !repeats(total, totals))
                    rows_add(totals, total);
}

/* The CauseTotal rows that explain a finding, the most urgent first. `*leads` is whether the first
 * is about something that got worse. */
static Rows *explained_totals(const Outcome *outcome, const Dataset *results, bool *leads) {
    Rows *totals = rows_new(&cause_totals_schema);
    add_totals_of(totals, outcome->failing, results);
    add_totals_of(totals, outcome->still_open, results);
    add_totals_of(totals, outcome->undecided, results);
    *leads = rows_length(totals) > 0;
    add_totals_of(totals, outcome->improved, results);
    return totals;
}

static Rich *add_sentence(Rich *text, const CauseTotal *total, const Dataset *results) {
    g_autoptr(Rows) machines = rows_in(results, &baselines_schema);
    bool names_machine = total->labels && rows_vary(machines, "labels");
    return causes_sentence(text, results, total,
                           names_machine ? text_shorten(total->labels, 80) : NULL);
}

void causes_add_to_lead(Rich *lead, const Outcome *outcome, const Dataset *results) {
    bool leads;
    g_autoptr(Rows) totals = explained_totals(outcome, results, &leads);
    if (leads)
        add_sentence(rich_add(lead, " "), rows_at(totals, 0), results);
}

/* Moves an analysis's figure or table of that series, if it has at most `most_rows`. */
static Node *move_to_summary(Section *summary, const Document *document, const char *tree,
                             const Schema *data, size_t most_rows) {
    for (unsigned s = 1; tree && s < document->sections->len; s++) {
        GPtrArray *nodes = ((const Section *)document->sections->pdata[s])->nodes;
        for (unsigned i = 0; i < nodes->len; i++) {
            Node *node = nodes->pdata[i];
            if (node->tree == tree && node->data == data &&
                (!node->grid || grid_height(node->grid) <= most_rows)) {
                g_ptr_array_add(summary->nodes, g_ptr_array_steal_index(nodes, i));
                return node;
            }
        }
    }
    return NULL;
}

void causes_add_to_summary(Section *summary, const Document *document, const Outcome *outcome,
                           const Dataset *results) {
    bool leads;
    g_autoptr(Rows) totals = explained_totals(outcome, results, &leads);
    Node *list = summary->nodes->pdata[summary->nodes->len - 1];
    for (size_t i = leads; i < MIN(rows_length(totals), MOST_SENTENCES); i++)
        list_add(list, add_sentence(rich_new(), rows_at(totals, i), results));
    if (!leads)
        return;
    const CauseTotal *total = rows_at(totals, 0);
    g_autoptr(Rows) parts = rows_keep_present(causes_of(results, &causes_schema, total), "part");
    /* In a merged report, several jobs may have a table or a graph of that series. */
    bool is_merged = dataset_find(results, &cause_totals_schema)->jobs != NULL;
    /* The lead says all of a lone op or step, and its section has the table. */
    if (causes_are_led_by_group(results, total)) {
        section_cause_groups(summary, "causes", results, total)->outputs |= IN_SUMMARY;
    } else if (rows_length(parts) > 1 || text_equal(total->kind, "function")) {
        Node *table = NULL;
        if (!is_merged && !text_equal(total->kind, "function"))
            table = move_to_summary(summary, document, total->series, &causes_schema,
                                    LEADING_ROWS + 2); /* with the others and the total */
        if (!table)
            table = section_causes(summary, "causes", results, total, LEADING_ROWS);
        table->outputs |= IN_SUMMARY;
    }
    if (!is_merged)
        move_to_summary(summary, document, total->tree, &cost_frames_schema, 0);
}

void causes_add_tables(Section *section, const Outcome *outcome, const Dataset *results) {
    bool leads;
    g_autoptr(Rows) totals = explained_totals(outcome, results, &leads);
    const CauseTotal *leading = leads ? rows_at(totals, 0) : NULL;
    rows_keep_first(rows_keep_text(totals, "kind", "function"), MOST_TABLES);
    ROWS_FOREACH (const CauseTotal, total, totals) {
        const char *name = total->name ? total->name : "";
        if (total != leading || causes_are_led_by_group(results, total))
            section_causes(section, intern_printf("%s causes", name), results, total, MOST_ROWS);
    }
}
