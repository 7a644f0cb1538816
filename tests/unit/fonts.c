/* Text that is put together from pairs of letters is what Pango makes of the whole of it. */
#include "draw/fonts.h"
#include "base/resources.h"
#include "draw/letter_pairs.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <string.h>

static PangoContext *bundled_context(const char *file) {
    FcConfig *config = FcConfigCreate();
    FcConfigSetCurrent(config);
    g_assert_true(FcConfigAppFontAddFile(config, (const FcChar8 *)resource_as_file("fonts", file)));
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

static char *random_text(GRand *random) {
    static const char *const alphabets[] = {
        "0123456789.,:/×−+%–  ", "AVTWLYfijlrty.,'\"“”’-=<>()→… ", "aeoTVµ·±°éÄß\u00a0—‘≤≥1"};
    GString *text = g_string_new(NULL);
    size_t kind = g_rand_int_range(random, 0, G_N_ELEMENTS(alphabets) + 1);
    for (int left = g_rand_int_range(random, 1, 12); left > 0; left--) {
        if (kind == G_N_ELEMENTS(alphabets)) {
            g_string_append_c(text, (char)g_rand_int_range(random, ' ', '~' + 1));
            continue;
        }
        int at = g_rand_int_range(random, 0, (int)g_utf8_strlen(alphabets[kind], -1));
        g_string_append_unichar(text,
                                g_utf8_get_char(g_utf8_offset_to_pointer(alphabets[kind], at)));
    }
    return g_string_free(text, FALSE);
}

static void assert_as_whole(LetterPairs *pairs, PangoContext *context, PangoAttrList *attributes,
                            const char *text) {
    int length = (int)strlen(text);
    GList *items = pango_itemize(context, text, 0, length, attributes, NULL);
    g_assert_null(items->next);
    PangoGlyphString *whole = pango_glyph_string_new();
    pango_shape(text, length, &((PangoItem *)items->data)->analysis, whole);
    g_list_free_full(items, (GDestroyNotify)pango_item_free);
    if (letter_pairs_width(pairs, text) != pango_glyph_string_get_width(whole))
        g_error("'%s' has another width", text);
    g_assert_cmpint(g_utf8_strlen(text, -1), ==, whole->num_glyphs);
    for (int i = 0; i < whole->num_glyphs; i++) {
        const char *at = g_utf8_offset_to_pointer(text, i);
        PangoGlyphInfo a = letter_pairs_glyph(pairs, at), b = whole->glyphs[i];
        if (a.glyph != b.glyph || memcmp(&a.geometry, &b.geometry, sizeof a.geometry) != 0 ||
            at - text != whole->log_clusters[i])
            g_error("glyph %d of '%s' differs", i, text);
    }
    pango_glyph_string_free(whole);
}

static void pairs_give_the_whole(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int style = 0; style < 4; style++) {
        PangoContext *context = bundled_context(style % 2 ? BUNDLED_STRONG : BUNDLED_REGULAR);
        g_autoptr(PangoFontDescription) font =
            pango_font_description_from_string(BUNDLED_FAMILY " 64px");
        g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_font_desc_new(font));
        pango_attr_list_insert(attributes, pango_attr_font_features_new(
                                               style / 2 ? "-calt,-liga,tnum" : "-calt,-liga"));
        pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
        LetterPairs *pairs = letter_pairs_new(context, attributes, &lock);
        for (int i = 0; i < 5000; i++) {
            g_autofree char *text = random_text(random);
            assert_as_whole(pairs, context, attributes, text);
        }
        const char *const others[] = {"e\u0301", "שלום", "a\u00adb", "a\tb", "漢", "a\xc3"};
        for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
            g_assert_cmpfloat(letter_pairs_width(pairs, others[i]), <, 0);
        letter_pairs_free(pairs);
        g_object_unref(context);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/letter-pairs", pairs_give_the_whole);
    return g_test_run();
}
