#include "table/header.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define LOWER_WORDS                                                                                \
    "time|times|latency|latencies|lat|duration|elapsed|runtime|walltime|wallclock|cputime|took|"   \
    "delay|rtt|ttft|tpot|jitter|makespan|memory|mem|rss|maxrss|heap|energy|overhead"
#define HIGHER_WORDS "throughput|bandwidth|bw|goodput|tput|thrpt"

/* What a header counts per second when it ends in "_s". Any other "_s" is a time. */
#define COUNTED_WORDS                                                                              \
    "op|ops|kops|mops|tok|toks|tokens|req|reqs|requests|items|rows|samples|images|img|frames|msg|" \
    "msgs|it|iter|iters|flop|gflop|tflop|bit|bits|kbit|mbit|gbit|queries|events|txn|elements|"     \
    "records|packets|cells|calls|transactions|errors|misses|faults|drops|retries"

/* What a last "w" or "j" follows where it is watts or joules, and no width or index. */
#define ELECTRIC_WORDS                                                                             \
    "power|energy|cap|limit|tdp|draw|board|package|pkg|socket|cpu|gpu|dram|ram|core|uncore|node|"  \
    "system|idle|peak|total|avg|mean|consumed|consumption"

#define PARAMETER_WORDS                                                                            \
    "size|n|m|k|threads|thread|nthreads|nodes|ranks|procs|nprocs|processes|cores|cpus|gpus|"       \
    "workers|clients|connections|concurrency|batch|length|len|dim|depth|width|height|level|scale|" \
    "tile|block|chunk|message|payload|buffer|offered|version|opt|precision|bits"

/* A column with one of these in its header is set by the experimenter, whatever its unit. */
#define SETTING_WORDS                                                                              \
    "timeout|interval|limit|budget|target|offered|deadline|period|timestamp|epoch|start|end|"      \
    "started|finished|unix|stamp|warmup"

#define COUNTER_WORDS                                                                              \
    "rep|repeat|repetition|replicate|trial|iter|iteration|sample|seed|run|round|attempt|fold|i|"   \
    "idx|index|id|no|nr|num|number|#|unnamed|0"

/* Splits at punctuation, and before a capital that starts a word as in "wallTimeMs". */
static GPtrArray *split_words(const char *text) {
    g_autoptr(GString) spaced = g_string_new(NULL);
    size_t letters = 0;
    for (const char *at = text; *at; at++) {
        bool starts_word = g_ascii_isupper(*at) && letters >= 2 && g_ascii_islower(at[-1]) &&
                           g_ascii_islower(at[1]);
        bool is_decimal_point = *at == '.' && at > text && g_ascii_isdigit(at[-1]);
        bool is_gap = strchr("_-.,:()[] ", *at) && !is_decimal_point;
        if (starts_word)
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, is_gap ? ' ' : *at);
        letters = is_gap ? 0 : letters + 1;
    }
    GPtrArray *words = text_split_words(spaced->str);
    for (unsigned i = 0; i < words->len; i++)
        words->pdata[i] = (gpointer)intern(words->pdata[i]);
    return words;
}

static const char *word_from_end(const GPtrArray *words, unsigned index) {
    return index < words->len ? words->pdata[words->len - 1 - index] : "";
}

static Unit take_unit(GPtrArray *words, unsigned count, Unit unit) {
    g_ptr_array_set_size(words, (int)(words->len - count));
    return unit;
}

/* "min" is more often a minimum, a lone letter a parameter, and "flops" or "ops" a count. */
static bool is_doubtful_unit(const GPtrArray *words) {
    const char *word = word_from_end(words, 0), *before = word_from_end(words, 1);
    if (text_is_one_of_any_case(word, "min|mins|h|ps|day|days"))
        return !text_is_one_of_any_case(before, "in|elapsed|duration");
    if (text_is_one_of(word, "J|j|W|w"))
        return !text_is_one_of_any_case(before, ELECTRIC_WORDS);
    if (text_is_one_of(word, "B|x|X"))
        return !text_is_one_of_any_case(before, "speedup|" LOWER_WORDS);
    return text_is_one_of(word, "flops|ops|Ops|Flops|second|minute|hour") ||
           (words->len == 1 && text_is_one_of_any_case(word, "s"));
}

static Unit take_last_unit(GPtrArray *words);

/* "X per Y" is one unit or none, so that "bytes per cycle" is no count of cycles. X may be a rate
 * itself, as in "tokens per second per GPU". */
static Unit take_ratio(GPtrArray *words) {
    const char *below = word_from_end(words, 0);
    g_autoptr(GPtrArray) rest = g_ptr_array_copy(words, NULL, NULL);
    g_ptr_array_set_size(rest, (int)words->len - 2);
    Unit above = has_value(unit_seconds(below)) ? unit_parse(NULL) : take_last_unit(rest);
    bool is_of_rate = above.kind == UNIT_RATE;
    Unit unit = unit_parse(
        intern_printf("%s/%s", is_of_rate ? above.symbol : word_from_end(words, 2), below));
    if (unit.kind == UNIT_UNKNOWN)
        return unit_parse(NULL);
    return take_unit(words, is_of_rate ? words->len - rest->len : 3, unit);
}

/* With or without a multiple, as in "mcells". */
static bool is_counted(const char *word) {
    return text_is_one_of_any_case(word, COUNTED_WORDS) ||
           (word && *word && strchr("kmgKMG", *word) &&
            text_is_one_of_any_case(word + 1, COUNTED_WORDS));
}

/* In "throughput_frobs_s", the s is no time. */
static bool names_rate(const GPtrArray *words) {
    bool is_rate = false;
    for (unsigned i = 0; i < words->len; i++) {
        if (text_is_one_of_any_case(words->pdata[i], LOWER_WORDS))
            return false;
        is_rate |= text_is_one_of_any_case(words->pdata[i], HIGHER_WORDS);
    }
    return is_rate;
}

/* Removes the words at the end that spell a unit. */
static Unit take_last_unit(GPtrArray *words) {
    enum { MOST_WORDS = 40 }; /* it bounds the depth of take_ratio */
    const char *last = word_from_end(words, 0), *before = word_from_end(words, 1);
    if (words->len >= 3 && text_is_one_of_any_case(before, "per"))
        return words->len <= MOST_WORDS ? take_ratio(words) : unit_parse(NULL);
    if (text_is_one_of_any_case(last, "s|sec") &&
        (unit_parse(before).kind == UNIT_SIZE || is_counted(before) || names_rate(words)))
        return take_unit(words, 2, unit_parse(intern_printf("%s/s", before)));
    if (text_is_one_of_any_case(last, "op|iter") && unit_parse(before).kind == UNIT_TIME)
        return take_unit(words, 2, unit_parse(intern_printf("%s/%s", before, last)));
    if (text_is_one_of_any_case(last, "gbs|mbs"))
        return take_unit(words, 1, unit_parse(g_ascii_tolower(*last) == 'g' ? "GB/s" : "MB/s"));
    Unit unit = unit_parse(last);
    if (unit.kind == UNIT_UNKNOWN || is_doubtful_unit(words))
        return unit_parse(NULL);
    return take_unit(words, 1 + text_is_one_of_any_case(before, "in|/"), unit);
}

/* "time_ms_mean": the unit stands before a statistic. */
static Unit take_unit_before_last(GPtrArray *words) {
    gpointer last = g_ptr_array_steal_index(words, words->len - 1);
    Unit unit = take_last_unit(words);
    g_ptr_array_add(words, last);
    return unit;
}

static HeaderStatistic statistic_named(const char *word) {
    static const struct {
        const char *spellings;
        HeaderStatistic statistic;
    } known[] = {{"mean|avg|average", HEADER_MEAN},
                 {"median|med|p50", HEADER_MEDIAN},
                 {"stddev|stdev|std|sd|sigma|stdv|dev|deviation|standard", HEADER_SD},
                 {"error|err|stderr|sem|ci|ci95", HEADER_ERROR},
                 {"min|minimum", HEADER_MIN},
                 {"max|maximum", HEADER_MAX}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (text_is_one_of_any_case(word, known[i].spellings))
            return known[i].statistic;
    bool is_percentile = g_ascii_tolower(*word) == 'p' && g_ascii_isdigit(word[1]) &&
                         g_ascii_isdigit(word[2]) && !word[1 + strspn(word + 1, "0123456789.")];
    return is_percentile ? HEADER_PERCENTILE : HEADER_PLAIN;
}

/* Makes "p99" of "percentile 99" and "99th percentile". */
static void join_percentiles(GPtrArray *words) {
    for (unsigned i = 0; i + 1 < words->len; i++) {
        const char *word = words->pdata[i], *next = words->pdata[i + 1];
        bool word_leads = text_is_one_of_any_case(word, "percentile|quantile|pctl");
        const char *number = word_leads ? next : word;
        size_t digits = strspn(number, G_CSET_DIGITS ".");
        if ((!word_leads && !text_is_one_of_any_case(next, "percentile|pctl")) || digits < 2 ||
            !text_is_one_of(number + digits, "th|"))
            continue;
        words->pdata[i] = (gpointer)intern_printf("p%.*s", (int)digits, number);
        g_ptr_array_remove_index(words, i + 1);
    }
}

/* "updates/cpu_second" is a rate, and all its words stay to say of what. */
static Unit rate_over_kind_of_second(const char *before, const char *after) {
    g_autoptr(GPtrArray) counted = split_words(before);
    g_autoptr(GPtrArray) period = split_words(after);
    if (!counted->len || period->len != 2 ||
        !text_is_one_of_any_case(word_from_end(period, 0), "s|sec|second") ||
        !text_is_one_of_any_case(word_from_end(period, 1), "cpu|wall|core|gpu|node|real"))
        return unit_parse(NULL);
    return unit_parse(intern_printf("%s/s", word_from_end(counted, 0)));
}

/* Splits the text into its words and its unit, which may stand in brackets or after a slash. */
static GPtrArray *split_off_unit(const char *text, Unit *unit) {
    const char *open = strpbrk(text, "([");
    size_t inside = open ? strcspn(open + 1, ")]") : 0;
    g_autofree char *bracketed = open ? g_strstrip(g_strndup(open + 1, inside)) : NULL;
    *unit = unit_parse(bracketed && g_str_has_prefix(bracketed, "in ") ? bracketed + 3 : bracketed);
    if (open && unit->kind != UNIT_UNKNOWN) {
        g_autofree char *rest =
            g_strdup_printf("%.*s %s", (int)(open - text), text, open + 1 + inside);
        return split_words(rest);
    }
    const char *slash = strchr(text, '/');
    g_autofree char *before = slash ? g_strndup(text, slash - text) : NULL;
    if (slash && text_is_one_of_any_case(before, LOWER_WORDS) &&
        (*unit = unit_parse(slash + 1)).kind != UNIT_UNKNOWN)
        return split_words(before);
    if (slash && (*unit = rate_over_kind_of_second(before, slash + 1)).kind == UNIT_RATE) {
        g_autofree char *spelt_out = g_strconcat(before, " per ", slash + 1, NULL);
        return split_words(spelt_out);
    }
    GPtrArray *words = split_words(text);
    *unit = take_last_unit(words);
    if (!unit->symbol && words->len > 1 && statistic_named(word_from_end(words, 0)))
        *unit = take_unit_before_last(words);
    return words;
}

/* Whether some word is among the choices, or with `is_among` false, some word is not. */
static bool some_word(const char *words, bool is_among, const char *choices) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    for (char **word = each; *word; word++)
        if (text_is_one_of(*word, choices) == is_among)
            return true;
    return false;
}

bool header_has_word(const char *words, const char *choices) {
    return some_word(words, true, choices);
}

bool header_has_only_words(const char *words, const char *choices) {
    return !some_word(words, false, choices);
}

const char *header_last_word(const char *words) {
    const char *space = strrchr(words, ' ');
    return space ? space + 1 : words;
}

static void append_word(GString *text, const char *word) {
    g_string_append_printf(text, "%s%s", text->len ? " " : "", word);
}

static const char *label_of(GString *words, Unit unit) {
    static const char *const kinds[] = {
        [UNIT_TIME] = "Time", [UNIT_RATE] = "Throughput", [UNIT_SIZE] = "Size"};
    if (!words->len)
        return unit.kind < G_N_ELEMENTS(kinds) && kinds[unit.kind] ? kinds[unit.kind] : "Value";
    if (statistic_named(words->str) != HEADER_PERCENTILE)
        words->str[0] = g_ascii_toupper(words->str[0]);
    return intern(words->str);
}

/* "t_compute" is a time, but "t_stat" and "t_inlet" are not. */
static bool is_t_of_phase(const char *words) {
    return g_str_has_prefix(words, "t ") &&
           header_has_word(words, "wall|total|compute|comp|comm|io|wait|solve|setup|init|exec|"
                                  "kernel|seq|serial|par|parallel");
}

static Better usual_direction(const Header *header) {
    UnitKind kind = header->unit.kind;
    if (kind != UNIT_UNKNOWN && kind != UNIT_OTHER)
        return header->unit.better;
    if (header_has_word(header->words, HIGHER_WORDS))
        return BETTER_HIGHER;
    bool is_cost = kind == UNIT_UNKNOWN &&
                   (header_has_word(header->words, LOWER_WORDS) || is_t_of_phase(header->words));
    return is_cost ? BETTER_LOWER : BETTER_NEITHER;
}

/* "dropped" and "error rate" count faults. In "zero loss throughput" and "drop table", such a word
 * may mean anything. */
static Better direction_of_rate(const char *words) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    Better better = BETTER_HIGHER;
    for (char **word = each; *word; word++) {
        if (!unit_counts_faults(*word))
            continue;
        bool is_last = !word[1] || (!word[2] && text_is_one_of(word[1], "rate|" COUNTED_WORDS));
        better = is_last ? BETTER_LOWER : BETTER_NEITHER;
    }
    bool is_denied = header_has_word(words, "no|zero|without");
    return better == BETTER_LOWER && is_denied ? BETTER_HIGHER : better;
}

Better header_direction(const char *name, Better usual, UnitKind kind) {
    g_autofree char *words = g_strdelimit(g_ascii_strdown(name, -1), "_-./", ' ');
    if (usual == BETTER_HIGHER)
        return direction_of_rate(words);
    bool is_gain = header_has_word(words, "saved|saving|savings|remaining|improvement|gain") ||
                   (kind == UNIT_SIZE && header_has_word(words, "free|available|avail"));
    return is_gain ? BETTER_NEITHER : usual;
}

Header header_parse(const char *text) {
    Header header = {0};
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "（", "(", 0);
    g_string_replace(plain, "）", ")", 0);
    g_autoptr(GPtrArray) words = split_off_unit(plain->str, &header.unit);
    join_percentiles(words);
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) subject = g_string_new(NULL);
    for (unsigned i = 0; i < words->len; i++) {
        HeaderStatistic statistic = statistic_named(words->pdata[i]);
        append_word(all, words->pdata[i]);
        if (statistic == HEADER_PLAIN)
            append_word(subject, words->pdata[i]);
        else if (header.statistic != HEADER_SD && header.statistic != HEADER_ERROR)
            header.statistic = statistic;
    }
    header.words = intern_take(g_utf8_strdown(all->str, -1));
    header.subject = intern_take(g_utf8_strdown(subject->str, -1));
    header.label = label_of(all, header.unit);
    header.better = usual_direction(&header);
    header.is_measure = header.better != BETTER_NEITHER;
    header.better = header_direction(header.words, header.better, header.unit.kind);
    return header;
}

bool header_names_counter(const Header *header) {
    return !header->unit.symbol && header_has_only_words(header->words, COUNTER_WORDS);
}

bool header_names_parameter(const Header *header) {
    return header_has_word(header->words, PARAMETER_WORDS) && header->statistic == HEADER_PLAIN;
}

bool header_names_setting(const Header *header) {
    return header_has_word(header->words, SETTING_WORDS) &&
           !header_has_word(header->words, "latency|startup|cold|to");
}
