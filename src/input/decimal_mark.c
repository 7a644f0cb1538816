#include "input/decimal_mark.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/units.h"

#include <string.h>

#define DECIMAL_HINT "set inputs.decimal_mark to point or comma"

DecimalMark decimal_mark_new(Source *source, char delimiter, char mark) {
    if (setting_is(source->settings, "inputs.decimal_mark", "comma"))
        mark = ',';
    else if (setting_is(source->settings, "inputs.decimal_mark", "point"))
        mark = '.';
    return (DecimalMark){.source = source, .delimiter = delimiter, .mark = mark};
}

static char mark_of_number(const char *text) {
    bool point = has_value(number_parse_grouped(text, '.'));
    bool comma = has_value(number_parse_grouped(text, ','));
    if (point == comma)
        return 0;
    return point ? '.' : ',';
}

/* A number before a unit that is known. Words such as "1.5B" and "3.11rc" may be names. */
static char mark_of_quantity(char *text) {
    char mark = mark_of_number(g_strstrip(text));
    char *unit = text + strspn(text, "0123456789.,+- ");
    if (mark || unit == text || strcmp(unit, "B") == 0 || unit_parse(unit).kind == UNIT_UNKNOWN)
        return mark;
    *unit = '\0';
    return mark_of_number(g_strchomp(text));
}

char decimal_mark_required(const char *cell) {
    enum { LONGEST_CELL = 80 };
    if (!strpbrk(cell, ".,") || strnlen(cell, LONGEST_CELL) == LONGEST_CELL)
        return 0;
    char mark = mark_of_number(cell);
    if (mark || !g_ascii_isdigit(cell[*cell == '-']) || !cell[strspn(cell, "0123456789.,")])
        return mark;
    g_auto(GStrv) parts = decimal_split_error(cell);
    for (char **part = parts; *part && !mark; part++)
        mark = mark_of_quantity(*part);
    return mark;
}

GStrv decimal_split_error(const char *cell) {
    g_autoptr(GString) plain = g_string_new(cell);
    g_string_replace(plain, "+/-", "±", 0);
    g_string_replace(plain, "+-", "±", 0);
    return g_strsplit(plain->str, "±", 2);
}

static void adopt_mark(DecimalMark *decimal, char mark, const char *text, long line) {
    decimal->mark = mark;
    if (mark == ',' && decimal->assumed_line && !decimal->source->failed)
        source_error(decimal->source, line, "csv-ambiguous-number",
                     "'%s' has a decimal comma, but line %ld was read with a decimal point", text,
                     decimal->assumed_line)
            ->hint = DECIMAL_HINT;
}

/* 1.234 has a decimal point, except between semicolons. Nothing favours either reading of 1,234. */
static void report_ambiguity(DecimalMark *decimal, const char *text, const char *header,
                             long line) {
    if (!decimal->assumed_line)
        decimal->assumed_line = line;
    if (!decimal->source->failed && (decimal->delimiter == ';' || strchr(text, ',')))
        source_error(decimal->source, line, "csv-ambiguous-number",
                     "'%s' in the column %s can mean %s or %s", text, header,
                     number_text(number_parse_grouped(text, '.')),
                     number_text(number_parse_grouped(text, ',')))
            ->hint = DECIMAL_HINT;
}

double decimal_mark_parse(DecimalMark *decimal, const char *text, const char *header, long line) {
    if (!*text)
        return NAN;
    double plain = decimal->mark == '.' || !strchr(text, '.') ? number_parse(text) : NAN;
    if (has_value(plain))
        return plain;
    if (decimal->mark)
        return number_parse_grouped(text, decimal->mark);
    double as_point = number_parse_grouped(text, '.'), as_comma = number_parse_grouped(text, ',');
    if (has_value(as_point) != has_value(as_comma))
        adopt_mark(decimal, has_value(as_point) ? '.' : ',', text, line);
    else if (has_value(as_point) && as_point != as_comma)
        report_ambiguity(decimal, text, header, line);
    return has_value(as_point) ? as_point : as_comma;
}
