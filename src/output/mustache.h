/* A Mustache engine: the specification's required modules, without lambdas or inheritance. */
#pragma once

#include "base/diag.h"
#include "base/value.h"

typedef struct Mustache Mustache;

/* Returns the text of the template `name` and sets `*path` for messages, or returns NULL. */
typedef const char *(*TemplateLoader)(void *context, const char *name, const char **path);

/* With `strict`, a partial that does not exist is an error; the specification renders nothing.
 * Sections and partials may nest `most_depth` deep. */
Mustache *mustache_new(TemplateLoader load, void *context, bool strict, int most_depth,
                       Diagnostics *diagnostics);
void mustache_free(Mustache *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mustache, mustache_free)

/* Appends to `out`. A fault is a usage error that names the template's file and line. */
bool mustache_render(Mustache *engine, const char *name, Value *data, GString *out);
