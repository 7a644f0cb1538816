#include "records/findings.h"

static const Column finding_columns[] = {
    KEY_INTEGER(Finding, rank, "Rank", .help = "1 is the headline"),
    NOTE_TEXT(Finding, kind, "Kind",
              .help = "comparison, scaling, sweep, trend, change, summary or values"),
    KEY_TEXT(Finding, analysis, "Analysis"),
    KEY_TEXT(Finding, metric, "Metric"),
    KEY_TEXT(Finding, dimension, "Dimension", .help = "That is compared or swept"),
    NOTE_TEXT(Finding, best, "Best",
              .help = "The winning variant, or the value of the dimension at which the metric is "
                      "best"),
    NOTE_TEXT(Finding, against, "Against",
              .help = "The reference, or the runner-up if the reference wins; for scaling, the "
                      "serial variant or the smallest count"),
    MEASURE(Finding, ratio, "Ratio", "x",
            .help = "How many times better the best is, as a geometric mean over the cases"),
    MEASURE(Finding, low, "Least", "x"),
    MEASURE(Finding, high, "Greatest", "x"),
    COUNT(Finding, cases, "Cases"),
    NOTE_TEXT(Finding, figure, "Figure", .help = "The id of its chart"),
    NOTE_TEXT(Finding, text, "Text"),
    NOTE_TEXT(Finding, emphasis, "Emphasis", .help = "The start of the text that is set in bold"),
    MEASURE(Finding, weight, "Weight", .help = "By which findings are ranked"),
    NOTE_TEXT(Finding, chart, "Chart", .help = "Its name in finding_charts and finding_points"),
    NOTE_TEXT(Finding, source, "File", .identifies = "file", .help = "One of those behind it"),
    COUNT(Finding, experiment, "Experiment", .help = "Its number in the table experiments"),
    NOTE_FLAG(Finding, has_failures, "Failures", .help = "It reports runs that failed"),
    {0},
};
const Schema findings_schema = {"findings", "Findings",
                                "a statement on the first screen or at the head of a section",
                                sizeof(Finding), finding_columns};

static const Column chart_columns[] = {
    KEY_TEXT(FindingChart, chart, "Chart"),
    NOTE_TEXT(FindingChart, mark, "Mark"),
    NOTE_TEXT(FindingChart, caption, "Caption"),
    NOTE_TEXT(FindingChart, x_label, "Title of x"),
    NOTE_TEXT(FindingChart, x_unit, "Unit of x"),
    NOTE_TEXT(FindingChart, y_label, "Title of the values"),
    NOTE_TEXT(FindingChart, y_unit, "Unit of the values"),
    NOTE_TEXT(FindingChart, reference, "Reference",
              .help = "The series that is drawn in grey, or what a ratio of 1 stands for"),
    {0},
};
const Schema finding_charts_schema = {"finding_charts", "Charts of the findings",
                                      "the chart of a finding", sizeof(FindingChart),
                                      chart_columns};

static const Column point_columns[] = {
    KEY_TEXT(FindingPoint, chart, "Chart"),
    KEY_TEXT(FindingPoint, panel, "Panel"),
    KEY_TEXT(FindingPoint, series, "Series"),
    KEY_TEXT(FindingPoint, category, "Category"),
    MEASURE(FindingPoint, x, "x"),
    MEASURE(FindingPoint, value, "Value", .help = "In the unit that finding_charts gives"),
    MEASURE(FindingPoint, low, "Low", .help = "Its error bar"),
    MEASURE(FindingPoint, high, "High"),
    COUNT(FindingPoint, position, "Position", .help = "A line joins its points in this order"),
    {0},
};
const Schema finding_points_schema = {"finding_points", "Points of the findings' charts",
                                      "a point in the chart of a finding", sizeof(FindingPoint),
                                      point_columns};

static const Column experiment_columns[] = {
    KEY_TEXT(ExperimentRow, analysis, "Analysis"),
    KEY_INTEGER(ExperimentRow, experiment, "Experiment",
                .help = "Numbers the sets of like files, from the largest"),
    COUNT(ExperimentRow, files, "Files"),
    COUNT(ExperimentRow, cases, "Cases", .help = "The results with the metric that leads"),
    NOTE_TEXT(ExperimentRow, metric, "Metric", .help = "The one that leads"),
    NOTE_TEXT(ExperimentRow, paths, "Paths",
              .help = "The template for inputs.paths that gives the dimensions from paths"),
    KEY_TEXT(ExperimentRow, dimension, "Dimension"),
    NOTE_TEXT(ExperimentRow, origin, "Origin", .help = "column, name or path"),
    NOTE_TEXT(ExperimentRow, role, "Role",
              .help = "compared, swept, repeats, dates, cases or unused"),
    COUNT(ExperimentRow, values, "Values"),
    NOTE_TEXT(ExperimentRow, rule, "Rule", .help = "The name of the rule that gave the role"),
    NOTE_TEXT(ExperimentRow, reason, "Reason"),
    NOTE_FLAG(ExperimentRow, is_doubtful, "Doubtful",
              .help = "Only the table's structure suggests that its values do the same work"),
    {0},
};
const Schema experiments_schema = {"experiments", "How the files were read",
                                   "a dimension of a set of like files", sizeof(ExperimentRow),
                                   experiment_columns};
