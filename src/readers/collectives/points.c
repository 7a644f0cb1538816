#include "readers/collectives/points.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "readers/collectives/words.h"

#include <string.h>

bool is_whole_amount(double number) {
    return number >= 0 && number <= 0x1p53 && number == floor(number);
}

double rank_count(double number) {
    return is_whole_amount(number) && number > 0 ? number : NAN;
}

/* The length of `name` at the start of `text`, with any separators between its letters; or 0. */
static size_t spelled_length(const char *text, const char *name) {
    const char *at = text;
    for (; *name; name++) {
        if (*name == '_')
            continue;
        at += at > text && *at && strchr("_- ", *at);
        if (g_ascii_tolower(*at++) != *name)
            return 0;
    }
    return g_ascii_islower(*at) && !g_str_has_prefix(at, "perf") ? 0 : (size_t)(at - text);
}

const char *collective_named_in(const char *text) {
    /* A name comes before those that it contains. */
    static const char *const names[] = {
        "all_reduce_bias", "all_reduce",   "all_gatherv", "all_gather", "reduce_scatter_block",
        "reduce_scatter",  "reduce_local", "alltoallv",   "alltoallw",  "alltoall",
        "sendrecv",        "broadcast",    "hypercube",   "gatherv",    "gather",
        "scatterv",        "scatter",      "reduce",      "barrier",    "bcast"};
    for (size_t i = 0; text && i < G_N_ELEMENTS(names); i++) {
        for (const char *at = text; *at; at++) {
            bool starts_word = at == text || !g_ascii_isalpha(at[-1]) ||
                               (g_ascii_isupper(*at) && g_ascii_islower(at[-1]));
            if (starts_word && spelled_length(at, names[i]))
                return text_equal(names[i], "bcast") ? "broadcast" : names[i];
        }
    }
    return NULL;
}

const char *collective_from_name(const char *name) {
    if (!name)
        return NULL;
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    const char *known = collective_named_in(normal);
    return known ? known : unlisted_collective(name);
}

const char *unlisted_collective(const char *name) {
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    if (!normal)
        return intern(name);
    /* A slug would drop the letters that tell one such name from another. */
    return g_str_is_ascii(normal) ? text_slug(normal) : intern(normal);
}

const char *named_in_path(const Source *source, const char *(*named_in)(const char *text)) {
    for (int depth = 0; path_part(source->path, depth); depth++) {
        const char *found = named_in(alias_reveal(path_part(source->path, depth)));
        if (found)
            return found;
    }
    const char *folder = path_part(source->location, 1);
    return folder ? named_in(folder) : NULL;
}

CollectivePoint collective_point_new(const Source *source, const char *kind, long line) {
    CollectivePoint point;
    row_clear(&collective_points_schema, &point);
    point.source = source->path;
    point.folder = path_part(source->location, 1);
    point.kind = kind;
    point.run = 1;
    point.line = (double)line;
    return point;
}

double in_microseconds(double time, double unit_us) {
    return unit_us == 1 ? time : round(time * unit_us * 1e6) / 1e6;
}

double in_gigabytes(double count, double unit_bytes) {
    return round(count * unit_bytes) / 1e9;
}

bool point_is_sound(const CollectivePoint *point) {
    const double amounts[] = {point->time_us,     point->algbw_gb_s,  point->busbw_gb_s,
                              point->cpu_time_us, point->min_time_us, point->max_time_us,
                              point->p99_time_us, point->wrong};
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (amounts[i] < 0 || amounts[i] > 1e18)
            return false;
    return is_whole_amount(point->size_bytes) &&
           (has_value(point->time_us) || has_value(point->busbw_gb_s));
}

void point_set_speeds(CollectivePoint *point, const Value *time, const Value *algbw,
                      const Value *busbw) {
    point->time_us = value_number(time);
    point->algbw_gb_s = value_number(algbw);
    point->busbw_gb_s = value_number(busbw);
    point->time_step = printed_step(value_text(time));
    point->algbw_step = printed_step(value_text(algbw));
    point->busbw_step = printed_step(value_text(busbw));
}
