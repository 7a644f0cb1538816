#include "base/settings.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "base/yaml.h"

#include <string.h>

typedef struct {
    const Option *option;
    Value *value;
    Place place;
    /* Read from `value` once, because json-c is not safe to share between threads. */
    double number;
    const char *text;
    const char **list;
} Setting;

struct Settings {
    GPtrArray *sections;
    GPtrArray *keys; /* interned, in the order declared */
    GHashTable *by_key;
    Value *entries;          /* of each open section */
    GHashTable *entry_files; /* where each "section.NAME" of those was set */
};

static void setting_free(gpointer data) {
    Setting *setting = data;
    value_free(setting->value);
    g_free(setting->list);
    g_free(setting);
}

Settings *settings_new(void) {
    Settings *settings = g_new0(Settings, 1);
    settings->sections = g_ptr_array_new();
    settings->keys = g_ptr_array_new();
    settings->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, setting_free);
    settings->entries = json_object_new_object();
    settings->entry_files = g_hash_table_new(NULL, NULL);
    return settings;
}

void settings_free(Settings *settings) {
    if (!settings)
        return;
    g_ptr_array_unref(settings->sections);
    g_ptr_array_unref(settings->keys);
    g_hash_table_unref(settings->by_key);
    value_free(settings->entries);
    g_hash_table_unref(settings->entry_files);
    g_free(settings);
}

static void store(Setting *setting, Value *owned, Place place) {
    value_free(setting->value);
    setting->value = owned;
    setting->place = place;
    setting->text = value_text(owned);
    setting->number =
        setting->option->type == OPTION_FLAG ? value_flag(owned) : value_number(owned);
    g_free(setting->list);
    setting->list = g_new0(const char *, value_length(owned) + 1);
    for (size_t i = 0; i < value_length(owned); i++)
        setting->list[i] = value_text(value_at(owned, i));
}

void settings_declare(Settings *settings, const OptionSection *section) {
    g_autoptr(Diagnostics) faults = diag_new();
    g_ptr_array_add(settings->sections, (gpointer)section);
    if (section->is_open) {
        value_add_map(settings->entries, section->name);
        return;
    }
    for (const Option *option = section->options; option->key; option++) {
        const char *key = intern_printf("%s.%s", section->name, option->key);
        Setting *setting = g_new0(Setting, 1);
        setting->option = option;
        store(setting, option->type == OPTION_FLAG ? json_object_new_boolean(false) : NULL,
              NOWHERE);
        g_ptr_array_add(settings->keys, (gpointer)key);
        g_hash_table_insert(settings->by_key, (gpointer)key, setting);
        if (option->fallback && !settings_set_text(settings, key, option->fallback, faults))
            g_error("the default of %s is not valid", key);
    }
}

const GPtrArray *settings_sections(const Settings *settings) {
    return settings->sections;
}

static const char *spell_choices(const char *choices) {
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    return intern_take(g_strjoinv(", ", words));
}

static const char *convert_number(const Option *option, const Value *given, Value **result) {
    bool whole = option->type == OPTION_INTEGER;
    double number = value_number(given), most = option->most != 0 ? option->most : 1e15;
    if (number >= option->least && number <= most && (!whole || number == floor(number))) {
        *result = value_new_number(number);
        return NULL;
    }
    const char *kind = whole ? "a whole number" : "a number";
    if (option->most != 0)
        return intern_printf("must be %s from %s to %s", kind, number_text(option->least),
                             number_text(most));
    return intern_printf("must be %s of at least %s", kind, number_text(option->least));
}

static const char *convert_list(const Option *option, const Value *given, Value **result) {
    *result = json_object_new_array();
    size_t count = value_is_list(given) ? value_length(given) : 1;
    for (size_t i = 0; i < count; i++) {
        const char *item = value_text(value_is_list(given) ? value_at(given, i) : given);
        if (!item)
            return "must be a list of text, such as [a, b]";
        if (option->choices && !text_is_one_of(item, option->choices))
            return intern_printf("takes %s, not '%s'", spell_choices(option->choices), item);
        value_append_text(*result, item);
    }
    return NULL;
}

static void copy_entries(const Value *from, Value *to) {
    json_object_object_foreach (from, name, entry)
        value_set(to, name, json_object_get(entry));
}

/* A map adds to the entries already set, so that the command line can amend a file. */
static const char *convert_map(const Value *earlier, Value *given, Value **result) {
    if (!value_is_map(given))
        return "must be a map, such as {name: value}";
    *result = json_object_new_object();
    if (earlier)
        copy_entries(earlier, *result);
    copy_entries(given, *result);
    return NULL;
}

/* Returns what is wrong, or NULL. */
static const char *convert(const Setting *setting, Value *given, Value **result) {
    const Option *option = setting->option;
    switch (option->type) {
    case OPTION_FLAG:
        *result = json_object_new_boolean(value_flag(given) == 1);
        return has_value(value_flag(given)) ? NULL : "must be true or false";
    case OPTION_INTEGER:
    case OPTION_NUMBER:
        return convert_number(option, given, result);
    case OPTION_TEXT:
        *result = json_object_get(given);
        return value_text(given) ? NULL : "must be text; quote it if it starts with [ or {";
    case OPTION_CHOICE:
        *result = json_object_get(given);
        return text_is_one_of(value_text(given), option->choices)
                   ? NULL
                   : intern_printf("must be one of %s", spell_choices(option->choices));
    case OPTION_LIST:
        return convert_list(option, given, result);
    case OPTION_MAP:
        return convert_map(setting->value, given, result);
    case OPTION_TREE:
        *result = json_object_get(given);
        return NULL;
    }
    return NULL;
}

/* Finds "section.key", or the map of "section.key.NAME" with `*entry` set to NAME. */
static Setting *find(const Settings *settings, const char *key, const char **entry) {
    const char *dot = strchr(key, '.');
    const char *second = dot ? strchr(dot + 1, '.') : NULL;
    Setting *setting =
        g_hash_table_lookup(settings->by_key, second ? intern_n(key, second - key) : key);
    *entry = second ? second + 1 : NULL;
    return setting && (!second || setting->option->type == OPTION_MAP) ? setting : NULL;
}

/* Sets "section.NAME", or one key of it as "section.NAME.key". */
static bool set_entry(Settings *settings, char **path, Value *value, Place place,
                      Diagnostics *diagnostics) {
    Value *map = json_object_object_get(settings->entries, path[0]);
    const char *key = intern_take(g_strjoinv(".", path));
    if (!path[1] || (!path[2] && !value_is_map(value))) {
        diag_usage(diagnostics, "bad-value", place,
                   "%s: write %s.NAME as a map, such as {key: value}", key, path[0]);
        return false;
    }
    if (!path[2])
        g_hash_table_insert(settings->entry_files, (gpointer)key, (gpointer)place.path);
    for (path++; path[1]; path++) {
        Value *inner = json_object_object_get(map, *path);
        map = value_is_map(inner) ? inner : value_add_map(map, *path);
    }
    value_set(map, *path, json_object_get(value));
    return true;
}

const Value *settings_entries(const Settings *settings, const char *section) {
    const Value *entries = json_object_object_get(settings->entries, section);
    return entries && json_object_object_length(entries) ? entries : NULL;
}

Place settings_entry_place(const Settings *settings, const char *section, const char *name) {
    const char *path =
        g_hash_table_lookup(settings->entry_files, intern_printf("%s.%s", section, name));
    const Value *entry = json_object_object_get(settings_entries(settings, section), name);
    return path ? (Place){path, yaml_line(entry)} : NOWHERE;
}

bool settings_set(Settings *settings, const char *key, Value *value, Place place,
                  Diagnostics *diagnostics) {
    g_auto(GStrv) path = g_strsplit(key, ".", 4);
    if (*path && json_object_object_get(settings->entries, *path))
        return set_entry(settings, path, value, place, diagnostics);
    const char *entry;
    Setting *setting = find(settings, key, &entry);
    if (!setting) {
        diag_usage(diagnostics, "unknown-key", place, "unknown setting '%s'; did you mean '%s'?",
                   key, text_nearest(key, settings->keys))
            ->hint = "'benchfolio init' writes a file with every setting";
        return false;
    }
    if (!value) /* a key with nothing after it */
        return true;
    g_autoptr(Value) wrapped = entry ? json_object_new_object() : NULL;
    if (entry)
        value_set(wrapped, entry, json_object_get(value));
    g_autoptr(Value) converted = NULL;
    const char *problem = convert(setting, entry ? wrapped : value, &converted);
    if (!problem && setting->option->check)
        problem = setting->option->check(converted);
    if (problem) {
        const char *example = setting->option->example;
        diag_usage(diagnostics, "bad-value", place, "%s: %s", key, problem)->hint =
            example ? intern_printf("for example, %s: %s", setting->option->key, example) : NULL;
        return false;
    }
    store(setting, g_steal_pointer(&converted), place);
    return true;
}

bool settings_set_text(Settings *settings, const char *key, const char *text,
                       Diagnostics *diagnostics) {
    g_autoptr(Value) value = NULL;
    if (!*text || !strchr("[{\"'", *text))
        value = json_object_new_string(intern(text));
    else if (!yaml_parse_value(text, intern_printf("the value of %s", key), diagnostics, &value))
        return false;
    return settings_set(settings, key, value, NOWHERE, diagnostics);
}

static bool is_section(const Settings *settings, const char *name) {
    for (unsigned i = 0; i < settings->sections->len; i++)
        if (text_equal(((const OptionSection *)settings->sections->pdata[i])->name, name))
            return true;
    return false;
}

bool settings_load(Settings *settings, const Value *tree, const char *path,
                   Diagnostics *diagnostics) {
    if (!tree)
        return true;
    if (!value_is_map(tree)) {
        diag_usage(diagnostics, "bad-value", (Place){path, yaml_line(tree)},
                   "a configuration is a map of sections, such as 'report:'");
        return false;
    }
    bool ok = true;
    json_object_object_foreach (tree, name, section) {
        if (!value_is_map(section) || strchr(name, '.')) {
            if (section || !is_section(settings, name))
                ok &= settings_set(settings, name, section, (Place){path, yaml_line(section)},
                                   diagnostics);
            continue;
        }
        json_object_object_foreach (section, key, value) {
            Place place = {path, yaml_line(value ? value : section)};
            ok &= settings_set(settings, intern_printf("%s.%s", name, key), value, place,
                               diagnostics);
        }
    }
    return ok;
}

static const Setting *declared(const Settings *settings, const char *key) {
    const Setting *setting = g_hash_table_lookup(settings->by_key, key);
    if (!setting)
        g_error("the setting %s is not declared", key);
    return setting;
}

Value *setting_value(const Settings *settings, const char *key) {
    return declared(settings, key)->value;
}

bool setting_flag(const Settings *settings, const char *key) {
    return declared(settings, key)->number == 1;
}

double setting_number(const Settings *settings, const char *key) {
    return declared(settings, key)->number;
}

const char *setting_text(const Settings *settings, const char *key) {
    return declared(settings, key)->text;
}

const char *const *setting_list(const Settings *settings, const char *key) {
    return declared(settings, key)->list;
}

bool setting_is(const Settings *settings, const char *key, const char *choice) {
    return text_equal(setting_text(settings, key), choice);
}

Place setting_place(const Settings *settings, const char *key) {
    return declared(settings, key)->place;
}

Value *settings_tree(const Settings *settings) {
    Value *tree = json_object_new_object();
    for (unsigned i = 0; i < settings->sections->len; i++) {
        const OptionSection *section = settings->sections->pdata[i];
        if (section->is_open)
            continue;
        Value *map = value_add_map(tree, section->name);
        for (const Option *option = section->options; option->key; option++) {
            const char *key = intern_printf("%s.%s", section->name, option->key);
            value_set(map, option->key, json_object_get(setting_value(settings, key)));
        }
    }
    return tree;
}

const char *option_check_keys(const Value *map, const char *known) {
    if (!value_is_map(map))
        return intern_printf("expected a map with the keys %s", spell_choices(known));
    json_object_object_foreach (map, key, value) {
        (void)value;
        if (!text_is_one_of(key, known))
            return intern_printf("unknown key '%s'; the keys are %s", key, spell_choices(known));
    }
    return NULL;
}
