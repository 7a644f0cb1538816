/* The results that differ from another in one respect: one dimension, or the metric. */
#pragma once

#include "site/site.h"

typedef struct {
    const SiteResult *result;
    const char *value; /* what it has in that respect */
} Sibling;

typedef struct {
    const char *key; /* the dimension; "metric"; or NULL for a part of the name */
    GArray *members; /* Sibling, in the site's order */
} SiblingGroup;

typedef struct Siblings Siblings;

Siblings *siblings_find(const Site *site);
void siblings_free(Siblings *siblings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Siblings, siblings_free)

/* The groups that the result is in, as `const SiblingGroup *`. Each has another member too. */
GPtrArray *siblings_of(const Siblings *siblings, const SiteResult *result);
