/* The result tables, indexed for the section. Any lookup may find nothing in stored results. */
#pragma once

#include "analyses/collectives/collectives.h"

enum { LONGEST_NAME = 48 };

typedef struct CollectivesView CollectivesView;
struct CollectivesView {
    const Dataset *results;
    const Settings *settings;
    Section *section;
    CollectivesView *baseline; /* or NULL */
    const Counterparts *counterparts;
    Rows *series, *speedups;
    GPtrArray *groups; /* Rows of CollectiveMember, those with a reference or a slow series first */

    GHashTable *series_by_number, *curves, *comparisons;
    GPtrArray *coloured;     /* the labels that have a style of their own */
    GHashTable *distinct_at; /* from a label to one more than where it differs from the others */
    Rows *nothing;
};

CollectivesView *collectives_view_new(const Dataset *results, const Settings *settings,
                                      Section *section);
void collectives_view_free(CollectivesView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CollectivesView, collectives_view_free)

const CollectiveSeries *view_series(const CollectivesView *view, double number);

/* These two are borrowed, by rising size, and never NULL. */
const Rows *view_curve(const CollectivesView *view, double series);
const Rows *view_comparison(const CollectivesView *view, double comparison);

/* The rows of a table that belong to a setup. The caller frees them. */
Rows *view_setup_rows(const CollectivesView *view, const Schema *schema, const char *setup);

/* The slow members of a group, the slowest first. The caller frees them. */
Rows *slow_members(const Rows *group);

/* The baseline's series that measured the same; or NULL. */
const CollectiveSeries *view_earlier(const CollectivesView *view, const CollectiveSeries *series);

/* A label's style in every chart if there are styles enough; else `fallback`. */
int view_style(const CollectivesView *view, const char *label, int fallback);

static inline const char *group_setup(const Rows *group) {
    const char *setup = ((const CollectiveMember *)rows_at(group, 0))->setup;
    return setup ? setup : "";
}

bool group_has_band(const Rows *group);

/* A name that may be missing, cut to fit a sentence or a chart. */
const char *short_label(const char *name);

/* A series' label in at most `most` characters, and still unlike every other. */
const char *view_name(const CollectivesView *view, const char *label, long most);

/* "H100" for "NVIDIA H100 80GB HBM3". */
const char *short_device(const char *device);

/* What some series have in common, in words: "all_reduce on 8 × H100 (float)". */
const char *shared_phrase(const Rows *series);

/* The same for a group, with what sets it apart from other runs of its setup. */
const char *group_phrase(const CollectivesView *view, const Rows *group);

/* The parts of a series' setup that differ among `all`: "8 ranks, half"; or NULL. */
const char *setup_differences(const Rows *all, const CollectiveSeries *series);

/* The series of a group's members. The caller frees them. */
Rows *series_of_group(const CollectivesView *view, const Rows *group);
