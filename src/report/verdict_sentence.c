#include "report/verdict_sentence.h"

#include "base/intern.h"
#include "report/causes.h"
#include "report/change_groups.h"
#include "table/format.h"

/* What is said of a number of results. */
typedef struct {
    const char *one, *many;
    Tone tone;
} Predicate;

static const Predicate failed = {"failed", "failed", TONE_BAD};
static const Predicate over_budget = {"is over budget", "are over budget", TONE_BAD};
static const Predicate worse = {"got worse", "got worse", TONE_BAD};
static const Predicate better = {"got better", "got better", TONE_GOOD};
static const Predicate missing_and_failing = {"is missing", "are missing", TONE_BAD};
static const Predicate missing = {"is missing", "are missing", TONE_WARNING};
static const Predicate still_worse = {"is still worse", "are still worse", TONE_WARNING};
static const Predicate changed = {"changed but has no direction", "changed but have no direction",
                                  TONE_WARNING};
static const Predicate unchanged = {"is unchanged", "are unchanged", TONE_PLAIN};
static const Predicate inconclusive = {"is inconclusive", "are inconclusive", TONE_PLAIN};
static const Predicate new_result = {"is new", "are new", TONE_PLAIN};

typedef struct {
    Rich *text;
    GArray *clauses; /* Span: those that are not yet in the text */
    bool has_noun;   /* an earlier clause has said that results are counted */
} Sentence;

static void add_clause(Sentence *sentence, const char *text, Tone tone) {
    array_push(sentence->clauses, &(Span){.text = text, .tone = tone});
    sentence->has_noun = true;
}

static void add_count(Sentence *sentence, size_t count, Predicate predicate, const char *ending) {
    if (count == 0)
        return;
    const char *subject = sentence->has_noun ? format_integer((double)count)
                                             : format_count((double)count, "result", "results");
    const char *verb = count == 1 ? predicate.one : predicate.many;
    add_clause(sentence, intern_printf("%s %s%s", subject, verb, ending), predicate.tone);
}

/* Results that moved only as the whole run did are one finding. */
static void add_changes(Sentence *sentence, const Rows *changes, Predicate predicate) {
    g_autoptr(Rows) of_whole_run = rows_keep_number(rows_copy(changes), "whole_run", 1);
    size_t with_run = rows_length(of_whole_run);
    if (with_run < FEWEST_IN_GROUP) {
        add_count(sentence, rows_length(changes), predicate, "");
        return;
    }
    bool opens = !sentence->text->spans->len && !sentence->clauses->len;
    add_clause(sentence,
               intern_printf("%s whole run %s (%s results)", opens ? "The" : "the", predicate.one,
                             format_integer((double)with_run)),
               predicate.tone);
    size_t others = rows_length(changes) - with_run;
    add_count(sentence, others, predicate, others == 1 ? " on its own" : " on their own");
}

static void add_verdict(Sentence *sentence, const Dataset *results, Verdict verdict,
                        Predicate predicate) {
    g_autoptr(Rows) changes = changes_with_verdict(results, verdict);
    if (verdict == VERDICT_REGRESSED)
        add_changes(sentence, changes, predicate);
    else
        add_count(sentence, rows_length(changes), predicate, "");
}

/* Moves the clauses into the text, after `before`, as "a, b and c". */
static void write_clauses(Sentence *sentence, const char *before) {
    const GArray *clauses = sentence->clauses;
    for (unsigned i = 0; i < clauses->len; i++) {
        const Span *clause = &g_array_index(clauses, Span, i);
        const char *between = i + 1 < clauses->len ? ", " : " and ";
        rich_add(sentence->text, "%s", i == 0 ? before : between);
        rich_add_span(sentence->text, clause->text, clause->tone, NULL);
    }
    g_array_set_size(sentence->clauses, 0);
}

static bool missing_results_fail(const Outcome *outcome) {
    return rows_sum(outcome->missing, "fails") > 0;
}

static void add_failures(Sentence *sentence, const Outcome *outcome, const Dataset *results) {
    add_verdict(sentence, results, VERDICT_FAILED, failed);
    add_verdict(sentence, results, VERDICT_OVER_BUDGET, over_budget);
    add_verdict(sentence, results, VERDICT_REGRESSED, worse);
    if (missing_results_fail(outcome))
        add_count(sentence, rows_length(outcome->missing), missing_and_failing, "");
}

static void add_warnings(Sentence *sentence, const Outcome *outcome) {
    add_changes(sentence, outcome->still_open, still_worse);
    if (!missing_results_fail(outcome))
        add_count(sentence, rows_length(outcome->missing), missing, "");
    add_count(sentence, rows_length(outcome->undirected), changed, "");
}

static const char *undecided_words(const Rows *undecided) {
    g_autoptr(Rows) with_run = rows_keep_number(rows_copy(undecided), "whole_run", 1);
    double percent =
        rows_length(with_run) >= FEWEST_IN_GROUP ? rows_median(with_run, "machine_pct") : NAN;
    if (percent > 0)
        return intern_printf("The whole run was %s%% slower, and the gate cannot tell whether the "
                             "code or the machine is the cause",
                             format_fixed(percent, 0));
    return intern_printf("The gate cannot tell whether %s got worse",
                         format_count((double)rows_length(undecided), "result", "results"));
}

/* How the sentence opens when nothing fails the gate. */
static Span passing_words(const Outcome *outcome, const Dataset *results) {
    g_autoptr(Rows) gated = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    bool was_compared = dataset_find(results, &change_summary_schema) != NULL;
    if (!rows_length(gated) && dataset_find(results, &changes_schema))
        return (Span){"Every result is kept out of the gate", TONE_WARNING};
    if (!was_compared && rows_largest(gated, "budget"))
        return (Span){"Every budget is met", TONE_STRONG};
    if (!rows_length(gated))
        return (Span){"No result has a direction", TONE_WARNING};
    if (!was_compared)
        return (Span){"Nothing could be compared with an earlier run", TONE_WARNING};
    if (rows_length(outcome->undecided))
        return (Span){undecided_words(outcome->undecided), TONE_WARNING};
    if (rows_length(outcome->still_open) || rows_length(outcome->missing) ||
        rows_length(outcome->undirected))
        return (Span){"No new regression", TONE_STRONG};
    if (rows_length(outcome->inconclusive))
        return (Span){"Nothing clearly got worse", TONE_STRONG};
    return (Span){"Nothing got worse", TONE_STRONG};
}

Rich *verdict_sentence(const Outcome *outcome, const Dataset *results) {
    g_autoptr(GArray) clauses = array_new(Span);
    Sentence sentence = {.text = rich_new(), .clauses = clauses};
    add_failures(&sentence, outcome, results);
    if (clauses->len) {
        add_changes(&sentence, outcome->improved, better);
        write_clauses(&sentence, "");
        add_warnings(&sentence, outcome);
        write_clauses(&sentence, "; ");
    } else {
        Span opening = passing_words(outcome, results);
        rich_add_span(sentence.text, opening.text, opening.tone, NULL);
        add_warnings(&sentence, outcome);
        write_clauses(&sentence, opening.tone == TONE_STRONG ? ", but " : "; ");
        add_changes(&sentence, outcome->improved, better);
    }
    add_count(&sentence, outcome->unchanged, unchanged, "");
    add_count(&sentence, rows_length(outcome->inconclusive), inconclusive, "");
    add_verdict(&sentence, results, VERDICT_NEW, new_result);
    write_clauses(&sentence, "; ");
    causes_add_to_lead(rich_add(sentence.text, "."), outcome, results);
    return sentence.text;
}
