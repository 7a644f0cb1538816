#include "base/value.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <pthread.h>
#include <stdint.h>
#include <string.h>

Value *value_get(const Value *map, const char *key) {
    Value *member = NULL;
    while (value_is_map(map) && !json_object_object_get_ex(map, key, &member)) {
        const char *dot = strchr(key, '.');
        if (!dot)
            return NULL;
        g_autofree char *first = g_strndup(key, dot - key);
        map = json_object_object_get(map, first);
        key = dot + 1;
    }
    return member;
}

size_t value_length(const Value *list) {
    return value_is_list(list) ? json_object_array_length(list) : 0;
}

Value *value_at(const Value *list, size_t index) {
    return index < value_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

double value_number(const Value *value) {
    if (json_object_is_type(value, json_type_string)) {
        g_autofree char *text = g_strdup(json_object_get_string((Value *)value));
        return number_parse(g_strstrip(text));
    }
    if (!json_object_is_type(value, json_type_int) && !json_object_is_type(value, json_type_double))
        return NAN;
    double number = json_object_get_double(value);
    /* json-c clamps an integer of more than 64 bits without saying so. */
    bool clamped = json_object_is_type(value, json_type_int) &&
                   (number >= (double)UINT64_MAX || number <= (double)INT64_MIN);
    return fabs(number) < NUMBER_LIMIT && !clamped ? number : NAN;
}

const char *value_text(const Value *value) {
    if (!value || value_is_map(value) || value_is_list(value))
        return NULL;
    if (json_object_is_type(value, json_type_string))
        return intern(json_object_get_string((Value *)value));
    /* json-c writes a number's text into the value itself, and threads share the settings. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *text = intern(json_object_get_string((Value *)value));
    pthread_mutex_unlock(&lock);
    return text;
}

double value_flag(const Value *value) {
    const char *text = value_text(value);
    if (text_is_one_of_any_case(text, "true|yes|on|1|1.0"))
        return 1;
    return text_is_one_of_any_case(text, "false|no|off|0|0.0") ? 0 : NAN;
}

Value *value_new_number(double number) {
    char text[NUMBER_TEXT_SIZE];
    return isfinite(number) ? json_object_new_double_s(number, number_write(number, text)) : NULL;
}

void value_set(Value *map, const char *key, Value *owned) {
    json_object_object_add(map, key, owned);
}

void value_set_text(Value *map, const char *key, const char *text) {
    value_set(map, key, text ? json_object_new_string(text) : NULL);
}

void value_set_number(Value *map, const char *key, double number) {
    value_set(map, key, value_new_number(number));
}

void value_set_flag(Value *map, const char *key, bool flag) {
    value_set(map, key, json_object_new_boolean(flag));
}

Value *value_add_map(Value *map, const char *key) {
    Value *child = json_object_new_object();
    value_set(map, key, child);
    return child;
}

Value *value_add_list(Value *map, const char *key) {
    Value *child = json_object_new_array();
    value_set(map, key, child);
    return child;
}

Value *value_append_map(Value *list) {
    Value *child = json_object_new_object();
    json_object_array_add(list, child);
    return child;
}

void value_append_text(Value *list, const char *text) {
    json_object_array_add(list, text ? json_object_new_string(text) : NULL);
}

const char *value_json(Value *value) {
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

void value_write_json(Value *value, GString *out) {
    g_autofree char *json = g_utf8_make_valid(value_json(value), -1);
    const char *start = json;
    for (const char *p = json; *p; p = g_utf8_next_char(p)) {
        if ((*p >= ' ' && *p <= '~') || !char_is_control(g_utf8_get_char(p)))
            continue;
        g_string_append_len(out, start, p - start);
        g_string_append_printf(out, "\\u%04x", g_utf8_get_char(p));
        start = g_utf8_next_char(p);
    }
    g_string_append(out, start);
}
