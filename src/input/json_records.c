#include "input/json_records.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "table/header.h"

#include <string.h>

/* The last word of an object that describes a run. */
#define SETTINGS_WORDS                                                                             \
    "config|configuration|cfg|param|params|parameter|parameters|settings|options|args|arguments|"  \
    "meta|metadata|context|info|sysinfo|cpuinfo|meminfo|lscpu|system|machine|hardware|env|"        \
    "environment"

/* The last word of an object whose name says nothing of its members. */
#define WRAPPER_WORDS                                                                              \
    "result|results|metrics|measurements|stats|statistics|summary|data|benchmarks|runs"

enum { MOST_COLUMNS = 4096 };

/* A cell of a row. It has a value or a text. */
typedef struct {
    const char *header;
    const char *owner; /* the name of the object that has it, or NULL */
    const Value *value;
    const char *text;
    bool is_context;
} Pair;

/* Rows that lie within an object. */
typedef struct {
    const char *column, *key; /* what tells them from their neighbours; a list has no `column` */
    const char *measure;      /* the header, if `value` is only numbers */
    const Value *value;
} Branch;

struct JsonRecords {
    Cells *cells;
    GHashTable *headers; /* Header by key, since keys recur and parsing is slow */
    GArray *pairs;       /* of the row that is being made, the outermost first */
    long line;
};

JsonRecords *json_records_new(Cells *cells) {
    JsonRecords *records = g_new(JsonRecords, 1);
    *records =
        (JsonRecords){.cells = cells,
                      .headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      .pairs = array_new(Pair)};
    return records;
}

void json_records_free(JsonRecords *records) {
    g_hash_table_unref(records->headers);
    g_array_unref(records->pairs);
    g_free(records);
}

/* ---- Cells ---- */

static bool is_scalar(const Value *value) {
    return !value_is_list(value) && !value_is_map(value);
}

static bool is_fraction(const Value *value) {
    return json_object_is_type(value, json_type_double);
}

static bool is_number(const Value *value) {
    return is_fraction(value) || json_object_is_type(value, json_type_int);
}

static bool is_numbers(const Value *value) {
    return is_number(value) || is_number(value_at(value, 0));
}

/* {"value": 12, "unit": "ms"} */
static bool is_quantity(const Value *value) {
    return value_is_map(value) && json_object_object_length(value) == 2 &&
           is_number(value_get(value, "value")) && value_get_text(value, "unit");
}

static void append_value(GString *text, const Value *value) {
    char digits[NUMBER_TEXT_SIZE];
    if (value_length(value) && !value_is_map(value_at(value, 0))) {
        for (size_t i = 0; i < value_length(value); i++) {
            g_string_append_c(text, i ? ' ' : '[');
            append_value(text, value_at(value, i));
        }
        g_string_append_c(text, ']');
    } else if (is_quantity(value)) {
        append_value(text, value_get(value, "value"));
        g_string_append_printf(text, " %s", value_get_text(value, "unit"));
    } else if (is_fraction(value) && has_value(value_number(value))) {
        g_string_append(text, number_write(value_number(value), digits));
    } else if (value && is_scalar(value) && !is_fraction(value)) {
        g_string_append(text, json_object_get_string((Value *)value));
    }
}

static CellColumn *set_text(Cells *cells, const char *header, const char *text) {
    if (cells->columns->len >= MOST_COLUMNS) {
        if (!cells->source->failed)
            source_error(cells->source, 0, "limit", "the rows have more than %d different members",
                         MOST_COLUMNS);
        return NULL;
    }
    CellColumn *column = cells_column(cells, header);
    cells_set(cells, column, text);
    return column;
}

CellColumn *json_set_cell(Cells *cells, const char *header, const Value *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_value(text, value);
    return set_text(cells, header, text->str);
}

/* Of pairs with one header, the innermost keeps it. The others are named after their owners. */
static void add_row(JsonRecords *records) {
    Cells *cells = records->cells;
    const GArray *pairs = records->pairs;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const char **headers = g_new(const char *, pairs->len + 1);
    for (unsigned i = pairs->len; i-- > 0;) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        headers[i] = pair->header;
        while (g_hash_table_contains(taken, headers[i]))
            headers[i] = intern_printf("%s.%s", pair->owner ? pair->owner : "outer", headers[i]);
        g_hash_table_add(taken, (gpointer)headers[i]);
    }
    cells_add_row(cells, records->line);
    for (unsigned i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        unsigned known = cells->columns->len;
        CellColumn *column = pair->text ? set_text(cells, headers[i], pair->text)
                                        : json_set_cell(cells, headers[i], pair->value);
        if (column)
            column->is_context =
                pair->is_context && (column->is_context || cells->columns->len > known);
    }
}

/* ---- What a key says ---- */

static const Header *header_of(JsonRecords *records, const char *key) {
    Header *header = g_hash_table_lookup(records->headers, key);
    if (!header) {
        header = g_new(Header, 1);
        *header = header_parse(key);
        g_hash_table_insert(records->headers, g_strdup(key), header);
    }
    return header;
}

static bool ends_in(JsonRecords *records, const char *key, const char *choices) {
    return text_is_one_of(header_last_word(header_of(records, key)->words), choices);
}

static bool names_result(JsonRecords *records, const char *key) {
    const Header *header = header_of(records, key);
    return header->is_measure || (header->statistic != HEADER_PLAIN && !*header->subject);
}

/* ---- Shapes ---- */

bool json_records_are_in(JsonRecords *records, const Value *value) {
    for (size_t i = 0; i < value_length(value) && !is_number(value_at(value, i)); i++)
        if (json_records_are_in(records, value_at(value, i)))
            return true;
    if (!value_is_map(value))
        return false;
    if (is_number(value_get(value, "value")) && value_get(value, "unit"))
        return true;
    json_object_iter member;
    json_object_object_foreachC (value, member) {
        if (!is_scalar(member.val) && ends_in(records, member.key, SETTINGS_WORDS))
            continue;
        const Value *inner = member.val;
        if (value_is_map(inner) && json_object_object_length(inner))
            inner = lh_entry_v(lh_table_head(json_object_get_object(inner)));
        if ((is_numbers(inner) && names_result(records, member.key)) ||
            json_records_are_in(records, member.val))
            return true;
    }
    return false;
}

static bool has_measure(JsonRecords *records, const Value *object, const char *prefix) {
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        g_autofree char *header = g_strconcat(prefix, *prefix ? "." : "", member.key, NULL);
        if (value_is_map(member.val) && has_measure(records, member.val, header))
            return true;
        if (is_scalar(member.val) &&
            (header_of(records, header)->is_measure || text_equal(header, "value")))
            return true;
    }
    return false;
}

bool json_records_is_flat(JsonRecords *records, const Value *object) {
    return has_measure(records, object, "");
}

static bool share_keys(const Value *a, const Value *b) {
    int shared = 0;
    json_object_iter member;
    json_object_object_foreachC (a, member)
        shared += json_object_object_get_ex(b, member.key, NULL);
    return 2 * shared >= MAX(json_object_object_length(a), json_object_object_length(b));
}

static bool may_be_record(JsonRecords *records, const char *key, const Value *value) {
    return value_is_map(value) && !is_quantity(value) && !ends_in(records, key, SETTINGS_WORDS);
}

/* A member whose shape others have, as in {"quick": {"time": 1}, "merge": {"time": 2}}; or NULL.
 * Members that are named as measures are columns. */
static const Value *find_recurring_shape(JsonRecords *records, const Value *object) {
    enum { MOST_TRIED = 8 };
    int tried = 0;
    json_object_iter first, other;
    json_object_object_foreachC (object, first) {
        if (!may_be_record(records, first.key, first.val) ||
            !json_records_are_in(records, first.val))
            continue;
        int alike = 0, measures = 0;
        json_object_object_foreachC (object, other) {
            if (may_be_record(records, other.key, other.val) && share_keys(first.val, other.val)) {
                alike++;
                measures += names_result(records, other.key);
            }
        }
        if (alike >= 2 && 2 * measures < alike)
            return first.val;
        if (++tried == MOST_TRIED)
            break;
    }
    return NULL;
}

/* The members of "time_ms" in {"time_ms": {"quick": 1, "merge": 2}}. */
static bool is_numbers_by_key(JsonRecords *records, const Value *object) {
    json_object_iter member;
    json_object_object_foreachC (object, member)
        if ((member.val && !is_numbers(member.val)) || names_result(records, member.key))
            return false;
    return json_object_object_length(object) > 0;
}

/* Whether a list may be what was varied: names, whole numbers, or numbers that rise. */
static bool is_axis(const Value *list) {
    bool has_fractions = false, rises = true;
    for (size_t i = 0; i < value_length(list); i++) {
        has_fractions |= is_fraction(value_at(list, i));
        rises &= i == 0 || value_number(value_at(list, i)) > value_number(value_at(list, i - 1));
    }
    return !has_fractions || rises;
}

/* ---- Rows ---- */

static const char *free_header(const JsonRecords *records, const char *wanted) {
    const char *header = wanted;
    unsigned number = 1;
    ARRAY_FOREACH (const Pair, pair, records->pairs)
        if (text_equal(pair->header, header))
            header = intern_printf("%s%u", wanted, ++number);
    return header;
}

/* An object whose members join a row. */
typedef struct {
    const char *name;   /* or NULL */
    const char *prefix; /* of their headers */
    bool is_context;
} Owner;

static void add_pair(JsonRecords *records, const char *key, const Value *value, Owner owner) {
    Pair pair = {.header = key, .owner = owner.name, .value = value};
    if (*owner.prefix)
        pair.header = intern_printf("%s%s", owner.prefix, key);
    /* "time.mean" is a time, but "time.count" is not. */
    bool only_seems_measured = header_of(records, pair.header)->is_measure && is_scalar(value) &&
                               !names_result(records, key) && !text_equal(key, "value");
    pair.is_context = owner.is_context || only_seems_measured;
    array_push(records->pairs, &pair);
}

static void gather(JsonRecords *records, const Value *object, Owner owner, GArray *branches);

static void gather_inner(JsonRecords *records, const char *key, const Value *inner, Owner owner,
                         GArray *branches) {
    if (!owner.is_context && header_of(records, key)->is_measure &&
        is_numbers_by_key(records, inner)) {
        json_object_iter member;
        json_object_object_foreachC (inner, member)
            array_push(branches, &(Branch){"key", member.key, key, member.val});
        return;
    }
    bool holds_settings = ends_in(records, key, SETTINGS_WORDS);
    bool is_wrapper = ends_in(records, key, WRAPPER_WORDS) && !names_result(records, key);
    if (!holds_settings && !is_wrapper)
        owner.prefix = intern_printf("%s%s.", owner.prefix, key);
    owner.is_context |= holds_settings;
    owner.name = key;
    gather(records, inner, owner, branches);
}

/* Adds the object's cells to the row, and lists the rows that lie within it. */
static void gather(JsonRecords *records, const Value *object, Owner owner, GArray *branches) {
    const Value *shape = owner.is_context ? NULL : find_recurring_shape(records, object);
    bool names_keys = owner.name && !ends_in(records, owner.name, WRAPPER_WORDS) &&
                      !names_result(records, owner.name);
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        const char *key = member.key;
        const Value *value = member.val;
        if (shape && may_be_record(records, key, value) && share_keys(shape, value)) {
            array_push(branches, &(Branch){names_keys ? owner.name : "key", key, NULL, value});
        } else if (value_is_map(value) && !is_quantity(value)) {
            gather_inner(records, key, value, owner, branches);
        } else if (!value_is_map(value_at(value, 0))) {
            add_pair(records, key, value, owner);
        } else if (!owner.is_context && json_records_are_in(records, value)) {
            const char *group = intern_printf("%s%s", owner.prefix, key);
            array_push(branches, &(Branch){.key = group, .value = value});
        }
    }
}

/* {"sizes": [1, 2], "times": [0.5, 0.9]} is two rows, and not one with two samples. Returns their
 * number, or 0. */
static size_t count_parallel_items(JsonRecords *records, unsigned first) {
    size_t measured = 0;
    const Pair *own = &g_array_index(records->pairs, Pair, first);
    const Pair *end = ARRAY_END(Pair, records->pairs);
    for (const Pair *pair = own; pair < end && !measured; pair++)
        if (!pair->is_context && header_of(records, pair->header)->is_measure)
            measured = value_length(pair->value);
    ARRAY_FOREACH (const Pair, pair, records->pairs)
        if (measured && value_length(pair->value) == measured &&
            (pair->is_context || !header_of(records, pair->header)->is_measure) &&
            is_axis(pair->value))
            return measured;
    return 0;
}

static void add_own_rows(JsonRecords *records, unsigned first) {
    size_t count = first < records->pairs->len ? count_parallel_items(records, first) : 0;
    if (!count) {
        add_row(records);
        return;
    }
    g_autoptr(GArray) whole = g_array_copy(records->pairs);
    for (size_t item = 0; item < count; item++) {
        for (unsigned i = 0; i < whole->len; i++) {
            const Value *list = g_array_index(whole, Pair, i).value;
            if (value_length(list) == count)
                g_array_index(records->pairs, Pair, i).value = value_at(list, item);
        }
        add_row(records);
    }
    memcpy(records->pairs->data, whole->data, whole->len * sizeof(Pair));
}

/* The object's cells from `first` on become the context of the rows within it. What was measured
 * of the whole, such as a total time, gets a row of its own. */
static void make_context(JsonRecords *records, unsigned first) {
    GArray *pairs = records->pairs;
    bool has_own_results = false;
    for (unsigned i = first; i < pairs->len; i++) {
        Pair *pair = &g_array_index(pairs, Pair, i);
        pair->is_context |=
            !is_fraction(pair->value) || !header_of(records, pair->header)->is_measure;
        has_own_results |= !pair->is_context;
    }
    if (has_own_results)
        add_row(records);
    for (unsigned i = pairs->len; i-- > first;)
        if (!g_array_index(pairs, Pair, i).is_context)
            g_array_remove_index(pairs, i);
}

/* An object with several measures is a result itself, and what lies within it is detail, such as
 * single requests or counters, unless it is called results. */
static void drop_details(JsonRecords *records, unsigned first, GArray *branches) {
    enum { LEAST_MEASURES = 3 };
    int measures = 0;
    for (unsigned i = first; i < records->pairs->len; i++) {
        const Pair *pair = &g_array_index(records->pairs, Pair, i);
        measures += !pair->is_context && is_fraction(pair->value) &&
                    header_of(records, pair->header)->is_measure;
    }
    for (unsigned i = branches->len; measures >= LEAST_MEASURES && i-- > 0;) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        if (!branch->column && !text_is_one_of(branch->key, WRAPPER_WORDS))
            g_array_remove_index(branches, i);
    }
}

static void add_object(JsonRecords *records, const Value *object);

/* One row for the branches that are numbers of one key. */
static void add_numbers(JsonRecords *records, const GPtrArray *namesakes) {
    unsigned first = records->pairs->len;
    POINTERS_FOREACH (const Branch, branch, namesakes)
        array_push(records->pairs, &(Pair){.header = branch->measure, .value = branch->value});
    add_own_rows(records, first);
}

/* For each key, the branches that are its numbers. */
static Keyed *numbers_by_key(const GArray *branches) {
    Keyed *by_key = keyed_new_lists();
    ARRAY_FOREACH (Branch, branch, branches) {
        if (!branch->measure)
            continue;
        keyed_append(by_key, intern(branch->key), branch);
    }
    return by_key;
}

static void add_branches(JsonRecords *records, const GArray *branches) {
    g_autoptr(Keyed) numbers = numbers_by_key(branches);
    unsigned outer = records->pairs->len;
    ARRAY_FOREACH (const Branch, branch, branches) {
        if (branch->column || branches->len > 1) {
            const char *header = free_header(records, branch->column ? branch->column : "group");
            array_push(records->pairs, &(Pair){.header = header, .text = branch->key});
        }
        const GPtrArray *namesakes =
            branch->measure ? keyed_find(numbers, intern(branch->key)) : NULL;
        if (!namesakes) {
            add_object(records, branch->value);
            for (size_t i = 0; i < value_length(branch->value); i++)
                add_object(records, value_at(branch->value, i));
        } else if (namesakes->pdata[0] == branch) {
            add_numbers(records, namesakes);
        }
        g_array_set_size(records->pairs, outer);
    }
}

static void add_object(JsonRecords *records, const Value *object) {
    if (!value_is_map(object) || records->cells->source->failed)
        return;
    unsigned first = records->pairs->len;
    g_autoptr(GArray) branches = array_new(Branch);
    gather(records, object, (Owner){.prefix = ""}, branches);
    drop_details(records, first, branches);
    if (branches->len) {
        make_context(records, first);
        add_branches(records, branches);
    } else {
        add_own_rows(records, first);
    }
    g_array_set_size(records->pairs, first);
}

void json_records_add(JsonRecords *records, const Value *object, long line) {
    records->line = line;
    records->cells->is_gathered = true;
    add_object(records, object);
}
