/* The aliases and patterns with which one report is made anonymous. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GHashTable *aliases;  /* an identifying value, to its neutral name */
    GHashTable *personal; /* the same for words that are masked in any text */
    GHashTable *counts;   /* how many aliases of each kind there are */
    GHashTable *done[2];  /* texts already masked: ordinary ones, and free text */
    GHashTable *revealed;
    GHashTable *noted;        /* the dimensions that were searched for private names */
    GHashTable *row_messages; /* those about one line of a file */
    GRegex *neutral, *absolute_path, *address, *ip_address, *host, *quotation;
    bool has_stored_jobs; /* whose labels were made from real names */
} Masks;

/* `revealed` is from anonymous_reveal_metrics, or NULL. */
Masks *masks_new(GHashTable *revealed);
void masks_free(Masks *masks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Masks, masks_free)

/* Gives `value` the next alias of its kind, unless it has one or needs none. */
void masks_add_alias(Masks *masks, const char *value, const char *kind);

/* The same, but a label made of names in paths takes their aliases, so that stored and new results
 * agree. */
void masks_add_label(Masks *masks, const char *value, const char *kind);

/* `value` itself if it has none. */
const char *masks_alias_of(const Masks *masks, const char *value);

/* Hides places and private names within a text; in free text, every value that has an alias. */
const char *mask_text(Masks *masks, const char *text, bool is_free_text);

/* Interned; empty if the pattern fails on the text. */
const char *mask_matches(const GRegex *pattern, const char *text, const char *replacement);
