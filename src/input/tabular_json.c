/* JSON as rows: lines of objects, an array of them, or the matches of a pointer.
 *
 * In a pointer, `*` stands for every item or member. `{KEY}` does too, and makes the member's name
 * the column KEY. In a pointer of `context`, each `*` means the item or member that holds the row.
 */
#include "base/intern.h"
#include "base/text.h"
#include "input/json.h"
#include "input/json_records.h"
#include "input/tabular.h"

#include <string.h>

typedef struct {
    Cells *cells;
    const Value *entry;
    const Value *root;
    long line;
    GStrv steps;     /* of the rows' pointer */
    GPtrArray *path; /* the member name or index at each step so far */
} Walk;

/* "/a~1b/c" gives "a/b" and "c"; "" and "/" give no steps. */
static GStrv split_pointer(const char *pointer) {
    GStrv steps = g_strsplit(pointer + (*pointer == '/'), "/", -1);
    for (char **step = steps; *step; step++) {
        GString *plain = g_string_new(*step);
        g_string_replace(plain, "~1", "/", 0);
        g_string_replace(plain, "~0", "~", 0);
        g_free(*step);
        *step = g_string_free(plain, FALSE);
    }
    return steps;
}

static bool names_column(const char *step) {
    return *step == '{' && g_str_has_suffix(step, "}");
}

static const Value *child_of(const Value *parent, const char *step) {
    if (value_is_list(parent))
        return text_is_digits(step) ? value_at(parent, g_ascii_strtoull(step, NULL, 10)) : NULL;
    return value_is_map(parent) ? json_object_object_get(parent, step) : NULL;
}

/* Nested members become columns such as "stats.took". */
static void set_cells(Cells *cells, const char *header, const Value *value) {
    if (!value_is_map(value)) {
        json_set_cell(cells, header ? header : "value", value);
        return;
    }
    json_object_object_foreach ((Value *)value, key, member) {
        g_autofree char *nested = header ? g_strconcat(header, ".", key, NULL) : g_strdup(key);
        set_cells(cells, nested, member);
    }
}

static const Value *follow_context(const Walk *walk, const char *pointer) {
    g_auto(GStrv) steps = split_pointer(pointer);
    const Value *value = walk->root;
    for (unsigned i = 0; steps[i]; i++) {
        bool follows_row = text_equal(steps[i], "*") && i < walk->path->len;
        value = child_of(value, follows_row ? walk->path->pdata[i] : steps[i]);
    }
    return value;
}

static void add_row(const Walk *walk, const Value *row) {
    Cells *cells = walk->cells;
    cells_add_row(cells, walk->line);
    for (unsigned i = 0; i < walk->path->len; i++) {
        const char *step = walk->steps[i];
        if (names_column(step))
            cells_set(cells, cells_column(cells, intern_n(step + 1, strlen(step) - 2)),
                      walk->path->pdata[i]);
    }
    Value *context = value_get(walk->entry, "context");
    if (value_is_map(context)) {
        json_object_object_foreach (context, header, pointer)
            set_cells(cells, header, follow_context(walk, value_text(pointer)));
    }
    set_cells(cells, NULL, row);
}

static void descend(Walk *walk, const Value *value);

static void step_into(Walk *walk, const char *name, const Value *child) {
    g_ptr_array_add(walk->path, (gpointer)name);
    if (child)
        descend(walk, child);
    g_ptr_array_set_size(walk->path, (int)walk->path->len - 1);
}

static void descend(Walk *walk, const Value *value) {
    const char *step = walk->steps[walk->path->len];
    if (!step) {
        add_row(walk, value);
    } else if (!text_equal(step, "*") && !names_column(step)) {
        step_into(walk, step, child_of(value, step));
    } else if (value_is_map(value)) {
        json_object_object_foreach ((Value *)value, key, member)
            step_into(walk, key, member);
    } else {
        for (size_t i = 0; i < value_length(value); i++) {
            g_autofree char *index = g_strdup_printf("%zu", i);
            step_into(walk, index, value_at(value, i));
        }
    }
}

/* A program's messages may precede its JSON. */
static void skip_preamble(Source *source) {
    char first = source_first_char(source);
    const char *start = strstr(source_head(source), "\n{");
    if (first != '{' && first != '[' && start)
        source_start_at(source, start + 1);
}

bool tabular_is_json_document(const Source *source) {
    return source_first_char(source) == '{' && source_has_extension(source, "json") &&
           !g_str_has_prefix(strchrnul(source_head(source), '\n'), "\n{");
}

/* The items of an array or of JSON lines are rows, unless their results lie deeper. The first that
 * has any results decides. */
static void read_any_records(Walk *walk) {
    Source *source = walk->cells->source;
    g_autoptr(JsonRecords) records = json_records_new(walk->cells);
    bool is_nested = tabular_is_json_document(source), is_decided = is_nested;
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (!source->failed && json_items_next_parsed(items)) {
        const Value *item = json_items_value(items);
        walk->line = json_items_place(items).line;
        if (!value_is_map(item))
            continue;
        if (!is_decided && json_records_is_flat(records, item))
            is_decided = true;
        else if (!is_decided && json_records_are_in(records, item))
            is_decided = is_nested = true;
        if (is_nested)
            json_records_add(records, item, walk->line);
        else
            add_row(walk, item);
    }
}

Cells *tabular_read_json(Source *source, const Value *entry) {
    Cells *cells = cells_new(source, "JSON");
    cells->decimal.mark = '.';
    const char *pointer = value_get_text(entry, "rows");
    g_auto(GStrv) steps = split_pointer(pointer ? pointer : "");
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    Walk walk = {.cells = cells, .entry = entry, .steps = steps, .path = path};
    if (!entry || text_equal(pointer, ANY_RECORDS)) {
        read_any_records(&walk);
        return cells;
    }
    if (*steps && source_first_char(source) == '[') {
        g_autoptr(Value) document = json_read_document(source);
        walk.root = document;
        descend(&walk, document);
        return cells;
    }
    skip_preamble(source);
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (!source->failed && json_items_next_parsed(items)) {
        walk.root = json_items_value(items);
        walk.line = json_items_place(items).line;
        if (value_is_map(walk.root))
            descend(&walk, walk.root);
    }
    return cells;
}
