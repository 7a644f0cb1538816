/* The matches of an entry's patterns in a text, as rows. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/pattern_grammar.h"
#include "base/text.h"
#include "input/captions.h"
#include "input/tabular.h"

#include <string.h>

/* What a match does. Of matches at one place, they take effect in this order. */
typedef enum {
    SEARCH_START,   /* forgets the context, and then acts as one */
    SEARCH_CONTEXT, /* its groups hold for the rows that follow */
    SEARCH_ROW,
    SEARCH_FAILURE, /* marks the row that starts at the same place, or else is a row itself */
    SEARCH_LIKE,    /* finds a line that another match should have read */
} SearchKind;

typedef struct {
    Pattern *pattern;
    SearchKind kind;
    const char *reason; /* of a failure; it may name groups, as in "it exited with {status}" */
    bool has_match;
} Search;

typedef struct {
    Cells *cells;
    const char *text;
    GArray *searches;
    GHashTable *context; /* texts by interned header */
    CellColumn *failure; /* or NULL */
    size_t position;     /* of the current match */
    long line;           /* of that position */
    size_t row_position; /* of the last row's match */
    size_t read_until;   /* the furthest end of a row's match */
    size_t used_until;   /* the same of any match that is part of a run */
    bool wants_heading, wants_caption;
    Captions captions; /* of the current run */
    long unread_line;  /* it looks like a result, and no row has come from it yet; or 0 */
} Reading;

static void search_clear(gpointer search) {
    pattern_free(((Search *)search)->pattern);
}

static void advance(const Reading *reading, Search *search) {
    search->has_match = pattern_next(search->pattern);
    if (pattern_gave_up(search->pattern) && search->kind != SEARCH_LIKE)
        source_error(reading->cells->source,
                     1 + text_count_lines(reading->text, pattern_position(search->pattern)),
                     "pattern-limit", "a pattern of inputs.tables takes too much work here")
            ->hint = "start it with ^ or with fixed text, and avoid nested repeats such as (a+)+";
}

static void add_search(Reading *reading, SearchKind kind, const char *expression,
                       const char *reason) {
    const char *problem;
    Search search = {.pattern = pattern_new(expression, &problem), .kind = kind, .reason = reason};
    if (!search.pattern)
        return; /* only a loosened expression has not been checked */
    const GPtrArray *names = pattern_names(search.pattern);
    /* A group that only a failure has is for its reason, and must not become a dimension. */
    bool gives_columns = kind != SEARCH_FAILURE && kind != SEARCH_LIKE;
    for (unsigned k = 0; k < names->len && gives_columns; k++)
        cells_column(reading->cells, names->pdata[k]);
    pattern_start(search.pattern, reading->text);
    advance(reading, array_push(reading->searches, &search));
}

static void add_listed(Reading *reading, SearchKind kind, const Value *entry, const char *key) {
    g_autoptr(GPtrArray) expressions = tabular_entry_list(entry, key);
    for (unsigned i = 0; i < expressions->len; i++)
        add_search(reading, kind, expressions->pdata[i], NULL);
}

/* Without `looks_like`, a line looks like a result if only its numbers keep it from matching. */
static void add_loosened(Reading *reading, const Value *entry) {
    g_autoptr(GPtrArray) expressions = tabular_entry_list(entry, "pattern");
    for (unsigned i = 0; i < expressions->len; i++) {
        g_autofree char *loose = grammar_loosen(expressions->pdata[i]);
        if (!text_equal(loose, expressions->pdata[i]))
            add_search(reading, SEARCH_LIKE, loose, NULL);
    }
}

/* A group of that name takes precedence. */
static bool add_wanted_column(Cells *cells, const Value *entry, const char *header) {
    g_autoptr(GPtrArray) settings = tabular_entry_list(entry, "settings");
    return value_get(entry, "start") && text_is_among(header, settings) &&
           !cells_find(cells, header) && cells_column(cells, header);
}

static void add_searches(Reading *reading, const Value *entry) {
    add_listed(reading, SEARCH_START, entry, "start");
    add_listed(reading, SEARCH_CONTEXT, entry, "context");
    add_listed(reading, SEARCH_ROW, entry, "pattern");
    Value *failures = value_get(entry, "failures");
    if (failures) {
        json_object_object_foreach (failures, reason, expression)
            add_search(reading, SEARCH_FAILURE, value_text(expression), reason);
        reading->failure = cells_column(reading->cells, tabular_failure_field(entry));
    }
    if (value_get(entry, "start"))
        cells_column(reading->cells, START_COLUMN);
    reading->wants_heading = add_wanted_column(reading->cells, entry, HEADING_COLUMN);
    reading->wants_caption = add_wanted_column(reading->cells, entry, CAPTION_COLUMN);
    if (reading->wants_caption)
        cells_column(reading->cells, PREAMBLE_COLUMN);
    if (value_get(entry, "looks_like"))
        add_listed(reading, SEARCH_LIKE, entry, "looks_like");
    else
        add_loosened(reading, entry);
}

static Search *earliest_match(const GArray *searches) {
    Search *earliest = NULL;
    ARRAY_FOREACH (Search, search, searches)
        if (search->has_match &&
            (!earliest || pattern_position(search->pattern) < pattern_position(earliest->pattern)))
            earliest = search;
    return earliest;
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

/* Puts the groups of the current match into `groups`; an unset one becomes empty. */
static void take_groups(const Pattern *pattern, GHashTable *groups) {
    const GPtrArray *names = pattern_names(pattern);
    for (unsigned i = 0; i < names->len; i++) {
        char *text = pattern_group(pattern, names->pdata[i]);
        g_hash_table_insert(groups, names->pdata[i], text ? unwrap(text) : g_strdup(""));
    }
}

static void add_row(Reading *reading, const Pattern *pattern) {
    Cells *cells = reading->cells;
    cells_add_row(cells, reading->line);
    POINTERS_FOREACH (CellColumn, column, cells->columns) {
        g_autofree char *own = pattern_group(pattern, column->header);
        const char *text =
            own ? unwrap(own) : g_hash_table_lookup(reading->context, column->header);
        cells_set(cells, column, text ? text : "");
    }
    reading->row_position = reading->position;
    reading->read_until = MAX(reading->read_until, pattern_end(pattern));
    if (reading->line == reading->unread_line)
        reading->unread_line = 0;
}

static void add_failure(Reading *reading, const Search *search) {
    if (!cells_length(reading->cells) || reading->row_position != reading->position)
        add_row(reading, search->pattern);
    else if (cells_code(reading->failure, cells_length(reading->cells) - 1))
        return; /* the first reason stands */
    g_autoptr(GString) reason = g_string_new(search->reason);
    const GPtrArray *names = pattern_names(search->pattern);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *placeholder = g_strdup_printf("{%s}", (const char *)names->pdata[i]);
        g_autofree char *text = pattern_group(search->pattern, names->pdata[i]);
        g_string_replace(reason, placeholder, text ? unwrap(text) : "", 0);
    }
    cells_set(reading->cells, reading->failure, reason->str);
}

/* The line is not quoted, since it may hold a secret. */
static void warn_of_unread_line(Reading *reading) {
    if (reading->unread_line)
        source_skip_row(reading->cells->source, reading->unread_line, "unread-line",
                        "this line looks like a result, but no pattern reads it");
    reading->unread_line = 0;
}

static long last_line(const Cells *cells) {
    return cells_length(cells) ? cells_line(cells, cells_length(cells) - 1) : 0;
}

static void set_context(Reading *reading, const char *header, const char *text) {
    g_hash_table_insert(reading->context, (gpointer)intern(header), g_strdup(text));
}

/* A run with no text above it repeats the one before. */
static void take_captions(Reading *reading) {
    const char *start = reading->text + reading->used_until;
    if (reading->used_until && start[-1] != '\n')
        start = strchrnul(start, '\n');
    Captions own = captions_between(start, reading->text + reading->position);
    own.heading = own.heading ? own.heading : reading->captions.heading;
    if (own.caption)
        reading->captions = own;
    if (reading->wants_heading)
        set_context(reading, HEADING_COLUMN, reading->captions.heading);
    if (reading->wants_caption) {
        set_context(reading, CAPTION_COLUMN, reading->captions.caption);
        set_context(reading, PREAMBLE_COLUMN, reading->captions.preamble);
    }
}

static void apply_match(Reading *reading, const Search *search) {
    switch (search->kind) {
    case SEARCH_START:
        g_hash_table_remove_all(reading->context);
        g_hash_table_insert(reading->context, (gpointer)intern(START_COLUMN),
                            g_strdup_printf("%ld", reading->line));
        if (reading->wants_heading || reading->wants_caption)
            take_captions(reading);
        take_groups(search->pattern, reading->context);
        break;
    case SEARCH_CONTEXT:
        take_groups(search->pattern, reading->context);
        break;
    case SEARCH_ROW:
        add_row(reading, search->pattern);
        break;
    case SEARCH_FAILURE:
        add_failure(reading, search);
        break;
    case SEARCH_LIKE:
        if (reading->position >= reading->read_until && reading->line != last_line(reading->cells))
            reading->unread_line = reading->line;
        break;
    }
}

static void read_matches(Reading *reading) {
    const Source *source = reading->cells->source;
    for (Search *search; !source->failed && (search = earliest_match(reading->searches));) {
        size_t position = pattern_position(search->pattern);
        reading->line +=
            text_count_lines(reading->text + reading->position, position - reading->position);
        reading->position = position;
        if (reading->line > reading->unread_line)
            warn_of_unread_line(reading);
        apply_match(reading, search);
        if (search->kind != SEARCH_LIKE)
            reading->used_until = MAX(reading->used_until, pattern_end(search->pattern));
        advance(reading, search);
    }
    warn_of_unread_line(reading);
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

/* `formula` is "A * B" or "A / B", of two groups. B may be a whole number. */
static void add_computed_column(Cells *cells, const char *header, const char *formula) {
    g_auto(GStrv) words = g_strsplit(formula, " ", -1);
    CellColumn *left = cells_find(cells, words[0]), *right = cells_find(cells, words[2]);
    CellColumn *column = cells_column(cells, header);
    for (size_t row = 0; left && row < cells_length(cells); row++) {
        double a = cells_number(cells, left, row);
        double b = right ? cells_number(cells, right, row) : number_parse(words[2]);
        double result = *words[1] == '*' ? a * b : ratio(a, b);
        if (!isfinite(result))
            continue;
        g_autofree char *text = g_strdup(number_text(result));
        cells_put(cells, column, row,
                  cells->decimal.mark == ',' ? g_strdelimit(text, ".", ',') : text);
    }
}

Cells *tabular_read_matches(Source *source, const Value *entry) {
    Cells *cells = cells_new(source, "text");
    const char *whole = source_read_all(source);
    if (!whole)
        return cells;
    bool keeps_spaces = value_flag(value_get(entry, "keep_spaces")) == 1;
    g_autofree char *text = keeps_spaces ? g_strdup(whole) : without_trailing_spaces(whole);
    g_autoptr(GArray) searches = array_new(Search);
    g_array_set_clear_func(searches, search_clear);
    g_autoptr(GHashTable) context = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Reading reading = {
        .cells = cells, .text = text, .searches = searches, .context = context, .line = 1};
    add_searches(&reading, entry);
    read_matches(&reading);
    cells_settle_decimal_mark(cells);
    Value *computed = value_get(entry, "computed");
    if (computed) {
        json_object_object_foreach (computed, header, formula)
            add_computed_column(cells, header, value_text(formula));
    }
    return cells;
}
