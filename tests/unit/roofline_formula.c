/* Formulas. The expected values are Python's. */
#include "table/formula_values.h"

#include <string.h>

typedef struct {
    double value;
    const char *problem;
} Result;

static Result evaluate(const char *text) {
    g_autoptr(TypedTable) names = typed_table_new("names", 1);
    const Column n_p = {.id = "n_p", .type = COLUMN_NUMBER};
    const Column half = {.id = "half", .type = COLUMN_NUMBER};
    typed_set_number(typed_table_put(names, typed_column_new(n_p, 1)), 0, 1000003);
    typed_set_number(typed_table_put(names, typed_column_new(half, 1)), 0, 0.5);
    g_auto(ShapeLog) log = {0};
    g_autoptr(Formula) formula = formula_parse(text, NULL, &log.error);
    double value = formula ? formula_number(formula, names, NULL, NULL, &log) : NAN;
    return (Result){value, log.error};
}

static void test_values(void) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"-2 ** 2", -4},
        {"2 ** -1", 0.5},
        {"2 ** 3 ** 2", 512},
        {"-7 // 2", -4},
        {"7 % -2", -1},
        {"-7.5 % 2", 0.5},
        {"1 // 0.1", 9},
        {"10 - 4 - 3", 3},
        {"n_p ** 2 % 10", 9},
        {"n_p * (n_p + 1) // 2", 500003500006},
        {"2 * n_p ** 2 // 3", 666670666672},
        {"1 < 2 and not 2 < 1 or 0", 1},
        {"not 1 == 2", 1},
        {"math.ceil(-half) + min(3, 1_0, 2,)", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = evaluate(cases[i].text);
        g_assert_cmpstr(result.problem, ==, NULL);
        g_assert_cmpfloat(result.value, ==, cases[i].value);
    }
}

static void test_problems(void) {
    static const char *const cases[][2] = {
        {"", "position 1: expected a number"},
        {"2 * (n_p + 1", "position 13: expected ')'"},
        {"n_p ^ 2", "position 5: expected an operator, found '^' (a power"},
        {"2 n_p", "position 3: expected an operator"},
        {"2 × 3", "position 3: expected an operator"},
        {"1 + 010", "position 5: a whole number cannot"},
        {"1 + min(2)", "position 5: min takes two"},
        {"sqrt(1, 2)", "position 1: sqrt takes one"},
        {"1 + log2(0)", "position 5: log2 needs"},
        {"0 ** -1", "position 3: division by zero"},
        {"(-8) ** half", "position 6: a negative number"},
        {"9 ** 9 ** 9", "position 3: the result is too large"},
        {"floor(1e300)", "position 1: the result is too large"},
        {"n_p ** 4 % 10", "position 10: the number is too large for an exact"},
        {"1 / 0 + other", "position 9: unknown name 'other'; the names are n_p and half"},
        {"1 < n_p < 3", "position 9: comparisons are joined by and"},
        {"n_p = 3", "position 5: expected an operator, found '=' (a test"},
        {"'open", "position 1: this quote is not closed"},
        {"1e999", "position 1: this number is too large"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = evaluate(cases[i][0]);
        g_assert_true(isnan(result.value));
        g_autofree char *start = g_strndup(result.problem, strlen(cases[i][1]));
        g_assert_cmpstr(start, ==, cases[i][1]);
    }
}

static void test_nesting_is_bounded(void) {
    static const char *const openings[] = {"(", "-", "2**", "sqrt(", "not "};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        while (text->len < 1000000)
            g_string_append(text, openings[i]);
        g_assert_nonnull(strstr(evaluate(text->str).problem, "nested more than"));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/values", test_values);
    g_test_add_func("/problems", test_problems);
    g_test_add_func("/nesting-is-bounded", test_nesting_is_bounded);
    return g_test_run();
}
