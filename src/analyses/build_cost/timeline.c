/* The steps on their lanes, joined into blocks where there are too many to tell apart. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_LANES = 128, MOST_BLOCKS = 1500, MOST_FAILURES = 200, LONGEST_KEY = 36 };

/* A block's colour: one of the costliest parts, or one of these. */
enum { COLOURED_PARTS = 4, OTHER = COLOURED_PARTS, FAILED, COLOUR_COUNT };

typedef struct {
    const BuildSpan *longest; /* of its steps; it gives the lane */
    int colour;
    double start_s, end_s;
    size_t steps;
} LaneBlock;

static double length_of(const BuildSpan *span) {
    return span->end_s - span->start_s;
}

static int colour_of(const BuildSpan *span, const Table *parts) {
    for (size_t i = 0; i < MIN(table_length(parts), COLOURED_PARTS); i++)
        if (((const BuildTotal *)table_row(parts, i))->name == span->part)
            return (int)i;
    return OTHER;
}

/* A step as long as `resolution_s` always stands alone. Shorter ones join their neighbours: those
 * of their own colour, and any other until the block is that long. */
static bool joins(const LaneBlock *block, const BuildSpan *span, int colour, double resolution_s) {
    return block->longest->lane == span->lane && length_of(span) < resolution_s &&
           length_of(block->longest) < resolution_s &&
           span->start_s - block->end_s < resolution_s / 2 &&
           (block->colour == colour || block->end_s - block->start_s < resolution_s);
}

static void join_spans(GArray *blocks, const Rows *spans, const Table *parts, double resolution_s) {
    g_array_set_size(blocks, 0);
    LaneBlock *block = NULL;
    ROWS_FOREACH (const BuildSpan, span, spans) {
        int colour = colour_of(span, parts);
        if (!block || !joins(block, span, colour, resolution_s))
            block = array_push(
                blocks, &(LaneBlock){.longest = span, .colour = colour, .start_s = span->start_s});
        if (length_of(span) > length_of(block->longest)) {
            block->longest = span;
            block->colour = colour;
        }
        block->end_s = span->end_s;
        block->steps++;
        if (blocks->len > MOST_BLOCKS) /* this resolution is too fine */
            return;
    }
}

/* As fine as MOST_BLOCKS allows. Failed steps come last, to be drawn over the rest. */
static GArray *blocks_of(const Rows *spans, const Table *parts) {
    GArray *blocks = array_new(LaneBlock);
    const BuildSpan *last = rows_largest(spans, "end_s");
    join_spans(blocks, spans, parts, 0);
    for (double resolution_s = fmax(last->end_s / 1000, 1e-6); blocks->len > MOST_BLOCKS;) {
        join_spans(blocks, spans, parts, resolution_s);
        resolution_s *= 1.4;
    }
    g_autoptr(Rows) failed = rows_keep_number(rows_copy(spans), "failed", 1);
    rows_keep_first(rows_sort(failed, "start_s"), MOST_FAILURES);
    ROWS_FOREACH (const BuildSpan, span, failed)
        array_push(blocks, &(LaneBlock){.longest = span,
                                        .colour = FAILED,
                                        .start_s = span->start_s,
                                        .end_s = span->end_s,
                                        .steps = 1});
    return blocks;
}

static Series *series_for(Chart *chart, int colour, const Table *parts, int first_style) {
    if (colour >= OTHER)
        return chart_series(chart, colour == OTHER ? "other" : "failed", MARK_BAR,
                            colour == OTHER ? STYLE_QUIET : STYLE_BAD);
    const char *name = ((const BuildTotal *)table_row(parts, colour))->name;
    return chart_series(chart, text_shorten(name, LONGEST_KEY), MARK_BAR, first_style + colour);
}

static void add_block(Series *series, const LaneBlock *block) {
    const char *what = block->steps > 1 ? format_count((double)block->steps, "step", "short steps")
                                        : block->longest->unit;
    series_add_range(series, block->end_s, block->longest->lane - 1, block->start_s, NAN)->tip =
        intern_printf("%s: %s", what, format_quantity(block->end_s - block->start_s, "s"));
}

static Rich *caption_of(const BuildView *view, bool is_joined) {
    const BuildSummary *summary = view->summary;
    Rich *caption = rich_printf("Timeline of %s: %s on %s. A step takes the first free lane.",
                                view->name, format_count(summary->steps, "step", "steps"),
                                format_count(summary->lanes, "lane", "lanes"));
    if (summary->lanes > MOST_LANES)
        rich_add(caption, " The first %s lanes are drawn.", format_integer(MOST_LANES));
    if (is_joined)
        rich_add(caption, " Short steps are joined into blocks.");
    if (summary->paused_s > 0)
        rich_add(caption, " Pauses of %s in all are cut out.",
                 format_quantity(summary->paused_s, "s"));
    return caption;
}

void add_timeline_chart(Section *section, const BuildView *view, const Table *parts,
                        int first_style) {
    g_autoptr(Rows) spans = rows_new(&build_timeline_schema);
    ROWS_FOREACH (const BuildSpan, span, view->spans)
        if (span->lane >= 1 && span->lane <= MOST_LANES && span->lane == floor(span->lane) &&
            span->start_s >= 0 && span->end_s >= span->start_s)
            rows_add(spans, span);
    if (rows_length(spans) < 2)
        return;
    g_autoptr(GArray) blocks = blocks_of(rows_sort(rows_sort(spans, "start_s"), "lane"), parts);
    Node *figure =
        section_figure(section, intern_printf("%s timeline", view->id), &build_timeline_schema,
                       caption_of(view, rows_length(spans) > MOST_BLOCKS));
    figure->wide = true;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Time since the first step", "s", SCALE_LINEAR);
    chart->naming = NAMES_IN_LEGEND;
    const BuildSpan *lowest = rows_largest(spans, "lane");
    while (chart->categories->len < lowest->lane)
        chart_category(chart, "", NULL);
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        Series *series = NULL;
        ARRAY_FOREACH (const LaneBlock, block, blocks) {
            if (block->colour != colour)
                continue;
            series = series ? series : series_for(chart, colour, parts, first_style);
            add_block(series, block);
        }
    }
    if (view->baseline && rows_length(view->baseline->loads)) {
        const BuildLoad *end = rows_largest(view->baseline->loads, "time_s");
        chart_rule(chart,
                   (Rule){.on_x = true, .from = end->time_s, .to = NAN, .label = "baseline"});
        rich_add(figure->text, " The line marks the baseline's end.");
    }
}
