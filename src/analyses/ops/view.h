/* One profile as its part of the section shows it, beside its baseline if it has one. */
#pragma once

#include "analyses/ops/ops.h"
#include "doc/causes.h"

typedef struct {
    const Presentation *presentation;
    Section *section;
    const OpSummary *summary;
    const OpSummary *baseline; /* or NULL */
    const char *label;         /* NULL when this is the only profile */
    Table *names;              /* see op_groups_by_name */
    const CauseTotal *change;  /* against the baseline or the last good runs; or NULL */
} OpView;

OpView view_of(const Presentation *presentation, const OpSummary *summary, const char *label);
void view_clear(OpView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpView, view_clear)

/* Whether some op clearly changed, so that the section opens with that. Against a baseline, that
 * figure and table take the place of those of the time by name. */
bool view_has_changed(const OpView *view);

static inline bool view_lists_names(const OpView *view) {
    return !view->baseline || !view_has_changed(view);
}

/* The baseline's profile of the same work, or NULL. */
const OpSummary *baseline_of(const Presentation *presentation, const OpSummary *summary);

/* What its total's change was traced to, or NULL. */
const CauseTotal *change_of(const Presentation *presentation, const OpSummary *summary);

/* The profile's rows of a table, and its baseline's; possibly none. */
Rows *view_rows(const OpView *view, const Schema *schema);
Rows *view_baseline_rows(const OpView *view, const Schema *schema);

/* What `names` holds, for a caption. */
const char *view_names_title(const OpView *view);

/* The name of one of the profile's figures or tables. */
const char *view_id(const OpView *view, const char *name);

void view_add_charts(const OpView *view); /* charts.c */
void view_add_tables(const OpView *view); /* grids.c */
void view_add_change(const OpView *view); /* present_change.c */

/* present_activity.c */
void view_describe_activity(const OpView *view, Rich *text);
void view_add_idle_callout(const OpView *view);
void view_add_timelines(const OpView *view);
void view_add_activity_tables(const OpView *view);
