/* What a whole history shows: lasting steps, slow drift, and the series worth a chart. */
#pragma once

#include "compare/timeline.h"

/* Fills the tables change_points, drift, trends and history. The series that fail the gate, by
 * the table `changes`, are charted first. */
void trends_compute(const GPtrArray *timelines, const Settings *settings, Dataset *results,
                    Diagnostics *diagnostics);

/* Whether it is a run that changes.pinned names. */
bool run_is_pinned(const RunInfo *run, const char *pinned);
