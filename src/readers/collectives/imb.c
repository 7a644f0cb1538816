/* The Intel MPI Benchmarks: a table for each benchmark and number of ranks. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/failures.h"
#include "readers/collectives/points.h"
#include "readers/collectives/words.h"
#include "readers/reader.h"

#include <string.h>

#define MEBIBYTE 1048576.0

typedef struct {
    int count; /* 0 until a header that can be read */
    int group, size, time, min, max, megabytes, message_rate, defects; /* -1 for none */
} ImbColumns;

typedef struct {
    Source *source;
    Dataset *records;
    double run;
    long title_line;
    const char *collective; /* NULL before the first title */
    const char *mode;
    double ranks;
    ImbColumns columns;
    Table *points;        /* their bandwidths are in decimal megabytes until the table ends */
    double megabyte;      /* in bytes, as the largest message so far shows it */
    double largest_bytes; /* the size of that message */
    double last_step;     /* of the last number in the row above */
    long wrong_line;      /* of the first row with defects */
    long aborted_line;
    const char *aborted_by;
    bool has_ended; /* the program has printed its last line */
} ImbTable;

static bool probe(Source *source) {
    const char *head = source_head(source), *title = strstr(head, "# Benchmarking ");
    const char *header = title ? strstr(title, " #repetitions ") : NULL;
    if (!header || (source_first_char(source) == '{' && strstr(head, "\\n")))
        return false;
    const char *line_end = strchr(header, '\n');
    return line_end && !memchr(header, '"', line_end - header) &&
           (strstr(title, "#processes = ") || strstr(title, " processes each "));
}

static void add_failure(const ImbTable *table, long line, const char *cause, const char *detail) {
    dataset_append_copy(table->records, &collective_failures_schema,
                        &(CollectiveFailure){.source = table->source->path,
                                             .run = table->run,
                                             .line = (double)line,
                                             .collective = table->collective,
                                             .ranks = table->ranks,
                                             .cause = cause,
                                             .detail = detail});
}

static void mark_aborted(ImbTable *table, const char *reason) {
    if (table->aborted_line)
        return;
    table->aborted_line = table->source->line;
    table->aborted_by = reason;
}

static void finish_table(ImbTable *table) {
    Source *source = table->source;
    if (table->collective && !table_length(table->points) && !table->aborted_line)
        source_skip_row(source, table->title_line, "empty-run", "this run has no rows");
    TABLE_FOREACH (CollectivePoint, point, table->points) {
        point->busbw_gb_s = in_gigabytes(point->busbw_gb_s, table->megabyte);
        dataset_append_copy(table->records, &collective_points_schema, point);
    }
    g_array_set_size(table->points->rows, 0);
    if (table->wrong_line)
        add_failure(table, table->wrong_line, "wrong-values", "gave wrong values in its check");
    if (table->aborted_line)
        add_failure(table, table->aborted_line, "aborted",
                    intern_printf("was aborted (%s)", table->aborted_by));
}

static void add_mode(ImbTable *table, const char *text) {
    table->mode = text_join(table->mode, intern(text));
}

/* Whether `name` is a collective's and nothing more, unlike "Allreduce_persist". */
static bool spells_collective(const char *name) {
    const char *collective = collective_named_in(name);
    if (!collective)
        return false;
    size_t letters = 0;
    for (const char *at = collective; *at; at++)
        letters += *at != '_';
    for (const char *at = name; *at; at++)
        letters -= *at != '_';
    return letters == 0 || word_is(name, "bcast");
}

/* "Allreduce", "Multi-PingPong", "Iallgather" or "Iallgather_pure". */
static void read_title(ImbTable *table, const char *name) {
    finish_table(table);
    *table = (ImbTable){.source = table->source,
                        .records = table->records,
                        .run = table->run + 1,
                        .title_line = table->source->line,
                        .ranks = NAN,
                        .points = table->points,
                        .megabyte = 1e6,
                        .last_step = NAN};
    if (g_str_has_prefix(name, "Multi-"))
        name += strlen("Multi-");
    bool is_pure = g_str_has_suffix(name, "_pure");
    const char *stem = intern_n(name, strlen(name) - (is_pure ? strlen("_pure") : 0));
    if (*stem == 'I' && spells_collective(stem + 1)) {
        table->collective = collective_named_in(stem + 1);
        add_mode(table, is_pure ? "non-blocking, pure" : "non-blocking");
    } else {
        table->collective =
            spells_collective(name) ? collective_named_in(name) : unlisted_collective(name);
    }
}

static int find_column(Words header, const char *names) {
    return words_have(header, names) ? (int)words_find(header, names) : -1;
}

static ImbColumns find_columns(Words header) {
    ImbColumns columns = {.group = find_column(header, "#Group|Group"),
                          .size = find_column(header, "#bytes"),
                          .time = find_column(header, "t_avg[usec]|t[usec]|t_pure[usec]"),
                          .min = find_column(header, "t_min[usec]"),
                          .max = find_column(header, "t_max[usec]"),
                          .megabytes = find_column(header, "Mbytes/sec"),
                          .message_rate = find_column(header, "Msg/sec"),
                          .defects = find_column(header, "defects")};
    columns.count = columns.time >= 0 || columns.megabytes >= 0 ? (int)header.count : 0;
    return columns;
}

/* Older versions count a megabyte as 2^20 bytes. The printed bandwidth is one, two or four times
 * the size over the longest time, so the rows show which it is. */
static void infer_megabyte(ImbTable *table, const CollectivePoint *point, double message_rate) {
    double time_us = has_value(point->max_time_us) ? point->max_time_us : point->time_us;
    double per_second = has_value(time_us) ? ratio(1e6, time_us) : message_rate;
    double bytes = ratio(point->size_bytes * per_second, point->busbw_gb_s);
    if (!(bytes > 0) || point->size_bytes < table->largest_bytes)
        return;
    table->largest_bytes = point->size_bytes;
    double as_binary = remainder(log2(bytes / MEBIBYTE), 1);
    double as_decimal = remainder(log2(bytes / 1e6), 1);
    table->megabyte = fabs(as_binary) < fabs(as_decimal) ? MEBIBYTE : 1e6;
}

static CollectivePoint parse_row(const ImbTable *table, Words row) {
    const ImbColumns *columns = &table->columns;
    CollectivePoint point = collective_point_new(table->source, "imb", table->source->line);
    point.run = table->run;
    point.collective = table->collective;
    point.ranks = table->ranks;
    point.mode = table->mode;
    if (columns->group >= 0)
        point.variant = intern_printf("group %s", word_at(row, (size_t)columns->group));
    point.size_bytes = columns->size < 0 ? 0 : number_at(row, columns->size);
    point.time_us = number_at(row, columns->time);
    point.min_time_us = number_at(row, columns->min);
    point.max_time_us = number_at(row, columns->max);
    point.busbw_gb_s = number_at(row, columns->megabytes);
    point.busbw_step = columns->megabytes < 0 ? 0 : 0.01 / 1000;
    point.max_error = number_at(row, columns->defects);
    return point;
}

static void read_row(ImbTable *table, Words row) {
    Source *source = table->source;
    size_t reason = words_find(row, "out-of-mem.;|time-out.;|int-overflow.;|int-overflow;");
    CollectivePoint point = parse_row(table, row);
    double step = printed_step(row.at[row.count - 1]);
    bool is_whole = step <= (has_value(table->last_step) ? table->last_step : 0.01);
    if (reason < row.count) {
        source_skip_row(source, source->line, "bad-row", "this size was not measured (%.*s)",
                        (int)strcspn(row.at[reason], ".;"), row.at[reason]);
        /* For the other reasons IMB declines a size before it runs, the same on every run. */
        if (word_is(row.at[reason], "time-out.;"))
            mark_aborted(table, "it reached its time limit");
    } else if (row.count > 1 && !word_is_number(row.at[1]) && !word_is_number(word_at(row, 2))) {
        return; /* a message that starts with a number */
    } else if (source->line_is_open && !is_whole) {
        source_skip_row(source, source->line, "bad-row", "the file ends within this row");
    } else if (row.count != (size_t)table->columns.count || !point_is_sound(&point)) {
        source_skip_row(source, source->line, "bad-row", "this row does not fit its header");
    } else {
        infer_megabyte(table, &point, number_at(row, table->columns.message_rate));
        table_append_copy(table->points, &point);
        table->last_step = step;
        if (point.max_error > 0 && !table->wrong_line)
            table->wrong_line = source->line;
    }
}

/* `words` start at the line's first "#". */
static void read_comment(ImbTable *table, Words words) {
    const char *first = word_at(words, 1);
    if (text_equal(first, "Benchmarking") && words.count == 3) {
        read_title(table, words.at[2]);
    } else if (text_equal(first, "#processes")) {
        const char *count = word_at(words, 3);
        table->ranks = rank_count(number_parse(intern_n(count, strcspn(count, ";"))));
    } else if (text_equal(word_at(words, 3), "groups")) {
        /* "# ( 2 groups of 4 processes each running simultaneous )". */
        table->ranks = rank_count(number_at(words, 5));
        add_mode(table, intern_printf("%s groups", words.at[2]));
    } else if (text_equal(first, "MODE:")) {
        add_mode(table, text_slug(word_at(words, 2)));
    } else if (text_equal(first, "All") && words_have(words, "MPI_Finalize")) {
        table->columns.count = 0;
        table->has_ended = true;
    }
}

static void read_line(ImbTable *table, char *text) {
    const char *crash = table->collective && !table->has_ended ? crash_reported_in(text) : NULL;
    if (crash) {
        mark_aborted(table, crash);
        return;
    }
    remove_repeated_tags(text);
    char *comment = strchr(text, '#');
    char *start = comment ? comment : text;
    char *group = g_strstr_len(text, start - text, "Group "); /* a first column without "#" */
    g_autoptr(GPtrArray) array = text_split_words(group ? group : start);
    Words words = words_of(array);
    if (words_have(words, "#repetitions") && table->collective) {
        table->columns = find_columns(words);
    } else if (comment) {
        read_comment(table, words);
    } else if (table->columns.count) {
        Words row = find_numeric_row(words);
        if (row.count)
            read_row(table, row);
    }
}

static void read_imb(Source *source, Dataset *records) {
    g_autoptr(Table) points = table_new(&collective_points_schema);
    ImbTable table = {.source = source, .records = records, .points = points};
    source->keep_rows = true;
    for (char *text; (text = source_next_line(source));)
        read_line(&table, text);
    finish_table(&table);
}

const Reader imb_reader = {
    .name = "imb",
    .description = "The output of the Intel MPI Benchmarks",
    .command = "mpirun -n RANKS IMB-MPI1 > FILE",
    .probe = probe,
    .read = read_imb,
    .anywhere = true,
};
