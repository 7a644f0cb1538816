#include "input/csv_header.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

/* Moves past the next character that folding keeps, and returns it folded; 0 at the end. */
static char next_folded(const char **text) {
    const char *p = *text;
    for (;;) {
        if (*p == ' ' || *p == '_' || *p == '-')
            p++;
        else if (p[0] == '\xc2' && p[1] == '\xa0') /* a no-break space */
            p += 2;
        else
            break;
    }
    *text = *p ? p + 1 : p;
    return *p >= 'A' && *p <= 'Z' ? (char)(*p - 'A' + 'a') : *p;
}

char *csv_fold(const char *text, size_t length) {
    char *folded = g_strndup(text, length), *out = folded;
    const char *in = folded;
    while ((*out = next_folded(&in)))
        out++;
    return folded;
}

static bool same_name(const char *a, const char *b) {
    char letter;
    do {
        letter = next_folded(&a);
        if (letter != next_folded(&b))
            return false;
    } while (letter);
    return true;
}

int csv_match_column(const GPtrArray *headers, const char *pattern) {
    g_autofree char *folded = csv_fold(pattern, strlen(pattern));
    g_auto(GStrv) names = g_strsplit(folded, "|", -1);
    for (char **name = names; *name; name++) {
        size_t length = strlen(*name);
        bool is_prefix = g_str_has_suffix(*name, "*");
        size_t compared = is_prefix ? length - 1 : length + 1;
        for (unsigned i = 0; i < headers->len; i++) {
            g_autofree char *header = csv_fold(headers->pdata[i], strlen(headers->pdata[i]));
            if (strncmp(header, *name, compared) == 0)
                return (int)i;
        }
    }
    return -1;
}

bool csv_has_columns(const GPtrArray *headers, const char *const *required) {
    for (; *required; required++)
        if (csv_match_column(headers, *required) < 0)
            return false;
    return true;
}

size_t csv_filled_width(const GPtrArray *fields) {
    size_t width = fields->len;
    while (width && !*(const char *)fields->pdata[width - 1])
        width--;
    return width;
}

bool csv_spells_missing(const char *cell) {
    return !*cell ||
           text_is_one_of(cell, "-|–|—|N/A|n/a|NA|None|none|null|NULL|NaN|Nan|NAN|nan|-nan|#N/A");
}

static bool starts_as_number(const char *cell) {
    if (*cell == '-' || *cell == '+')
        cell++;
    if (*cell == '.' || *cell == ',')
        cell++;
    return g_ascii_isdigit(*cell);
}

bool csv_holds_number(const GPtrArray *fields) {
    for (unsigned i = 0; i < fields->len; i++)
        if (starts_as_number(fields->pdata[i]))
            return true;
    return false;
}

/* A header may itself look like a number, as "50%" does. */
static bool holds_other_number(const GPtrArray *fields, const GPtrArray *headers) {
    for (unsigned i = 0; i < fields->len; i++) {
        const char *cell = fields->pdata[i];
        if (!starts_as_number(cell))
            continue;
        bool is_header = false;
        for (unsigned k = 0; k < headers->len && !is_header; k++) {
            const char *header = headers->pdata[k];
            is_header = *header == *cell && strcmp(header, cell) == 0;
        }
        if (!is_header)
            return true;
    }
    return false;
}

static bool is_among(const char *name, const GPtrArray *headers) {
    for (unsigned i = 0; i < headers->len; i++)
        if (same_name(name, headers->pdata[i]))
            return true;
    return false;
}

/* What a run that gave no number has in its place. */
static bool is_placeholder(const char *cell) {
    return csv_spells_missing(cell) || csv_spells_failure(cell) ||
           text_is_one_of_any_case(cell, "skip|skipped|inf|-inf");
}

bool csv_is_header(const GPtrArray *fields, const GPtrArray *headers, bool follows_gap) {
    if (holds_other_number(fields, headers))
        return false;
    size_t width = csv_filled_width(fields), words = 0, known = 0;
    for (size_t i = 0; i < width; i++) {
        const char *cell = fields->pdata[i];
        if (is_placeholder(cell))
            continue;
        words++;
        known += !starts_as_number(cell) && is_among(cell, headers);
    }
    if (known >= 2)
        return true;
    return words >= 2 && words == width && (known || follows_gap);
}

GArray *csv_match_order(const GPtrArray *headers, const GPtrArray *fields) {
    int width = (int)csv_filled_width(headers);
    if (csv_filled_width(fields) != (size_t)width)
        return NULL;
    g_autoptr(GArray) order = array_new(int);
    g_autofree bool *taken = g_new0(bool, width);
    for (int i = 0; i < width; i++) {
        int at = i;
        for (int tries = 1; taken[at] || !same_name(headers->pdata[i], fields->pdata[at]);
             tries++) {
            if (tries == width)
                return NULL;
            at = (at + 1) % width;
        }
        taken[at] = true;
        array_push(order, &at);
    }
    return g_steal_pointer(&order);
}
