/* A metric over the dates or commits of the files. */
#include "base/intern.h"
#include "base/number.h"
#include "experiment/findings.h"
#include "experiment/peaks.h"
#include "experiment/ratios.h"
#include "experiment/words.h"

/* A trend of fewer cases must cover a fifth of them. */
enum { FEWEST_FOR_PARTIAL_TREND = 20 };

/* From the earliest date that a quarter of the newest run's results go back to. */
static GArray *changes_to_newest(const Curves *curves, unsigned rows[2], Interval *span) {
    const CurvePoint *newest = curve_last(&g_array_index(curves->items, Curve, 0));
    ARRAY_FOREACH (const Curve, curve, curves->items)
        newest = curve_last(curve)->x > newest->x ? curve_last(curve) : newest;
    g_autoptr(GArray) starts = array_new(double);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        if (curve_last(curve)->x == newest->x)
            array_push(starts, &curve_first(curve)->x);
    double late = stats_quantile(doubles(starts), starts->len, 0.25), start = -INFINITY;
    ARRAY_FOREACH (const double, own, starts)
        start = *own <= late ? fmax(start, *own) : start;
    GArray *ratios = array_new(double);
    rows[1] = newest->row;
    *span = (Interval){start, newest->x};
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        const CurvePoint *first = curve_at(curve, start), *last = curve_at(curve, newest->x);
        if (!first || !last)
            continue;
        rows[0] = first->row;
        array_push(ratios,
                   &(double){times_better(last->value, first->value, curves->metric->better)});
    }
    return ratios;
}

static int compare_dates(gconstpointer a, gconstpointer b) {
    return number_compare(((const CurvePoint *)a)->x, ((const CurvePoint *)b)->x);
}

/* The geometric mean over the curves that have both ends, as the logarithm of its ratio to the
 * first end, for each date from one end to the other. */
static GArray *course_between(const Curves *curves, double start, double end) {
    g_autoptr(GArray) points = array_new(CurvePoint);
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        const CurvePoint *first = curve_at(curve, end) ? curve_at(curve, start) : NULL;
        ARRAY_FOREACH (const CurvePoint, point, curve->points)
            if (first && point->x >= start && point->x <= end)
                array_push(points, &(CurvePoint){point->x, log(point->value / first->value)});
    }
    g_array_sort(points, compare_dates);
    GArray *course = array_new(double);
    double sum = 0, count = 0;
    ARRAY_FOREACH (const CurvePoint, point, points) {
        sum += point->value;
        count++;
        if (point + 1 == ARRAY_END(const CurvePoint, points) || point[1].x != point->x) {
            array_push(course, &(double){sum / count});
            sum = count = 0;
        }
    }
    return course;
}

/* Whether the ends differ by less than two standard errors. The noise is told by how far each date
 * lies outside the range of its neighbours, which neither a step nor a slope adds to. The furthest
 * is left out, since it may be a spike. */
static bool is_within_noise(const GArray *course) {
    const double *values = doubles(course);
    enum { FEWEST_DATES = 6 };
    if (course->len < FEWEST_DATES)
        return false;
    double sum = 0, furthest = 0;
    for (unsigned i = 1; i + 1 < course->len; i++) {
        double low = fmin(values[i - 1], values[i + 1]), high = fmax(values[i - 1], values[i + 1]);
        double outside = fabs(values[i] - CLAMP(values[i], low, high));
        sum += outside;
        furthest = fmax(furthest, outside);
    }
    double sd = (sum - furthest) / (course->len - 3) * sqrt(G_PI); /* for normal noise */
    return fabs(values[course->len - 1]) < 2 * G_SQRT2 * sd;
}

static const char *date_words(const Factor *dates, unsigned row, unsigned other_row) {
    const char *own = factor_value(dates, row);
    return own != factor_value(dates, other_row) ? own : intern(typed_text(dates->column, row));
}

bool finding_of_trend(const FindingSink *sink, const ExperimentMetric *metric) {
    const Factor *dates = experiment_factor(sink->experiment, FACTOR_DATE);
    g_autoptr(Curves) curves = dates ? curves_along(sink->experiment, dates, metric) : NULL;
    if (!curves || 4 * curves_count_points(curves, 0) < metric->count)
        return false;
    unsigned rows[2] = {0};
    Interval ends;
    g_autoptr(GArray) ratios = changes_to_newest(curves, rows, &ends);
    if (5 * ratios->len < curves->items->len && ratios->len < FEWEST_FOR_PARTIAL_TREND)
        return false;
    Finding change = {0};
    finding_set_ratios(&change, ratios);
    bool has_improved = change.ratio >= 1;
    for (unsigned i = 0; !has_improved && i < ratios->len; i++)
        doubles(ratios)[i] = 1 / doubles(ratios)[i];
    Finding finding =
        finding_between(FINDING_TREND, dates, rows[has_improved], rows[!has_improved]);
    finding.weight = WEIGHT_TREND;
    finding_set_ratios(&finding, ratios);
    const char *span = intern_printf("from %s to %s", date_words(dates, rows[0], rows[1]),
                                     date_words(dates, rows[1], rows[0]));
    g_autoptr(GArray) course = course_between(curves, ends.start, ends.end);
    if (finding.ratio < NEGLIGIBLE_RATIO)
        finding.emphasis =
            intern_printf("%s stayed about the same %s", metric_as_subject(metric), span);
    else if (is_within_noise(course))
        finding.emphasis =
            intern_printf("%s changed by %s %s, no more than it varies from run to run",
                          metric_as_subject(metric), ratio_text(finding.ratio), span);
    else
        finding.emphasis =
            intern_printf("%s got %s %s %s", metric_as_subject(metric), ratio_text(finding.ratio),
                          has_improved ? "better" : "worse", span);
    const Curve *only = NULL;
    ARRAY_FOREACH (const Curve, curve, curves->items)
        only = ratios->len == 1 && curve_last(curve)->row == rows[1] ? curve : only;
    finding.text = intern_printf("%s%s. To judge each run, add it to a history with --history.",
                                 finding.emphasis,
                                 only ? curve_case(curves, only) : finding_range(&finding, false));
    finding.chart = chart_add_curves(sink, curves, (CurveChart){.kind = FINDING_TREND});
    finding_add(sink, metric, finding);
    return true;
}
