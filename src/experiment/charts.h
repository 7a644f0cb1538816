/* The chart of a finding, as rows of finding_charts and finding_points. */
#pragma once

#include "experiment/curves.h"
#include "records/findings.h"

/* Where an experiment's findings go. */
typedef struct {
    const Experiment *experiment;
    const char *analysis;
    Dataset *results;
    unsigned number; /* of the experiment within its analysis, from 1 */
    bool is_alone;   /* the analysis has no other */
    bool is_minor;   /* another has over four times as many observations */
} FindingSink;

/* Adds a finding, with its analysis, metric and source. Its weight gains up to 9 with its cases.
 * The result is valid until the next is added. */
Finding *finding_add(const FindingSink *sink, const ExperimentMetric *metric, Finding finding);

/* Adds a chart, and returns its name, which is made of its kind and what it shows. */
const char *chart_add(const FindingSink *sink, const char *kind, const Factor *factor,
                      const ExperimentMetric *metric, FindingChart chart);

void chart_add_point(const FindingSink *sink, FindingPoint point);

/* How curves are drawn. */
typedef struct {
    const char *kind;
    const Factor *series;   /* the factor whose values are the lines, or NULL to choose one */
    const GPtrArray *shown; /* the values of it to draw, the most important first; or NULL */
    const char *reference;  /* the line to draw in grey; or NULL */
    const char *base_name;  /* with it, speed-ups over the curves' bases are drawn; or NULL */
    bool has_ideal;
    const Curve *featured; /* the one that the sentence rests on, which is always drawn; or NULL */
} CurveChart;

/* Lines along the swept factor, in panels by whatever else differs. Where there are too many, the
 * caption says which are shown. Returns the chart's name. */
const char *chart_add_curves(const FindingSink *sink, const Curves *curves, CurveChart how);
