#include "output/pdf/table.h"

#include "base/text.h"
#include "output/pdf/caption.h"
#include "plot/plot.h"

#include <math.h>

#define SMALLEST_SIZE 6.0
#define SMALLEST_SIZE_FOR_WHOLE_NAMES 7.0

typedef struct {
    double natural; /* with nothing wrapped or shortened */
    double cells;   /* with only the header wrapped */
    double least;
    double left, width;
} ColumnWidth;

typedef struct {
    Flow *flow;
    Fonts *fonts;
    const Grid *grid;
    size_t count;
    ColumnWidth *columns;
    double size, gap;
} TableLayout;

static Font cell_font(const TableLayout *table, const Cell *cell, GridKind kind) {
    return (Font){table->size, cell->tone == TONE_STRONG || kind == GRID_BADGE,
                  kind == GRID_NUMBER};
}

static double longest_word(const TableLayout *table, const char *title) {
    g_autofree char *copy = g_strdup(title);
    g_autoptr(GPtrArray) words = text_split_words(copy);
    double width = 0;
    for (unsigned i = 0; i < words->len; i++)
        width = fmax(width, fonts_width(table->fonts, words->pdata[i], (Font){table->size, true}));
    return width;
}

static ColumnWidth measure_column(const TableLayout *table, size_t index) {
    const GridColumn *column = grid_column_at(table->grid, index);
    double word = longest_word(table, column->title), cells = word;
    for (size_t row = 0; row < grid_height(table->grid); row++) {
        const Cell *cell = grid_cell_at(table->grid, row, index);
        cells = fmax(cells,
                     fonts_width(table->fonts, cell->text, cell_font(table, cell, column->kind)));
    }
    if (column->kind == GRID_BADGE)
        cells += 1.2 * table->size;
    if (grid_column_is_drawn(table->grid, index))
        cells = fmax(cells, 8 * table->size);
    bool flexible = column->kind == GRID_TEXT || column->kind == GRID_PROSE;
    double title = fonts_width(table->fonts, column->title, (Font){table->size, true});
    double least = flexible ? fmin(cells, fmax(word, 11 * table->size)) : cells;
    return (ColumnWidth){.natural = fmax(cells, title), .cells = cells, .least = least};
}

static double total_width(const TableLayout *table) {
    double total = table->gap * (double)(table->count - 1);
    for (size_t i = 0; i < table->count; i++)
        total += table->columns[i].width;
    return total;
}

/* Wraps headers first; then narrows the widest text columns, down to their least. */
static bool fit_widths(TableLayout *table) {
    double room = table->flow->width;
    table->gap = 1.1 * table->size;
    for (size_t i = 0; i < table->count; i++) {
        table->columns[i] = measure_column(table, i);
        table->columns[i].width = table->columns[i].cells;
    }
    for (int cap = (int)room; total_width(table) > room && cap > 0; cap--)
        for (size_t i = 0; i < table->count; i++)
            table->columns[i].width =
                fmax(table->columns[i].least, fmin(table->columns[i].cells, cap));
    double slack = room - total_width(table), wanted = 0;
    for (size_t i = 0; i < table->count; i++)
        wanted += table->columns[i].natural - table->columns[i].cells;
    for (size_t i = 0; i < table->count && slack > 0 && wanted > 0; i++)
        table->columns[i].width +=
            (table->columns[i].natural - table->columns[i].cells) * fmin(1, slack / wanted);
    bool shortened = false;
    for (size_t i = 0; i < table->count; i++)
        shortened |= grid_column_at(table->grid, i)->kind == GRID_TEXT &&
                     table->columns[i].width < table->columns[i].cells;
    /* A slightly smaller font is better than shortened names. */
    return slack >= 0 && (!shortened || table->size <= SMALLEST_SIZE_FOR_WHOLE_NAMES);
}

/* Spare width goes to a bar if there is one, and otherwise between the columns. */
static void spread_columns(TableLayout *table) {
    double slack = table->flow->width - total_width(table), left = 0;
    double shrink = slack < 0 ? table->flow->width / total_width(table) : 1;
    size_t bar = 0;
    while (bar < table->count && grid_column_at(table->grid, bar)->kind != GRID_BAR)
        bar++;
    if (bar < table->count && slack > 0) {
        table->columns[bar].width += slack * 0.6;
        slack *= 0.4;
    }
    table->gap += table->count > 1 ? fmax(0, slack) / (double)(table->count - 1) : 0;
    for (size_t i = 0; i < table->count; i++) {
        table->columns[i].left = left;
        table->columns[i].width *= shrink;
        left += table->columns[i].width + table->gap * shrink;
    }
}

static void end_with_line(const TableLayout *table, Scene *scene, double height, Stroke stroke) {
    scene->height = height;
    scene_line(scene, (Point){0, height}, (Point){table->flow->width, height}, stroke);
}

static void draw_header(const TableLayout *table, Scene *scene) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    double height = 0;
    for (size_t i = 0; i < table->count; i++) {
        const GridColumn *column = grid_column_at(table->grid, i);
        TextStyle style = {{table->size, true},
                           PAINT_MUTED,
                           1.25,
                           column->kind == GRID_NUMBER ? ALIGN_END : ALIGN_START};
        g_autoptr(Rich) text = rich_printf("%s", column->title);
        Scene *title = scene_new(0, 0);
        title->height = paragraph_set(title, table->fonts, text, style, (Point){-0.25, 0},
                                      table->columns[i].width + 0.5);
        height = fmax(height, title->height);
        g_ptr_array_add(titles, title);
    }
    for (size_t i = 0; i < table->count; i++) {
        const Scene *title = titles->pdata[i];
        scene_place(scene, title, (Point){table->columns[i].left, height - title->height});
    }
    end_with_line(table, scene, height + 0.4 * table->size, (Stroke){PAINT_QUIET, 0.6});
}

static void draw_text(const TableLayout *table, Scene *scene, const Cell *cell, GridKind kind,
                      Box box) {
    Font font = cell_font(table, cell, kind);
    double middle = (box.top + box.bottom) / 2, inset = kind == GRID_BADGE ? 0.6 * font.size : 0;
    Point at = {kind == GRID_NUMBER ? box.right : box.left + inset,
                middle + TEXT_MIDDLE * font.size};
    const char *text = cell->text;
    if (kind == GRID_TEXT && fonts_width(table->fonts, text, font) > box.right - box.left + 1e-6)
        text = fonts_fit_keeping(table->fonts, cell_full_text(cell), font, box.right - box.left,
                                 cell->distinct_at);
    Paint paint = cell->link ? PAINT_LINK : tone_paint(cell->tone, PAINT_INK);
    Shape shape = text_shape(table->fonts, text, font, paint, at,
                             kind == GRID_NUMBER ? ALIGN_END : ALIGN_START);
    if (kind == GRID_BADGE && *text) {
        Box pill = {box.left, middle - 0.7 * font.size, at.x + shape.width + inset,
                    middle + 0.7 * font.size};
        scene_box(scene, pill, paint & PAINT_TEXT ? paint % PAINT_TINT | PAINT_TINT : PAINT_PANEL)
            ->radius = 0.7 * font.size;
    }
    if (*text)
        scene_add(scene, shape);
    if (cell->link)
        scene_add(scene, (Shape){SHAPE_LINK, .box = text_box(&shape), .text = cell->link});
}

/* `box` is one line high. Returns the height that the cell needs. */
static double draw_cell(const TableLayout *table, Scene *scene, const Cell *cell, GridKind kind,
                        Box box) {
    double width = box.right - box.left, size = table->size, middle = (box.top + box.bottom) / 2;
    if (kind == GRID_PROSE) {
        g_autoptr(Rich) text = rich_add_span(rich_new(), cell->text, cell->tone, cell->link);
        return 0.5 * size + paragraph_set(scene, table->fonts, text,
                                          (TextStyle){{size}, PAINT_INK, 1.35},
                                          (Point){box.left, 0.25 * size}, width + 0.5);
    }
    if (kind == GRID_BAR && cell->fraction > 0) {
        Box bar = {box.left, middle - 0.35 * size, box.left + fmax(0.5, width * cell->fraction),
                   middle + 0.35 * size};
        scene_box(scene, bar, tone_paint(cell->tone, PAINT_SERIES));
    } else if (kind == GRID_TREND && cell->trend) {
        g_autoptr(Scene) line =
            plot_sparkline(cell->trend, width, 1.3 * size, tone_paint(cell->tone, PAINT_MUTED));
        scene_place(scene, line, (Point){box.left, middle - line->height / 2});
    } else if (kind != GRID_BAR && kind != GRID_TREND) {
        draw_text(table, scene, cell, kind, box);
    }
    return box.bottom;
}

static void draw_row(const TableLayout *table, Scene *scene, size_t row) {
    double line = 1.85 * table->size, height = line;
    for (size_t i = 0; i < table->count; i++) {
        Box box = {table->columns[i].left, 0, table->columns[i].left + table->columns[i].width,
                   line};
        height = fmax(height, draw_cell(table, scene, grid_cell_at(table->grid, row, i),
                                        grid_column_at(table->grid, i)->kind, box));
    }
    end_with_line(table, scene, height, (Stroke){PAINT_HAIRLINE, 0.5});
}

void flow_table(Flow *flow, const Node *node) {
    g_autofree ColumnWidth *columns = g_new0(ColumnWidth, grid_width(node->grid));
    TableLayout table = {.flow = flow,
                         .fonts = flow->styling->fonts,
                         .grid = node->grid,
                         .count = grid_width(node->grid),
                         .columns = columns,
                         .size = SMALL_SIZE};
    while (!fit_widths(&table) && table.size > SMALLEST_SIZE)
        table.size -= 0.5;
    spread_columns(&table);

    FlowBlock *caption = flow_add(flow, node->text ? 14 : 5);
    caption->keep_with_next = true;
    scene_add(caption->scene, (Shape){SHAPE_ANCHOR, .text = node->id});
    if (node->text) {
        g_autoptr(Rich) text = caption_text(flow->document, node);
        flow_text(flow, caption, text, CAPTION_STYLE, 0, flow->width);
    }
    FlowBlock *header = flow_add(flow, 5);
    header->keep_with_next = true;
    draw_header(&table, header->scene);
    size_t rows = grid_height(node->grid);
    for (size_t row = 0; row < rows; row++) {
        FlowBlock *block = flow_add(flow, 0);
        block->header = header->scene;
        if (grid_cell_at(node->grid, row, 0)->row_anchor)
            scene_add(block->scene,
                      (Shape){SHAPE_ANCHOR, .text = grid_cell_at(node->grid, row, 0)->row_anchor});
        /* A short table stays whole; a long one leaves at least three rows on each page. */
        block->keep_with_next = row + 1 < rows && (rows <= 7 || row < 2 || row + 3 >= rows);
        draw_row(&table, block->scene, row);
    }
}
