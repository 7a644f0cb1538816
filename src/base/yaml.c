#include "base/yaml.h"

#include "base/text.h"

#include <string.h>
#include <yaml.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *path;
    Diagnostics *diagnostics;
} YamlReader;

static long event_line(const YamlReader *reader) {
    return (long)reader->event.start_mark.line + 1;
}

static bool fail(YamlReader *reader, long line, const char *problem, const char *hint) {
    diag_usage(reader->diagnostics, "yaml-syntax", (Place){reader->path, line}, "%s", problem)
        ->hint = hint;
    return false;
}

static bool advance(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    return fail(reader, (long)reader->parser.problem_mark.line + 1,
                reader->parser.problem ? reader->parser.problem : "not valid YAML",
                "indent with spaces, and quote text that holds ': ' or starts with *, [ or {");
}

static void set_line(Value *value, long line) {
    if (value)
        json_object_set_userdata(value, GINT_TO_POINTER(line), NULL);
}

long yaml_line(const Value *value) {
    bool from_yaml =
        value_is_map(value) || value_is_list(value) || json_object_is_type(value, json_type_string);
    return from_yaml ? GPOINTER_TO_INT(json_object_get_userdata((Value *)value)) : 0;
}

static bool read_node(YamlReader *reader, int depth, Value **result);

static bool read_list(YamlReader *reader, int depth, Value *list) {
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        g_autoptr(Value) item = NULL;
        if (!read_node(reader, depth + 1, &item))
            return false;
        json_object_array_add(list, g_steal_pointer(&item));
    }
    return false;
}

static bool read_map(YamlReader *reader, int depth, Value *map) {
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        long line = event_line(reader);
        if (reader->event.type != YAML_SCALAR_EVENT)
            return fail(reader, line, "a key must be plain text", NULL);
        g_autofree char *key = g_strdup((const char *)reader->event.data.scalar.value);
        if (json_object_object_get_ex(map, key, NULL)) {
            g_autofree char *problem = g_strdup_printf("the key '%s' is given twice", key);
            return fail(reader, line, problem, "keep one of the two");
        }
        g_autoptr(Value) member = NULL;
        if (!advance(reader) || !read_node(reader, depth + 1, &member))
            return false;
        set_line(member, line);
        value_set(map, key, g_steal_pointer(&member));
    }
    return false;
}

static Value *read_scalar(const yaml_event_t *event) {
    const char *text = (const char *)event->data.scalar.value;
    bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return plain && text_is_one_of(text, "|~|null") ? NULL : json_object_new_string(text);
}

static bool read_node(YamlReader *reader, int depth, Value **result) {
    long line = event_line(reader);
    bool ok = true;
    if (depth > MAX_DEPTH)
        return fail(reader, line, "lists and maps are nested too deeply", NULL);
    if (reader->event.type == YAML_SCALAR_EVENT) {
        *result = read_scalar(&reader->event);
    } else if (reader->event.type == YAML_SEQUENCE_START_EVENT) {
        *result = json_object_new_array();
        ok = read_list(reader, depth, *result);
    } else if (reader->event.type == YAML_MAPPING_START_EVENT) {
        *result = json_object_new_object();
        ok = read_map(reader, depth, *result);
    } else {
        return fail(reader, line, "aliases (*name) are not supported",
                    "write the value out; if it is a glob, quote it");
    }
    set_line(*result, line);
    return ok;
}

static bool advance_twice(YamlReader *reader) {
    if (!advance(reader))
        return false;
    return advance(reader);
}

static bool read_document(YamlReader *reader, Value **result) {
    if (!advance_twice(reader)) /* past the stream's start */
        return false;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return true;
    if (!advance(reader) || !read_node(reader, 0, result) || !advance_twice(reader))
        return false;
    if (reader->event.type != YAML_STREAM_END_EVENT)
        return fail(reader, event_line(reader), "a second document begins here",
                    "remove the '---'");
    return true;
}

bool yaml_parse_value(const char *text, const char *path, Diagnostics *diagnostics,
                      Value **result) {
    YamlReader reader = {.path = path, .diagnostics = diagnostics};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const guchar *)text, strlen(text));
    g_autoptr(Value) value = NULL;
    bool ok = read_document(&reader, &value);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    *result = ok ? g_steal_pointer(&value) : NULL;
    return ok;
}
