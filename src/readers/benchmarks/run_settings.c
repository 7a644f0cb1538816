#include "readers/benchmarks/run_settings.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/parameters.h"
#include "records/dimensions.h"
#include "table/rows.h"

#include <string.h>

/* Of one name's settings; the work grows with their cube. */
enum { MOST_KEYS = 64 };

/* The values of some keys, as dimensions after `start`. */
static const char *with_values(const char *start, const Measurement *measurement,
                               const GPtrArray *keys) {
    for (unsigned i = 0; i < keys->len; i++)
        start = dimensions_add(start, keys->pdata[i],
                               dimensions_get(measurement->settings, keys->pdata[i]));
    return start;
}

/* Whether two records of one metric agree in the `chosen` keys, but not in `key`. Metrics are taken
 * singly, since a setting such as perf's ":u" may belong to only one. A run that failed may not
 * have come to print a setting. */
static bool tells_apart(const Rows *namesakes, const GPtrArray *chosen, const char *key) {
    g_autoptr(GHashTable) first_values = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Measurement, measurement, namesakes) {
        const char *value = dimensions_get(measurement->settings, key);
        if (!value && measurement->failure)
            continue;
        const char *kind =
            with_values(dimensions_add(NULL, "metric", measurement->metric), measurement, chosen);
        gpointer first;
        if (!g_hash_table_lookup_extended(first_values, kind, NULL, &first))
            g_hash_table_insert(first_values, (gpointer)kind, (gpointer)value);
        else if (!text_equal(first, value))
            return true;
    }
    return false;
}

/* The keys that are needed, the earlier first. */
static GPtrArray *choose_keys(const Rows *namesakes) {
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Measurement, measurement, namesakes) {
        g_autoptr(GArray) pairs = dimensions_split(measurement->settings);
        ARRAY_FOREACH (const Dimension, pair, pairs)
            if (g_hash_table_size(tried) < MOST_KEYS &&
                g_hash_table_add(tried, (gpointer)pair->key) &&
                tells_apart(namesakes, chosen, pair->key))
                g_ptr_array_add(chosen, (gpointer)pair->key);
    }
    return chosen;
}

/* The key can show that a value is a secret. */
static const char *masked_value(const char *key, const char *value) {
    const char *pair = mask_command(intern_printf("%s=%s", key, value));
    return g_str_has_prefix(pair, key) ? pair + strlen(key) + 1 : MASK;
}

/* Takes away the dimensions that follow those of the name, and returns them. */
static const char *take_unnamed_dimensions(Measurement *measurement) {
    g_autoptr(GArray) pairs = dimensions_split(measurement->dimensions);
    const char *mark = measurement->family ? strchr(measurement->family, *PARAMETER_MARK) : NULL;
    const char *unnamed = NULL;
    measurement->dimensions = NULL;
    ARRAY_FOREACH (const Dimension, pair, pairs) {
        const char **kind = mark ? &measurement->dimensions : &unnamed;
        *kind = dimensions_add(*kind, pair->key, pair->value);
        mark = mark ? strchr(mark + 1, *PARAMETER_MARK) : NULL;
    }
    return unnamed;
}

static void append_settings(const GPtrArray *keys, Measurement *measurement) {
    const char *unnamed = take_unnamed_dimensions(measurement);
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i], *value = dimensions_get(measurement->settings, key);
        if (!value)
            continue;
        parameters_append(measurement, key, masked_value(key, value));
        unnamed = dimensions_without(unnamed, key);
    }
    measurement->dimensions = dimensions_join(measurement->dimensions, unnamed);
}

static void rename_by(const GPtrArray *keys, Measurement *measurement, Namesakes *numbers) {
    if (keys->len)
        append_settings(keys, measurement);
    const char *identity = with_values(measurement->identity, measurement, keys);
    unsigned number = namesakes_number(numbers, measurement->name, identity ? identity : "");
    if (number > 1) {
        measurement->name = intern_printf("%s #%u", measurement->name, number);
        measurement->family = intern_printf("%s #%u", measurement->family, number);
    }
}

void measurements_tell_apart(Dataset *records) {
    g_autoptr(Rows) all = rows_in(records, &measurements_schema);
    bool has_any = false;
    ROWS_FOREACH (const Measurement, measurement, all)
        has_any |= measurement->settings || measurement->identity;
    if (!has_any)
        return;
    g_autoptr(GPtrArray) groups = rows_group(all, "harness run suite name");
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *namesakes = groups->pdata[i];
        g_autoptr(GPtrArray) keys = choose_keys(namesakes);
        g_autoptr(Namesakes) numbers = namesakes_new();
        ROWS_FOREACH (Measurement, measurement, namesakes) {
            rename_by(keys, measurement, numbers);
            measurement->settings = measurement->identity = NULL;
        }
    }
}
