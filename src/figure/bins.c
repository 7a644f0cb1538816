#include "figure/bins.h"

#include "base/number.h"

/* About the square root of the count, each 1, 2 or 5 times a power of ten wide. */
static void add_round_edges(GArray *edges, double least, double most, unsigned count, bool whole) {
    double wanted = (most - least) / CLAMP(sqrt(count), 4, 32);
    double power = pow(10, floor(log10(wanted))), width = power;
    if (wanted > 1.5 * power)
        width = power * (wanted > 3.5 * power ? 5 : 2);
    if (whole)
        width = fmax(1, width);
    double first = floor(least / width);
    for (int i = 0; i <= MOST_BINS && (i < 2 || (first + i - 1) * width <= most); i++)
        array_push(edges, &(double){(first + i) * width});
    doubles(edges)[0] = fmin(doubles(edges)[0], least); /* against rounding */
}

GArray *bins_choose(const GArray *values, const FigureSpec *spec) {
    GArray *edges = array_new(double);
    if (spec->bin_edges)
        return g_array_append_vals(edges, spec->bin_edges->values, (guint)spec->bin_edges->count);
    bool is_log = spec->x.scale == SCALE_LOG || spec->x.scale == SCALE_LOG2, whole = true;
    double least = NAN, most = NAN;
    ARRAY_FOREACH (const double, value, values) {
        if (is_log && *value <= 0)
            continue;
        least = fmin(least, *value);
        most = fmax(most, *value);
        whole &= *value == floor(*value);
    }
    if (!has_value(least))
        return edges;
    if (most - least <= 1e-9 * fabs(most)) {
        double half = least != 0 ? fabs(least) / 20 : 0.5;
        return g_array_append_vals(edges, (double[]){least - half, most + half}, 2);
    }
    if (!spec->bin_count && !is_log) {
        add_round_edges(edges, least, most, values->len, whole);
        return edges;
    }
    unsigned count = spec->bin_count ? spec->bin_count : (unsigned)CLAMP(sqrt(values->len), 4, 32);
    for (unsigned i = 0; i < count; i++)
        array_push(edges, &(double){is_log ? least * pow(most / least, (double)i / count)
                                           : least + (most - least) * i / count});
    array_push(edges, &most);
    return edges;
}

unsigned bins_count(Points *points, FigurePoint like, const GArray *edges, const GArray *values) {
    if (!edges->len)
        return values->len;
    const double *edge = doubles(edges);
    unsigned first = points->items->len, bins = edges->len - 1, outside = 0;
    for (unsigned i = 0; i < bins; i++) {
        like.x = (edge[i] + edge[i + 1]) / 2;
        like.whisker_low = edge[i];
        like.whisker_high = edge[i + 1];
        like.value = 0;
        array_push(points->items, &like);
    }
    ARRAY_FOREACH (const double, value, values) {
        if (*value < edge[0] || *value > edge[bins]) {
            outside++;
            continue;
        }
        unsigned low = 0, high = bins;
        while (high - low > 1) {
            unsigned middle = (low + high) / 2;
            /* 0.3 belongs to the bin whose edge came out as 0.30000000000000004. */
            if (*value >= edge[middle] - 1e-9 * (edge[middle] - edge[middle - 1]))
                low = middle;
            else
                high = middle;
        }
        g_array_index(points->items, FigurePoint, first + low).value++;
    }
    return outside;
}
