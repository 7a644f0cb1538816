#include "draw/letter_pairs.h"

#include <stdatomic.h>

/* A letter is a character of Latin-1 by its code, or one of these in the place of a control. */
static const gunichar signs[] = {0x2013, 0x2014, 0x2018, 0x2019, 0x201c, 0x201d,
                                 0x2026, 0x2192, 0x2212, 0x2264, 0x2265};

enum { END = 0, NO_LETTER = -1, LETTERS = 256, SOFT_HYPHEN = 0xad };

struct LetterPairs {
    PangoContext *context;
    PangoAttrList *attributes;
    pthread_mutex_t *lock;
    PangoItem *item; /* NULL until the first pair is shaped, and so is `font` */
    cairo_scaled_font_t *font;
    PangoGlyphString *pair;
    _Atomic PangoGlyph glyphs[LETTERS];
    atomic_int advances[LETTERS][LETTERS]; /* of a letter before another; 0 until it is shaped */
};

LetterPairs *letter_pairs_new(PangoContext *context, PangoAttrList *attributes,
                              pthread_mutex_t *lock) {
    LetterPairs *pairs = g_new0(LetterPairs, 1);
    pairs->lock = lock;
    pairs->context = context;
    pairs->attributes = attributes;
    pairs->pair = pango_glyph_string_new();
    return pairs;
}

void letter_pairs_free(LetterPairs *pairs) {
    g_clear_pointer(&pairs->item, pango_item_free);
    pango_glyph_string_free(pairs->pair);
    g_free(pairs);
}

static int letter_at(const char *text) {
    if (!*text || (*text >= ' ' && *text <= '~'))
        return *text;
    gunichar c = g_utf8_get_char_validated(text, -1);
    if (c >= 0xa0 && c < LETTERS && c != SOFT_HYPHEN)
        return (int)c;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (c == signs[i])
            return 1 + (int)i;
    return NO_LETTER;
}

/* Loading a font takes long, and some styles are never used. */
static PangoItem *item_of(LetterPairs *pairs) {
    if (!pairs->item) {
        g_autoptr(GList) items = pango_itemize_with_base_dir(pairs->context, PANGO_DIRECTION_LTR,
                                                             "a", 0, 1, pairs->attributes, NULL);
        pairs->item = items->data;
        pairs->font =
            pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(pairs->item->analysis.font));
    }
    return pairs->item;
}

/* The advance of the first of the letters, or a negative number if the font lacks one. */
static int shape_pair(LetterPairs *pairs, const char *text, int first, int second) {
    const char *end = g_utf8_next_char(text);
    if (second != END)
        end = g_utf8_next_char(end);
    pango_shape(text, (int)(end - text), &item_of(pairs)->analysis, pairs->pair);
    const PangoGlyphInfo *glyph = pairs->pair->glyphs;
    if (pairs->pair->num_glyphs != 1 + (second != END) || glyph->glyph & PANGO_GLYPH_UNKNOWN_FLAG)
        return -1;
    pairs->glyphs[first] = glyph->glyph;
    return glyph->geometry.width;
}

static int advance_at(LetterPairs *pairs, const char *text) {
    int first = letter_at(text);
    int second = first == NO_LETTER ? NO_LETTER : letter_at(g_utf8_next_char(text));
    if (second == NO_LETTER)
        return -1;
    atomic_int *advance = &pairs->advances[first][second];
    if (!*advance) {
        pthread_mutex_lock(pairs->lock);
        *advance = shape_pair(pairs, text, first, second);
        pthread_mutex_unlock(pairs->lock);
    }
    return *advance;
}

double letter_pairs_width(LetterPairs *pairs, const char *text) {
    double width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        int advance = advance_at(pairs, text);
        if (advance < 0)
            return -1;
        width += advance;
    }
    return width;
}

PangoGlyphInfo letter_pairs_glyph(LetterPairs *pairs, const char *at) {
    int advance = advance_at(pairs, at);
    return (PangoGlyphInfo){.glyph = pairs->glyphs[letter_at(at)], .geometry.width = advance};
}

cairo_scaled_font_t *letter_pairs_font(const LetterPairs *pairs) {
    return pairs->font;
}
