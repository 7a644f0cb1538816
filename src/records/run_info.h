/* What a run is called. */
#pragma once

#include "base/value.h"

#define DEFAULT_TITLE "Performance report"
#define LATEST_DATE 253402300799 /* the end of the year 9999 */

typedef struct {
    const char *key, *value;
} Label;

/* Text is interned, and NULL when it was not given. */
typedef struct {
    const char *title, *author, *notice;
    gint64 date; /* seconds since 1970, UTC */
    const char *commit, *commit_url, *run_id;
    const Label *labels; /* in the order of their keys */
    size_t label_count;
} RunInfo;

/* `text` made fit for a RunInfo; NULL when it is empty, as an unset CI variable is. */
const char *run_text(const char *text);

/* Adds a label in its place; one with the same key stays unless `replace` is set. */
void run_add_label(RunInfo *run, Label label, bool replace);

/* "branch=main, machine=h100", or NULL for none. */
const char *labels_text(const RunInfo *run);

/* As stored in results.json and in a history. Reading fails without a valid date. */
Value *run_info_to_value(const RunInfo *run);
bool run_info_from_value(RunInfo *run, const Value *map);

/* "25 December 2026". */
const char *run_date_text(const RunInfo *run);

/* For an axis that covers `span` seconds: "25 Dec", or "25 Dec 2026" over a long one. */
const char *date_tick_text(gint64 date, gint64 span);

/* "2026-12-25T02:00:00Z". */
const char *date_iso_text(gint64 date);

/* An ISO 8601 date or time, in UTC unless it has an offset; or "@" and seconds since 1970. */
bool date_parse(const char *text, gint64 *date);

/* A full hash cut to ten digits; any other name as it is. */
const char *commit_short(const char *commit);

/* The web address of `commit`, or NULL. */
const char *run_commit_link(const RunInfo *run, const char *commit);
