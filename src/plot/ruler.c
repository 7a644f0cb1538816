#include "plot/ruler.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#define LARGEST 1e150
#define SLACK 1e-9

Extent extent_empty(void) {
    return (Extent){NAN, NAN, NAN};
}

bool is_plottable(double value) {
    return fabs(value) < LARGEST;
}

void extent_add(Extent *extent, double value) {
    if (!is_plottable(value))
        return;
    extent->least = fmin(extent->least, value);
    extent->most = fmax(extent->most, value);
    if (value > 1 / LARGEST)
        extent->least_positive = fmin(extent->least_positive, value);
    extent->has_fractions = extent->has_fractions || value != floor(value);
}

void extent_join(Extent *extent, Extent other) {
    extent_add(extent, other.least);
    extent_add(extent, other.least_positive);
    extent_add(extent, other.most);
    extent->needs_zero |= other.needs_zero;
    extent->has_fractions |= other.has_fractions;
}

/* On a log axis, KiB and the like are rescaled as bytes are. */
static bool is_in_binary_multiples(const Axis *axis) {
    return !axis->tick_unit && (axis->scale == SCALE_LOG || axis->scale == SCALE_LOG2) &&
           text_is_one_of(axis->unit, "KiB|MiB|GiB");
}

static bool ticks_carry_unit(const Axis *axis) {
    if (is_in_binary_multiples(axis))
        return true;
    if (text_equal(axis->unit, "%") && axis->title_is_whole && axis->title &&
        strchr(axis->title, '%'))
        return false;
    return text_is_one_of(axis->unit, "x|%") || (unit_is_rescaled(axis->unit) && !axis->tick_unit);
}

/* What turns a value into the ticks' unit. A unit that does not convert is only another name. */
static double tick_factor(const Axis *axis) {
    double factor = unit_ratio(axis->unit, axis->tick_unit);
    return has_value(factor) ? factor : 1;
}

const char *axis_title(const Axis *axis) {
    const char *unit = axis->tick_unit ? axis->tick_unit : axis->unit;
    if (!axis->title || axis->title_is_whole || !unit || !*unit || ticks_carry_unit(axis))
        return axis->title;
    if (text_equal(axis->title, unit))
        return axis->title;
    return intern_printf("%s (%s)", axis->title, unit_symbol(unit));
}

const char *axis_value_text(const Axis *axis, double value) {
    if (ticks_carry_unit(axis))
        return format_quantity(value, axis->unit);
    return quantity_of(value * tick_factor(axis), NULL).number;
}

const char *axis_value_text_among(const Axis *axis, double value, Extent all) {
    bool is_rescaled = ticks_carry_unit(axis) && unit_is_rescaled(axis->unit);
    double factor = ticks_carry_unit(axis) ? 1 : tick_factor(axis);
    double largest = fmax(fabs(all.least), fabs(all.most)) * factor;
    if (is_rescaled || (!all.has_fractions && factor >= 1) || !(largest > 1e-3 && largest < 1e6))
        return axis_value_text(axis, value);
    int decimals = MAX(0, 2 - (int)floor(log10(largest)));
    /* The least keeps two digits, unless that takes too many. */
    int for_least = all.least > 0 ? 1 - (int)floor(log10(all.least * factor)) : 0;
    if (for_least > decimals + 1)
        return format_with_symbol(format_number(value * factor),
                                  ticks_carry_unit(axis) ? unit_symbol(axis->unit) : "");
    return format_with_symbol(format_fixed(value * factor, MAX(decimals, for_least)),
                              ticks_carry_unit(axis) ? unit_symbol(axis->unit) : "");
}

/* The unit in which to count ticks that reach `value`: the axis's own, or millions and so on. */
static Quantity tick_unit(const Axis *axis, double value) {
    static const Quantity multiples[] = {
        {.unit = "T", 1e12}, {.unit = "G", 1e9}, {.unit = "M", 1e6}};
    if (ticks_carry_unit(axis))
        return quantity_of(value, axis->unit);
    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++)
        if (value >= multiples[i].size && value < 1e15)
            return multiples[i];
    return (Quantity){.unit = "", 1};
}

static const char *linear_tick_text(double value, double step, Quantity unit) {
    if (value == 0)
        return "0";
    int decimals = MAX(0, (int)ceil(-log10(step) - SLACK));
    const char *digits = decimals > 6 || fabs(value) >= 1e9 ? intern_printf("%.6g", value)
                                                            : format_fixed(value, decimals);
    return format_with_symbol(digits, unit.unit);
}

static double round_step(double least, bool whole) {
    double power = pow(10, floor(log10(least))), share = least / power - SLACK;
    static const double multiples[] = {1, 2, 5, 10};
    size_t index = 0;
    while (index + 1 < G_N_ELEMENTS(multiples) && multiples[index] < share)
        index++;
    double step = power * multiples[index];
    return whole ? fmax(1, step) : step;
}

static void add_tick(Ruler *ruler, double value, const char *text) {
    if (ruler->tick_count < MOST_TICKS)
        ruler->ticks[ruler->tick_count++] = (Tick){value, text};
}

/* The next tick up; but `spare` above the data, if that is only just past a tick. */
static double snapped_end(double end, double step, double spare) {
    double tick = ceil(end / step - SLACK) * step;
    return tick - end > 0.6 * step ? fmin(tick, end + spare) : tick;
}

static void fit_linear_ticks(Ruler *ruler, const Axis *axis, int most_ticks, bool snap) {
    Quantity unit = tick_unit(axis, fmax(fabs(ruler->low), fabs(ruler->high)));
    double low = ruler->low / unit.size, high = ruler->high / unit.size;
    double step =
        round_step((high - low) / (most_ticks - 1), (axis->whole || axis->names) && unit.size == 1);
    if (axis->whole && !axis->names && high >= 8 && high < 1e4 && is_power_of_two(ruler->data_high))
        step = exp2(ceil(log2(fmax(1, (high - low) / (most_ticks - 1)))));
    double spare = 0.03 * (high - low);
    if (snap && !has_value(axis->min) && (!ruler->log || low >= step))
        low = -snapped_end(-low, step, spare);
    if (snap && !has_value(axis->max))
        high = snapped_end(high, step, spare);
    ruler->low = fmin(ruler->low, low * unit.size);
    ruler->high = fmax(ruler->high, high * unit.size);
    if (axis->whole && !axis->names && unit.size == 1 && low > 0 && low <= 1 && step >= 4 &&
        step <= 16)
        add_tick(ruler, 1, linear_tick_text(1, step, unit)); /* where counts start */
    for (long n = (long)ceil(low / step - SLACK); (double)n * step <= high + step * SLACK; n++) {
        double value = (double)n * step;
        if (ruler->log && value <= 0)
            continue;
        if (!axis->names)
            add_tick(ruler, value * unit.size, linear_tick_text(value, step, unit));
        else if (value >= 0 && value < axis->names->len)
            add_tick(ruler, value,
                     text_shorten(intern(text_printable(axis->names->pdata[(size_t)value])), 16));
    }
}

/* Ticks at `mantissas` times every `stride`th power of `base`. */
typedef struct {
    double base;
    int stride, count;
    double mantissas[10];
} LogTicks;

static double log_tick(const LogTicks *ticks, long index) {
    double power = floor((double)index / ticks->count);
    return ticks->mantissas[index - (long)power * ticks->count] *
           pow(ticks->base, power * ticks->stride);
}

static long log_tick_at_or_below(const LogTicks *ticks, double value) {
    long index = ((long)floor(log(value) / log(ticks->base) / ticks->stride) - 1) * ticks->count;
    while (log_tick(ticks, index + 1) <= value * (1 + SLACK))
        index++;
    return index;
}

static const char *log_tick_text(const Axis *axis, double value, double highest, bool binary) {
    static const char *const prefixes[] = {"", "Ki", "Mi", "Gi", "Ti"};
    bool is_ratio = text_equal(axis->unit, "x");
    if (binary && value < 1 && value > 1e-6 && (is_ratio || !ticks_carry_unit(axis)))
        return intern_printf("1/%s%s", format_integer(1 / value), is_ratio ? "×" : "");
    /* Beside 10 kop/s or 1 M, thousands are not written out. */
    if (text_equal(axis->unit, "op/s") && value >= 1e3 && value < 1e4 && highest >= 1e4)
        return format_with_symbol(format_round(value / 1e3, NULL), "kop/s");
    if (is_in_binary_multiples(axis))
        return format_round(value * unit_bytes(axis->unit), "B");
    if (ticks_carry_unit(axis))
        return format_round(value, axis->unit);
    int thousands = (int)(log2(value) / 10 + SLACK);
    bool counts_bytes = has_value(unit_bytes(axis->tick_unit)); /* "4 Ki" of kB would mislead */
    if (binary && counts_bytes && value >= 1)
        return format_integer(value);
    if (binary && value >= 1024 && highest >= 16384 && thousands < (int)G_N_ELEMENTS(prefixes))
        return format_with_symbol(format_integer(ldexp(value, -10 * thousands)),
                                  prefixes[thousands]);
    Quantity unit = tick_unit(axis, value);
    if (unit.size == 1 && value >= 1e3 && value < 1e6 && highest >= 1e6)
        unit = (Quantity){.unit = "k", 1e3};
    return format_with_symbol(format_round(value / unit.size, NULL), unit.unit);
}

static bool try_log_ticks(Ruler *ruler, const Axis *axis, const LogTicks *ticks, int most_ticks,
                          bool snap) {
    long first = log_tick_at_or_below(ticks, ruler->low),
         last = log_tick_at_or_below(ticks, ruler->high);
    snap &= ticks->stride <= (ticks->base == 2 ? 2 : 1); /* a long stride would waste the plot */
    /* Nor does an end move out to a tick that is further away than this factor. */
    const double reach = 1.7;
    bool snaps_low = snap && !has_value(axis->min) && ruler->low < reach * log_tick(ticks, first);
    bool snaps_high =
        snap && !has_value(axis->max) && log_tick(ticks, last + 1) < reach * ruler->high;
    if (log_tick(ticks, first) < ruler->low * (1 - SLACK) && !snaps_low)
        first++;
    if (log_tick(ticks, last) < ruler->high * (1 - SLACK) && snaps_high)
        last++;
    if (snap && last <= first) { /* one tick is no scale */
        first = log_tick_at_or_below(ticks, ruler->low) + (has_value(axis->min) ? 1 : 0);
        last = log_tick_at_or_below(ticks, ruler->high) + (has_value(axis->max) ? 0 : 1);
        if (log_tick(ticks, first - 1) >= ruler->low * (1 - SLACK))
            first--;
    }
    if (last - first >= most_ticks)
        return false;
    for (long index = first; index <= last; index++) {
        double value = log_tick(ticks, index);
        add_tick(ruler, value, log_tick_text(axis, value, log_tick(ticks, last), ticks->base == 2));
        ruler->low = fmin(ruler->low, value);
        ruler->high = fmax(ruler->high, value);
    }
    return true;
}

static const char *clock_text(double seconds) {
    if (seconds >= 60 && seconds < 600)
        return format_with_symbol(format_integer(seconds / 60), "min");
    return format_round(seconds, "s");
}

/* Long times read in minutes and hours, in which powers of ten are not round. */
static bool try_clock_ticks(Ruler *ruler, const Axis *axis, int most_ticks) {
    static const double seconds[] = {
        1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3,  0.01,  0.03,   0.1,    0.3,     1,      3,
        10,   30,   120,  300,  600,  1800, 7200, 18000, 36000, 108000, 360000, 1080000, 3600000};
    double unit = unit_seconds(axis->unit);
    static const size_t strides[] = {1, 2, 6};
    for (size_t k = 0; k < G_N_ELEMENTS(strides) && ruler->high * unit < 1e7; k++) {
        size_t stride = strides[k];
        int count = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(seconds); i += stride)
            count += seconds[i] >= ruler->low * unit && seconds[i] <= ruler->high * unit;
        for (size_t i = 0; i < G_N_ELEMENTS(seconds) && count >= 2 && count <= most_ticks;
             i += stride)
            if (seconds[i] >= ruler->low * unit && seconds[i] <= ruler->high * unit)
                add_tick(ruler, seconds[i] / unit, clock_text(seconds[i]));
        if (ruler->tick_count)
            return true;
    }
    return false;
}

static void fit_log_ticks(Ruler *ruler, const Axis *axis, int most_ticks, bool snap) {
    static const LogTicks ratios = {10, 1, 10, {1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8}};
    static const LogTicks decimal[] = {
        {10, 1, 6, {1, 1.5, 2, 3, 5, 7}}, {10, 1, 3, {1, 2, 5}}, {10, 1, 2, {1, 3}}};
    static const int strides[] = {1, 2, 3, 4, 5, 10, 20, 40, 100, 200, 400, 1000};
    bool is_ratio = text_equal(axis->unit, "x");
    bool binary =
        axis->scale == SCALE_LOG2 || text_equal(axis->unit, "B") || is_in_binary_multiples(axis);
    if (!binary && ruler->high / ruler->low < (is_ratio ? 1.5 : 2.5)) {
        fit_linear_ticks(ruler, axis, most_ticks, snap);
        return;
    }
    if (is_ratio && try_log_ticks(ruler, axis, &ratios, most_ticks, snap))
        return;
    if (ruler->high * unit_seconds(axis->unit) > 500 && try_clock_ticks(ruler, axis, most_ticks))
        return;
    for (size_t i = 0; !binary && i < G_N_ELEMENTS(decimal); i++)
        if (try_log_ticks(ruler, axis, &decimal[i], most_ticks, snap))
            return;
    for (size_t i = 0; i < G_N_ELEMENTS(strides); i++)
        if (try_log_ticks(ruler, axis, &(LogTicks){binary ? 2 : 10, strides[i], 1, {1}}, most_ticks,
                          snap))
            return;
}

static bool wants_log(const Axis *axis, Extent extent) {
    if (!has_value(extent.least_positive) || axis->min <= 0 || axis->max <= 0 || axis->names)
        return false;
    if (axis->scale == SCALE_AUTO)
        return !extent.needs_zero && extent.least > 0 && extent.most / extent.least > 50;
    return axis->scale == SCALE_LOG || axis->scale == SCALE_LOG2;
}

/* Leaves a little room around the data, and some range where it has none. */
static void pad_ends(Ruler *ruler, const Axis *axis, bool snap) {
    double low = ruler->log ? log(ruler->low) : ruler->low;
    double high = ruler->log ? log(ruler->high) : ruler->high;
    double size = ruler->log ? 1 : fmax(fabs(low), fabs(high));
    bool flat = high - low <= size * 1e-6 || high - low < 1 / LARGEST;
    double pad = snap ? 0 : (high - low) * 0.025;
    if (flat && ruler->log)
        pad = G_LN2;
    else if (flat && size > 1e-100 && !axis->whole && !axis->names)
        pad = size * 0.1;
    else if (flat)
        pad = fmax(1, size * 0.1);
    if (pad > 0 && (flat || !has_value(axis->min))) {
        if (ruler->log)
            ruler->low = exp(low - pad);
        else /* data that is not negative gets no negative axis */
            ruler->low = low >= 0 ? fmax(0, low - pad) : low - pad;
    }
    if (pad > 0 && (flat || !has_value(axis->max)))
        ruler->high = ruler->log ? exp(high + pad) : high + pad;
}

/* On a log axis, data that no tick lies beyond would otherwise touch the edge. */
static void pad_log_ends(Ruler *ruler, const Axis *axis) {
    double pad = pow(ruler->high / ruler->low, 0.03);
    if (!ruler->tick_count)
        return;
    if (!has_value(axis->min) && ruler->low < ruler->ticks[0].value * (1 - SLACK))
        ruler->low /= pad;
    if (!has_value(axis->max) &&
        ruler->high > ruler->ticks[ruler->tick_count - 1].value * (1 + SLACK))
        ruler->high *= pad;
}

static double usable_end(double end) {
    if (!is_plottable(end))
        return NAN;
    return fabs(end) <= 1 / LARGEST ? 0 : end;
}

static Ruler fit_in_own_unit(const Axis *given, Extent extent, int most_ticks, bool snap) {
    Axis usable = *given;
    usable.min = usable_end(given->min);
    usable.max = usable_end(given->max);
    const Axis *axis = &usable;
    extent_add(&extent, axis->min);
    extent_add(&extent, axis->max);
    Ruler ruler = {.log = wants_log(axis, extent)};
    if (!ruler.log && (axis->from_zero || extent.needs_zero || !has_value(extent.least)))
        extent_add(&extent, 0);
    double least = ruler.log ? extent.least_positive : extent.least;
    if (ruler.log && extent.needs_zero) /* the shortest bar must still be one */
        least /= fmax(1.3, pow(extent.most / least, 0.06));
    ruler.low = has_value(axis->min) ? axis->min : least;
    ruler.high = ruler.data_high = has_value(axis->max) ? axis->max : extent.most;
    if (ruler.low > ruler.high) /* one fixed end lies beyond all the data */
        ruler.low = ruler.high = has_value(axis->min) ? ruler.low : ruler.high;
    pad_ends(&ruler, axis, snap);
    most_ticks = CLAMP(most_ticks, 2, MOST_TICKS - 2);
    if (axis->scale == SCALE_DATE)
        ruler_add_date_ticks(&ruler, most_ticks);
    else if (ruler.log)
        fit_log_ticks(&ruler, axis, most_ticks, snap);
    else
        fit_linear_ticks(&ruler, axis, most_ticks, snap);
    if (ruler.log && snap)
        pad_log_ends(&ruler, axis);
    return ruler;
}

static Ruler fit_round(const Axis *axis, Extent extent, int most_ticks, bool snap) {
    if (!axis->tick_unit || ticks_carry_unit(axis))
        return fit_in_own_unit(axis, extent, most_ticks, snap);
    double factor = tick_factor(axis);
    Axis plain = *axis;
    plain.unit = NULL;
    plain.min *= factor;
    plain.max *= factor;
    plain.whole &= factor == 1;
    Extent converted = extent_empty();
    converted.needs_zero = extent.needs_zero;
    extent_add(&converted, extent.least * factor);
    extent_add(&converted, extent.least_positive * factor);
    extent_add(&converted, extent.most * factor);
    Ruler ruler = fit_in_own_unit(&plain, converted, most_ticks, snap);
    ruler.low /= factor;
    ruler.high /= factor;
    for (int i = 0; i < ruler.tick_count; i++)
        ruler.ticks[i].value /= factor;
    return ruler;
}

static int decimals_of(double value) {
    int decimals = 0;
    for (; decimals < 6 && fabs(value - round(value)) > 1e-7 * fabs(value); value *= 10)
        decimals++;
    return decimals;
}

/* The unit of the ticks' numbers, with its size in the axis's own. */
static Quantity written_unit(const Axis *axis, double value) {
    double factor = ticks_carry_unit(axis) ? 1 : tick_factor(axis);
    Quantity unit = tick_unit(axis, fabs(value) * factor);
    unit.size /= factor;
    return unit;
}

/* Replaces the ticks. On a linear ruler they all have one unit and the same decimals. */
static void set_ticks(Ruler *ruler, const Axis *axis, const double *values, size_t count) {
    double slack = ruler->log ? 0 : SLACK * (ruler->high - ruler->low);
    ruler->tick_count = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] >= ruler->low - slack && values[i] <= ruler->high + slack)
            add_tick(ruler, values[i], NULL);
    double largest = 0;
    for (int i = 0; i < ruler->tick_count; i++)
        largest = fmax(largest, fabs(ruler->ticks[i].value));
    for (int i = 0; i < ruler->tick_count; i++) {
        Tick *tick = &ruler->ticks[i];
        Quantity unit = written_unit(axis, ruler->log ? tick->value : largest);
        int decimals = decimals_of(tick->value / unit.size);
        for (int k = 0; k < ruler->tick_count && !ruler->log; k++)
            decimals = MAX(decimals, decimals_of(ruler->ticks[k].value / unit.size));
        tick->text = linear_tick_text(tick->value / unit.size, pow(10, -decimals), unit);
    }
}

Ruler ruler_fit(const Axis *axis, Extent extent, int most_ticks, bool snap) {
    const Samples *chosen = axis->scale == SCALE_DATE || axis->names ? NULL : axis->ticks;
    for (size_t i = 0; chosen && i < chosen->count; i++)
        extent_add(&extent, chosen->values[i]);
    Ruler ruler = fit_round(axis, extent, most_ticks, snap && !chosen);
    if (chosen)
        set_ticks(&ruler, axis, chosen->values, chosen->count);
    return ruler;
}

Ruler ruler_fit_beside(const Axis *axis, Extent extent, int most_ticks, const Ruler *first) {
    static const double multiples[] = {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30};
    Ruler ruler = ruler_fit(axis, extent, most_ticks, true);
    int steps = first->tick_count - 1;
    if (ruler.log || first->log || steps < 1 || axis->ticks || has_value(axis->max) ||
        !(ruler.data_high > ruler.low))
        return ruler;
    /* How many steps the first ruler reaches below its ticks, and above. */
    double pitch = (first->ticks[steps].value - first->ticks[0].value) / steps;
    double below = (first->ticks[0].value - first->low) / pitch;
    double above = (first->high - first->ticks[steps].value) / pitch;
    double unit = written_unit(axis, ruler.high).size;
    double power = unit * pow(10, floor(log10((ruler.data_high - ruler.low) / unit / (steps + 1))));
    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++) {
        double step = power * multiples[i], start = floor(ruler.low / step + SLACK) * step;
        if (start + (steps + above) * step < ruler.data_high ||
            (has_value(axis->min) && start - below * step != axis->min))
            continue;
        double values[MOST_TICKS];
        for (int k = 0; k <= steps; k++)
            values[k] = start + k * step;
        ruler.low = start - below * step;
        ruler.high = start + (steps + above) * step;
        set_ticks(&ruler, axis, values, (size_t)steps + 1);
        break;
    }
    return ruler;
}

double ruler_position(const Ruler *ruler, double value) {
    if (!(fabs(value) < 1e300) || (ruler->log && value <= 0))
        return NAN;
    double share = ruler->log
                       ? (log(value) - log(ruler->low)) / (log(ruler->high) - log(ruler->low))
                       : (value - ruler->low) / (ruler->high - ruler->low);
    return ruler->start + CLAMP(share, -1e6, 1e6) * (ruler->end - ruler->start);
}
