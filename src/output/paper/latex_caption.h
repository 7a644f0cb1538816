/* What a LaTeX caption may hold when it comes with the inputs, and so from someone else. */
#pragma once

/* The first part that is more than text, mathematics, emphasis, a citation or a reference; NULL if
 * there is none. */
const char *latex_caption_unsafe_part(const char *source);
