#include "base/number.h"

#include "base/intern.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
        double divisor = 1;
        for (p++; g_ascii_isdigit(*p) && p - text < 16; p++, divisor *= 10)
            whole = whole * 10 + (uint64_t)(*p - '0');
        if (!*p)
            return (double)whole / divisor;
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

/* Writes digits / 10^decimals without trailing zeros. */
static void write_decimal(bool negative, uint64_t digits, int decimals, char *buffer) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char text[NUMBER_TEXT_SIZE], *end = text + sizeof text, *p = end;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place == decimals && decimals > 0)
            *--p = '.';
        *--p = (char)('0' + digits % 10);
    }
    if (negative)
        *--p = '-';
    *(char *)mempcpy(buffer, p, end - p) = '\0';
}

/* The fast path of number_write, for ordinary magnitudes; false if it does not apply. Integers
 * below 2^53 and these powers of ten are exact, so one division gives the value that strtod would
 * read. Longer digits are checked with strtod itself. */
static bool write_plain(double value, char *buffer) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double size = fabs(value);
    if (size < 1e15 && size == (double)(uint64_t)size) {
        write_decimal(value < 0, (uint64_t)size, 0, buffer);
        return true;
    }
    if (!(size >= 1e-4 && size < 1e15))
        return false;
    uint64_t thousandths = size < 1e12 ? (uint64_t)llrint(size * 1000) : 0; /* the common case */
    if ((double)thousandths / 1000 == size) {
        write_decimal(value < 0, thousandths, 3, buffer);
        return true;
    }
    int first = size >= 1 ? 14 : 15; /* the decimals of 15 significant digits */
    while (size * powers[first] >= 1e15 && first > 0)
        first--;
    while (size * powers[first] < 1e14)
        first++;
    for (int decimals = first; decimals <= first + 2; decimals++) {
        uint64_t digits = (uint64_t)((long double)size * powers[decimals] + 0.5L);
        bool is_exact = digits < UINT64_C(1) << 53;
        if (is_exact && (double)digits / powers[decimals] != size)
            continue;
        write_decimal(value < 0, digits, decimals, buffer);
        if (is_exact || g_ascii_strtod(buffer, NULL) == value)
            return true;
    }
    return false;
}

char *number_write(double value, char buffer[NUMBER_TEXT_SIZE]) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    if (write_plain(value, buffer))
        return buffer;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(buffer, NUMBER_TEXT_SIZE, formats[i], value);
        if (g_ascii_strtod(buffer, NULL) == value)
            break;
    }
    return buffer;
}

const char *number_text(double value) {
    char buffer[NUMBER_TEXT_SIZE];
    return intern(number_write(value, buffer));
}
