#include "base/number.h"

#include "base/intern.h"

#include <float.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned number_hash(const void *number) {
    uint64_t bits;
    memcpy(&bits, &(double){*(const double *)number + 0.0}, sizeof bits); /* -0 is 0 */
    return (unsigned)((bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U >> 32);
}

static const char *skip_digits(const char *p) {
    while (g_ascii_isdigit(*p))
        p++;
    return p;
}

/* strtod also takes hexadecimal, "inf" and leading spaces, none of which is a measurement. */
static bool is_decimal(const char *text) {
    const char *start = text + (*text == '-' || *text == '+');
    const char *p = skip_digits(start);
    bool has_digit = p > start;
    if (*p == '.') {
        has_digit |= g_ascii_isdigit(p[1]);
        p = skip_digits(p + 1);
    }
    if (!has_digit)
        return false;
    if (*p == 'e' || *p == 'E') {
        const char *exponent = p + 1 + (p[1] == '-' || p[1] == '+');
        p = skip_digits(exponent);
        if (p == exponent)
            return false;
    }
    return *p == '\0';
}

/* Those that a double holds exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

double number_parse(const char *text) {
    if (!text)
        return NAN;
    uint64_t whole = 0; /* most cells are whole numbers, and 19 digits cannot overflow */
    const char *p = text;
    for (; g_ascii_isdigit(*p) && p - text < 19; p++)
        whole = whole * 10 + (uint64_t)(*p - '0');
    if (p > text && !*p)
        return (double)whole;
    if (p > text && *p == '.' && p - text < 15) { /* up to 15 digits, one division is exact */
        size_t decimals = 0;
        for (p++; g_ascii_isdigit(*p) && p - text < 16; p++, decimals++)
            whole = whole * 10 + (uint64_t)(*p - '0');
        if (p[0] == 'e' && p[1] == '-' && p[2] == '0' && g_ascii_isdigit(p[3])) {
            decimals += (size_t)(p[3] - '0');
            p += 4;
        }
        if (!*p && decimals < G_N_ELEMENTS(powers_of_ten))
            return (double)whole / powers_of_ten[decimals];
    }
    double value = is_decimal(text) ? g_ascii_strtod(text, NULL) : NAN;
    return fabs(value) < NUMBER_LIMIT ? value : NAN;
}

static size_t separator_length(const char *p, char decimal_mark) {
    static const char *const separators[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; *p != decimal_mark && i < G_N_ELEMENTS(separators); i++)
        if (g_str_has_prefix(p, separators[i]))
            return strlen(separators[i]);
    return 0;
}

double number_parse_grouped(const char *text, char decimal_mark) {
    char plain[80] = "", *out = plain;
    if (!text || strlen(text) >= sizeof plain)
        return NAN;
    if (g_str_has_prefix(text, "−")) {
        *out++ = '-';
        text += strlen("−");
    } else if (*text == '-' || *text == '+') {
        *out++ = *text++;
    }
    long first_group = skip_digits(text) - text;
    bool may_group = first_group >= 1 && first_group <= 3 && *text != '0';
    out = mempcpy(out, text, first_group);
    text += first_group;
    for (size_t separator; may_group && (separator = separator_length(text, decimal_mark));
         text += separator + 3) {
        if (skip_digits(text + separator) != text + separator + 3)
            return NAN;
        out = mempcpy(out, text + separator, 3);
    }
    for (; *text; text++) {
        if (*text == '.' && decimal_mark != '.')
            return NAN;
        *out++ = (char)(*text == decimal_mark ? '.' : *text);
    }
    *out = '\0';
    return number_parse(plain);
}

/* Eight digits as bytes from 0 to 9, the first in the lowest. Each step halves the groups of digits
 * within the word: 5243 / 2^19 divides by 100, and 103 / 2^10 by 10. */
static inline uint64_t eight_digits(uint32_t number) {
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (fours * 5243 >> 19) & 0x0000007f0000007fU;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000fU;
    return tens | (pairs - 10 * tens) << 8;
}

/* Writes digits / 10^decimals without trailing zeros, and returns the end. They are at most 17. */
static char *write_decimal(uint64_t digits, int decimals, char *out) {
    enum { WORDS = 3, PLACES = 8 * WORDS };
    const uint64_t words[WORDS] = {digits / 10000000000000000U << 56,
                                   eight_digits(digits / 100000000 % 100000000),
                                   eight_digits(digits % 100000000)};
    char text[PLACES];
    int point = PLACES - decimals, start = point - 1, end = point;
    for (int i = 0; i < WORDS; i++) {
        memcpy(text + 8 * i, &(uint64_t){GUINT64_TO_LE(words[i] + 0x3030303030303030U)}, 8);
        if (words[i]) {
            start = MIN(start, 8 * i + __builtin_ctzll(words[i]) / 8);
            end = 8 * i + 8 - __builtin_clzll(words[i]) / 8;
        }
    }
    out = mempcpy(out, text + start, point - start);
    if (end > point) {
        *out++ = '.';
        out = mempcpy(out, text + point, end - point);
    }
    *out = '\0';
    return out;
}

/* The digits of `size` at these decimals, or 0 if they would not read back as it. They do if they
 * are nearer to it than to the double below, whose gap is never wider than that above. */
static uint64_t exact_digits(double size, int decimals) {
    double power = powers_of_ten[decimals], product = size * power;
    int64_t whole = (int64_t)product;
    double rest = (product - (double)whole) + fma(size, power, -product);
    double step = rint(rest), gap = size - size * (1 - DBL_EPSILON / 2);
    return fabs(rest - step) < 0.499999999 * gap * power ? (uint64_t)(whole + (int64_t)step) : 0;
}

/* The fast path of number_write, for ordinary magnitudes. NULL if it does not apply. */
static char *write_plain(double value, char *out) {
    enum { MOST_DECIMALS = G_N_ELEMENTS(powers_of_ten) - 1, MOST_PLAIN_ZEROS = 4 };
    double size = fabs(value);
    if (!(size < 1e15))
        return NULL;
    if (value < 0)
        *out++ = '-';
    if (size == (double)(int64_t)size)
        return write_decimal((uint64_t)size, 0, out);
    int first = size >= 1 ? 14 : 15; /* the decimals of 15 significant digits */
    while (first > 0 && size * powers_of_ten[first] >= 1e15)
        first--;
    while (first <= MOST_DECIMALS && size * powers_of_ten[first] < 1e14)
        first++;
    int exponent = first - 14 > MOST_PLAIN_ZEROS ? first - 14 : 0; /* as %g writes it */
    for (int decimals = first; decimals <= MIN(first + 2, MOST_DECIMALS); decimals++) {
        uint64_t digits = exact_digits(size, decimals);
        if (!digits)
            continue;
        out = write_decimal(digits, decimals - exponent, out);
        return exponent ? stpcpy(out, (char[]){'e', '-', '0', (char)('0' + exponent), '\0'}) : out;
    }
    return NULL;
}

char *number_write_at(double value, char buffer[NUMBER_TEXT_SIZE]) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char *end = write_plain(value, buffer);
    if (end)
        return end;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(buffer, NUMBER_TEXT_SIZE, formats[i], value);
        if (g_ascii_strtod(buffer, NULL) == value)
            break;
    }
    return buffer + strlen(buffer);
}

char *number_write(double value, char buffer[NUMBER_TEXT_SIZE]) {
    number_write_at(value, buffer);
    return buffer;
}

const char *number_text(double value) {
    char buffer[NUMBER_TEXT_SIZE];
    return intern(number_write(value, buffer));
}

bool number_is_round(double number) {
    double size = fabs(number);
    if (!(size > 0) || !isfinite(size))
        return true;
    double three_digits = size / pow(10, floor(log10(size)) - 2);
    bool is_short = fabs(remainder(three_digits, 5)) < 1e-9;
    int exponent;
    double sixteenths = 16 * frexp(size, &exponent);
    return is_short || sixteenths == floor(sixteenths);
}
