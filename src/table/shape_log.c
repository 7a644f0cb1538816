#include "table/shape_log.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/csv_text.h"

enum { MOST_LISTED = 40 };

void shape_log_clear(ShapeLog *log) {
    g_clear_pointer(&log->warnings, g_ptr_array_unref);
    *log = (ShapeLog){0};
}

void shape_fail(ShapeLog *log, const char *hint, const char *format, ...) {
    if (log->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    log->error = intern_take(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    log->hint = hint;
}

void shape_warn(ShapeLog *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *warning = intern_take(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    if (!log->warnings)
        log->warnings = g_ptr_array_new();
    if (!g_ptr_array_find(log->warnings, warning, NULL))
        g_ptr_array_add(log->warnings, (gpointer)warning);
}

const TypedColumn *shape_column(ShapeLog *log, const TypedTable *table, const char *id) {
    const TypedColumn *column = typed_table_find(table, id);
    if (column || log->error)
        return column;
    g_autoptr(GPtrArray) ids = typed_table_ids(table);
    log->unknown_name = intern(id);
    if (ids->len)
        shape_fail(log, intern_printf("its columns are %s", text_list(ids, MOST_LISTED)),
                   "%s has no column '%s'; the nearest is '%s'", table->name,
                   text_shorten(log->unknown_name, 80), text_nearest(id, ids));
    else
        shape_fail(log, NULL, "%s has no column '%s'", table->name,
                   text_shorten(log->unknown_name, 80));
    return NULL;
}

TypedColumn *shape_column_in_unit(ShapeLog *log, const TypedColumn *column, const char *unit) {
    TypedColumn *converted = typed_column_in_unit(column, unit);
    if (converted)
        return converted;
    g_autoptr(GPtrArray) units = typed_units(column);
    if (units->len > 1)
        shape_fail(log, "choose the rows of one with where, such as {metric: time}",
                   "the rows give '%s' in several units: %s", column->about.id,
                   text_list(units, MOST_LISTED));
    else
        shape_fail(log, NULL, "'%s' is in %s, which does not convert to %s", column->about.id,
                   text_list(units, 1), unit);
    return NULL;
}

void shape_check_numbers(ShapeLog *log, const TypedColumn *column) {
    const char *word = typed_first_word(column);
    if (!word)
        return;
    bool has_numbers =
        typed_holds_numbers(column) || typed_has_any_number(column) || column->samples;
    bool is_failure = csv_spells_failure(word);
    word = text_shorten(intern(word), 40);
    if (has_numbers && is_failure)
        shape_warn(
            log, "cells of '%s' such as '%s' are not numbers; those runs failed, and have no value",
            column->about.id, word);
    else if (has_numbers)
        shape_warn(log, "cells of '%s' such as '%s' are not numbers, and are left out",
                   column->about.id, word);
    else
        shape_fail(log, NULL, "the column '%s' holds text such as '%s', not numbers",
                   column->about.id, word);
}

void shape_check_key(ShapeLog *log, const TypedColumn *column) {
    if (column->about.type == COLUMN_SAMPLES)
        shape_fail(
            log,
            intern_printf("take a summary of them first, such as median(%s)", column->about.id),
            "the column '%s' holds samples, which cannot tell rows apart", column->about.id);
}
