/* A column that an entry asks for, by its name or as a formula. */
#pragma once

#include "figure/entry.h"

/* Under --anonymous, a formula over the table with aliases in place of the real names in it, so
 * that `host == 'alder'` still selects rows. Else, and for NULL, the text itself. A pattern that
 * would be matched against aliases gets a warning. */
const char *formula_with_aliases(const char *text, const TypedTable *table, ShapeLog *log);

/* `unit`, which may be NULL, says what the values are if they have none. `about` is where the name
 * is written. NULL after an error. */
TypedColumn *entry_column(SettingEntry *entry, const TypedTable *table, const char *name,
                          const char *unit, const Value *about);

/* The same for a column that tells rows apart, so that samples are an error. Its numbers are in one
 * unit, if they convert. */
TypedColumn *entry_key_column(SettingEntry *entry, const TypedTable *table, const char *name,
                              const char *unit, const Value *about);
