/* Formulas. The expected values are Python's. */
#include "base/formula.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const FormulaVariable items[] = {{"n_p", 1000003}, {"half", 0.5}};
static const FormulaVariables variables = {items, G_N_ELEMENTS(items)};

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
        {"n_p ** 4 % 10", 1},
        {"(2 ** 64 + 1) - 2 ** 64", 1},
        {"(2 ** 53 + 1) / 3", 3002399751580331},
        {"max(2.0 ** 53, 2 ** 53 + 1) % 2", 1},
        {"(-1) ** (10 ** 30 + 1)", -1},
        {"math.ceil(-half) + min(3, 1_0, 2,)", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        FormulaResult result = formula_evaluate(cases[i].text, &variables);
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
        {"1e999", "position 1: this number is too large"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        FormulaResult result = formula_evaluate(cases[i][0], &variables);
        g_assert_true(isnan(result.value));
        g_autofree char *start = g_strndup(result.problem, strlen(cases[i][1]));
        g_assert_cmpstr(start, ==, cases[i][1]);
    }
}

static void test_checking_computes_nothing(void) {
    g_assert_null(formula_check("1 / 0 + other", NULL));
    g_assert_nonnull(strstr(formula_check("1 / 0 + other", &variables), "position 9: unknown"));
}

static void test_nesting_is_bounded(void) {
    static const char *const openings[] = {"(", "-", "2**", "sqrt("};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        while (text->len < 1000000)
            g_string_append(text, openings[i]);
        g_assert_nonnull(strstr(formula_evaluate(text->str, NULL).problem, "nested more than"));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/values", test_values);
    g_test_add_func("/problems", test_problems);
    g_test_add_func("/checking-computes-nothing", test_checking_computes_nothing);
    g_test_add_func("/nesting-is-bounded", test_nesting_is_bounded);
    return g_test_run();
}
