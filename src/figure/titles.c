#include "figure/titles.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/header.h"

#include <string.h>

#define ACRONYMS                                                                                   \
    "cpu|gpu|npu|tpu|ram|dram|hbm|ssd|rss|io|ipc|cpi|tlb|llc|l1|l2|l3|mpi|rtt|ttft|tpot|id|kv|db|" \
    "sql|tcp|udp|gc|jit|simd|numa"
#define PARTS_OF_A_MACHINE "cpu|gpu|dram|core|uncore|board|package|socket|node|system"
#define COUNTED_THINGS                                                                             \
    "thread|node|core|rank|worker|client|cpu|gpu|task|shard|server|replica|connection|device|key|" \
    "row|record|element|item|request|layer|partition"

const char *unit_title(const char *unit) {
    Unit parsed = unit_parse(unit);
    if (parsed.kind == UNIT_TIME)
        return "Time";
    if (parsed.kind == UNIT_RATE)
        return "Throughput";
    if (parsed.kind == UNIT_SIZE)
        return "Size";
    if (text_equal(parsed.base, "Hz"))
        return "Frequency";
    if (text_equal(parsed.base, "W"))
        return "Power";
    return text_equal(parsed.base, "J") ? "Energy" : "Value";
}

const char *label_without_unit(const char *label) {
    const char *unit = strstr(label, " (");
    return unit ? intern_n(label, (size_t)(unit - label)) : label;
}

const char *label_in_sentence(const char *label) {
    g_autofree char *text = g_strdup(label_without_unit(label));
    if (text[0] && (g_ascii_islower(text[1]) || !text[1]))
        text[0] = g_ascii_tolower(text[0]);
    return intern(text);
}

static const char *spelt_word(const char *word) {
    static const char *const whole[][2] = {
        {"avg", "average"},        {"freq", "frequency"}, {"mem", "memory"},
        {"bw", "bandwidth"},       {"lat", "latency"},    {"tput", "throughput"},
        {"algo", "algorithm"},     {"len", "length"},     {"cpus", "CPUs"},
        {"gpus", "GPUs"},          {"msg", "message"},    {"util", "utilisation"},
        {"impl", "implementation"}};
    for (size_t i = 0; i < G_N_ELEMENTS(whole); i++)
        if (text_is_one_of_any_case(word, whole[i][0]))
            return whole[i][1];
    return text_is_one_of_any_case(word, ACRONYMS) ? intern_take(g_ascii_strup(word, -1)) : word;
}

/* "threads" for "thread count", "num threads" and "nthreads"; else NULL. */
static const char *counted_things(const char *words) {
    g_autoptr(GRegex) pattern = g_regex_new("^(?|(?:n|num|nr|number of) ?(" COUNTED_THINGS
                                            ")s|(" COUNTED_THINGS ")s? (?:count|cnt|num))$",
                                            0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, words, 0, &match))
        return NULL;
    g_autofree char *thing = g_match_info_fetch(match, 1);
    return intern_printf("%ss", thing);
}

/* The word that a header leaves to its unit; or NULL. */
static const char *missing_noun(const Header *header, const char *unit) {
    const char *noun = unit_title(unit);
    if (text_equal(noun, "Value"))
        return text_equal(header->words, "offered") ? "load" : NULL;
    if (header->statistic == HEADER_PERCENTILE && !*header->subject && text_equal(noun, "Time"))
        return "latency";
    if (text_is_one_of(header->words, "offered|target") && text_equal(noun, "Throughput"))
        return "load";
    bool is_bare =
        !*header->subject ||
        text_is_one_of(header->subject, "total|peak|achieved|elapsed|" PARTS_OF_A_MACHINE);
    if (!is_bare)
        return NULL;
    bool is_of_part = text_is_one_of(header->subject, "peak|" PARTS_OF_A_MACHINE);
    return is_of_part && text_equal(noun, "Size") ? "memory" : label_in_sentence(noun);
}

const char *column_title(const Column *column) {
    Header header = header_parse(column->id);
    if (!text_equal(column->title, header.label) || strchr(column->id, ' '))
        return column->title;
    if (!*header.words)
        return text_equal(header.label, "Value") ? unit_title(column->unit) : header.label;
    const char *counted = counted_things(header.words);
    g_auto(GStrv) words = g_strsplit(counted ? counted : header.label, " ", -1);
    GString *title = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (!(word > words && !word[1] && text_equal(*word, "name")))
            g_string_append_printf(title, "%s%s", title->len ? " " : "", spelt_word(*word));
    const char *noun = missing_noun(&header, column->unit);
    if (noun)
        g_string_append_printf(title, " %s", noun);
    if (counted || g_ascii_isupper(*header.label))
        title->str[0] = g_ascii_toupper(title->str[0]);
    return intern_take_string(title);
}
