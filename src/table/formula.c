/* A recursive descent parser. After a mistake it acts as if the text ended. */
#include "table/formula.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

typedef struct {
    Formula *formula;
    const char *text, *at;
    const GPtrArray *headers;
    int depth;
    const char *problem;
} Parser;

typedef struct {
    const char *symbol;
    TermKind kind;
} Operator;

typedef struct {
    const char *name;
    TermKind kind;
    unsigned fewest, most; /* operands */
    const char *takes;
} Function;

static const Function functions[] = {
    {"abs", TERM_ABS, 1, 1, "one number"},
    {"ceil", TERM_CEIL, 1, 1, "one number"},
    {"concat", TERM_CONCAT, 1, UINT_MAX, "one term or more"},
    {"exp", TERM_EXP, 1, 1, "one number"},
    {"floor", TERM_FLOOR, 1, 1, "one number"},
    {"if", TERM_IF, 2, 3, "a test, a value and perhaps another"},
    {"log", TERM_LOG, 1, 1, "one number"},
    {"log2", TERM_LOG2, 1, 1, "one number"},
    {"match", TERM_MATCH, 2, 2, "a text and a pattern in quotes"},
    {"max", TERM_MAX, 2, UINT_MAX, "two numbers or more"},
    {"min", TERM_MIN, 2, UINT_MAX, "two numbers or more"},
    {"number", TERM_TO_NUMBER, 1, 1, "one term"},
    {"sqrt", TERM_SQRT, 1, 1, "one number"},
};

static FormulaTerm *parse_or(Parser *parser);
static FormulaTerm *parse_signed(Parser *parser);

static const char *problem_at(const char *text, size_t offset, const char *problem) {
    return intern_printf("position %ld: %s", g_utf8_strlen(text, (gssize)offset) + 1, problem);
}

static size_t offset(const Parser *parser) {
    return parser->at - parser->text;
}

static void fail(Parser *parser, size_t where, const char *problem) {
    if (!parser->problem)
        parser->problem = problem_at(parser->text, where, problem);
    parser->at += strlen(parser->at);
}

static size_t skip_space(Parser *parser) {
    parser->at += strspn(parser->at, " \t\n\r");
    return offset(parser);
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

/* A symbol that ends in a letter or a digit is not the start of a longer word. */
static bool starts_with(const char *text, const char *symbol) {
    size_t length = strlen(symbol);
    return strncmp(text, symbol, length) == 0 &&
           !(is_word_character(symbol[length - 1]) && is_word_character(text[length]));
}

static bool accept(Parser *parser, const char *symbol) {
    skip_space(parser);
    if (!starts_with(parser->at, symbol))
        return false;
    parser->at += strlen(symbol);
    return true;
}

static const char *describe_character(const char *at) {
    if (*at == '\0')
        return "the end";
    if (*at == '^')
        return "'^' (a power is written **)";
    if (*at == '=')
        return "'=' (a test for equality is written ==)";
    if (strchr("&|!", *at))
        return intern_printf("'%c' (tests are joined by and, or and not)", *at);
    return g_ascii_isgraph(*at) ? intern_printf("'%c'", *at) : "a character outside ASCII";
}

static void fail_expecting(Parser *parser, const char *expected) {
    size_t where = skip_space(parser);
    fail(parser, where,
         intern_printf("expected %s, found %s", expected, describe_character(parser->at)));
}

static void term_free(gpointer term) {
    g_ptr_array_unref(((FormulaTerm *)term)->operands);
    g_free(term);
}

/* A term that ends here. It takes over `operands`, which may be NULL. */
static FormulaTerm *add_term(Parser *parser, TermKind kind, size_t start, GPtrArray *operands) {
    GPtrArray *terms = parser->formula->terms;
    FormulaTerm *term = g_new(FormulaTerm, 1);
    *term = (FormulaTerm){.kind = kind,
                          .index = terms->len,
                          .start = start,
                          .mark = start,
                          .end = offset(parser),
                          .operands = operands ? operands : g_ptr_array_new()};
    g_ptr_array_add(terms, term);
    if (terms->len > FORMULA_MOST_TERMS)
        fail(parser, start, intern_printf("more than %d terms", FORMULA_MOST_TERMS));
    return term;
}

/* `left` is NULL before a sign or "not". */
static FormulaTerm *add_operation(Parser *parser, FormulaTerm *left, TermKind kind, size_t mark,
                                  FormulaTerm *right) {
    FormulaTerm *term = add_term(parser, kind, left ? left->start : mark, NULL);
    term->mark = mark;
    if (left)
        g_ptr_array_add(term->operands, left);
    g_ptr_array_add(term->operands, right);
    return term;
}

/* ---- Numbers, texts, names and calls ---- */

/* Moves digits, without the single underscores between them, to `digits`. */
static void take_digits(Parser *parser, GString *digits) {
    while (g_ascii_isdigit(*parser->at)) {
        g_string_append_c(digits, *parser->at++);
        if (*parser->at == '_' && g_ascii_isdigit(parser->at[1]))
            parser->at++;
    }
}

static FormulaTerm *parse_number(Parser *parser) {
    size_t start = offset(parser);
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
    FormulaTerm *term = add_term(parser, TERM_NUMBER, start, NULL);
    term->number = g_ascii_strtod(digits->str, NULL);
    if (!isfinite(term->number))
        fail(parser, start, "this number is too large");
    if (digits->len == whole_length && digits->str[0] == '0' && term->number != 0)
        fail(parser, start, "a whole number cannot start with 0");
    return term;
}

static FormulaTerm *add_word(Parser *parser, TermKind kind, size_t start, const char *text) {
    FormulaTerm *term = add_term(parser, kind, start, NULL);
    term->text = text;
    return term;
}

static FormulaTerm *parse_quoted(Parser *parser) {
    size_t start = offset(parser);
    const char *first = parser->at + 1, *close = strchrnul(first, *parser->at);
    TermKind kind = *parser->at == '`' ? TERM_NAME : TERM_TEXT;
    parser->at = close + (*close != '\0');
    if (!*close)
        fail(parser, start, "this quote is not closed");
    return add_word(parser, kind, start, intern_n(first, close - first));
}

static const char *list_functions(void) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        g_ptr_array_add(names, (gpointer)functions[i].name);
    return intern_printf("there are %s, and for a summary median, mean, geomean, sum, count, sd, "
                         "first, last and percentiles such as p99",
                         text_list(names, names->len));
}

/* After the opening bracket. With one operand, min and max are summaries. */
static FormulaTerm *parse_call(Parser *parser, size_t start, const char *name) {
    Function function = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (text_equal(name, functions[i].name))
            function = functions[i];
    Aggregate aggregate;
    bool is_summary = aggregate_parse(name, &aggregate);
    if (!function.name && !is_summary)
        fail(parser, start,
             intern_printf("unknown function '%s'; %s", text_shorten(name, 40), list_functions()));
    GPtrArray *operands = g_ptr_array_new();
    while (!accept(parser, ")") && !parser->problem) {
        g_ptr_array_add(operands, parse_or(parser));
        if (!accept(parser, ",") && *parser->at != ')')
            fail_expecting(parser, "')'");
    }
    if (is_summary && (!function.name || operands->len == 1))
        function =
            (Function){name, TERM_AGGREGATE, aggregate.kind != AGGREGATE_COUNT, 1, "one term"};
    FormulaTerm *term = add_term(parser, function.kind, start, operands);
    term->text = name;
    term->aggregate = aggregate;
    if (operands->len < function.fewest || operands->len > function.most ||
        (function.kind == TERM_MATCH && term_operand(term, 1)->kind != TERM_TEXT))
        fail(parser, start, intern_printf("%s takes %s", name, function.takes));
    return term;
}

/* The longest header that stands here, of those that have a letter and are more than a word. */
static const char *header_at(const Parser *parser) {
    const char *longest = NULL;
    for (unsigned i = 0; parser->headers && i < parser->headers->len; i++) {
        const char *header = parser->headers->pdata[i];
        if (*header != *parser->at || !*header || !starts_with(parser->at, header))
            continue;
        bool is_word = !g_ascii_isdigit(*header) && !header[strspn(header, WORD_CHARACTERS)];
        bool has_letter = strpbrk(header, G_CSET_A_2_Z G_CSET_a_2_z) || !g_str_is_ascii(header);
        if (!is_word && has_letter && (!longest || strlen(header) > strlen(longest)))
            longest = header;
    }
    return longest;
}

static FormulaTerm *parse_name(Parser *parser) {
    size_t start = offset(parser);
    bool is_of_module = accept(parser, "math.");
    size_t length = strspn(parser->at, WORD_CHARACTERS);
    if (*parser->at == 'p' && g_ascii_isdigit(parser->at[1])) /* p99.9 */
        length = MAX(length, 1 + strspn(parser->at + 1, G_CSET_DIGITS "."));
    const char *name = intern_n(parser->at, length);
    parser->at += length;
    const char *end = parser->at;
    if (accept(parser, "(") || is_of_module)
        return parse_call(parser, start, name);
    parser->at = end;
    return add_word(parser, TERM_NAME, start, name);
}

static FormulaTerm *parse_atom(Parser *parser) {
    size_t start = skip_space(parser);
    const char *at = parser->at, *header = header_at(parser);
    if (header) {
        parser->at += strlen(header);
        return add_word(parser, TERM_NAME, start, intern(header));
    }
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return parse_number(parser);
    if (g_ascii_isalpha(*at) || *at == '_')
        return parse_name(parser);
    if (*at && strchr("'\"`", *at))
        return parse_quoted(parser);
    if (!accept(parser, "(")) {
        fail_expecting(parser, "a number, a name or '('");
        return add_term(parser, TERM_NUMBER, start, NULL);
    }
    FormulaTerm *inner = parse_or(parser);
    if (!accept(parser, ")"))
        fail_expecting(parser, "')'");
    inner->start = start;
    inner->end = offset(parser);
    return inner;
}

/* ---- Operators, from those that bind most tightly ---- */

/* A power binds more tightly than a sign on its left, and less than one on its right. */
static FormulaTerm *parse_power(Parser *parser) {
    FormulaTerm *base = parse_atom(parser);
    size_t mark = skip_space(parser);
    if (!accept(parser, "**"))
        return base;
    return add_operation(parser, base, TERM_POWER, mark, parse_signed(parser));
}

/* Every recursion passes through here. */
static FormulaTerm *parse_nested(Parser *parser, FormulaTerm *(*parse)(Parser *)) {
    size_t start = skip_space(parser);
    if (parser->depth > FORMULA_MOST_DEPTH) {
        fail(parser, start, intern_printf("nested more than %d deep", FORMULA_MOST_DEPTH));
        return add_term(parser, TERM_NUMBER, start, NULL);
    }
    parser->depth++;
    FormulaTerm *term = parse(parser);
    parser->depth--;
    return term;
}

static FormulaTerm *parse_signed(Parser *parser) {
    size_t mark = skip_space(parser);
    if (accept(parser, "-"))
        return add_operation(parser, NULL, TERM_NEGATE, mark, parse_nested(parser, parse_signed));
    return parse_nested(parser, accept(parser, "+") ? parse_signed : parse_power);
}

/* Operands between any of `operators`, which bind from the left. */
static FormulaTerm *parse_chain(Parser *parser, const Operator *operators,
                                FormulaTerm *(*parse_operand)(Parser *)) {
    FormulaTerm *left = parse_operand(parser);
    for (;;) {
        size_t mark = skip_space(parser);
        const Operator *found = operators;
        while (found->symbol && !accept(parser, found->symbol))
            found++;
        if (!found->symbol)
            return left;
        FormulaTerm *earlier = left;
        left = add_operation(parser, left, found->kind, mark, parse_operand(parser));
        if (term_is_comparison(left) && term_is_comparison(earlier) &&
            earlier->start == term_operand(earlier, 0)->start)
            fail(parser, mark, "comparisons are joined by and, as in 1 < n and n < 8");
    }
}

static FormulaTerm *parse_product(Parser *parser) {
    static const Operator operators[] = {{"*", TERM_MULTIPLY},
                                         {"//", TERM_FLOOR_DIVIDE},
                                         {"/", TERM_DIVIDE},
                                         {"%", TERM_MODULO},
                                         {0}};
    return parse_chain(parser, operators, parse_signed);
}

static FormulaTerm *parse_sum(Parser *parser) {
    static const Operator operators[] = {{"+", TERM_ADD}, {"-", TERM_SUBTRACT}, {0}};
    return parse_chain(parser, operators, parse_product);
}

static FormulaTerm *parse_comparison(Parser *parser) {
    static const Operator operators[] = {{"<=", TERM_AT_MOST},
                                         {"<", TERM_LESS},
                                         {"==", TERM_EQUAL},
                                         {"!=", TERM_UNEQUAL},
                                         {">=", TERM_AT_LEAST},
                                         {">", TERM_GREATER},
                                         {0}};
    return parse_chain(parser, operators, parse_sum);
}

static FormulaTerm *parse_not(Parser *parser) {
    size_t mark = skip_space(parser);
    if (header_at(parser) || !accept(parser, "not"))
        return parse_comparison(parser);
    return add_operation(parser, NULL, TERM_NOT, mark, parse_nested(parser, parse_not));
}

static FormulaTerm *parse_and(Parser *parser) {
    return parse_chain(parser, (const Operator[]){{"and", TERM_AND}, {0}}, parse_not);
}

static FormulaTerm *parse_or(Parser *parser) {
    return parse_chain(parser, (const Operator[]){{"or", TERM_OR}, {0}}, parse_and);
}

Formula *formula_parse(const char *text, const GPtrArray *headers, const char **problem) {
    g_autoptr(Formula) formula = g_new(Formula, 1);
    *formula = (Formula){intern(text), g_ptr_array_new_with_free_func(term_free)};
    Parser parser = {
        .formula = formula, .text = formula->text, .at = formula->text, .headers = headers};
    parse_or(&parser);
    if (*parser.at)
        fail_expecting(&parser, "an operator");
    *problem = parser.problem;
    return parser.problem ? NULL : g_steal_pointer(&formula);
}

void formula_free(Formula *formula) {
    if (formula)
        g_ptr_array_unref(formula->terms);
    g_free(formula);
}

const char *formula_quote(const Formula *formula, const FormulaTerm *term) {
    g_autofree char *text = g_strndup(formula->text + term->start, term->end - term->start);
    return text_shorten(intern(g_strstrip(text)), 60);
}

const char *formula_problem(const Formula *formula, const FormulaTerm *term, const char *problem) {
    return problem_at(formula->text, term->mark, problem);
}
