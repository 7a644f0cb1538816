/* Messages about inputs and settings. One list feeds stderr, the report and the CSV. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR, /* an input could not be read; the run goes on without it */
    SEVERITY_USAGE, /* the command or configuration is wrong; nothing is written */
} Severity;

typedef struct {
    const char *path; /* interned; NULL when the message is about no file */
    long line;        /* from 1; 0 for the whole file */
} Place;

#define NOWHERE ((Place){NULL, 0})

typedef struct {
    Severity severity;
    const char *code; /* stable, such as "csv-open-quote" */
    Place place;
    const char *message;
    const char *hint;  /* what to do about it, or NULL; a literal or interned */
    const char *topic; /* the analysis whose section shows it, or NULL */
} Diagnostic;

typedef struct {
    GArray *items;     /* Diagnostic */
    const char *topic; /* given to each message added from now on */
    Severity least_shown;
    unsigned printed;
} Diagnostics;

Diagnostics *diag_new(void);
void diag_free(Diagnostics *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, diag_free)

/* Returns the new message, so that the caller can set its hint. One that repeats the last, at the
 * same place, is not added again. */
Diagnostic *diag_add(Diagnostics *list, Severity severity, const char *code, Place place,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);

#define diag_note(list, ...) diag_add(list, SEVERITY_NOTE, __VA_ARGS__)
#define diag_warn(list, ...) diag_add(list, SEVERITY_WARNING, __VA_ARGS__)
#define diag_error(list, ...) diag_add(list, SEVERITY_ERROR, __VA_ARGS__)
#define diag_usage(list, ...) diag_add(list, SEVERITY_USAGE, __VA_ARGS__)

void diag_append(Diagnostics *list, const Diagnostics *more);
size_t diag_count(const Diagnostics *list, Severity severity);
const char *severity_name(Severity severity);

/* "path:line", "path", or NULL for NOWHERE. */
const char *place_text(Place place);

/* Prints to stderr the messages not yet printed, from `least_shown` up (warnings, at first). */
void diag_print(Diagnostics *list);
