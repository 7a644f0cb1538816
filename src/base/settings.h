/* Option tables, and the values in force for them.
 *
 * A section's YAML keys, `--set`, flags, `--help` and reference page all come from its one table.
 */
#pragma once

#include "base/diag.h"
#include "base/value.h"

typedef enum {
    OPTION_FLAG,
    OPTION_INTEGER, /* from `least` to `most` */
    OPTION_NUMBER,  /* from `least` to `most` */
    OPTION_TEXT,
    OPTION_CHOICE, /* one of `choices` */
    OPTION_LIST,   /* of text, each one of `choices` if given; a single value is a list of one */
    OPTION_MAP,    /* open keys; "section.key.NAME" sets one entry */
    OPTION_TREE,   /* any YAML, validated by `check` */
} OptionType;

typedef struct {
    const char *key; /* NULL ends a table */
    OptionType type;
    const char *help;
    const char *fallback; /* the default, as `--set` would take it; NULL for unset */
    const char *choices;  /* "a|b|c" */
    double least, most;   /* a `most` of 0 means no upper bound */
    const char *example;  /* YAML, for the reference and `init` */
    /* Returns what is wrong with a value (of a map: with the whole map), or NULL. */
    const char *(*check)(const Value *value);
} Option;

typedef struct {
    const char *name;
    const Option *options;
    bool is_open; /* its keys are the user's own names; its one option only describes them */
} OptionSection;

typedef struct Settings Settings;

Settings *settings_new(void);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* Makes a section's keys known, at their defaults. */
void settings_declare(Settings *settings, const OptionSection *section);

/* The declared sections in order, as `const OptionSection *`. */
const GPtrArray *settings_sections(const Settings *settings);

/* These three report an unknown key or a bad value as a usage error, and return false. */
bool settings_set(Settings *settings, const char *key, Value *value, Place place,
                  Diagnostics *diagnostics);
/* `text` is YAML if it opens with a bracket, a brace or a quote; else it is taken as typed. */
bool settings_set_text(Settings *settings, const char *key, const char *text,
                       Diagnostics *diagnostics);
/* Applies a whole configuration: a map of sections. */
bool settings_load(Settings *settings, const Value *tree, const char *path,
                   Diagnostics *diagnostics);

/* Keys are "section.key" and must be declared. Unset gives NULL, NaN, false or an empty list. */
Value *setting_value(const Settings *settings, const char *key);
bool setting_flag(const Settings *settings, const char *key);
double setting_number(const Settings *settings, const char *key);
const char *setting_text(const Settings *settings, const char *key);
const char *const *setting_list(const Settings *settings, const char *key);
bool setting_is(const Settings *settings, const char *key, const char *choice);

/* Where the key was set, for a message about its value. */
Place setting_place(const Settings *settings, const char *key);

/* An open section as a map from its names to maps; NULL if it is empty or not declared. */
const Value *settings_entries(const Settings *settings, const char *section);

/* Where one of those entries was set. */
Place settings_entry_place(const Settings *settings, const char *section, const char *name);

/* Every value in force, by section, without the open sections. The caller frees it. */
Value *settings_tree(const Settings *settings);

/* For `check` functions: names the first key of `map` that is not among "a|b|c", else NULL. */
const char *option_check_keys(const Value *map, const char *known);
