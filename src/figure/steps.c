#include "figure/steps.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/columns.h"
#include "table/format.h"
#include "table/shape.h"

#define STEP_NAMES "filter|derive|summarize|join|fold|pivot|sort|limit"

enum { MOST_STEPS = 100 };

/* One step of an entry, while it runs. */
typedef struct {
    SettingEntry *entry;
    StepSetting setting;
    const TypedTable *table;
    const Value *given; /* what follows its name */
    ShapeLog log;
} RunningStep;

/* Reports what the log has so far, on the line of `about`. `column` may be NULL. */
static void report(RunningStep *step, const Value *about, const char *column) {
    const char *context = step->entry->context;
    if (column)
        step->entry->context = intern_printf("%s, %s", context, text_shorten(column, 60));
    entry_report(step->entry, about, &step->log);
    step->entry->context = context;
}

static bool require_keys(RunningStep *step, const char *keys, const char *optional,
                         const char *example) {
    entry_check_keys(step->entry, step->given,
                     optional ? intern_printf("%s|%s", keys, optional) : keys);
    g_autoptr(GPtrArray) required = choices_split(keys);
    for (unsigned i = 0; i < required->len; i++)
        if (!value_get(step->given, required->pdata[i]))
            entry_fail(step->entry, step->given, intern_printf("for example, %s", example),
                       "the key %s is missing", (const char *)required->pdata[i]);
    return !step->entry->failed;
}

/* NULL where the key is absent. An empty list is allowed. */
static const char *const *list_under(RunningStep *step, const char *key) {
    static const char *const none[] = {NULL};
    const Value *given = value_get(step->given, key);
    if (value_is_list(given) && !value_length(given))
        return none;
    return given ? entry_list(step->entry, given) : NULL;
}

static const char *formula_in(RunningStep *step, const Value *given) {
    if (!value_text(given))
        entry_fail(step->entry, given ? given : step->given,
                   "between { and }, put a formula that has a comma in double quotes",
                   "expected a formula");
    return value_text(given);
}

static bool require_formulas(RunningStep *step, bool has_by, const char *example) {
    if (!value_is_map(step->given) || !json_object_object_length(step->given)) {
        entry_fail(step->entry, step->given, NULL, "expected names with formulas, such as %s",
                   example);
        return false;
    }
    /* YAML ends an unquoted formula at a comma, and takes the rest for a name. */
    json_object_object_foreach (step->given, id, formula)
        if (!has_by || !text_equal(id, "by"))
            formula_in(step, formula);
    return !step->entry->failed;
}

static TypedTable *run_filter(RunningStep *step) {
    const char *formula = formula_in(step, step->given);
    return formula
               ? shape_filter(step->table, formula_with_aliases(formula, step->table, &step->log),
                              &step->log)
               : NULL;
}

static bool has_room_for_formulas(RunningStep *step, const TypedTable *table) {
    double columns = table->columns->len;
    json_object_object_foreach (step->given, id, formula) {
        (void)formula;
        columns += !typed_table_find(table, id);
    }
    return shape_fits(&step->log, (double)table->length, columns, step->setting.most_cells);
}

static TypedTable *run_derive(RunningStep *step) {
    if (!require_formulas(step, false, "{rate: records / time_s}") ||
        !has_room_for_formulas(step, step->table))
        return NULL;
    TypedTable *table = typed_table_copy(step->table);
    json_object_object_foreach (step->given, id, formula) {
        g_autoptr(TypedTable) before = table;
        table = shape_derive(
            before, id, formula_with_aliases(value_text(formula), before, &step->log), &step->log);
        report(step, formula, intern(id));
        if (!table)
            break;
    }
    return table;
}

static TypedTable *run_summarize(RunningStep *step) {
    if (!require_formulas(step, true, "{by: [system], time_ms: median(time_ms)}"))
        return NULL;
    TableSummary summary = summary_start(step->table, list_under(step, "by"), &step->log);
    report(step, value_get(step->given, "by"), "by");
    if (summary.table && !has_room_for_formulas(step, summary.table))
        report(step, step->given, NULL);
    json_object_object_foreach (step->given, id, formula) {
        if (step->entry->failed || text_equal(id, "by"))
            continue;
        summary_add(&summary, id,
                    formula_with_aliases(value_text(formula), step->table, &step->log), &step->log);
        report(step, formula, intern(id));
    }
    return summary_finish(&summary, &step->log);
}

static TypedTable *run_join(RunningStep *step) {
    if (!require_keys(step, "data|on", NULL, "{data: sizes.json, on: [trace]}"))
        return NULL;
    const char *const *on = entry_list(step->entry, value_get(step->given, "on"));
    g_autoptr(TypedTable) other =
        step->setting.find_joined(step->entry, step->given, step->setting.context);
    return step->entry->failed
               ? NULL
               : shape_join(step->table, other, on, step->setting.most_cells, &step->log);
}

static TypedTable *run_fold(RunningStep *step) {
    if (!require_keys(step, "columns|into", NULL,
                      "{columns: [read_ms, write_ms], into: [phase, time_ms]}"))
        return NULL;
    const char *const *columns = entry_list(step->entry, value_get(step->given, "columns"));
    const char *const *into = entry_list(step->entry, value_get(step->given, "into"));
    if (g_strv_length((char **)into) != 2)
        entry_fail(
            step->entry, value_get(step->given, "into"), NULL,
            "into takes two names, for the headers and the values, such as [phase, time_ms]");
    return step->entry->failed ? NULL
                               : shape_fold(step->table, columns, into[0], into[1],
                                            step->setting.most_cells, &step->log);
}

static TypedTable *run_pivot(RunningStep *step) {
    if (!require_keys(step, "column|value", "by", "{column: system, value: time_ms}"))
        return NULL;
    const char *column = entry_text(step->entry, step->given, "column");
    const char *value = entry_text(step->entry, step->given, "value");
    const char *const *by = list_under(step, "by");
    return step->entry->failed
               ? NULL
               : shape_pivot(step->table, column, value, by, step->setting.most_cells, &step->log);
}

static TypedTable *run_sort(RunningStep *step) {
    const char *const *order = entry_list(step->entry, step->given);
    return step->entry->failed ? NULL : shape_sort(step->table, order, &step->log);
}

static TypedTable *run_limit(RunningStep *step) {
    double count = value_number(step->given);
    if (entry_is_count(step->given, INFINITY))
        return shape_limit(step->table, (size_t)fmin(count, (double)step->table->length));
    entry_fail(step->entry, step->given, NULL, "expected a whole number of rows, such as 10");
    return NULL;
}

static TypedTable *run_step(RunningStep *step, const Value *item, size_t index) {
    /* In the order of STEP_NAMES. */
    static TypedTable *(*const runners[])(RunningStep *) = {
        run_filter, run_derive, run_summarize, run_join, run_fold, run_pivot, run_sort, run_limit};
    SettingEntry *entry = step->entry;
    entry->context = intern_printf("step %zu", index + 1);
    entry_check_keys(entry, item, STEP_NAMES);
    if (!entry->failed && json_object_object_length(item) != 1)
        entry_fail(entry, item, "start each step with a - of its own",
                   "a step has one key, such as filter");
    g_autoptr(GPtrArray) names = choices_split(STEP_NAMES);
    for (unsigned i = 0; i < names->len && !entry->failed; i++) {
        Value *given;
        if (!json_object_object_get_ex(item, names->pdata[i], &given))
            continue;
        entry->context = intern_printf("step %zu (%s)", index + 1, (const char *)names->pdata[i]);
        step->given = given;
        TypedTable *table = runners[i](step);
        if (table && typed_table_size(table) > step->setting.most_cells)
            shape_fail(&step->log, "summarize the samples first",
                       "the result has more than the %s cells and samples that a step may make",
                       format_integer(step->setting.most_cells));
        report(step, given ? given : item, NULL);
        return table;
    }
    return NULL;
}

TypedTable *steps_run(SettingEntry *entry, const TypedTable *table, const Value *steps,
                      StepSetting setting) {
    if (!value_is_list(steps) || value_length(steps) > MOST_STEPS)
        entry_fail(entry, steps, NULL,
                   "steps must be a list of at most %d, such as [{filter: threads <= 16}]",
                   MOST_STEPS);
    g_autoptr(TypedTable) shaped = typed_table_copy(table);
    for (size_t i = 0; shaped && i < value_length(steps) && !entry->failed; i++) {
        g_autoptr(TypedTable) before = shaped;
        RunningStep step = {.entry = entry, .setting = setting, .table = before};
        shaped = run_step(&step, value_at(steps, i), i);
        if (shaped) /* a message must not say that the file lacks what a step has dropped */
            shaped->name = intern_printf("%s after step %zu", table->name, i + 1);
    }
    entry->context = NULL;
    return entry->failed ? NULL : g_steal_pointer(&shaped);
}
