#include "table/formula_types.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/formula_arithmetic.h"

typedef struct {
    const Formula *formula;
    const FormulaScope *scope;
    GArray *types;
    ShapeLog *log;
} Typing;

static void settle(const Typing *typing, const FormulaTerm *term, bool in_summary);

static void term_type_clear(gpointer data) {
    TermType *type = data;
    typed_column_unref(type->column);
    pattern_free(type->pattern);
}

static TermType *type_of(const Typing *typing, const FormulaTerm *term) {
    return &g_array_index(typing->types, TermType, term->index);
}

static TermType *operand_type(const Typing *typing, const FormulaTerm *term, unsigned index) {
    return type_of(typing, term_operand(term, index));
}

static void fail_at(const Typing *typing, const FormulaTerm *term, const char *hint,
                    const char *problem) {
    shape_fail(typing->log, hint, "%s", formula_problem(typing->formula, term, problem));
}

static void settle_name(const Typing *typing, const FormulaTerm *term, bool in_summary) {
    const FormulaScope *scope = typing->scope;
    const TypedTable *table = in_summary ? scope->summarised : scope->table;
    if (scope->groups && !typed_table_find(table, term->text)) {
        table = scope->summarised;
        if (typed_table_find(table, term->text))
            fail_at(typing, term,
                    intern_printf("write a summary such as median(%s), or list it under by",
                                  formula_quote(typing->formula, term)),
                    intern_printf("a group has several values of '%s'", term->text));
    }
    const TypedColumn *column = shape_column(typing->log, table, term->text);
    if (!column)
        return;
    TermType *type = type_of(typing, term);
    type->column = column->about.type == COLUMN_TEXT
                       ? typed_column_ref(column)
                       : shape_column_in_unit(typing->log, column, NULL);
    if (!type->column)
        return;
    type->type = column->about.type;
    type->unit = term_unit_of(type->type == COLUMN_TEXT ? NULL : type->column->about.unit);
    type->better = column->about.better;
    g_autoptr(GPtrArray) units = typed_units(column);
    type->has_unit_of_first_row = !column->about.unit && units->len > 1;
}

static void require_number(const Typing *typing, const FormulaTerm *term) {
    const TermType *type = type_of(typing, term);
    const char *quoted = formula_quote(typing->formula, term);
    if (type->type == COLUMN_SAMPLES)
        fail_at(typing, term, intern_printf("take a summary of them, such as median(%s)", quoted),
                intern_printf("'%s' holds several samples in a row", quoted));
    else if (term->kind == TERM_NAME)
        shape_check_numbers(typing->log, type->column);
    else if (type->type == COLUMN_TEXT)
        fail_at(typing, term, "number(TEXT) reads a text as a number",
                intern_printf("%s is a text, not a number", quoted));
}

static void check_bare_number(const Typing *typing, const FormulaTerm *number,
                              const FormulaTerm *other) {
    double constant = type_of(typing, number)->unit.constant;
    const TermType *type = type_of(typing, other);
    if (has_value(constant) && constant != 0 && type->has_unit_of_first_row)
        shape_warn(typing->log,
                   "'%s' has several units, and %s is taken to be in %s; first derive a column "
                   "whose name has a unit",
                   other->text, formula_quote(typing->formula, number), term_unit_name(type->unit));
}

/* The operands from `first` on take the unit of the first that has one, which is returned. */
static TermUnit align_units(const Typing *typing, const FormulaTerm *term, unsigned first) {
    const FormulaTerm *leader = term_operand(term, first);
    for (unsigned i = first + 1; i < term->operands->len; i++) {
        const FormulaTerm *operand = term_operand(term, i);
        TermType *type = type_of(typing, operand);
        TermUnit wanted = type_of(typing, leader)->unit;
        type->factor = term_unit_factor(type->unit, wanted);
        if (!has_value(type->factor.times))
            fail_at(typing, term, "number(TERM) is a term's value without its unit",
                    intern_printf("%s is in %s and %s in %s, which measure different things",
                                  formula_quote(typing->formula, leader), term_unit_name(wanted),
                                  formula_quote(typing->formula, operand),
                                  term_unit_name(type->unit)));
        check_bare_number(typing, operand, leader);
        check_bare_number(typing, leader, operand);
        if (!wanted.is_known && (type->unit.is_known || type->unit.is_converted))
            leader = operand;
    }
    TermUnit unit = type_of(typing, leader)->unit;
    if (text_is_one_of(unit.symbol, "x|×") &&
        (term->kind == TERM_ADD || term->kind == TERM_SUBTRACT))
        return term_unit_of(NULL); /* a ratio less 1 is no ratio */
    unit.constant = NAN;
    return unit;
}

static Better common_direction(const Typing *typing, const FormulaTerm *term, unsigned first) {
    Better better = operand_type(typing, term, first)->better;
    for (unsigned i = first + 1; i < term->operands->len; i++)
        if (operand_type(typing, term, i)->better != better)
            return BETTER_NEITHER;
    return better;
}

static Better direction_of_product(TermKind kind, TermUnit unit, const TermType *left,
                                   const TermType *right) {
    if (left->unit.constant < 0 || right->unit.constant < 0)
        return BETTER_NEITHER;
    if (unit.symbol != left->unit.symbol && unit.symbol != right->unit.symbol)
        return unit_parse(unit.symbol).better;
    if (kind == TERM_MULTIPLY && left->unit.constant > 0)
        return right->better;
    bool is_for_each = left->unit.is_known && !right->unit.is_known; /* as a time for each record */
    return right->unit.constant > 0 || is_for_each ? left->better : BETTER_NEITHER;
}

static void settle_arithmetic(const Typing *typing, const FormulaTerm *term) {
    for (unsigned i = 0; i < term->operands->len; i++)
        require_number(typing, term_operand(term, i));
    TermType *type = type_of(typing, term), *left = operand_type(typing, term, 0);
    TermType *right = operand_type(typing, term, term->operands->len - 1);
    switch (term->kind) {
    case TERM_MULTIPLY:
    case TERM_DIVIDE:
    case TERM_FLOOR_DIVIDE:
        type->unit = term_unit_of_product(left->unit, term->kind, right->unit, &right->factor);
        type->better = direction_of_product(term->kind, type->unit, left, right);
        break;
    case TERM_POWER:
    case TERM_SQRT:
        type->unit =
            term_unit_of_power(left->unit, term->kind == TERM_SQRT ? 0.5 : right->unit.constant);
        break;
    case TERM_LOG:
    case TERM_LOG2:
    case TERM_EXP:
        break;
    default:
        type->unit = align_units(typing, term, 0);
        if (term->kind != TERM_NEGATE && term->kind != TERM_SUBTRACT)
            type->better = common_direction(typing, term, 0);
    }
    const char *unused;
    if (term->operands->len <= 2 && has_value(left->unit.constant + right->unit.constant)) {
        type->unit = term_unit_of(NULL);
        type->unit.constant =
            formula_arithmetic(term->kind, left->unit.constant, right->unit.constant, &unused);
    }
}

static void settle_if(const Typing *typing, const FormulaTerm *term) {
    TermType *type = type_of(typing, term);
    for (unsigned i = 1; i < term->operands->len; i++) {
        if (operand_type(typing, term, i)->type == COLUMN_SAMPLES)
            require_number(typing, term_operand(term, i));
        if (operand_type(typing, term, i)->type == COLUMN_TEXT)
            type->type = COLUMN_TEXT;
    }
    if (type->type == COLUMN_TEXT)
        return;
    type->unit = align_units(typing, term, 1);
    type->better = common_direction(typing, term, 1);
}

static void settle_summary(const Typing *typing, const FormulaTerm *term, bool in_summary) {
    if (in_summary || !typing->scope->summarised) {
        const char *problem = "one summary cannot stand in another; use two steps";
        if (!in_summary && text_is_one_of(term->text, "min|max"))
            problem = intern_printf("%s takes two numbers or more", term->text);
        else if (!in_summary)
            problem = intern_printf("there are no rows for %s to summarise", term->text);
        fail_at(typing, term, NULL, problem);
        return;
    }
    const FormulaTerm *operand = term_operand(term, 0);
    AggregateKind kind = term->aggregate.kind;
    if (operand)
        settle(typing, operand, true);
    if (!operand || kind == AGGREGATE_COUNT || typing->log->error)
        return;
    TermType *type = type_of(typing, term);
    const TermType *inner = type_of(typing, operand);
    if ((kind == AGGREGATE_FIRST || kind == AGGREGATE_LAST) && inner->type == COLUMN_TEXT)
        type->type = COLUMN_TEXT;
    else if (inner->type != COLUMN_SAMPLES)
        require_number(typing, operand);
    type->unit = inner->unit;
    type->unit.constant = NAN;
    type->better = kind == AGGREGATE_SD ? BETTER_NEITHER : inner->better;
}

static void settle_match(const Typing *typing, const FormulaTerm *term) {
    const char *problem;
    TermType *type = type_of(typing, term);
    type->type = COLUMN_TEXT;
    type->pattern = pattern_new(term_operand(term, 1)->text, &problem);
    if (!type->pattern)
        fail_at(typing, term_operand(term, 1), NULL, intern_printf("in the pattern, %s", problem));
}

static void settle(const Typing *typing, const FormulaTerm *term, bool in_summary) {
    TermType *type = type_of(typing, term);
    *type = (TermType){.type = COLUMN_NUMBER, .unit = term_unit_of(NULL), .factor = SAME_UNIT};
    if (term->kind == TERM_AGGREGATE) {
        settle_summary(typing, term, in_summary);
        return;
    }
    for (unsigned i = 0; i < term->operands->len && !typing->log->error; i++)
        settle(typing, term_operand(term, i), in_summary);
    if (typing->log->error)
        return;
    if (term_is_comparison(term))
        align_units(typing, term, 0);
    if (term_is_comparison(term) || term->kind == TERM_AND || term->kind == TERM_OR ||
        term->kind == TERM_NOT)
        type->type = COLUMN_FLAG;
    else if (term->kind == TERM_NUMBER)
        type->unit.constant = term->number;
    else if (term->kind == TERM_TEXT || term->kind == TERM_CONCAT)
        type->type = COLUMN_TEXT;
    else if (term->kind == TERM_NAME)
        settle_name(typing, term, in_summary);
    else if (term->kind == TERM_MATCH)
        settle_match(typing, term);
    else if (term->kind == TERM_IF)
        settle_if(typing, term);
    else if (term->kind != TERM_TO_NUMBER)
        settle_arithmetic(typing, term);
}

GArray *formula_types(const Formula *formula, const FormulaScope *scope, ShapeLog *log) {
    g_autoptr(GArray) types = array_new(TermType);
    g_array_set_clear_func(types, term_type_clear);
    g_array_set_size(types, formula->terms->len);
    settle(&(Typing){formula, scope, types, log}, formula_whole(formula), false);
    return log->error ? NULL : g_steal_pointer(&types);
}
