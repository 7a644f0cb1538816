/* What a report says first: its findings with their charts, and how its files were understood. */
#pragma once

#include "table/table.h"

#define FINDING_COMPARISON "comparison"
#define FINDING_SCALING "scaling"
#define FINDING_SWEEP "sweep"
#define FINDING_TREND "trend"
#define FINDING_CHANGE "change"
#define FINDING_SUMMARY "summary"
#define FINDING_VALUES "values"

/* How much a kind of finding weighs in the ranking. Within a kind, more cases add up to 9. */
enum {
    WEIGHT_FAILURES = 1, /* they never lead, and are always listed */
    WEIGHT_VALUES = 10,
    WEIGHT_FURTHER_METRIC = 20,
    WEIGHT_SIZES = 30,
    WEIGHT_SUMMARY = 40,
    WEIGHT_PARTIAL_COMPARISON = 45, /* of under a third of the variants */
    WEIGHT_FURTHER_COMPARISON = 50,
    WEIGHT_TREND = 60,
    WEIGHT_DOUBTFUL_COMPARISON = 70,
    WEIGHT_LOAD = 80,
    WEIGHT_SCALING = 80,
    WEIGHT_COMPARISON = 90,
    WEIGHT_FAULT = 100, /* a slow node or link, which its owner must see first */
    WEIGHT_CHANGE = 200,
};

typedef struct {
    double rank; /* set when the report is composed */
    const char *kind, *analysis, *metric, *dimension, *best, *against;
    double ratio, low, high, cases;
    const char *figure, *text;
    const char *emphasis; /* the start of `text` that is set in bold; or NULL */
    double weight;
    const char *chart;  /* its name in the two tables below; or NULL */
    const char *source; /* one of its files; NULL for a verdict or a section's own paragraph */
    double experiment;
    double has_failures;
} Finding;
extern const Schema findings_schema;

typedef struct {
    const char *chart;
    const char *mark; /* line, bar or point */
    const char *caption;
    const char *x_label, *x_unit, *y_label, *y_unit;
    const char *reference; /* the series that is drawn in grey, or what a ratio of 1 stands for */
} FindingChart;
extern const Schema finding_charts_schema;

typedef struct {
    const char *chart, *panel, *series;
    const char *category; /* or NULL, and then there is `x` */
    double x, value, low, high;
    double position; /* a line joins its points in this order */
} FindingPoint;
extern const Schema finding_points_schema;

/* One dimension of the files that make one experiment. */
typedef struct {
    const char *analysis;
    double experiment, files, cases;
    const char *metric;    /* the one that leads */
    const char *paths;     /* a template for inputs.paths that gives these dimensions; or NULL */
    const char *dimension; /* NULL in an experiment that has none */
    const char *origin;    /* column, name or path */
    const char *role;
    double values;
    const char *rule, *reason;
    double is_doubtful;
} ExperimentRow;
extern const Schema experiments_schema;

#define ROLE_COMPARED "compared"
#define ROLE_SWEPT "swept"
#define ROLE_REPEATS "repeats"
#define ROLE_DATES "dates"
#define ROLE_CASES "cases"
#define ROLE_UNUSED "unused"
