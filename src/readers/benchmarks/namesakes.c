#include "readers/benchmarks/namesakes.h"

#include "base/array.h"
#include "base/intern.h"

struct Namesakes {
    GHashTable *counts;  /* by key */
    GHashTable *numbers; /* by key and identity */
};

Namesakes *namesakes_new(void) {
    Namesakes *namesakes = g_new(Namesakes, 1);
    namesakes->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    namesakes->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return namesakes;
}

void namesakes_free(Namesakes *namesakes) {
    g_hash_table_unref(namesakes->counts);
    g_hash_table_unref(namesakes->numbers);
    g_free(namesakes);
}

unsigned namesakes_number(Namesakes *namesakes, const char *key, const char *identity) {
    g_autofree char *both = identity ? g_strconcat(key, "\n", identity, NULL) : NULL;
    unsigned number = both ? count_of(namesakes->numbers, both) : 0;
    if (number)
        return number;
    number = count_up(namesakes->counts, g_strdup(key));
    if (both)
        g_hash_table_insert(namesakes->numbers, g_steal_pointer(&both), GUINT_TO_POINTER(number));
    return number;
}

void namesakes_rename(Namesakes *namesakes, Measurement *measurement, const char *identity) {
    if (!measurement->name)
        return;
    g_autofree char *key = g_strjoin("\n", measurement->suite ? measurement->suite : "",
                                     measurement->name, measurement->metric, NULL);
    unsigned number = namesakes_number(namesakes, key, identity);
    if (number == 1)
        return;
    measurement->name = intern_printf("%s #%u", measurement->name, number);
    if (measurement->family)
        measurement->family = intern_printf("%s #%u", measurement->family, number);
    if (measurement->spelled)
        measurement->spelled = intern_printf("%s #%u", measurement->spelled, number);
}
