#include "figure/labels.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

/* Beyond what quantity_of rescales, any unit that takes a prefix: 2.4 GHz, 12 MB. */
static Quantity suited_quantity(double value, const char *unit) {
    static const char *const prefixes[] = {"T", "G", "M", "k", ""};
    Unit parsed = unit_parse(unit);
    if (unit_is_rescaled(unit) || !unit || value == 0)
        return quantity_of(value, unit);
    const char *base = parsed.kind == UNIT_TIME && !parsed.per ? "s" : NULL;
    if (has_value(unit_bytes(unit)) && strchr(parsed.symbol, 'i'))
        base = "B";
    if (base) {
        Quantity quantity = quantity_of(unit_convert(value, unit, base), base);
        quantity.size /= unit_ratio(unit, base);
        return quantity;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        const char *larger = intern_printf("%s%s", prefixes[i], parsed.base);
        double size = unit_ratio(larger, unit);
        if (fabs(value) >= size * 0.9995)
            return (Quantity){format_number(value / size), unit_symbol(larger), size};
    }
    return quantity_of(value, unit);
}

static Quantity quantity_in(double value, const char *own, const char *unit) {
    double size = has_value(unit_ratio(unit, own)) ? unit_ratio(unit, own) : 1;
    if (text_equal(own, "x") && text_equal(unit, "%"))
        size = 0.01;
    return (Quantity){format_number(value / size), unit_symbol(unit), size};
}

const char *value_label(double value, const Channel *channel, LabelFormat format) {
    Quantity quantity = quantity_of(value, channel->unit);
    const char *unit = format.unit ? format.unit : channel->tick_unit;
    bool joins_number = text_is_one_of(channel->unit, "x|%");
    if (text_equal(unit, "auto"))
        quantity = suited_quantity(value, channel->unit);
    else if (format.unit || (unit && !joins_number))
        quantity = quantity_in(value, channel->unit, unit);
    if (unit && text_equal(unit, channel->tick_unit) && !text_is_one_of(unit, "x|%") &&
        !joins_number)
        quantity.unit = "";
    if (format.has_decimals)
        quantity.number = format_fixed(value / quantity.size, format.decimals);
    return format_with_symbol(quantity.number, quantity.unit);
}
