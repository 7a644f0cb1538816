/* A recursive descent parser that evaluates as it goes. After an error it acts as if the text
 * ended. */
#include "base/formula.h"

#include "base/arithmetic.h"
#include "base/intern.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define FUNCTIONS "log2|sqrt|min|max|ceil|floor"

typedef struct {
    const char *text, *at;
    const FormulaVariables *variables;
    bool computes; /* false when only checking */
    int depth;
    const char *problem;
} Parser;

static Number parse_sum(Parser *parser);
static Number parse_signed(Parser *parser);

/* Does nothing when `problem` is NULL. All before `where` is ASCII, so bytes are characters. */
static void fail(Parser *parser, const char *where, const char *problem) {
    if (!problem || parser->problem)
        return;
    parser->problem = intern_printf("position %td: %s", where - parser->text + 1, problem);
    parser->at = "";
}

static const char *skip_space(Parser *parser) {
    parser->at += strspn(parser->at, " \t\n\r");
    return parser->at;
}

static bool accept(Parser *parser, const char *symbol) {
    if (!g_str_has_prefix(skip_space(parser), symbol))
        return false;
    parser->at += strlen(symbol);
    return true;
}

static const char *describe_character(char c) {
    if (c == '\0')
        return "the end";
    if (c == '^')
        return "'^' (a power is written **)";
    return g_ascii_isgraph(c) ? intern_printf("'%c'", c) : "a character outside ASCII";
}

static void fail_expecting(Parser *parser, const char *expected) {
    const char *found = describe_character(*skip_space(parser));
    fail(parser, parser->at, intern_printf("expected %s, found %s", expected, found));
}

static Number apply(Parser *parser, const char *where, Number left, Operator operation,
                    Number right) {
    if (parser->computes && !parser->problem)
        fail(parser, where, arithmetic_apply(&left, operation, right));
    return left;
}

/* Moves digits, without the single underscores between them, to `digits`. */
static void take_digits(Parser *parser, GString *digits) {
    while (g_ascii_isdigit(*parser->at)) {
        g_string_append_c(digits, *parser->at++);
        if (*parser->at == '_' && g_ascii_isdigit(parser->at[1]))
            parser->at++;
    }
}

static Number whole_literal(Parser *parser, const char *start, const char *digits) {
    Number number = arithmetic_whole(0);
    for (const char *digit = digits; *digit && !parser->problem; digit++)
        if (arithmetic_apply(&number, OPERATOR_MULTIPLY, arithmetic_whole(10)) ||
            arithmetic_apply(&number, OPERATOR_ADD, arithmetic_whole(*digit - '0')))
            fail(parser, start, "this number is too large");
    if (*digits == '0' && number.whole)
        fail(parser, start, "a whole number cannot start with 0");
    return number;
}

static Number parse_literal(Parser *parser) {
    const char *start = parser->at;
    g_autoptr(GString) digits = g_string_new(NULL);
    take_digits(parser, digits);
    size_t whole_length = digits->len;
    if (*parser->at == '.') {
        g_string_append_c(digits, *parser->at++);
        take_digits(parser, digits);
    }
    if (*parser->at == 'e' || *parser->at == 'E') {
        int mark_length = parser->at[1] == '+' || parser->at[1] == '-' ? 2 : 1;
        if (g_ascii_isdigit(parser->at[mark_length])) {
            g_string_append_len(digits, parser->at, mark_length);
            parser->at += mark_length;
            take_digits(parser, digits);
        }
    }
    if (digits->len == whole_length)
        return whole_literal(parser, start, digits->str);
    double real = g_ascii_strtod(digits->str, NULL);
    fail(parser, start, isfinite(real) ? NULL : "this number is too large");
    return arithmetic_real(real);
}

/* After the opening bracket. */
static Number parse_call(Parser *parser, const char *start, const char *function) {
    bool is_min = text_equal(function, "min"), takes_many = is_min || text_equal(function, "max");
    Number result = parse_sum(parser);
    bool has_many = false;
    while (accept(parser, ",") && *skip_space(parser) != ')') {
        has_many = true;
        Number next = parse_sum(parser);
        if (is_min ? arithmetic_is_less(next, result) : arithmetic_is_less(result, next))
            result = next;
    }
    if (!accept(parser, ")"))
        fail_expecting(parser, "')'");
    if (takes_many != has_many)
        fail(parser, start,
             intern_printf("%s takes %s", function,
                           takes_many ? "two numbers or more" : "one number"));
    if (!takes_many && parser->computes && !parser->problem)
        fail(parser, start, arithmetic_call(&result, function));
    return result;
}

static Number look_up(Parser *parser, const char *start, const char *name) {
    if (!parser->variables)
        return arithmetic_whole(1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < parser->variables->count; i++) {
        FormulaVariable variable = parser->variables->items[i];
        bool is_whole = variable.value == floor(variable.value) && fabs(variable.value) <= 0x1p53;
        if (text_equal(variable.name, name))
            return is_whole ? arithmetic_whole((Whole)variable.value)
                            : arithmetic_real(variable.value);
        g_ptr_array_add(names, (gpointer)variable.name);
    }
    const char *problem = intern_printf("unknown name '%s'", text_shorten(intern(name), 40));
    if (names->len)
        problem = intern_printf("%s; the names are %s", problem, text_list(names, 8));
    fail(parser, start, problem);
    return arithmetic_whole(1);
}

static Number parse_name(Parser *parser) {
    const char *start = parser->at;
    accept(parser, "math.");
    const char *first = parser->at;
    while (g_ascii_isalnum(*parser->at) || *parser->at == '_')
        parser->at++;
    g_autofree char *name = g_strndup(first, parser->at - first);
    bool is_call = accept(parser, "(");
    if (is_call && text_is_one_of(name, FUNCTIONS))
        return parse_call(parser, start, name);
    if (!is_call && first == start)
        return look_up(parser, start, name);
    fail(parser, start,
         intern_printf("unknown function '%s'; there are log2, sqrt, min, max, ceil and floor",
                       text_shorten(intern(name), 40)));
    return arithmetic_whole(1);
}

static Number parse_atom(Parser *parser) {
    const char *at = skip_space(parser);
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return parse_literal(parser);
    if (g_ascii_isalpha(*at) || *at == '_')
        return parse_name(parser);
    if (!accept(parser, "(")) {
        fail_expecting(parser, "a number, a name or '('");
        return arithmetic_whole(1);
    }
    Number inner = parse_sum(parser);
    if (!accept(parser, ")"))
        fail_expecting(parser, "')'");
    return inner;
}

/* A power binds more tightly than a sign on its left, and less than one on its right. */
static Number parse_power(Parser *parser) {
    Number base = parse_atom(parser);
    const char *where = skip_space(parser);
    return accept(parser, "**") ? apply(parser, where, base, OPERATOR_POWER, parse_signed(parser))
                                : base;
}

/* Every recursion passes through here. */
static Number parse_signed(Parser *parser) {
    const char *where = skip_space(parser);
    Number result = arithmetic_whole(1);
    if (parser->depth++ > FORMULA_MOST_DEPTH)
        fail(parser, where, intern_printf("nested more than %d deep", FORMULA_MOST_DEPTH));
    else if (accept(parser, "-"))
        result =
            apply(parser, where, arithmetic_whole(-1), OPERATOR_MULTIPLY, parse_signed(parser));
    else
        result = accept(parser, "+") ? parse_signed(parser) : parse_power(parser);
    parser->depth--;
    return result;
}

static Number parse_product(Parser *parser) {
    Number left = parse_signed(parser);
    for (;;) {
        const char *where = skip_space(parser);
        Operator operation;
        if (accept(parser, "*"))
            operation = OPERATOR_MULTIPLY;
        else if (accept(parser, "//"))
            operation = OPERATOR_FLOOR_DIVIDE;
        else if (accept(parser, "/"))
            operation = OPERATOR_DIVIDE;
        else if (accept(parser, "%"))
            operation = OPERATOR_MODULO;
        else
            return left;
        left = apply(parser, where, left, operation, parse_signed(parser));
    }
}

static Number parse_sum(Parser *parser) {
    Number left = parse_product(parser);
    for (;;) {
        const char *where = skip_space(parser);
        if (!accept(parser, "+") && !accept(parser, "-"))
            return left;
        left = apply(parser, where, left, *where == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT,
                     parse_product(parser));
    }
}

static FormulaResult run(const char *text, const FormulaVariables *variables, bool computes) {
    Parser parser = {.text = text, .at = text, .variables = variables, .computes = computes};
    Number result = parse_sum(&parser);
    if (*skip_space(&parser))
        fail_expecting(&parser, "an operator");
    return (FormulaResult){.value = parser.problem ? NAN : result.real, .problem = parser.problem};
}

FormulaResult formula_evaluate(const char *text, const FormulaVariables *variables) {
    return run(text, variables ? variables : &(FormulaVariables){0}, true);
}

const char *formula_check(const char *text, const FormulaVariables *variables) {
    return run(text, variables, false).problem;
}
