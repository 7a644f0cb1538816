/* What a trace's time stamps show: busy and idle time, the timeline, gaps, copies and overlap. */
#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

/* Ops in lockstep run one after another, so their timeline says little unless it has gaps. */
#define LOCKSTEP_TIMELINE_BELOW_PCT 90

enum { MOST_GAPS = 5, MOST_COPIES = 6, LEAST_BARS_FOR_DETAIL = 5, LONGEST_NAME = 40 };

static bool is_lockstep(const OpView *view) {
    return view->summary->duration != NULL;
}

static bool shows_timeline(const OpView *view) {
    return view->summary->busy_pct < LOCKSTEP_TIMELINE_BELOW_PCT || !is_lockstep(view);
}

static void describe_busy_time(const OpSummary *summary, Rich *text) {
    const char *share = format_quantity(summary->busy_pct, "%"),
               *span = format_us(summary->span_us);
    if (summary->devices > 1)
        rich_add(text,
                 " On average a device is busy for *%s* of the %s from the first op to the last.",
                 share, span);
    else
        rich_add(text, " %s for *%s of the %s* from the first op to the last (%s).",
                 summary->on_host == 1 ? "Ops run" : "The device is busy",
                 format_us(summary->busy_us), span, share);
}

void view_describe_activity(const OpView *view, Rich *text) {
    const OpSummary *summary = view->summary;
    if (is_lockstep(view))
        return;
    if (has_value(summary->busy_pct) && summary->ops > 1)
        describe_busy_time(summary, text);
    else if (summary->busy_us < summary->total_us)
        rich_add(text, " With overlapping ops counted once, it is %s.",
                 format_us(summary->busy_us));
    if (has_value(summary->communication_us))
        rich_add(text, " Communication takes %s, and %s of it overlaps compute.",
                 format_us(summary->communication_us), format_quantity(summary->overlap_pct, "%"));
    g_autoptr(Rows) copies = rows_keep_number(view_rows(view, &op_copies_schema), "included", 0);
    if (rows_sum(copies, "total_us") > 0)
        rich_add(text, " Copies take another *%s*, which is not in the total.",
                 format_us(rows_sum(copies, "total_us")));
}

void view_add_idle_callout(const OpView *view) {
    const OpSummary *summary = view->summary;
    g_autoptr(Rows) gaps =
        rows_keep_present(rows_keep_present(view_rows(view, &op_gaps_schema), "before"), "after");
    const OpGap *longest = rows_at(gaps, 0);
    if (is_lockstep(view) || summary->on_host == 1 || !longest ||
        !(summary->busy_pct < MOSTLY_IDLE_PCT))
        return;
    section_callout(view->section, TONE_WARNING,
                    rich_printf("*%s mostly idle*, so faster kernels would save little of the %s. "
                                "The longest gap is %s, between %s and %s.",
                                summary->devices > 1 ? "The devices are" : "The device is",
                                format_us(summary->span_us), format_us(longest->gap_us),
                                text_shorten(longest->before, LONGEST_NAME),
                                text_shorten(longest->after, LONGEST_NAME)));
}

static const char *stream_label(const OpView *view, const OpTimelineBar *bar) {
    const char *device = intern_printf("device %.0f", bar->device);
    if (!has_value(bar->stream))
        return is_lockstep(view) || view->summary->devices > 1 ? device : "no stream";
    const char *stream =
        intern_printf("%s %.0f", view->summary->on_host == 1 ? "thread" : "stream", bar->stream);
    return view->summary->devices > 1 ? intern_printf("%s, %s", device, stream) : stream;
}

static const char *bar_tip(const OpTimelineBar *bar) {
    const char *name = text_shorten(bar->longest_op, LONGEST_NAME),
               *time = format_us(bar->end_us - bar->start_us);
    if (bar->ops == 1)
        return intern_printf("%s, %s", name, time);
    return intern_printf("%s and %s, %s", name, format_count(bar->ops - 1, "other op", "other ops"),
                         time);
}

/* `streams` holds the bars of each stream. */
static void plot_work(Chart *chart, const GPtrArray *streams, const char *work, int style) {
    for (guint row = 0; row < streams->len; row++)
        ROWS_FOREACH (const OpTimelineBar, bar, (Rows *)streams->pdata[row])
            if (text_equal(bar->work, work))
                series_add_range(chart_series_named(chart, work, MARK_BAR, style), bar->end_us, row,
                                 bar->start_us, NAN)
                    ->tip = bar_tip(bar);
}

static Rich *timeline_caption(const OpView *view, guint streams_drawn) {
    g_autoptr(Rows) streams = view_rows(view, &op_streams_schema);
    Rich *caption =
        rich_printf("Timeline of %s", view->summary->replays > 1 ? "the last replay" : "the ops");
    if (streams_drawn < rows_length(streams))
        rich_add(caption, " on the busiest %s of %s streams", format_integer(streams_drawn),
                 format_integer((double)rows_length(streams)));
    return rich_add(caption, ". Neighbouring short ops are drawn as one bar.");
}

static void add_timeline(const OpView *view, bool zoomed) {
    g_autoptr(Rows) bars = rows_keep_number(view_rows(view, &op_timeline_schema), "zoomed", zoomed);
    rows_keep_present(rows_keep_present(bars, "longest_op"), "start_us");
    rows_sort(bars, "device stream");
    if (rows_length(bars) < (zoomed ? LEAST_BARS_FOR_DETAIL : 2))
        return;
    g_autoptr(GPtrArray) streams = rows_group(bars, "device stream");
    Rich *caption = zoomed
                        ? rich_printf("Detail of the timeline: the period with the most compute.")
                        : timeline_caption(view, streams->len);
    Node *figure =
        section_figure(view->section, view_id(view, zoomed ? "timeline detail" : "timeline"),
                       &op_timeline_schema, caption);
    figure->wide = true;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Time", "us", SCALE_LINEAR);
    chart->x.min = ((const OpTimelineBar *)rows_smallest(bars, "start_us"))->start_us;
    chart->naming = NAMES_IN_LEGEND;
    for (guint i = 0; i < streams->len; i++)
        chart_category(chart, stream_label(view, rows_at(streams->pdata[i], 0)), NULL);
    plot_work(chart, streams, WORK_COPY, 2);
    plot_work(chart, streams, WORK_COMMUNICATION, 1);
    plot_work(chart, streams, WORK_COMPUTE, 0);
}

void view_add_timelines(const OpView *view) {
    if (!shows_timeline(view))
        return;
    add_timeline(view, false);
    add_timeline(view, true);
}

static void add_gap_table(const OpView *view) {
    g_autoptr(Rows) gaps = rows_keep_first(view_rows(view, &op_gaps_schema), MOST_GAPS);
    Grid *grid = section_table(view->section, view_id(view, "gaps"), &op_gaps_schema,
                               rich_printf("The longest gaps, in which no op runs."))
                     ->grid;
    const char *ids = view->summary->devices > 1 ? "before after device" : "before after";
    ROWS_FOREACH (const OpGap, gap, gaps) {
        grid_put_cells(grid, gaps->schema, gap, ids);
        grid_put_number(grid, "Start", format_us(gap->start_us));
        grid_put_number(grid, "Gap", format_us(gap->gap_us));
        grid_put_number(grid, "Share of idle time (%)", format_fixed(gap->idle_pct, 1));
        grid_end_row(grid);
    }
}

void view_add_activity_tables(const OpView *view) {
    if (shows_timeline(view))
        add_gap_table(view);
    g_autoptr(Rows) copies = view_rows(view, &op_copies_schema);
    if (rows_length(copies))
        section_table_of(view->section, view_id(view, "copies"), copies,
                         "name count total_us bytes gb_s", MOST_COPIES,
                         rich_printf("Copies and fills, with their bandwidth."));
}
