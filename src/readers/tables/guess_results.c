/* Whether a table with measures in its headers is results at all. */
#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

#include <string.h>

/* A header of only these words, with a unit, is a result however round its number is. */
#define RESULT_WORDS                                                                               \
    "time|times|elapsed|latency|latencies|runtime|wall|walltime|took|throughput|exec|execution|"   \
    "run|total|cpu|real|mean|avg|average|median|p50|p90|p95|p99"

#define GAUGE_WORDS                                                                                \
    "power|temp|temperature|util|utilization|utilisation|usage|clock|clocks|fan|voltage|load"

static bool is_plain_result(const Header *header, size_t rows) {
    return header_has_only_words(header->words,
                                 rows > 2 ? RESULT_WORDS "|duration" : RESULT_WORDS) &&
           (*header->words || header->unit.kind == UNIT_RATE);
}

static bool lists_samples(const TypedColumn *column) {
    const char *first = typed_first_text(column);
    return *first == '[' && strchr(first, '.');
}

/* The unit of a measure's first value. */
static Unit first_unit(const TablePlan *plan, const Measure *measure) {
    const TypedColumn *column = measure_column(measure);
    const char *given = field_text(plan, measure->unit, 0);
    size_t row = 0;
    while (row + 1 < column->length && typed_is_missing(column, row))
        row++;
    return unit_parse(given ? given : typed_unit(column, row));
}

/* A configuration has sizes, limits and round times. */
static bool was_measured(const TablePlan *plan, const Measure *measure) {
    const TypedColumn *column = measure_column(measure);
    Header header = header_parse(column->about.id);
    UnitKind kind = first_unit(plan, measure).kind;
    if (text_equal(measure->better.text, SHOWN_ONLY) || kind == UNIT_SIZE)
        return false;
    bool is_unround = !typed_is_round(column) || lists_samples(column);
    if (kind == UNIT_UNKNOWN || kind == UNIT_OTHER) {
        bool is_named = header.is_measure && !header_has_word(header.words, "memory|mem|heap");
        bool is_statistic = measure->columns[PART_SD] && column->length > 1;
        return is_unround && column_has_fractions(column) && (is_named || is_statistic);
    }
    bool has_failed = typed_code(plan->failure.column, 0) != 0;
    bool is_logged_time =
        text_equal(plan->file->form, LOG_FORM) &&
        (!*header.words || header_has_word(header.words, "time|elapsed|took|duration"));
    return is_unround || has_failed || is_logged_time || measure->unit.column ||
           is_plain_result(&header, column->length);
}

bool plan_shows_results(const TablePlan *plan) {
    if (plan->entry || !plan->file->is_gathered)
        return true;
    ARRAY_FOREACH (const Measure, measure, plan->measures)
        if (file_table_length(plan->file) && was_measured(plan, measure))
            return true;
    return false;
}

/* Time stamps, or seconds from the start. */
static bool is_clock(const TypedColumn *column) {
    Header header = header_parse(column->about.id);
    if (header_has_word(header.words, "timestamp|stamp|datetime|ts"))
        return true;
    if (!typed_holds_numbers(column))
        return column_holds_time_stamps(column);
    for (size_t row = 1; row < column->length; row++)
        if (!(typed_number(column, row) >= typed_number(column, row - 1)))
            return false;
    bool starts_at_zero = typed_number(column, 0) <= typed_number(column, 1) / 2;
    bool is_named = text_is_one_of(header.words, "time|t|elapsed|elapsed time|") ||
                    header_has_word(header.words, "since");
    return is_named && header.is_measure && (starts_at_zero || typed_number(column, 0) > 1e9);
}

/* Whether the column tells apart anything but the devices that are watched. */
static bool names_cases(const TypedColumn *column) {
    if (!column || column_count_values(column) < 2)
        return false;
    Header header = header_parse(column->about.id);
    if (header_has_word(header.words, "gpu|device|cpu|core|node|host|card|pstate|" GAUGE_WORDS))
        return false;
    return !typed_holds_numbers(column) || header_names_parameter(&header);
}

static bool has_gauge(const TypedTable *table) {
    TYPED_FOREACH (column, table) {
        Header header = header_parse(column->about.id);
        bool is_share = text_is_one_of(header.words, "cpu|gpu") &&
                        g_str_has_suffix(typed_first_text(column), "%");
        if (is_share || header.unit.kind == UNIT_OTHER ||
            header_has_word(header.words, GAUGE_WORDS))
            return true;
    }
    return false;
}

bool plan_shows_monitor(const TablePlan *plan) {
    enum { LEAST_SAMPLES = 3, LEAST_SAMPLES_OF_MEMORY = 20, LEAST_SAMPLES_WITH_NAMES = 200 };
    const TypedTable *table = plan->file->table;
    const TypedColumn *clock = table->columns->pdata[0];
    /* The time since the last sample may stand before the clock. */
    if (table->columns->len > 2 && text_is_one_of_any_case(clock->about.id, "delta|dt"))
        clock = table->columns->pdata[1];
    /* A long log of gauges may note what was running. */
    bool may_name_cases = table->length >= LEAST_SAMPLES_WITH_NAMES && has_gauge(table);
    if (table->length < LEAST_SAMPLES || !is_clock(clock) ||
        (names_cases(plan->name.column) && !may_name_cases))
        return false;
    /* No result takes no time, so a table that starts at 0 is a timeline whatever it holds. */
    bool is_timeline = typed_number(table->columns->pdata[0], 0) == 0;
    if (is_timeline && has_gauge(table) && !names_cases(plan->name.column))
        return true;
    POINTERS_FOREACH (const TypedColumn, column, plan->dimensions)
        if (!may_name_cases && names_cases(column) && !(is_timeline && typed_holds_numbers(column)))
            return false;
    ARRAY_FOREACH (const Measure, measure, plan->measures) {
        const TypedColumn *column = measure_column(measure);
        const char *words = header_parse(column->about.id).words;
        bool is_memory = first_unit(plan, measure).kind == UNIT_SIZE ||
                         header_has_word(words, "memory|mem|rss|heap");
        if (column != clock && !text_equal(measure->better.text, SHOWN_ONLY) &&
            (!is_memory || header_has_word(words, "peak|max|maxrss")))
            return false;
    }
    return has_gauge(table) || table->length >= LEAST_SAMPLES_OF_MEMORY;
}
