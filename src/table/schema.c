#include "table/schema.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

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
