/* Finds the benchmarks that differ in one numeric dimension. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/intern.h"
#include "base/number.h"
#include "records/benchmarks.h"
#include "records/dimensions.h"

#include <string.h>

enum { FEWEST_POINTS = 3 };

/* The work grows with the square of their number. */
enum { MOST_DIMENSIONS = 24 };

/* The name with "N" for one of its dimensions; NULL unless that is a number within the name. */
static char *curve_of(const Benchmark *benchmark, const GArray *dimensions, unsigned swept) {
    if (dimensions->len > MOST_DIMENSIONS ||
        !has_value(dimension_number(g_array_index(dimensions, Dimension, swept).value)))
        return NULL;
    GString *curve = g_string_new(NULL);
    unsigned index = 0;
    for (const char *at = benchmark->family; *at; at++) {
        if (*at != *PARAMETER_MARK || index == dimensions->len) {
            g_string_append_c(curve, *at);
            continue;
        }
        g_string_append(curve,
                        index == swept ? "N" : g_array_index(dimensions, Dimension, index).value);
        index++;
    }
    return g_string_free(curve, swept >= index);
}

static void count_curves(GHashTable *counts, const Benchmark *benchmark, const GArray *dimensions) {
    for (unsigned i = 0; i < dimensions->len; i++) {
        char *curve = curve_of(benchmark, dimensions, i);
        if (curve)
            count_up(counts, curve);
    }
}

/* Of the curves that it could lie on, the one with the most points. */
static void choose_curve(Benchmark *benchmark, const GArray *dimensions, GHashTable *counts) {
    unsigned most = FEWEST_POINTS - 1;
    for (unsigned i = 0; i < dimensions->len; i++) {
        g_autofree char *curve = curve_of(benchmark, dimensions, i);
        if (!curve || count_of(counts, curve) <= most)
            continue;
        Dimension swept = g_array_index(dimensions, Dimension, i);
        most = count_of(counts, curve);
        benchmark->curve = intern(curve);
        benchmark->parameter = dimension_is_unnamed(swept.key) ? NULL : swept.key;
        benchmark->x = dimension_number(swept.value);
    }
}

void benchmarks_find_sweeps(const Rows *benchmarks) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) dimensions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks) {
        GArray *own = dimensions_split(benchmark->dimensions);
        g_ptr_array_add(dimensions, own);
        count_curves(counts, benchmark, own);
    }
    for (unsigned i = 0; i < dimensions->len; i++)
        choose_curve(rows_at(benchmarks, i), dimensions->pdata[i], counts);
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

const char *curve_without_parameter(const char *label, const char *parameter) {
    const char *word = parameter ? parameter : "";
    const char *endings[] = {"/N",
                             "[N]",
                             " @ dN",
                             intern_printf("/%s=N", word),
                             intern_printf("/%s:N", word),
                             intern_printf(", %s=N", word)};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(label, endings[i]) && strlen(label) > strlen(endings[i]))
            return intern_n(label, strlen(label) - strlen(endings[i]));
    return label;
}
