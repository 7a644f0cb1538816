/* Sorts the columns that are not measures into dimensions, counters, further numbers and notes. */
#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/dates.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { FEW_VALUES = 8, LONG_TEXT = 24 };

#define PARAMETER_WORDS                                                                            \
    "size|n|m|k|threads|thread|nthreads|nodes|ranks|procs|nprocs|processes|cores|cpus|gpus|"       \
    "workers|clients|connections|concurrency|batch|length|len|dim|depth|width|height|level|scale|" \
    "tile|block|chunk|message|payload|buffer|offered|version|opt|precision|bits"
#define COUNTER_WORDS                                                                              \
    "rep|repeat|repetition|replicate|trial|iter|iteration|sample|seed|run|round|attempt|i|"        \
    "idx|index|id|no|nr|num|number|#|unnamed|0"
#define NOTE_WORDS                                                                                 \
    "note|notes|remark|remarks|comment|comments|description|timestamp|datetime|ts|uuid|pid|"       \
    "started|finished|"                                                                            \
    "password|secret|token|apikey|credentials"

/* They say where and of what a run was. While constant they stay out of names, which must be the
 * same the next night. */
#define ORIGIN_WORDS "commit|sha|hash|revision|rev|git|branch|host|hostname|machine|runner|job"

bool header_names_parameter(const Header *header) {
    return header_has_word(header->words, PARAMETER_WORDS) && header->statistic == HEADER_PLAIN;
}

/* Every word must be a counter's: "run_id" is one, and "query_id" is not. */
static bool is_counter(const CellColumn *column, const Header *header) {
    g_auto(GStrv) words = g_strsplit(header->words, " ", -1);
    for (char **word = words; *word; word++)
        if (!text_is_one_of(*word, COUNTER_WORDS))
            return false;
    if (header->unit.symbol)
        return false;
    return column_holds_numbers(column) || header_has_word(header->words, "run|rep|trial|seed");
}

static unsigned distinct_values(const CellColumn *column) {
    return column->texts->len - 1;
}

static bool holds_time_stamps(const CellColumn *column, const Header *header) {
    const char *first = column->texts->pdata[1];
    CellNumber number;
    if (cell_is_number(first, &number))
        return text_equal(number.unit, CLOCK_UNIT) || text_equal(header->words, "time");
    return strchr(first, ':') && has_value(date_read(first, DAY_FIRST));
}

static bool is_note(const CellColumn *column, const Header *header) {
    if (distinct_values(column) == 0 || *(const char *)column->texts->pdata[1] == '[')
        return true;
    if (header_has_word(header->words, ORIGIN_WORDS) && distinct_values(column) == 1)
        return true;
    bool is_key =
        header_has_word(header->words, "api|access") && header_has_word(header->words, "key");
    return is_key || header_has_word(header->words, NOTE_WORDS) ||
           holds_time_stamps(column, header);
}

static bool is_status(const CellColumn *column, const Header *header) {
    if (text_is_one_of(header->words, "exit code|exitcode|exit status|returncode|return code|rc"))
        return true;
    if (!text_is_one_of(header->words, "status|result|outcome|state"))
        return false;
    for (unsigned code = 1; code < column->texts->len; code++) {
        const char *text = column->texts->pdata[code];
        if (csv_spells_failure(text) ||
            text_is_one_of_any_case(text, "ok|success|pass|passed|done|completed"))
            return true;
    }
    return false;
}

bool column_has_fractions(const CellColumn *column) {
    for (unsigned code = 1; code < MIN(column->texts->len, 100); code++)
        if (strpbrk(column->texts->pdata[code], ".,"))
            return true;
    return false;
}

/* The rows as they are told apart so far. */
typedef struct {
    TablePlan *plan;
    RowGroups *results; /* by name, dimensions and run */
    RowGroups *repeats; /* by the counters too */
    GHashTable *chosen; /* the columns that are dimensions */
    unsigned first_measure;
} Guess;

static void choose_dimension(Guess *guess, CellColumn *column) {
    TablePlan *plan = guess->plan;
    plan_use(plan, column);
    if (plan->is_named && !column->from_path && !row_groups_vary(guess->results, column)) {
        g_ptr_array_add(plan->other_dimensions, column);
        return;
    }
    g_hash_table_add(guess->chosen, column);
    row_groups_split(guess->results, column);
    row_groups_split(guess->repeats, column);
}

static void guess_text(Guess *guess, CellColumn *column, bool follows_measures) {
    const char *first = column->texts->pdata[1];
    size_t rows = cells_length(guess->plan->cells);
    bool is_free_text = rows > 2 && distinct_values(column) == rows &&
                        (strchr(first, ' ') || strlen(first) >= LONG_TEXT);
    if (!is_free_text || (!follows_measures && row_groups_vary(guess->repeats, column)))
        choose_dimension(guess, column);
    else if (row_groups_vary(guess->repeats, column))
        g_ptr_array_add(guess->plan->unexplained, column);
}

/* It is shown beside the measures, without a direction. */
static void add_further_number(TablePlan *plan, CellColumn *column) {
    Header header = header_parse(column->header);
    Measure measure = {.metric.text = column->header, .better.text = "neither"};
    measure.columns[PART_VALUE] = plan_use(plan, column);
    measure.header_units[PART_VALUE] = header.unit.symbol;
    array_push(plan->measures, &measure);
}

/* What was set takes few values, which recur. What was measured or derived takes many. */
static void guess_number(Guess *guess, CellColumn *column, bool follows_measures) {
    TablePlan *plan = guess->plan;
    unsigned values = distinct_values(column);
    bool tells_rows_apart = row_groups_vary(guess->repeats, column);
    bool is_outcome;
    if (tells_rows_apart)
        is_outcome = follows_measures && (column_has_fractions(column) ||
                                          2 * (size_t)values > cells_length(plan->cells));
    else
        is_outcome = follows_measures || values > FEW_VALUES ||
                     row_groups_vary(guess->results, column) ||
                     (values > 1 && 2 * values > guess->results->count);
    if (!is_outcome) {
        choose_dimension(guess, column);
        return;
    }
    if (tells_rows_apart && !column_has_fractions(column))
        g_ptr_array_add(plan->unexplained, column);
    const Measure *first = &g_array_index(plan->measures, Measure, 0);
    if (first->conversion == CONVERT_TIMES && !first->variant)
        add_further_number(plan, column);
}

/* Takes counters, statuses and notes, and the columns that are dimensions beyond doubt. */
static void guess_by_header(Guess *guess, CellColumn *column, unsigned place) {
    TablePlan *plan = guess->plan;
    Header header = header_parse(column->header);
    if (column->from_path) {
        if (is_counter(column, &header))
            g_ptr_array_add(plan->counters, plan_use(plan, column));
        else
            choose_dimension(guess, column);
    } else if (is_note(column, &header)) {
        plan_use(plan, column);
    } else if (is_counter(column, &header)) {
        g_ptr_array_add(plan->counters, plan_use(plan, column));
        /* One that numbers all rows would make every other column seem to follow from it. */
        if (distinct_values(column) < cells_length(plan->cells))
            row_groups_split(guess->repeats, column);
    } else if (!plan->failure.column && !plan->failure.text && is_status(column, &header)) {
        plan->failure.column = plan_use(plan, column);
        plan->guesses_failure = true;
    } else if (!column_holds_numbers(column)) {
        guess_text(guess, column, place > guess->first_measure);
    } else if (header_names_parameter(&header) &&
               (place < guess->first_measure || row_groups_vary(guess->repeats, column))) {
        choose_dimension(guess, column);
    }
}

static RowGroups *group_by_result_and_run(const TablePlan *plan) {
    RowGroups *groups = plan_group_rows(plan);
    row_groups_split(groups, plan->run);
    if (plan->is_named || plan->commit)
        row_groups_split(groups, plan->date);
    return groups;
}

void plan_guess_dimensions(TablePlan *plan) {
    const GPtrArray *columns = plan->cells->columns;
    g_autoptr(RowGroups) results = group_by_result_and_run(plan);
    g_autoptr(RowGroups) repeats = group_by_result_and_run(plan);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    Guess guess = {.plan = plan, .results = results, .repeats = repeats, .chosen = chosen};
    g_ptr_array_find((GPtrArray *)columns,
                     measure_column(&g_array_index(plan->measures, Measure, 0)),
                     &guess.first_measure);
    bool are_given = value_get(plan->entry, "dimensions") || value_get(plan->entry, "title");
    for (unsigned i = 0; i < columns->len; i++) {
        CellColumn *column = columns->pdata[i];
        if (!plan_uses(plan, column) && (!are_given || column->from_path))
            guess_by_header(&guess, column, i);
    }
    for (unsigned i = 0; i < columns->len && !are_given; i++) {
        CellColumn *column = columns->pdata[i];
        if (!plan_uses(plan, column) && column_holds_numbers(column))
            guess_number(&guess, column, i > guess.first_measure);
    }
    for (unsigned i = 0; i < columns->len; i++)
        if (g_hash_table_contains(chosen, columns->pdata[i]))
            g_ptr_array_add(plan->dimensions, columns->pdata[i]);
}
