/* How the names of categories fit under an axis: level, on up to three lines, or slanted. */
#pragma once

#include "draw/fonts.h"

typedef struct {
    double angle;    /* 0 for level names */
    double height;   /* that they need under the axis */
    double widest;   /* a longer name is shortened */
    double overhang; /* of the first name, left of the axis */
    unsigned stride; /* only every nth is named */
    int lines;       /* of a level name, at most */
    bool all_fit;    /* no name is shortened or left out */
} UprightNames;

/* `slot` is the distance between the categories, a GArray of Category. A closing total has
 * `total_slot`. */
UprightNames upright_names_plan(const GArray *categories, double slot, double total_slot, double em,
                                Fonts *fonts);

/* Breaks a name that is wider than `width` into two lines; the second is NULL if there is no need
 * or no place to. */
void name_wrap(const char *name, double width, Font font, Fonts *fonts, const char *lines[2]);

/* The same with up to `most` lines, which is 2 or 3; those not needed are NULL. */
void name_wrap_lines(const char *name, double width, Font font, Fonts *fonts, int most,
                     const char *lines[3]);
