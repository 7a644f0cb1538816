#include "readers/collectives/log_rows.h"

#include "base/number.h"
#include "table/rows.h"

#include <string.h>

enum { BLANK_GROUP_WIDTH = 28 };

void log_rows_start(LogRows *rows) {
    GPtrArray *pending = rows->pending ? rows->pending : g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(pending, 0);
    *rows = (LogRows){.first_placement = OUT_OF_PLACE, .pending = pending};
}

void log_rows_clear(LogRows *rows) {
    g_ptr_array_unref(rows->pending);
}

static void leave_out(TestRun *run, long line, const char *reason) {
    run->is_incomplete = true;
    source_skip_row(run->source, line, "bad-row", "%s", reason);
}

static void append_words(LogRows *rows, const Source *source, Words words) {
    for (size_t i = 0; i < words.count; i++)
        g_ptr_array_add(rows->pending, g_strdup(words.at[i]));
    rows->is_open = source->line_is_open;
}

static bool has_blank_group(Words row) {
    for (size_t i = 1; i < row.count; i++)
        if (row.at[i] - row.at[i - 1] - (long)strlen(row.at[i - 1]) > BLANK_GROUP_WIDTH)
            return word_is_number(row.at[i]);
    return false;
}

void log_rows_begin(LogRows *rows, TestRun *run, Words row) {
    log_rows_flush(rows, run);
    rows->line = run->source->line;
    rows->skips_first = has_blank_group(row);
    append_words(rows, run->source, row);
}

/* Other output is mostly words. A damaged row is mostly numbers; only one, if the file ends there.
 */
static bool looks_like_row(Words line, bool is_open) {
    size_t numbers = 0;
    for (size_t i = 0; i < line.count; i++)
        numbers += word_is_number(word_untagged(line.at[i]));
    return 2 * numbers > line.count && (is_open || numbers > 1);
}

void log_rows_continue(LogRows *rows, TestRun *run, Words line) {
    bool has_room = rows->pending->len && row_has_room(&rows->layout, words_of(rows->pending));
    Words rest = has_room ? find_row_continuation(line) : (Words){0};
    if (rest.count)
        append_words(rows, run->source, rest);
    else if (looks_like_row(line, run->source->line_is_open))
        leave_out(run, run->source->line, "this row does not start with a size, count and type");
}

static bool names_redop(const LogColumns *layout) {
    return layout->groups && layout->labels.count && layout->labels.at[0] == FIELD_REDOP;
}

static void add_points(const LogRows *rows, TestRun *run, CollectivePoint *points, size_t count) {
    points[0].placement = rows->skips_first ? IN_PLACE : rows->first_placement;
    if (count > 1)
        points[0].placement = OUT_OF_PLACE;
    points[1].placement = IN_PLACE;
    run->has_blank_redop |= names_redop(&rows->layout) && !points[0].redop;
    for (size_t i = 0; i < count; i++)
        table_append_copy(run->points, &points[i]);
}

void log_rows_flush(LogRows *rows, TestRun *run) {
    if (!rows->pending->len)
        return;
    Words row = words_of(rows->pending);
    LogColumns layout = rows->layout.groups ? rows->layout : layout_from_row(row);
    CollectivePoint points[MOST_GROUPS] = {collective_point_new(run->source, "nccl", rows->line)};
    size_t count = parse_log_row(&layout, row, points);
    size_t expected = rows->last_groups;
    if (!expected) /* a whole first row may have one group where the header has two */
        expected = rows->is_open ? layout.groups : 1;
    if (rows->is_open && count < MAX(expected, 1)) {
        leave_out(run, rows->line, "the file ends within this row");
    } else if (!count) {
        leave_out(run, rows->line, "this row lacks a time or bandwidth, or has an impossible one");
    } else {
        if (count < expected && !rows->skips_first)
            leave_out(run, rows->line, "the in-place half of this row is missing");
        add_points(rows, run, points, count);
        rows->last_groups = count;
    }
    g_ptr_array_set_size(rows->pending, 0);
}

void log_rows_finish(LogRows *rows, TestRun *run) {
    log_rows_flush(rows, run);
    g_autoptr(Rows) points = rows_of(run->points);
    const CollectivePoint *best = rows_largest(points, "algbw_gb_s");
    double unit_us = best ? ratio(best->size_bytes / 1000, best->algbw_gb_s * best->time_us) : NAN;
    if (rows->layout.groups || !(unit_us > 500 && unit_us < 2000))
        return;
    ROWS_FOREACH (CollectivePoint, point, points) {
        point->time_us = in_microseconds(point->time_us, 1000);
        point->time_step *= 1000;
    }
}
