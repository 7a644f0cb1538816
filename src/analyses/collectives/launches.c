/* Which points form a series. A run is one, unless it measured a single size: a script that
 * launches the benchmark once for each size, into one file or many, has measured one curve. */
#include "analyses/collectives/steps.h"
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define SETUP_COLUMNS "kind collective ranks dtype redop mode variant device"

static const CollectivePoint *first_point(const Rows *points) {
    return rows_at(points, 0);
}

/* The length of the number at `text`, with any suffix such as "K" or "MiB". It stands for
 * `*count` × 1024 (or 1000) to the power of `*power`. */
static size_t read_size(const char *text, double *count, int *power) {
    static const char prefixes[] = "kmg";
    size_t digits = strspn(text, G_CSET_DIGITS);
    *count = number_parse(intern_n(text, digits));
    *power = 0;
    const char *suffix = intern_n(text + digits, strspn(text + digits, G_CSET_a_2_z G_CSET_A_2_Z));
    if (!text_is_one_of_any_case(suffix, "b|k|kb|kib|m|mb|mib|g|gb|gib"))
        return digits;
    const char *prefix = strchr(prefixes, g_ascii_tolower(*suffix));
    *power = prefix ? (int)(prefix - prefixes) + 1 : 0;
    return digits + strlen(suffix);
}

/* nccl-tests rounds a size down to whole elements for each rank. */
static bool names_size(double count, int power, double bytes) {
    return fabs(count * pow(1024, power) - bytes) <= 0.01 * bytes ||
           count * pow(1000, power) == bytes;
}

/* The path with * for each number that names `bytes`; for every number, if `bytes` is missing. */
static const char *mask_sizes(const char *path, double bytes) {
    GString *masked = g_string_new(NULL);
    while (*path) {
        if (!g_ascii_isdigit(*path)) {
            g_string_append_c(masked, *path++);
            continue;
        }
        double count;
        int power;
        size_t length = read_size(path, &count, &power);
        if (!has_value(bytes) || names_size(count, power, bytes))
            g_string_append_c(masked, '*');
        else
            g_string_append_len(masked, path, (gssize)length);
        path += length;
    }
    return intern_take_string(masked);
}

static bool has_one_size(const SeriesPoints *series) {
    return series->points && !rows_vary(series->points, "size_bytes") &&
           !rows_vary(series->points, "source run");
}

static void join(SeriesPoints *series, SeriesPoints *launch, const char *path) {
    rows_extend(series->points, launch->points);
    g_clear_pointer(&launch->points, rows_free);
    /* The pattern is made from real names, so an aliased series keeps its first file's. */
    if (series->path != launch->path && !aliases_are_wanted())
        series->path = path;
}

/* The nth launch of a size belongs to the nth curve, so that repeats and variants stay apart. */
static void join_launches(const GPtrArray *launches, const char *path, bool may_repeat) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) numbers = array_new(unsigned);
    for (unsigned i = 0; i < launches->len; i++) {
        double size = first_point(((SeriesPoints *)launches->pdata[i])->points)->size_bytes;
        /* Every size below one element a rank is printed as 0. */
        unsigned use = size == 0 ? 1 : count_up(uses, (gpointer)number_text(size));
        if (use > 1 && !may_repeat)
            return;
        array_push(numbers, &use);
    }
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    for (unsigned i = 0; i < launches->len; i++) {
        unsigned number = g_array_index(numbers, unsigned, i);
        if (number > curves->len)
            g_ptr_array_add(curves, launches->pdata[i]);
        else
            join(curves->pdata[number - 1], launches->pdata[i], path);
    }
}

typedef enum { SAME_FILE, SAME_BUT_FOR_SIZE, SAME_BUT_FOR_NUMBERS } PathMatch;

static const char *path_pattern(const CollectivePoint *point, PathMatch match) {
    if (match == SAME_FILE)
        return point->source;
    return mask_sizes(alias_reveal(point->source),
                      match == SAME_BUT_FOR_SIZE ? point->size_bytes : NAN);
}

static void join_matching(GArray *all, PathMatch match) {
    /* A key is a copy of a launch's point, with the pattern as its source and its index as line. */
    g_autoptr(Table) keys = table_new(&collective_points_schema);
    ARRAY_FOREACH (const SeriesPoints, series, all) {
        if (!has_one_size(series))
            continue;
        CollectivePoint *key = table_append_copy(keys, first_point(series->points));
        key->source = path_pattern(key, match);
        key->line = (double)(series - (SeriesPoints *)all->data);
    }
    g_autoptr(Rows) rows = rows_of(keys);
    g_autoptr(GPtrArray) groups = rows_group(rows, "source " SETUP_COLUMNS);
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *group = groups->pdata[i];
        g_autoptr(GPtrArray) launches = g_ptr_array_new();
        ROWS_FOREACH (const CollectivePoint, key, group)
            g_ptr_array_add(launches, &g_array_index(all, SeriesPoints, (size_t)key->line));
        if (rows_vary(group, "size_bytes"))
            join_launches(launches, first_point(group)->source, match != SAME_BUT_FOR_NUMBERS);
    }
}

static void series_points_clear(void *series) {
    rows_free(((SeriesPoints *)series)->points);
}

GArray *split_into_series(const Rows *points) {
    g_autoptr(GPtrArray) runs = rows_group(points, "source run dtype redop mode variant");
    g_autoptr(GArray) all = array_new(SeriesPoints);
    for (unsigned i = 0; i < runs->len; i++)
        array_push(all, &(SeriesPoints){.points = rows_copy(runs->pdata[i]),
                                        .path = first_point(runs->pdata[i])->source});
    join_matching(all, SAME_FILE);
    join_matching(all, SAME_BUT_FOR_SIZE);
    join_matching(all, SAME_BUT_FOR_NUMBERS);
    GArray *kept = array_new(SeriesPoints);
    g_array_set_clear_func(kept, series_points_clear);
    ARRAY_FOREACH (const SeriesPoints, series, all)
        if (series->points)
            array_push(kept, series);
    return kept;
}
