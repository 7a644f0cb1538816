#include "readers/tables/guess_variants.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* Headers that share one of these words are the parts of one run. */
#define PART_WORDS "routine|routines|phase|phases|stage|stages|breakdown|timer|timers|profile"

static const char *usual_metric(Unit unit) {
    if (unit.kind == UNIT_TIME)
        return "time";
    if (unit.kind == UNIT_RATE)
        return unit.better == BETTER_HIGHER ? "throughput" : unit.symbol;
    if (unit.kind == UNIT_SIZE && text_equal(unit.base, "B"))
        return "size";
    return unit.symbol ? unit.symbol : "value";
}

const char *metric_of_header(const char *words, Unit unit) {
    if (!*words)
        return usual_metric(unit);
    return intern_take(g_strdelimit(g_strdup(words), " ", '_'));
}

/* The subject's words, in which a name such as "ClickHouse" is one. */
static GStrv subject_words(const MeasureColumn *candidate) {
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

int words_differ_at(GStrv a, GStrv b) {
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
    const MeasureColumn *own = centres->pdata[first];
    GStrv own_words = subjects->pdata[first];
    array_push(siblings, &first);
    *place = -1;
    for (unsigned i = first + 1; i < centres->len; i++) {
        const MeasureColumn *other = centres->pdata[i];
        GStrv words = subjects->pdata[i];
        int at = words_differ_at(own_words, words);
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

static void make_variant(Measure *measure, const MeasureColumn *centre, int place) {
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
    measure->metric.text = metric_of_header(rest->str, centre->header.unit);
}

/* Whether another column is called the total, and in every row covers these. */
static bool lie_within_total(const GPtrArray *centres, const GArray *siblings) {
    const MeasureColumn *first = centres->pdata[g_array_index(siblings, unsigned, 0)];
    POINTERS_FOREACH (const MeasureColumn, total, centres) {
        bool covers = total != first && header_has_word(total->header.words, "total|overall") &&
                      total->header.unit.kind == UNIT_TIME &&
                      text_equal(total->header.unit.symbol, first->header.unit.symbol);
        for (size_t row = 0; covers && row < total->column->length; row++) {
            double sum = 0;
            ARRAY_FOREACH (const unsigned, index, siblings)
                sum += typed_number(((const MeasureColumn *)centres->pdata[*index])->column, row);
            covers = !(sum > 1.01 * typed_number(total->column, row));
        }
        if (covers)
            return true;
    }
    return false;
}

/* Whether in nearly every row one of three or more columns is the sum of the others. */
static bool are_parts_of_total(const GPtrArray *centres, const GArray *siblings) {
    size_t rows = ((const MeasureColumn *)centres->pdata[0])->column->length, sums = 0, whole = 0;
    for (size_t row = 0; row < rows && siblings->len > 2; row++) {
        double sum = 0, most = 0;
        ARRAY_FOREACH (const unsigned, index, siblings) {
            double number =
                typed_number(((const MeasureColumn *)centres->pdata[*index])->column, row);
            sum += number;
            most = fmax(most, number);
        }
        whole += has_value(sum);
        sums += fabs(sum - 2 * most) <= 0.005 * most;
    }
    return whole > 2 && 10 * sums >= 8 * whole;
}

void plan_guess_variants(TablePlan *plan, const GPtrArray *centres) {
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
