/* The matches of an entry's patterns in a text, as rows. */
#include "base/array.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/tabular.h"

#include <string.h>

typedef struct {
    Pattern *pattern;
    bool is_context; /* its groups hold for the rows that follow */
    bool has_match;
} Search;

static void search_clear(gpointer search) {
    pattern_free(((Search *)search)->pattern);
}

static void advance(Search *search, Source *source, const char *text) {
    search->has_match = pattern_next(search->pattern);
    if (pattern_gave_up(search->pattern))
        source_error(source, 1 + text_count_lines(text, pattern_position(search->pattern)),
                     "pattern-limit", "a pattern of inputs.tables takes too much work here")
            ->hint = "start it with ^ or with fixed text, and avoid nested repeats such as (a+)+";
}

static void add_searches(GArray *searches, Cells *cells, const Value *entry, const char *key,
                         const char *text) {
    g_autoptr(GPtrArray) expressions = tabular_entry_list(entry, key);
    for (unsigned i = 0; i < expressions->len; i++) {
        const char *problem;
        Search search = {.pattern = pattern_new(expressions->pdata[i], &problem),
                         .is_context = text_equal(key, "context")};
        const GPtrArray *names = pattern_names(search.pattern);
        for (unsigned k = 0; k < names->len; k++)
            cells_column(cells, names->pdata[k]);
        pattern_start(search.pattern, text);
        advance(array_push(searches, &search), cells->source, text);
    }
}

static Search *earliest_match(const GArray *searches) {
    Search *earliest = NULL;
    ARRAY_FOREACH (Search, search, searches)
        if (search->has_match &&
            (!earliest || pattern_position(search->pattern) < pattern_position(earliest->pattern)))
            earliest = search;
    return earliest;
}

/* Puts the trimmed groups of the current match into `groups`; an unset one becomes empty. */
static void take_groups(const Pattern *pattern, GHashTable *groups) {
    const GPtrArray *names = pattern_names(pattern);
    for (unsigned i = 0; i < names->len; i++) {
        char *text = pattern_group(pattern, names->pdata[i]);
        g_hash_table_insert(groups, names->pdata[i], text ? g_strstrip(text) : g_strdup(""));
    }
}

/* Text that a program wrapped becomes one line again. */
static char *unwrap(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\n') {
            *out++ = *in;
            continue;
        }
        while (out > text && out[-1] == ' ')
            out--;
        *out++ = ' ';
        in += strspn(in + 1, " ");
    }
    *out = '\0';
    return g_strstrip(text);
}

static void add_row(Cells *cells, long line, const Pattern *pattern, GHashTable *context) {
    cells_add_row(cells, line);
    for (unsigned i = 0; i < cells->columns->len; i++) {
        CellColumn *column = cells->columns->pdata[i];
        g_autofree char *own = pattern_group(pattern, column->header);
        const char *text = own ? unwrap(own) : g_hash_table_lookup(context, column->header);
        cells_set(cells, column, text ? text : "");
    }
}

/* Terminals pad the lines that are copied from them, which would keep `$` from matching. */
static char *without_trailing_spaces(const char *text) {
    GString *kept = g_string_sized_new(strlen(text));
    for (const char *line = text, *end; *line; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        size_t length = end - line;
        while (length && strchr(" \t", line[length - 1]))
            length--;
        g_string_append_len(kept, line, (gssize)length);
        if (*end)
            g_string_append_c(kept, '\n');
    }
    return g_string_free(kept, FALSE);
}

Cells *tabular_read_matches(Source *source, const Value *entry) {
    Cells *cells = cells_new(source, "text");
    const char *whole = source_read_all(source);
    if (!whole)
        return cells;
    g_autofree char *text = without_trailing_spaces(whole);
    g_autoptr(GArray) searches = array_new(Search);
    g_array_set_clear_func(searches, search_clear);
    add_searches(searches, cells, entry, "context", text);
    add_searches(searches, cells, entry, "pattern", text);
    g_autoptr(GHashTable) context = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    size_t position = 0;
    long line = 1;
    for (Search *search; !source->failed && (search = earliest_match(searches));) {
        line += text_count_lines(text + position, pattern_position(search->pattern) - position);
        position = pattern_position(search->pattern);
        if (search->is_context)
            take_groups(search->pattern, context);
        else
            add_row(cells, line, search->pattern, context);
        advance(search, source, text);
    }
    cells_settle_decimal_mark(cells);
    return cells;
}
