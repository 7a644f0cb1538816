/* One entry of `figures`, `numbers` or `datasets`, and messages that point into it. */
#pragma once

#include "base/settings.h"
#include "table/query.h"
#include "table/shape_log.h"

typedef struct {
    const char *section, *name;
    const Value *map;
    Place place; /* NOWHERE for the command line */
    Diagnostics *diagnostics;
    const char *context; /* the part of it that is being read, such as "step 2 (sort)"; or NULL */
    bool failed;
} SettingEntry;

SettingEntry entry_of(const Settings *settings, const char *section, const char *name,
                      Diagnostics *diagnostics);

/* Where `about` is written, or else the entry. */
Place entry_place(const SettingEntry *entry, const Value *about);

/* Messages on the line of `about`, which may be NULL. Only an entry's first error is reported. */
void entry_fail(SettingEntry *entry, const Value *about, const char *hint, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void entry_warn(SettingEntry *entry, const Value *about, const char *hint, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Reports what the log has on the line of `about`, and clears it. */
void entry_report(SettingEntry *entry, const Value *about, ShapeLog *log);

/* Fails unless the entry's name is fit to name a file. */
void entry_check_file_name(SettingEntry *entry);

/* Fails unless `map` is a map whose keys are all among "a|b|c". */
void entry_check_keys(SettingEntry *entry, const Value *map, const char *known);

/* The text under a key of `map`; NULL if there is none. A list or map there fails. */
const char *entry_text(SettingEntry *entry, const Value *map, const char *key);

/* The place of that text among "a|b|c"; -1 if there is none. Any other text fails. */
int entry_choice(SettingEntry *entry, const Value *map, const char *key, const char *choices);

bool entry_flag(SettingEntry *entry, const char *key);

/* Whether it is a whole number from 1 to `most`. */
bool entry_is_count(const Value *given, double most);

/* The value of the key decimals; -1 if there is none. */
int entry_decimals(SettingEntry *entry, const Value *map);

/* The texts of a list, or the one text; NULL-terminated and never freed. */
const char *const *entry_list(SettingEntry *entry, const Value *given);

/* The words of "a|b|c", interned. */
GPtrArray *choices_split(const char *choices);
