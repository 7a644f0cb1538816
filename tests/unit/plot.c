/* Chart layout: whatever the data, labels do not overlap and nothing leaves the frame. */
#include "plot/plot.h"

#include "base/array.h"
#include "base/intern.h"
#include "figure/compose.h"
#include "figure/figure.h"
#include "plot/ruler.h"

#include <float.h>
#include <math.h>

static bool separated_along_edges(const Point a[4], const Point b[4]) {
    for (int edge = 0; edge < 2; edge++) {
        Point normal = {a[edge].y - a[edge + 1].y, a[edge + 1].x - a[edge].x};
        double a_low = INFINITY, a_high = -INFINITY, b_low = INFINITY, b_high = -INFINITY;
        for (int i = 0; i < 4; i++) {
            a_low = fmin(a_low, a[i].x * normal.x + a[i].y * normal.y);
            a_high = fmax(a_high, a[i].x * normal.x + a[i].y * normal.y);
            b_low = fmin(b_low, b[i].x * normal.x + b[i].y * normal.y);
            b_high = fmax(b_high, b[i].x * normal.x + b[i].y * normal.y);
        }
        if (a_high <= b_low + 1e-6 || b_high <= a_low + 1e-6)
            return true;
    }
    return false;
}

static bool texts_overlap(const Shape *first, const Shape *second) {
    Point a[4], b[4];
    text_corners(first, a);
    text_corners(second, b);
    return !separated_along_edges(a, b) && !separated_along_edges(b, a);
}

static Box extent_of(const Shape *shape) {
    if (shape->kind == SHAPE_TEXT)
        return text_box(shape);
    return shape->kind == SHAPE_CIRCLE ? box_around(shape->at, shape->radius) : shape->box;
}

/* Returns what is wrong, or NULL. A NaN fails every comparison, so it is caught too. */
static const char *find_fault(const Scene *scene) {
    Box frame = box_grow((Box){0, 0, scene->width, scene->height}, 0.05);
    ARRAY_FOREACH (const Point, point, scene->points)
        if (!box_holds(frame, box_around(*point, 0)))
            return intern_printf("a path reaches %g, %g", point->x, point->y);
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        if (!box_holds(frame, extent_of(shape)))
            return intern_printf("a shape of kind %d leaves the frame: %s", shape->kind,
                                 shape->text ? shape->text : "");
        for (const Shape *other = shape + 1;
             shape->kind == SHAPE_TEXT && other < ARRAY_END(Shape, scene->shapes); other++)
            if (other->kind == SHAPE_TEXT && texts_overlap(shape, other))
                return intern_printf("'%s' overlaps '%s'", shape->text, other->text);
    }
    return NULL;
}

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static const char *random_name(GRand *random) {
    static const char *const names[] = {
        "a", "nccl", "all_reduce, 8 ranks", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
        "void at::native::vectorized_elementwise_kernel<4, at::native::FillFunctor<float>>(int)"};
    return PICK(random, names);
}

typedef struct {
    double centre, spread;
    bool multiplies;
} DeviceTimes;

static DeviceTimes random_spread(GRand *random) {
    static const double centres[] = {0, 1, -3, 1e-9, 4096, 1e12, 1e99, 1e-300, DBL_MAX / 4};
    static const double spreads[] = {0, 1e-13, 1e-4, 0.1, 1, 8, 200};
    return (DeviceTimes){PICK(random, centres), PICK(random, spreads), g_rand_boolean(random)};
}

static double random_value(GRand *random, DeviceTimes spread) {
    double offset = spread.spread * g_rand_double_range(random, -1, 1);
    if (g_rand_int_range(random, 0, 40) == 0)
        return NAN;
    return spread.multiplies ? spread.centre * exp(offset) : spread.centre + offset;
}

static void random_axis(GRand *random, Axis *axis, DeviceTimes spread) {
    static const char *const units[] = {NULL, "s", "us", "B", "%", "x", "GB/s", "B/s"};
    chart_axis(axis, g_rand_boolean(random) ? random_name(random) : NULL, PICK(random, units),
               g_rand_int_range(random, 0, SCALE_AUTO + 1));
    axis->from_zero = g_rand_int_range(random, 0, 4) == 0;
    axis->whole = g_rand_int_range(random, 0, 6) == 0;
    if (g_rand_int_range(random, 0, 6) == 0)
        *(g_rand_boolean(random) ? &axis->min : &axis->max) =
            fmin(random_value(random, spread), 1e99);
}

static void add_random_series(GRand *random, Chart *chart, DeviceTimes x, DeviceTimes y) {
    static const int counts[] = {1, 2, 3, 10, 40, 700};
    static const Mark lying[] = {MARK_BAR, MARK_POINT};
    int categories = (int)chart->categories->len;
    Series *series = chart_series(
        chart, g_rand_int_range(random, 0, 4) ? random_name(random) : NULL,
        categories ? PICK(random, lying) : (Mark)g_rand_int_range(random, 0, MARK_GUIDE + 1),
        g_rand_int_range(random, STYLE_BAD, 10));
    bool ranged = series->mark == MARK_BAND || g_rand_boolean(random);
    for (int i = PICK(random, counts); i > 0; i--) {
        double a = random_value(random, categories ? x : y),
               b = random_value(random, categories ? x : y);
        Datum *datum = series_add_range(series, random_value(random, x),
                                        categories ? g_rand_int_range(random, 0, categories)
                                                   : random_value(random, y),
                                        ranged ? fmin(a, b) : NAN, ranged ? fmax(a, b) : NAN);
        datum->label = i < 6 && g_rand_boolean(random) ? random_name(random) : NULL;
    }
}

static Chart *random_chart(GRand *random) {
    Chart *chart = chart_new();
    DeviceTimes x = random_spread(random), y = random_spread(random);
    random_axis(random, &chart->x, x);
    random_axis(random, &chart->y, y);
    chart->naming = g_rand_int_range(random, 0, NAMES_IN_LEGEND + 1);
    bool lanes = g_rand_int_range(random, 0, 4) == 0;
    for (int i = g_rand_int_range(random, 0, 3) ? 0 : g_rand_int_range(random, 1, 25); i > 0; i--)
        chart_category(chart, lanes ? "" : random_name(random),
                       !lanes && g_rand_boolean(random) ? random_name(random) : NULL);
    for (int i = g_rand_int_range(random, 0, 8) ? g_rand_int_range(random, 1, 4) : 15; i > 0; i--)
        add_random_series(random, chart, x, y);
    if (g_rand_int_range(random, 0, 3) == 0) {
        bool on_x = chart->categories->len || g_rand_boolean(random);
        chart_rule(chart, (Rule){on_x, random_value(random, on_x ? x : y),
                                 random_value(random, on_x ? x : y), random_name(random)});
    }
    return chart;
}

static const PlotSize sizes[] = {{952, 0, 12.5},        {400, 0, 12.5},      {233, 0, 7.5},
                                 {239, 130, 7.5, true}, {514, 0, 7.5, true}, {959, 539, 20, true}};

static void any_data_stays_in_its_frame(void) {
    g_autoptr(Fonts) fonts = fonts_new(BUNDLED_FAMILY);
    for (guint32 seed = 1; seed <= 1500; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Chart) chart = random_chart(random);
        g_autoptr(Scene) scene = plot_chart(chart, PICK(random, sizes), fonts);
        const char *fault = find_fault(scene);
        if (fault) {
            g_test_message("seed %u: %s", seed, fault);
            g_test_fail();
        }
    }
}

typedef struct {
    const char *panel, *series, *name;
    double x, y;
} Sample;

static const Schema sample_schema = {
    "samples", "Samples", "a sample", sizeof(Sample),
    (const Column[]){KEY_TEXT(Sample, panel, "Panel"),
                     KEY_TEXT(Sample, series, "Series"),
                     KEY_TEXT(Sample, name, "Name"),
                     KEY_INTEGER(Sample, x, "Threads"),
                     MEASURE(Sample, y, "Time", "ms", .better = BETTER_LOWER),
                     {0}}};

static const char *numbered_name(const char *stem, int number) {
    return intern_printf("%s%d", stem, number);
}

/* Some cells are missing, and some are repeated. */
static Table *random_samples(GRand *random) {
    static const int panel_counts[] = {1, 1, 1, 2, 3, 7}, series_counts[] = {1, 2, 3, 12},
                     x_counts[] = {1, 2, 5, 9, 40};
    int panels = PICK(random, panel_counts), series = PICK(random, series_counts),
        xs = PICK(random, x_counts);
    const char *stems[] = {random_name(random), random_name(random), random_name(random)};
    DeviceTimes y = g_rand_boolean(random) ? random_spread(random) : (DeviceTimes){100, 1, true};
    Table *table = table_new(&sample_schema);
    for (int cell = 0; cell < panels * series * xs; cell++)
        for (int repeat = cell ? g_rand_int_range(random, 0, 4) : 1; repeat > 0; repeat--)
            table_append_copy(table, &(Sample){numbered_name(stems[0], cell / xs / series),
                                               numbered_name(stems[1], cell / xs % series),
                                               numbered_name(stems[2], cell % xs), cell % xs + 1,
                                               fmin(random_value(random, y), 1e99)});
    return table;
}

static bool one_in(GRand *random, int count) {
    return g_rand_int_range(random, 0, count) == 0;
}

static Chart *random_figure(GRand *random, FigureMark mark) {
    static const char *const panel_column[] = {"panel", NULL};
    g_autoptr(Table) table = random_samples(random);
    g_autoptr(Rows) rows = rows_of(table);
    const Sample *first = rows_at(rows, 0);
    FigureSpec spec = {.mark = mark,
                       .x = {g_rand_boolean(random) ? "x" : "name"},
                       .y = {"y", .scale = g_rand_int_range(random, 0, SCALE_AUTO + 1)},
                       .by = "series",
                       .panel = rows_vary(rows, "panel") ? "panel" : NULL,
                       .total = mark == FIGURE_BAR ? g_rand_int_range(random, 0, 3) : TOTAL_NONE,
                       .ideal = mark == FIGURE_LINE && g_rand_boolean(random),
                       .horizontal = g_rand_int_range(random, 0, 4) == 0,
                       .labels = g_rand_int_range(random, 0, 4) == 0};
    const Filter first_series[] = {{"series", (const char *[]){first->series, NULL}}, {0}};
    if (mark == FIGURE_HEATMAP) {
        spec.color = spec.y;
        spec.y = (Channel){"series"};
        spec.by = NULL;
    }
    if (spec.panel && spec.by && one_in(random, 3)) {
        spec.panel = NULL;
        if (mark_has_values_on_x(mark) || one_in(random, 2))
            spec.by_inner = panel_column;
        else
            spec.x_outer = panel_column;
    }
    if (mark_has_values_on_x(mark))
        spec.x = spec.y;
    else if (mark != FIGURE_VIOLIN && one_in(random, 3))
        spec.relative_to = first_series;
    spec.label_format.are_needed = spec.labels && one_in(random, 2);
    Chart *chart = chart_new();
    figure_draw(chart, rows, &spec);
    if (g_rand_int_range(random, 0, 4) == 0)
        (chart_is_horizontal(chart) ? &chart->x : &chart->y)->max = first->y;
    return chart;
}

static void any_figure_stays_in_its_frame(void) {
    g_autoptr(Fonts) fonts = fonts_new(BUNDLED_FAMILY);
    for (guint32 seed = 1; seed <= 64 * FIGURE_TABLE; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Chart) chart = random_figure(random, seed % FIGURE_TABLE);
        if (!chart_has_data(chart))
            continue;
        g_autoptr(Scene) scene = plot_chart(chart, PICK(random, sizes), fonts);
        const char *fault = find_fault(scene);
        if (fault) {
            g_test_message("seed %u, mark %u: %s", seed, seed % FIGURE_TABLE, fault);
            g_test_fail();
        }
    }
}

/* One panel of the rows, with the marks of any layers on it. */
static Chart *random_frame(GRand *random, const Rows *rows, FigureMark mark) {
    static const FigureMark upper_marks[] = {FIGURE_POINT, FIGURE_LINE, FIGURE_STEP};
    FigureSpec spec = {.mark = mark,
                       .x = {mark_has_values_on_x(mark) ? "y" : "x"},
                       .y = {"y", .scale = g_rand_int_range(random, 0, SCALE_AUTO + 1)},
                       .by = "series",
                       .x_is_category = mark_is_wide(mark),
                       .labels = one_in(random, 4)};
    if (mark_is_wide(mark) && one_in(random, 2))
        spec.x.column = "name";
    if (mark == FIGURE_HEATMAP)
        spec = (FigureSpec){.mark = mark, .x = {"name"}, .y = {"series"}, .color = {"y"}};
    Chart *frame = chart_new();
    figure_draw(frame, rows, &spec);
    bool takes_layers = !mark_has_values_on_x(mark) && mark != FIGURE_HEATMAP;
    for (int left = takes_layers ? g_rand_int_range(random, 0, 3) : 0; left > 0; left--) {
        spec.mark = PICK(random, upper_marks);
        spec.keeps_repeats = spec.mark == FIGURE_POINT && one_in(random, 2);
        spec.label_format.are_needed = spec.labels = one_in(random, 4);
        Chart *layer = chart_new();
        figure_draw(layer, rows, &spec);
        chart_overlay(frame, layer, left == 1 && one_in(random, 3));
    }
    const GArray *data = chart_series_at(frame, 0)->data;
    if (takes_layers && data->len && one_in(random, 3))
        series_add(chart_series(frame, NULL, MARK_NOTE, STYLE_QUIET), ARRAY_END(Datum, data)[-1].x,
                   ARRAY_END(Datum, data)[-1].y)
            ->label = random_name(random);
    if (one_in(random, 6))
        frame->x.ticks = frame->y.ticks = samples_new((double[]){1, 1.01, 30, 200}, 4);
    if (frame->bars != BARS_AS_PLACED && !chart_has_y2(frame) && one_in(random, 5))
        chart_make_horizontal(frame);
    frame->stays_upright = one_in(random, 4);
    return frame;
}

static Chart *random_grid(GRand *random, FigureMark mark) {
    g_autoptr(Table) table = random_samples(random);
    g_autoptr(Rows) rows = rows_of(table);
    g_autoptr(GPtrArray) panels = rows_group(rows, "panel");
    GPtrArray *frames = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    bool mixes_marks = one_in(random, 3), has_own_y = one_in(random, 2);
    for (unsigned i = 0; i < MIN(panels->len, 5); i++) {
        if (mixes_marks)
            mark = (FigureMark)g_rand_int_range(random, 0, FIGURE_TABLE);
        Chart *frame = random_frame(random, panels->pdata[i], mark);
        const Chart *first = i ? frames->pdata[0] : frame;
        frame->x.is_own = mixes_marks || frame->upright != first->upright;
        frame->y.is_own = frame->color.is_own = frame->x.is_own || has_own_y;
        if (panels->len > 1 || one_in(random, 2))
            frame->title = numbered_name(random_name(random), (int)i);
        g_ptr_array_add(frames, frame);
    }
    Chart *chart = chart_new();
    chart_compose(chart, frames,
                  (Composition){.columns = (unsigned)g_rand_int_range(random, 0, 4)});
    return chart;
}

static void any_layers_and_grid_stay_in_their_frame(void) {
    g_autoptr(Fonts) fonts = fonts_new(BUNDLED_FAMILY);
    for (guint32 seed = 1; seed <= 40 * FIGURE_TABLE; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Chart) chart = random_grid(random, seed % FIGURE_TABLE);
        if (!chart_has_data(chart))
            continue;
        g_autoptr(Scene) scene = plot_chart(chart, PICK(random, sizes), fonts);
        const char *fault = find_fault(scene);
        if (fault) {
            g_test_message("seed %u, mark %u: %s", seed, seed % FIGURE_TABLE, fault);
            g_test_fail();
        }
    }
}

static void the_check_sees_faults(void) {
    g_autoptr(Fonts) fonts = fonts_new(BUNDLED_FAMILY);
    g_autoptr(Scene) scene = scene_new(100, 100);
    scene_add(scene,
              text_shape(fonts, "first", (Font){10}, PAINT_INK, (Point){10, 50}, ALIGN_START));
    g_assert_null(find_fault(scene));
    Shape *second = scene_add(
        scene, text_shape(fonts, "second", (Font){10}, PAINT_INK, (Point){15, 55}, ALIGN_START));
    g_assert_cmpstr(find_fault(scene), ==, "'first' overlaps 'second'");
    second->at = (Point){90, 20};
    g_assert_nonnull(find_fault(scene));
}

static const char *ticks_of(const char *unit, Scale scale, double least, double most, int count) {
    Extent extent = extent_empty();
    extent_add(&extent, least);
    extent_add(&extent, most);
    Ruler ruler =
        ruler_fit(&(Axis){NULL, unit, scale, .min = NAN, .max = NAN}, extent, count, true);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < ruler.tick_count; i++)
        g_string_append_printf(text, "%s%s", i ? "|" : "", ruler.ticks[i].text);
    g_string_replace(text, "\u00a0", " ", 0);
    return intern_take_string(text);
}

static void ticks_are_round(void) {
    g_assert_cmpstr(ticks_of("GB/s", SCALE_LINEAR, 0, 361, 5), ==, "0|100|200|300|400");
    g_assert_cmpstr(ticks_of("GB/s", SCALE_LINEAR, 0, 303, 5), ==, "0|100|200|300");
    g_assert_cmpstr(ticks_of("%", SCALE_LINEAR, -0.4, 0.9, 4), ==, "−0.5%|0|0.5%|1.0%");
    g_assert_cmpstr(ticks_of("us", SCALE_LOG, 15, 7000, 4), ==, "10 µs|100 µs|1 ms|10 ms");
    g_assert_cmpstr(ticks_of("B", SCALE_LOG, 8, 0x1p33, 4), ==, "1 KiB|1 MiB|1 GiB");
    g_assert_cmpstr(ticks_of("x", SCALE_LOG, 0.95, 1.65, 5), ==, "0.8×|1×|1.25×|1.6×|2×");
    g_assert_cmpstr(ticks_of("op/s", SCALE_LOG, 3000, 30000, 3), ==, "3 kop/s|10 kop/s|30 kop/s");
    g_assert_cmpstr(ticks_of("x", SCALE_LOG2, 0x1p-12, 1, 4), ==, "1/4,096×|1/256×|1/16×|1×");
    g_assert_cmpstr(ticks_of(NULL, SCALE_LOG, 1e3, 1e6, 4), ==, "1 k|10 k|100 k|1 M");
}

static void thinning_keeps_the_extremes(void) {
    g_autoptr(Fonts) fonts = fonts_new(BUNDLED_FAMILY);
    g_autoptr(Chart) chart = chart_new();
    Series *line = chart_series(chart, NULL, MARK_LINE, 0);
    for (int i = 0; i < 100000; i++)
        series_add(line, i, i == 31415 ? 100 : i == 77777 ? 0 : 50);
    g_autoptr(Scene) scene = plot_chart(chart, (PlotSize){400, 300, 10}, fonts);
    double top = INFINITY, bottom = -INFINITY;
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        for (size_t i = 0; shape->stroke.paint == PAINT_SERIES && i < shape->count; i++) {
            top = fmin(top, g_array_index(scene->points, Point, shape->first + i).y);
            bottom = fmax(bottom, g_array_index(scene->points, Point, shape->first + i).y);
        }
    }
    g_assert_cmpuint(scene->points->len, <, 1000);
    g_assert_cmpfloat(bottom - top, >, 0.85 * 300);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/any-data", any_data_stays_in_its_frame);
    g_test_add_func("/layout/any-figure", any_figure_stays_in_its_frame);
    g_test_add_func("/layout/any-grid", any_layers_and_grid_stay_in_their_frame);
    g_test_add_func("/layout/the-check-sees-faults", the_check_sees_faults);
    g_test_add_func("/ticks", ticks_are_round);
    g_test_add_func("/thinning", thinning_keeps_the_extremes);
    return g_test_run();
}
