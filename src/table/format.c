#include "table/format.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <float.h>
#include <string.h>

#define MINUS "−"
#define NO_BREAK_SPACE "\u00a0"

static const UnitScale time_scales[] = {{3600, "h", 7200}, {60, "min", 600}, {1, "s"}, {1e-3, "ms"},
                                        {1e-6, "µs"},      {1e-9, "ns"},     {0}};
static const UnitScale byte_scales[] = {{0x1p40, "TiB"}, {0x1p30, "GiB"}, {0x1p20, "MiB"},
                                        {0x1p10, "KiB"}, {1, "B"},        {0}};
static const UnitScale byte_rate_scales[] = {{1e12, "TB/s"}, {1e9, "GB/s"}, {1e6, "MB/s"},
                                             {1e3, "kB/s"},  {1, "B/s"},    {0}};
static const UnitScale op_rate_scales[] = {
    {1e9, "Gop/s"}, {1e6, "Mop/s"}, {1e3, "kop/s", 1e4}, {1, "op/s"}, {0}};

/* The digits of `size` as "%.*f" gives them. printf is slow, so it decides only near a tie. */
static void write_fixed(double size, int decimals, char *out, size_t room) {
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    double scaled = (size_t)decimals < G_N_ELEMENTS(powers) ? size * powers[decimals] : INFINITY;
    if (!(scaled < 1e12) || fabs(scaled - floor(scaled) - 0.5) < 1e-3) {
        g_snprintf(out, room, "%.*f", decimals, size);
        return;
    }
    char reversed[NUMBER_TEXT_SIZE], *p = reversed;
    for (gint64 rest = (gint64)(scaled + 0.5), place = 0; rest || place <= decimals; rest /= 10) {
        *p++ = (char)('0' + rest % 10);
        if (++place == decimals)
            *p++ = '.';
    }
    while (p > reversed)
        *out++ = *--p;
    *out = '\0';
}

const char *format_fixed(double value, int decimals) {
    if (!isfinite(value))
        return MISSING_TEXT;
    char digits[2 * DBL_MAX_10_EXP], text[2 * sizeof digits];
    write_fixed(fabs(value), decimals, digits, sizeof digits);
    bool is_zero = digits[strspn(digits, "0.")] == '\0';
    char *out = stpcpy(text, value < 0 && !is_zero ? MINUS : "");
    size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    *out = '\0';
    return intern(text);
}

const char *format_number(double value) {
    if (!isfinite(value) || value == 0)
        return format_fixed(value, 0);
    double power = log10(fabs(value)) + 1e-9;                    /* 1,000 is not just below 1,000 */
    if (power > -4 && power < 9 && power - floor(power) < 0.999) /* it cannot round up to 10 */
        return format_fixed(value, MAX(0, 2 - (int)floor(power)));
    char rounded[NUMBER_TEXT_SIZE];
    g_ascii_formatd(rounded, sizeof rounded, "%.2e", fabs(value));
    int exponent = (int)g_ascii_strtoll(rounded + strlen("0.00e"), NULL, 10);
    if (exponent >= -4 && exponent < 9)
        return format_fixed(value, MAX(0, 2 - exponent));
    return intern_printf("%s%.4se%s%d", value < 0 ? MINUS : "", rounded, exponent < 0 ? MINUS : "",
                         ABS(exponent));
}

const char *format_integer(double value) {
    return fabs(value) < 1e15 ? format_fixed(value, 0) : format_number(value);
}

const char *format_count(double count, const char *one, const char *many) {
    return intern_printf("%s %s", format_integer(count), count == 1 ? one : many);
}

const char *format_change(double percent) {
    if (!isfinite(percent))
        return MISSING_TEXT;
    int decimals = 1;
    double left = 100 + percent; /* only what fell to nothing reads as −100.0% */
    while (left > 1e-6 && left <= 0.51 * pow(10, -decimals))
        decimals++;
    const char *digits =
        fabs(percent) < 999.95 ? format_fixed(percent, decimals) : format_number(percent);
    return intern_printf("%s%s%%", percent >= 0.05 ? "+" : "", digits);
}

const char *format_p(double p) {
    if (p < 0.0001)
        return "<" NO_BREAK_SPACE "0.0001";
    return format_fixed(p, p < 0.1 ? 4 : 2);
}

const char *unit_symbol(const char *unit) {
    if (!unit)
        return "";
    if (text_equal(unit, "us"))
        return "µs";
    return text_equal(unit, "x") ? "×" : unit;
}

const UnitScale *unit_scales(const char *unit) {
    if (has_value(unit_seconds(unit)))
        return time_scales;
    if (text_equal(unit, "B"))
        return byte_scales;
    if (text_equal(unit, "B/s"))
        return byte_rate_scales;
    return text_equal(unit, "op/s") ? op_rate_scales : NULL;
}

bool unit_is_rescaled(const char *unit) {
    return unit_scales(unit) != NULL;
}

Quantity quantity_of(double value, const char *unit) {
    const UnitScale *scale = unit_scales(unit);
    if (!isfinite(value))
        return (Quantity){MISSING_TEXT, "", 1};
    if (!unit && value == floor(value)) /* a count */
        return (Quantity){format_integer(value), "", 1};
    if (!scale || value == 0)
        return (Quantity){format_number(value), unit_symbol(unit), 1};
    bool is_bytes = scale == byte_scales;
    double base = scale == time_scales ? unit_seconds(unit) : 1;
    value *= base;
    /* 999.7 µs would round to 1,000 µs, so it takes the next unit. */
    double rounded_size = fabs(value) * (is_bytes ? 1 : 1.0005);
    while (scale[1].symbol && rounded_size < MAX(scale->size, scale->from))
        scale++;
    double scaled = value / scale->size;
    bool exact = is_bytes && scaled == floor(scaled);
    return (Quantity){exact ? format_integer(scaled) : format_number(scaled), scale->symbol,
                      scale->size / base};
}

const char *format_with_symbol(const char *number, const char *symbol) {
    bool tight = text_is_one_of(symbol, "|%|×");
    return intern_take(g_strconcat(number, tight ? "" : NO_BREAK_SPACE, symbol, NULL));
}

const char *format_quantity(double value, const char *unit) {
    Quantity quantity = quantity_of(value, unit);
    return format_with_symbol(quantity.number, quantity.unit);
}

const char *format_round(double value, const char *unit) {
    Quantity quantity = quantity_of(value, unit);
    const char *digits = quantity.number;
    size_t mantissa = strcspn(digits, "e"), end = mantissa;
    if (strchr(digits, '.')) {
        while (digits[end - 1] == '0')
            end--;
        if (digits[end - 1] == '.')
            end--;
    }
    g_autoptr(GString) number =
        g_string_append(g_string_new_len(digits, (gssize)end), digits + mantissa);
    return format_with_symbol(number->str, quantity.unit);
}

double formatted_value(const char *text) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, MINUS, "-", 0);
    g_string_replace(plain, NO_BREAK_SPACE, " ", 0);
    g_string_replace(plain, ",", "", 0);
    const char *start = plain->str + strspn(plain->str, "<>~$ ");
    if (!g_ascii_isdigit(start[strspn(start, "+-.")]))
        return NAN;
    char *unit;
    double number = g_ascii_strtod(start, &unit);
    unit += strspn(unit, " ");
    unit[strcspn(unit, " /")] = '\0';
    if (has_value(unit_prefix_factor(unit)))
        return number * unit_prefix_factor(unit);
    Unit parsed = unit_parse(unit);
    return number * parsed.times / parsed.over;
}

/* Sizes, ratios and seconds span too many magnitudes for one unit in the header. */
static bool unit_is_in_cell(const Column *column) {
    return text_is_one_of(column->unit, "B|x|s");
}

const char *format_header(const Column *column) {
    if (!column->unit || unit_is_in_cell(column) || text_equal(column->unit, "p"))
        return column->title;
    return intern_printf("%s (%s)", column->title, unit_symbol(column->unit));
}

const char *format_cell(const void *row, const Column *column) {
    if (cell_is_missing(row, column))
        return MISSING_TEXT;
    switch (column->type) {
    case COLUMN_TEXT:
        return cell_text(row, column);
    case COLUMN_FLAG:
        return cell_number(row, column) != 0 ? "yes" : "no";
    case COLUMN_SAMPLES:
        return format_count((double)cell_samples(row, column)->count, "sample", "samples");
    case COLUMN_INTEGER:
    case COLUMN_NUMBER:
        break;
    }
    double value = cell_number(row, column);
    if (unit_is_in_cell(column))
        return format_quantity(value, column->unit);
    if (text_equal(column->unit, "p"))
        return format_p(value);
    if (text_equal(column->unit, "%") && fabs(value) < 10)
        return format_fixed(value, 2);
    return column->type == COLUMN_INTEGER ? format_integer(value) : format_number(value);
}

const char *format_name(const char *name, long most) {
    return name ? text_shorten(name, most) : MISSING_TEXT;
}
