#include "input/json.h"

#include "base/intern.h"
#include "base/text.h"
#include "input/options.h"

#include <string.h>

typedef enum {
    SHAPE_SEQUENCE, /* one value after another, as in JSON lines */
    SHAPE_ARRAY,    /* the document is an array */
    SHAPE_MEMBER,   /* an array that is a member of the top-level object */
    SHAPE_DONE,
} JsonForm;

/* While a cursor is open, `source->line` counts the line ends that it has passed. */
struct JsonItems {
    Source *source;
    json_tokener *tokener;
    size_t size_limit;
    JsonForm shape;
    bool started;
    size_t length; /* of the current value, which starts at the source's position */
    Value *value;
    Value *members;
};

bool json_probe(const Source *source, const char *key) {
    char first = source_first_char(source);
    if (first != '{' && first != '[')
        return false;
    size_t length = strlen(key);
    for (const char *p = source_head(source); (p = strstr(p + 1, key));)
        if (p[-1] == '"' && p[length] == '"' &&
            p[length + 1 + strspn(p + length + 1, " \t\n")] == ':')
            return true;
    return false;
}

static const char *here(const JsonItems *items) {
    return items->source->buffer->str + items->source->position;
}

static void consume(JsonItems *items, size_t length) {
    items->source->line += text_count_lines(here(items), length);
    items->source->position += length;
    items->length = 0;
}

/* The next character that is not white space, or NUL at the end. */
static char peek(JsonItems *items) {
    do
        consume(items, strspn(here(items), " \t\n"));
    while (!*here(items) && source_fill(items->source));
    return *here(items);
}

static bool fail(JsonItems *items, size_t offset, const char *problem) {
    Source *source = items->source;
    items->shape = SHAPE_DONE;
    if (source->failed)
        return false;
    bool at_end = !here(items)[offset];
    long line = source->line + 1 + text_count_lines(here(items), offset);
    if (at_end)
        source_error(source, line, "json-cut-short", "the JSON is cut short")->hint =
            CUT_SHORT_HINT;
    else
        source_error(source, line, "json-syntax", "not valid JSON: %s", problem);
    return false;
}

static bool expect(JsonItems *items, char wanted) {
    if (peek(items) != wanted)
        return fail(items, 0, intern_printf("expected '%c'", wanted));
    consume(items, 1);
    return true;
}

typedef struct {
    size_t offset;
    long depth;
    bool in_string;
} Scan;

/* The characters at which a scan must stop to look. */
static const char *significant_characters(const Scan *scan) {
    if (scan->in_string)
        return "\"\\";
    return scan->depth ? "\"{}[]" : "\"{}[],: \t\n";
}

/* Advances through the buffered text; true when it has found where the value ends. */
static bool scan_buffered(const char *text, Scan *scan) {
    for (const char *p = text + scan->offset;; p++) {
        p += strcspn(p, significant_characters(scan));
        scan->offset = p - text;
        if (!*p || (*p == '\\' && !p[1]))
            return false;
        if (*p == '\\') {
            p++;
            continue;
        }
        bool opens = *p == '{' || *p == '[';
        if (*p != '"' && !opens && !scan->depth)
            return true; /* a number or a word ended before this */
        if (*p == '"')
            scan->in_string = !scan->in_string;
        else
            scan->depth += opens ? 1 : -1;
        if (!scan->in_string && !scan->depth) {
            scan->offset++;
            return true;
        }
    }
}

bool json_is_cut_short(const char *text) {
    text += strspn(text, " \t\n");
    return (*text == '{' || *text == '[') && !scan_buffered(text, &(Scan){0});
}

static bool scan_value(JsonItems *items) {
    Scan scan = {0};
    peek(items);
    while (!scan_buffered(here(items), &scan) && scan.offset <= items->size_limit) {
        if (!source_fill(items->source))
            return fail(items, strlen(here(items)), NULL);
    }
    if (scan.offset > items->size_limit) {
        source_error(items->source, items->source->line + 1, "limit",
                     "this value is larger than inputs.max_document_mib allows")
            ->hint = LIMIT_HINT;
        return fail(items, 0, NULL);
    }
    items->length = scan.offset;
    return scan.offset > 0 || fail(items, 0, "expected a value");
}

static size_t non_finite_length(const char *p) {
    static const char *const words[] = {"nan(ind)", "nan", "infinity", "inf"};
    size_t sign = *p == '-' || *p == '+';
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strncasecmp(p + sign, words[i], strlen(words[i])) == 0)
            return sign + strlen(words[i]);
    return 0;
}

/* json-c takes NaN and Infinity, but not the spellings of C's printf. */
static void respell_non_finite(char *text) {
    bool in_string = false;
    for (char *p = text; *p; p++) {
        if (*p == '"')
            in_string = !in_string;
        else if (in_string && *p == '\\' && p[1])
            p++;
        size_t length = !in_string && strchr("-+nNiI", *p) ? non_finite_length(p) : 0;
        if (length) {
            memset(p, ' ', length);
            p = (char *)mempcpy(p, "NaN", 3) - 1;
        }
    }
}

static bool parse_scanned(JsonItems *items, Value **result) {
    g_autofree char *text = g_strndup(here(items), items->length);
    respell_non_finite(text);
    json_tokener_reset(items->tokener);
    *result = json_tokener_parse_ex(items->tokener, text, (int)items->length + 1);
    enum json_tokener_error error = json_tokener_get_error(items->tokener);
    size_t end = MIN(json_tokener_get_parse_end(items->tokener), items->length - 1);
    if (error == json_tokener_error_depth)
        return fail(items, end, "nested deeper than inputs.max_depth allows");
    return error == json_tokener_success || fail(items, end, json_tokener_error_desc(error));
}

static bool read_value(JsonItems *items, Value **result) {
    if (!scan_value(items) || !parse_scanned(items, result))
        return false;
    consume(items, items->length);
    return true;
}

static bool expect_end(JsonItems *items) {
    items->shape = SHAPE_DONE;
    return !peek(items) || fail(items, 0, "more text follows the document");
}

/* Keeps members until the one named `key` (true, at its value) or the end of the object. */
static bool read_members(JsonItems *items, const char *key, bool first) {
    for (; peek(items) != '}'; first = false) {
        g_autoptr(Value) name = NULL;
        g_autoptr(Value) member = NULL;
        if (!first && !expect(items, ','))
            return false;
        if (peek(items) != '"')
            return fail(items, 0, "expected '\"'");
        if (!read_value(items, &name) || !expect(items, ':'))
            return false;
        if (key && strcmp(json_object_get_string(name), key) == 0)
            return true;
        if (!read_value(items, &member))
            return false;
        value_set(items->members, json_object_get_string(name), g_steal_pointer(&member));
    }
    consume(items, 1);
    expect_end(items);
    return false;
}

static JsonItems *cursor_new(Source *source) {
    JsonItems *items = g_new0(JsonItems, 1);
    items->source = source;
    items->tokener = json_tokener_new_ex((int)setting_number(source->settings, "inputs.max_depth"));
    items->size_limit =
        (size_t)MIN(input_limit_bytes(source->settings, "inputs.max_document_mib"), 2e9);
    items->members = json_object_new_object();
    return items;
}

JsonItems *json_items_open(Source *source, const char *key) {
    JsonItems *items = cursor_new(source);
    if (!key && peek(items) == '[' && expect(items, '['))
        items->shape = SHAPE_ARRAY;
    if (key && expect(items, '{') && read_members(items, key, true) && expect(items, '['))
        items->shape = SHAPE_MEMBER;
    return items;
}

void json_items_close(JsonItems *items) {
    if (!items)
        return;
    json_tokener_free(items->tokener);
    value_free(items->value);
    value_free(items->members);
    g_free(items);
}

static bool close_array(JsonItems *items) {
    consume(items, 1);
    if (items->shape == SHAPE_MEMBER)
        read_members(items, NULL, false);
    else
        expect_end(items);
    return false;
}

bool json_items_next(JsonItems *items) {
    g_clear_pointer(&items->value, value_free);
    if (items->shape == SHAPE_DONE)
        return false;
    consume(items, items->length);
    if (items->shape == SHAPE_SEQUENCE) {
        if (peek(items) == ',')
            consume(items, 1);
        return peek(items) && scan_value(items);
    }
    if (peek(items) != ']' && items->started && !expect(items, ','))
        return false;
    items->started = true;
    return peek(items) == ']' ? close_array(items) : scan_value(items);
}

bool json_items_next_among_text(JsonItems *items, GString *passed) {
    g_clear_pointer(&items->value, value_free);
    g_string_truncate(passed, 0);
    if (items->shape == SHAPE_DONE)
        return false;
    consume(items, items->length);
    while (peek(items) && peek(items) != '{') {
        size_t length = strcspn(here(items), "\n");
        if (passed->len < items->source->line_limit)
            g_string_append_len(passed, here(items), (gssize)length);
        consume(items, length);
    }
    return peek(items) && scan_value(items);
}

const char *json_items_text(const JsonItems *items, size_t *length) {
    *length = items->length;
    return here(items);
}

Place json_items_place(const JsonItems *items) {
    return (Place){items->source->path, items->source->line + 1};
}

Value *json_items_value(JsonItems *items) {
    if (!items->value && items->shape != SHAPE_DONE)
        parse_scanned(items, &items->value);
    return items->value;
}

bool json_items_next_parsed(JsonItems *items) {
    return json_items_next(items) && (json_items_value(items) || !items->source->failed);
}

Value *json_items_members(const JsonItems *items) {
    return items->members;
}

Value *json_read_document(Source *source) {
    g_autoptr(JsonItems) items = cursor_new(source);
    g_autoptr(Value) document = NULL;
    bool ok = read_value(items, &document) && expect_end(items) && !source->failed;
    return ok ? g_steal_pointer(&document) : NULL;
}

Value *json_read_members_before(Source *source, const char *key) {
    g_autoptr(JsonItems) items = cursor_new(source);
    if (expect(items, '{'))
        read_members(items, key, true);
    return json_object_get(items->members);
}
