#include "figure/entry.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "base/yaml.h"

#include <string.h>

SettingEntry entry_of(const Settings *settings, const char *section, const char *name,
                      Diagnostics *diagnostics) {
    return (SettingEntry){.section = section,
                          .name = intern(name),
                          .map = json_object_object_get(settings_entries(settings, section), name),
                          .place = settings_entry_place(settings, section, name),
                          .diagnostics = diagnostics};
}

Place entry_place(const SettingEntry *entry, const Value *about) {
    Place place = entry->place;
    if (place.path && yaml_line(about) >= place.line)
        place.line = yaml_line(about);
    return place;
}

static void report(const SettingEntry *entry, Severity severity, const Value *about,
                   const char *hint, const char *message) {
    const char *code = severity == SEVERITY_USAGE ? "bad-figure" : "figure-data";
    if (entry->context)
        message = intern_printf("%s: %s", entry->context, message);
    if (entry->section)
        message = intern_printf("%s.%s: %s", entry->section, entry->name, message);
    Place place = entry_place(entry, about);
    /* Panels and layers that inherit a key would each say the same of it. */
    ARRAY_FOREACH (const Diagnostic, said, entry->diagnostics->items)
        if (entry->section && said->message == message && said->place.line == place.line)
            return;
    diag_add(entry->diagnostics, severity, code, place, "%s", message)->hint = hint;
}

void entry_fail(SettingEntry *entry, const Value *about, const char *hint, const char *format,
                ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!entry->failed)
        report(entry, SEVERITY_USAGE, about, hint,
               intern_take(g_strdup_vprintf(format, arguments)));
    va_end(arguments);
    entry->failed = true;
}

void entry_warn(SettingEntry *entry, const Value *about, const char *hint, const char *format,
                ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!entry->failed)
        report(entry, SEVERITY_WARNING, about, hint,
               intern_take(g_strdup_vprintf(format, arguments)));
    va_end(arguments);
}

void entry_report(SettingEntry *entry, const Value *about, ShapeLog *log) {
    if (log->error)
        entry_fail(entry, about, log->hint, "%s", log->error);
    for (unsigned i = 0; log->warnings && i < log->warnings->len; i++)
        entry_warn(entry, about, NULL, "%s", (const char *)log->warnings->pdata[i]);
    shape_log_clear(log);
}

void entry_check_file_name(SettingEntry *entry) {
    const char *name = entry->name;
    if (!g_ascii_isalnum(*name) || strlen(name) > 80 ||
        name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_")])
        entry_fail(entry, NULL, NULL,
                   "an id names files, so it takes only letters, digits, - and _");
}

GPtrArray *choices_split(const char *choices) {
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    GPtrArray *list = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(list, (gpointer)intern(*word));
    return list;
}

void entry_check_keys(SettingEntry *entry, const Value *map, const char *known) {
    g_autoptr(GPtrArray) keys = choices_split(known);
    const char *hint = intern_printf("the keys are %s", text_list(keys, keys->len));
    if (!value_is_map(map)) {
        entry_fail(entry, map, hint, "expected a map, such as {%s: ...}", (char *)keys->pdata[0]);
        return;
    }
    json_object_object_foreach (map, key, value)
        if (!text_is_one_of(key, known))
            entry_fail(entry, value, hint, "unknown key '%s'; the nearest is '%s'", key,
                       text_nearest(key, keys));
}

const char *entry_text(SettingEntry *entry, const Value *map, const char *key) {
    const Value *given = value_get(map, key);
    if (given && !value_text(given))
        entry_fail(entry, given, "quote text that starts with [ or {", "%s must be one text", key);
    return value_text(given);
}

int entry_choice(SettingEntry *entry, const Value *map, const char *key, const char *choices) {
    const char *text = entry_text(entry, map, key);
    g_autoptr(GPtrArray) words = choices_split(choices);
    unsigned index;
    if (!text)
        return -1;
    if (g_ptr_array_find(words, text, &index))
        return (int)index;
    entry_fail(entry, value_get(map, key),
               intern_printf("the choices are %s", text_list(words, words->len)),
               "%s cannot be '%s'; the nearest is '%s'", key, text, text_nearest(text, words));
    return -1;
}

bool entry_flag(SettingEntry *entry, const char *key) {
    const Value *given = value_get(entry->map, key);
    if (given && !has_value(value_flag(given)))
        entry_fail(entry, given, NULL, "%s must be true or false", key);
    return value_flag(given) == 1;
}

bool entry_is_count(const Value *given, double most) {
    double number = value_number(given);
    return number >= 1 && number <= most && number == floor(number);
}

int entry_decimals(SettingEntry *entry, const Value *map) {
    const Value *given = value_get(map, "decimals");
    double decimals = value_number(given);
    if (decimals >= 0 && decimals <= 12 && decimals == floor(decimals))
        return (int)decimals;
    if (given)
        entry_fail(entry, given, NULL, "decimals must be a whole number from 0 to 12");
    return -1;
}

const char *const *entry_list(SettingEntry *entry, const Value *given) {
    size_t count = value_is_list(given) ? value_length(given) : 1;
    const char **texts = intern_alloc((count + 2) * sizeof *texts);
    texts[0] = "";
    bool is_sound = count > 0;
    for (size_t i = 0; i < count; i++) {
        const char *text = value_text(value_is_list(given) ? value_at(given, i) : given);
        texts[i] = text ? text : "";
        is_sound &= text != NULL;
    }
    if (!is_sound)
        entry_fail(entry, given, NULL, "expected a value, or a list of them such as [a, b]");
    return texts;
}
