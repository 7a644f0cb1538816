#include "table/units.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define OPERATION_WORDS "op|ops|iter|iters|it|iteration|iterations|operations"

/* One side of a unit's slash. */
typedef struct {
    const char *symbol;
    const char *spellings;
    const char *base;
    double times, over;
} Term;

/* In any case. */
static const Term times[] = {
    {"s", "s|sec|secs|second|seconds", "s", 1, 1},
    {"ms", "ms|msec|msecs|millis|millisecond|milliseconds", "s", 1, 1e3},
    {"us", "us|µs|μs|usec|usecs|micros|microsecond|microseconds", "s", 1, 1e6},
    {"ns", "ns|nsec|nsecs|nanos|nanosecond|nanoseconds", "s", 1, 1e9},
    {"ps", "ps", "s", 1, 1e12},
    {"min", "min|mins|minute|minutes", "s", 60, 1},
    {"h", "h|hr|hrs|hour|hours", "s", 3600, 1},
    {"day", "day|days", "s", 86400, 1},
    {0},
};

/* A capital with a small b, as in Mb, is bits. */
static const Term sizes[] = {
    {"B", "B|byte|bytes|Byte|Bytes|BYTES", "B", 1, 1},
    {"kB", "kB|KB|kb|kilobytes|Kilobytes", "B", 1e3, 1},
    {"MB", "MB|mb|megabytes|Megabytes", "B", 1e6, 1},
    {"GB", "GB|gb|gigabytes|Gigabytes", "B", 1e9, 1},
    {"TB", "TB|tb", "B", 1e12, 1},
    {"KiB", "KiB|kib|kiB|KIB", "B", 0x1p10, 1},
    {"MiB", "MiB|mib|MIB", "B", 0x1p20, 1},
    {"GiB", "GiB|gib|GIB", "B", 0x1p30, 1},
    {"TiB", "TiB|tib", "B", 0x1p40, 1},
    {0},
};

/* "mj" and "mw" are taken for millijoules and milliwatts, as a benchmark's are. */
static const Term physical[] = {
    {"J", "J|j|joule|joules|Joule|Joules", "J", 1, 1},
    {"nJ", "nJ|nj", "J", 1, 1e9},
    {"µJ", "uJ|µJ|μJ|uj", "J", 1, 1e6},
    {"mJ", "mJ|mj", "J", 1, 1e3},
    {"kJ", "kJ|kj|KJ", "J", 1e3, 1},
    {"MJ", "MJ", "J", 1e6, 1},
    {"Wh", "Wh|wh", "J", 3600, 1},
    {"kWh", "kWh|kwh", "J", 3600e3, 1},
    {"W", "W|w|watt|watts|Watt|Watts", "W", 1, 1},
    {"mW", "mW|mw", "W", 1, 1e3},
    {"kW", "kW|kw|KW", "W", 1e3, 1},
    {"Hz", "Hz|hz|HZ|hertz", "Hz", 1, 1},
    {"kHz", "kHz|khz|KHz|KHZ", "Hz", 1e3, 1},
    {"MHz", "MHz|mhz|Mhz|MHZ", "Hz", 1e6, 1},
    {"GHz", "GHz|ghz|Ghz|GHZ", "Hz", 1e9, 1},
    {"%", "%|pct|percent|Pct|Percent|PCT", "%", 1, 1},
    {0},
};

/* In any case, and perhaps after a prefix. They keep their spelling, so they have no symbol. */
static const Term counts[] = {
    {NULL, OPERATION_WORDS, "op", 1, 1},
    {NULL, "tok|toks|token|tokens", "tok", 1, 1},
    {NULL, "flop|flops", "FLOP", 1, 1},
    {NULL, "req|reqs|request|requests", "req", 1, 1},
    {NULL, "item|items", "item", 1, 1},
    {NULL, "elem|elems|element|elements", "element", 1, 1},
    {NULL, "bit|bits", "B", 1, 8},
    {NULL, "cycle|cycles", "cycle", 1, 1},
    {NULL, "instruction|instructions|instr|insns", "instruction", 1, 1},
    {NULL, "allocs|allocations", "allocation", 1, 1},
    {0},
};

static const Term *find_term(const Term *terms, const char *word, bool in_any_case) {
    for (const Term *term = terms; term->spellings; term++)
        if (in_any_case ? text_is_one_of_any_case(word, term->spellings)
                        : text_is_one_of(word, term->spellings))
            return term;
    return NULL;
}

double unit_seconds(const char *written) {
    const Term *time = written ? find_term(times, written, true) : NULL;
    return time ? time->times / time->over : NAN;
}

double unit_bytes(const char *written) {
    const Term *size = written ? find_term(sizes, written, false) : NULL;
    return size ? size->times : NAN;
}

double unit_prefix_factor(const char *prefix) {
    static const char letters[] = "KMGTPE";
    const char *letter = *prefix ? strchr(letters, *prefix == 'k' ? 'K' : *prefix) : NULL;
    if (!letter || !text_is_one_of(prefix + 1, "|i"))
        return NAN;
    return pow(prefix[1] ? 1024 : 1000, (double)(letter - letters + 1));
}

/* The factor of a word's first letter, in either case; NaN if it is no prefix. */
static double first_letter_factor(const char *word) {
    return unit_prefix_factor((char[]){g_ascii_toupper(*word), '\0'});
}

/* A word that is not known is a base of its own. */
static Term parse_term(const char *word) {
    const Term *known = find_term(times, word, true);
    if (!known)
        known = find_term(sizes, word, false);
    if (!known)
        known = find_term(physical, word, false);
    if (known)
        return *known;
    word = intern(word);
    if ((known = find_term(counts, text_equal(word, "t") ? "tok" : word, true)))
        return (Term){word, NULL, known->base, known->times, known->over};
    double factor = first_letter_factor(word);
    if (has_value(factor) &&
        (known = find_term(counts, text_equal(word + 1, "b") ? "bit" : word + 1, true)))
        return (Term){word, NULL, known->base, known->times * factor, known->over};
    return (Term){word, NULL, word, 1, 1};
}

static bool term_is(Term term, const char *bases) {
    return text_is_one_of(term.base, bases);
}

static bool is_in_bytes(Term term) {
    return term_is(term, "B") && term.over == 1;
}

static UnitPowers powers_of(Term term) {
    return (UnitPowers){.time = term_is(term, "s") - term_is(term, "W|Hz"),
                        .size = term_is(term, "B"),
                        .energy = term_is(term, "J|W")};
}

const char *unit_with_factor(UnitPowers powers, double factor) {
    const Term *const lists[] = {times, sizes, physical};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Term *term = lists[i]; term->spellings; term++)
            if (!term_is(*term, "Hz|%") && unit_powers_equal(powers_of(*term), powers) &&
                fabs(term->times / term->over / factor - 1) < 1e-12)
                return term->symbol;
    return NULL;
}

bool unit_counts_faults(const char *word) {
    return text_is_one_of_any_case(
        word, "error|errors|errs|failure|failures|failed|fails|fault|faults|miss|misses|missed|"
              "drop|drops|dropped|lost|loss|retry|retries|retransmits|retransmissions|timeouts|"
              "abort|aborts|aborted|conflicts|collisions|stall|stalls|evictions|rejected|rejects|"
              "violations|exceptions|mispredictions");
}

static Unit unit_of_term(Term term, UnitKind kind, Better better) {
    return (Unit){.kind = kind,
                  .better = better,
                  .symbol = term.symbol,
                  .stored = kind == UNIT_TIME ? "s" : term.symbol,
                  .base = term.base,
                  .powers = powers_of(term),
                  .times = term.times,
                  .over = term.over};
}

static Unit parse_simple(Term term) {
    if (term_is(term, "s"))
        return unit_of_term(term, UNIT_TIME, BETTER_LOWER);
    if (is_in_bytes(term))
        return unit_of_term(term, UNIT_SIZE, BETTER_LOWER);
    if (term_is(term, "cycle|instruction|allocation|J"))
        return unit_of_term(term, UNIT_COST, BETTER_LOWER);
    bool is_known = term_is(term, "%|W|Hz|x|X|×");
    return unit_of_term(term, is_known ? UNIT_OTHER : UNIT_UNKNOWN, BETTER_NEITHER);
}

static Unit divide(Term above, Term below, const char *symbol) {
    return (Unit){.symbol = symbol,
                  .stored = symbol,
                  .base = intern_printf("%s/%s", above.base, below.base),
                  .powers = unit_powers_over(powers_of(above), powers_of(below)),
                  .times = above.times * below.over,
                  .over = above.over * below.times};
}

static Unit parse_rate(Term counted, Term period) {
    Unit unit = divide(counted, period, intern_printf("%s/%s", counted.symbol, period.symbol));
    bool is_stored_in_base =
        is_in_bytes(counted) ||
        (term_is(counted, "op|tok") && counted.times == 1 && !text_equal(counted.symbol, "toks"));
    unit.stored = intern_printf("%s/s", is_stored_in_base ? counted.base : counted.symbol);
    unit.kind = UNIT_RATE;
    unit.better = BETTER_HIGHER;
    g_auto(GStrv) words = g_strsplit_set(counted.symbol, " -_", -1);
    for (char **word = words; *word; word++)
        if (unit_counts_faults(*word))
            unit.better = BETTER_LOWER;
    if (term_is(counted, "cycle|J|W|%|$|USD")) { /* a frequency, a power or a price */
        unit.kind = UNIT_OTHER;
        unit.better = BETTER_NEITHER;
    }
    return unit;
}

/* A simulation's ns/day is its speed. Any other time over a time may be a share or a cost. */
static Unit parse_time_per_time(Term above, Term below) {
    Unit unit = divide(above, below, intern_printf("%s/%s", above.symbol, below.symbol));
    bool is_speed = text_equal(below.symbol, "day");
    unit.kind = is_speed ? UNIT_RATE : UNIT_OTHER;
    unit.better = is_speed ? BETTER_HIGHER : BETTER_NEITHER;
    return unit;
}

/* Over anything but a time. */
static Unit parse_ratio(Term above, Term below, const char *written) {
    Unit own = parse_simple(above);
    if (own.kind == UNIT_TIME && below.times == 1) {
        own.per = below.base;
        return own;
    }
    if (own.kind == UNIT_SIZE && term_is(below, "op") && below.times == 1) {
        own.symbol = own.stored = above.times == 1 ? "B" : written;
        return own;
    }
    Unit unit = divide(above, below, written);
    if (term_is(below, "cycle|J|W")) {
        unit.kind = own.kind == UNIT_COST ? UNIT_OTHER : UNIT_YIELD;
        unit.better = own.kind == UNIT_COST ? BETTER_NEITHER : BETTER_HIGHER;
    } else if (own.kind == UNIT_TIME || own.kind == UNIT_COST || own.kind == UNIT_SIZE) {
        unit.kind = own.kind == UNIT_SIZE ? UNIT_SIZE : UNIT_COST;
        unit.better = BETTER_LOWER;
    }
    if (unit.kind == UNIT_YIELD && unit_counts_faults(above.symbol))
        unit.better = BETTER_LOWER;
    return unit;
}

/* A rate that is one word, perhaps after a prefix: "fps", "GFLOPS", "krps", "Mbps". */
static bool parse_rate_word(const char *word, Unit *unit) {
    static const Term rates[] = {{"FLOP/s", "flops", "FLOP", 1, 1}, {"IOPS", "iops", "IO", 1, 1},
                                 {"QPS", "qps", "query", 1, 1},     {"req/s", "rps", "req", 1, 1},
                                 {"TPS", "tps", "TPS", 1, 1},       {"fps", "fps", "frame", 1, 1},
                                 {"pps", "pps", "packet", 1, 1},    {"bit/s", "bps", "B", 1, 8},
                                 {"op/s", "ops", "op", 1, 1},       {"TEPS", "teps", "edge", 1, 1},
                                 {"LUP/s", "lups", "LUP", 1, 1},    {0}};
    if (text_is_one_of(word, "Bps|kBps|KBps|MBps|GBps")) {
        g_autofree char *size = g_strndup(word, strlen(word) - strlen("ps"));
        *unit = parse_rate(parse_term(size), times[0]);
        return true;
    }
    const Term *known = find_term(rates, word, true);
    Term rate = known ? *known : (Term){0};
    if (!known && strchr("kmgtp", g_ascii_tolower(*word)) &&
        (known = find_term(rates, word + 1, true))) {
        char prefix = g_ascii_toupper(*word);
        rate = *known;
        rate.symbol = intern_printf("%c%s", prefix == 'K' ? 'k' : prefix, known->symbol);
        rate.times = first_letter_factor(word);
    }
    if (!known)
        return false;
    *unit = divide(rate, times[0], rate.symbol);
    unit->kind = UNIT_RATE;
    unit->better = BETTER_HIGHER;
    return true;
}

/* "tok/s/GPU", "GFLOPS/W": a rate or a time per operation, for each of something. Before a slash,
 * "ops" and "flops" are counts. */
static bool parse_share(const char *numerator, Term below, const char *written, Unit *unit) {
    const char *slash = strchr(numerator, '/');
    if ((slash && strchr(slash + 1, '/')) || term_is(below, "s|B") ||
        text_is_one_of_any_case(numerator, "ops|flops"))
        return false;
    Unit whole = unit_parse(numerator);
    if (whole.kind != UNIT_RATE && !whole.per)
        return false;
    *unit = divide((Term){NULL, NULL, whole.base, whole.times, whole.over}, below, intern(written));
    unit->powers = unit_powers_over(whole.powers, powers_of(below));
    unit->kind = whole.kind == UNIT_RATE ? UNIT_YIELD : UNIT_COST;
    unit->better = whole.better;
    return true;
}

Unit unit_parse(const char *written) {
    Unit unit = {.times = 1, .over = 1};
    if (!written || !*written)
        return unit;
    const char *slash = strrchr(written, '/');
    if (!slash)
        return parse_rate_word(written, &unit) ? unit : parse_simple(parse_term(written));
    g_autofree char *numerator = g_strstrip(g_strndup(written, slash - written));
    g_autofree char *denominator = g_strstrip(g_strdup(slash + 1));
    Term above = parse_term(numerator), below = parse_term(denominator);
    if (parse_share(numerator, below, written, &unit))
        return unit;
    if (!term_is(below, "s"))
        return parse_ratio(above, below, intern(written));
    return term_is(above, "s") ? parse_time_per_time(above, below) : parse_rate(above, below);
}

UnitFactor unit_factor_of(double times_by, double over) {
    return times_by >= over ? (UnitFactor){times_by / over, 1} : (UnitFactor){1, over / times_by};
}

UnitFactor unit_factor(const char *from, const char *to) {
    Unit source = unit_parse(from), target = unit_parse(to);
    bool is_any_count = (text_equal(source.base, "1/s") || text_equal(target.base, "1/s")) &&
                        unit_powers_equal(source.powers, target.powers);
    if (source.base && (text_equal(source.base, target.base) || is_any_count))
        return unit_factor_of(source.times * target.over, source.over * target.times);
    return (UnitFactor){NAN, 1};
}
