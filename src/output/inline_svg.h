/* A scene as SVG for use inside a page: real text, tooltips, and no style attribute, which strict
 * content policies block. Colours are attributes, and classes let the style sheet change them. */
#pragma once

#include "draw/scene.h"

/* `description` is the text alternative; NULL marks the drawing as decoration. Caller frees. */
char *inline_svg(const Scene *scene, const Theme *theme, const char *class_name,
                 const char *description);
