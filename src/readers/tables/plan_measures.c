/* The measures that an entry or the long form names. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

#include <string.h>

#define UNIT_HEADERS "unit|units|metric_unit|value_unit|time_unit"
#define METRIC_HEADERS "metric|metric_name|measure|measurement|statistic"
#define BETTER_HEADERS "better|direction"
#define VALUE_HEADERS "value|metric_value|result|score|val|median|mean|avg|y_value|y_value_50"

enum { LONGEST_HEADER = 120 };

static void set_part(TablePlan *plan, Measure *measure, MeasurePart part, TypedColumn *column) {
    measure->columns[part] = plan_use(plan, column);
}

/* A measure whose columns the file lacks is left out, since versions of a format differ. The first
 * stays where the entry tells failures, since a failed run has no numbers. */
static void add_described_measure(TablePlan *plan, const char *key, const Value *description) {
    const char *metric = value_get_text(description, "metric");
    Measure measure = {.metric =
                           metric ? field_of_text(plan, metric) : (RowText){.text = intern(key)},
                       .unit = field_of_text(plan, value_get_text(description, "unit")),
                       .better = field_of_text(plan, value_get_text(description, "better")),
                       .where = value_get(description, "where"),
                       .conversion = CONVERT_TIMES};
    if (measure.unit.column)
        measure.conversion = CONVERT_TIMES_AND_RATES;
    else if (measure.unit.text)
        measure.conversion = CONVERT_ALL;
    for (MeasurePart part = 0; part < PARTS; part++) {
        const char *header = value_get_text(description, part_keys[part]);
        if (part == PART_VALUE && !header)
            header = value_text(description);
        if (header)
            set_part(plan, &measure, part, file_table_find(plan->file, header));
    }
    if (!measure.columns[PART_VALUE] && !measure.columns[PART_MEDIAN] &&
        !measure.columns[PART_MEAN]) {
        if (plan->measures->len || (!plan->failure.column && !plan->failure.text))
            return;
        set_part(plan, &measure, PART_VALUE, file_table_add(plan->file, "(none)"));
    }
    if (!value_get(plan->entry, "title"))
        measure.usual_better = header_parse(measure_column(&measure)->about.id).better;
    array_push(plan->measures, &measure);
}

static bool add_values(TablePlan *plan, const GPtrArray *headers) {
    Measure shared = {.unit = field_of(plan, "unit", UNIT_HEADERS),
                      .better = field_of(plan, "better", BETTER_HEADERS),
                      .conversion = CONVERT_TIMES_AND_RATES};
    for (unsigned i = 0; i < headers->len; i++) {
        Measure measure = shared;
        TypedColumn *column = file_table_find(plan->file, headers->pdata[i]);
        if (!column)
            return false;
        set_part(plan, &measure, PART_VALUE, column);
        measure.metric = headers->len > 1 ? (RowText){.text = column->about.id}
                                          : field_of(plan, "metric", METRIC_HEADERS);
        measure.usual_better = header_parse(column->about.id).better;
        array_push(plan->measures, &measure);
    }
    return true;
}

/* Whether a column with a unit in its header has the same numbers. */
static bool repeats_a_measure(const FileTable *file, const TypedColumn *values) {
    TYPED_FOREACH (other, file->table) {
        bool is_copy = other != values && header_parse(other->about.id).unit.symbol;
        for (size_t row = 0; is_copy && row < values->length; row++)
            is_copy = typed_number(other, row) == typed_number(values, row);
        if (is_copy && values->length)
            return true;
    }
    return false;
}

/* The header of the long form's values: "value", "Value (ms)", or "score" beside a unit. */
static const char *find_long_form(const TablePlan *plan) {
    const FileTable *file = plan->file;
    bool is_explained = file_table_find(file, UNIT_HEADERS "|" METRIC_HEADERS "|" BETTER_HEADERS) ||
                        value_get(plan->entry, "unit");
    if (!is_explained && !file_table_find(file, NAME_HEADERS) && !value_get(plan->entry, "name"))
        return NULL;
    const TypedColumn *column = file_table_find(file, "value");
    for (unsigned i = 0; !column && i < file->table->columns->len; i++) {
        const TypedColumn *other = file->table->columns->pdata[i];
        column = text_equal(header_parse(other->about.id).words, "value") ? other : NULL;
    }
    if (!column && is_explained) {
        column = file_table_find(file, VALUE_HEADERS);
        return column && column_holds_numbers(column) ? column->about.id : NULL;
    }
    if (column && !is_explained && !plan->is_named && repeats_a_measure(file, column))
        return NULL;
    return column ? column->about.id : NULL;
}

/* Lists of settings have the columns name and value too. */
static bool is_list_of_settings(const TablePlan *plan) {
    const Measure *measure = &g_array_index(plan->measures, Measure, 0);
    return !plan->entry && !measure->unit.column && file_table_length(plan->file) > 0 &&
           !column_holds_numbers(measure_column(measure));
}

/* A free column of numbers with one of these headers gives the part. Whether there is such a
 * header. */
static bool take_part(TablePlan *plan, MeasurePart part, const char *headers) {
    TypedColumn *column = file_table_find(plan->file, headers);
    if (column && !plan_uses(plan, column) && column_holds_numbers(column))
        set_part(plan, &g_array_index(plan->measures, Measure, 0), part, column);
    return column != NULL;
}

/* A column of errors or deviations beside the long form's values. */
static void join_spread(TablePlan *plan) {
    take_part(plan, PART_SD, "stddev|stdev|std|sd");
    if (take_part(plan, PART_ERROR, "error|err"))
        take_part(plan, PART_COUNT, "cnt"); /* as JMH calls it */
}

/* Beside y_value_50, y_value_20 and y_value_80 are quantiles of the same runs. */
static void pass_over_quantiles(TablePlan *plan) {
    TYPED_FOREACH (column, plan->file->table)
        if (text_glob("y_value_*", column->about.id) && !plan_uses(plan, column))
            plan_use_by(plan, column, "statistic: another quantile of the value");
}

/* Beside y_value, x_name says what x_value is, unless the entry makes it a dimension. */
void plan_find_x_names(TablePlan *plan) {
    TypedColumn *names = file_table_find(plan->file, "x_name");
    const TypedColumn *values = measure_column(&g_array_index(plan->measures, Measure, 0));
    if (!names || plan_uses(plan, names) || !g_str_has_prefix(values->about.id, "y_value"))
        return;
    plan->x_names = plan_use_by(plan, names, "long form: it names x_value");
    plan_use_by(plan, file_table_find(plan->file, "x_label"), "long form: it describes x_value");
}

bool plan_find_measures(TablePlan *plan) {
    Value *described = value_get(plan->entry, "measures");
    g_autoptr(GPtrArray) values = tabular_entry_list(plan->entry, "value");
    if (values->len && !add_values(plan, values))
        return false;
    if (described) {
        json_object_object_foreach (described, metric, description)
            add_described_measure(plan, metric, description);
    }
    if (described || values->len)
        return plan->measures->len > 0;
    const char *long_form = find_long_form(plan);
    if (!long_form) {
        plan_guess_measures(plan);
        if (!plan->measures->len && plan->purpose == PLAN_FOR_FIGURES)
            plan_take_last_number(plan);
        return plan->measures->len > 0;
    }
    g_ptr_array_add(values, (gpointer)long_form);
    add_values(plan, values);
    join_spread(plan);
    pass_over_quantiles(plan);
    plan_guess_further_measures(plan);
    return !is_list_of_settings(plan);
}

bool headers_have_measure(const GPtrArray *headers, const void *unused) {
    bool has_measure = false;
    for (unsigned i = 0; i < headers->len; i++) {
        const char *text = headers->pdata[i];
        CellNumber number;
        /* A progress bar, or a table that is drawn with box characters. */
        bool is_drawing = strstr(text, "%|") || strstr(text, "│");
        if (is_drawing || strlen(text) > LONGEST_HEADER ||
            (*text == '#' && i == 0 && headers->len == 1))
            return false;
        if (cell_is_number(text, &number))
            continue;
        Header header = header_parse(text);
        has_measure |= header.is_measure || text_is_one_of(header.words, VALUE_HEADERS) ||
                       g_str_has_prefix(header.words, "y value");
    }
    return has_measure || headers_are_matrix(headers);
}
