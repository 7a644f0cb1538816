/* Breaks rich text into lines on a scene. */
#pragma once

#include "doc/rich.h"
#include "draw/scene.h"

typedef struct {
    Font font;
    Paint paint;    /* of plain text */
    double leading; /* from baseline to baseline, as a multiple of the size */
    Align align;
} TextStyle;

/* Sets `text` with the top left of its first line at `at`, and returns the height used. */
double paragraph_set(Scene *scene, Fonts *fonts, const Rich *text, TextStyle style, Point at,
                     double width);

/* The colour of text in this tone. */
Paint tone_paint(Tone tone, Paint plain);
