#include "readers/tables/rows.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/tabular.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/benchmarks/units.h"
#include "readers/tables/apply.h"
#include "records/dimensions.h"

#include <string.h>

/* The rows of one result in one run. */
typedef struct {
    const TablePlan *plan;
    const PastRuns *past;
    Dataset *records;
    const unsigned *rows;
    size_t count;
} Result;

/* ---- Names ---- */

static const char *file_stem(const Source *source) {
    const char *name = path_part(source->path, 0), *dot = strchr(name, '.');
    return dot && dot > name ? intern_n(name, dot - name) : name;
}

/* The key of a dimension: JMH's "Param: size" and JSON's "params.size" give "size". */
static const char *key_of(const TypedColumn *column) {
    static const char *const prefixes[] = {"Param: ", "params.", "parameters.", "parameter_"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(column->about.id, prefixes[i]))
            return intern(column->about.id + strlen(prefixes[i]));
    return column->about.id;
}

static const char *cells_as_dimensions(const GPtrArray *columns, size_t row) {
    const char *dimensions = NULL;
    for (unsigned i = 0; i < columns->len; i++)
        dimensions = dimensions_add(dimensions, key_of(columns->pdata[i]),
                                    typed_text(columns->pdata[i], row));
    return dimensions;
}

static void append_dimension(const TablePlan *plan, const TypedColumn *column, size_t row,
                             Measurement *named) {
    const char *key = key_of(column);
    if (!typed_is_missing(plan->x_names, row) && text_is_one_of_any_case(key, "x_value"))
        key = intern(typed_text(plan->x_names, row));
    Measurement before = *named;
    parameters_append(named, key, mask_paths(intern(typed_text(column, row))));
    if (before.name && g_ptr_array_find(plan->derived, column, NULL)) {
        named->family = before.family;
        named->dimensions = before.dimensions;
    }
}

/* The name's own text, then "/key=value" for each dimension. A first one that is a word stands
 * alone, as in "quick/size=1000". */
static Measurement name_result(const TablePlan *plan, size_t row, const char *variant) {
    const char *format = value_get_text(plan->entry, "title");
    const char *name = field_text(plan, plan->name, row);
    bool is_command =
        plan->name.column && text_is_one_of_any_case(plan->name.column->about.id, "command");
    Measurement named =
        measurement_new(file_table_place(plan->file, row), format ? format : plan->file->form,
                        field_text(plan, plan->suite, row), is_command ? mask_command(name) : name);
    named.suite_counts = !format;
    named.is_own_table = !format;
    if (!text_is_one_of(plan->file->form, "JSON|" WORKBOOK_FORM))
        named.form = text_equal(plan->file->form, "CSV") ? FORM_CSV : FORM_CONSOLE;
    parameters_find(&named, text_equal(format, "criterion"));
    if (named.name && plan->name.column && !named.dimensions && !format &&
        !header_names_benchmark(plan->name.column->about.id)) {
        named.family = PARAMETER_MARK;
        named.dimensions = dimensions_add(NULL, key_of(plan->name.column), named.name);
    }
    if (variant)
        parameters_append(&named, VARIANT_DIMENSION, variant);
    bool lacks_name = !named.name && (plan->name.column || plan->name.text) && !format &&
                      !plan->file->is_gathered;
    for (unsigned i = 0; i < plan->dimensions->len && !lacks_name; i++)
        append_dimension(plan, plan->dimensions->pdata[i], row, &named);
    POINTERS_FOREACH (const TypedColumn, column, plan->other_dimensions)
        named.dimensions = dimensions_add(named.dimensions, key_of(column),
                                          mask_paths(intern(typed_text(column, row))));
    named.settings = cells_as_dimensions(plan->settings, row);
    named.identity = cells_as_dimensions(plan->identity, row);
    if (!named.name && !lacks_name)
        named.name = named.family = plan->file->is_gathered ? "run" : file_stem(plan->file->source);
    return named;
}

/* False after a warning. */
static bool name_run(const Result *result, Measurement *named) {
    const TablePlan *plan = result->plan;
    size_t row = result->rows[0];
    named->commit = field_text(plan, (RowText){.column = plan->commit}, row);
    named->run = field_text(plan, (RowText){.column = plan->run}, row);
    named->date = result->past->dates[row];
    if (!plan->run && has_value(named->date))
        named->run = date_iso_text((gint64)named->date);
    if (!typed_is_missing(plan->date, row) && !has_value(named->date))
        source_skip_row(plan->file->source, (long)named->line, "bad-date",
                        "'%s' is not a date such as 2024-01-31",
                        text_shorten(intern(typed_text(plan->date, row)), 40));
    else if (!named->run)
        source_skip_row(plan->file->source, (long)named->line, "bad-row", "this row names no run");
    else
        return true;
    return false;
}

/* ---- Units and directions ---- */

/* How the numbers of one unit become those of a record. */
typedef struct {
    Measurement empty; /* with its metric, unit and direction */
    UnitFactor factor;
    const char *written;  /* the unit */
    unsigned better_code; /* of the cell that gave the direction */
    bool is_valid;
} RecordScale;

/* Whether the result also has a time that is counted for something else, as s is beside ns/op. */
static bool has_other_kind_of_time(const Result *result, const TypedColumn *column, Unit own) {
    const char *checked = NULL;
    for (size_t i = 0; own.per && column->row_units && i < result->count; i++) {
        const char *written = typed_unit(column, result->rows[i]);
        if (written == checked)
            continue;
        checked = written;
        Unit other = unit_parse(written);
        if (other.kind == UNIT_TIME && !text_equal(other.per, own.per))
            return true;
    }
    return false;
}

static RecordScale scale_of(const Result *result, const Measure *measure, const Measurement *named,
                            size_t row, const char *written) {
    const TablePlan *plan = result->plan;
    Unit unit = unit_parse(written);
    RecordScale scale = {.empty = *named,
                         .written = written,
                         .better_code = typed_code(measure->better.column, row)};
    Measurement *empty = &scale.empty;
    empty->line = (double)file_table_place(plan->file, row).line;
    measurement_convert(empty, written);
    if (measure->conversion == CONVERT_TIMES && unit.kind != UNIT_TIME)
        empty->unit = unit.symbol;
    else if (measure->conversion == CONVERT_ALL && has_value(unit_bytes(written)))
        empty->unit = "B";
    else if (measure->conversion == CONVERT_ALL && text_equal(written, "bit/s"))
        empty->unit = "B/s";
    scale.factor = unit.symbol ? unit_factor(written, empty->unit) : SAME_UNIT;
    const char *metric = field_text(plan, measure->metric, row);
    if (metric)
        empty->metric = metric;
    if (has_other_kind_of_time(result, measure_column(measure), unit))
        empty->metric = intern_printf("%s_per_%s", empty->metric, unit.per);
    Better better;
    scale.is_valid = measure_direction(plan, measure, row, unit, &better);
    empty->better = better_name(better);
    if (!scale.is_valid)
        source_skip_row(plan->file->source, (long)empty->line, "bad-row",
                        "'better' must be lower or higher, not '%s'",
                        text_shorten(field_text(plan, measure->better, row), 40));
    return scale;
}

/* ---- Values ---- */

static bool has_cell(const TypedColumn *column, size_t row) {
    if (!column)
        return false;
    if (has_value(typed_number(column, row)) || typed_samples(column, row))
        return true;
    return typed_code(column, row) && !csv_spells_missing(typed_written(column, row));
}

/* The first of value, median and mean that the row has; else PARTS. */
static MeasurePart centre_part(const Measure *measure, size_t row) {
    for (MeasurePart part = 0; part <= PART_MEAN; part++)
        if (has_cell(measure->columns[part], row))
            return part;
    return PARTS;
}

/* A part's number in the record's unit. A spread in per cent is relative to `centre`. */
static double part_value(const Measure *measure, MeasurePart part, size_t row,
                         const RecordScale *scale, double centre) {
    const TypedColumn *column = measure->columns[part];
    double number = typed_number(column, row);
    const char *unit = has_value(number) ? typed_unit(column, row) : NULL;
    if (!unit || unit == scale->written)
        return unit_apply(scale->factor, number);
    if (text_equal(unit, "%") && has_value(centre))
        return fabs(centre) * number / 100;
    UnitFactor own = unit_factor(unit, scale->empty.unit);
    return unit_apply(has_value(own.times) ? own : scale->factor, number);
}

static double error_in(const TypedColumn *column, size_t row) {
    return column->errors ? column->errors[row] : NAN;
}

/* A row that summarises repeats. A value with a spread beside it is their mean. */
static Measurement summary_of(const TablePlan *plan, const Measure *measure, size_t row,
                              const RecordScale *scale) {
    Measurement summary = scale->empty;
    summary.line = (double)file_table_place(plan->file, row).line;
    summary.samples = samples_scaled(typed_samples(measure->columns[PART_VALUE], row),
                                     scale->factor.times, scale->factor.over);
    summary.median = part_value(measure, PART_MEDIAN, row, scale, NAN);
    summary.mean = part_value(measure, PART_MEAN, row, scale, NAN);
    if (!has_value(summary.mean))
        summary.mean = part_value(measure, PART_VALUE, row, scale, NAN);
    double centre = has_value(summary.mean) ? summary.mean : summary.median;
    summary.sd = part_value(measure, PART_SD, row, scale, centre);
    summary.low = part_value(measure, PART_MIN, row, scale, NAN);
    summary.high = part_value(measure, PART_MAX, row, scale, NAN);
    summary.count = typed_number(measure->columns[PART_COUNT], row);
    double error = part_value(measure, PART_ERROR, row, scale, centre);
    if (!has_value(error))
        error =
            unit_apply(scale->factor, error_in(measure->columns[centre_part(measure, row)], row));
    if (error >= 0 && !has_value(summary.low + summary.high)) {
        summary.low = centre - error;
        summary.high = centre + error;
    }
    return summary;
}

static bool is_lone_sample(const Measure *measure, size_t row) {
    for (MeasurePart part = PART_VALUE + 1; part < PARTS; part++)
        if (measure->columns[part] && !typed_is_missing(measure->columns[part], row))
            return false;
    const TypedColumn *values = measure->columns[PART_VALUE];
    return !has_value(error_in(values, row)) && !typed_samples(values, row);
}

static void flush_samples(const Result *result, const RecordScale *scale, GArray *samples) {
    if (!samples->len)
        return;
    Measurement measurement = scale->empty;
    measurement.samples = samples_new(doubles(samples), samples->len);
    measurement_add(result->plan->file->source, result->records, &measurement);
    g_array_set_size(samples, 0);
}

static const char *failure_of(const Result *result, const Measure *measure) {
    const TablePlan *plan = result->plan;
    const TypedColumn *column = measure_column(measure);
    bool has_failures = plan->failure.column || plan->failure.text;
    for (size_t i = 0; i < result->count && (has_failures || column->codes); i++) {
        size_t row = result->rows[i];
        if (has_failures && plan_row_failure(plan, row))
            return plan_row_failure(plan, row);
        if (typed_code(column, row) && !has_value(typed_number(column, row)) &&
            csv_spells_failure(typed_written(column, row)))
            return intern_printf("its value is given as %s",
                                 mask_command(intern(typed_written(column, row))));
    }
    return NULL;
}

/* Samples of one unit and direction become one record, so that a long table stays small. */
static void add_measure(const Result *result, const Measure *measure, const Measurement *named) {
    const TablePlan *plan = result->plan;
    Source *source = plan->file->source;
    g_autoptr(GArray) samples =
        g_array_sized_new(FALSE, FALSE, sizeof(double), (guint)result->count);
    RecordScale scale = {0};
    const char *failure = failure_of(result, measure);
    bool is_first = measure == &g_array_index(plan->measures, Measure, 0);
    bool is_only_measure =
        plan->measures->len == 1 && !value_get(plan->entry, "title") && !plan->file->is_gathered;
    for (size_t i = 0; i < result->count; i++) {
        size_t row = result->rows[i];
        if (measure->is_left_out && measure->is_left_out[row])
            continue;
        MeasurePart part = centre_part(measure, row);
        if (part == PARTS && !is_only_measure && !(failure && is_first))
            continue;
        const TypedColumn *centre = part < PARTS ? measure->columns[part] : measure_column(measure);
        const char *unit = typed_unit(centre, row);
        if (!unit && failure)
            unit = measure->usual_unit;
        if (!scale.is_valid || unit != scale.written ||
            typed_code(measure->better.column, row) != scale.better_code) {
            flush_samples(result, &scale, samples);
            scale = scale_of(result, measure, named, row, unit);
        }
        if (!scale.is_valid)
            continue;
        if (failure) {
            scale.empty.failure = failure;
            measurement_add(source, result->records, &scale.empty);
            return;
        }
        double value = unit_apply(scale.factor, typed_number(centre, row));
        if (part < PARTS && !is_lone_sample(measure, row)) {
            Measurement summary = summary_of(plan, measure, row, &scale);
            measurement_add(source, result->records, &summary);
        } else if (value >= 0 && value < NUMBER_LIMIT) {
            doubles(samples)[samples->len++] = value; /* there is room for every row */
        } else {
            Measurement doubtful = scale.empty;
            doubtful.line = (double)file_table_place(plan->file, row).line;
            doubtful.sample = value;
            measurement_add(source, result->records, &doubtful);
        }
    }
    flush_samples(result, &scale, samples);
}

static void add_result(const Result *result) {
    const TablePlan *plan = result->plan;
    Measurement named = {0};
    const char *variant = NULL;
    ARRAY_FOREACH (const Measure, measure, plan->measures) {
        if (!named.source || measure->variant != variant) {
            variant = measure->variant;
            named = name_result(plan, result->rows[0], variant);
            if (result->past && !name_run(result, &named))
                return;
        }
        add_measure(result, measure, &named);
    }
}

/* A number that varies among a result's rows may be a parameter that was not recognised. */
static void warn_of_pooling(const TablePlan *plan, const RowGroups *groups) {
    POINTERS_FOREACH (const TypedColumn, column, plan->unexplained) {
        if (!row_groups_vary(groups, column))
            continue;
        diag_warn(plan->file->source->diagnostics, "pooled-rows",
                  (Place){plan->file->source->path, 0},
                  "some rows count as repeats, though they differ in the column %s",
                  text_shorten(column->about.id, 40))
            ->hint = "list the file's dimensions in inputs.tables; 'benchfolio inspect FILE' "
                     "prints an entry to correct";
        return;
    }
}

/* A name that was typed in two ways, such as "Base" and "base.", splits a result in two. */
static void warn_of_spellings(const TablePlan *plan, const TypedColumn *column) {
    enum { SHORTEST_NAME = 3 };
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned code = 1; column->texts && code < column->texts->len; code++) {
        const char *text = column->texts->pdata[code];
        g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
        if (!normal || strlen(normal) < SHORTEST_NAME)
            continue;
        char *folded =
            g_utf8_casefold(normal, (gssize)strlen(normal) - g_str_has_suffix(normal, "."));
        const char *earlier = g_hash_table_lookup(spellings, folded);
        g_hash_table_insert(spellings, folded, (gpointer)text);
        if (!earlier)
            continue;
        diag_warn(plan->file->source->diagnostics, "two-spellings",
                  (Place){plan->file->source->path, 0},
                  "'%s' and '%s' in the column %s count as different",
                  text_shorten(mask_command(earlier), 40), text_shorten(mask_command(text), 40),
                  text_shorten(column->about.id, 40))
            ->hint = "if they are the same, spell them alike";
        return;
    }
}

void table_add_measurements(const TablePlan *plan, const PastRuns *past, Dataset *records) {
    g_autoptr(RowGroups) groups = plan_group_rows(plan);
    if (past) {
        row_groups_split(groups, plan->run);
        row_groups_split(groups, plan->date);
        row_groups_split(groups, plan->commit);
    }
    warn_of_pooling(plan, groups);
    for (unsigned i = 0; i < plan->dimensions->len && !value_get(plan->entry, "title"); i++)
        warn_of_spellings(plan, plan->dimensions->pdata[i]);
    g_auto(GroupedRows) grouped = grouped_rows_of(groups);
    for (unsigned i = 0; i < groups->count; i++)
        add_result(
            &(Result){plan, past, records, grouped_rows_in(grouped, i), grouped_size(grouped, i)});
    measurements_tell_apart(records);
}
