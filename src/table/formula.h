/* Formulas in Python's syntax, parsed once into a tree. docs/shaping.md has the language.
 * Any text is safe to pass: its terms and their nesting are bounded. */
#pragma once

#include "table/query.h"

enum { FORMULA_MOST_DEPTH = 100, FORMULA_MOST_TERMS = 2000 };

typedef enum {
    TERM_NUMBER,
    TERM_TEXT,
    TERM_NAME,
    TERM_NEGATE,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_FLOOR_DIVIDE,
    TERM_MODULO,
    TERM_POWER,
    TERM_LESS, /* the comparisons run from here */
    TERM_AT_MOST,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_AT_LEAST,
    TERM_GREATER, /* to here */
    TERM_AND,
    TERM_OR,
    TERM_NOT,
    TERM_IF,
    TERM_MIN,
    TERM_MAX,
    TERM_ABS,
    TERM_CEIL,
    TERM_FLOOR,
    TERM_SQRT,
    TERM_LOG,
    TERM_LOG2,
    TERM_EXP,
    TERM_MATCH,
    TERM_CONCAT,
    TERM_TO_NUMBER,
    TERM_AGGREGATE,
} TermKind;

typedef struct FormulaTerm {
    TermKind kind;
    unsigned index;      /* among the formula's terms */
    size_t start, end;   /* its part of the text, in bytes */
    size_t mark;         /* where its operator or name stands */
    double number;       /* of TERM_NUMBER */
    const char *text;    /* interned: of TERM_TEXT, the name of a column, or that of a function */
    Aggregate aggregate; /* of TERM_AGGREGATE */
    GPtrArray *operands; /* FormulaTerm */
} FormulaTerm;

typedef struct {
    const char *text; /* interned */
    GPtrArray *terms; /* FormulaTerm; each comes after its operands, so the last is the whole */
} Formula;

/* `headers`, which may be NULL, lists names that need no backquotes though they are not words, such
 * as "Time (s)". NULL for a mistake; `*problem` is then "position 7: expected ')', found the end".
 */
Formula *formula_parse(const char *text, const GPtrArray *headers, const char **problem);
void formula_free(Formula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Formula, formula_free)

static inline const FormulaTerm *formula_whole(const Formula *formula) {
    return formula->terms->pdata[formula->terms->len - 1];
}

static inline const FormulaTerm *term_operand(const FormulaTerm *term, unsigned index) {
    return index < term->operands->len ? term->operands->pdata[index] : NULL;
}

static inline bool term_is_comparison(const FormulaTerm *term) {
    return term->kind >= TERM_LESS && term->kind <= TERM_GREATER;
}

/* The term as it is written, shortened; interned. */
const char *formula_quote(const Formula *formula, const FormulaTerm *term);

/* "position 7: " and the problem, for the term's operator or name; interned. */
const char *formula_problem(const Formula *formula, const FormulaTerm *term, const char *problem);
