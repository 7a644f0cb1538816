#include "base/text.h"

#include "base/intern.h"

#include <fnmatch.h>
#include <stdint.h>
#include <string.h>

#define DIGITS "0123456789"

static int compare_digit_runs(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    size_t a_length = strspn(*a, DIGITS), b_length = strspn(*b, DIGITS);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    int order = strncmp(*a, *b, a_length);
    *a += a_length;
    *b += b_length;
    return order;
}

int text_compare_natural(const char *a, const char *b) {
    if (a == b || !a || !b)
        return (a != NULL) - (b != NULL);
    size_t same = 0; /* skip what they share, back to the start of any number in it */
    while (a[same] && a[same] == b[same])
        same++;
    while (same && g_ascii_isdigit(a[same - 1]))
        same--;
    const char *p = a + same, *q = b + same;
    while (*p && *q) {
        int order = g_ascii_isdigit(*p) && g_ascii_isdigit(*q) ? compare_digit_runs(&p, &q)
                                                               : (guchar)*p++ - (guchar)*q++;
        if (order)
            return order;
    }
    return *p || *q ? (guchar)*p - (guchar)*q : strcmp(a, b);
}

bool text_is_one_of(const char *word, const char *choices) {
    if (!word)
        return false;
    for (size_t wanted = strlen(word);; choices++) {
        size_t length = strcspn(choices, "|");
        if (length == wanted && strncmp(choices, word, length) == 0)
            return true;
        choices += length;
        if (!*choices)
            return false;
    }
}

bool text_glob(const char *pattern, const char *text) {
    return text && (strcmp(pattern, text) == 0 || fnmatch(pattern, text, 0) == 0);
}

bool text_glob_any(const char *const *patterns, const char *text) {
    while (*patterns && !text_glob(*patterns, text))
        patterns++;
    return *patterns != NULL;
}

bool path_glob(const char *pattern, const char *path) {
    const char *last = strrchr(path, '/');
    if (!strchr(pattern, '/'))
        return text_glob(pattern, last ? last + 1 : path);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (text_glob(pattern, slash + 1))
            return true;
    return text_glob(pattern, path);
}

bool path_glob_any(const char *const *patterns, const char *path) {
    while (*patterns && !path_glob(*patterns, path))
        patterns++;
    return *patterns != NULL;
}

const char *path_part(const char *path, int from_end) {
    for (const char *end = path + strlen(path); end > path; from_end--) {
        const char *start = end;
        while (start > path && start[-1] != '/')
            start--;
        if (from_end == 0)
            return intern_n(start, end - start);
        end = start > path ? start - 1 : path;
    }
    return NULL;
}

const char *path_parent(const char *path) {
    return intern_take(g_path_get_dirname(path));
}

const char *text_shorten(const char *text, long most) {
    long length = g_utf8_strlen(text, -1);
    if (length <= most)
        return text;
    long tail = MAX(most - 1, 0) / 2, head = MAX(most - 1, 0) - tail;
    return intern_printf("%.*s…%s", (int)(g_utf8_offset_to_pointer(text, head) - text), text,
                         g_utf8_offset_to_pointer(text, length - tail));
}

static bool is_unprintable(gunichar c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

const char *text_printable(const char *text) {
    const char *p = text;
    while (*p >= ' ' && *p <= '~')
        p++;
    if (!*p)
        return text;
    GString *out = g_string_new(NULL);
    for (p = intern(text); *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (is_unprintable(c))
            c = g_unichar_isspace(c) ? ' ' : 0xfffd;
        g_string_append_unichar(out, c);
    }
    return intern_take(g_string_free(out, FALSE));
}

const char *text_slug(const char *text) {
    GString *slug = g_string_new(NULL);
    bool gap = false;
    for (; *text && slug->len < 80; text++) {
        if (g_ascii_isalnum(*text)) {
            if (gap && slug->len)
                g_string_append_c(slug, '-');
            g_string_append_c(slug, g_ascii_tolower(*text));
        }
        gap = !g_ascii_isalnum(*text);
    }
    if (!slug->len)
        g_string_append(slug, "unnamed");
    return intern_take(g_string_free(slug, FALSE));
}

const char *text_file_name(const char *text) {
    char *name = g_strndup(*text ? text : "_", 150);
    g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z DIGITS "-_.", '_');
    if (name[0] == '.' || name[0] == '-')
        name[0] = '_';
    return intern_take(name);
}

const char *text_list(const GPtrArray *items, unsigned most) {
    unsigned shown = MIN(items->len, most);
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < shown; i++) {
        if (i)
            g_string_append(out, i + 1 == items->len ? " and " : ", ");
        g_string_append(out, items->pdata[i]);
    }
    if (shown < items->len)
        g_string_append_printf(out, " and %u more", items->len - shown);
    return intern_take(g_string_free(out, FALSE));
}

static size_t edit_distance(const char *a, const char *b) {
    size_t b_length = strlen(b);
    g_autofree size_t *row = g_new(size_t, b_length + 1);
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            size_t skipped = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, skipped);
        }
    }
    return row[b_length];
}

const char *text_nearest(const char *word, const GPtrArray *candidates) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (unsigned i = 0; i < candidates->len; i++) {
        size_t distance = edit_distance(word, candidates->pdata[i]);
        if (distance < least) {
            least = distance;
            nearest = candidates->pdata[i];
        }
    }
    return nearest;
}

static const char *without_extension(const char *name) {
    size_t length = strlen(name) - (g_str_has_suffix(name, ".gz") ? 3 : 0);
    const char *dot = g_strrstr_len(name, (gssize)length, ".");
    bool is_extension = dot && dot > name && g_ascii_isalpha(dot[1]) && name + length - dot <= 6;
    return intern_n(name, is_extension ? (size_t)(dot - name) : length);
}

/* The ways to name a file, from the shortest: its stem, a folder, a folder and the stem. */
static const char *label_candidate(const char *path, int attempt) {
    const char *stem = without_extension(path_part(path, 0) ? path_part(path, 0) : path);
    const char *folder = attempt ? path_part(path, (attempt + 1) / 2) : NULL;
    if (!folder)
        return stem;
    return attempt % 2 ? folder : intern_printf("%s/%s", folder, stem);
}

void paths_to_labels(const char **paths, size_t count) {
    /* Folders name the files only when all share one stem; else a clash keeps the stem too. */
    bool one_stem = true;
    for (size_t i = 1; i < count; i++)
        one_stem &= label_candidate(paths[i], 0) == label_candidate(paths[0], 0);
    g_autofree bool *done = g_new0(bool, count);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    for (int attempt = 0; attempt <= 8; attempt += one_stem ? 1 : 2) {
        for (size_t i = 0; i < count; i++) {
            if (done[i])
                continue;
            gpointer label = (gpointer)label_candidate(paths[i], attempt);
            const char *owner = g_hash_table_lookup(owners, label);
            g_hash_table_insert(owners, label,
                                (gpointer)(!owner || text_equal(owner, paths[i]) ? paths[i] : ""));
        }
        for (size_t i = 0; i < count; i++) {
            const char *label = done[i] ? NULL : label_candidate(paths[i], attempt);
            if (label && text_equal(g_hash_table_lookup(owners, label), paths[i])) {
                paths[i] = label;
                done[i] = true;
            }
        }
    }
}

GPtrArray *text_split_words(char *line) {
    GPtrArray *words = g_ptr_array_new();
    char *rest = NULL;
    for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        g_ptr_array_add(words, word);
    return words;
}
