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
    bool has_point = *p == '.';
    if (has_point)
        p = skip_digits(p + 1);
    if (p - start == has_point)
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
    uint64_t whole = 0;
    const char *p = text;
    for (; g_ascii_isdigit(*p) && p - text < 19; p++)
        whole = whole * 10 + (uint64_t)(*p - '0');
    if (p > text && !*p)
        return (double)whole;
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
    char plain[80], *out = plain;
    if (!text || strlen(text) >= sizeof plain)
        return NAN;
    if (g_str_has_prefix(text, "−")) {
        *out++ = '-';
        text += strlen("−");
    } else if (*text == '-' || *text == '+') {
        *out++ = *text++;
    }
    long lead = skip_digits(text) - text;
    bool may_group = lead >= 1 && lead <= 3 && *text != '0';
    out = mempcpy(out, text, lead);
    text += lead;
    for (size_t gap; may_group && (gap = separator_length(text, decimal_mark)); text += gap + 3) {
        if (skip_digits(text + gap) != text + gap + 3)
            return NAN;
        out = mempcpy(out, text + gap, 3);
    }
    for (; *text; text++) {
        if (*text == '.' && decimal_mark != '.')
            return NAN;
        *out++ = (char)(*text == decimal_mark ? '.' : *text);
    }
    *out = '\0';
    return number_parse(plain);
}

/* Most values are whole or have up to three decimals, which needs no printf. */
static bool write_thousandths(double value, char *buffer) {
    double scaled = round(fabs(value) * 1000);
    if (scaled >= 1e15 || scaled / 1000 != fabs(value))
        return false;
    char digits[24], *end = digits + sizeof digits, *p = end;
    for (uint64_t n = (uint64_t)scaled; n || end - p < 5; n /= 10) {
        *--p = (char)('0' + n % 10);
        if (end - p == 3)
            *--p = '.';
    }
    while (end[-1] == '0')
        end--;
    end -= end[-1] == '.';
    if (value < 0)
        *buffer++ = '-';
    *(char *)mempcpy(buffer, p, end - p) = '\0';
    return true;
}

char *number_write(double value, char buffer[NUMBER_TEXT_SIZE]) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    if (write_thousandths(value, buffer))
        return buffer;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(buffer, NUMBER_TEXT_SIZE, formats[i], value), NULL) ==
            value)
            break;
    return buffer;
}

const char *number_text(double value) {
    char buffer[NUMBER_TEXT_SIZE];
    return intern(number_write(value, buffer));
}
