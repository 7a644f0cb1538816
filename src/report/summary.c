#include "report/summary.h"

#include "base/text.h"
#include "records/changes.h"
#include "records/provenance.h"
#include "report/outcome.h"

const char *report_verdict(const Dataset *results) {
    g_autoptr(Rows) changes = rows_in(results, &changes_schema);
    g_autoptr(Rows) errors = messages_of(results, "error");
    bool failed = false, worse = false, missing = false, compared = false;
    ROWS_FOREACH (const Change, change, changes) {
        compared |= change_was_compared(change);
        failed |= change_fails(change) && !change_was_compared(change);
        worse |= change_fails(change);
        missing |= change->gated != 0 && change_verdict(change) == VERDICT_MISSING;
    }
    if (failed)
        return "failed";
    if (worse)
        return "worse";
    if (missing || rows_length(errors))
        return "incomplete";
    g_autoptr(Outcome) outcome = outcome_new(results);
    if (rows_length(outcome->improved))
        return "better";
    return compared ? "steady" : "not compared";
}

Value *report_summary(const Document *document, const Dataset *results) {
    Value *summary = json_object_new_object();
    value_set_text(summary, "verdict", report_verdict(results));
    value_set_text(summary, "statement", NULL);
    Value *headlines = value_add_list(summary, "headlines");
    const GPtrArray *nodes = ((const Section *)document->sections->pdata[0])->nodes;
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->kind == NODE_LEAD)
            value_set_text(summary, "statement", rich_plain(node->text));
        for (unsigned t = 0; node->tiles && t < node->tiles->len; t++) {
            const Tile *tile = &g_array_index(node->tiles, Tile, t);
            Value *headline = value_append_map(headlines);
            value_set_text(headline, "section", tile->anchor);
            value_set_text(headline, "label", tile->label);
            value_set_number(headline, "value", tile->value);
            value_set_text(headline, "unit", tile->unit);
            value_set_text(headline, "detail", tile->detail);
        }
    }
    return summary;
}
