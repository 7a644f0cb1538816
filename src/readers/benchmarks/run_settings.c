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

/* A harness may report a failure by name alone. */
static bool is_bare_failure(const Measurement *measurement) {
    return measurement->failure && !measurement->settings;
}

/* Adds to `keys` those of `settings` that `others` lacks, or has with another value. */
static void add_differences(GPtrArray *keys, const char *settings, const char *others) {
    g_autoptr(GArray) pairs = dimensions_split(settings);
    ARRAY_FOREACH (const Dimension, pair, pairs)
        if (!text_equal(pair->value, dimensions_get(others, pair->key)) &&
            !text_is_among(pair->key, keys))
            g_ptr_array_add(keys, (gpointer)pair->key);
}

/* Metrics are taken singly, since a setting such as perf's ":u" may belong to only one. */
static GPtrArray *differing_keys(const Rows *namesakes) {
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GPtrArray) metrics = rows_group(namesakes, "metric");
    for (unsigned i = 0; i < metrics->len; i++) {
        const Rows *alike = metrics->pdata[i];
        const Measurement *first = NULL;
        ROWS_FOREACH (const Measurement, measurement, alike) {
            if (is_bare_failure(measurement))
                continue;
            if (!first)
                first = measurement;
            if (measurement->settings == first->settings)
                continue;
            add_differences(keys, first->settings, measurement->settings);
            add_differences(keys, measurement->settings, first->settings);
        }
    }
    return keys;
}

/* The key can show that a value is a secret. */
static const char *masked_value(const char *key, const char *value) {
    const char *pair = mask_command(intern_printf("%s=%s", key, value));
    return g_str_has_prefix(pair, key) ? pair + strlen(key) + 1 : MASK;
}

static void rename_by(const GPtrArray *keys, Measurement *measurement, Namesakes *numbers) {
    const char *identity = measurement->identity;
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i], *value = dimensions_get(measurement->settings, key);
        if (!value)
            continue;
        parameters_append(measurement, key, masked_value(key, value));
        identity = dimensions_add(identity, key, value);
    }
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
        g_autoptr(GPtrArray) keys = differing_keys(namesakes);
        g_autoptr(Namesakes) numbers = namesakes_new();
        ROWS_FOREACH (Measurement, measurement, namesakes) {
            rename_by(keys, measurement, numbers);
            measurement->settings = measurement->identity = NULL;
        }
    }
}
