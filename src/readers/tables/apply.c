#include "readers/tables/apply.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/mask.h"

#include <string.h>

const char *plan_row_failure(const TablePlan *plan, size_t row) {
    const char *text = field_text(plan, plan->failure, row);
    return !text || text_is_one_of_any_case(text, "0|false") ? NULL : mask_command(text);
}

static bool parse_direction(const char *written, Better *better) {
    g_autofree char *word = g_ascii_strdown(written, -1);
    word[strcspn(word, " _-")] = '\0';
    if (text_is_one_of(word, "lower|low|less|smaller|down|min|minimize|minimise"))
        *better = BETTER_LOWER;
    else if (text_is_one_of(word,
                            "higher|high|more|bigger|larger|greater|up|max|maximize|maximise"))
        *better = BETTER_HIGHER;
    else if (text_is_one_of(word, "neither|none|unknown|n/a|"))
        *better = BETTER_NEITHER;
    else
        return false;
    return true;
}

bool measure_direction(const TablePlan *plan, const Measure *measure, size_t row, Unit unit,
                       Better *better) {
    *better = unit.better != BETTER_NEITHER ? unit.better : measure->usual_better;
    const char *given = field_text(plan, measure->better, row);
    if (given)
        return parse_direction(given, better);
    const char *metric = field_text(plan, measure->metric, row);
    if (metric && !value_get(plan->entry, "title"))
        *better = header_direction(metric, *better, unit.kind);
    return true;
}

/* A unit that only a result's first row gives, or only the table's, holds for the later ones. */
static void give_row_units(const TablePlan *plan, const Measure *measure, TypedColumn *values) {
    g_autoptr(RowGroups) results = plan_group_rows(plan);
    g_autofree unsigned *firsts = row_groups_firsts(results);
    const TypedColumn *units = measure->unit.column;
    bool is_given_once = units != NULL;
    for (size_t row = 1; row < values->length && is_given_once; row++)
        is_given_once = typed_is_missing(units, row);
    for (size_t row = 0; row < values->length; row++) {
        if ((values->row_units && values->row_units[row]) ||
            (measure->is_left_out && measure->is_left_out[row]))
            continue;
        size_t giver = row;
        if (units && typed_is_missing(units, row))
            giver = is_given_once ? 0 : firsts[results->of_row[row]];
        typed_set_unit(values, row, intern(field_text(plan, measure->unit, giver)));
    }
}

/* JSON may have a list of samples in place of a value. */
static void read_lists(TypedColumn *values) {
    for (size_t row = 0; values->codes && row < values->length; row++) {
        const char *text = typed_written(values, row);
        const Samples *samples = text && *text == '[' ? samples_parse(text) : NULL;
        if (!samples)
            continue;
        typed_set_samples(values, row, samples);
        values->codes[row] = 0;
    }
}

static bool units_are_alike(const GPtrArray *units) {
    for (unsigned i = 1; i < units->len; i++)
        if (!has_value(unit_ratio(units->pdata[i], units->pdata[0])))
            return false;
    return true;
}

/* A cell's own unit outranks the entry's, and that the header's. A statistic that has none of them
 * is in the unit of its centre. */
static void apply_measure(const TablePlan *plan, Measure *measure) {
    if (measure->where)
        measure->is_left_out = table_apply_filters(plan->file, measure->where);
    const TypedColumn *centre = measure_column(measure);
    const char *text = measure->unit.text;
    for (MeasurePart part = 0; part < PART_COUNT; part++) {
        TypedColumn *column = measure->columns[part];
        if (!column)
            continue;
        column->about.role = ROLE_MEASURE;
        if (measure->unit.column || (text && (measure->where || strchr(text, '{'))))
            give_row_units(plan, measure, column);
        else if (text && *text)
            column->about.unit = intern(text);
        else if (!column->about.unit && part > PART_MEAN)
            column->about.unit = centre->about.unit;
        bool is_spread = part == PART_SD || part == PART_ERROR;
        if (!is_spread && !measure->better.column && !measure->metric.column && column->length &&
            !text_equal(measure->better.text, SHOWN_ONLY))
            measure_direction(plan, measure, 0, unit_parse(column->about.unit),
                              &column->about.better);
    }
    g_autoptr(GPtrArray) units = typed_units(centre);
    if (units->len && units_are_alike(units))
        measure->usual_unit = intern(units->pdata[0]);
    if (measure->columns[PART_VALUE])
        read_lists(measure->columns[PART_VALUE]);
}

static void mark_key(const TypedColumn *column) {
    if (column)
        ((TypedColumn *)column)->about.role = ROLE_KEY;
}

void plan_apply(TablePlan *plan) {
    g_autofree bool *is_left_out = table_find_left_out(plan);
    file_table_drop(plan->file, is_left_out);
    ARRAY_FOREACH (Measure, measure, plan->measures) {
        apply_measure(plan, measure);
        mark_key(measure->metric.column);
    }
    mark_key(plan->name.column);
    mark_key(plan->suite.column);
    POINTERS_FOREACH (TypedColumn, column, plan->dimensions)
        mark_key(column);
}
