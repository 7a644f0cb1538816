/* Safe access to json-c trees, which hold parsed JSON, YAML and settings alike.
 * Every function accepts NULL and a node of the wrong type, and then gives "missing". */
#pragma once

#include <glib.h>
#include <json-c/json.h>
#include <stdbool.h>

typedef json_object Value;

static inline void value_free(Value *value) {
    json_object_put(value);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Value, value_free)

static inline bool value_is_map(const Value *value) {
    return json_object_is_type(value, json_type_object);
}

static inline bool value_is_list(const Value *value) {
    return json_object_is_type(value, json_type_array);
}

/* The member `key`; else, reading `key` as "a.b.c", the member of a member. Borrowed. */
Value *value_get(const Value *map, const char *key);
size_t value_length(const Value *list);
Value *value_at(const Value *list, size_t index);

/* A finite number, or text that spells one; else NaN. */
double value_number(const Value *value);

/* A scalar as interned text; else NULL. */
const char *value_text(const Value *value);

/* 1 or 0 for true and false in their usual spellings; else NaN. */
double value_flag(const Value *value);

#define value_get_number(map, key) value_number(value_get(map, key))
#define value_get_text(map, key) value_text(value_get(map, key))

/* A number that prints in its shortest form; NULL, which is JSON's null, for a missing one. */
Value *value_new_number(double number);

void value_set(Value *map, const char *key, Value *owned);
void value_set_text(Value *map, const char *key, const char *text);
void value_set_number(Value *map, const char *key, double number);
void value_set_flag(Value *map, const char *key, bool flag);

/* Adds an empty map or list and returns it, borrowed. */
Value *value_add_map(Value *map, const char *key);
Value *value_add_list(Value *map, const char *key);
Value *value_append_map(Value *list);
void value_append_text(Value *list, const char *text);

/* Compact JSON, owned by `value`. */
const char *value_json(Value *value);

/* Appends the same, with an escape for every control character: for JSON that is written out. */
void value_write_json(Value *value, GString *out);
