#include "figure/numbers.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/filters.h"
#include "figure/ideal.h"
#include "records/figure_data.h"
#include "table/format.h"
#include "table/formula_values.h"
#include "table/typed_rows.h"

#include <string.h>

#define LETTERS G_CSET_A_2_Z G_CSET_a_2_z

static const DeclaredFigure *find_figure(SettingEntry *entry, const GPtrArray *figures,
                                         const char *id) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    POINTERS_FOREACH (const DeclaredFigure, figure, figures) {
        if (text_equal(figure->id, id))
            return figure;
        g_ptr_array_add(ids, (gpointer)figure->id);
    }
    entry_fail(entry, value_get(entry->map, "figure"),
               ids->len ? intern_printf("the figures are %s", text_list(ids, 20)) : NULL,
               "there is no figure '%s' under figures", id);
    return NULL;
}

static double take(SettingEntry *entry, const TypedColumn *column) {
    g_autoptr(GArray) values = typed_values(column, NULL, column->length);
    const char *how = entry_text(entry, entry->map, "take");
    const Value *about = value_get(entry->map, "take");
    if (!how || text_equal(how, "one")) {
        size_t count = values->len + (typed_failure(column, NULL, column->length) != NULL);
        if (count > 1)
            entry_fail(entry, about,
                       "narrow them with where, or set take to median, min, max or the like",
                       "%zu values match, not one", count);
        return values->len ? doubles(values)[0] : NAN;
    }
    Aggregate aggregate;
    if (aggregate_parse(how, &aggregate)) {
        const char *failure = typed_failure(column, NULL, column->length);
        if (failure && aggregate_needs_every_run(aggregate))
            entry_fail(
                entry, about,
                "to take only the runs that finished, add a step such as {filter: COLUMN >= 0}",
                "there is no %s of '%s', since a run failed: %s", how, column->about.id,
                text_shorten(intern(failure), 40));
        return aggregate_of(aggregate, doubles(values), values->len);
    }
    entry_fail(entry, about,
               "the choices are one, min, max, mean, median, geomean, sum, count, sd, first, last, "
               "and a percentile such as p99",
               "take cannot be '%s'", how);
    return NAN;
}

/* A figure's points after `where` and `steps`. Its total and its ideal line count only where they
 * are asked for. */
static TypedTable *table_of_figure(SettingEntry *entry, const DeclaredFigure *figure,
                                   const DataSources *sources) {
    g_autoptr(Rows) rows = rows_of(figure->points);
    if (figure->total_name && !value_get(value_get(entry->map, "where"), "x")) {
        g_autoptr(Rows) with_total = rows;
        rows = query_filter(
            with_total, (Filter[]){{"x", (const char *[]){figure->total_name, NULL}}, {0}}, false);
    }
    if (figure->has_ideal && !value_get(value_get(entry->map, "where"), "series")) {
        g_autoptr(Rows) with_ideal = rows;
        rows = query_filter(
            with_ideal, (Filter[]){{"series", (const char *[]){IDEAL_SERIES, NULL}}, {0}}, false);
    }
    g_autoptr(TypedTable) points = typed_table_of_rows(rows);
    return source_shape(entry, (SourceTable){points, true}, sources);
}

static void take_from_table(SettingEntry *entry, const TypedTable *table, const char *usual_column,
                            NumberRow *number) {
    const char *name = entry_text(entry, entry->map, "column");
    bool counts = text_equal(value_get_text(entry->map, "take"), "count");
    if (!name)
        name = usual_column;
    if (!name && !counts)
        entry_fail(entry, NULL, NULL, "the key column is missing");
    if (!name) {
        number->value = (double)table->length;
        return;
    }
    g_autoptr(TypedColumn) column =
        data_numbers(entry, table, name, counts ? NULL : value_get_text(entry->map, "unit"),
                     value_get(entry->map, "column"));
    if (!column)
        return;
    number->value = take(entry, column);
    number->unit = counts ? NULL : column->about.unit;
}

static void take_from_formula(SettingEntry *entry, const Table *earlier, NumberRow *number) {
    g_autoptr(TypedTable) names = typed_table_new("numbers", 1);
    TABLE_FOREACH (const NumberRow, row, earlier) {
        Column about = {.id = row->name, .type = COLUMN_NUMBER, .unit = row->unit};
        typed_set_number(typed_table_put(names, typed_column_new(about, 1)), 0, row->value);
    }
    const char *text = entry_text(entry, entry->map, "formula");
    const char *unit = value_get_text(entry->map, "unit");
    g_auto(ShapeLog) log = {0};
    g_autoptr(Formula) formula = formula_parse(text ? text : "", NULL, &log.error);
    if (formula)
        number->value =
            formula_number(formula, names, unit && *unit ? unit : NULL, &number->unit, &log);
    if (log.error)
        entry_fail(entry, value_get(entry->map, "formula"),
                   log.hint ? log.hint : "a formula takes the numbers declared above it",
                   "formula: %s", log.error);
}

/* In the unit that the user gives, which converts the value if it can; else in one that suits it.
 */
static void write_text(SettingEntry *entry, NumberRow *number) {
    const char *unit = entry_text(entry, entry->map, "unit");
    int decimals = entry_decimals(entry, entry->map);
    Quantity quantity = quantity_of(number->value, number->unit);
    if (unit) {
        UnitFactor factor = unit_factor(number->unit, unit);
        if (text_equal(number->unit, "x") && text_equal(unit, "%"))
            factor = unit_factor_of(100, 1);
        if (has_value(factor.times))
            number->value = unit_apply(factor, number->value);
        else if (number->unit && *unit && !text_equal(number->unit, unit))
            entry_fail(entry, value_get(entry->map, "unit"), NULL, "%s does not convert to %s",
                       number->unit, unit);
        number->unit = *unit ? unit : NULL;
        quantity = (Quantity){format_number(number->value), unit_symbol(unit), 1};
    }
    number->digits =
        decimals >= 0 ? format_fixed(number->value / quantity.size, decimals) : quantity.number;
    number->text = format_with_symbol(number->digits, quantity.unit);
}

static void check_entry(SettingEntry *entry) {
    const char *name = entry->name;
    if (!*name || name[strspn(name, LETTERS)])
        entry_fail(entry, NULL, NULL, "a name becomes a LaTeX macro, so it takes only letters");
    if (text_is_one_of(name, "series|default|Result|Path") || g_str_has_suffix(name, "Value"))
        entry_fail(entry, NULL, NULL,
                   "LaTeX has a macro of this name already, or will have for another number");
    bool has_formula = value_get(entry->map, "formula") != NULL;
    entry_check_keys(entry, entry->map,
                     has_formula ? "formula|unit|decimals"
                                 : "figure|data|where|steps|column|take|unit|decimals|formula");
    if (!has_formula && !value_get(entry->map, "figure") == !value_get(entry->map, "data"))
        entry_fail(entry, NULL, NULL, "it needs one of figure, data and formula");
}

static NumberRow compute_number(SettingEntry *entry, const DataSources *sources,
                                const GPtrArray *figures, const Table *earlier) {
    NumberRow number = {.name = entry->name, .value = NAN};
    check_entry(entry);
    const char *id = entry_text(entry, entry->map, "figure");
    if (entry->failed)
        return number;
    const DeclaredFigure *figure = id ? find_figure(entry, figures, id) : NULL;
    g_autoptr(TypedTable) table = NULL;
    const char *usual_column = NULL;
    if (value_get(entry->map, "formula")) {
        take_from_formula(entry, earlier, &number);
    } else if (!id) {
        SourceTable source = source_table_shaped(entry, sources);
        table = source.table;
        if (table && source.is_of_results && !table->length)
            entry_fail(entry, NULL, NULL, "its data gives no value");
    } else if (figure && figure->points) {
        table = table_of_figure(entry, figure, sources);
        usual_column = schema_find(figure->points->schema, "color") ? "color" : "y";
    }
    if (table && !entry->failed)
        take_from_table(entry, table, usual_column, &number);
    if (!isfinite(number.value))
        entry_fail(entry, NULL, NULL, "its data gives no value");
    write_text(entry, &number);
    return number;
}

bool numbers_compute(const DataSources *sources, const GPtrArray *figures, Dataset *results,
                     Diagnostics *diagnostics) {
    const Settings *settings = sources->settings;
    const Value *entries = settings_entries(settings, "numbers");
    if (!entries)
        return true;
    g_ptr_array_remove(results->tables, dataset_table(results, &numbers_schema));
    Table *table = dataset_table(results, &numbers_schema);
    bool failed = false;
    json_object_object_foreach (entries, name, map) {
        (void)map;
        SettingEntry entry = entry_of(settings, "numbers", name, diagnostics);
        NumberRow number = compute_number(&entry, sources, figures, table);
        failed |= entry.failed;
        if (!entry.failed)
            table_append_copy(table, &number);
    }
    return !failed;
}

/* The name of the first {{NAME}} in `*text`, which moves to its start; NULL if there is none. */
static const char *next_reference(const char **text) {
    for (const char *at = strstr(*text, "{{"); at; at = strstr(at + 1, "{{")) {
        size_t length = strspn(at + 2, LETTERS);
        if (length && g_str_has_prefix(at + 2 + length, "}}")) {
            *text = at;
            return intern_n(at + 2, length);
        }
    }
    return NULL;
}

const char *numbers_expand(const char *text, const Dataset *results,
                           const char *(*escape)(const char *)) {
    GString *out = g_string_new(NULL);
    const char *at = text;
    for (const char *name; (name = next_reference(&at)); text = at) {
        g_autoptr(Rows) found = rows_keep_text(rows_in(results, &numbers_schema), "name", name);
        const NumberRow *number = rows_at(found, 0);
        const char *end = at + strlen(name) + strlen("{{}}");
        g_string_append_len(out, text, (number && number->text ? at : end) - text);
        if (number && number->text)
            g_string_append(out, escape ? escape(number->text) : number->text);
        at = end;
    }
    return intern_take_string(g_string_append(out, text));
}

bool numbers_check_text(const char *text, const Settings *settings, Place place,
                        Diagnostics *diagnostics) {
    const Value *entries = settings_entries(settings, "numbers");
    for (const char *name; text && (name = next_reference(&text)); text += 2) {
        if (value_get(entries, name))
            continue;
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        if (entries) {
            json_object_object_foreach (entries, known, entry) {
                (void)entry;
                g_ptr_array_add(names, known);
            }
        }
        diag_usage(diagnostics, "unknown-number", place, "there is no number {{%s}}", name)->hint =
            names->len ? intern_printf("the nearest is {{%s}}", text_nearest(name, names))
                       : "declare it under numbers";
        return false;
    }
    return true;
}
