/* A reader turns one format into records. It knows no analysis. */
#pragma once

#include "input/source.h"
#include "table/table.h"

typedef struct {
    const char *name;
    const char *description; /* NULL keeps it out of the list of formats */
    /* Whether this reader takes the file, by its head, its name and its neighbours. */
    bool (*probe)(Source *source);
    /* Appends rows to `records`, and reports on the source whatever it cannot use. */
    void (*read)(Source *source, Dataset *records);
    /* The format may begin deep in a log, so `probe` also sees later windows of the text. */
    bool anywhere;
    /* `probe` also sees source code, web pages and manuals, which other readers never see. */
    bool reads_code;
    const char *command; /* that writes such a file */
} Reader;

/* Every reader, in the order in which they are asked; NULL-terminated. */
extern const Reader *const readers[];
