#include "figure/columns.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/text.h"
#include "table/formula_values.h"

#include <string.h>

enum { MOST_LISTED = 40 };

/* The alias of a file's or folder's name counts only where the table has it. */
static const char *alias_in(const TypedTable *table, const FormulaTerm *term) {
    if (term->kind != TERM_TEXT && (term->kind != TERM_NAME || typed_table_find(table, term->text)))
        return NULL;
    if (alias_is_private(term->text))
        return alias_of_private(term->text);
    if (!alias_is_known(term->text))
        return NULL;
    const char *alias = alias_finish(alias_of_path(term->text));
    TYPED_FOREACH (column, table)
        if (text_equal(column->about.id, alias) || typed_has_text(column, alias))
            return alias;
    return NULL;
}

static bool holds_aliases(const TypedColumn *column) {
    for (unsigned code = 1; column && column->texts && code < column->texts->len; code++) {
        const char *text = column->texts->pdata[code];
        if (alias_reveal_private(text) != text || g_str_has_prefix(text, "file-") ||
            g_str_has_prefix(text, "folder-"))
            return true;
    }
    return false;
}

static void warn_of_patterns(const FormulaTerm *term, bool is_in_match, const TypedTable *table,
                             ShapeLog *log) {
    if (is_in_match && term->kind == TERM_NAME &&
        holds_aliases(typed_table_find(table, term->text)))
        shape_warn(log,
                   "in an anonymous report match sees the aliases in '%s', not the real names, so "
                   "its results may differ",
                   term->text);
    for (unsigned i = 0; i < term->operands->len; i++)
        warn_of_patterns(term_operand(term, i), is_in_match || term->kind == TERM_MATCH, table,
                         log);
}

const char *formula_with_aliases(const char *text, const TypedTable *table, ShapeLog *log) {
    g_autoptr(GPtrArray) ids = typed_table_ids(table);
    const char *problem;
    g_autoptr(Formula) formula =
        text && aliases_are_wanted() ? formula_parse(text, ids, &problem) : NULL;
    if (!formula)
        return text;
    warn_of_patterns(formula_whole(formula), false, table, log);
    GString *masked = g_string_new(formula->text);
    /* Names and texts are in the order in which they are written. */
    for (unsigned i = formula->terms->len; i-- > 0;) {
        const FormulaTerm *term = formula->terms->pdata[i];
        const char *alias = alias_in(table, term);
        if (!alias)
            continue;
        g_string_erase(masked, (gssize)term->start, (gssize)(term->end - term->start));
        g_string_insert(masked, (gssize)term->start,
                        intern_printf(term->kind == TERM_TEXT ? "'%s'" : "`%s`", alias));
    }
    return intern_take_string(masked);
}

static bool has_name(const Formula *formula) {
    POINTERS_FOREACH (const FormulaTerm, term, formula->terms)
        if (term->kind == TERM_NAME)
            return true;
    return false;
}

static TypedColumn *evaluate(const TypedTable *table, const char *text, const char *unit,
                             ShapeLog *log) {
    g_autoptr(GPtrArray) ids = typed_table_ids(table);
    const char *problem;
    g_autoptr(Formula) formula = formula_parse(text, ids, &problem);
    TypedColumn *column = NULL;
    if (formula && has_name(formula))
        column = formula_column(formula, &(FormulaScope){table, table}, unit, UNIT_OFFERED, log);
    if (column && log->gap_cause)
        shape_warn(log, "'%s' has no value in some rows; %s", formula->text, log->gap_cause);
    if (column || (log->error && !log->unknown_name))
        return column;
    /* Without an operator, "time-ms" and "Time (sec)" are misspelt headers. */
    if (!strpbrk(text, "+*/`<>=,") && !strstr(text, " - ")) {
        shape_log_clear(log);
        shape_column(log, table, text);
    }
    shape_fail(log, intern_printf("the columns are %s", text_list(ids, MOST_LISTED)),
               "'%s' is neither a column nor a formula: %s", text_shorten(intern(text), 200),
               problem ? problem : "it names no column");
    return NULL;
}

TypedColumn *entry_column(SettingEntry *entry, const TypedTable *table, const char *name,
                          const char *unit, const Value *about) {
    const TypedColumn *own = typed_table_find(table, name);
    if (own)
        return typed_column_ref(own);
    ShapeLog log = {0};
    TypedColumn *column = evaluate(table, formula_with_aliases(name, table, &log), unit, &log);
    entry_report(entry, about, &log);
    return column;
}

TypedColumn *entry_key_column(SettingEntry *entry, const TypedTable *table, const char *name,
                              const char *unit, const Value *about) {
    g_autoptr(TypedColumn) found = entry_column(entry, table, name, unit, about);
    ShapeLog log = {0};
    if (found)
        shape_check_key(&log, found);
    entry_report(entry, about, &log);
    if (entry->failed || !found)
        return NULL;
    TypedColumn *in_one_unit =
        typed_holds_numbers(found) ? typed_column_in_unit(found, NULL) : NULL;
    return in_one_unit ? in_one_unit : g_steal_pointer(&found);
}
