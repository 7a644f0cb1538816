#include "readers/benchmarks/parameters.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "table/rows.h"

#include <string.h>

enum { MOST_PARAMETERS = 12, LONGEST_KEY = 40 };

/* A longer name is not searched, as the work can grow with the square of its length. */
enum { LONGEST_NAME = 4096 };

/* A parameter's value within a name. */
typedef struct {
    const char *start, *end;
    const char *key; /* or NULL */
} ValueInName;

/* The lengths in llama-bench's "pp512+tg128 @ d1024". */
static const char *prefixed_key(const char *name, const char *digits) {
    static const struct {
        const char *prefix, *key;
    } known[] = {{" @ d", "depth"}, {" pp", "prompt"}, {" tg", "generated"}, {"+tg", "generated"}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        size_t length = strlen(known[i].prefix);
        if ((size_t)(digits - name) >= length && g_str_has_prefix(digits - length, known[i].prefix))
            return known[i].key;
    }
    return NULL;
}

/* The word before the "=" or ":" that precedes `value`; else NULL. */
static const char *key_before(const char *name, const char *value) {
    if (value == name || !strchr("=:", value[-1]))
        return prefixed_key(name, value);
    const char *end = value - 1, *start = end;
    while (start > name && end - start < LONGEST_KEY &&
           (g_ascii_isalnum(start[-1]) || start[-1] == '_'))
        start--;
    return start < end ? intern_n(start, end - start) : NULL;
}

/* Whether a number that stands by itself starts here, unlike those of "sha256" and "v1.2.3". */
static bool number_at(const char *name, const char *at, ValueInName *span) {
    bool is_negative = *at == '-' && at > name && strchr("/=:[(<,", at[-1]);
    if (!g_ascii_isdigit(at[is_negative]) ||
        (at > name && !strchr("/=:[(<,- ", at[-1]) && !prefixed_key(name, at)))
        return false;
    const char *end = at + is_negative + strspn(at + is_negative, "0123456789.");
    while (g_ascii_isalnum(*end))
        end++;
    g_autofree char *text = g_strndup(at, end - at);
    *span = (ValueInName){at, end, key_before(name, at)};
    return has_value(dimension_number(text));
}

static bool holds_number(const char *name, const char *start, const char *end) {
    ValueInName unused;
    for (const char *at = start; at < end; at++)
        if (number_at(name, at, &unused))
            return true;
    return false;
}

/* Whether a word starts here that follows "key=", or that is an argument between slashes. */
static bool word_at(const char *name, const char *at, bool has_text_arguments, ValueInName *span) {
    if (at == name)
        return false;
    if (at[-1] == '=') {
        *span = (ValueInName){at, at + strcspn(at, "/,]) "), key_before(name, at)};
        return span->key && span->end > at && !holds_number(name, at, span->end);
    }
    if (at[-1] != '/' || !has_text_arguments)
        return false;
    *span = (ValueInName){at, at + strcspn(at, "/"), NULL};
    g_autofree char *word = g_strndup(at, span->end - at);
    bool has_key = strchr(word, ':') && !strstr(word, "::");
    return *word && !strpbrk(word, "=#") && !has_key &&
           !text_is_one_of(word, "real_time|manual_time|process_time") &&
           !holds_number(name, at, span->end);
}

void parameters_find(Measurement *measurement, bool has_text_arguments) {
    const char *name = measurement->spelled ? measurement->spelled : measurement->name;
    if (!name || strlen(name) > LONGEST_NAME)
        return;
    GString *family = g_string_new(NULL);
    const char *dimensions = NULL;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    int unnamed = 0;
    for (const char *at = name; *at;) {
        ValueInName span;
        if (keys->len == MOST_PARAMETERS ||
            (!number_at(name, at, &span) && !word_at(name, at, has_text_arguments, &span))) {
            g_string_append_c(family, *at == *PARAMETER_MARK ? ' ' : *at);
            at++;
            continue;
        }
        if (!span.key || text_is_among(span.key, keys))
            span.key =
                unnamed++ ? intern_printf(UNNAMED_PARAMETER "%d", unnamed) : UNNAMED_PARAMETER;
        dimensions = dimensions_add(dimensions, span.key, intern_n(at, span.end - at));
        g_string_append(family, PARAMETER_MARK);
        at = span.end;
        g_ptr_array_add(keys, (gpointer)span.key);
    }
    measurement->family = intern_take_string(family);
    measurement->dimensions = dimensions_join(dimensions, measurement->dimensions);
}

void parameters_append(Measurement *measurement, const char *key, const char *value) {
    if (!value || !*value)
        return;
    const char *label = intern_printf("/%s=", key);
    if (!measurement->name) {
        measurement->name = measurement->family = "";
        label = has_value(dimension_number(value)) ? label + 1 : "";
    }
    measurement->name = intern_printf("%s%s%s", measurement->name, label, value);
    measurement->family = intern_printf("%s%s" PARAMETER_MARK, measurement->family, label);
    measurement->dimensions = dimensions_add(measurement->dimensions, key, value);
}

static const char *last_word_of(const char *key) {
    const char *gap = strrchr(key, '_');
    return gap && gap[1] ? intern(gap + 1) : key;
}

static bool start_alike(const char *key, const char *other) {
    size_t length = strcspn(key, "_");
    return key + length != strrchr(key, '_') && !strncmp(key, other, length + 1);
}

/* Whether keys that end in one word are that word after parts of names. Two keys may end alike by
 * chance, as "block_size" and "key_size" do, and keys that one result has together are whole. */
static bool are_names_before_key(const GPtrArray *columns) {
    const TypedColumn *first = columns->pdata[0], *last = columns->pdata[columns->len - 1];
    if (columns->len < 2 || (columns->len == 2 && !start_alike(first->about.id, last->about.id)))
        return false;
    for (size_t row = 0; row < first->length; row++) {
        unsigned present = 0;
        for (unsigned i = 0; i < columns->len; i++)
            present += !typed_is_missing(columns->pdata[i], row);
        if (present > 1)
            return false;
    }
    return true;
}

/* The keys of the records, by their last word: a GPtrArray of the columns of `table` for each. */
static GHashTable *keys_by_last_word(const TypedTable *table) {
    GHashTable *by_word =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    TYPED_FOREACH (column, table) {
        gpointer word = (gpointer)last_word_of(intern(column->about.id));
        if (!g_hash_table_contains(by_word, word))
            g_hash_table_insert(by_word, word, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_word, word), column);
    }
    return by_word;
}

static gboolean are_whole_keys(gpointer word, gpointer columns, gpointer unused) {
    return !are_names_before_key(columns);
}

void parameters_shorten_keys(Dataset *records) {
    g_autoptr(Rows) rows = rows_in(records, &measurements_schema);
    g_autoptr(GPtrArray) texts = rows_distinct(rows, DIMENSIONS_COLUMN);
    g_autoptr(TypedTable) table = dimensions_table("parameters", texts);
    g_autoptr(GHashTable) short_keys = keys_by_last_word(table);
    g_hash_table_foreach_remove(short_keys, are_whole_keys, NULL);
    if (!g_hash_table_size(short_keys))
        return;
    ROWS_FOREACH (Measurement, measurement, rows) {
        g_autoptr(GArray) pairs = dimensions_split(measurement->dimensions);
        measurement->dimensions = NULL;
        ARRAY_FOREACH (const Dimension, pair, pairs) {
            const char *word = last_word_of(pair->key);
            const char *key = g_hash_table_contains(short_keys, word) ? word : pair->key;
            measurement->dimensions = dimensions_add(measurement->dimensions, key, pair->value);
        }
    }
}
