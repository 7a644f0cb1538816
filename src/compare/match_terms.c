#include "compare/match_terms.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "records/dimensions.h"
#include "table/units.h"

#include <string.h>

/* Keys, in their plain spelling, that tell when or how long a result was measured. */
#define INCIDENTAL_KEYS                                                                            \
    "build|buildnumber|buildnum|buildno|buildid|job|jobid|pipeline|pipelineid|runid|runnumber|"    \
    "date|day|datetime|timestamp|commit|sha|revision|rev|gitsha|gitcommit|"                        \
    "iterations|iteration|iters|niter|niters|loops|rounds|samples|repetitions|reps|runs"

/* The metrics that only repeat what the unit says. */
#define PLAIN_METRICS "time|throughput|memory|size|value"

/* One part of a name such as "sort/size=1000", in its plain spelling. */
typedef struct {
    char *key; /* NULL for a part that is no dimension */
    char *value;
    bool is_number;
} Term;

typedef struct {
    const Metric *metric;
    size_t index; /* among the current results */
    bool is_earlier, is_paired;
    const char *kind; /* what a match must share in any case */
    GArray *terms;    /* Term */
} Entry;

/* Each rule overlooks more than the one before. */
typedef enum {
    OVERLOOK_SPELLING,     /* the order of the columns, case, and the form of numbers */
    OVERLOOK_INCIDENTAL,   /* see INCIDENTAL_KEYS */
    OVERLOOK_ADDED_COLUMN, /* keys that only one side has */
    OVERLOOK_KEYS,         /* of words, which may also have become the metric */
    RULES,
} Leniency;

static char *plain_key(const char *key) {
    char *plain = g_utf8_strdown(key, -1), *end = plain;
    for (const char *p = plain; *p; p++)
        if (!strchr(" _-.#", *p))
            *end++ = *p;
    *end = '\0';
    return plain;
}

static Term term_of(char *part, const GArray *dimensions) {
    char *equals = strchr(part, '='), text[NUMBER_TEXT_SIZE];
    const char *key = equals ? part : NULL, *value = equals ? equals + 1 : part;
    if (equals)
        *equals = '\0';
    ARRAY_FOREACH (const Dimension, dimension, dimensions)
        if (!key && text_equal(dimension->value, value))
            key = dimension->key;
    double number = key ? number_parse(value) : NAN;
    return (Term){.key = key ? plain_key(key) : NULL,
                  .value = has_value(number) ? g_strdup(number_write(number, text))
                                             : g_utf8_strdown(value, -1),
                  .is_number = has_value(number)};
}

static void term_clear(gpointer term) {
    g_free(((Term *)term)->key);
    g_free(((Term *)term)->value);
}

static void entry_clear(gpointer entry) {
    g_array_unref(((Entry *)entry)->terms);
}

static void add_entry(GArray *entries, const Metric *metric, size_t index, bool is_earlier) {
    Entry entry = {.metric = metric,
                   .index = index,
                   .is_earlier = is_earlier,
                   .kind = TEXT_KEY(metric->analysis, unit_parse(metric->unit).base, metric->better,
                                    series_qualifier(metric->series, metric->name), NULL),
                   .terms = array_new(Term)};
    g_array_set_clear_func(entry.terms, term_clear);
    g_autoptr(GArray) dimensions = dimensions_split(metric->dimensions);
    g_auto(GStrv) names = g_strsplit(metric->name, "/", -1);
    for (char **name = names; *name; name++) {
        Term term = term_of(*name, dimensions);
        array_push(entry.terms, &term);
    }
    array_push(entries, &entry);
}

static bool is_incidental(const Term *term) {
    return term->key && text_is_one_of(term->key, INCIDENTAL_KEYS);
}

/* The keys that only one side has. If each has some, columns were replaced, and there are none. */
static GHashTable *keys_of_added_columns(const GArray *entries) {
    enum { EARLIER = 1, CURRENT = 2, BOTH = EARLIER | CURRENT };
    g_autoptr(GHashTable) sides = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH (const Entry, entry, entries)
        ARRAY_FOREACH (const Term, term, entry->terms)
            if (!entry->is_paired && term->key && !is_incidental(term))
                g_hash_table_insert(sides, term->key,
                                    GUINT_TO_POINTER(count_of(sides, term->key) |
                                                     (entry->is_earlier ? EARLIER : CURRENT)));
    GHashTable *added = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) keys = g_hash_table_get_keys(sides);
    unsigned sides_with_own = 0;
    for (const GList *key = keys; key; key = key->next) {
        if (count_of(sides, key->data) != BOTH) {
            g_hash_table_add(added, key->data);
            sides_with_own |= count_of(sides, key->data);
        }
    }
    if (sides_with_own == BOTH)
        g_hash_table_remove_all(added);
    return added;
}

/* Dimensions count in any order, and the other parts of the name in theirs. NULL if no part is
 * left. */
static char *identity_of(const Entry *entry, Leniency rule, GHashTable *added) {
    g_autoptr(GString) identity = g_string_new(entry->kind);
    g_autoptr(GPtrArray) dimensions = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH (const Term, term, entry->terms) {
        if (!term->key)
            g_string_append_c(g_string_append(identity, term->value), '/');
        else if ((rule >= OVERLOOK_INCIDENTAL && is_incidental(term)) ||
                 (rule == OVERLOOK_ADDED_COLUMN && g_hash_table_contains(added, term->key)))
            continue;
        else if (rule == OVERLOOK_KEYS && !term->is_number)
            g_ptr_array_add(dimensions, g_strdup(term->value));
        else
            g_ptr_array_add(dimensions, g_strconcat(term->key, "=", term->value, NULL));
    }
    if (identity->len == strlen(entry->kind) && !dimensions->len)
        return NULL;
    g_autofree char *metric = g_utf8_strdown(entry->metric->metric, -1);
    if (rule != OVERLOOK_KEYS)
        g_string_append(g_string_append_c(identity, '\n'), metric);
    else if (!text_is_one_of(metric, PLAIN_METRICS))
        g_ptr_array_add(dimensions, g_steal_pointer(&metric));
    texts_sort(dimensions);
    for (unsigned i = 0; i < dimensions->len; i++)
        g_string_append_printf(identity, "\n%s", (char *)dimensions->pdata[i]);
    return g_string_free(g_steal_pointer(&identity), FALSE);
}

/* The results that a rule cannot tell apart, by `is_earlier`. */
typedef struct {
    Entry *last[2];
    size_t counts[2];
} Alike;

static void apply_rule(const GArray *entries, Leniency rule, GPtrArray *matches) {
    g_autoptr(GHashTable) added = keys_of_added_columns(entries);
    g_autoptr(GHashTable) by_identity =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ARRAY_FOREACH (Entry, entry, entries) {
        g_autofree char *identity = entry->is_paired ? NULL : identity_of(entry, rule, added);
        if (!identity)
            continue;
        Alike *alike = g_hash_table_lookup(by_identity, identity);
        if (!alike)
            g_hash_table_insert(by_identity, g_steal_pointer(&identity), alike = g_new0(Alike, 1));
        alike->last[entry->is_earlier] = entry;
        alike->counts[entry->is_earlier]++;
    }
    g_autoptr(GList) groups = g_hash_table_get_values(by_identity);
    for (const GList *group = groups; group; group = group->next) {
        const Alike *alike = group->data;
        if (alike->counts[0] != 1 || alike->counts[1] != 1)
            continue;
        Entry *current = alike->last[false], *earlier = alike->last[true];
        current->is_paired = earlier->is_paired = true;
        matches->pdata[current->index] = (gpointer)earlier->metric;
    }
}

static void note_matches(const GArray *entries, const GPtrArray *matches,
                         Diagnostics *diagnostics) {
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Entry, entry, entries) {
        const Metric *earlier = entry->is_earlier ? NULL : matches->pdata[entry->index];
        if (earlier && earlier->series != entry->metric->series &&
            g_hash_table_add(noted, (gpointer)entry->metric->source))
            diag_note(diagnostics, "renamed-result", (Place){entry->metric->source, 0},
                      "its columns have changed: %s is compared with the earlier %s",
                      text_shorten(entry->metric->series, 200), text_shorten(earlier->series, 200));
    }
}

void match_by_terms(const GPtrArray *current, const GPtrArray *earlier, GPtrArray *matches,
                    Diagnostics *diagnostics) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < matches->len; i++)
        g_hash_table_add(taken, matches->pdata[i]);
    if (!g_hash_table_contains(taken, NULL))
        return;
    g_autoptr(GArray) entries = array_new(Entry);
    g_array_set_clear_func(entries, entry_clear);
    for (unsigned i = 0; i < earlier->len; i++)
        if (!g_hash_table_contains(taken, earlier->pdata[i]))
            add_entry(entries, earlier->pdata[i], 0, true);
    if (!entries->len)
        return;
    for (unsigned i = 0; i < current->len; i++)
        if (!matches->pdata[i])
            add_entry(entries, current->pdata[i], i, false);
    bool has_keys = false;
    ARRAY_FOREACH (const Entry, entry, entries)
        ARRAY_FOREACH (const Term, term, entry->terms)
            has_keys |= term->key != NULL;
    for (Leniency rule = 0; rule < RULES; rule++)
        if (has_keys || rule == OVERLOOK_SPELLING || rule == OVERLOOK_KEYS)
            apply_rule(entries, rule, matches);
    if (diagnostics)
        note_matches(entries, matches, diagnostics);
}
