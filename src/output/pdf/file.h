/* Paints finished pages into a PDF, with its links, bookmarks and metadata. */
#pragma once

#include "draw/scene.h"
#include "output/styling.h"

typedef struct {
    const char *title;
    int level;          /* 1 or 2 */
    const char *anchor; /* of a shape on one of the pages */
} Bookmark;

/* `pages` holds Scenes and `bookmarks` Bookmarks. Returns cairo's complaint, or NULL. */
const char *pdf_file_write(const GPtrArray *pages, const GArray *bookmarks,
                           const Document *document, Styling *styling, GString *out);
