/* Paints scenes with cairo. */
#pragma once

#include "draw/scene.h"

/* Paints in the light scheme. Links and anchors are the PDF writer's business. */
void paint_scene(cairo_t *cairo, const Scene *scene, const Theme *theme, Fonts *fonts);

/* A cairo_write_func_t that appends to a GString. */
cairo_status_t paint_write_to_string(void *string, const unsigned char *data, unsigned length);
