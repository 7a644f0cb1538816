#include "readers/benchmarks/namesakes.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

struct Namesakes {
    GHashTable *counts;  /* by key */
    GHashTable *numbers; /* by key and identity */
};

Namesakes *namesakes_new(void) {
    Namesakes *namesakes = g_new(Namesakes, 1);
    namesakes->counts = g_hash_table_new(NULL, NULL);
    namesakes->numbers = g_hash_table_new(NULL, NULL);
    return namesakes;
}

void namesakes_free(Namesakes *namesakes) {
    g_hash_table_unref(namesakes->counts);
    g_hash_table_unref(namesakes->numbers);
    g_free(namesakes);
}

unsigned namesakes_number(Namesakes *namesakes, const char *key, const char *identity) {
    const char *both = identity ? TEXT_KEY(key, identity) : NULL;
    unsigned number = both ? count_of(namesakes->numbers, both) : 0;
    if (number)
        return number;
    number = count_up(namesakes->counts, intern(key));
    if (both)
        g_hash_table_insert(namesakes->numbers, (gpointer)both, GUINT_TO_POINTER(number));
    return number;
}

void measurement_number(Measurement *measurement, unsigned number) {
    if (number == 1)
        return;
    measurement->name = intern_printf("%s #%u", measurement->name, number);
    if (measurement->family)
        measurement->family = intern_printf("%s #%u", measurement->family, number);
    if (measurement->spelled)
        measurement->spelled = intern_printf("%s #%u", measurement->spelled, number);
}

void namesakes_rename(Namesakes *namesakes, Measurement *measurement, const char *identity) {
    const char *key = TEXT_KEY(measurement->suite, measurement->name, measurement->metric);
    if (measurement->name && *measurement->name)
        measurement_number(measurement, namesakes_number(namesakes, key, identity));
}
