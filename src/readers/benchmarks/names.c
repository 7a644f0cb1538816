#include "readers/benchmarks/names.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/units.h"

#include <string.h>

void go_convert(Measurement *measurement, const char *unit) {
    measurement_convert(measurement, unit);
    if (!text_is_one_of(unit, "ns/op|sec/op|MB/s|B/s"))
        measurement->metric = intern(unit);
    if (text_equal(unit, "allocs/op"))
        measurement->better = LOWER;
}

static void append_params(GString *name, Value *params) {
    if (!value_is_map(params))
        return;
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    json_object_object_foreach (params, key, value) {
        g_autofree char *pair = g_strconcat(key, "=", value_text(value), NULL);
        g_ptr_array_add(pairs, (gpointer)mask_paths(pair));
    }
    texts_sort(pairs);
    for (unsigned i = 0; i < pairs->len; i++)
        g_string_append_printf(name, "/%s", (const char *)pairs->pdata[i]);
}

Measurement jmh_measurement(Place place, const char *benchmark, Value *params, double threads) {
    if (!benchmark)
        return measurement_new(place, "JMH", NULL, NULL);
    const char *method = strrchr(benchmark, '.');
    const char *dot = method ? g_strrstr_len(benchmark, method - benchmark, ".") : NULL;
    g_autoptr(GString) name = g_string_new(dot ? dot + 1 : benchmark);
    append_params(name, params);
    if (threads > 1)
        g_string_append_printf(name, "/threads=%s", number_text(threads));
    return measurement_new(place, "JMH", dot ? intern_n(benchmark, dot - benchmark) : NULL,
                           name->str);
}

Measurement pytest_measurement(Place place, const char *node_id) {
    const char *colons = node_id ? strstr(node_id, "::") : NULL;
    const char *file = colons && colons > node_id ? intern_n(node_id, colons - node_id) : NULL;
    if (file && (*file == '/' || g_str_has_prefix(file, "../")))
        file = path_part(file, 0);
    return measurement_new(place, "pytest-benchmark", file, colons ? colons + 2 : node_id);
}
