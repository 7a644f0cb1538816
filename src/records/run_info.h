/* The description of a run: its title, date, commit, id and labels. */
#pragma once

#include "base/value.h"

#define DEFAULT_TITLE "Performance report"

/* The kinds of report that are not that of a run. */
#define KIND_COMPARISON "Comparison"
#define KIND_PULL_REQUEST "Pull request"
#define KIND_TRENDS "Trends"

enum { MOST_LABELS = 100 }; /* that are read from a file */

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
    const char *compare_url; /* with {from} and {to} */
    const char *kind;        /* of its report: NULL, or one of the above */
    bool is_anonymous;
    const char *not_aliases; /* its names that only look like aliases, as in "run-100|setup-2" */
} RunInfo;

/* `text` made fit for a RunInfo; NULL when it is empty, as an unset CI variable is. */
const char *run_text(const char *text);

/* The same, but NULL unless it starts with http:// or https://. */
const char *web_address(const char *text);

/* Adds a label in its place; one with the same key stays unless `replace` is set. */
void run_add_label(RunInfo *run, Label label, bool replace);

/* Adds or replaces the label "KEY=VALUE"; false if `text` is not of that form. */
bool run_parse_label(RunInfo *run, const char *text);

/* "branch=main, machine=h100", or NULL for none. */
const char *labels_text(const RunInfo *run);

/* As stored in results.json and in a history. Reading fails without a valid date. */
Value *run_info_to_value(const RunInfo *run);
bool run_info_from_value(RunInfo *run, const Value *map);

/* A run's date from a table's cell; 0 if that is NULL, or the run was imported without a date. */
gint64 run_date_parse(const char *iso_date);

/* A full hash cut to ten digits; any other name as it is. */
const char *commit_short(const char *commit);

/* "4f1c9ab..77e02d1", as git takes it; or `first_bad` alone, which may be NULL. */
const char *commit_range_text(const char *last_good, const char *first_bad);

/* Whether `name` is the run's id or commit. A hash may be shortened to six digits. */
bool run_is_named(const RunInfo *run, const char *name);

/* Whether the two are repeats of one night: runs of one commit on one day (UTC). */
bool runs_are_repeats(const RunInfo *a, const RunInfo *b);

/* The web address of that range of commits, or else of `first_bad` alone; or NULL. */
const char *run_range_link(const RunInfo *run, const char *last_good, const char *first_bad);

/* The web address of `commit`, or NULL. */
const char *run_commit_link(const RunInfo *run, const char *commit);
