#include "readers/collectives/log_probe.h"

#include "base/text.h"
#include "readers/collectives/log_table.h"

#include <string.h>

enum { LONGEST_ROW = 1024 };

bool is_parameter_line(Words line) {
    Words rest = words_from(line, words_find(line, "nGpus|nGpus:"));
    return text_is_digits(word_at(rest, 1)) && words_find(rest, "minBytes|minBytes:") < rest.count;
}

const char *find_abort(const char *line) {
    static const char *const phrases[] = {"Test NCCL failure", "Test CUDA failure",
                                          "Test HIP failure", "Test timeout", "Test failure"};
    if (!strstr(line, "Test ") || !(strstr(line, ".cu") || strstr(line, ".cpp:")))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        if (strstr(line, phrases[i]))
            return phrases[i];
    return NULL;
}

static bool is_header(Words line) {
    LogColumns layout;
    return layout_from_header(line, &layout);
}

static bool starts_row(Words line) {
    Words row = find_log_row(line, false);
    return row.count &&
           (strpbrk(word_at(row, 3), "0123456789") || strpbrk(word_at(row, 4), "0123456789"));
}

static bool is_whole_row(Words line) {
    Words row = find_log_row(line, false);
    LogColumns layout = layout_from_row(row);
    CollectivePoint points[MOST_GROUPS];
    row_clear(&collective_points_schema, &points[0]);
    /* Other tables also hold two counts, a type and numbers; few give bandwidths two decimals. */
    return row.count && parse_log_row(&layout, row, points) && points[0].algbw_step < 0.011 &&
           points[0].busbw_step == points[0].algbw_step;
}

static bool reports_abort(Words line) {
    Words rest = words_from(line, words_find(line, "Test"));
    return word_is(word_at(rest, 1), "NCCL") && word_is(word_at(rest, 2), "failure") &&
           text_glob("*.c*:[0-9]*", word_at(rest, 3));
}

static bool follows_count(const char *head, const char *at) {
    const char *gap = at;
    while (gap > head && (gap[-1] == ' ' || gap[-1] == '\t'))
        gap--;
    return gap < at && gap > head && g_ascii_isdigit(gap[-1]);
}

/* Whether a line in which `mark` occurs, if need be after a number, passes `test`. */
static bool has_line(const char *head, const char *mark, bool after_count, bool (*test)(Words)) {
    for (const char *at = head; (at = strstr(at, mark)); at++) {
        if (after_count && !follows_count(head, at))
            continue;
        const char *start = at, *end = at + strcspn(at, "\n");
        while (start > head && start[-1] != '\n')
            start--;
        g_autofree char *line = g_strndup(start, MIN(end - start, LONGEST_ROW));
        remove_repeated_tags(line);
        g_autoptr(GPtrArray) words = text_split_words(line);
        if (test(words_of(words)))
            return true;
        at = end - 1;
    }
    return false;
}

static bool has_row(const char *head, bool (*test)(Words)) {
    static const char *const stems[] = {"float", "double", "half", "bf", "int",
                                        "uint",  "char",   "f8",   "fp"};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
        if (has_line(head, stems[i], true, test))
            return true;
    return false;
}

bool probe_nccl_log(Source *source) {
    const char *head = source_head(source);
    if (source_first_char(source) == '{' && strstr(head, "\\n"))
        return false; /* a log quoted in JSON */
    return has_line(head, "minBytes", false, is_parameter_line) ||
           has_line(head, "Test NCCL failure", false, reports_abort) ||
           has_row(head, has_line(head, "busbw", false, is_header) ? starts_row : is_whole_row);
}
