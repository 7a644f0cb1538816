#include "experiment/pieces.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/dimensions.h"

#include <string.h>

#define SEPARATORS "_-. ,/:=@+"

enum { MOST_WORDS_TRIED = 6, MOST_PIECES = 8, LONGEST_TEXT = 200 };

/* Where a text is cut: the first part ends at `end`, and the second starts at `start`. */
typedef struct {
    size_t end, start;
} Gap;

typedef struct {
    Pieces *result;
    GString *constant; /* since the last piece */
    bool at_capitals;
} Splitting;

static bool is_separator(const char *text, size_t at) {
    bool is_decimal_point =
        text[at] == '.' && at > 0 && g_ascii_isdigit(text[at - 1]) && g_ascii_isdigit(text[at + 1]);
    return text[at] && strchr(SEPARATORS, text[at]) && !is_decimal_point;
}

/* "copySmall" and "GRPCLarge" each have two words. */
static bool starts_at_capital(const char *text, size_t at) {
    return at > 0 && g_ascii_isupper(text[at]) &&
           (g_ascii_islower(text[at - 1]) ||
            (g_ascii_isupper(text[at - 1]) && g_ascii_islower(text[at + 1]) &&
             text[at + 1] != 's'));
}

static GArray *gaps_of(const char *text, bool at_capitals) {
    GArray *gaps = array_new(Gap);
    for (size_t at = 1; *text && text[at]; at++) {
        size_t end = at;
        while (is_separator(text, at))
            at++;
        if (!text[at])
            break;
        if (at > end || (at_capitals && starts_at_capital(text, at)))
            array_push(gaps, &(Gap){end, at});
    }
    return gaps;
}

bool keyed_number_parse(const char *word, KeyedNumber *keyed) {
    size_t letters = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z);
    size_t digits = strspn(word + letters, G_CSET_DIGITS ".");
    const char *suffix = word + letters + digits;
    if (!g_ascii_isdigit(word[letters]) || suffix[strspn(suffix, G_CSET_A_2_Z G_CSET_a_2_z)])
        return false;
    bool is_multiple = has_value(dimension_number(word + letters));
    *keyed = (KeyedNumber){.prefix = intern_n(word, letters),
                           .number = is_multiple ? intern(word + letters)
                                                 : intern_n(word + letters, digits),
                           .suffix = intern(is_multiple ? "" : suffix)};
    return has_value(dimension_number(keyed->number));
}

bool keyed_numbers_agree(KeyedNumber a, KeyedNumber b) {
    size_t a_length = strlen(a.suffix) - g_str_has_suffix(a.suffix, "s");
    size_t b_length = strlen(b.suffix) - g_str_has_suffix(b.suffix, "s");
    return a.prefix == b.prefix && a_length == b_length &&
           strncmp(a.suffix, b.suffix, a_length) == 0;
}

const char *words_of(const char *text) {
    GString *words = g_string_new(NULL);
    for (size_t at = 0; text && text[at] && at < LONGEST_TEXT; at++) {
        bool is_gap = (guchar)text[at] < 0x80 && !g_ascii_isalnum(text[at]);
        bool changes_kind = at > 0 && g_ascii_isdigit(text[at]) != g_ascii_isdigit(text[at - 1]);
        if ((is_gap || changes_kind || starts_at_capital(text, at)) && words->len &&
            words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (!is_gap)
            g_string_append_c(words, g_ascii_tolower(text[at]));
    }
    g_strchomp(words->str);
    return intern_take(g_string_free(words, FALSE));
}

/* ---- Cuts ---- */

/* All the texts, cut at one place. */
typedef struct {
    GPtrArray *lefts, *rights;
    const char *separator; /* of the first text that has the place */
    bool is_in_all;        /* else some texts have too few words, and are whole on one side */
} Cut;

static void cut_clear(Cut *cut) {
    g_clear_pointer(&cut->lefts, g_ptr_array_unref);
    g_clear_pointer(&cut->rights, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cut, cut_clear)

/* `place` counts words from the left if it is positive and from the right if it is negative. For 0,
 * the cut is at the first doubled separator, as in "flash__b64". */
static Cut cut_at(const GPtrArray *texts, const GPtrArray *gaps, int place) {
    Cut cut = {g_ptr_array_new(), g_ptr_array_new(), NULL, true};
    for (unsigned i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        const GArray *own = gaps->pdata[i];
        int index = place > 0 ? place - 1 : (int)own->len + place;
        for (int k = (int)own->len - 1; place == 0 && k >= 0; k--)
            if (g_array_index(own, Gap, k).start > g_array_index(own, Gap, k).end + 1)
                index = k;
        if (index < 0 || index >= (int)own->len) {
            cut.is_in_all = false;
            g_ptr_array_add(cut.lefts, (gpointer)(place >= 0 ? text : intern("")));
            g_ptr_array_add(cut.rights, (gpointer)(place >= 0 ? intern("") : text));
            continue;
        }
        Gap gap = g_array_index(own, Gap, index);
        g_ptr_array_add(cut.lefts, (gpointer)intern_n(text, gap.end));
        g_ptr_array_add(cut.rights, (gpointer)intern(text + gap.start));
        if (!cut.separator)
            cut.separator = intern_n(text + gap.end, gap.start - gap.end);
    }
    return cut;
}

static unsigned count_distinct(const GPtrArray *texts) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < texts->len; i++)
        g_hash_table_add(seen, texts->pdata[i]);
    return g_hash_table_size(seen);
}

/* Whether every text has, as this word, a whole number with the same key. A dotted one is more
 * often the version of the word before it. */
static bool is_number_in_all(const GPtrArray *texts, const GPtrArray *gaps, int place) {
    KeyedNumber first = {0}, keyed;
    bool varies = false;
    for (unsigned i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        const GArray *own = gaps->pdata[i];
        int index = place > 0 ? place - 1 : (int)own->len + 1 + place;
        if (index < 0 || index > (int)own->len)
            return false;
        size_t start = index ? g_array_index(own, Gap, index - 1).start : 0;
        size_t end = index < (int)own->len ? g_array_index(own, Gap, index).end : strlen(text);
        if (!keyed_number_parse(intern_n(text + start, end - start), &keyed) ||
            (!*keyed.prefix && strchr(keyed.number, '.')) ||
            (i && !keyed_numbers_agree(first, keyed)))
            return false;
        first = i ? first : keyed;
        varies |= keyed.number != first.number;
    }
    return varies;
}

/* How well the two sides cross, as the texts for each value that is left to tell them by; 0 if they
 * do not. */
static double crossing_of(const Cut *cut, unsigned texts) {
    unsigned parted = 0;
    for (unsigned i = 0; i < cut->lefts->len; i++)
        parted += *(const char *)cut->lefts->pdata[i] && *(const char *)cut->rights->pdata[i];
    if (parted < 2)
        return 0;
    double lefts = count_distinct(cut->lefts), rights = count_distinct(cut->rights);
    bool crosses = lefts >= 2 && rights >= 2 && texts >= 4 && texts >= 1.15 * fmax(lefts, rights) &&
                   2 * texts >= lefts * rights;
    return crosses ? texts / (lefts + rights) : 0;
}

/* The place of the best cut, in this order: after what all start with, before what all end with,
 * beside a number, and where the sides cross. False if there is none. */
static bool find_cut(const GPtrArray *texts, const GPtrArray *gaps, int *place) {
    for (*place = 1; *place >= -1; *place -= 2) {
        g_auto(Cut) cut = cut_at(texts, gaps, *place);
        if (cut.is_in_all && count_distinct(*place > 0 ? cut.lefts : cut.rights) == 1)
            return true;
    }
    for (int words = 1; words <= MOST_WORDS_TRIED; words++) {
        for (*place = words; *place >= -words; *place -= 2 * words) {
            if (!is_number_in_all(texts, gaps, *place))
                continue;
            g_auto(Cut) beyond = cut_at(texts, gaps, *place);
            if (!beyond.separator && words == 1)
                return false; /* the texts are that number alone */
            if (!beyond.separator)
                *place += *place > 0 ? -1 : 1;
            return true;
        }
    }
    unsigned distinct = count_distinct(texts);
    double best = 0;
    for (int tried = MOST_WORDS_TRIED; tried >= -MOST_WORDS_TRIED; tried--) {
        g_auto(Cut) cut = cut_at(texts, gaps, tried);
        double crossing = cut.separator ? crossing_of(&cut, distinct) : 0;
        if (crossing > best) {
            best = crossing;
            *place = tried;
        }
    }
    return best > 0;
}

static void split(Splitting *splitting, const GPtrArray *texts);

static bool split_at_best_cut(Splitting *splitting, const GPtrArray *texts, bool at_capitals) {
    g_autoptr(GPtrArray) gaps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < texts->len; i++) {
        if (strlen(texts->pdata[i]) > LONGEST_TEXT)
            return false;
        g_ptr_array_add(gaps, gaps_of(texts->pdata[i], at_capitals));
    }
    int place;
    if (splitting->result->pieces->len >= MOST_PIECES || !find_cut(texts, gaps, &place))
        return false;
    g_auto(Cut) cut = cut_at(texts, gaps, place);
    split(splitting, cut.lefts);
    g_string_append(splitting->constant, cut.separator);
    split(splitting, cut.rights);
    return true;
}

static void split(Splitting *splitting, const GPtrArray *texts) {
    if (count_distinct(texts) == 1) {
        g_string_append(splitting->constant, texts->pdata[0]);
        return;
    }
    /* Punctuation parts words more surely than a capital does. */
    if (split_at_best_cut(splitting, texts, false) ||
        (splitting->at_capitals && split_at_best_cut(splitting, texts, true)))
        return;
    Piece piece = {intern(splitting->constant->str),
                   g_ptr_array_copy((GPtrArray *)texts, NULL, NULL)};
    array_push(splitting->result->pieces, &piece);
    g_string_truncate(splitting->constant, 0);
}

Pieces pieces_of(const GPtrArray *texts, bool at_capitals) {
    Pieces result = {array_new(Piece)};
    g_autoptr(GString) constant = g_string_new(NULL);
    /* Each distinct text is split once. */
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    for (unsigned i = 0; i < texts->len; i++) {
        if (count_of(numbers, texts->pdata[i]))
            continue;
        g_ptr_array_add(distinct, texts->pdata[i]);
        g_hash_table_insert(numbers, texts->pdata[i], GUINT_TO_POINTER(distinct->len));
    }
    if (distinct->len)
        split(&(Splitting){&result, constant, at_capitals}, distinct);
    result.after = intern(constant->str);
    ARRAY_FOREACH (Piece, piece, result.pieces) {
        g_autoptr(GPtrArray) of_distinct = piece->values;
        piece->values = g_ptr_array_new();
        for (unsigned i = 0; i < texts->len; i++)
            g_ptr_array_add(piece->values,
                            of_distinct->pdata[count_of(numbers, texts->pdata[i]) - 1]);
    }
    return result;
}

void pieces_clear(Pieces *pieces) {
    if (!pieces->pieces)
        return;
    ARRAY_FOREACH (Piece, piece, pieces->pieces)
        g_ptr_array_unref(piece->values);
    g_array_unref(pieces->pieces);
}
