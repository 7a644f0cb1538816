/* Cuts a scene across, between its lines of text, so that a page can end there. */
#pragma once

#include "draw/scene.h"

/* The slices from the top, each a Scene that the caller frees; NULL when there is no place to
 * cut. Only boxes are cut through, so a background continues from slice to slice. */
GPtrArray *scene_slices(const Scene *scene);
