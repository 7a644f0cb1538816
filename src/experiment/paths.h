/* The parts in which the paths of like files differ: as a template of inputs.paths names them, or
 * else as guessed. */
#pragma once

#include "base/settings.h"
#include "table/typed.h"

typedef enum {
    PATH_TEXT,
    PATH_NUMBER,  /* with a key of its own, as in "nodes16" */
    PATH_COUNTER, /* a number that stands alone, as in "out_3" */
    PATH_REPEAT,  /* the template says so */
    PATH_DATE,    /* its numbers are seconds since 1970 */
    PATH_COMMIT,
    PATH_JOB,    /* a number of six digits or more */
    PATH_FORMAT, /* the extension */
} PathPartKind;

typedef struct {
    TypedColumn *column; /* with a row for each file */
    PathPartKind kind;
    const char *before; /* the template's text between the previous part and this one */
} PathPart;

typedef struct {
    GPtrArray *paths;
    GHashTable *rows_by_path; /* from 1 */
    GArray *parts;            /* PathPart */
    const char *after;        /* the template's end */
    bool is_given;            /* by inputs.paths */
} PathParts;

/* `paths` are interned and distinct. Under --anonymous the real names are split, and each text
 * becomes the alias of a file or folder that has it. */
PathParts *path_parts_new(const GPtrArray *paths, const Settings *settings);
void path_parts_free(PathParts *parts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PathParts, path_parts_free)

/* The template that gives these parts, each under its name in `names` or for NULL as `*`. NULL if
 * no part has a name, or if the paths are too irregular for one template. */
const char *path_parts_template(const PathParts *parts, const GPtrArray *names);

/* The key of a part in which file names differ, where nothing names it. */
#define FILE_PART_KEY "label"

/* That of a number. */
#define NUMBER_PART_KEY "number"

/* Any other ending of a file's name may be a dimension. */
#define DATA_EXTENSIONS "csv|tsv|json|jsonl|ndjson|txt|log|out|err|dat|md|xml|xlsx|yaml|time|stdout"
