/* The latency and bandwidth tests of the OSU micro-benchmarks. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/failures.h"
#include "readers/collectives/test_run.h"
#include "readers/reader.h"

#include <string.h>

#define TITLE "# OSU "

enum { LONGEST_TITLE = 200 };

typedef struct {
    Source *source;
    Dataset *records;
    double run;
    long title_line;
    const char *collective; /* NULL before the first title */
    const char *mode, *variant, *dtype;
    int size, time, min, max, bandwidth; /* columns; -1 for none */
    int width;                           /* 0 until a header that can be read */
    double last_step;                    /* of the last number in the row above */
    bool has_rows, has_failed;
} OsuTest;

static bool probe(Source *source) {
    for (const char *at = source_head(source); (at = strstr(at, TITLE)); at++) {
        const char *end = memchr(at, '\n', strnlen(at, LONGEST_TITLE));
        if (end && g_strstr_len(at, end - at, " Test") && !memchr(at, '"', end - at))
            return source_head_has(source, "(us)") || source_head_has(source, "MB/s");
    }
    return false;
}

static void add_variant(OsuTest *test, const char *text) {
    test->variant = text_join(test->variant, intern(text));
}

/* A test between pairs of ranks is named by its title's words: "mpi-get-latency". */
static const char *point_to_point_name(Words title) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t i = 0; i < words_find(title, "Test"); i++)
        if (!word_is(title.at[i], "Persistent"))
            g_string_append_printf(name, "%s ", title.at[i]);
    return unlisted_collective(g_strchomp(name->str));
}

static void finish_test(const OsuTest *test) {
    if (test->has_failed)
        return;
    if (test->collective && !test->width)
        diag_note(test->source->diagnostics, "osu-other-test",
                  (Place){test->source->path, test->title_line},
                  "this OSU test has no table of latency or bandwidth and is passed over");
    else if (test->collective && !test->has_rows)
        source_skip_row(test->source, test->title_line, "empty-run", "this run has no rows");
}

/* "MPI-CUDA Non-blocking Neighborhood Allgather Latency Test v7.4". */
static void read_title(OsuTest *test, char *text) {
    finish_test(test);
    *test = (OsuTest){.source = test->source,
                      .records = test->records,
                      .run = test->run + 1,
                      .title_line = test->source->line,
                      .collective = collective_named_in(text),
                      .last_step = NAN};
    g_autoptr(GPtrArray) words = text_split_words(text);
    Words title = words_of(words);
    if (words_have(title, "Non-blocking|Nonblocking"))
        test->mode = "non-blocking";
    else if (words_have(title, "Persistent"))
        test->mode = "persistent";
    if (!test->collective) {
        test->collective = point_to_point_name(title);
        return;
    }
    if (words_have(title, "Neighborhood|Neighbor|Neighbourhood"))
        test->collective = intern_printf("neighbor_%s", test->collective);
    const char *api = word_at(title, 0);
    if (!word_is(api, "MPI") && !collective_named_in(api))
        add_variant(test, api);
}

/* A column's name has several words; the last holds its unit, if it has one. */
static void read_header(OsuTest *test, Words words) {
    test->size = test->time = test->min = test->max = test->bandwidth = -1;
    int column = 0;
    size_t first = 0;
    for (size_t last = 0; last < words.count; last++) {
        const char *name = words.at[first], *unit = words.at[last];
        if (!strpbrk(unit, "(/") && !word_is(unit, "Size|Iterations|Validation|Partitions"))
            continue;
        bool is_time = strstr(unit, "(us)") != NULL;
        if (word_is(name, "Size"))
            test->size = column;
        else if (is_time && word_is(name, "Avg|Pure|Latency|Latency(us)"))
            test->time = column;
        else if (is_time && word_is(name, "Min"))
            test->min = column;
        else if (is_time && word_is(name, "Max"))
            test->max = column;
        else if (strstr(unit, "MB/s") && test->bandwidth < 0)
            test->bandwidth = column;
        column++;
        first = last + 1;
    }
    test->width = test->time >= 0 || test->bandwidth >= 0 ? column : 0;
}

static bool is_header(const char *text) {
    return strstr(text, "(us)") || strstr(text, "MB/s");
}

static void read_comment(OsuTest *test, char *text) {
    bool names_columns = is_header(text);
    g_autoptr(GPtrArray) array = text_split_words(text);
    Words words = words_of(array);
    const char *first = word_at(words, 0), *last = word_at(words, words.count - 1);
    if (names_columns) {
        read_header(test, words);
    } else if (word_is(first, "Datatype:") && words.count > 1) {
        g_autofree char *type = g_ascii_strdown(words.at[1], (gssize)strcspn(words.at[1], "."));
        test->dtype = intern(type + (g_str_has_prefix(type, "mpi_") ? strlen("mpi_") : 0));
    } else if (word_is(first, "Window|Synchronization:") && g_str_has_prefix(last, "MPI_")) {
        add_variant(test, last);
    } else if (word_is(first, "Send|Rank") && words_have(words, "Buffer|Memory") &&
               words_have(words, "and")) {
        /* "Send Buffer on DEVICE (D) and Receive Buffer on HOST (H)". */
        const char *sender = word_at(words, words_find(words, "and") - 1);
        if (*sender == '(' && *last == '(')
            add_variant(test, intern_printf("%.*s to %.*s", (int)strcspn(sender + 1, ")"),
                                            sender + 1, (int)strcspn(last + 1, ")"), last + 1));
    }
}

/* Only a test's first failure counts. */
static void add_failure(OsuTest *test, const char *cause, const char *detail) {
    if (test->has_failed)
        return;
    test->has_failed = true;
    dataset_append_copy(test->records, &collective_failures_schema,
                        &(CollectiveFailure){.source = test->source->path,
                                             .run = test->run,
                                             .line = (double)test->source->line,
                                             .collective = test->collective,
                                             .ranks = NAN,
                                             .cause = cause,
                                             .detail = detail});
}

static void report_failed_validation(OsuTest *test) {
    add_failure(test, "wrong-values", "gave wrong values in its validation");
}

static void read_row(OsuTest *test, Words row) {
    Source *source = test->source;
    CollectivePoint point = collective_point_new(source, "osu", source->line);
    point.run = test->run;
    point.collective = test->collective;
    point.mode = test->mode;
    point.variant = test->variant;
    point.dtype = test->dtype;
    point.size_bytes = test->size < 0 ? 0 : number_at(row, test->size);
    point.time_us = number_at(row, test->time);
    point.min_time_us = number_at(row, test->min);
    point.max_time_us = number_at(row, test->max);
    point.busbw_gb_s = in_gigabytes(number_at(row, test->bandwidth), 1e6);
    point.busbw_step = test->bandwidth < 0 ? 0 : printed_step(word_at(row, test->bandwidth)) / 1000;
    double step = printed_step(row.at[row.count - 1]);
    bool is_whole = step <= (has_value(test->last_step) ? test->last_step : 0.01);
    if (source->line_is_open && !is_whole)
        source_skip_row(source, source->line, "bad-row", "the file ends within this row");
    else if (row.count != (size_t)test->width || !point_is_sound(&point))
        source_skip_row(source, source->line, "bad-row", "this row does not fit its header");
    else
        dataset_append_copy(test->records, &collective_points_schema, &point);
    test->last_step = step;
    test->has_rows = true;
    if (words_have(row, "Fail"))
        report_failed_validation(test);
}

static void read_table_line(OsuTest *test, char *text) {
    g_autoptr(GPtrArray) words = text_split_words(text);
    Words row = find_numeric_row(words_of(words));
    bool is_prose = row.count > 2 && !word_is_number(row.at[1]) && !word_is_number(row.at[2]);
    if (row.count && !is_prose)
        read_row(test, row);
}

static void read_osu(Source *source, Dataset *records) {
    OsuTest test = {.source = source, .records = records};
    source->keep_rows = true;
    for (char *text; (text = source_next_line(source));) {
        remove_repeated_tags(text);
        char *comment = strchr(text, '#');
        const char *crash = test.collective ? crash_reported_in(text) : NULL;
        if (comment && g_str_has_prefix(comment, TITLE))
            read_title(&test, comment + strlen(TITLE));
        else if (crash)
            add_failure(&test, "aborted", intern_printf("was aborted (%s)", crash));
        else if (test.collective && strstr(text, "DATA VALIDATION ERROR"))
            report_failed_validation(&test);
        else if (comment && test.collective)
            read_comment(&test, comment + 1);
        else if (test.width)
            read_table_line(&test, text);
        else if (test.collective && strstr(text, "Overall(us)")) /* osu_ibarrier prints no # */
            read_comment(&test, strstr(text, "Overall(us)"));
    }
    finish_test(&test);
}

const Reader osu_reader = {
    .name = "osu",
    .description = "Latency and bandwidth tests of the OSU micro-benchmarks",
    .command = "mpirun -n RANKS osu_allreduce > FILE",
    .probe = probe,
    .read = read_osu,
    .anywhere = true,
};
