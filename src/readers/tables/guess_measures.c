/* Finds the measures of a table by its headers, and joins each one's statistics. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/tabular.h"
#include "readers/tables/guess_variants.h"
#include "stats/summary.h"

#include <string.h>

/* Alone in a header and beside a mean or a median, these describe how the runs went. */
#define STATISTIC_WORDS "mad|iqr|total|sum|range|variance|var"

/* The first row that has a number; the table's length if none has. */
static size_t first_number_row(const TypedColumn *column) {
    size_t row = 0;
    while (row < column->length && !has_value(typed_number(column, row)))
        row++;
    return row;
}

/* A column "time" may say when: as 20240131235959, or in seconds or finer since 1970. */
static bool holds_time_stamps(const MeasureColumn *candidate) {
    size_t row = first_number_row(candidate->column);
    Unit unit = candidate->header.unit;
    if (!text_is_one_of(candidate->header.words, "time|") || row == candidate->column->length ||
        unit.kind == UNIT_RATE || unit.kind == UNIT_SIZE)
        return false;
    double seconds = typed_number(candidate->column, row);
    if (unit.kind != UNIT_TIME && seconds > 2e13 && seconds < 2.1e13)
        return true;
    if (unit.kind == UNIT_TIME)
        seconds *= unit.times / unit.over;
    for (int i = 0; unit.kind != UNIT_TIME && i < 3 && seconds > 1e12; i++)
        seconds /= 1000;
    return seconds > 1.4e9 && seconds < 2.2e9;
}

/* In "Socket(s)" the bracket is a plural. "CPU(s)" may be seconds, but then has fractions. */
static bool counts_things(const TypedColumn *column) {
    return strstr(column->about.id, "(s)") && !column_has_fractions(column) &&
           g_regex_match_simple("\\b(cpu|gpu|socket|core|thread|node|cluster|worker|client|file|"
                                "item|row|record|job|task|error|device|disk)\\(s\\)",
                                column->about.id, G_REGEX_CASELESS, 0);
}

/* A size before the first time or rate is what was varied, unless it is called memory. */
static bool is_setting(const MeasureColumn *candidate, bool precedes_timings) {
    const Header *header = &candidate->header;
    if (header_names_setting(header))
        return true;
    bool is_memory = header_has_word(header->words, "memory|mem|rss|maxrss|heap|peak|allocated|"
                                                    "alloc|footprint|binary|compressed|used");
    return header->unit.kind == UNIT_SIZE && precedes_timings && !is_memory;
}

/* Cells such as "12 ms" make a measure of any header but a parameter's. */
static void take_unit_from_cells(MeasureColumn *candidate) {
    size_t row = first_number_row(candidate->column);
    Unit unit =
        unit_parse(row < candidate->column->length ? typed_unit(candidate->column, row) : NULL);
    if (candidate->header.unit.symbol || unit.better == BETTER_NEITHER ||
        header_names_parameter(&candidate->header))
        return;
    candidate->header.unit = unit;
    candidate->header.better = unit.better;
    candidate->header.is_measure = true;
}

static bool has_only_failed_runs(const TablePlan *plan) {
    for (size_t row = 0; row < file_table_length(plan->file); row++)
        if (!typed_code(plan->failure.column, row))
            return false;
    return file_table_length(plan->file) > 0;
}

/* Structure outranks words: a latency may have been injected. */
static void find_set_measures(TablePlan *plan, GArray *candidates) {
    const MeasureColumn *last = NULL;
    ARRAY_FOREACH (const MeasureColumn, candidate, candidates)
        last = candidate->header.is_measure ? candidate : last;
    for (MeasureColumn *candidate = (MeasureColumn *)(void *)candidates->data;
         last && candidate < last; candidate++) {
        if (!candidate->header.is_measure)
            continue;
        const char *rule = candidate->header.statistic == HEADER_PLAIN
                               ? plan_rule_that_sets(plan, candidate->column, last->column)
                               : NULL;
        if (!rule)
            return;
        candidate->header.is_measure = false;
        candidate->is_taken = true;
        candidate->column->about.role = ROLE_KEY;
        g_hash_table_insert(plan->set_by, candidate->column, (gpointer)rule);
    }
}

/* As size_bytes is in JSON, before or after the times. */
static bool is_recurring_size(const TablePlan *plan, const MeasureColumn *candidate) {
    const TypedColumn *column = candidate->column;
    return candidate->header.unit.kind == UNIT_SIZE && header_names_parameter(&candidate->header) &&
           column_is_set_in_any_place(plan->file, column) && typed_is_round(column) &&
           2 * (size_t)column_count_values(column) <= column->length;
}

static double median_of(const TypedColumn *column) {
    g_autoptr(GArray) values = typed_values(column, NULL, column->length);
    return stats_median(doubles(values), values->len);
}

/* Whether two headers differ in an inner "runtime" alone, and their columns have like values. */
static bool are_like_names(const MeasureColumn *own, const MeasureColumn *other) {
    g_auto(GStrv) own_words = g_strsplit(own->header.words, " ", -1);
    g_auto(GStrv) other_words = g_strsplit(other->header.words, " ", -1);
    int place = words_differ_at(own_words, other_words);
    return place > 0 && own_words[place + 1] && text_equal(own_words[place], "runtime") &&
           fabs(log2(median_of(own->column) / median_of(other->column))) < 1;
}

/* Beside "FastBuildDebug", the "Runtime" of "FastRuntimeDebug" is a part of a name. */
static void find_names_among_measures(GArray *candidates) {
    enum { MOST_COMPARED = 100 };
    ARRAY_FOREACH (MeasureColumn, own, candidates) {
        if (!own->header.is_measure || own->header.unit.symbol || candidates->len > MOST_COMPARED)
            continue;
        ARRAY_FOREACH (const MeasureColumn, other, candidates)
            if (other->column->about.role != ROLE_MEASURE && are_like_names(own, other))
                own->header.is_measure = false;
    }
}

static GArray *list_candidates(TablePlan *plan) {
    bool may_be_empty = has_only_failed_runs(plan);
    GArray *candidates = array_new(MeasureColumn);
    TYPED_FOREACH (column, plan->file->table) {
        if (plan_uses(plan, column) || column->is_from_path ||
            file_table_is_context(plan->file, column) || counts_things(column) ||
            !(may_be_empty ? typed_holds_numbers(column) : column_holds_numbers(column)))
            continue;
        MeasureColumn candidate = {.column = column, .header = header_parse(column->about.id)};
        take_unit_from_cells(&candidate);
        if (!holds_time_stamps(&candidate))
            array_push(candidates, &candidate);
    }
    find_names_among_measures(candidates);
    find_set_measures(plan, candidates);
    bool has_timing = false, precedes_timings = true;
    ARRAY_FOREACH (const MeasureColumn, candidate, candidates)
        has_timing |= candidate->header.is_measure && candidate->header.unit.kind != UNIT_SIZE &&
                      !header_names_setting(&candidate->header);
    ARRAY_FOREACH (MeasureColumn, candidate, candidates) {
        Header *header = &candidate->header;
        bool is_varied = has_timing ? precedes_timings
                                    : header_names_parameter(header) &&
                                          candidate + 1 < ARRAY_END(MeasureColumn, candidates);
        if (is_setting(candidate, is_varied || (has_timing && is_recurring_size(plan, candidate))))
            header->is_measure = false;
        precedes_timings &= !header->is_measure;
    }
    return candidates;
}

static MeasurePart part_of(HeaderStatistic statistic) {
    static const MeasurePart parts[] = {
        [HEADER_PLAIN] = PART_VALUE, [HEADER_MEAN] = PART_MEAN,   [HEADER_MEDIAN] = PART_MEDIAN,
        [HEADER_SD] = PART_SD,       [HEADER_ERROR] = PART_ERROR, [HEADER_MIN] = PART_MIN,
        [HEADER_MAX] = PART_MAX,     [HEADER_PERCENTILE] = PARTS};
    return parts[statistic];
}

/* A statistic without a subject, such as "stddev", belongs to the measure that it stands by. */
static bool can_join(const MeasureColumn *centre, const MeasureColumn *other, bool is_adjacent) {
    Unit own = other->header.unit, wanted = centre->header.unit;
    bool units_agree = !own.symbol || text_equal(own.symbol, wanted.symbol) ||
                       (own.kind == UNIT_TIME && wanted.kind == UNIT_TIME);
    if (!units_agree || other->is_taken || other->header.statistic == HEADER_PLAIN ||
        other->header.statistic == HEADER_PERCENTILE)
        return false;
    if (centre->header.statistic == HEADER_PLAIN && is_centre(other))
        return false;
    /* A bare "error" beside a time may as well be that of the computed answer. */
    if (other->header.statistic == HEADER_ERROR && !*other->header.subject && !own.symbol)
        return is_adjacent && centre->header.statistic != HEADER_PLAIN;
    return other->header.subject == centre->header.subject ||
           (!*other->header.subject && is_adjacent);
}

static void take(TablePlan *plan, Measure *measure, MeasurePart part, MeasureColumn *candidate) {
    measure->columns[part] = plan_use(plan, candidate->column);
    candidate->is_taken = true;
}

static void join_statistics(TablePlan *plan, Measure *measure, const MeasureColumn *centre,
                            const GArray *candidates) {
    bool is_adjacent = true;
    ARRAY_FOREACH (MeasureColumn, other, candidates) {
        if (other > centre && !other->is_taken && *other->header.subject &&
            other->header.subject != centre->header.subject)
            is_adjacent = false;
        MeasurePart part = part_of(other->header.statistic);
        if (part != PART_VALUE && can_join(centre, other, is_adjacent) && !measure->columns[part])
            take(plan, measure, part, other);
    }
}

static void add_measure(TablePlan *plan, MeasureColumn *centre, const GArray *candidates,
                        GPtrArray *centres) {
    const Header *header = &centre->header;
    Measure measure = {.usual_better = header->better, .conversion = CONVERT_TIMES};
    take(plan, &measure, is_centre(centre) ? part_of(header->statistic) : PART_VALUE, centre);
    if (is_centre(centre))
        join_statistics(plan, &measure, centre, candidates);
    measure.metric.text =
        metric_of_header(is_centre(centre) ? header->subject : header->words, header->unit);
    ARRAY_FOREACH (const Measure, other, plan->measures)
        if (text_equal(other->metric.text, measure.metric.text))
            measure.metric.text = centre->column->about.id;
    array_push(plan->measures, &measure);
    g_ptr_array_add(centres, centre);
}

static bool is_bare_statistic(const MeasureColumn *candidate) {
    return candidate->header.statistic != HEADER_PLAIN && !*candidate->header.subject;
}

/* In a document, a mean beside its spread and range was measured, though no word says of what. */
static void take_bare_statistics(GArray *candidates) {
    enum { LEAST_STATISTICS = 3 };
    int count = 0;
    ARRAY_FOREACH (const MeasureColumn, candidate, candidates) {
        if (candidate->header.is_measure)
            return;
        count += is_bare_statistic(candidate);
    }
    ARRAY_FOREACH (MeasureColumn, candidate, candidates)
        candidate->header.is_measure =
            count >= LEAST_STATISTICS && is_bare_statistic(candidate) && is_centre(candidate);
}

/* They are shown after the measures, and not judged. */
static void set_statistics_aside(TablePlan *plan, GArray *candidates, GPtrArray *aside) {
    bool has_centre = false;
    ARRAY_FOREACH (const MeasureColumn, candidate, candidates)
        has_centre |=
            is_bare_statistic(candidate) && is_centre(candidate) && candidate->header.is_measure;
    ARRAY_FOREACH (MeasureColumn, candidate, candidates) {
        if (has_centre && candidate->header.is_measure &&
            text_is_one_of(candidate->header.words, STATISTIC_WORDS)) {
            plan_use_by(plan, candidate->column, "statistic: it describes the runs");
            candidate->is_taken = true;
            g_ptr_array_add(aside, candidate);
        }
    }
}

/* "CPU time" in one log and "GPU time" in another are the same metric, but "Setup time" is not. */
static void name_lone_time(TablePlan *plan, const GPtrArray *centres) {
    const Header *header = &((const MeasureColumn *)centres->pdata[0])->header;
    g_auto(GStrv) words = g_strsplit(header->words, " ", -1);
    for (char **word = words; *word; word++)
        if (text_is_one_of(*word, ASPECT_WORDS) &&
            !text_is_one_of(*word, "time|elapsed|duration|runtime|wall|total|run|exec"))
            return;
    if (centres->len == 1 && header->unit.kind == UNIT_TIME && header->statistic == HEADER_PLAIN &&
        header_has_word(header->words, "time|elapsed|duration|runtime|took"))
        g_array_index(plan->measures, Measure, 0).metric.text = "time";
}

/* Among four or more names, one such as Heap may be a word for a measure by chance. */
static bool are_names_of_variants(const GPtrArray *headers) {
    enum { LEAST_VARIANTS = 3 };
    unsigned measures = 0;
    for (unsigned i = 1; i < headers->len; i++) {
        Header header = header_parse(headers->pdata[i]);
        measures += header.is_measure;
        if (header.unit.symbol || header.statistic != HEADER_PLAIN ||
            (header.is_measure && !text_is_one_of(header.words, "heap|memory|mem")) ||
            header_has_word(header.words, "speedup|efficiency|ratio|fraction"))
            return false;
    }
    return headers->len > LEAST_VARIANTS + measures && measures <= 1;
}

bool headers_are_matrix(const GPtrArray *headers) {
    const char *first = headers->len ? headers->pdata[0] : "";
    return text_is_one_of_any_case(
               first + strspn(first, "# "),
               "threads|nthreads|ranks|nodes|procs|processes|cores|workers|gpus") &&
           are_names_of_variants(headers);
}

/* A column for each variant, after one that was set. No header says what was measured, so it has no
 * direction. */
static bool take_matrix(TablePlan *plan, const GArray *candidates) {
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    ARRAY_FOREACH (const MeasureColumn, candidate, candidates) {
        if (headers->len ? !column_has_fractions(candidate->column)
                         : candidate->header.is_measure || !typed_is_round(candidate->column))
            return false;
        g_ptr_array_add(headers, (gpointer)candidate->column->about.id);
    }
    bool is_whole_table = headers->len == plan->file->table->columns->len;
    if (!headers_are_matrix(headers) &&
        (plan->file->is_gathered || !is_whole_table || !are_names_of_variants(headers)))
        return false;
    for (unsigned i = 1; i < candidates->len; i++) {
        TypedColumn *column = g_array_index(candidates, MeasureColumn, i).column;
        Measure measure = {.metric.text = "value", .variant = column->about.id};
        measure.columns[PART_VALUE] =
            plan_use_by(plan, column, "matrix: one of several variants over a count");
        array_push(plan->measures, &measure);
    }
    return true;
}

/* A log's labels are more often phases than variants, unless they say "serial" or "CPU" and "GPU".
 */
static bool labels_name_rivals(const GPtrArray *centres) {
    bool has_cpu = false, has_gpu = false, has_serial = false;
    POINTERS_FOREACH (const MeasureColumn, centre, centres) {
        const char *words = centre->header.words;
        has_cpu |= header_has_word(words, "cpu");
        has_gpu |= header_has_word(words, "gpu|cuda");
        has_serial |= header_has_word(words, "serial|sequential|naive|baseline");
    }
    return centres->len > 1 && (has_serial || (has_cpu && has_gpu));
}

static void take_measures(TablePlan *plan, GArray *candidates, GPtrArray *centres) {
    ARRAY_FOREACH (MeasureColumn, candidate, candidates)
        if (!candidate->is_taken && candidate->header.is_measure && is_centre(candidate))
            add_measure(plan, candidate, candidates, centres);
    ARRAY_FOREACH (MeasureColumn, candidate, candidates) {
        HeaderStatistic statistic = candidate->header.statistic;
        bool is_spread = statistic == HEADER_SD || statistic == HEADER_ERROR;
        if (!candidate->is_taken && candidate->header.is_measure && !is_spread)
            add_measure(plan, candidate, candidates, centres);
    }
    if (!centres->len)
        return;
    if (text_equal(plan->file->form, LOG_FORM) && !labels_name_rivals(centres))
        name_lone_time(plan, centres);
    else if (!file_table_find(plan->file, VARIANT_DIMENSION))
        plan_guess_variants(plan, centres);
}

void plan_guess_measures(TablePlan *plan) {
    g_autoptr(GArray) candidates = list_candidates(plan);
    g_autoptr(GPtrArray) centres = g_ptr_array_new();
    g_autoptr(GPtrArray) aside = g_ptr_array_new();
    if (plan->file->is_gathered)
        take_bare_statistics(candidates);
    set_statistics_aside(plan, candidates, aside);
    if (!take_matrix(plan, candidates))
        take_measures(plan, candidates, centres);
    const char *better = value_get_text(plan->entry, "better");
    ARRAY_FOREACH (Measure, measure, plan->measures) {
        measure->better.text = better;
        measure->unit.text = value_get_text(plan->entry, "unit");
    }
    for (unsigned i = 0; i < aside->len; i++) {
        add_measure(plan, aside->pdata[i], candidates, centres);
        g_array_index(plan->measures, Measure, plan->measures->len - 1).better.text = SHOWN_ONLY;
    }
}

void plan_guess_further_measures(TablePlan *plan) {
    const Measure first = g_array_index(plan->measures, Measure, 0);
    g_autoptr(GArray) candidates = list_candidates(plan);
    g_autoptr(GPtrArray) centres = g_ptr_array_new();
    GHashTable *places = plan->file->table->indexes_by_id;
    ARRAY_FOREACH (MeasureColumn, candidate, candidates) {
        const Header *header = &candidate->header;
        if (count_of(places, candidate->column->about.id) <
                count_of(places, measure_column(&first)->about.id) ||
            !header->is_measure || header->statistic != HEADER_PLAIN ||
            header_names_parameter(header) || text_is_one_of(header->words, "time|"))
            continue;
        if (!first.metric.column)
            add_measure(plan, candidate, candidates, centres);
        else if (plan->purpose != PLAN_FOR_FIGURES)
            diag_warn(plan->file->source->diagnostics, "unread-column",
                      (Place){plan->file->source->path, 0}, "the column %s is not read",
                      text_shorten(candidate->column->about.id, 60))
                ->hint = "give its values rows of their own, with a metric and a unit";
    }
}

void plan_take_last_number(TablePlan *plan) {
    Measure measure = {.unit.text = value_get_text(plan->entry, "unit"),
                       .better.text = value_get_text(plan->entry, "better")};
    TYPED_FOREACH (column, plan->file->table)
        if (!plan_uses(plan, column) && !column->is_from_path && column_holds_numbers(column))
            measure.columns[PART_VALUE] = column;
    if (plan_use(plan, measure.columns[PART_VALUE]))
        array_push(plan->measures, &measure);
}
