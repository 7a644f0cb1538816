/* What went wrong while a table was shaped. The caller knows where the step is written. */
#pragma once

#include "table/typed.h"

/* Text is interned. */
typedef struct {
    const char *error, *hint; /* the first mistake, or NULL */
    const char *unknown_name; /* if the mistake is that there is no such column */
    const char *gap_cause;    /* why a formula first had no value: "position 3: division by zero" */
    GPtrArray *warnings;      /* NULL until there is one */
} ShapeLog;

void shape_log_clear(ShapeLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShapeLog, shape_log_clear)

/* `hint` may be NULL. */
void shape_fail(ShapeLog *log, const char *hint, const char *format, ...) G_GNUC_PRINTF(3, 4);
void shape_warn(ShapeLog *log, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* NULL after an error, which names the nearest column and lists them all. */
const TypedColumn *shape_column(ShapeLog *log, const TypedTable *table, const char *id);

/* As typed_column_in_unit, but NULL comes with an error that lists the units. */
TypedColumn *shape_column_in_unit(ShapeLog *log, const TypedColumn *column, const char *unit);

/* For a column that is used as numbers: an error if it has only words, and else a warning of any.
 */
void shape_check_numbers(ShapeLog *log, const TypedColumn *column);

/* An error for a column of samples, which cannot tell rows apart. */
void shape_check_key(ShapeLog *log, const TypedColumn *column);
