/* Finds the measures of a table by its headers, and joins each one's statistics. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

#include <string.h>

/* Headers that differ in one of these words are different measures, not variants of one. */
#define ASPECT_WORDS                                                                               \
    "time|latency|duration|elapsed|runtime|throughput|bandwidth|memory|rss|heap|peak|best|worst|"  \
    "user|sys|system|real|wall|total|compute|network|disk|io|idle|wait|comm|communication|setup|"  \
    "init|build|compile|link|run|exec|load|read|write|send|recv|encode|decode|compress|"           \
    "decompress|forward|backward|prefill|insert|lookup|delete|parse|copy|transfer|other|"          \
    "overhead|jitter|ttft|tpot|itl|input|output|train|eval|startup|kernel|h2d|d2h|min|max|"        \
    "algbw|busbw|e2e|e2el"

/* Headers that share one of these words are the parts of one run. */
#define PART_WORDS "routine|routines|phase|phases|stage|stages|breakdown|timer|timers|profile"

typedef struct {
    TypedColumn *column;
    Header header;
    bool is_taken;
} Candidate;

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
static bool holds_time_stamps(const Candidate *candidate) {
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
static bool is_setting(const Candidate *candidate, bool precedes_timings) {
    const Header *header = &candidate->header;
    if (header_names_setting(header))
        return true;
    bool is_memory = header_has_word(header->words, "memory|mem|rss|maxrss|heap|peak|allocated|"
                                                    "alloc|footprint|binary|compressed|used");
    return header->unit.kind == UNIT_SIZE && precedes_timings && !is_memory;
}

/* Cells such as "12 ms" make a measure of any header but a parameter's. */
static void take_unit_from_cells(Candidate *candidate) {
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
    const Candidate *last = NULL;
    ARRAY_FOREACH (const Candidate, candidate, candidates)
        last = candidate->header.is_measure ? candidate : last;
    for (Candidate *candidate = (Candidate *)(void *)candidates->data; last && candidate < last;
         candidate++) {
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

static GArray *list_candidates(TablePlan *plan) {
    bool may_be_empty = has_only_failed_runs(plan);
    GArray *candidates = array_new(Candidate);
    for (unsigned i = 0; i < plan->file->table->columns->len; i++) {
        TypedColumn *column = plan->file->table->columns->pdata[i];
        if (plan_uses(plan, column) || column->is_from_path ||
            file_table_is_context(plan->file, column) || counts_things(column) ||
            !(may_be_empty ? typed_holds_numbers(column) : column_holds_numbers(column)))
            continue;
        Candidate candidate = {.column = column, .header = header_parse(column->about.id)};
        take_unit_from_cells(&candidate);
        if (!holds_time_stamps(&candidate))
            array_push(candidates, &candidate);
    }
    find_set_measures(plan, candidates);
    bool has_timing = false, precedes_timings = true;
    ARRAY_FOREACH (const Candidate, candidate, candidates)
        has_timing |= candidate->header.is_measure && candidate->header.unit.kind != UNIT_SIZE;
    ARRAY_FOREACH (Candidate, candidate, candidates) {
        Header *header = &candidate->header;
        bool is_varied = has_timing ? precedes_timings
                                    : header_names_parameter(header) &&
                                          candidate + 1 < ARRAY_END(Candidate, candidates);
        if (is_setting(candidate, is_varied))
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

static bool is_centre(const Candidate *candidate) {
    return part_of(candidate->header.statistic) <= PART_MEAN;
}

/* A statistic without a subject, such as "stddev", belongs to the measure that it stands by. */
static bool can_join(const Candidate *centre, const Candidate *other, bool is_adjacent) {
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

static void take(TablePlan *plan, Measure *measure, MeasurePart part, Candidate *candidate) {
    measure->columns[part] = plan_use(plan, candidate->column);
    candidate->is_taken = true;
}

static void join_statistics(TablePlan *plan, Measure *measure, const Candidate *centre,
                            const GArray *candidates) {
    bool is_adjacent = true;
    ARRAY_FOREACH (Candidate, other, candidates) {
        if (other > centre && !other->is_taken && *other->header.subject &&
            other->header.subject != centre->header.subject)
            is_adjacent = false;
        MeasurePart part = part_of(other->header.statistic);
        if (part != PART_VALUE && can_join(centre, other, is_adjacent) && !measure->columns[part])
            take(plan, measure, part, other);
    }
}

static const char *usual_metric(Unit unit) {
    if (unit.kind == UNIT_TIME)
        return "time";
    if (unit.kind == UNIT_RATE)
        return unit.better == BETTER_HIGHER ? "throughput" : unit.symbol;
    if (unit.kind == UNIT_SIZE && text_equal(unit.base, "B"))
        return "size";
    return unit.symbol ? unit.symbol : "value";
}

static const char *metric_of(const char *words, Unit unit) {
    if (!*words)
        return usual_metric(unit);
    return intern_take(g_strdelimit(g_strdup(words), " ", '_'));
}

static void add_measure(TablePlan *plan, Candidate *centre, const GArray *candidates,
                        GPtrArray *centres) {
    const Header *header = &centre->header;
    Measure measure = {.usual_better = header->better, .conversion = CONVERT_TIMES};
    take(plan, &measure, is_centre(centre) ? part_of(header->statistic) : PART_VALUE, centre);
    if (is_centre(centre))
        join_statistics(plan, &measure, centre, candidates);
    measure.metric.text =
        metric_of(is_centre(centre) ? header->subject : header->words, header->unit);
    ARRAY_FOREACH (const Measure, other, plan->measures)
        if (text_equal(other->metric.text, measure.metric.text))
            measure.metric.text = centre->column->about.id;
    array_push(plan->measures, &measure);
    g_ptr_array_add(centres, centre);
}

/* The subject's words, in which a name such as "ClickHouse" is one. */
static GStrv subject_words(const Candidate *candidate) {
    const char *subject = candidate->header.subject;
    g_auto(GStrv) parts = g_strsplit(subject, " ", -1);
    g_autoptr(GString) joined = g_string_new(parts[0]);
    for (int i = 1; parts[0] && parts[i]; i++) {
        g_autofree char *pair = g_strconcat(parts[i - 1], parts[i], NULL);
        bool is_one_name = strcasestr(candidate->column->about.id, pair) &&
                           !text_is_one_of(parts[i - 1], ASPECT_WORDS) &&
                           !text_is_one_of(parts[i], ASPECT_WORDS);
        g_string_append_printf(joined, "%s%s", is_one_name ? "" : " ", parts[i]);
    }
    return g_strsplit(joined->str, " ", -1);
}

/* The place of the one word in which two subjects differ, or -1. */
static int differing_word(GStrv a, GStrv b) {
    int place = -1;
    for (int i = 0; a[i] || b[i]; i++) {
        if (!a[i] || !b[i])
            return -1;
        if (g_str_equal(a[i], b[i]))
            continue;
        if (place >= 0)
            return -1;
        place = i;
    }
    return place;
}

/* "setup", or "socket1" */
static bool names_part(const char *word) {
    return text_is_one_of(word, ASPECT_WORDS) ||
           (strpbrk(word, G_CSET_DIGITS) &&
            text_is_one_of(text_without_digits(word),
                           "rank|socket|core|cpu|gpu|node|thread|layer"));
}

/* The measures from `first` on whose headers differ from its own in the word at `*place`. */
static GArray *find_siblings(const GPtrArray *centres, const GPtrArray *subjects, unsigned first,
                             int *place) {
    GArray *siblings = array_new(unsigned);
    const Candidate *own = centres->pdata[first];
    GStrv own_words = subjects->pdata[first];
    array_push(siblings, &first);
    *place = -1;
    for (unsigned i = first + 1; i < centres->len; i++) {
        const Candidate *other = centres->pdata[i];
        GStrv words = subjects->pdata[i];
        int at = differing_word(own_words, words);
        if (at < 0 || (*place >= 0 && at != *place) || !is_centre(other) ||
            !text_equal(own->header.unit.symbol, other->header.unit.symbol) ||
            names_part(words[at]) || names_part(own_words[at]) ||
            header_has_word(own->header.words, PART_WORDS))
            continue;
        *place = at;
        array_push(siblings, &i);
    }
    return siblings;
}

/* The word as the header spells it. */
static const char *spelling_in(const char *header, const char *word) {
    const char *found = strcasestr(header, word);
    return found ? intern_n(found, strlen(word)) : intern(word);
}

static void make_variant(Measure *measure, const Candidate *centre, int place) {
    g_auto(GStrv) words = subject_words(centre);
    g_autoptr(GString) rest = g_string_new(NULL);
    bool takes_next = words[place + 1] && text_is_one_of(words[place], "no|with|without");
    measure->variant = spelling_in(centre->column->about.id, words[place]);
    if (takes_next)
        measure->variant = intern_printf("%s %s", measure->variant, words[place + 1]);
    for (int i = 0; words[i]; i++) {
        if (i != place && (i != place + 1 || !takes_next))
            g_string_append_printf(rest, "%s%s", rest->len ? " " : "", words[i]);
    }
    measure->metric.text = metric_of(rest->str, centre->header.unit);
}

/* Whether another column is called the total, and in every row covers these. */
static bool lie_within_total(const GPtrArray *centres, const GArray *siblings) {
    const Candidate *first = centres->pdata[g_array_index(siblings, unsigned, 0)];
    for (unsigned i = 0; i < centres->len; i++) {
        const Candidate *total = centres->pdata[i];
        bool covers = total != first && header_has_word(total->header.words, "total|overall") &&
                      total->header.unit.kind == UNIT_TIME &&
                      text_equal(total->header.unit.symbol, first->header.unit.symbol);
        for (size_t row = 0; covers && row < total->column->length; row++) {
            double sum = 0;
            ARRAY_FOREACH (const unsigned, index, siblings)
                sum += typed_number(((const Candidate *)centres->pdata[*index])->column, row);
            covers = !(sum > 1.01 * typed_number(total->column, row));
        }
        if (covers)
            return true;
    }
    return false;
}

/* Whether in nearly every row one of three or more columns is the sum of the others. */
static bool are_parts_of_total(const GPtrArray *centres, const GArray *siblings) {
    size_t rows = ((const Candidate *)centres->pdata[0])->column->length, sums = 0, whole = 0;
    for (size_t row = 0; row < rows && siblings->len > 2; row++) {
        double sum = 0, most = 0;
        ARRAY_FOREACH (const unsigned, index, siblings) {
            double number = typed_number(((const Candidate *)centres->pdata[*index])->column, row);
            sum += number;
            most = fmax(most, number);
        }
        whole += has_value(sum);
        sums += fabs(sum - 2 * most) <= 0.005 * most;
    }
    return whole > 2 && 10 * sums >= 8 * whole;
}

static void find_variants(TablePlan *plan, const GPtrArray *centres) {
    Measure *measures = (Measure *)(void *)plan->measures->data;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (unsigned i = 0; i < centres->len; i++)
        g_ptr_array_add(subjects, subject_words(centres->pdata[i]));
    g_autofree bool *is_phase = g_new0(bool, centres->len + 1);
    for (unsigned first = 0; first < centres->len; first++) {
        if (measures[first].variant || !is_centre(centres->pdata[first]))
            continue;
        int place;
        g_autoptr(GArray) siblings = find_siblings(centres, subjects, first, &place);
        bool are_phases = siblings->len > 1 && (are_parts_of_total(centres, siblings) ||
                                                lie_within_total(centres, siblings));
        ARRAY_FOREACH (const unsigned, index, siblings) {
            is_phase[*index] |= are_phases;
            if (place >= 0 && !is_phase[*index])
                make_variant(&measures[*index], centres->pdata[*index], place);
        }
    }
}

static bool is_bare_statistic(const Candidate *candidate) {
    return candidate->header.statistic != HEADER_PLAIN && !*candidate->header.subject;
}

/* In a document, a mean beside its spread and range was measured, though no word says of what. */
static void take_bare_statistics(GArray *candidates) {
    enum { LEAST_STATISTICS = 3 };
    int count = 0;
    ARRAY_FOREACH (const Candidate, candidate, candidates) {
        if (candidate->header.is_measure)
            return;
        count += is_bare_statistic(candidate);
    }
    ARRAY_FOREACH (Candidate, candidate, candidates)
        candidate->header.is_measure =
            count >= LEAST_STATISTICS && is_bare_statistic(candidate) && is_centre(candidate);
}

/* They are shown after the measures, and not judged. */
static void set_statistics_aside(TablePlan *plan, GArray *candidates, GPtrArray *aside) {
    bool has_centre = false;
    ARRAY_FOREACH (const Candidate, candidate, candidates)
        has_centre |=
            is_bare_statistic(candidate) && is_centre(candidate) && candidate->header.is_measure;
    ARRAY_FOREACH (Candidate, candidate, candidates) {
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
    const Header *header = &((const Candidate *)centres->pdata[0])->header;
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
    ARRAY_FOREACH (const Candidate, candidate, candidates) {
        if (headers->len ? !column_has_fractions(candidate->column)
                         : candidate->header.is_measure || !column_is_round(candidate->column))
            return false;
        g_ptr_array_add(headers, (gpointer)candidate->column->about.id);
    }
    bool is_whole_table = headers->len == plan->file->table->columns->len;
    if (!headers_are_matrix(headers) &&
        (plan->file->is_gathered || !is_whole_table || !are_names_of_variants(headers)))
        return false;
    for (unsigned i = 1; i < candidates->len; i++) {
        TypedColumn *column = g_array_index(candidates, Candidate, i).column;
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
    for (unsigned i = 0; i < centres->len; i++) {
        const char *words = ((const Candidate *)centres->pdata[i])->header.words;
        has_cpu |= header_has_word(words, "cpu");
        has_gpu |= header_has_word(words, "gpu|cuda");
        has_serial |= header_has_word(words, "serial|sequential|naive|baseline");
    }
    return centres->len > 1 && (has_serial || (has_cpu && has_gpu));
}

static void take_measures(TablePlan *plan, GArray *candidates, GPtrArray *centres) {
    ARRAY_FOREACH (Candidate, candidate, candidates)
        if (!candidate->is_taken && candidate->header.is_measure && is_centre(candidate))
            add_measure(plan, candidate, candidates, centres);
    ARRAY_FOREACH (Candidate, candidate, candidates) {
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
        find_variants(plan, centres);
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
    unsigned values_place = 0, place = 0;
    g_ptr_array_find(plan->file->table->columns, measure_column(&first), &values_place);
    ARRAY_FOREACH (Candidate, candidate, candidates) {
        const Header *header = &candidate->header;
        g_ptr_array_find(plan->file->table->columns, candidate->column, &place);
        if (place < values_place || !header->is_measure || header->statistic != HEADER_PLAIN ||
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
