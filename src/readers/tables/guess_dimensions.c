/* Sorts the columns that are not measures into dimensions, counters, further numbers and notes. */
#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "input/cells.h"
#include "input/dates.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { FEW_VALUES = 8, LONG_TEXT = 24, LONGEST_SETTING = 200 };

#define REMARK_WORDS "note|notes|remark|remarks|comment|comments|description"
#define STAMP_WORDS "timestamp|stamp|datetime|ts|uuid|pid|started|finished"
#define SECRET_WORDS "password|secret|apikey|credentials"

/* They say where and of what a run was. While constant they stay out of names, which must be the
 * same the next night. */
#define ORIGIN_WORDS "commit|sha|hash|revision|rev|git|branch|host|hostname|machine|runner|job"

static bool is_counter(const TypedColumn *column, const Header *header) {
    if (g_str_has_suffix(header->words, " run id"))
        return true;
    return header_names_counter(header) &&
           (column_holds_numbers(column) || header_has_word(header->words, "run|rep|trial|seed"));
}

/* The rows as they are told apart so far. */
typedef struct {
    TablePlan *plan;
    RowGroups *files;
    RowGroups *results;     /* by name, dimensions and run */
    RowGroups *repeats;     /* by the counters too; see repeats_of */
    GPtrArray *pending;     /* the columns by which `repeats` is still to be split */
    GPtrArray *chosen;      /* the columns that are dimensions */
    GPtrArray *last;        /* lists and remarks, which wait for the other columns */
    unsigned first_measure; /* its place, from 1 */
} Guess;

/* Whether two rows of one file and one group differ in the column. */
static bool varies_in_a_file(const Guess *guess, const RowGroups *groups,
                             const TypedColumn *column) {
    if (guess->files->count == 1)
        return row_groups_vary(groups, column);
    g_autoptr(RowGroups) finer = row_groups_finer(groups, guess->plan->file->files);
    return row_groups_vary(finer, column);
}

/* The groups of each file, added up. */
static size_t count_groups_by_file(const Guess *guess, const RowGroups *groups) {
    g_autoptr(RowGroups) finer = row_groups_finer(groups, guess->plan->file->files);
    return finer->count;
}

/* The distinct cells of each file, added up. Rules that count so give many files the names that
 * each would get alone. */
static size_t count_values_by_file(const Guess *guess, const TypedColumn *column) {
    if (guess->files->count == 1)
        return column_count_values(column);
    g_autoptr(RowGroups) finer = row_groups_finer(guess->files, column);
    g_autofree unsigned *firsts = row_groups_firsts(finer);
    size_t count = 0;
    for (unsigned group = 0; group < finer->count; group++)
        count += !typed_is_missing(column, firsts[group]);
    return count;
}

static bool numbers_all_rows(const Guess *guess, const TypedColumn *column) {
    return count_values_by_file(guess, column) == column->length;
}

/* In a document, what stands around the records or in an inner object. */
static bool is_background(const FileTable *file, const TypedColumn *column) {
    return file->is_gathered &&
           (file_table_is_context(file, column) || strchr(column->about.id, '.'));
}

static bool is_secret(const TypedColumn *column, const char *words) {
    return header_has_word(words, SECRET_WORDS) ||
           (header_has_word(words, "api|access") && header_has_word(words, "key")) ||
           (header_has_word(words, "token") && !column_holds_numbers(column));
}

/* The rule by which the column is not kept; or NULL. */
static const char *rule_for_note(const Guess *guess, const TypedColumn *column,
                                 const Header *header) {
    const char *first = typed_first_text(column);
    if (!*first)
        return "empty: it has no cell";
    if (is_secret(column, header->words))
        return "secret: by its header";
    if (header_has_word(header->words, ORIGIN_WORDS) &&
        (column_count_values(column) == 1 || !row_groups_vary(guess->files, column)))
        return "origin: it is the same throughout a file";
    if (is_background(guess->plan->file, column) &&
        (strchr(first, '\n') || strstr(first, "://") || strlen(first) > LONGEST_SETTING))
        return "remark: a link or a long text about the run";
    bool is_day = guess->plan->file->is_gathered && !column_holds_numbers(column) &&
                  has_value(date_read(first, DAY_FIRST));
    if (is_day || header_has_word(header->words, STAMP_WORDS) || column_holds_time_stamps(column))
        return "stamp: it differs from run to run";
    return NULL;
}

/* Splitting a long table by its counter is slow, and most tables never need it. */
static const RowGroups *repeats_of(Guess *guess) {
    POINTERS_FOREACH (const TypedColumn, column, guess->pending) {
        /* A counter that numbers all rows would make every other column seem to follow from it. */
        if (g_ptr_array_find(guess->chosen, column, NULL) || !numbers_all_rows(guess, column))
            row_groups_split(guess->repeats, column);
    }
    g_ptr_array_set_size(guess->pending, 0);
    return guess->repeats;
}

static void split_by(Guess *guess, TypedColumn *column) {
    row_groups_split(guess->results, column);
    g_ptr_array_add(guess->pending, column);
}

/* It tells no rows of one file apart, so names do without it and outlive other files. */
static void choose_dimension_of_files(Guess *guess, TypedColumn *column, const char *rule) {
    g_ptr_array_add(guess->plan->other_dimensions, plan_use_by(guess->plan, column, rule));
    row_groups_split(guess->results, column);
    row_groups_split(guess->repeats, column);
}

static void choose_dimension(Guess *guess, TypedColumn *column, const char *rule) {
    TablePlan *plan = guess->plan;
    bool must_be_needed = plan->is_named || is_background(plan->file, column);
    if (must_be_needed && !column->is_from_path &&
        !varies_in_a_file(guess, guess->results, column)) {
        choose_dimension_of_files(guess, column, rule);
        return;
    }
    plan_use_by(plan, column, rule);
    g_ptr_array_add(guess->chosen, column);
    split_by(guess, column);
}

#define APART_RULE "apart: rows differ only in it"

static bool has_several_lines(const TypedColumn *column) {
    for (unsigned code = 1; column->texts && code < column->texts->len; code++)
        if (strchr(column->texts->pdata[code], '\n'))
            return true;
    return false;
}

static void guess_text(Guess *guess, TypedColumn *column, bool follows_measures) {
    const char *first = typed_first_text(column);
    bool is_free_text = column->length > 2 * (size_t)guess->files->count &&
                        (strchr(first, ' ') || strlen(first) >= LONG_TEXT) &&
                        numbers_all_rows(guess, column);
    if (follows_measures && has_several_lines(column))
        plan_use_by(guess->plan, column, "observed: lines that a run printed");
    else if (!is_free_text)
        choose_dimension(guess, column, "text: it holds words");
    else if (!varies_in_a_file(guess, repeats_of(guess), column))
        plan_use_by(guess->plan, column, "remark: other columns tell its rows apart");
    else if (follows_measures)
        g_ptr_array_add(guess->plan->unexplained, column);
    else
        choose_dimension(guess, column, APART_RULE);
}

/* A long list, one named as a measure, or one of fractions after the measures, is what a run
 * recorded. */
static bool lists_settings(const TypedColumn *column, bool follows_measures) {
    enum { LONGEST_SHAPE = 100 };
    const char *first = typed_first_text(column);
    Header header = header_parse(column->about.id);
    if (header.is_measure && header.unit.kind != UNIT_SIZE)
        return false;
    return strlen(first) <= LONGEST_SHAPE && !(follows_measures && strchr(first, '.'));
}

static bool remarks_on_each_run(const Guess *guess, const TypedColumn *column) {
    size_t filled = 0;
    for (size_t row = 0; row < column->length; row++)
        filled += !typed_is_missing(column, row);
    bool numbers_runs = header_has_word(header_parse(typed_first_text(column)).words,
                                        "run|rep|repeat|trial|attempt");
    return !strcasestr(column->about.id, "description") &&
           (numbers_runs || count_values_by_file(guess, column) == filled);
}

/* Lists and remarks come last, and join the name only where nothing else tells rows apart. */
static void guess_list_or_remark(Guess *guess, TypedColumn *column, bool follows_measures) {
    bool is_list = *typed_first_text(column) == '[';
    if (is_list && !lists_settings(column, follows_measures))
        plan_use_by(guess->plan, column, "observed: a list of what a run recorded");
    else if (!is_list && follows_measures && remarks_on_each_run(guess, column))
        plan_use_by(guess->plan, column, "remark: each row has its own");
    else if (varies_in_a_file(guess, repeats_of(guess), column))
        choose_dimension(guess, column, APART_RULE);
    else if (is_list && !varies_in_a_file(guess, guess->results, column))
        choose_dimension_of_files(guess, column, "shape: a short list");
    else
        plan_use_by(guess->plan, column, "remark: other columns tell its rows apart");
}

static bool counts_faults(const TypedColumn *column) {
    return text_is_one_of_any_case(column->about.id, "errors|failures|failed|timeouts|mismatches");
}

/* It is shown beside the measures, without a direction unless it counts errors. */
static void add_further_number(TablePlan *plan, TypedColumn *column) {
    Measure measure = {.metric.text = column->about.id,
                       .better.text = counts_faults(column) ? "lower" : SHOWN_ONLY};
    measure.columns[PART_VALUE] = column;
    array_push(plan->measures, &measure);
}

/* Named as what a run reports of itself. */
static bool is_reported(const TypedColumn *column) {
    return header_has_word(header_parse(column->about.id).words,
                           "utilization|utilisation|util|usage|iters|iterations");
}

/* Such as power_samples. */
static bool counts_readings(const TypedColumn *column) {
    const char *words = header_parse(column->about.id).words;
    return header_has_word(words, "samples|readings") &&
           header_has_word(words, "power|energy|temp|cpu|gpu|mem|memory|monitor");
}

/* Such as max_cpu_percent. A limit that was set is round. */
static bool is_utilisation(const TypedColumn *column) {
    const char *words = header_parse(column->about.id).words;
    bool is_share = strchr(column->about.id, '%') || strcasestr(column->about.id, "percent") ||
                    strcasestr(column->about.id, "pct");
    return is_share && header_has_word(words, "cpu|gpu|mem|memory") && !typed_is_round(column);
}

/* What was set takes few values, which recur. What was measured or derived takes many. */
static bool is_outcome(Guess *guess, const TypedColumn *column, bool follows_measures) {
    if (counts_faults(column) || is_utilisation(column))
        return true;
    size_t values = count_values_by_file(guess, column), files = guess->files->count;
    if (varies_in_a_file(guess, repeats_of(guess), column))
        return follows_measures && (column_has_fractions(column) || 2 * values > column->length ||
                                    counts_readings(column));
    if (follows_measures || (is_reported(column) && values > files))
        return true;
    if (values <= files)
        return files > 2 && column_count_values(column) == files && column_has_fractions(column) &&
               !typed_is_round(column);
    return values > FEW_VALUES * files || varies_in_a_file(guess, guess->results, column) ||
           2 * values > count_groups_by_file(guess, guess->results);
}

/* Whether a number that tells no rows of one file apart was set from file to file. */
static bool is_set_by_file(Guess *guess, const TypedColumn *column) {
    const RowGroups *repeats = repeats_of(guess);
    if (counts_faults(column) || guess->files->count == 1 || !typed_is_round(column) ||
        varies_in_a_file(guess, guess->results, column) || !row_groups_vary(repeats, column))
        return false;
    Header header = header_parse(column->about.id);
    return header_names_parameter(&header) || column_crosses(column, repeats);
}

/* A size that follows from the other settings, as in weak scaling. */
static bool is_size_of_work(const Guess *guess, const TypedColumn *column, bool follows_measures) {
    bool is_named = header_has_word(header_parse(column->about.id).words,
                                    "problem|input|grid|mesh|global|elements|particles|nx|ny|nz");
    return (is_named || (!follows_measures && !is_reported(column))) && !counts_faults(column) &&
           typed_is_round(column) && !column_has_fractions(column) &&
           !varies_in_a_file(guess, guess->results, column);
}

static void guess_number(Guess *guess, TypedColumn *column, bool follows_measures) {
    TablePlan *plan = guess->plan;
    if (!is_outcome(guess, column, follows_measures)) {
        choose_dimension(guess, column, "set: its values recur, or tell rows apart");
        return;
    }
    if (is_set_by_file(guess, column)) {
        choose_dimension_of_files(guess, column, "set: like files differ in it");
        return;
    }
    if (is_size_of_work(guess, column, follows_measures)) {
        choose_dimension_of_files(guess, column,
                                  "size: it is round, and follows from what was set");
        return;
    }
    if (!column_has_fractions(column) && !counts_faults(column) &&
        varies_in_a_file(guess, repeats_of(guess), column))
        g_ptr_array_add(plan->unexplained, column);
    const Measure *first = &g_array_index(plan->measures, Measure, 0);
    if (first->conversion == CONVERT_TIMES && !first->variant &&
        !file_table_is_context(plan->file, column))
        add_further_number(plan, plan_use_by(plan, column, "observed: it varies as a result does"));
}

static bool is_parameter(Guess *guess, const TypedColumn *column, const Header *header,
                         bool follows_measures) {
    /* A model's precision is an outcome, unlike a number format's. */
    if (!header_names_parameter(header) ||
        (follows_measures && column_has_fractions(column) && !typed_is_round(column)))
        return false;
    return !follows_measures || column_is_set_in_any_place(guess->plan->file, column) ||
           varies_in_a_file(guess, repeats_of(guess), column);
}

/* As in "0.5;0.7;4.2". */
static bool lists_fractions(const TypedColumn *column) {
    const char *first = typed_first_text(column);
    return strchr(first, '.') && strpbrk(first, ";|") && !first[strspn(first, "0123456789.e-;| ")];
}

/* Takes counters and notes, and the columns that are dimensions beyond doubt. */
static void guess_by_header(Guess *guess, TypedColumn *column, bool follows_measures) {
    TablePlan *plan = guess->plan;
    Header header = header_parse(column->about.id);
    const char *note = column->is_from_path ? NULL : rule_for_note(guess, column, &header);
    if (note) {
        plan_use_by(plan, column, note);
    } else if (g_hash_table_contains(plan->set_by, column)) {
        choose_dimension(guess, column, g_hash_table_lookup(plan->set_by, column));
    } else if (is_counter(column, &header)) {
        g_ptr_array_add(plan->counters, plan_use(plan, column));
        if (!column->is_from_path)
            g_ptr_array_add(guess->pending, column);
    } else if (column->is_from_path) {
        choose_dimension(guess, column, NULL);
    } else if (header.is_measure && lists_fractions(column)) {
        plan_use_by(plan, column, "observed: a list of what a run recorded");
    } else if (*typed_first_text(column) == '[' || header_has_word(header.words, REMARK_WORDS)) {
        g_ptr_array_add(guess->last, column);
    } else if (!column_holds_numbers(column)) {
        guess_text(guess, column, follows_measures);
    } else if (is_parameter(guess, column, &header, follows_measures)) {
        choose_dimension(guess, column, "parameter: by its header");
    }
}

static bool follows_measures(const Guess *guess, const TypedColumn *column) {
    const FileTable *file = guess->plan->file;
    unsigned place = count_of(file->table->indexes_by_id, column->about.id);
    return place > guess->first_measure && !file_table_is_context(file, column);
}

static RowGroups *group_by_result_and_run(const TablePlan *plan) {
    RowGroups *groups = plan_group_rows(plan);
    row_groups_split(groups, plan->run);
    if (plan->is_named || plan->commit)
        row_groups_split(groups, plan->date);
    return groups;
}

void plan_guess_dimensions(TablePlan *plan) {
    const TypedTable *table = plan->file->table;
    g_autoptr(RowGroups) results = group_by_result_and_run(plan);
    g_autoptr(RowGroups) repeats = row_groups_copy(results);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) last = g_ptr_array_new();
    g_autoptr(RowGroups) files = row_groups_new(file_table_length(plan->file));
    row_groups_split(files, plan->file->files);
    const TypedColumn *measured = measure_column(&g_array_index(plan->measures, Measure, 0));
    Guess guess = {.plan = plan,
                   .files = files,
                   .results = results,
                   .repeats = repeats,
                   .pending = pending,
                   .chosen = chosen,
                   .last = last,
                   .first_measure = count_of(table->indexes_by_id, measured->about.id)};
    bool are_given = value_get(plan->entry, "dimensions") || value_get(plan->entry, "title");
    TYPED_FOREACH (column, table)
        if (!plan_uses(plan, column) && (!are_given || column->is_from_path))
            guess_by_header(&guess, column, follows_measures(&guess, column));
    TYPED_FOREACH (column, table)
        if (!are_given && !plan_uses(plan, column) && column_holds_numbers(column) &&
            !g_ptr_array_find(last, column, NULL))
            guess_number(&guess, column, follows_measures(&guess, column));
    for (unsigned i = 0; i < last->len; i++)
        guess_list_or_remark(&guess, last->pdata[i], follows_measures(&guess, last->pdata[i]));
    TYPED_FOREACH (column, table)
        if (g_ptr_array_find(chosen, column, NULL))
            g_ptr_array_add(plan->dimensions, column);
    if (!are_given)
        plan_guess_derived(plan);
}
