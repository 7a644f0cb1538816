#include "readers/ops/cells.h"

#include "base/number.h"
#include "base/text.h"
#include "table/units.h"

#include <string.h>

/* The last run of letters; `*is_bracketed` says whether anything follows it. */
static char *last_word(const char *header, bool *is_bracketed) {
    const char *start = header, *end = header;
    for (const char *p = header; *p; p = g_utf8_next_char(p)) {
        if (g_unichar_isalpha(g_utf8_get_char(p))) {
            start = p == end ? start : p;
            end = g_utf8_next_char(p);
        }
    }
    *is_bracketed = *end != '\0';
    return g_strndup(start, end - start);
}

static double unit_ns(const char *unit) {
    double size = round(unit_seconds(unit) * 1e9);
    return size > 0 ? size : NAN;
}

static double header_unit(const char *header, double (*size_of)(const char *unit)) {
    bool is_bracketed;
    g_autofree char *unit = last_word(header, &is_bracketed);
    double size = size_of(unit);
    return has_value(size) || is_bracketed ? size : 1;
}

double header_unit_ns(const char *header) {
    return header_unit(header, unit_ns);
}

double header_unit_bytes(const char *header) {
    return header_unit(header, unit_bytes);
}

static double cell_with_unit(const char *cell, double (*size_of)(const char *unit)) {
    size_t length = strspn(cell, "0123456789.,");
    const char *unit = cell + length + strspn(cell + length, " ");
    if (!length || !*unit)
        return NAN;
    g_autofree char *digits = g_strndup(cell, length);
    /* Such cells are scaled to stay under a thousand, so a lone comma is a decimal mark. */
    return number_parse_grouped(digits, strchr(digits, '.') ? '.' : ',') * size_of(unit);
}

double cell_with_unit_ns(const char *cell) {
    return cell_with_unit(cell, unit_ns);
}

double cell_with_unit_bytes(const char *cell) {
    return cell_with_unit(cell, unit_bytes);
}

double cell_device(const char *cell) {
    const char *digits = cell + strlen(cell);
    while (digits > cell && !g_ascii_isdigit(digits[-1]))
        digits--;
    while (digits > cell && g_ascii_isdigit(digits[-1]))
        digits--;
    return (double)g_ascii_strtoull(digits, NULL, 10);
}

bool is_host_category(const char *category) {
    return *category && !text_is_one_of(category, "CUDA_KERNEL|MEMORY_OPER");
}
