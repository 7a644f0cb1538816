/* A plan in words, and as an entry of inputs.tables. */
#include "base/aliases.h"
#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/json_records.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { MOST_LISTED = 8 };

GPtrArray *column_headers(const GPtrArray *columns) {
    GPtrArray *headers = g_ptr_array_new();
    POINTERS_FOREACH (const TypedColumn, column, columns)
        g_ptr_array_add(headers, (gpointer)column->about.id);
    return headers;
}

static const char *direction_of(const Measure *measure) {
    return measure->better.text ? measure->better.text : better_name(measure->usual_better);
}

/* Neighbours of one direction share its note. */
static const char *describe_measure(const TablePlan *plan, const Measure *measure) {
    const char *header = measure_column(measure)->about.id, *better = direction_of(measure);
    if (!better || (measure + 1 < ARRAY_END(Measure, plan->measures) &&
                    text_equal(better, direction_of(measure + 1))))
        return header;
    if (text_equal(better, SHOWN_ONLY))
        return intern_printf("%s (shown only)", header);
    return intern_printf("%s (%s is better)", header, better);
}

const char *plan_describe(const TablePlan *plan) {
    g_autoptr(GPtrArray) measures = g_ptr_array_new();
    ARRAY_FOREACH (const Measure, measure, plan->measures)
        g_ptr_array_add(measures, (gpointer)describe_measure(plan, measure));
    g_autoptr(GPtrArray) keys = column_headers(plan->dimensions);
    if (plan->name.column)
        g_ptr_array_insert(keys, 0, (gpointer)plan->name.column->about.id);
    g_autoptr(GPtrArray) counters = column_headers(plan->counters);
    GString *text = g_string_new(text_list(measures, MOST_LISTED));
    if (keys->len)
        g_string_append_printf(text, " by %s", text_list(keys, MOST_LISTED));
    if (counters->len)
        g_string_append_printf(text, ", with repeats numbered by %s",
                               text_list(counters, MOST_LISTED));
    g_autoptr(GPtrArray) statuses = column_headers(plan->statuses);
    if (statuses->len)
        g_string_append_printf(text, "; %s %s which runs failed", text_list(statuses, MOST_LISTED),
                               statuses->len == 1 ? "tells" : "tell");
    return intern_take_string(text);
}

static bool holds(const GPtrArray *columns, const TypedColumn *column) {
    return g_ptr_array_find((GPtrArray *)columns, column, NULL);
}

/* NULL if the column is no part of a measure. */
static const char *role_in_measures(const TablePlan *plan, const TypedColumn *column) {
    ARRAY_FOREACH (const Measure, measure, plan->measures) {
        if (column == measure_column(measure))
            return text_equal(measure->better.text, SHOWN_ONLY) ? "shown only" : "a measure";
        for (MeasurePart part = 0; part < PARTS; part++)
            if (column == measure->columns[part])
                return intern_printf("the %s beside %s", part_keys[part],
                                     measure_column(measure)->about.id);
        if (column == measure->metric.column)
            return "the metric";
        if (column == measure->unit.column)
            return "the unit";
        if (column == measure->better.column)
            return "the direction";
    }
    return NULL;
}

static const char *role_of(const TablePlan *plan, const TypedColumn *column) {
    if (column == plan->name.column || column == plan->suite.column)
        return "the name";
    if (holds(plan->derived, column))
        return "only a part of the name";
    if (holds(plan->dimensions, column) || column == plan->x_names)
        return "a dimension";
    if (holds(plan->other_dimensions, column))
        return "a dimension outside the name";
    if (holds(plan->counters, column))
        return "a counter of repeats";
    if (holds(plan->statuses, column))
        return "whether the run failed";
    const char *role = role_in_measures(plan, column);
    return role ? role : "not kept";
}

const char *plan_explain(const TablePlan *plan) {
    GString *text = g_string_new(NULL);
    TYPED_FOREACH (column, plan->file->table) {
        if (*column->about.id == '(')
            continue; /* the file does not have it */
        const char *rule = g_hash_table_lookup(plan->used, column);
        if (!rule && plan_uses(plan, column))
            rule = plan->entry ? "by its entry or its header" : "by its header";
        g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "",
                               text_printable(text_shorten(column->about.id, 60)),
                               role_of(plan, column));
        if (rule)
            g_string_append_printf(text, " (%s)", rule);
    }
    return intern_take_string(text);
}

const char *entry_quote(const char *text) {
    bool is_plain = g_ascii_isalpha(*text);
    for (const char *at = text; *at; at++)
        is_plain &= g_ascii_isalnum(*at) || strchr("_./", *at);
    if (is_plain)
        return text;
    g_autoptr(Value) quoted = json_object_new_string(text);
    return intern(json_object_to_json_string_ext(quoted, JSON_C_TO_STRING_NOSLASHESCAPE));
}

void entry_append_list(GString *entry, const char *key, const GPtrArray *texts) {
    g_string_append_printf(entry, "%s: [", key);
    for (unsigned i = 0; i < texts->len; i++)
        g_string_append_printf(entry, "%s%s", i ? ", " : "", entry_quote(texts->pdata[i]));
    g_string_append_c(entry, ']');
}

/* Appends "key: text, " if the field has any. */
static void append_field(GString *entry, const char *key, RowText field) {
    const char *text = field.column ? field.column->about.id : field.text;
    if (text)
        g_string_append_printf(entry, "%s: %s, ", key, entry_quote(text));
}

static void close_map(GString *entry) {
    g_string_truncate(entry, entry->len - strlen(", "));
    g_string_append(entry, "}, ");
}

static void append_measure(GString *entry, const Measure *measure) {
    const char *metric = measure->metric.text;
    g_string_append_printf(entry, "%s: {",
                           entry_quote(metric ? metric : measure_column(measure)->about.id));
    for (MeasurePart part = 0; part < PARTS; part++)
        append_field(entry, part_keys[part], (RowText){.column = measure->columns[part]});
    append_field(entry, "unit", measure->unit);
    append_field(entry, "better", measure->better);
    close_map(entry);
}

/* Text, or a list or a map of texts. json-c's own printing would change a value that other threads
 * read. */
static void append_member(GString *entry, const char *key, const Value *member) {
    if (value_is_list(member)) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new();
        for (size_t i = 0; i < value_length(member); i++)
            g_ptr_array_add(texts, (gpointer)value_text(value_at(member, i)));
        entry_append_list(entry, key, texts);
        g_string_append(entry, ", ");
    } else if (!value_is_map(member)) {
        append_field(entry, key, (RowText){.text = value_text(member)});
    } else if (json_object_object_length(member)) {
        g_string_append_printf(entry, "%s: {", key);
        json_object_iter inner;
        json_object_object_foreachC (member, inner)
            append_field(entry, entry_quote(inner.key), (RowText){.text = value_text(inner.val)});
        close_map(entry);
    }
}

const char *plan_as_entry(const TablePlan *plan) {
    GString *entry = g_string_new(NULL);
    static const char *const kept[] = {"columns", "pattern", "context", "rows", "path", "where"};
    /* Patterns may spell out what --anonymous hides. */
    for (size_t i = 0; i < G_N_ELEMENTS(kept) && !aliases_are_wanted(); i++)
        append_member(entry, kept[i], value_get(plan->entry, kept[i]));
    if (plan->file->is_gathered && text_equal(plan->file->form, "JSON") && !plan->entry)
        g_string_append(entry, "rows: \"" ANY_RECORDS "\", ");
    append_field(entry, "name", plan->name);
    append_field(entry, "suite", plan->suite);
    const Measure *first = &g_array_index(plan->measures, Measure, 0);
    bool has_variants = false;
    ARRAY_FOREACH (const Measure, measure, plan->measures)
        has_variants |= measure->variant != NULL;
    if (first->conversion == CONVERT_TIMES_AND_RATES && plan->measures->len == 1) {
        append_field(entry, "value", (RowText){.column = measure_column(first)});
        append_field(entry, "metric", first->metric);
        append_field(entry, "unit", first->unit);
        append_field(entry, "better", first->better);
    } else if (!has_variants) {
        g_string_append(entry, "measures: {");
        ARRAY_FOREACH (const Measure, measure, plan->measures)
            append_measure(entry, measure);
        close_map(entry);
    }
    g_autoptr(GPtrArray) dimensions = column_headers(plan->dimensions);
    entry_append_list(entry, "dimensions", dimensions);
    g_autoptr(GPtrArray) derived = column_headers(plan->derived);
    if (derived->len)
        entry_append_list(g_string_append(entry, ", "), "derived", derived);
    g_autoptr(GPtrArray) details = column_headers(plan->other_dimensions);
    if (details->len)
        entry_append_list(g_string_append(entry, ", "), "details", details);
    return intern_take_string(entry);
}
