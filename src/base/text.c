#include "base/text.h"

#include "base/intern.h"
#include "base/real_names.h"

#include <fnmatch.h>
#include <stdint.h>
#include <string.h>

static int compare_digit_runs(const char **a, const char **b) {
    while (**a == '0')
        (*a)++;
    while (**b == '0')
        (*b)++;
    int order = 0;
    for (; g_ascii_isdigit(**a) && g_ascii_isdigit(**b); (*a)++, (*b)++)
        order = order ? order : **a - **b;
    int longer = g_ascii_isdigit(**a) - g_ascii_isdigit(**b);
    return longer ? longer : order;
}

const char *text_key_of(const char *const *parts, size_t count) {
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        for (const char *at = parts[i] ? parts[i] : ""; *at;) {
            size_t plain = strcspn(at, "\n\\");
            g_string_append_len(key, at, (gssize)plain);
            at += plain;
            if (*at)
                g_string_append(key, *at++ == '\n' ? "\\n" : "\\\\");
        }
        if (i + 1 < count)
            g_string_append_c(key, '\n');
    }
    return intern_take_string(key);
}

/* strverscmp takes digits after a leading zero for a fraction, and GLib's order depends on the
 * locale. */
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

static bool is_one_of(const char *word, const char *choices,
                      int (*compare)(const char *, const char *, size_t)) {
    for (size_t wanted = strlen(word);; choices++) {
        size_t length = 0;
        while (choices[length] && choices[length] != '|') /* too short for strcspn to pay */
            length++;
        if (length == wanted && compare(choices, word, length) == 0)
            return true;
        choices += length;
        if (!*choices)
            return false;
    }
}

bool text_is_one_of(const char *word, const char *choices) {
    return word && strstr(choices, word) && is_one_of(word, choices, strncmp);
}

static bool has_letter(const char *text, char letter) {
    return strchr(text, g_ascii_tolower(letter)) || strchr(text, g_ascii_toupper(letter));
}

bool text_is_one_of_any_case(const char *word, const char *choices) {
    if (!word)
        return false;
    /* Most long lists lack the first or the last letter, and strchr is quick to say so. */
    bool may_match =
        has_letter(choices, *word) && (!*word || has_letter(choices, word[strlen(word) - 1]));
    return may_match && is_one_of(word, choices, g_ascii_strncasecmp);
}

bool text_is_among(const char *text, const GPtrArray *texts) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

bool text_is_digits(const char *text) {
    return *text && !text[strspn(text, G_CSET_DIGITS)];
}

long text_count_lines(const char *text, size_t length) {
    long count = 0;
    for (const char *p = text; (p = memchr(p, '\n', text + length - p)); p++)
        count++;
    return count;
}

static bool matches(const char *pattern, const char *text) {
    return strcmp(pattern, text) == 0 || fnmatch(pattern, text, 0) == 0;
}

bool text_glob(const char *pattern, const char *text) {
    if (!text)
        return false;
    const char *real = alias_reveal(text);
    if (matches(pattern, real) || (real != text && strcmp(pattern, text) == 0))
        return true;
    real = alias_reveal_private(text);
    return real != text && matches(pattern, real);
}

bool text_glob_any(const char *const *patterns, const char *text) {
    while (*patterns && !text_glob(*patterns, text))
        patterns++;
    return *patterns != NULL;
}

const char *text_shorten(const char *text, long most) {
    long length = g_utf8_strlen(text, -1);
    if (length <= most)
        return text;
    long tail = MAX(most - 1, 0) / 2, head = MAX(most - 1, 0) - tail;
    return intern_printf("%.*s…%s", (int)(g_utf8_offset_to_pointer(text, head) - text), text,
                         g_utf8_offset_to_pointer(text, length - tail));
}

bool char_is_control(gunichar c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

const char *text_printable(const char *text) {
    const char *p = text;
    while (*p >= ' ' && *p <= '~')
        p++;
    if (!*p)
        return text;
    text = intern(text);
    for (p = text; *p && !char_is_control(g_utf8_get_char(p));)
        p = g_utf8_next_char(p);
    if (!*p)
        return text;
    GString *out = g_string_new(NULL);
    for (p = text; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (char_is_control(c))
            c = g_unichar_isspace(c) ? ' ' : 0xfffd;
        g_string_append_unichar(out, c);
    }
    return intern_take_string(out);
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
    return intern_take_string(slug);
}

const char *text_file_name(const char *text) {
    char *name = g_strndup(*text ? text : "_", 150);
    g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_.", '_');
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
    return intern_take_string(out);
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

GPtrArray *text_split_words(char *line) {
    GPtrArray *words = g_ptr_array_new();
    char *rest = NULL;
    for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        g_ptr_array_add(words, word);
    return words;
}

const char *text_shorten_keeping(const char *text, long most, long keep) {
    enum { LEAST_FOR_THREE_PARTS = 12, LEAD_IN = 2 };
    long length = g_utf8_strlen(text, -1), half = (most - 1) / 2;
    if (length <= most || most < LEAST_FOR_THREE_PARTS || keep + LEAD_IN < half ||
        keep >= length - half)
        return text_shorten(text, most);
    long part = (most - 2) / 3, middle = most - 2 - 2 * part;
    long start = MAX(keep - middle / 2, part);
    g_autofree char *head = g_utf8_substring(text, 0, part);
    g_autofree char *kept = g_utf8_substring(text, start, start + middle);
    return intern_printf("%s%s%s%s%s", head, start > part ? "…" : "", kept,
                         start + middle < length - part ? "…" : "",
                         g_utf8_offset_to_pointer(text, MAX(length - part, start + middle)));
}

static int compare_text_places(const void *a, const void *b) {
    return strcmp(**(const char *const *const *)a, **(const char *const *const *)b);
}

/* In characters. */
static long first_difference(const char *a, const char *b) {
    long index = 0;
    for (; *a && g_utf8_get_char(a) == g_utf8_get_char(b); index++) {
        a = g_utf8_next_char(a);
        b = g_utf8_next_char(b);
    }
    return index;
}

/* In sorted order, the text most like another is one of its neighbours. */
long *texts_distinct_at(const char *const *texts, size_t count) {
    g_autofree const char *const **sorted = g_new(const char *const *, count + 1);
    long *places = g_new0(long, count + 1);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &texts[i];
    qsort(sorted, count, sizeof *sorted, compare_text_places);
    for (size_t first = 0, end; first < count; first = end) {
        const char *text = *sorted[first];
        for (end = first + 1; end < count && strcmp(*sorted[end], text) == 0;)
            end++;
        long before = first ? first_difference(text, *sorted[first - 1]) : -1;
        long after = end < count ? first_difference(text, *sorted[end]) : -1;
        for (size_t i = first; i < end; i++)
            places[sorted[i] - texts] = MAX(before, after);
    }
    return places;
}

const char *text_without_digits(const char *text) {
    GString *rest = g_string_new(NULL);
    for (; *text; text++)
        if (!g_ascii_isdigit(*text) && *text != '.')
            g_string_append_c(rest, *text);
    return intern_take_string(rest);
}

const char *text_join(const char *first, const char *second) {
    if (first && second)
        return intern_printf("%s, %s", first, second);
    return first ? first : second;
}

const char *text_capitalised(const char *text) {
    if (!g_ascii_islower(text[0]) || !g_ascii_islower(text[1]))
        return text;
    return intern_printf("%c%s", g_ascii_toupper(*text), text + 1);
}
