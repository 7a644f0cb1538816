#include "table/formula_values.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/csv_text.h"
#include "table/formula_arithmetic.h"

#include <float.h>
#include <string.h>

/* A term's value in one row. It is missing if it has neither part. */
typedef struct {
    double number;
    const char *text;
} Operand;

typedef struct {
    const Formula *formula;
    const FormulaScope *scope;
    GArray *types;
    ShapeLog *log;
    GStringChunk *texts; /* that the formula has made */
    size_t text_bytes;
} Evaluation;

static Operand evaluate(Evaluation *evaluation, const FormulaTerm *term, size_t row);

static TermType *type_of(const Evaluation *evaluation, const FormulaTerm *term) {
    return &g_array_index(evaluation->types, TermType, term->index);
}

static Operand number_operand(double number) {
    return (Operand){number, NULL};
}

static Operand cell_operand(const TypedColumn *column, size_t row) {
    return (Operand){typed_number(column, row), typed_written(column, row)};
}

/* The word for a failed run that stands in place of the number; or NULL. */
static const char *failure_in(Operand value) {
    return value.text && !has_value(value.number) && csv_spells_failure(value.text) ? value.text
                                                                                    : NULL;
}

static Operand operand_at(Evaluation *evaluation, const FormulaTerm *term, unsigned index,
                          size_t row) {
    const FormulaTerm *operand = term_operand(term, index);
    Operand value = evaluate(evaluation, operand, row);
    UnitFactor factor = type_of(evaluation, operand)->factor;
    if (factor.times == factor.over || !has_value(value.number))
        return value;
    return number_operand(unit_apply(factor, value.number));
}

static void fail_at(Evaluation *evaluation, const FormulaTerm *term, const char *problem) {
    shape_fail(evaluation->log, NULL, "%s", formula_problem(evaluation->formula, term, problem));
}

/* ---- Texts ---- */

static const char *keep_text(Evaluation *evaluation, const FormulaTerm *term, const char *text) {
    size_t length = strlen(text);
    evaluation->text_bytes += length;
    if (length > FORMULA_LONGEST_TEXT || evaluation->text_bytes > FORMULA_MOST_TEXT)
        fail_at(evaluation, term,
                intern_printf("a formula may write %d bytes for a row, and %d MiB in all",
                              FORMULA_LONGEST_TEXT, FORMULA_MOST_TEXT >> 20));
    if (!length || evaluation->log->error)
        return NULL;
    return g_string_chunk_insert_const(evaluation->texts, text);
}

/* An operand as text; NULL when it is missing. */
static const char *text_at(Evaluation *evaluation, const FormulaTerm *term, unsigned index,
                           size_t row) {
    Operand value = operand_at(evaluation, term, index, row);
    if (value.text || !has_value(value.number))
        return value.text;
    if (type_of(evaluation, term_operand(term, index))->type == COLUMN_FLAG)
        return value.number != 0 ? "true" : "false";
    char digits[NUMBER_TEXT_SIZE];
    return keep_text(evaluation, term, number_write(value.number, digits));
}

static const char *concatenate(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    g_autoptr(GString) whole = g_string_new(NULL);
    for (unsigned i = 0; i < term->operands->len && whole->len <= FORMULA_LONGEST_TEXT; i++) {
        const char *text = text_at(evaluation, term, i, row);
        if (!text)
            return NULL;
        g_string_append(whole, text);
    }
    return keep_text(evaluation, term, whole->str);
}

static const char *match(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    const char *text = text_at(evaluation, term, 0, row);
    if (!text)
        return NULL;
    Pattern *pattern = type_of(evaluation, term)->pattern;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    pattern_start(pattern, valid);
    g_autofree char *group = pattern_next(pattern) ? pattern_first_group(pattern) : NULL;
    if (pattern_gave_up(pattern))
        fail_at(evaluation, term, "the pattern takes too much work");
    return group ? keep_text(evaluation, term, group) : NULL;
}

/* ---- Tests ---- */

static bool is_true(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    Operand value = evaluate(evaluation, term, row);
    if (type_of(evaluation, term)->type == COLUMN_TEXT)
        return value.text != NULL;
    return has_value(value.number) && value.number != 0;
}

static bool is_text(const Evaluation *evaluation, const FormulaTerm *term, unsigned index) {
    return type_of(evaluation, term_operand(term, index))->type == COLUMN_TEXT;
}

static double number_in(Operand value) {
    return has_value(value.number) ? value.number : number_parse(value.text);
}

/* 1.1 s is 1100 ms, though the conversion rounds. */
static int compare_numbers(const Evaluation *evaluation, const FormulaTerm *term, double left,
                           double right) {
    bool has_unit = type_of(evaluation, term_operand(term, 0))->unit.is_known ||
                    type_of(evaluation, term_operand(term, 1))->unit.is_known;
    if (has_unit && fabs(left - right) <= 2 * DBL_EPSILON * fabs(left))
        return 0;
    return number_compare(left, right);
}

/* -1, 0 or 1; NaN where either side is missing. A number and a text that is no number differ, but
 * have no order, which is 2. */
static double order_of(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    bool left_is_text = is_text(evaluation, term, 0), right_is_text = is_text(evaluation, term, 1);
    if (!left_is_text || !right_is_text) {
        double left = number_in(operand_at(evaluation, term, 0, row));
        double right = number_in(operand_at(evaluation, term, 1, row));
        if (has_value(left) && has_value(right))
            return compare_numbers(evaluation, term, left, right);
        if (!left_is_text && !right_is_text)
            return NAN;
    }
    const char *left = text_at(evaluation, term, 0, row),
               *right = text_at(evaluation, term, 1, row);
    if (!left || !right)
        return NAN;
    if (strcmp(left, right) == 0)
        return 0;
    if (!left_is_text || !right_is_text)
        return 2;
    return text_compare_natural(left, right) < 0 ? -1 : 1;
}

static bool compare(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    double order = order_of(evaluation, term, row);
    switch (term->kind) {
    case TERM_LESS:
        return order == -1;
    case TERM_AT_MOST:
        return order == -1 || order == 0;
    case TERM_EQUAL:
        return order == 0;
    case TERM_UNEQUAL:
        return has_value(order) && order != 0;
    case TERM_AT_LEAST:
        return order == 1 || order == 0;
    default:
        return order == 1;
    }
}

/* ---- Terms ---- */

/* What is computed from a failed run has failed too. */
static Operand calculate(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    const char *problem = NULL;
    Operand first = operand_at(evaluation, term, 0, row);
    Operand result = {first.number, failure_in(first)};
    if (term->operands->len == 1)
        result.number = formula_arithmetic(term->kind, result.number, 0, &problem);
    for (unsigned i = 1; i < term->operands->len; i++) {
        Operand next = operand_at(evaluation, term, i, row);
        result.number = formula_arithmetic(term->kind, result.number, next.number, &problem);
        if (!result.text)
            result.text = failure_in(next);
    }
    if (problem && !evaluation->log->gap_cause)
        evaluation->log->gap_cause = formula_problem(evaluation->formula, term, problem);
    return result;
}

static Operand to_number(Operand value) {
    return (Operand){number_in(value), failure_in(value)};
}

static Operand choose(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    unsigned chosen = is_true(evaluation, term_operand(term, 0), row) ? 1 : 2;
    if (!term_operand(term, chosen))
        return number_operand(NAN);
    if (type_of(evaluation, term)->type == COLUMN_TEXT)
        return (Operand){NAN, text_at(evaluation, term, chosen, row)};
    return operand_at(evaluation, term, chosen, row);
}

static Operand evaluate(Evaluation *evaluation, const FormulaTerm *term, size_t row) {
    if (term_is_comparison(term))
        return number_operand(compare(evaluation, term, row));
    switch (term->kind) {
    case TERM_NUMBER:
        return number_operand(term->number);
    case TERM_TEXT:
        return (Operand){NAN, term->text};
    case TERM_NAME:
        return cell_operand(type_of(evaluation, term)->column, row);
    case TERM_AGGREGATE:
        return cell_operand(type_of(evaluation, term)->column, evaluation->scope->groups ? row : 0);
    case TERM_AND:
        return number_operand(is_true(evaluation, term_operand(term, 0), row) &&
                              is_true(evaluation, term_operand(term, 1), row));
    case TERM_OR:
        return number_operand(is_true(evaluation, term_operand(term, 0), row) ||
                              is_true(evaluation, term_operand(term, 1), row));
    case TERM_NOT:
        return number_operand(!is_true(evaluation, term_operand(term, 0), row));
    case TERM_IF:
        return choose(evaluation, term, row);
    case TERM_MATCH:
        return (Operand){NAN, match(evaluation, term, row)};
    case TERM_CONCAT:
        return (Operand){NAN, concatenate(evaluation, term, row)};
    case TERM_TO_NUMBER:
        return to_number(evaluate(evaluation, term_operand(term, 0), row));
    default:
        return calculate(evaluation, term, row);
    }
}

/* ---- Summaries ---- */

/* Sets one cell of the summary's column from the rows of its group. */
static void summarise_group(Evaluation *evaluation, const FormulaTerm *term, unsigned group,
                            const unsigned *rows, size_t count) {
    const FormulaTerm *operand = term_operand(term, 0);
    const TermType *inner = operand ? type_of(evaluation, operand) : NULL;
    TypedColumn *column = type_of(evaluation, term)->column;
    bool takes_text =
        inner && inner->type == COLUMN_TEXT &&
        (column->about.type == COLUMN_TEXT || term->aggregate.kind == AGGREGATE_COUNT);
    g_autoptr(GArray) values = g_array_sized_new(FALSE, FALSE, sizeof(double), (guint)count);
    const char *word = NULL, *failure = NULL;
    for (size_t i = 0; i < count && !evaluation->log->error; i++) {
        Operand value = operand ? evaluate(evaluation, operand, rows[i]) : number_operand(1);
        const Samples *samples = inner ? typed_samples(inner->column, rows[i]) : NULL;
        if (samples)
            g_array_append_vals(values, samples->values, (guint)samples->count);
        else if (takes_text ? value.text != NULL : has_value(value.number))
            array_push(values, &value.number);
        if (value.text && (!word || term->aggregate.kind == AGGREGATE_LAST))
            word = value.text;
        if (!failure && !takes_text)
            failure = failure_in(value);
    }
    if (failure && aggregate_needs_every_run(term->aggregate)) {
        typed_set_text(column, group, failure);
        return;
    }
    if (column->about.type != COLUMN_TEXT)
        typed_set_number(column, group,
                         aggregate_of(term->aggregate, doubles(values), values->len));
    if (!has_value(typed_number(column, group)) && (takes_text || !values->len))
        typed_set_text(column, group, word); /* a group of nothing but OOM stays OOM */
}

static void compute_summaries(Evaluation *evaluation) {
    const FormulaScope *scope = evaluation->scope;
    if (!scope->summarised)
        return;
    g_auto(GroupedRows) grouped = {0};
    g_autoptr(RowGroups) all = NULL;
    POINTERS_FOREACH (const FormulaTerm, term, evaluation->formula->terms) {
        if (term->kind != TERM_AGGREGATE)
            continue;
        if (!scope->groups && !all)
            all = row_groups_new(scope->summarised->length);
        const RowGroups *groups = scope->groups ? scope->groups : all;
        if (!grouped.rows)
            grouped = grouped_rows_of(groups);
        TermType *type = type_of(evaluation, term);
        size_t count = scope->groups ? scope->table->length : 1;
        type->column = typed_column_new((Column){.type = type->type}, count);
        for (unsigned group = 0; group < count; group++) /* the only group may have no rows */
            summarise_group(evaluation, term, group, grouped_rows_in(grouped, group),
                            grouped_size(grouped, group));
    }
}

/* ---- Whole formulas ---- */

static void evaluation_clear(Evaluation *evaluation) {
    g_clear_pointer(&evaluation->types, g_array_unref);
    g_string_chunk_free(evaluation->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluation, evaluation_clear)

/* After an error, `types` is NULL. */
static Evaluation evaluation_new(const Formula *formula, const FormulaScope *scope, ShapeLog *log) {
    Evaluation evaluation = {.formula = formula,
                             .scope = scope,
                             .types = formula_types(formula, scope, log),
                             .log = log,
                             .texts = g_string_chunk_new(256)};
    if (evaluation.types)
        compute_summaries(&evaluation);
    return evaluation;
}

static TypedColumn *evaluate_rows(Evaluation *evaluation) {
    const FormulaTerm *whole = formula_whole(evaluation->formula);
    const TermType *type = type_of(evaluation, whole);
    size_t length = evaluation->scope->table->length;
    if (whole->kind == TERM_NAME)
        return typed_column_select(type->column, NULL, length);
    TypedColumn *column = typed_column_new((Column){.type = type->type}, length);
    for (size_t row = 0; row < length && !evaluation->log->error; row++) {
        Operand value = evaluate(evaluation, whole, row);
        if (type->type != COLUMN_TEXT && fabs(value.number) < NUMBER_LIMIT)
            typed_set_number(column, row, value.number + 0.0); /* never -0 */
        else if (type->type == COLUMN_TEXT || !has_value(value.number))
            typed_set_text(column, row, value.text);
        else if (!evaluation->log->gap_cause)
            evaluation->log->gap_cause =
                formula_problem(evaluation->formula, whole, "the result is too large");
    }
    return column;
}

static void give_unit(TypedColumn *column, TermUnit own, const char *unit, UnitDemand demand,
                      ShapeLog *log) {
    column->about.unit = own.is_known ? own.symbol : NULL;
    if (!unit || column->about.type == COLUMN_TEXT || column->about.type == COLUMN_FLAG)
        return;
    UnitFactor factor = term_unit_factor_to(own, unit);
    if (!has_value(factor.times) && demand == UNIT_REQUIRED)
        shape_fail(log,
                   "give each term its unit, as in size_mb; or write number(FORMULA), whose value "
                   "is not converted",
                   "the formula gives %s, which does not convert to %s", term_unit_name(own), unit);
    bool converts = has_value(factor.times) && factor.times != factor.over;
    if (converts && demand == UNIT_OFFERED && has_value(unit_ratio(own.symbol, unit)))
        return;
    column->about.unit = intern(unit);
    if (converts)
        typed_scale(column, factor);
}

/* A plain number takes its name's unit as it is, so `share_pct: part / whole` lacks a factor. */
static bool is_bare_share(const Evaluation *evaluation) {
    bool divides = false;
    POINTERS_FOREACH (const FormulaTerm, term, evaluation->formula->terms) {
        if (term->number == 100 || term->number == 0.01 ||
            text_equal(type_of(evaluation, term)->unit.symbol, "%"))
            return false;
        divides |= term->kind == TERM_DIVIDE;
    }
    return divides;
}

TypedColumn *formula_column(const Formula *formula, const FormulaScope *scope, const char *unit,
                            UnitDemand demand, ShapeLog *log) {
    g_auto(Evaluation) evaluation = evaluation_new(formula, scope, log);
    if (!evaluation.types)
        return NULL;
    const TermType *type = type_of(&evaluation, formula_whole(formula));
    g_autoptr(TypedColumn) column = evaluate_rows(&evaluation);
    column->about = (Column){.id = formula->text,
                             .title = formula->text,
                             .type = type->type,
                             .role = type->type == COLUMN_TEXT ? ROLE_KEY : ROLE_MEASURE,
                             .better = type->better};
    give_unit(column, type->unit, unit, demand, log);
    if (demand == UNIT_REQUIRED && text_equal(unit, "%") && is_bare_share(&evaluation))
        shape_warn(log, "its name says per cent, but the quotient is not multiplied by 100");
    return log->error ? NULL : g_steal_pointer(&column);
}

GArray *formula_true_rows(const Formula *formula, const FormulaScope *scope, ShapeLog *log) {
    g_auto(Evaluation) evaluation = evaluation_new(formula, scope, log);
    g_autoptr(GArray) rows = array_new(unsigned);
    for (unsigned row = 0; row < scope->table->length && !log->error; row++)
        if (is_true(&evaluation, formula_whole(formula), row))
            array_push(rows, &row);
    return log->error ? NULL : g_steal_pointer(&rows);
}

static void explain_unknown_name(const Formula *formula, const TypedTable *names, ShapeLog *log) {
    const FormulaTerm *term = formula->terms->pdata[0];
    while (term->kind != TERM_NAME || term->text != log->unknown_name)
        term = formula->terms->pdata[term->index + 1];
    g_autoptr(GPtrArray) known = typed_table_ids(names);
    const char *problem = intern_printf("unknown name '%s'", text_shorten(term->text, 40));
    if (known->len)
        problem = intern_printf("%s; the names are %s", problem, text_list(known, 8));
    log->error = formula_problem(formula, term, problem);
    log->hint = NULL;
}

double formula_number(const Formula *formula, const TypedTable *names, const char *unit,
                      const char **result_unit, ShapeLog *log) {
    g_autoptr(TypedColumn) column =
        formula_column(formula, &(FormulaScope){.table = names}, unit, UNIT_OFFERED, log);
    if (log->unknown_name)
        explain_unknown_name(formula, names, log);
    if (column && !has_value(typed_number(column, 0)))
        shape_fail(log, NULL, "%s",
                   log->gap_cause ? log->gap_cause
                                  : formula_problem(formula, formula_whole(formula),
                                                    "the result is no number"));
    if (result_unit)
        *result_unit = column ? column->about.unit : NULL;
    return typed_number(column, 0);
}
