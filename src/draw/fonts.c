#include "draw/fonts.h"

#include "base/intern.h"
#include "base/resources.h"
#include "base/text.h"
#include "draw/letter_pairs.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <string.h>

/* Text is shaped once at this size, and scaled. */
#define SHAPING_SIZE 64.0

enum { STYLES = 4 };

typedef struct {
    const char *text;
    GList *runs; /* PangoGlyphItem, from the left */
    bool lacks_glyphs;
    double width; /* at size 1 */
} Shaped;

struct Fonts {
    const char *family;
    pthread_mutex_t lock;  /* for every use of Pango, and for `shaped` */
    PangoContext *bundled; /* starts fast and is the same on every machine */
    PangoContext *system;  /* made only for another family, or for glyphs that Inter lacks */
    PangoAttrList *attributes[STYLES];
    GHashTable *shaped[STYLES];
    LetterPairs *pairs[STYLES]; /* NULL for another family */
};

static const char *bundled_files[2];

static void start_once(void) {
    bundled_files[0] = resource_as_file("fonts", BUNDLED_REGULAR);
    bundled_files[1] = resource_as_file("fonts", BUNDLED_STRONG);
    /* Without a current configuration, Pango would load the system's behind our back. */
    FcConfig *empty = FcConfigCreate();
    FcConfigSetCurrent(empty);
    FcConfigDestroy(empty);
}

/* Takes over `config`. */
static PangoContext *context_new(FcConfig *config) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    for (size_t i = 0; i < G_N_ELEMENTS(bundled_files); i++)
        if (bundled_files[i])
            FcConfigAppFontAddFile(config, (const FcChar8 *)bundled_files[i]);
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

static PangoContext *system_context(Fonts *fonts) {
    if (!fonts->system)
        fonts->system = context_new(FcInitLoadConfigAndFonts());
    return fonts->system;
}

static bool has_family(PangoContext *context, const char *family) {
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_context_list_families(context, &families, &count);
    for (int i = 0; i < count; i++)
        if (g_ascii_strcasecmp(pango_font_family_get_name(families[i]), family) == 0)
            return true;
    return false;
}

static void run_free(gpointer data) {
    PangoGlyphItem *run = data;
    pango_item_free(run->item);
    pango_glyph_string_free(run->glyphs);
    g_free(run);
}

static void shaped_free(gpointer data) {
    g_list_free_full(((Shaped *)data)->runs, run_free);
    g_free(data);
}

static PangoAttrList *attributes_new(const char *family, Font font) {
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, family);
    pango_font_description_set_weight(description,
                                      font.strong ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(description, SHAPING_SIZE * PANGO_SCALE);
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_desc_new(description));
    pango_font_description_free(description);
    /* No ligatures or contextual forms, so that "a->b" stays as typed. */
    pango_attr_list_insert(attributes, pango_attr_font_features_new(
                                           font.tabular ? "-calt,-liga,tnum" : "-calt,-liga"));
    return attributes;
}

Fonts *fonts_new(const char *family) {
    Fonts *fonts = g_new0(Fonts, 1);
    fonts->family = family;
    pthread_mutex_init(&fonts->lock, NULL);
    fonts->bundled = context_new(FcConfigCreate());
    for (int style = 0; style < STYLES; style++) {
        fonts->attributes[style] = attributes_new(family, (Font){1, style % 2, style / 2});
        fonts->shaped[style] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, shaped_free);
        if (text_equal(family, BUNDLED_FAMILY))
            fonts->pairs[style] =
                letter_pairs_new(fonts->bundled, fonts->attributes[style], &fonts->lock);
    }
    if (has_family(text_equal(family, BUNDLED_FAMILY) ? fonts->bundled : system_context(fonts),
                   family))
        return fonts;
    fonts_free(fonts);
    return NULL;
}

void fonts_free(Fonts *fonts) {
    if (!fonts)
        return;
    for (int style = 0; style < STYLES; style++) {
        g_clear_pointer(&fonts->pairs[style], letter_pairs_free);
        pango_attr_list_unref(fonts->attributes[style]);
        g_hash_table_unref(fonts->shaped[style]);
    }
    g_clear_object(&fonts->bundled);
    g_clear_object(&fonts->system);
    pthread_mutex_destroy(&fonts->lock);
    g_free(fonts);
}

/* A single line needs only its runs; a PangoLayout would cost twice as much. */
static Shaped *shaped_new(PangoContext *context, const char *text, PangoAttrList *attributes) {
    Shaped *shaped = g_new0(Shaped, 1);
    int length = (int)strlen(text);
    g_autoptr(GList) logical = pango_itemize_with_base_dir(context, PANGO_DIRECTION_LTR, text, 0,
                                                           length, attributes, NULL);
    shaped->text = text;
    shaped->runs = pango_reorder_items(logical);
    for (GList *link = shaped->runs; link; link = link->next) {
        PangoGlyphItem run = {link->data, pango_glyph_string_new()};
        pango_shape_full(text + run.item->offset, run.item->length, text, length,
                         &run.item->analysis, run.glyphs);
        for (int i = 0; i < run.glyphs->num_glyphs; i++) {
            shaped->width += run.glyphs->glyphs[i].geometry.width / (SHAPING_SIZE * PANGO_SCALE);
            shaped->lacks_glyphs |= (run.glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0;
        }
        link->data = g_memdup2(&run, sizeof run);
    }
    return shaped;
}

static int style_of(Font font) {
    return font.strong + 2 * font.tabular;
}

static const Shaped *shape(Fonts *fonts, const char *text, Font font) {
    int style = style_of(font);
    Shaped *shaped = g_hash_table_lookup(fonts->shaped[style], text);
    if (shaped)
        return shaped;
    text = intern(text);
    bool bundled = text_equal(fonts->family, BUNDLED_FAMILY);
    shaped = shaped_new(bundled ? fonts->bundled : system_context(fonts), text,
                        fonts->attributes[style]);
    if (bundled && shaped->lacks_glyphs) {
        shaped_free(shaped);
        shaped = shaped_new(system_context(fonts), text, fonts->attributes[style]);
    }
    g_hash_table_insert(fonts->shaped[style], (gpointer)text, shaped);
    return shaped;
}

double fonts_width(Fonts *fonts, const char *text, Font font) {
    LetterPairs *pairs = fonts->pairs[style_of(font)];
    double width = pairs ? letter_pairs_width(pairs, text) : -1;
    if (width >= 0)
        return width / (SHAPING_SIZE * PANGO_SCALE) * font.size;
    pthread_mutex_lock(&fonts->lock);
    width = *text ? shape(fonts, text, font)->width * font.size : 0;
    pthread_mutex_unlock(&fonts->lock);
    return width;
}

static void shape_pairs_of(Fonts *fonts, const char *letters, Font font) {
    for (const char *first = letters; *first; first++)
        for (const char *second = letters; *second; second++)
            fonts_width(fonts, (char[]){*first, *second, '\0'}, font);
}

void fonts_prepare(Fonts *fonts) {
    if (!text_equal(fonts->family, BUNDLED_FAMILY))
        return;
    shape_pairs_of(fonts, " acdeilmnoprstu", (Font){0});
    shape_pairs_of(fonts, " aeinorst", (Font){.strong = true});
    shape_pairs_of(fonts, G_CSET_DIGITS ".", (Font){0});
    shape_pairs_of(fonts, G_CSET_DIGITS ".", (Font){.tabular = true});
}

const char *fonts_fit(Fonts *fonts, const char *text, Font font, double width) {
    return fonts_fit_keeping(fonts, text, font, width, -1);
}

const char *fonts_fit_keeping(Fonts *fonts, const char *text, Font font, double width, long keep) {
    const char *whole = intern(text_printable(text));
    long length = MIN(g_utf8_strlen(whole, -1), 200);
    const char *fitted = text_shorten_keeping(whole, length, keep);
    for (double actual; length > 1 && (actual = fonts_width(fonts, fitted, font)) > width + 1e-6;) {
        length = MAX(1, MIN(length - 1, (long)((double)length * width / actual) + 1));
        fitted = text_shorten_keeping(whole, length, keep);
    }
    return fitted;
}

static void paint_by_pango(Fonts *fonts, cairo_t *cairo, const PlacedText *text) {
    cairo_save(cairo);
    cairo_translate(cairo, text->x, text->y);
    cairo_scale(cairo, text->font.size / SHAPING_SIZE, text->font.size / SHAPING_SIZE);
    pthread_mutex_lock(&fonts->lock);
    const Shaped *shaped = shape(fonts, text->text, text->font);
    double x = 0;
    for (const GList *link = shaped->runs; link; link = link->next) {
        PangoGlyphItem *run = link->data;
        cairo_move_to(cairo, x, 0);
        pango_cairo_show_glyph_item(cairo, shaped->text, run);
        x += (double)pango_glyph_string_get_width(run->glyphs) / PANGO_SCALE;
    }
    pthread_mutex_unlock(&fonts->lock);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

static bool is_made_of_pairs(Fonts *fonts, const PlacedText *text) {
    LetterPairs *pairs = fonts->pairs[style_of(text->font)];
    return pairs && letter_pairs_width(pairs, text->text) > 0;
}

/* For texts of one size and weight. The clusters let a reader of the PDF copy them. */
static void paint_by_pairs(Fonts *fonts, cairo_t *cairo, const PlacedText *texts, size_t count) {
    g_autoptr(GString) letters = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append(letters, texts[i].text);
    g_autofree cairo_glyph_t *glyphs = g_new(cairo_glyph_t, letters->len);
    g_autofree cairo_text_cluster_t *clusters = g_new(cairo_text_cluster_t, letters->len);
    int length = 0;
    for (const PlacedText *text = texts; text < texts + count; text++) {
        double x = text->x;
        for (const char *at = text->text; *at; at = g_utf8_next_char(at), length++) {
            PangoGlyphInfo glyph = letter_pairs_glyph(fonts->pairs[style_of(text->font)], at);
            glyphs[length] = (cairo_glyph_t){glyph.glyph, x, text->y};
            clusters[length] = (cairo_text_cluster_t){(int)(g_utf8_next_char(at) - at), 1};
            x += glyph.geometry.width / (SHAPING_SIZE * PANGO_SCALE) * text->font.size;
        }
    }
    cairo_set_scaled_font(cairo, letter_pairs_font(fonts->pairs[style_of(texts->font)]));
    cairo_set_font_size(cairo, texts->font.size);
    cairo_show_text_glyphs(cairo, letters->str, (int)letters->len, glyphs, length, clusters, length,
                           0);
}

void fonts_paint(Fonts *fonts, cairo_t *cairo, const PlacedText *texts, size_t count) {
    for (size_t first = 0, end; first < count; first = end) {
        Font font = texts[first].font;
        for (end = first; end < count && texts[end].font.size == font.size &&
                          texts[end].font.strong == font.strong &&
                          is_made_of_pairs(fonts, &texts[end]);)
            end++;
        if (end > first)
            paint_by_pairs(fonts, cairo, texts + first, end - first);
        else
            paint_by_pango(fonts, cairo, &texts[end++]);
    }
}
