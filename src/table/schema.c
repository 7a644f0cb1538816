#include "table/schema.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const Schema *schema_new(const char *name, const char *title, const char *row,
                         const Column *columns, size_t count) {
    const size_t cell_size = MAX(sizeof(double), sizeof(void *));
    Column *own = intern_alloc((count + 1) * sizeof(Column));
    for (size_t i = 0; i < count; i++) {
        own[i] = columns[i];
        own[i].offset = i * cell_size;
    }
    Schema *schema = intern_alloc(sizeof(Schema));
    *schema = (Schema){.name = name,
                       .title = title,
                       .row = row,
                       .row_size = MAX(count, 1) * cell_size,
                       .columns = own};
    return schema;
}

size_t schema_width(const Schema *schema) {
    size_t width = 0;
    while (schema->columns[width].id)
        width++;
    return width;
}

const Column *schema_find(const Schema *schema, const char *id) {
    for (const Column *column = schema->columns; column->id; column++)
        if (strcmp(column->id, id) == 0)
            return column;
    return NULL;
}

const Column *schema_column(const Schema *schema, const char *id) {
    const Column *column = schema_find(schema, id);
    if (!column)
        g_error("%s has no column %s", schema->name, id);
    return column;
}

const Samples *samples_new(const double *values, size_t count) {
    if (!count)
        return NULL;
    Samples *samples = intern_alloc(sizeof(Samples) + count * sizeof(double));
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i]))
            samples->values[samples->count++] = values[i];
    return samples->count ? samples : NULL;
}

const Samples *samples_scaled(const Samples *samples, double times, double over) {
    if (!samples || times == over)
        return samples;
    g_autofree double *values = g_new(double, samples->count);
    for (size_t i = 0; i < samples->count; i++)
        values[i] = samples->values[i] * times / over;
    return samples_new(values, samples->count);
}

const Samples *samples_parse(const char *text) {
    g_autofree char *list = g_strdelimit(g_strdup(text), "[]", ' ');
    g_autoptr(GPtrArray) words = text_split_words(list);
    g_autofree double *values = g_new(double, words->len + 1);
    for (unsigned i = 0; i < words->len; i++)
        values[i] = number_parse(words->pdata[i]);
    return samples_new(values, words->len);
}

const char *better_name(Better better) {
    static const char *const names[] = {NULL, "lower", "higher"};
    return names[better];
}

Better better_parse(const char *name) {
    if (text_equal(name, "lower"))
        return BETTER_LOWER;
    return text_equal(name, "higher") ? BETTER_HIGHER : BETTER_NEITHER;
}
