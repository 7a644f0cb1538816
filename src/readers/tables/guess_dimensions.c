/* Sorts the columns that are not measures into dimensions, counters, further numbers and notes. */
#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "input/cells.h"
#include "input/dates.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { FEW_VALUES = 8, LONG_TEXT = 24 };

#define PARAMETER_WORDS                                                                            \
    "size|n|m|k|threads|thread|nthreads|nodes|ranks|procs|nprocs|processes|cores|cpus|gpus|"       \
    "workers|clients|connections|concurrency|batch|length|len|dim|depth|width|height|level|scale|" \
    "tile|block|chunk|message|payload|buffer|offered|version|opt|precision|bits"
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

static bool is_counter(const TypedColumn *column, const Header *header) {
    return header_names_counter(header) &&
           (column_holds_numbers(column) || header_has_word(header->words, "run|rep|trial|seed"));
}

static unsigned distinct_values(const TypedColumn *column) {
    if (column->about.type == COLUMN_TEXT)
        return column->texts ? column->texts->len - 1 : 0;
    g_autoptr(GArray) rows = typed_distinct_rows(column);
    return rows->len;
}

static bool holds_time_stamps(const TypedColumn *column, const Header *header) {
    const char *first = typed_first_text(column);
    CellNumber number;
    if (cell_is_number(first, &number))
        return text_equal(number.unit, CLOCK_UNIT) || text_equal(header->words, "time");
    return strchr(first, ':') && has_value(date_read(first, DAY_FIRST));
}

static bool is_note(const TypedColumn *column, const Header *header) {
    if (!*typed_first_text(column) || *typed_first_text(column) == '[')
        return true;
    if (header_has_word(header->words, ORIGIN_WORDS) && distinct_values(column) == 1)
        return true;
    bool is_key =
        header_has_word(header->words, "api|access") && header_has_word(header->words, "key");
    return is_key || header_has_word(header->words, NOTE_WORDS) ||
           holds_time_stamps(column, header);
}

bool column_has_fractions(const TypedColumn *column) {
    enum { ROWS_TO_JUDGE_BY = 1000 };
    for (size_t row = 0; row < MIN(column->length, ROWS_TO_JUDGE_BY); row++) {
        const char *written = typed_written(column, row);
        double number = typed_number(column, row);
        if (written ? strpbrk(written, ".,") != NULL : has_value(number) && number != floor(number))
            return true;
    }
    return false;
}

/* The rows as they are told apart so far. */
typedef struct {
    TablePlan *plan;
    RowGroups *results; /* by name, dimensions and run */
    RowGroups *repeats; /* by the counters too; see repeats_of */
    GPtrArray *pending; /* the columns by which `repeats` is still to be split */
    GHashTable *chosen; /* the columns that are dimensions */
    unsigned first_measure;
} Guess;

/* Splitting a long table by its counter is slow, and most tables never need it. */
static const RowGroups *repeats_of(Guess *guess) {
    for (unsigned i = 0; i < guess->pending->len; i++) {
        const TypedColumn *column = guess->pending->pdata[i];
        /* A counter that numbers all rows would make every other column seem to follow from it. */
        if (g_hash_table_contains(guess->chosen, column) ||
            distinct_values(column) < column->length)
            row_groups_split(guess->repeats, column);
    }
    g_ptr_array_set_size(guess->pending, 0);
    return guess->repeats;
}

static void choose_dimension(Guess *guess, TypedColumn *column) {
    TablePlan *plan = guess->plan;
    plan_use(plan, column);
    if (plan->is_named && !column->is_from_path && !row_groups_vary(guess->results, column)) {
        g_ptr_array_add(plan->other_dimensions, column);
        return;
    }
    g_hash_table_add(guess->chosen, column);
    row_groups_split(guess->results, column);
    g_ptr_array_add(guess->pending, column);
}

static void guess_text(Guess *guess, TypedColumn *column, bool follows_measures) {
    const char *first = typed_first_text(column);
    size_t rows = file_table_length(guess->plan->file);
    bool is_free_text = rows > 2 && distinct_values(column) == rows &&
                        (strchr(first, ' ') || strlen(first) >= LONG_TEXT);
    if (!is_free_text || (!follows_measures && row_groups_vary(repeats_of(guess), column)))
        choose_dimension(guess, column);
    else if (row_groups_vary(repeats_of(guess), column))
        g_ptr_array_add(guess->plan->unexplained, column);
}

static bool counts_faults(const TypedColumn *column) {
    return text_is_one_of_any_case(column->about.id, "errors|failures|failed|timeouts|mismatches");
}

/* It is shown beside the measures, without a direction unless it counts errors. */
static void add_further_number(TablePlan *plan, TypedColumn *column) {
    Measure measure = {.metric.text = column->about.id,
                       .better.text = counts_faults(column) ? "lower" : SHOWN_ONLY};
    measure.columns[PART_VALUE] = plan_use(plan, column);
    array_push(plan->measures, &measure);
}

/* What was set takes few values, which recur. What was measured or derived takes many. */
static void guess_number(Guess *guess, TypedColumn *column, bool follows_measures) {
    TablePlan *plan = guess->plan;
    unsigned values = distinct_values(column);
    bool tells_rows_apart = row_groups_vary(repeats_of(guess), column);
    bool is_outcome;
    if (tells_rows_apart)
        is_outcome = follows_measures && (column_has_fractions(column) ||
                                          2 * (size_t)values > file_table_length(plan->file));
    else
        is_outcome = follows_measures || values > FEW_VALUES ||
                     row_groups_vary(guess->results, column) ||
                     (values > 1 && 2 * values > guess->results->count);
    if (!is_outcome && !counts_faults(column)) {
        choose_dimension(guess, column);
        return;
    }
    if (tells_rows_apart && !column_has_fractions(column) && !counts_faults(column))
        g_ptr_array_add(plan->unexplained, column);
    const Measure *first = &g_array_index(plan->measures, Measure, 0);
    if (first->conversion == CONVERT_TIMES && !first->variant)
        add_further_number(plan, column);
}

/* Takes counters and notes, and the columns that are dimensions beyond doubt. */
static void guess_by_header(Guess *guess, TypedColumn *column, unsigned place) {
    TablePlan *plan = guess->plan;
    Header header = header_parse(column->about.id);
    if (column->is_from_path) {
        if (is_counter(column, &header))
            g_ptr_array_add(plan->counters, plan_use(plan, column));
        else
            choose_dimension(guess, column);
    } else if (is_note(column, &header)) {
        plan_use(plan, column);
    } else if (is_counter(column, &header)) {
        g_ptr_array_add(plan->counters, plan_use(plan, column));
        g_ptr_array_add(guess->pending, column);
    } else if (!column_holds_numbers(column)) {
        guess_text(guess, column, place > guess->first_measure);
    } else if (header_names_parameter(&header) &&
               (place < guess->first_measure || row_groups_vary(repeats_of(guess), column))) {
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
    const GPtrArray *columns = plan->file->table->columns;
    g_autoptr(RowGroups) results = group_by_result_and_run(plan);
    g_autoptr(RowGroups) repeats = row_groups_copy(results);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    Guess guess = {
        .plan = plan, .results = results, .repeats = repeats, .pending = pending, .chosen = chosen};
    g_ptr_array_find((GPtrArray *)columns,
                     measure_column(&g_array_index(plan->measures, Measure, 0)),
                     &guess.first_measure);
    bool are_given = value_get(plan->entry, "dimensions") || value_get(plan->entry, "title");
    for (unsigned i = 0; i < columns->len; i++) {
        TypedColumn *column = columns->pdata[i];
        if (!plan_uses(plan, column) && (!are_given || column->is_from_path))
            guess_by_header(&guess, column, i);
    }
    for (unsigned i = 0; i < columns->len && !are_given; i++) {
        TypedColumn *column = columns->pdata[i];
        if (!plan_uses(plan, column) && column_holds_numbers(column))
            guess_number(&guess, column, i > guess.first_measure);
    }
    for (unsigned i = 0; i < columns->len; i++)
        if (g_hash_table_contains(chosen, columns->pdata[i]))
            g_ptr_array_add(plan->dimensions, columns->pdata[i]);
}
