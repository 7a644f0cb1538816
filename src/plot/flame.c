#include "plot/flame.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/brief_names.h"
#include "doc/flame.h"
#include "table/format.h"

#include <string.h>

enum { MOST_ROWS = 32, MOST_ROWS_IN_PRINT = 26 };
enum { STRONGEST_SHADE = 6 }; /* on which ink is still legible */
enum { SHORTEST_FOLDED_RUN = 3, MOST_NAMED_IN_RUN = 12 };

/* What a page may spend on the drawing, by its width, and what a frame takes beyond its name. */
enum { BYTES_PER_EM = 2200, BYTES_OF_A_FRAME = 150, BYTES_OF_A_LABEL = 90 };

#define NARROW_NAME "smaller parts"

/* In ems. */
#define NARROWEST_FRAME 0.12
#define NARROWEST_LABELLED 2.8
#define ROW_HEIGHT 1.6
#define ROW_HEIGHT_IN_PRINT 1.4
#define GAP 0.08
#define PADDING 0.35

typedef enum {
    BLOCK_FRAME,
    BLOCK_RUN,   /* frames that only pass their cost on, one to the next */
    BLOCK_NARROW /* a frame's callees that are too narrow to see */
} BlockKind;

typedef struct {
    BlockKind kind;
    unsigned row;
    double low, high;
    const Datum *first; /* the frame, a run's first, or the caller of the narrow ones */
    unsigned count;     /* of a run's frames, which follow `first` */
} FlameBlock;

typedef struct {
    const Chart *chart;
    const Datum *frames, *end;
    PlotSize size;
    double scale;     /* from cost to width */
    double narrowest; /* the least cost that is drawn */
    bool folds_runs;
} Flame;

static double cost_of(const Datum *frame) {
    return frame->high - frame->low;
}

/* Whether the frame is there only to call the next one, which then has its width. */
static bool passes_on(const Flame *flame, const Datum *frame) {
    const Datum *next = frame + 1;
    if (frame->y == 0 || next == flame->end || next->y != frame->y + 1)
        return false;
    double rest = cost_of(frame) - cost_of(next);
    return cost_of(next) >= flame->narrowest && rest < 0.03 * cost_of(frame) &&
           rest * flame->scale < 0.5 * flame->size.em &&
           (flame->chart->color.min == 0 || frame->color == 0);
}

static unsigned run_length(const Flame *flame, const Datum *frame) {
    unsigned length = 0;
    while (flame->folds_runs && passes_on(flame, frame + length))
        length++;
    return length;
}

/* The cost of the callees that are drawn. They come first, being the costliest. */
static double drawn_callees(const Flame *flame, const Datum *frame) {
    double cost = 0;
    for (const Datum *next = frame + 1; next < flame->end && next->y > frame->y; next++)
        if (next->y == frame->y + 1 && cost_of(next) >= flame->narrowest)
            cost += cost_of(next);
    return cost;
}

static GArray *blocks_of(const Flame *flame) {
    GArray *blocks = array_new(FlameBlock);
    g_autofree unsigned *rows = g_new0(unsigned, flame->end - flame->frames + 1); /* by depth */
    double hidden_below = INFINITY;
    for (const Datum *frame = flame->frames; frame < flame->end; frame++) {
        if (frame->y > hidden_below)
            continue;
        size_t depth = (size_t)frame->y;
        bool is_hidden = cost_of(frame) < flame->narrowest || rows[depth] == G_MAXUINT;
        hidden_below = is_hidden ? frame->y : INFINITY;
        if (is_hidden)
            continue;
        FlameBlock block = {BLOCK_FRAME, rows[depth], frame->low,
                            frame->high, frame,       run_length(flame, frame)};
        if (block.count >= SHORTEST_FOLDED_RUN) {
            block.kind = BLOCK_RUN;
            array_push(blocks, &block);
            frame += block.count;
            for (unsigned i = 0; i < block.count; i++) /* their other callees are left out */
                rows[++depth] = G_MAXUINT;
            block = (FlameBlock){BLOCK_FRAME, block.row + 1, frame->low, frame->high, frame};
        }
        array_push(blocks, &block);
        rows[depth + 1] = block.row + 1;
        double low = frame->low + drawn_callees(flame, frame), high = frame->high - frame->box_low;
        if (high - low >= flame->narrowest)
            array_push(blocks, &(FlameBlock){BLOCK_NARROW, block.row + 1, low, high, frame});
    }
    return blocks;
}

static double width_of(const Flame *flame, const FlameBlock *block) {
    return (block->high - block->low) * flame->scale;
}

/* A tower of slivers may go one row beyond the deepest block of some width. */
static unsigned rows_needed(const Flame *flame, const GArray *blocks) {
    unsigned all = 1, wide = 1;
    ARRAY_FOREACH (const FlameBlock, block, blocks) {
        all = MAX(all, block->row + 1);
        if (width_of(flame, block) >= (flame->size.for_print ? 1 : 0.6) * flame->size.em)
            wide = MAX(wide, block->row + 1);
    }
    return MIN(all, wide + 1);
}

static const char *tip_of_block(const Flame *flame, const FlameBlock *block) {
    if (block->kind == BLOCK_FRAME)
        return block->first->tip;
    const char *cost = cost_in_words(block->high - block->low, flame->chart->x.unit);
    if (block->kind == BLOCK_NARROW)
        return intern_printf(NARROW_NAME "\n%s", cost);
    GString *tip = g_string_new(NULL);
    g_string_printf(tip, "%s and %u more\n%s", block->first->label, block->count - 1, cost);
    for (unsigned i = 1; i < MIN(block->count, MOST_NAMED_IN_RUN); i++)
        g_string_append_printf(tip, "\n› %s", block->first[i].label);
    return intern_take_string(tip);
}

static double bytes_needed(const Flame *flame, const GArray *blocks, unsigned rows) {
    double bytes = 0;
    ARRAY_FOREACH (const FlameBlock, block, blocks) {
        if (block->row > rows)
            continue;
        g_autofree char *tip = g_markup_escape_text(tip_of_block(flame, block), -1);
        double ems = width_of(flame, block) / flame->size.em;
        bytes += BYTES_OF_A_FRAME + (double)strlen(tip);
        if (ems >= NARROWEST_LABELLED)
            bytes += BYTES_OF_A_LABEL + fmin((double)strlen(tip), 10 * ems);
    }
    return bytes;
}

static Paint paint_of(const Flame *flame, const FlameBlock *block) {
    if (block->kind != BLOCK_FRAME)
        return PAINT_PANEL;
    double strength = CLAMP(block->first->color / flame->chart->color.max, -1, 1);
    if (flame->chart->color.min == 0) {
        int shade = (int)lround(sqrt(strength) * STRONGEST_SHADE);
        return shade > 0 ? paint_shade(shade) : PAINT_HAIRLINE;
    }
    int steps = (int)ceil(fabs(strength) * CHANGE_SHADES);
    return steps > 0 ? paint_change(strength > 0 ? steps : -steps) : PAINT_HAIRLINE;
}

/* The fullest form of the name that has room beside `suffix`; or NULL. */
static const char *fitting_name(const char *name, const char *suffix, Fonts *fonts, Font font,
                                double room) {
    const char *brief = name_without_details(name);
    const char *const forms[] = {name, brief, name_without_scope(brief)};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const char *text = intern_printf("%s%s", forms[i], suffix);
        bool may_fit = (double)g_utf8_strlen(text, -1) * 0.3 * font.size < room;
        if (may_fit && fonts_width(fonts, text, font) <= room)
            return text;
    }
    return NULL;
}

static const char *label_of(const Flame *flame, const FlameBlock *block, Fonts *fonts, Font font,
                            double room) {
    const Datum *frame = block->first;
    if (block->kind == BLOCK_NARROW)
        return fonts_width(fonts, NARROW_NAME, font) <= room ? NARROW_NAME : "…";
    const char *suffix = "", *unit = flame->chart->x.unit;
    if (block->kind == BLOCK_RUN)
        suffix = intern_printf(" and %u more", block->count - 1);
    else if (flame->chart->color.min < 0 && frame->color != 0 && frame->y > 0)
        suffix = intern_printf(
            " %s",
            cost_change_in_words(frame->color, unit && unit_is_rescaled(unit) ? unit : NULL));
    const char *label = fitting_name(frame->label, suffix, fonts, font, room);
    if (!label && *suffix)
        label = fitting_name(frame->label, "", fonts, font, room);
    if (label)
        return label;
    const char *name = name_without_scope(name_without_details(frame->label));
    long kept = MIN(g_utf8_strlen(name, -1), (long)(room / (0.45 * font.size)));
    for (; kept > 0; kept--) {
        label = intern_printf("%s…", intern_take(g_utf8_substring(name, 0, kept)));
        if (fonts_width(fonts, label, font) <= room)
            return label;
    }
    return "…";
}

static void draw_block(Scene *scene, const Flame *flame, const FlameBlock *block, Box box,
                       Fonts *fonts) {
    double em = flame->size.em;
    Shape *shape = scene_box(scene, box, paint_of(flame, block));
    shape->tip = tip_of_block(flame, block);
    /* In grey, and to many eyes, red and green differ only by their edges. */
    double change =
        block->kind == BLOCK_FRAME && flame->chart->color.min < 0 ? block->first->color : 0;
    if (change > 0)
        shape->stroke = (Stroke){PAINT_BAD, GAP * em};
    else if (change < 0)
        shape->stroke = (Stroke){PAINT_GOOD, GAP * em, DASH_DOTTED};
    if (width_of(flame, block) < NARROWEST_LABELLED * em)
        return;
    Font font = {em};
    const char *label =
        label_of(flame, block, fonts, font, box.right - box.left - 2 * PADDING * em);
    Point at = {box.left + PADDING * em, (box.top + box.bottom) / 2 + TEXT_MIDDLE * em};
    Paint paint = block->kind == BLOCK_FRAME ? PAINT_INK : PAINT_MUTED;
    scene_add(scene, text_shape(fonts, label, font, paint, at, ALIGN_START));
}

/* Below the last row, a thin strip shows where the stacks go on. */
static Scene *draw_blocks(const Flame *flame, const GArray *blocks, unsigned rows,
                          double row_height, Fonts *fonts) {
    double em = flame->size.em, strip = 0.3 * em;
    Scene *scene = scene_new(flame->size.width, rows * row_height);
    ARRAY_FOREACH (const FlameBlock, block, blocks) {
        double width = width_of(flame, block), left = block->low * flame->scale;
        Box box = {left, block->row * row_height, left + width - fmin(GAP * em, width / 3),
                   (block->row + 1) * row_height - GAP * em};
        if (block->row < rows) {
            draw_block(scene, flame, block, box, fonts);
        } else if (block->row == rows) {
            box.bottom = box.top + strip;
            scene->height = box.bottom;
            scene_box(scene, box, PAINT_QUIET)->tip = tip_of_block(flame, block);
        }
    }
    scene->height = fmax(scene->height, flame->size.height);
    return scene;
}

Scene *flame_draw(const Chart *chart, PlotSize size, Fonts *fonts) {
    const GArray *data = chart_series_at(chart, 0)->data;
    if (!data->len)
        return scene_new(size.width, size.em);
    const Datum *root = &g_array_index(data, Datum, 0);
    Flame flame = {chart, root, root + data->len, size, size.width / cost_of(root)};
    if (!isfinite(flame.scale))
        return scene_new(size.width, size.em);
    flame.narrowest = NARROWEST_FRAME * size.em / flame.scale;
    double row_height = size.em * (size.for_print ? ROW_HEIGHT_IN_PRINT : ROW_HEIGHT);
    unsigned most_rows = size.for_print ? MOST_ROWS_IN_PRINT : MOST_ROWS;
    if (size.height > 0)
        most_rows = (unsigned)fmax(1, (size.height - 0.3 * size.em) / row_height);
    while (true) {
        g_autoptr(GArray) blocks = blocks_of(&flame);
        unsigned needed = rows_needed(&flame, blocks), rows = MIN(needed, most_rows);
        if (needed > most_rows && !flame.folds_runs)
            flame.folds_runs = true;
        else if (bytes_needed(&flame, blocks, rows) > BYTES_PER_EM * size.width / size.em)
            flame.narrowest *= 1.3;
        else
            return draw_blocks(&flame, blocks, rows, row_height, fonts);
    }
}
