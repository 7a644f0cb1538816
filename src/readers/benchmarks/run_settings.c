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

/* Of one name's settings. */
enum { MOST_KEYS = 64 };

/* The values of some columns in a row, as dimensions after `start`. */
static const char *with_values(const char *start, const GPtrArray *columns, size_t row) {
    for (unsigned i = 0; i < columns->len; i++) {
        const TypedColumn *column = columns->pdata[i];
        start = dimensions_add(start, column->about.id, typed_written(column, row));
    }
    return start;
}

/* Whether two records of one metric agree in the `chosen` settings, but not in this one. Metrics
 * are taken singly, since a setting such as perf's ":u" may belong to only one. A run that failed
 * may not have come to print a setting. */
static bool tells_apart(const Rows *namesakes, const GPtrArray *chosen, const TypedColumn *column) {
    g_autoptr(GHashTable) first_values = g_hash_table_new(NULL, NULL);
    for (size_t row = 0; row < rows_length(namesakes); row++) {
        const Measurement *measurement = rows_at(namesakes, row);
        const char *value = typed_written(column, row);
        if (!value && measurement->failure)
            continue;
        const char *kind =
            with_values(dimensions_add(NULL, "metric", measurement->metric), chosen, row);
        gpointer first;
        if (!g_hash_table_lookup_extended(first_values, kind, NULL, &first))
            g_hash_table_insert(first_values, (gpointer)kind, (gpointer)value);
        else if (!text_equal(first, value))
            return true;
    }
    return false;
}

static TypedTable *settings_of(const Rows *namesakes) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    ROWS_FOREACH (const Measurement, measurement, namesakes)
        g_ptr_array_add(texts, (gpointer)measurement->settings);
    return dimensions_table("settings", texts);
}

/* The columns that are needed, the earlier first. */
static GPtrArray *choose_settings(const Rows *namesakes, const TypedTable *settings) {
    GPtrArray *chosen = g_ptr_array_new();
    for (unsigned i = 0; i < MIN(settings->columns->len, MOST_KEYS); i++)
        if (tells_apart(namesakes, chosen, settings->columns->pdata[i]))
            g_ptr_array_add(chosen, settings->columns->pdata[i]);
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

static void append_settings(Measurement *measurement, const GPtrArray *columns, size_t row) {
    const char *unnamed = take_unnamed_dimensions(measurement);
    for (unsigned i = 0; i < columns->len; i++) {
        const TypedColumn *column = columns->pdata[i];
        const char *key = column->about.id, *value = typed_written(column, row);
        if (!value)
            continue;
        parameters_append(measurement, key, masked_value(key, value));
        unnamed = dimensions_without(unnamed, key);
    }
    measurement->dimensions = dimensions_join(measurement->dimensions, unnamed);
}

static void rename_by(Measurement *measurement, const GPtrArray *columns, size_t row,
                      Namesakes *numbers) {
    if (columns->len)
        append_settings(measurement, columns, row);
    const char *identity = with_values(measurement->identity, columns, row);
    measurement_number(measurement,
                       namesakes_number(numbers, measurement->name, identity ? identity : ""));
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
        g_autoptr(TypedTable) settings = settings_of(namesakes);
        g_autoptr(GPtrArray) columns = choose_settings(namesakes, settings);
        g_autoptr(Namesakes) numbers = namesakes_new();
        for (size_t row = 0; row < settings->length; row++) {
            Measurement *measurement = rows_at(namesakes, row);
            rename_by(measurement, columns, row, numbers);
            measurement->settings = measurement->identity = NULL;
        }
    }
}
