/* Finds the columns that say whether a run failed, such as status, success, exit_code and error. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "readers/tables/plan.h"

#include <string.h>

#define YES_WORDS "true|yes|y|t|✓|✔|✅"
#define NO_WORDS "false|no|n|f|✗|✘|❌"
#define SUCCESS_WORDS                                                                              \
    "ok|okay|success|successful|succeeded|pass|passed|done|completed|correct|valid"
#define WRONG_WORDS "wrong|incorrect|mismatch|invalid|unsuccessful|cancelled|canceled"

typedef enum {
    STATUS_NONE,
    STATUS_EXIT_CODE, /* anything but 0 is a failure */
    STATUS_WORD,      /* ok or failed */
    STATUS_SUCCESS,   /* no is a failure */
    STATUS_FAULT,     /* yes is a failure, and so is a message */
    STATUS_REASON,    /* a message is a failure if the row has no measure */
} StatusKind;

static bool says_failure(const char *text) {
    return csv_spells_failure(text) || text_is_one_of_any_case(text, WRONG_WORDS) ||
           strcasestr(text, "failed") || g_str_has_suffix(text, "error") ||
           g_str_has_suffix(text, "Error") || g_str_has_suffix(text, "ERROR");
}

/* What a column's distinct cells are. */
typedef struct {
    bool are_flags;   /* all are yes or no, in words or as 0 and 1 */
    bool has_digits;  /* some of those are 0 or 1 */
    bool has_verdict; /* some cell is a word for success or failure */
    bool has_message; /* some cell is a sentence, or words where another row has none */
} StatusCells;

static StatusCells survey(const TypedColumn *column) {
    g_autoptr(GArray) rows = typed_distinct_rows(column);
    StatusCells cells = {.are_flags = true};
    bool has_blank = false, has_words = false;
    for (size_t row = 0; row < column->length && !has_blank; row++)
        has_blank = typed_is_missing(column, row);
    ARRAY_FOREACH (const unsigned, row, rows) {
        double number = typed_number(column, *row);
        const char *text = typed_written(column, *row);
        if (has_value(number)) {
            cells.has_digits = true;
            cells.are_flags &= number == 0 || number == 1;
        } else if (csv_spells_missing(text) || text_is_one_of(text, "nil|<nil>")) {
            has_blank = true;
        } else if (says_failure(text) || text_is_one_of_any_case(text, SUCCESS_WORDS)) {
            cells.has_verdict = true;
        } else if (!text_is_one_of_any_case(text, YES_WORDS "|" NO_WORDS)) {
            cells.are_flags = false;
            has_words |= g_ascii_isalpha(*text);
            cells.has_message |= g_ascii_isalpha(*text) && strpbrk(text, " :");
        }
    }
    cells.has_message |= has_words && has_blank;
    return cells;
}

static StatusKind kind_of(const TypedColumn *column) {
    Header header = header_parse(column->about.id);
    const char *words = header.words;
    if (g_str_has_prefix(words, "is ") || g_str_has_prefix(words, "has "))
        words = strchr(words, ' ') + 1;
    if (text_is_one_of(words, "exit code|exitcode|exit status|exit|returncode|return code|retcode|"
                              "rc|errno|error code"))
        return STATUS_EXIT_CODE;
    if (text_equal(words, "reason") || g_str_has_suffix(words, " reason"))
        return STATUS_REASON;
    bool is_status = header_has_word(words, "status|outcome|disposition|verdict") ||
                     text_is_one_of(words, "result|state|verification|verify|validation|check|"
                                           "correctness|verified|validated");
    bool is_success = text_is_one_of(words, "success|successful|succeeded|passed|ok|correct|valid|"
                                            "solved|pass|completed|finished");
    bool is_fault = text_is_one_of(words, "err|error|error message|error msg|errmsg|exception|fail|"
                                          "failed|failure|crashed|killed|aborted|oom|timed out|"
                                          "timedout|timeout");
    if (header.unit.symbol || !(is_status || is_success || is_fault))
        return STATUS_NONE;
    StatusCells cells = survey(column);
    if (is_status)
        return cells.has_verdict ? STATUS_WORD : STATUS_NONE;
    /* As numbers, these are a counter, counts and a setting. */
    if (cells.has_digits && text_is_one_of(words, "pass|completed|finished|timeout"))
        return STATUS_NONE;
    if (is_success)
        return cells.are_flags || cells.has_verdict ? STATUS_SUCCESS : STATUS_NONE;
    return cells.are_flags || cells.has_verdict || cells.has_message ? STATUS_FAULT : STATUS_NONE;
}

/* Why the row failed, or NULL. */
static const char *reason_in(const TypedColumn *column, StatusKind kind, size_t row) {
    const char *text = typed_text(column, row);
    double number = typed_number(column, row);
    if (!text || csv_spells_missing(text))
        return NULL;
    if (kind == STATUS_EXIT_CODE && has_value(number))
        return number == 0 ? NULL : intern_printf("it exited with status %s", text);
    if (kind == STATUS_REASON)
        return intern_printf("it has no value, and its %s is %s", column->about.id,
                             text_shorten(intern(text), 200));
    bool says_no = number == 0 || text_is_one_of_any_case(text, NO_WORDS);
    bool has_failed = says_failure(text) || (kind == STATUS_SUCCESS && says_no);
    if (kind == STATUS_FAULT)
        has_failed = !says_no && !text_is_one_of_any_case(text, SUCCESS_WORDS "|nil|<nil>");
    if (!has_failed)
        return NULL;
    return intern_printf("its %s is %s", column->about.id, text_shorten(intern(text), 200));
}

bool column_reports_failure(const TypedColumn *column) {
    StatusKind kind = kind_of(column);
    return kind != STATUS_NONE && kind != STATUS_REASON && reason_in(column, kind, 0);
}

/* A time or a rate. A run that failed may still have a size, such as 0. */
static bool is_timing(const TypedColumn *column) {
    return column->about.role == ROLE_MEASURE && !has_value(unit_bytes(column->about.unit));
}

static bool has_timing(const FileTable *file, size_t row) {
    TYPED_FOREACH (column, file->table)
        if (!typed_is_missing(column, row) && is_timing(column))
            return true;
    return false;
}

/* A column of reasons may as well say why a solver stopped. */
static bool explains_gaps(const FileTable *file, const TypedColumn *reasons) {
    bool has_timings = false;
    TYPED_FOREACH (column, file->table)
        has_timings |= is_timing(column);
    for (size_t row = 0; row < reasons->length && has_timings; row++)
        if (!typed_is_missing(reasons, row) && !has_timing(file, row))
            return true;
    return false;
}

/* A failure was injected if every setting was timed equally often with and without one. */
static bool was_injected(const FileTable *file, const TypedColumn *flags) {
    enum { LEAST_SETTINGS = 3 };
    if (!text_is_one_of_any_case(flags->about.id, "failure") || column_count_values(flags) != 2)
        return false;
    for (size_t row = 0; row < flags->length; row++)
        if (!has_timing(file, row))
            return false;
    g_autoptr(RowGroups) settings = row_groups_new(flags->length);
    TYPED_FOREACH (column, file->table)
        if (column != flags && (column->about.role != ROLE_MEASURE || typed_is_round(column)))
            row_groups_split(settings, column);
    return settings->count >= LEAST_SETTINGS && column_crosses(flags, settings);
}

void plan_guess_failures(TablePlan *plan) {
    FileTable *file = plan->file;
    TypedColumn *reasons = NULL;
    for (unsigned i = 0, count = file->table->columns->len; i < count; i++) {
        TypedColumn *column = file->table->columns->pdata[i];
        bool is_taken = plan_uses(plan, column) || column->about.role == ROLE_MEASURE;
        StatusKind kind = is_taken || column->is_from_path ? STATUS_NONE : kind_of(column);
        if (kind == STATUS_NONE || (kind == STATUS_REASON && !explains_gaps(file, column)) ||
            was_injected(file, column))
            continue;
        g_ptr_array_add(plan->statuses, plan_use(plan, column));
        if (!reasons)
            plan->failure.column = reasons = plan_use(plan, file_table_add(file, "(failure)"));
        g_autoptr(RowGroups) alike = row_groups_of(column);
        g_autofree unsigned *firsts = row_groups_firsts(alike);
        g_autofree const char **by_group = g_new0(const char *, alike->count + 1);
        for (unsigned group = 0; group < alike->count; group++)
            by_group[group] = reason_in(column, kind, firsts[group]);
        for (size_t row = 0; row < column->length; row++)
            if (!typed_code(reasons, row) && (kind != STATUS_REASON || !has_timing(file, row)))
                typed_set_text(reasons, row, by_group[alike->of_row[row]]);
    }
}
