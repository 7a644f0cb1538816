/* JSON input: a whole document, or the items of one long array in turn.
 * Bare NaN and infinities, in any spelling, read as a missing number.
 * A fault is an error on the source. */
#pragma once

#include "base/value.h"
#include "input/source.h"

/* Whether the head opens an object or array and holds "key" followed by a colon. */
bool json_probe(const Source *source, const char *key);

/* Whether `text` opens an object or array, and ends before that is closed. */
bool json_is_cut_short(const char *text);

/* The file's one value, which the caller frees; NULL after an error. */
Value *json_read_document(Source *source);

/* The members of the top-level object that stand before `key`; the caller frees them. */
Value *json_read_members_before(Source *source, const char *key);

typedef struct JsonItems JsonItems;

/* The items of the array under `key` in the top-level object. With a NULL `key`: the items of a
 * top-level array, or one value after another (JSON lines). Items before a fault are delivered. */
JsonItems *json_items_open(Source *source, const char *key);
void json_items_close(JsonItems *items);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonItems, json_items_close)

bool json_items_next(JsonItems *items);

/* For a program's output with one object after another: moves to the next that opens a line, and
 * sets `passed` to the lines of other text before it, joined. */
bool json_items_next_among_text(JsonItems *items, GString *passed);

/* The current item unparsed, to pass over unwanted ones cheaply; and where it starts. */
const char *json_items_text(const JsonItems *items, size_t *length);
Place json_items_place(const JsonItems *items);

/* The current item, owned by the cursor until it moves; NULL for null, or after an error. */
Value *json_items_value(JsonItems *items);

/* Moves to the next item and parses it; false at the end, or if it is not valid. */
bool json_items_next_parsed(JsonItems *items);

/* The top-level object's other members: those before the array at once, the rest at the end. */
Value *json_items_members(const JsonItems *items);
