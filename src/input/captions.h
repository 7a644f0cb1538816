/* Many tools do not print what they were aimed at. The text that a script or a person put above a
 * run is then all that tells it from the next. */
#pragma once

/* The line without the marks around it, and without words such as "run 2"; interned. NULL if it is
 * NULL, or says only when the run was or which repeat it is. */
const char *caption_of_line(const char *line);

typedef struct {
    const char *heading;  /* the last line that starts with # or = */
    const char *caption;  /* that, else the last line */
    const char *preamble; /* all lines, as a key */
} Captions;

/* Of the lines from `start` to `end`. All are NULL if no line has a caption. */
Captions captions_between(const char *start, const char *end);
