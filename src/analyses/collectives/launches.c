/* Which points form a series. A run is one, unless it measured a single size: a script that
 * launches the benchmark once for each size, into one file or many, has measured one curve. */
#include "analyses/collectives/steps.h"
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* What every launch prints, and what may have been deduced from its bandwidths. */
#define PRINTED_COLUMNS "kind dtype redop mode variant device"
#define DEDUCED_COLUMNS "collective ranks"

static const CollectivePoint *first_point(const Rows *points) {
    return rows_at(points, 0);
}

/* `launches` holds SeriesPoints. */
static const CollectivePoint *launch_point(const GPtrArray *launches, unsigned index) {
    return first_point(((const SeriesPoints *)launches->pdata[index])->points);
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

/* The path with * for each number that names `bytes`; for every number, if `bytes` is missing.
 * Every size below one element a rank is printed as 0, which the last number is taken to name. */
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
        bool is_last = !strpbrk(path + length, G_CSET_DIGITS);
        if (!has_value(bytes) || names_size(count, power, bytes) || (bytes == 0 && is_last))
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
        double size = launch_point(launches, i)->size_bytes;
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

static bool is_identified(const CollectivePoint *point) {
    return has_value(point->ranks) && !text_equal(point->collective, UNKNOWN_COLLECTIVE);
}

/* Whether `point`, with its rounded bandwidths, can be a smaller size of the sweep of `known`. */
static bool can_belong_to(const CollectivePoint *point, const CollectivePoint *known) {
    double factor = collective_bus_factor(known->collective, known->ranks);
    double rounding = (point->busbw_step + factor * point->algbw_step) / 2;
    return is_identified(known) && point->size_bytes < known->size_bytes &&
           (point->root >= 0) == (known->root >= 0) && !(fabs(point->ranks - known->ranks) > 0) &&
           (text_equal(point->collective, UNKNOWN_COLLECTIVE) ||
            text_equal(point->collective, known->collective)) &&
           fabs(point->busbw_gb_s - factor * point->algbw_gb_s) <= rounding + 1e-9;
}

/* The next launch in its file to which the one at `index` can belong; else any such launch, if
 * they all measure the same. */
static const CollectivePoint *find_sweep(const GPtrArray *launches, unsigned index) {
    const CollectivePoint *own = launch_point(launches, index), *found = NULL;
    bool is_ambiguous = false;
    for (unsigned step = 1; step < launches->len; step++) {
        const CollectivePoint *other = launch_point(launches, (index + step) % launches->len);
        if (!can_belong_to(own, other))
            continue;
        if (other->source == own->source && other->run > own->run)
            return other;
        is_ambiguous |= found && (found->ranks != other->ranks ||
                                  !text_equal(found->collective, other->collective));
        found = other;
    }
    return is_ambiguous ? NULL : found;
}

/* Where a log does not name its collective or list its ranks, busbw / algbw shows them, but not at
 * sizes whose bandwidths round to 0.00 or little more. Those follow the larger sizes. */
static void identify_small_launches(const GPtrArray *launches) {
    for (unsigned i = 0; i < launches->len; i++) {
        const CollectivePoint *own = launch_point(launches, i);
        if (!text_equal(own->kind, "nccl") || is_identified(own))
            continue;
        const CollectivePoint *sweep = find_sweep(launches, i);
        if (!sweep)
            continue;
        ROWS_FOREACH (CollectivePoint, point, ((SeriesPoints *)launches->pdata[i])->points) {
            point->collective = sweep->collective;
            point->ranks = sweep->ranks;
        }
    }
}

/* The runs of one size, as arrays of SeriesPoints that agree in their path's pattern and in
 * `columns`. */
static GPtrArray *group_launches(GArray *all, PathMatch match, const char *columns) {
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
    g_autoptr(GPtrArray) groups = rows_group(rows, columns);
    GPtrArray *grouped = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < groups->len; i++) {
        if (!rows_vary(groups->pdata[i], "size_bytes"))
            continue;
        GPtrArray *launches = g_ptr_array_new();
        ROWS_FOREACH (const CollectivePoint, key, (const Rows *)groups->pdata[i])
            g_ptr_array_add(launches, &g_array_index(all, SeriesPoints, (size_t)key->line));
        g_ptr_array_add(grouped, launches);
    }
    return grouped;
}

static void join_matching(GArray *all, PathMatch match) {
    g_autoptr(GPtrArray) alike = group_launches(all, match, "source " PRINTED_COLUMNS);
    for (unsigned i = 0; i < alike->len; i++)
        identify_small_launches(alike->pdata[i]);
    g_autoptr(GPtrArray) sweeps =
        group_launches(all, match, "source " PRINTED_COLUMNS " " DEDUCED_COLUMNS);
    for (unsigned i = 0; i < sweeps->len; i++)
        join_launches(sweeps->pdata[i], path_pattern(launch_point(sweeps->pdata[i], 0), match),
                      match != SAME_BUT_FOR_NUMBERS);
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
