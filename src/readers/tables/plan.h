/* What the columns of a user's table mean: as an entry of inputs.tables says, else as guessed. */
#pragma once

#include "input/file_table.h"
#include "records/dimensions.h"
#include "table/groups.h"
#include "table/header.h"

/* The usual headers of a result's name. */
#define NAME_HEADERS "name|benchmark|benchmark_name|bench|bench_name|test|test_name|test_case|case"

/* Text for each row: a column's cell, a constant, or a template such as "{class}.{method}". */
typedef struct {
    const TypedColumn *column;
    const char *text;
} RowText;

/* What a column can give of a measure. */
typedef enum {
    PART_VALUE, /* a sample, or in JSON a list of them */
    PART_MEDIAN,
    PART_MEAN,
    PART_SD,
    PART_ERROR,
    PART_MIN,
    PART_MAX,
    PART_COUNT,
    PARTS,
} MeasurePart;

/* Their keys in an entry's `measures`. */
extern const char *const part_keys[PARTS];

typedef enum {
    CONVERT_TIMES,
    CONVERT_TIMES_AND_RATES,
    CONVERT_ALL, /* sizes and bits too */
} Conversion;

typedef struct {
    TypedColumn *columns[PARTS];
    RowText metric; /* when empty, the unit names it */
    RowText unit;   /* outranks the headers'; a cell's own outranks both */
    RowText better; /* when empty, the unit gives it, else `usual_better` */
    Better usual_better;
    const char
        *usual_unit; /* once the plan is applied: what its cells have, for a run that failed */
    Conversion conversion;
    const Value *where;  /* the rows that have it; NULL for all */
    bool *is_left_out;   /* once the plan is applied, the rows that lack it; else NULL */
    const char *variant; /* the word in which its header differs from others', or NULL */
} Measure;

/* Where each row has a time of its own, a pause of this many seconds parts two runs. */
enum { PAUSE_BETWEEN_RUNS = 6 * 60 * 60 };

/* The `better` of a number that is shown beside the measures, and not judged. */
#define SHOWN_ONLY "neither"

typedef enum {
    PLAN_FOR_ONE_RUN,
    PLAN_FOR_PAST_RUNS, /* the columns run, date and commit identify runs */
    PLAN_FOR_FIGURES,   /* if no header is a measure, the last column of numbers is taken for one */
} PlanPurpose;

typedef struct {
    FileTable *file;
    const Value *entry; /* or NULL */
    PlanPurpose purpose;
    GArray *measures; /* Measure */
    RowText name, suite, failure;
    GPtrArray *dimensions;          /* TypedColumn: they follow the name */
    GPtrArray *other_dimensions;    /* those that the name can do without */
    GPtrArray *derived;             /* those of `dimensions` that only the name has */
    const TypedColumn *x_names;     /* in a long table, the key of each row's x_value; or NULL */
    GPtrArray *settings, *identity; /* as in a Measurement */
    GPtrArray *counters;            /* they number the repeats */
    GPtrArray *statuses;            /* those that were guessed to say whether a run failed */
    GPtrArray *unexplained;         /* numbers that are neither read nor known to be harmless */
    const TypedColumn *run, *date, *commit;
    GHashTable *set_by; /* the rule for each column that was set, though named like a measure */
    GHashTable *used;   /* every column that has a meaning, with the rule that gave it or NULL */
    /* The file has the columns name and value, or its entry names them and no dimensions. Another
     * column then joins the name only if it tells rows apart, so such names outlive new columns. */
    bool is_named;
} TablePlan;

/* NULL when the table has no measure, or lacks a column that `entry` names. */
TablePlan *table_plan_new(FileTable *file, const Value *entry, PlanPurpose purpose);

/* One in which no column has a meaning yet. */
TablePlan *table_plan_empty(FileTable *file, const Value *entry, PlanPurpose purpose);

/* The plan of joined tables for one of them, whose rows start at `first_row`. */
TablePlan *table_plan_for_part(const TablePlan *whole, FileTable *file, size_t first_row);

/* Whether the file has the columns name and value, or its entry names them; see `is_named`. */
bool table_has_own_names(const FileTable *file, const Value *entry);

void table_plan_free(TablePlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TablePlan, table_plan_free)

/* Marks a column as having a meaning, and returns it. NULL gives NULL. */
TypedColumn *plan_use(TablePlan *plan, TypedColumn *column);

/* The same, with the rule that `inspect` prints: its name, a colon and what it found. */
TypedColumn *plan_use_by(TablePlan *plan, TypedColumn *column, const char *rule);

static inline bool plan_uses(const TablePlan *plan, const TypedColumn *column) {
    return g_hash_table_contains(plan->used, column);
}

/* The column that gives a measure's centre. */
const TypedColumn *measure_column(const Measure *measure);

/* A column if `text` names one; else a template or a constant. Its columns are marked as used. */
RowText field_of_text(TablePlan *plan, const char *text);

/* What the entry gives under `key`, where "" is nothing; else a free column with a usual header. */
RowText field_of(TablePlan *plan, const char *key, const char *usual);
TypedColumn *column_of(TablePlan *plan, const char *key, const char *usual);

/* The field in a row, interned; NULL when it is empty, or names only empty cells. */
const char *field_text(const TablePlan *plan, RowText field, size_t row);

/* Splits the groups by the columns that the field reads. */
void field_split_rows(const TablePlan *plan, RowText field, RowGroups *groups);

/* The rows, grouped by the result that they belong to: all but its run. */
RowGroups *plan_group_rows(const TablePlan *plan);

/* Whether it is a column of numbers that has one, or a word such as timeout in place of one. */
bool column_holds_numbers(const TypedColumn *column);
bool column_has_fractions(const TypedColumn *column);

/* The distinct cells that are not missing. */
unsigned column_count_values(const TypedColumn *column);

/* Whether a column that is named like a parameter was set, wherever it stands. That holds in JSON,
 * whose members are in no particular order, if its numbers are round or it has only one. */
bool column_is_set_in_any_place(const FileTable *file, const TypedColumn *column);

/* Whether the column is a status by which the first row's run failed. */
bool column_reports_failure(const TypedColumn *column);

/* Whether the column says when each row was written. */
bool column_holds_time_stamps(const TypedColumn *column);

/* The steps of table_plan_new, in their order. The first takes the keys that the entry names, and
 * those of runs. False if the file lacks one of them, or has no measure. */
bool plan_find_keys(TablePlan *plan);
bool plan_find_measures(TablePlan *plan);
void plan_find_usual_name(TablePlan *plan);
void plan_find_x_names(TablePlan *plan);

/* With the entry's `unique`, gives a name's second row in a run another identity. */
void plan_number_namesakes(TablePlan *plan);

/* The steps that guess. Each takes only columns that have no meaning yet. */
void plan_guess_failures(TablePlan *plan);
void plan_guess_measures(TablePlan *plan);
void plan_guess_further_measures(TablePlan *plan); /* those after the long form's values */
void plan_take_last_number(TablePlan *plan);
void plan_guess_dimensions(TablePlan *plan);
void plan_guess_derived(TablePlan *plan); /* among the dimensions */

/* Whether there are two or more groups, and within each the column's values occur equally often. */
bool column_crosses(const TypedColumn *column, const RowGroups *groups);

/* The rule by which a column that is named like a measure was set, by the rows' structure; or NULL.
 * `measured` is a later column that is a measure. */
const char *plan_rule_that_sets(const TablePlan *plan, const TypedColumn *column,
                                const TypedColumn *measured);

/* False if the rows were gathered unasked from a document or a log, and may be a configuration. */
bool plan_shows_results(const TablePlan *plan);

/* Whether the rows are a monitor's samples of power, temperature, load or memory. */
bool plan_shows_monitor(const TablePlan *plan);

/* Whether a header is one of those for a benchmark's name. */
bool header_names_benchmark(const char *header);

/* Whether the first header counts threads or the like, and the others are names, not measures. */
bool headers_are_matrix(const GPtrArray *headers);

/* For a CSV's header row: whether some column may be a measure. */
bool headers_have_measure(const GPtrArray *headers, const void *unused);

/* How the file was understood: in one line of words, and as the members of an entry in YAML. */
const char *plan_describe(const TablePlan *plan);
const char *plan_as_entry(const TablePlan *plan);

/* A line for each column, with its role and the rule that gave it. */
const char *plan_explain(const TablePlan *plan);

/* For writing an entry: text as YAML, and "key: [a, b]". */
const char *entry_quote(const char *text);
void entry_append_list(GString *entry, const char *key, const GPtrArray *texts);

/* The headers of TypedColumns. */
GPtrArray *column_headers(const GPtrArray *columns);
