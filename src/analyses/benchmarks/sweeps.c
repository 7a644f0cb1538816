/* Finds parameter sweeps from names alone, so that it serves every harness. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum { FEWEST_POINTS = 3, MOST_NUMBERS = 12, LONGEST_WORD = 40 };

/* A number in a name, which may be the parameter of a sweep. */
typedef struct {
    const char *start, *end;
    double value;
} Slot;

/* The lengths in llama-bench's "pp512+tg128 @ d1024". */
static const char *prefixed_parameter(const char *name, const char *digits) {
    static const struct {
        const char *prefix, *parameter;
    } known[] = {{" @ d", "depth"}, {" pp", "prompt"}, {" tg", "generated"}, {"+tg", "generated"}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        size_t length = strlen(known[i].prefix);
        if ((size_t)(digits - name) >= length && g_str_has_prefix(digits - length, known[i].prefix))
            return known[i].parameter;
    }
    return NULL;
}

static double multiplier_of(const char *suffix) {
    return !*suffix || text_equal(suffix, "B")     ? 1
           : text_equal(suffix, "k")               ? 1e3
           : text_is_one_of(suffix, "K|kB|KB|KiB") ? 0x1p10
           : text_is_one_of(suffix, "M|MB|MiB")    ? 0x1p20
           : text_is_one_of(suffix, "G|GB|GiB")    ? 0x1p30
                                                   : NAN;
}

/* The next number that stands by itself, unlike those of "sha256" and "v1.2.3". */
static bool next_slot(const char *name, Slot *slot) {
    for (const char *at = slot->end; *(at += strcspn(at, "0123456789"));) {
        const char *start = at, *digits_end = at + strspn(at, "0123456789.");
        for (at = digits_end; g_ascii_isalnum(*at);)
            at++;
        if (start > name && !strchr("/=:[(<,- ", start[-1]) && !prefixed_parameter(name, start))
            continue;
        g_autofree char *digits = g_strndup(start, digits_end - start);
        g_autofree char *suffix = g_strndup(digits_end, at - digits_end);
        bool negative = start - name >= 2 && start[-1] == '-' && strchr("/=:[(<,", start[-2]);
        *slot = (Slot){start - negative, at,
                       number_parse(digits) * multiplier_of(suffix) * (negative ? -1 : 1)};
        if (has_value(slot->value))
            return true;
    }
    return false;
}

/* The word in "size=64" or "size:64"; else NULL. */
static const char *parameter_of(const char *name, const Slot *slot) {
    if (slot->start == name || !strchr("=:", slot->start[-1]))
        return prefixed_parameter(name, slot->start);
    const char *end = slot->start - 1, *start = end;
    while (start > name && end - start < LONGEST_WORD &&
           (g_ascii_isalnum(start[-1]) || start[-1] == '_'))
        start--;
    return start < end ? intern_n(start, end - start) : NULL;
}

static char *curve_of(const char *name, const Slot *slot) {
    return g_strdup_printf("%.*sN%s", (int)(slot->start - name), name, slot->end);
}

static void count_curves(GHashTable *counts, const char *name) {
    Slot slot = {name, name};
    for (int i = 0; i < MOST_NUMBERS && next_slot(name, &slot); i++)
        count_up(counts, curve_of(name, &slot));
}

/* Of the curves that it could lie on, the one with the most points. */
static void choose_curve(Benchmark *benchmark, GHashTable *counts) {
    const char *name = benchmark->spelled;
    unsigned most = FEWEST_POINTS - 1;
    Slot slot = {name, name};
    for (int i = 0; i < MOST_NUMBERS && next_slot(name, &slot); i++) {
        g_autofree char *curve = curve_of(name, &slot);
        if (count_of(counts, curve) <= most)
            continue;
        most = count_of(counts, curve);
        benchmark->curve = intern(curve);
        benchmark->parameter = parameter_of(name, &slot);
        benchmark->x = slot.value;
    }
}

void benchmarks_find_sweeps(const Rows *benchmarks) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        count_curves(counts, benchmark->spelled);
    ROWS_FOREACH (Benchmark, benchmark, benchmarks)
        choose_curve(benchmark, counts);
    g_autoptr(GPtrArray) curves = rows_group(benchmarks, "curve");
    for (unsigned i = 0; i < curves->len; i++) {
        const Rows *points = curves->pdata[i];
        if (rows_length(points) >= FEWEST_POINTS)
            continue;
        ROWS_FOREACH (Benchmark, benchmark, points) {
            benchmark->curve = benchmark->parameter = NULL;
            benchmark->x = NAN;
        }
    }
}
