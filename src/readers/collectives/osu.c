/* The latency tests of the OSU micro-benchmarks. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/collectives/test_run.h"
#include "readers/reader.h"

#include <string.h>

#define TITLE "# OSU "

enum { LONGEST_TITLE = 200 };

typedef struct {
    Source *source;
    Dataset *records;
    double run;
    const char *collective; /* NULL outside a latency test */
    const char *mode, *dtype;
    int size, time, min, max; /* columns; -1 for none */
    int width;                /* 0 until the header */
    double last_step;         /* of the last number in the row above */
    bool has_failed;
} Test;

static bool probe(Source *source) {
    for (const char *at = source_head(source); (at = strstr(at, TITLE)); at++) {
        const char *end = memchr(at, '\n', strnlen(at, LONGEST_TITLE));
        if (end && g_strstr_len(at, end - at, "Latency Test") && source_head_has(source, "(us)") &&
            !memchr(at, '"', end - at))
            return true;
    }
    return false;
}

static void read_title(Test *test, const char *title) {
    *test = (Test){test->source, test->records, test->run + 1, .last_step = NAN};
    if (!strstr(title, "Latency Test")) {
        diag_note(test->source->diagnostics, "osu-other-test", source_place(test->source),
                  "this OSU test does not measure latency and is passed over");
        return;
    }
    test->collective = collective_named_in(title);
    /* Tests between two ranks differ only by the words before "Latency". */
    const char *name = title + strlen(TITLE), *end = strstr(title, "Latency Test");
    if (!test->collective)
        test->collective = intern_printf("%s-latency", text_slug(intern_n(name, end - name)));
    test->mode = strstr(title, "Non-blocking") ? "non-blocking"
                 : strstr(title, "Persistent") ? "persistent"
                                               : NULL;
}

/* A column's name has several words; the last holds its unit, if it has one. */
static void read_header(Test *test, Words words) {
    test->size = test->time = test->min = test->max = -1;
    test->width = 0;
    const char *first = NULL;
    for (size_t i = 0; i < words.count; i++) {
        first = first ? first : words.at[i];
        if (!strchr(words.at[i], '(') && !word_is(words.at[i], "Size|Iterations|Validation"))
            continue;
        bool is_time = strstr(words.at[i], "(us)") != NULL;
        if (word_is(first, "Size"))
            test->size = test->width;
        else if (is_time && word_is(first, "Avg|Pure|Latency|Latency(us)"))
            test->time = test->width;
        else if (is_time && word_is(first, "Min|Max"))
            *(word_is(first, "Min") ? &test->min : &test->max) = test->width;
        test->width++;
        first = NULL;
    }
}

static void read_comment(Test *test, char *text) {
    bool is_header = strstr(text, "(us)") != NULL;
    g_autoptr(GPtrArray) array = text_split_words(text);
    Words words = words_of(array);
    if (is_header) {
        read_header(test, words);
    } else if (word_is(word_at(words, 0), "Datatype:") && words.count > 1) {
        g_autofree char *type = g_ascii_strdown(words.at[1], (gssize)strcspn(words.at[1], "."));
        test->dtype = intern(type + (g_str_has_prefix(type, "mpi_") ? strlen("mpi_") : 0));
    }
}

static double cell(Words row, int column) {
    return column < 0 ? NAN : number_parse(word_at(row, (size_t)column));
}

static void report_failed_validation(Test *test) {
    test->has_failed = true;
    dataset_append_copy(test->records, &collective_failures_schema,
                        &(CollectiveFailure){test->source->path, test->run,
                                             (double)test->source->line, test->collective, NAN,
                                             "wrong-values",
                                             "gave wrong values in its validation"});
}

static void read_row(Test *test, Words row) {
    Source *source = test->source;
    CollectivePoint point = collective_point_new(source, "osu", source->line);
    point.run = test->run;
    point.collective = test->collective;
    point.mode = test->mode;
    point.dtype = test->dtype;
    point.size_bytes = test->size < 0 ? 0 : cell(row, test->size);
    point.time_us = cell(row, test->time);
    point.min_time_us = cell(row, test->min);
    point.max_time_us = cell(row, test->max);
    double step = printed_step(row.at[row.count - 1]);
    bool is_whole = step <= (has_value(test->last_step) ? test->last_step : 0.01);
    if (source->line_is_open && !is_whole)
        source_skip_row(source, source->line, "bad-row", "the file ends within this row");
    else if (row.count != (size_t)test->width || !point_is_sound(&point))
        source_skip_row(source, source->line, "bad-row", "this row is not a size and a latency");
    else
        dataset_append_copy(test->records, &collective_points_schema, &point);
    test->last_step = step;
    if (words_find(row, "Fail") < row.count && !test->has_failed)
        report_failed_validation(test);
}

/* A row may follow a launcher's prefix, whose words end in punctuation or are a time. */
static Words find_row(Words line) {
    size_t first = 0;
    while (first < line.count && !word_is_number(word_untagged(line.at[first]))) {
        if (!strpbrk(line.at[first], ":[]|") && !text_glob("2*-*-*", line.at[first]))
            return (Words){0};
        first++;
    }
    if (first < line.count)
        line.at[first] = word_untagged(line.at[first]);
    Words row = words_from(line, first);
    bool is_prose = row.count > 2 && !word_is_number(row.at[1]) && !word_is_number(row.at[2]);
    return is_prose ? (Words){0} : row;
}

static void read_osu(Source *source, Dataset *records) {
    Test test = {source, records};
    source->keep_rows = true;
    for (char *text; (text = source_next_line(source));) {
        char *comment = strchr(text, '#');
        if (comment && g_str_has_prefix(comment, TITLE)) {
            read_title(&test, comment);
        } else if (comment) {
            read_comment(&test, comment + 1);
        } else if (test.collective && test.width) {
            g_autoptr(GPtrArray) words = text_split_words(text);
            Words row = find_row(words_of(words));
            if (row.count)
                read_row(&test, row);
        }
    }
}

const Reader osu_reader = {"osu", "Latency tests of the OSU micro-benchmarks", probe, read_osu,
                           .anywhere = true};
