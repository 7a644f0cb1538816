/* Pairs signposts into regions, and sums each pass through them over the whole profile. */
#include "analyses/ops/profile.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "stats/summary.h"

#include <string.h>

#define OPENING_WORDS "start|started|starts|begin|begins"
#define CLOSING_WORDS "end|ended|ends|finish|finished|stop|stopped|done"

enum { MOST_OPEN_SEARCHED = 256 };

/* A marker as the start or the end of a region. */
typedef struct {
    const char *stem; /* its words in lower case, less the one that opens or closes */
    bool closes;
    guint closer; /* the index of the marker that closes it; 0 for none */
} Boundary;

/* "MLP_Start" and "mlpStart" both give "mlp", "start". */
static GStrv split_words(const char *name) {
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *p = name; *p; p++) {
        bool is_separator = strchr(" _-:./", *p);
        bool starts_word = p > name && g_ascii_isupper(*p) && g_ascii_islower(p[-1]);
        if ((is_separator || starts_word) && spaced->len && spaced->str[spaced->len - 1] != ' ')
            g_string_append_c(spaced, ' ');
        if (!is_separator)
            g_string_append_c(spaced, g_ascii_tolower(*p));
    }
    return g_strsplit(g_strchomp(spaced->str), " ", -1);
}

static Boundary boundary_of(const char *name) {
    g_auto(GStrv) words = split_words(name);
    guint count = g_strv_length(words);
    char **stem = words;
    bool closes = false;
    if (count && text_is_one_of(words[count - 1], OPENING_WORDS "|" CLOSING_WORDS)) {
        closes = text_is_one_of(words[count - 1], CLOSING_WORDS);
        g_clear_pointer(&words[count - 1], g_free);
    } else if (count && text_is_one_of(words[0], OPENING_WORDS "|" CLOSING_WORDS)) {
        closes = text_is_one_of(*stem++, CLOSING_WORDS);
    }
    return (Boundary){.stem = intern_take(g_strjoinv(" ", stem)), .closes = closes};
}

/* "Net finished" may close "Net module started", and a bare "stop" closes anything. */
static bool abbreviates(const char *closing, const char *opening) {
    return !*closing || (g_str_has_prefix(opening, closing) && opening[strlen(closing)] == ' ');
}

/* The place in `open` of the innermost boundary that `stem` closes, or -1. */
static int find_opener(const GPtrArray *open, const char *stem) {
    int lowest = MAX(0, (int)open->len - MOST_OPEN_SEARCHED), loose = -1;
    for (int i = (int)open->len - 1; i >= lowest; i--) {
        const Boundary *opener = open->pdata[i];
        if (opener->stem == stem)
            return i;
        if (loose < 0 && abbreviates(stem, opener->stem))
            loose = i;
    }
    return loose;
}

static Boundary *pair_signposts(const GArray *markers) {
    Boundary *boundaries = g_new0(Boundary, markers->len);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0; i < markers->len; i++) {
        const OpEvent *event = g_array_index(markers, OpMarker, i).event;
        if (event->kind != EVENT_SIGNPOST)
            continue;
        boundaries[i] = boundary_of(event->name);
        int opener = boundaries[i].closes ? find_opener(open, boundaries[i].stem) : -1;
        if (opener >= 0)
            ((Boundary *)g_ptr_array_remove_index(open, (guint)opener))->closer = i;
        else if (!boundaries[i].closes)
            g_ptr_array_add(open, &boundaries[i]);
    }
    return boundaries;
}

/* Sums over the ops before each index, so that a region costs one subtraction. */
typedef struct {
    double time_ns, timed;
} PrefixSum;

static PrefixSum *prefix_sums(const GArray *ops) {
    PrefixSum *sums = g_new0(PrefixSum, ops->len + 1);
    for (guint i = 0; i < ops->len; i++) {
        double time_ns = g_array_index(ops, Op, i).time_ns;
        sums[i + 1] = (PrefixSum){.time_ns = add_present(sums[i].time_ns, time_ns),
                                  .timed = sums[i].timed + has_value(time_ns)};
    }
    return sums;
}

/* Past the last op of the region that the nth marker opens. */
static guint region_end(const OpProfile *profile, const Boundary *boundaries, guint index) {
    const OpMarker *markers = &g_array_index(profile->markers, OpMarker, 0);
    if (markers[index].event->kind == EVENT_ANNOTATION)
        return markers[index].end;
    guint closer = boundaries[index].closer ? boundaries[index].closer : index + 1;
    return closer < profile->markers->len ? markers[closer].first : profile->ops->len;
}

/* `ends` holds where each of the enclosing regions ends. */
static guint enter_region(GArray *ends, guint first, guint end) {
    while (ends->len && (g_array_index(ends, guint, ends->len - 1) < end ||
                         g_array_index(ends, guint, ends->len - 1) <= first))
        g_array_set_size(ends, ends->len - 1);
    g_array_append_val(ends, end);
    return ends->len - 1;
}

GArray *profile_region_spans(const OpProfile *profile) {
    g_autofree Boundary *boundaries = pair_signposts(profile->markers);
    GArray *spans = array_new(OpMarker);
    for (guint i = 0; i < profile->markers->len; i++) {
        if (boundaries[i].closes)
            continue;
        OpMarker *span = array_push(spans, &g_array_index(profile->markers, OpMarker, i));
        span->end = region_end(profile, boundaries, i);
        span->is_closed = boundaries[i].closer || span->event->kind == EVENT_ANNOTATION;
    }
    return spans;
}

static void add_passes(const OpProfile *profile) {
    g_autoptr(GArray) spans = profile_region_spans(profile);
    g_autofree PrefixSum *sums = prefix_sums(profile->ops);
    g_autoptr(GArray) ends = array_new(guint);
    ARRAY_FOREACH (const OpMarker, marker, spans) {
        guint first = marker->first, end = marker->end;
        bool is_timed = first == end || sums[end].timed > sums[first].timed;
        OpRegion *pass = dataset_append(profile->computation->results, &op_regions_schema);
        pass->source = profile->capture->source;
        pass->region = marker->event->name;
        pass->line = marker->event->line;
        pass->depth = enter_region(ends, first, end);
        pass->closed = marker->is_closed;
        pass->ops = end - first;
        pass->total_us = is_timed ? (sums[end].time_ns - sums[first].time_ns) / 1e3 : NAN;
    }
}

static void add_summary(const OpProfile *profile, const Rows *passes) {
    const OpRegion *first = rows_at(passes, 0);
    Summary times = rows_summarise(passes, "total_us");
    OpRegionSummary row = {.source = first->source,
                           .region = first->region,
                           .depth = first->depth,
                           .passes = (double)rows_length(passes),
                           .ops = rows_sum(passes, "ops"),
                           .total_us = rows_sum(passes, "total_us"),
                           .mean_us = times.mean,
                           .sd_us = times.sd,
                           .median_us = rows_median(passes, "total_us"),
                           .min_us = times.min,
                           .max_us = times.max};
    dataset_append_copy(profile->computation->results, &op_region_summary_schema, &row);
    /* The passes are often different layers, not repeats of one measurement: no samples. */
    double mean_us = profile->warm_up_end ? profile->summary.inference_us : row.mean_us;
    if (row.ops > 0)
        profile_track(profile, (Tracked){.name = intern_printf("region %s", row.region),
                                         .metric = "mean_time",
                                         .dimensions = dimensions_add(NULL, "region", row.region),
                                         .time_us = mean_us});
}

void profile_add_regions(OpProfile *profile) {
    if (!profile->markers->len)
        return;
    add_passes(profile);
    g_autoptr(Rows) passes = profile_rows(profile, &op_regions_schema);
    g_autoptr(GPtrArray) regions = rows_group(passes, "region");
    for (guint i = 0; i < regions->len; i++) {
        double occurrence = 0;
        ROWS_FOREACH (OpRegion, pass, (Rows *)regions->pdata[i])
            pass->occurrence = ++occurrence;
        add_summary(profile, regions->pdata[i]);
    }
}
