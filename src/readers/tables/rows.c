#include "readers/tables/rows.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/benchmarks/units.h"
#include "records/dimensions.h"

#include <string.h>

/* The rows of one result in one run. */
typedef struct {
    const TablePlan *plan;
    const PastRuns *past;
    Dataset *records;
    const unsigned *rows;
    size_t count;
    const GPtrArray *filtered; /* for each measure, the rows that its `where` leaves out; or NULL */
} Result;

static Place place_of(const TablePlan *plan, size_t row) {
    return (Place){plan->cells->source->path, cells_line(plan->cells, row)};
}

/* ---- Names ---- */

static const char *file_stem(const Source *source) {
    const char *name = path_part(source->path, 0), *dot = strchr(name, '.');
    return dot && dot > name ? intern_n(name, dot - name) : name;
}

/* The key of a dimension: JMH's "Param: size" and JSON's "params.size" give "size". */
static const char *key_of(const CellColumn *column) {
    static const char *const prefixes[] = {"Param: ", "params.", "parameters.", "parameter_"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(column->header, prefixes[i]))
            return intern(column->header + strlen(prefixes[i]));
    return column->header;
}

static const char *cells_as_dimensions(const GPtrArray *columns, size_t row) {
    const char *dimensions = NULL;
    for (unsigned i = 0; i < columns->len; i++)
        dimensions = dimensions_add(dimensions, key_of(columns->pdata[i]),
                                    cells_text(columns->pdata[i], row));
    return dimensions;
}

/* The name's own text, then "/key=value" for each dimension. A first one that is a word stands
 * alone, as in "quick/size=1000". */
static Measurement name_result(const TablePlan *plan, size_t row, const char *variant) {
    const char *format = value_get_text(plan->entry, "title");
    const char *name = field_text(plan, plan->name, row);
    bool is_command =
        plan->name.column && text_is_one_of_any_case(plan->name.column->header, "command");
    Measurement named =
        measurement_new(place_of(plan, row), format ? format : plan->cells->form,
                        field_text(plan, plan->suite, row), is_command ? mask_command(name) : name);
    named.suite_counts = !format;
    named.is_own_table = !format;
    if (!text_equal(plan->cells->form, "JSON"))
        named.form = text_equal(plan->cells->form, "CSV") ? FORM_CSV : FORM_CONSOLE;
    parameters_find(&named, text_equal(format, "criterion"));
    if (named.name && plan->name.column && !named.dimensions && !format &&
        !header_names_benchmark(plan->name.column->header)) {
        named.family = PARAMETER_MARK;
        named.dimensions = dimensions_add(NULL, key_of(plan->name.column), named.name);
    }
    if (variant)
        parameters_append(&named, VARIANT_DIMENSION, variant);
    bool lacks_name = !named.name && (plan->name.column || plan->name.text) && !format;
    for (unsigned i = 0; i < plan->dimensions->len && !lacks_name; i++) {
        const CellColumn *column = plan->dimensions->pdata[i];
        parameters_append(&named, key_of(column), mask_paths(cells_text(column, row)));
    }
    for (unsigned i = 0; i < plan->other_dimensions->len; i++) {
        const CellColumn *column = plan->other_dimensions->pdata[i];
        named.dimensions =
            dimensions_add(named.dimensions, key_of(column), mask_paths(cells_text(column, row)));
    }
    named.settings = cells_as_dimensions(plan->settings, row);
    named.identity = cells_as_dimensions(plan->identity, row);
    if (!named.name && !lacks_name)
        named.name = named.family = file_stem(plan->cells->source);
    return named;
}

/* False after a warning. */
static bool name_run(const Result *result, Measurement *named) {
    const TablePlan *plan = result->plan;
    size_t row = result->rows[0];
    named->commit = field_text(plan, (Field){.column = plan->commit}, row);
    named->run = field_text(plan, (Field){.column = plan->run}, row);
    named->date = result->past->dates[cells_code(plan->date, row)];
    if (!plan->run && has_value(named->date))
        named->run = date_iso_text((gint64)named->date);
    if (cells_code(plan->date, row) && !has_value(named->date))
        source_skip_row(plan->cells->source, (long)named->line, "bad-date",
                        "'%s' is not a date such as 2024-01-31",
                        text_shorten(cells_text(plan->date, row), 40));
    else if (!named->run)
        source_skip_row(plan->cells->source, (long)named->line, "bad-row", "this row names no run");
    else
        return true;
    return false;
}

/* ---- Units and directions ---- */

static bool set_better(Measurement *measurement, const char *written) {
    g_autofree char *word = g_ascii_strdown(written, -1);
    word[strcspn(word, " _-")] = '\0';
    if (text_is_one_of(word, "lower|low|less|smaller|down|min|minimize|minimise"))
        measurement->better = LOWER;
    else if (text_is_one_of(word,
                            "higher|high|more|bigger|larger|greater|up|max|maximize|maximise"))
        measurement->better = HIGHER;
    else if (text_is_one_of(word, "neither|none|unknown|n/a|"))
        measurement->better = NULL;
    else
        return false;
    return true;
}

/* A unit that only a result's first row gives, or only the table's, holds for the later ones. */
static const char *unit_in_row(const Result *result, const Measure *measure, size_t row) {
    const CellColumn *column = measure->unit.column;
    if (!column || cells_code(column, row))
        return field_text(result->plan, measure->unit, row);
    bool is_given_once = column->codes->len == 1;
    return field_text(result->plan, measure->unit, is_given_once ? 0 : result->rows[0]);
}

/* How the numbers of one unit become those of a record. */
typedef struct {
    Measurement empty; /* with its metric, unit and direction */
    double times, over;
    const char *written;  /* the unit */
    unsigned better_code; /* of the cell that gave the direction */
    bool is_valid;
} Scale;

static Scale scale_of(const Result *result, const Measure *measure, const Measurement *named,
                      size_t row, const char *written) {
    const TablePlan *plan = result->plan;
    Unit unit = unit_parse(text_equal(written, CLOCK_UNIT) ? "s" : written);
    Scale scale = {.empty = *named,
                   .times = 1,
                   .over = 1,
                   .written = written,
                   .better_code = cells_code(measure->better.column, row),
                   .is_valid = true};
    Measurement *empty = &scale.empty;
    empty->line = (double)cells_line(plan->cells, row);
    measurement_convert(empty, text_equal(written, CLOCK_UNIT) ? "s" : written);
    if (measure->conversion == CONVERT_TIMES && unit.kind != UNIT_TIME) {
        empty->unit = unit.symbol;
    } else if (measure->conversion == CONVERT_ALL && has_value(unit_bytes(written))) {
        empty->unit = "B";
    } else if (measure->conversion == CONVERT_ALL && text_equal(written, "bit/s")) {
        empty->unit = "B/s";
    }
    if (unit.symbol) {
        UnitFactor factor =
            unit_factor(text_equal(written, CLOCK_UNIT) ? "s" : written, empty->unit);
        scale.times = factor.times;
        scale.over = factor.over;
    }
    const char *metric = field_text(plan, measure->metric, row);
    const char *better = field_text(plan, measure->better, row);
    if (metric)
        empty->metric = metric;
    if (!empty->better)
        empty->better = better_name(measure->usual_better);
    if (better && !set_better(empty, better)) {
        source_skip_row(plan->cells->source, (long)empty->line, "bad-row",
                        "'better' must be lower or higher, not '%s'", text_shorten(better, 40));
        scale.is_valid = false;
    }
    return scale;
}

/* ---- Values ---- */

static CellNumber number_in(const TablePlan *plan, CellColumn *column, size_t row) {
    if (!column)
        return (CellNumber){.value = NAN, .error = NAN};
    return cells_numbers(plan->cells, column)[cells_code(column, row)];
}

static Part centre_part(const TablePlan *plan, const Measure *measure, size_t row) {
    Part first = PARTS;
    for (Part part = PART_MEAN + 1; part-- > 0;)
        if (cells_code(measure->columns[part], row) &&
            !csv_spells_missing(cells_text(measure->columns[part], row)))
            first = part;
    return first;
}

/* A part's number in the record's unit. Times may each have a unit of their own. */
static double part_value(const TablePlan *plan, const Measure *measure, Part part, size_t row,
                         const Scale *scale) {
    CellNumber number = number_in(plan, measure->columns[part], row);
    bool has_given_unit = measure->unit.column || measure->unit.text;
    Unit own =
        unit_parse(number.unit || has_given_unit ? number.unit : measure->header_units[part]);
    if (own.kind == UNIT_TIME && text_equal(scale->empty.unit, "s"))
        return number.value * own.times / own.over;
    return number.value * scale->times / scale->over;
}

static bool is_list(const char *cell) {
    return *cell == '[';
}

static const Samples *scaled_samples(const char *list, const Scale *scale) {
    const Samples *written = samples_parse(list);
    g_autoptr(GArray) values = array_new(double);
    for (size_t i = 0; written && i < written->count; i++)
        array_push(values, &(double){written->values[i] * scale->times / scale->over});
    return samples_new(doubles(values), values->len);
}

/* A row that summarises repeats. A value with a spread beside it is their mean. */
static Measurement summary_of(const TablePlan *plan, const Measure *measure, size_t row,
                              const Scale *scale) {
    Measurement summary = scale->empty;
    summary.line = (double)cells_line(plan->cells, row);
    const char *cell = cells_text(measure->columns[PART_VALUE], row);
    if (is_list(cell))
        summary.samples = scaled_samples(cell, scale);
    summary.median = part_value(plan, measure, PART_MEDIAN, row, scale);
    summary.mean = part_value(plan, measure, PART_MEAN, row, scale);
    if (!has_value(summary.mean))
        summary.mean = part_value(plan, measure, PART_VALUE, row, scale);
    summary.sd = part_value(plan, measure, PART_SD, row, scale);
    summary.low = part_value(plan, measure, PART_MIN, row, scale);
    summary.high = part_value(plan, measure, PART_MAX, row, scale);
    summary.count = number_in(plan, measure->columns[PART_COUNT], row).value;
    double centre = has_value(summary.mean) ? summary.mean : summary.median;
    double error = part_value(plan, measure, PART_ERROR, row, scale);
    if (!has_value(error)) {
        Part part = centre_part(plan, measure, row);
        error = number_in(plan, measure->columns[part], row).error * scale->times / scale->over;
    }
    if (error >= 0 && !has_value(summary.low + summary.high)) {
        summary.low = centre - error;
        summary.high = centre + error;
    }
    return summary;
}

static bool is_lone_sample(const Measure *measure, size_t row, CellNumber number) {
    for (Part part = PART_VALUE + 1; part < PARTS; part++)
        if (cells_code(measure->columns[part], row))
            return false;
    return !has_value(number.error) && !is_list(cells_text(measure->columns[PART_VALUE], row));
}

static void flush_samples(const Result *result, const Scale *scale, GArray *samples) {
    if (!samples->len)
        return;
    Measurement measurement = scale->empty;
    measurement.samples = samples_new(doubles(samples), samples->len);
    measurement_add(result->plan->cells->source, result->records, &measurement);
    g_array_set_size(samples, 0);
}

static const char *failure_in_row(const TablePlan *plan, size_t row) {
    const char *text = field_text(plan, plan->failure, row);
    if (!text || text_is_one_of_any_case(text, "0|false"))
        return NULL;
    if (!plan->guesses_failure)
        return mask_command(text);
    if (has_value(number_parse(text)))
        return intern_printf("it exited with status %s", text);
    return csv_spells_failure(text) ? intern_printf("its status is %s", text) : NULL;
}

static const char *failure_of(const Result *result, const Measure *measure) {
    const TablePlan *plan = result->plan;
    const CellColumn *column = measure_column(measure);
    const CellNumber *numbers = cells_numbers(plan->cells, (CellColumn *)column);
    bool has_failures = plan->failure.column || plan->failure.text;
    for (size_t i = 0; i < result->count; i++) {
        size_t row = result->rows[i];
        if (has_failures && failure_in_row(plan, row))
            return failure_in_row(plan, row);
        if (!has_value(numbers[cells_code(column, row)].value) &&
            csv_spells_failure(cells_text(column, row)))
            return intern_printf("its value is given as %s", cells_text(column, row));
    }
    return NULL;
}

/* Samples of one unit and direction become one record, so that a long table stays small. */
static void add_measure(const Result *result, const Measure *measure, const Measurement *named) {
    const TablePlan *plan = result->plan;
    Source *source = plan->cells->source;
    g_autoptr(GArray) samples = array_new(double);
    Scale scale = {0};
    const char *failure = failure_of(result, measure);
    ptrdiff_t index = measure - &g_array_index(plan->measures, Measure, 0);
    const bool *filtered = result->filtered->pdata[index];
    bool is_only_measure = plan->measures->len == 1 && !value_get(plan->entry, "title");
    for (size_t i = 0; i < result->count; i++) {
        size_t row = result->rows[i];
        if (filtered && filtered[row])
            continue;
        Part part = centre_part(plan, measure, row);
        if (part == PARTS && !is_only_measure && !(failure && index == 0))
            continue;
        CellNumber number = number_in(plan, part < PARTS ? measure->columns[part] : NULL, row);
        const char *unit = number.unit ? number.unit : unit_in_row(result, measure, row);
        if (!unit)
            unit = measure->header_units[part < PARTS ? part : PART_VALUE];
        if (!scale.is_valid || unit != scale.written ||
            cells_code(measure->better.column, row) != scale.better_code) {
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
        double value = number.value * scale.times / scale.over;
        if (part < PARTS && !is_lone_sample(measure, row, number)) {
            Measurement summary = summary_of(plan, measure, row, &scale);
            measurement_add(source, result->records, &summary);
        } else if (value >= 0 && value < NUMBER_LIMIT) {
            array_push(samples, &value);
        } else {
            Measurement doubtful = scale.empty;
            doubtful.line = (double)cells_line(plan->cells, row);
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
    for (unsigned i = 0; i < plan->unexplained->len; i++) {
        const CellColumn *column = plan->unexplained->pdata[i];
        if (!row_groups_vary(groups, column))
            continue;
        diag_warn(plan->cells->source->diagnostics, "pooled-rows",
                  (Place){plan->cells->source->path, 0},
                  "some rows count as repeats, though they differ in the column %s",
                  text_shorten(column->header, 40))
            ->hint = "list the file's dimensions in inputs.tables; 'benchfolio inspect FILE' "
                     "prints an entry to correct";
        return;
    }
}

/* A name that was typed in two ways, such as "Base" and "base.", splits a result in two. */
static void warn_of_spellings(const TablePlan *plan, const CellColumn *column) {
    enum { SHORTEST_NAME = 3 };
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned code = 1; column && code < column->texts->len; code++) {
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
        diag_warn(plan->cells->source->diagnostics, "two-spellings",
                  (Place){plan->cells->source->path, 0},
                  "'%s' and '%s' in the column %s count as different",
                  text_shorten(mask_command(earlier), 40), text_shorten(mask_command(text), 40),
                  text_shorten(column->header, 40))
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
    g_autofree bool *left_out = table_find_left_out(plan);
    g_autoptr(GPtrArray) filtered = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH (const Measure, measure, plan->measures)
        g_ptr_array_add(filtered,
                        measure->where ? table_apply_filters(plan->cells, measure->where) : NULL);
    for (unsigned i = 0; i < plan->dimensions->len; i++)
        cells_respell_numbers(plan->cells, plan->dimensions->pdata[i]);
    g_autofree unsigned *rows = row_groups_order(groups);
    size_t kept = 0;
    for (size_t i = 0; i < groups->rows; i++)
        if (!left_out[rows[i]])
            rows[kept++] = rows[i];
    for (size_t start = 0, end = 0; start < kept; start = end) {
        while (end < kept && groups->of_row[rows[end]] == groups->of_row[rows[start]])
            end++;
        add_result(&(Result){plan, past, records, rows + start, end - start, filtered});
    }
    measurements_tell_apart(records);
}
