#include "table/units.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

static double seconds_in(const char *unit) {
    g_autofree char *lower = g_ascii_strdown(unit, -1);
    if (text_is_one_of(lower, "nanos|nsecs"))
        return 1e-9;
    if (text_is_one_of(lower, "micros|usecs"))
        return 1e-6;
    return text_is_one_of(lower, "millis|msecs") ? 1e-3 : unit_seconds(lower);
}

typedef struct {
    const char *symbol, *spellings;
    double bytes;
} Size;

/* A capital with a small b, as in Mb, is bits and so is not among these. */
static const Size sizes[] = {
    {"B", "B|byte|bytes|Byte|Bytes|BYTES", 1},
    {"kB", "kB|KB|kb|kilobytes|Kilobytes", 1e3},
    {"MB", "MB|mb|megabytes|Megabytes", 1e6},
    {"GB", "GB|gb|gigabytes|Gigabytes", 1e9},
    {"TB", "TB|tb", 1e12},
    {"KiB", "KiB|kib|kiB|KIB", 0x1p10},
    {"MiB", "MiB|mib|MIB", 0x1p20},
    {"GiB", "GiB|gib|GIB", 0x1p30},
    {"TiB", "TiB|tib", 0x1p40},
};

static const Size *find_size(const char *unit) {
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (text_is_one_of(unit, sizes[i].spellings))
            return &sizes[i];
    return NULL;
}

double unit_bytes(const char *written) {
    const Size *size = find_size(written);
    return size ? size->bytes : NAN;
}

static Unit as_written(UnitKind kind, const char *symbol) {
    return (Unit){.kind = kind, .symbol = symbol, .base = symbol, .times = 1, .over = 1};
}

/* A rate that is one word, perhaps after a prefix: "fps", "GFLOPS", "krps", "Mbps". Else NULL. */
static const char *rate_symbol(const char *word) {
    static const struct {
        const char *spellings, *symbol;
    } rates[] = {{"flops", "FLOP/s"}, {"iops", "IOPS"}, {"qps", "QPS"},   {"rps", "req/s"},
                 {"tps", "TPS"},      {"fps", "fps"},   {"pps", "pps"},   {"bps", "bit/s"},
                 {"ops", "op/s"},     {"teps", "TEPS"}, {"lups", "LUP/s"}};
    if (text_is_one_of(word, "Bps|kBps|KBps|MBps|GBps"))
        return intern_printf("%.*s/s", (int)strlen(word) - 2, word);
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        if (text_is_one_of_any_case(word, rates[i].spellings))
            return rates[i].symbol;
        char prefix = g_ascii_toupper(*word);
        if (prefix && strchr("KMGTP", prefix) &&
            text_is_one_of_any_case(word + 1, rates[i].spellings))
            return intern_printf("%c%s", prefix == 'K' ? 'k' : prefix, rates[i].symbol);
    }
    return NULL;
}

static bool counts_operations(const char *word) {
    return text_is_one_of(word, "op|ops|iter|iters|it|iteration|iterations|operations");
}

static Unit parse_rate(const char *counted, const char *period, double seconds) {
    const Size *size = find_size(counted);
    const char *base = counted, *symbol = counted;
    if (size) {
        base = "B";
        symbol = size->symbol;
    } else if (counts_operations(counted)) {
        base = "op";
    } else if (text_is_one_of(counted, "tok|t|token|tokens")) {
        base = "tok";
    }
    double times = size ? size->bytes : 1;
    return (Unit){.kind = UNIT_RATE,
                  .symbol = intern_printf("%s/%s", symbol, seconds == 1 ? "s" : period),
                  .base = intern_printf("%s/s", base),
                  .times = seconds < 1 ? times * round(1 / seconds) : times,
                  .over = MAX(seconds, 1)};
}

static Unit parse_time(const char *written, double seconds) {
    static const char *const symbols[] = {"ps", "ns", "us", "ms", "s", "min", "h"};
    Unit unit = {.kind = UNIT_TIME,
                 .symbol = written,
                 .base = "s",
                 .times = MAX(seconds, 1),
                 .over = seconds < 1 ? round(1 / seconds) : 1};
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (unit_seconds(symbols[i]) == seconds)
            unit.symbol = symbols[i];
    return unit;
}

Unit unit_parse(const char *written) {
    if (!written || !*written)
        return as_written(UNIT_UNKNOWN, NULL);
    written = intern(written);
    const char *slash = strrchr(written, '/');
    g_autofree char *numerator =
        g_strndup(written, slash ? (size_t)(slash - written) : strlen(written));
    g_autofree char *denominator = g_strdup(slash ? slash + 1 : "op");
    double seconds = seconds_in(g_strstrip(numerator)),
           period = seconds_in(g_strstrip(denominator));
    if (has_value(seconds) && !has_value(period))
        return parse_time(written, seconds);
    if (has_value(period) && !has_value(seconds))
        return parse_rate(numerator, denominator, period);
    const Size *size = find_size(numerator);
    if (size && counts_operations(denominator))
        return as_written(UNIT_SIZE, size->bytes == 1 || !slash ? size->symbol : written);
    if (rate_symbol(written))
        return as_written(UNIT_RATE, rate_symbol(written));
    if (text_is_one_of_any_case(numerator,
                                "cycle|cycles|instructions|instr|insns|allocs|allocations|"
                                "joules") ||
        text_is_one_of(numerator, "J|mJ|uJ|µJ|kJ|Wh|kWh"))
        return as_written(text_is_one_of_any_case(denominator, "cycle") ? UNIT_OTHER : UNIT_COST,
                          written);
    if (text_is_one_of_any_case(written, "%|pct|percent"))
        return as_written(UNIT_OTHER, "%");
    bool is_known = text_is_one_of_any_case(written, "w|watts|hz|khz|mhz|ghz|x|×");
    return as_written(is_known ? UNIT_OTHER : UNIT_UNKNOWN, written);
}

Better unit_better(Unit unit) {
    if (unit.kind == UNIT_RATE)
        return BETTER_HIGHER;
    bool is_cost = unit.kind == UNIT_TIME || unit.kind == UNIT_SIZE || unit.kind == UNIT_COST;
    return is_cost ? BETTER_LOWER : BETTER_NEITHER;
}

double unit_convert(double amount, const char *from, const char *to) {
    Unit source = unit_parse(from), target = unit_parse(to);
    const Size *source_size = find_size(from), *target_size = find_size(to);
    if (source_size && target.kind == UNIT_SIZE && (target_size || text_equal(target.symbol, "B")))
        return amount * source_size->bytes / (target_size ? target_size->bytes : 1);
    if (!text_equal(source.base, target.base))
        return NAN;
    return amount * source.times / source.over * target.over / target.times;
}
