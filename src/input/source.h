/* One input file as a reader sees it: UTF-8 text with LF line ends, whatever it was saved as. */
#pragma once

#include "base/settings.h"
#include "input/bytes.h"
#include "input/decode.h"
#include "table/typed.h"

typedef struct {
    const char *path;     /* interned, as reports show it; under --anonymous, see alias_reveal */
    const char *name;     /* the file's real name, without any .gz or the like */
    const char *location; /* absolute; for finding neighbouring files, never for output */
    const Settings *settings;
    Diagnostics *diagnostics;
    bool is_named;          /* as a PATH, and not found in a folder */
    long line;              /* of the last line handed out */
    bool line_is_open;      /* that line ended the file with no line end, so it may be cut short */
    bool partial;           /* something in the file was left out */
    bool failed;            /* an error was reported */
    bool keep_rows;         /* a reader sets this when the rows before an error still count */
    const char *passed;     /* a reader sets this to why it passes over a file that it recognised */
    const char *read_as;    /* a reader of several formats sets this to the format's name */
    const char *understood; /* a reader that guesses sets this to its guess, in words */
    const char *entry;      /* and this to the members of an entry of inputs.tables that says so */
    const char *roles;      /* and this to a line for each column, with the reason for its role */

    /* A table whose roles are still to be guessed; see readers/tables/like_files.h. */
    struct WaitingTable *waiting;
    TypedTable *table; /* the reader for figures sets this; whoever takes it sets it to NULL */

    /* The rest belongs to the input layer. */
    Bytes *bytes;
    Decoder *decoder;
    bool plain_spaces;
    GString *buffer;
    size_t position;
    bool ended;
    bool head_moved;
    bool unhashed;
    const char *fault;
    long stray_line; /* the first that is not in the file's encoding */
    size_t line_limit;
    unsigned skipped_rows;
    char *folded_head; /* see csv_layout.c */
} Source;

Source *source_open(const char *path, const char *location, const Settings *settings,
                    Diagnostics *diagnostics);

/* The same for a file that is no input of the report, and so needs no digest. */
Source *source_open_unhashed(const char *path, const char *location, const Settings *settings,
                             Diagnostics *diagnostics);

/* The same for a file of measurements, in which every kind of space reads as a plain one. */
Source *source_open_artifact(const char *path, const char *location, const Settings *settings,
                             Diagnostics *diagnostics);

/* A source of the first whole lines of another's head, for trying a reading in a probe. */
Source *source_open_sample(const Source *source, Diagnostics *diagnostics);

/* A source of a text that was taken out of another, under whose path its faults are reported. */
Source *source_open_text(const Source *source, const char *text);

/* Closes the file and frees its text. The source then serves only for messages. */
void source_close(Source *source);

void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* For probes: the start of the text, at least 64 KiB of it unless the file is shorter. */
const char *source_head(const Source *source);
bool source_head_has(const Source *source, const char *text);

/* Whether the file's name ends in one of the extensions "a|b|c", in any case. */
bool source_has_extension(const Source *source, const char *extensions);

/* Whether the head is the whole text, and the file has no read error. */
bool source_head_is_all(const Source *source);

/* The head's first character that is not white space. */
char source_first_char(const Source *source);

/* Moves the head on by a window, to look for a table deep in a log; false at the end. */
bool source_slide_head(Source *source);
void source_rewind(Source *source);

/* Passes over what precedes a document, such as a program's start-up messages. `start` points into
 * the head of a source not yet read from. */
void source_start_at(Source *source, const char *start);

/* The next line without its end; NULL after the last. The caller may change it, and it lasts until
 * the next call. */
char *source_next_line(Source *source);

/* For a reader that knows some lines by their bytes: the text that is in memory after the last line
 * handed out, and a way to pass over whole lines of it. */
static inline const char *source_ahead(const Source *source) {
    return source->buffer->str + source->position;
}

static inline void source_pass(Source *source, size_t length, long lines) {
    source->position += length;
    source->line += lines;
}

/* All the remaining text, or NULL after an error. It lasts as long as the source. */
const char *source_read_all(Source *source);

/* For a binary format: the whole file, unpacked but not decoded; NULL after an error. The caller
 * frees it. */
GString *source_read_bytes(Source *source);

/* For cursors: drops the text before `position` and appends more; false at the end, where a fault
 * such as damaged compressed data is reported. */
bool source_fill(Source *source);

static inline Place source_place(const Source *source) {
    return (Place){source->path, source->line};
}

#define CUT_SHORT_HINT "the job that wrote it may have been interrupted, or is still running"

/* The file cannot be read, and its rows are dropped unless `keep_rows` is set. */
Diagnostic *source_error(Source *source, long line, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Warns that a row is left out, which makes the file partial. Only the first 20 are named. */
void source_skip_row(Source *source, long line, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Passes over a file that holds results, with a warning that the summary counts. `reason` and
 * `hint`, which may be NULL, are literals or interned. */
void source_skip_file(Source *source, const char *reason, const char *hint);

/* Reports a doubtful encoding, and how many rows were left out beyond those named. Called once,
 * after reading. */
void source_finish(Source *source);
