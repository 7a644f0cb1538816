/* Places text where it covers nothing. */
#pragma once

#include "plot/layout.h"

/* Adds measured text wherever it is. */
void label_add(Layout *layout, Shape text);

/* The same for text that is not yet measured, shortened to `width`. */
void label_add_fitted(Layout *layout, Shape text, double width);

/* Where labels may go: the area, and its margins above and to the right. */
Box label_room(const Layout *layout);

/* Whether the text lies `within`, and is clear of other text and of the marks. */
bool label_fits(const Layout *layout, const Shape *text, Box within, bool may_cross_lines);
bool label_crosses_line(const Layout *layout, const Shape *text);
bool label_box_crosses_line(const Layout *layout, Box box);
bool label_covers_text(const Layout *layout, const Shape *text);

/* These add the text only if it fits. */
bool label_try(Layout *layout, Shape text, Box within, bool may_cross_lines);
bool label_try_around(Layout *layout, Shape text, Point point, double distance);
bool label_try_along(Layout *layout, Shape text, Segment line);

/* The text moved to `distance` from a point; each part of `direction` is -1, 0 or 1. */
Shape label_beside(Shape text, Point point, Point direction, double distance);
