/* Numbers and dates as text. The dates' seconds are those of GNU date. */
#include "base/number.h"
#include "input/dates.h"
#include "table/format.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static void assert_same(const char *text, double found, double wanted) {
    if (found != wanted && (has_value(found) || has_value(wanted)))
        g_error("'%s' gave %.17g, not %.17g", text, found, wanted);
}

static void test_plain(void) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"0", 0},
                 {"-1.5", -1.5},
                 {"+.5", 0.5},
                 {"2E-3", 0.002},
                 {"007", 7},
                 {"18446744073709551616", 0x1p64},
                 {"9007199254740993", 0x1p53},
                 {"", NAN},
                 {"-", NAN},
                 {".", NAN},
                 {"1e", NAN},
                 {"1e+", NAN},
                 {" 1", NAN},
                 {"1 ", NAN},
                 {"0x10", NAN},
                 {"inf", NAN},
                 {"nan", NAN},
                 {"1e100", NAN},
                 {"1,5", NAN},
                 {"1.2.3", NAN}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_same(cases[i].text, number_parse(cases[i].text), cases[i].value);
}

static void test_grouped(void) {
    static const struct {
        const char *text;
        double with_point, with_comma;
    } cases[] = {
        {"1,234", 1234, 1.234},      {"1.234", 1.234, 1234},      {"1,234.5", 1234.5, NAN},
        {"1.234,5", NAN, 1234.5},    {"1,234,567", 1234567, NAN}, {"0,125", NAN, 0.125},
        {"1234,567", NAN, 1234.567}, {"12,34", NAN, 12.34},       {"1\u202f234,5", NAN, 1234.5},
        {"1'234.5", 1234.5, NAN},    {"−1 000", -1000, -1000},    {"1,5e3", NAN, 1500},
        {"1 23", NAN, NAN},          {"1,2,3", NAN, NAN}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_same(cases[i].text, number_parse_grouped(cases[i].text, '.'), cases[i].with_point);
        assert_same(cases[i].text, number_parse_grouped(cases[i].text, ','), cases[i].with_comma);
    }
}

static void test_shortest(void) {
    g_assert_cmpstr(number_text(0.1), ==, "0.1");
    g_assert_cmpstr(number_text(-0.0), ==, "0");
    g_assert_cmpstr(number_text(-1200), ==, "-1200");
    g_assert_cmpstr(number_text(0.1 + 0.2), ==, "0.30000000000000004");
    g_assert_cmpstr(number_text(1e-7), ==, "1e-07");
}

static void assert_reads_back(double value) {
    char text[NUMBER_TEXT_SIZE];
    number_write(value, text);
    assert_same(text, strtod(text, NULL), value);
    assert_same(text, number_parse(text), fabs(value) < NUMBER_LIMIT ? value : NAN);
}

static void test_round_trip(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < 30000; i++) {
        guint64 bits = (guint64)g_rand_int(chance) << 32;
        bits |= g_rand_int(chance);
        double any;
        memcpy(&any, &bits, sizeof any);
        assert_reads_back(isfinite(any) ? any : 0);
        double thousandths = (double)(bits >> i % 64) / 1000;
        assert_reads_back(thousandths);
        assert_reads_back(-nextafter(thousandths, 0));
    }
}

static void assert_written_as_printf_does(double value) {
    char expected[NUMBER_TEXT_SIZE], text[NUMBER_TEXT_SIZE];
    for (int digits = 15; digits <= 17; digits++) {
        g_snprintf(expected, sizeof expected, "%.*g", digits, value);
        if (strtod(expected, NULL) == value)
            break;
    }
    g_assert_cmpstr(number_write(value, text), ==, expected);
}

static void test_as_printf(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(2);
    for (int i = 0; i < 100000; i++) {
        double power = pow(10, i % 24 - 12);
        assert_written_as_printf_does(g_rand_double_range(chance, -1, 1) * power);
        assert_written_as_printf_does(g_rand_int_range(chance, 1, 100000) / 1e4 / power);
    }
    for (int exponent = -30; exponent <= 30; exponent++) {
        for (int base = 2; base <= 10; base += 8) {
            double power = pow(base, exponent);
            assert_written_as_printf_does(power);
            assert_written_as_printf_does(nextafter(power, 0));
            assert_written_as_printf_does(nextafter(power, INFINITY));
        }
    }
}

static void test_dates(void) {
    enum { SECOND_OF_MARCH_2024 = 1709337600, AFTERNOON = 15 * 3600 + 4 * 60 };
    static const struct {
        const char *text;
        DateOrder order;
        double after_midnight;
    } cases[] = {{"2024-03-02"},
                 {"2024/3/2"},
                 {"20240302"},
                 {"02/03/2024"},
                 {"2 March 2024"},
                 {"Sat, Mar 2nd, 2024"},
                 {"2-Mar-24"},
                 {"45353"},
                 {"1709337600"},
                 {"1709337600000"},
                 {"03/02/24", MONTH_FIRST},
                 {"02.03.2024", MONTH_FIRST},
                 {"24/03/02", YEAR_FIRST},
                 {"2024-03-02T15:04:00Z", DAY_FIRST, AFTERNOON},
                 {"2024-03-02 16:34:00.25+01:30", DAY_FIRST, AFTERNOON},
                 {"3/2/2024 3:04 PM", MONTH_FIRST, AFTERNOON},
                 {"2024-02-30", DAY_FIRST, NAN},
                 {"13/13/2024", DAY_FIRST, NAN},
                 {"2024-03", DAY_FIRST, NAN},
                 {"", DAY_FIRST, NAN},
                 {"soon", DAY_FIRST, NAN}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_same(cases[i].text, date_read(cases[i].text, cases[i].order),
                    SECOND_OF_MARCH_2024 + cases[i].after_midnight);
}

static void assert_digits(const char *found, double value, int decimals) {
    g_autoptr(GString) digits = g_string_new(found);
    g_string_replace(digits, ",", "", 0);
    g_autofree char *wanted = g_strdup_printf("%.*f", decimals, value);
    g_assert_cmpstr(digits->str, ==, wanted);
}

/* Ties, and the neighbours of powers of ten, are frequent among these. */
static void test_rounding_for_people(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 50000; i++) {
        double digits = i % 2 ? g_rand_int_range(random, 1000, 10001) : 1e4 - 5 * (i % 4) / 2.0;
        double value = digits * pow(10, g_rand_int_range(random, -7, 5));
        value = i % 3 ? nextafter(value, i % 3 == 1 ? 0 : INFINITY) : value;
        assert_digits(format_fixed(value, i % 9), value, i % 9);
        g_autofree char *rounded = g_strdup_printf("%.2e", value);
        int exponent = (int)strtol(strchr(rounded, 'e') + 1, NULL, 10);
        assert_digits(format_number(value), value, MAX(0, 2 - exponent));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plain", test_plain);
    g_test_add_func("/grouped", test_grouped);
    g_test_add_func("/shortest", test_shortest);
    g_test_add_func("/round-trip", test_round_trip);
    g_test_add_func("/dates", test_dates);
    g_test_add_func("/number/as-printf", test_as_printf);
    g_test_add_func("/number/for-people", test_rounding_for_people);
    return g_test_run();
}
