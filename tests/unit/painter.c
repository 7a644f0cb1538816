/* Texts are painted together, and yet lie above what precedes them and below what follows. */
#include "draw/painter.h"

#include <stdint.h>

enum { SIDE = 100 };

/* Of the pixels of a scene of two words, with a white box that comes before or after the first. */
static unsigned count_inked(Box box, bool box_is_later) {
    g_autoptr(Fonts) fonts = fonts_new(BUNDLED_FAMILY);
    g_autoptr(Scene) scene = scene_new(SIDE, SIDE);
    Theme theme = {0};
    theme.colours[SCHEME_LIGHT][PAINT_PAPER] = (Colour){1, 1, 1};
    scene_box(scene, (Box){0, 0, SIDE, SIDE}, PAINT_PAPER);
    if (!box_is_later)
        scene_box(scene, box, PAINT_PAPER);
    scene_add(scene, text_shape(fonts, "HH", (Font){20}, PAINT_INK, (Point){10, 30}, ALIGN_START));
    if (box_is_later)
        scene_box(scene, box, PAINT_PAPER);
    scene_add(scene, text_shape(fonts, "HH", (Font){20}, PAINT_INK, (Point){10, 80}, ALIGN_START));
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    cairo_t *cairo = cairo_create(image);
    paint_scene(cairo, scene, &theme, fonts);
    cairo_destroy(cairo);
    cairo_surface_flush(image);
    const uint32_t *pixels = (const uint32_t *)(void *)cairo_image_surface_get_data(image);
    unsigned inked = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        inked += (pixels[i] & 0xff) != 0xff;
    cairo_surface_destroy(image);
    return inked;
}

static void test_order(void) {
    const Box whole = {0, 0, SIDE, SIDE}, aside = {70, 0, SIDE, SIDE};
    unsigned both = count_inked(whole, false);
    g_assert_cmpuint(both, >, 0);
    g_assert_cmpuint(count_inked(aside, true), ==, both);
    g_assert_cmpuint(2 * count_inked(whole, true), ==, both);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/painter/order", test_order);
    return g_test_run();
}
