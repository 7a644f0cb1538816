#include "records/changes.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/causes.h"
#include "records/run_info.h"
#include "table/format.h"

#define LABELS_HELP "The run's labels, as key=value"
#define GATED_HELP "False for a series that is kept out of the gate"
#define ENVIRONMENT_HELP "Between a regression's last good run and its first bad one"

static const Column change_columns[] = {
    KEY_TEXT(Change, series, "Series"),
    KEY_TEXT(Change, analysis, "Analysis"),
    KEY_TEXT(Change, name, "Result"),
    KEY_TEXT(Change, metric, "Metric"),
    NOTE_TEXT(Change, unit, "Unit"),
    MEASURE(Change, baseline, "Baseline", .help = "The baseline's value, or the history's level"),
    MEASURE(Change, current, "Now"),
    MEASURE(Change, change_pct, "Change", "%",
            .help = "Of the baseline's size, and empty when that is 0; for paired rounds, from "
                    "their ratio"),
    MEASURE(Change, p, "p", "p", .help = "Two-sided, before correction"),
    NOTE_TEXT(Change, basis, "Basis", .help = "history, paired, test or threshold"),
    NOTE_TEXT(Change, verdict, "Verdict",
              .help = "regressed, improved, unchanged, inconclusive, over budget, new, missing or "
                      "failed"),
    KEY_TEXT(Change, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    NOTE_TEXT(Change, better, "Better", .help = "lower or higher"),
    MEASURE(
        Change, p_adjusted, "Corrected p", "p",
        .help =
            "Benjamini-Hochberg over the run's series; for basis history, weighted by the change"),
    MEASURE(Change, sigmas, "Distance",
            .help = "From the usual level, in standard deviations of one night's noise"),
    NOTE_FLAG(Change, spiked, "Has spiked",
              .help = "An earlier run left the level, and the next came back"),
    NOTE_FLAG(Change, gated, "Gated", .help = GATED_HELP),
    NOTE_TEXT(Change, evidence, "Evidence"),
    SAMPLES(Change, trend, "Trend",
            .help = "Up to 30 values, ending with this run's; empty for an unchanged series"),
    NOTE_TEXT(Change, last_good, "Last good commit", .identifies = "commit",
              .help = "Of the last run before a regression"),
    NOTE_TEXT(Change, first_bad, "First bad commit", .identifies = "commit",
              .help = "Of the first run that shows it"),
    MEASURE(Change, machine_pct, "Machine", "%",
            .help = "How much slower than usual the whole run was"),
    MEASURE(Change, detectable_pct, "Detectable change", "%",
            .help = "The least change for the worse that one night would show"),
    NOTE_FLAG(Change, whole_run, "Whole run", .help = "It moved only as the whole run did"),
    MEASURE(Change, budget, "Budget", .help = "From changes.budget, in the result's unit"),
    NOTE_FLAG(Change, fails, "Fails the gate"),
    NOTE_TEXT(Change, environment_change, "Change of environment", .help = ENVIRONMENT_HELP),
    NOTE_TEXT(Change, owner, "Owner", .identifies = "owner", .help = "From changes.owners"),
    MEASURE(Change, ratio, "Paired ratio", "x",
            .help = "Of this run to the baseline, round by round"),
    MEASURE(Change, ratio_low, "Ratio from", "x", .help = "The start of its 95% interval"),
    MEASURE(Change, ratio_high, "Ratio to", "x", .help = "The end of that interval"),
    {0},
};
const Schema changes_schema = {"changes", "Changes", "a tracked result against its past",
                               sizeof(Change), change_columns};

static const Column summary_columns[] = {
    KEY_TEXT(ChangeSummary, analysis, "Analysis"),
    COUNT(ChangeSummary, compared, "Compared"),
    COUNT(ChangeSummary, regressed, "Worse"),
    COUNT(ChangeSummary, improved, "Better"),
    COUNT(ChangeSummary, inconclusive, "Inconclusive"),
    COUNT(ChangeSummary, in_mean, "In the mean",
          .help = "Results that both runs have, with positive values"),
    MEASURE(ChangeSummary, gain_pct, "Mean gain", "%", BETTER_HIGHER,
            "From the geometric mean of their ratios; positive is better"),
    {0},
};
const Schema change_summary_schema = {"change_summary", "Changes by analysis",
                                      "an analysis's gated results", sizeof(ChangeSummary),
                                      summary_columns};

static const Column point_columns[] = {
    KEY_TEXT(ChangePoint, series, "Series"),
    KEY_TEXT(ChangePoint, name, "Result"),
    KEY_TEXT(ChangePoint, run, "Run", .identifies = "run",
             .help = "The id of the first run after the step"),
    MEASURE(ChangePoint, before, "Before", .help = "The median since the step before"),
    MEASURE(ChangePoint, after, "After", .help = "The median up to the next step"),
    MEASURE(ChangePoint, change_pct, "Change", "%"),
    KEY_TEXT(ChangePoint, metric, "Metric"),
    NOTE_TEXT(ChangePoint, unit, "Unit"),
    NOTE_TEXT(ChangePoint, direction, "Direction", .help = "worse or better"),
    KEY_TEXT(ChangePoint, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    NOTE_TEXT(ChangePoint, date, "Date", .help = "Of the first run after the step"),
    NOTE_TEXT(ChangePoint, last_commit, "Last commit before", .identifies = "commit"),
    NOTE_TEXT(ChangePoint, first_commit, "First commit after", .identifies = "commit"),
    COUNT(ChangePoint, runs_ago, "Runs since"),
    {0},
};
const Schema change_points_schema = {"change_points", "Change points", "a lasting step in a series",
                                     sizeof(ChangePoint), point_columns};

static const Column drift_columns[] = {
    KEY_TEXT(Drift, series, "Series"),
    KEY_TEXT(Drift, name, "Result"),
    KEY_TEXT(Drift, metric, "Metric"),
    NOTE_TEXT(Drift, unit, "Unit"),
    KEY_TEXT(Drift, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    NOTE_TEXT(Drift, pinned_run, "Pinned run", .identifies = "run"),
    MEASURE(Drift, pinned, "Early"),
    MEASURE(Drift, recent, "Recent", .help = "The median of the last five runs"),
    MEASURE(Drift, change_pct, "Change", "%"),
    COUNT(Drift, steps, "Steps", .help = "Change points since the pinned run"),
    NOTE_TEXT(Drift, direction, "Direction", .help = "worse or better"),
    {0},
};
const Schema drift_schema = {"drift", "Drift", "a series that has moved away from the pinned run",
                             sizeof(Drift), drift_columns};

static const Column trend_columns[] = {
    KEY_TEXT(TrendPoint, series, "Series"),
    KEY_TEXT(TrendPoint, name, "Result"),
    KEY_TEXT(TrendPoint, metric, "Metric"),
    NOTE_TEXT(TrendPoint, unit, "Unit"),
    KEY_TEXT(TrendPoint, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    KEY_TEXT(TrendPoint, run, "Run", .identifies = "run"),
    NOTE_TEXT(TrendPoint, date, "Date"),
    NOTE_TEXT(TrendPoint, commit, "Commit", .identifies = "commit"),
    MEASURE(TrendPoint, value, "Value", .help = "Empty for a run without this result"),
    MEASURE(TrendPoint, level, "Level", .help = "The median between the neighbouring steps"),
    NOTE_TEXT(TrendPoint, environment_change, "Change of environment",
              .help = "Since the run before"),
    {0},
};
const Schema trends_schema = {"trends", "Trends", "a run of a series that has a trend chart",
                              sizeof(TrendPoint), trend_columns};

static const Column span_columns[] = {
    KEY_TEXT(HistorySpan, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    COUNT(HistorySpan, runs, "Runs", .help = "This run included"),
    COUNT(HistorySpan, series, "Series"),
    NOTE_TEXT(HistorySpan, first_date, "From"),
    NOTE_TEXT(HistorySpan, last_date, "To"),
    NOTE_TEXT(HistorySpan, since, "Digest since", .help = "The time that --since stands for"),
    {0},
};
const Schema history_schema = {"history", "History", "the stored runs that share one set of labels",
                               sizeof(HistorySpan), span_columns};

static const Column open_columns[] = {
    KEY_TEXT(OpenRegressionRow, series, "Series"),
    KEY_TEXT(OpenRegressionRow, analysis, "Analysis"),
    KEY_TEXT(OpenRegressionRow, name, "Result"),
    KEY_TEXT(OpenRegressionRow, metric, "Metric"),
    NOTE_TEXT(OpenRegressionRow, unit, "Unit"),
    KEY_TEXT(OpenRegressionRow, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    MEASURE(OpenRegressionRow, before, "Before", .help = "The level before the regression"),
    MEASURE(OpenRegressionRow, after, "Now", .help = "The last night's value"),
    MEASURE(OpenRegressionRow, change_pct, "Change", "%"),
    NOTE_TEXT(OpenRegressionRow, date, "Since", .help = "The date of the first run that shows it"),
    NOTE_TEXT(OpenRegressionRow, last_good, "Last good commit", .identifies = "commit"),
    NOTE_TEXT(OpenRegressionRow, first_bad, "First bad commit", .identifies = "commit"),
    COUNT(OpenRegressionRow, runs_ago, "Runs since"),
    NOTE_FLAG(OpenRegressionRow, gated, "Gated", .help = GATED_HELP),
    NOTE_FLAG(OpenRegressionRow, whole_run, "Whole run",
              .help = "Most series got worse in the same run, and about as much"),
    NOTE_TEXT(OpenRegressionRow, environment_change, "Change of environment",
              .help = ENVIRONMENT_HELP),
    COUNT(OpenRegressionRow, steps, "Steps", .help = "Those for the worse that it is made of"),
    MEASURE(OpenRegressionRow, largest_pct, "Largest step", "%",
            .help = "The commits are those of this step"),
    {0},
};
const Schema open_regressions_schema = {
    "open_regressions", "Open regressions",
    "a lasting regression that has been neither fixed nor accepted", sizeof(OpenRegressionRow),
    open_columns};

static const Column digest_columns[] = {
    KEY_TEXT(DigestEntry, series, "Series"),
    KEY_TEXT(DigestEntry, name, "Result"),
    KEY_TEXT(DigestEntry, metric, "Metric"),
    NOTE_TEXT(DigestEntry, unit, "Unit"),
    KEY_TEXT(DigestEntry, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    NOTE_TEXT(DigestEntry, state, "State", .help = "new, mended, accepted or still open"),
    MEASURE(DigestEntry, before, "Before", .help = "The level before the regression"),
    MEASURE(DigestEntry, current, "Now", .help = "The last night's value"),
    MEASURE(DigestEntry, change_pct, "Change", "%"),
    NOTE_TEXT(DigestEntry, date, "Began", .help = "The date of the first run that shows it"),
    NOTE_TEXT(DigestEntry, last_good, "Last good commit", .identifies = "commit"),
    NOTE_TEXT(DigestEntry, first_bad, "First bad commit", .identifies = "commit"),
    NOTE_TEXT(DigestEntry, owner, "Owner", .identifies = "owner", .help = "From changes.owners"),
    {0},
};
const Schema digest_schema = {
    "digest", "Digest",
    "a regression that was open at some time since --since, or else is open now",
    sizeof(DigestEntry), digest_columns};

static const Column accepted_columns[] = {
    KEY_TEXT(AcceptedChange, results, "Results", .help = "The entry's globs"),
    KEY_TEXT(AcceptedChange, commit, "Commit", .identifies = "commit"),
    KEY_TEXT(AcceptedChange, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    NOTE_TEXT(AcceptedChange, date, "Date", .help = "Of the first run of that commit"),
    NOTE_TEXT(AcceptedChange, reason, "Reason"),
    COUNT(AcceptedChange, series, "Series", .help = "Those of this run that the entry matches"),
    {0},
};
const Schema accepted_changes_schema = {"accepted_changes", "Accepted changes",
                                        "an entry of changes.accept that applies",
                                        sizeof(AcceptedChange), accepted_columns};

static const Column undirected_columns[] = {
    KEY_TEXT(UndirectedChange, series, "Series"),
    KEY_TEXT(UndirectedChange, analysis, "Analysis"),
    KEY_TEXT(UndirectedChange, name, "Result"),
    KEY_TEXT(UndirectedChange, metric, "Metric"),
    NOTE_TEXT(UndirectedChange, unit, "Unit"),
    KEY_TEXT(UndirectedChange, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    MEASURE(UndirectedChange, baseline, "Baseline"),
    MEASURE(UndirectedChange, current, "Now"),
    MEASURE(UndirectedChange, change_pct, "Change", "%"),
    {0},
};
const Schema undirected_changes_schema = {
    "undirected_changes", "Changes without a direction",
    "a result that changed, and for which neither lower nor higher is known to be better",
    sizeof(UndirectedChange), undirected_columns};

static const Column baseline_columns[] = {
    KEY_TEXT(BaselineRow, labels, "Labels", .help = LABELS_HELP, .identifies = "setup"),
    NOTE_TEXT(BaselineRow, kind, "Kind",
              .help = "baseline, base (of a pull request) or history (described by its last run)"),
    NOTE_TEXT(BaselineRow, source, "Path", .identifies = "file", .help = "As given to --baseline"),
    NOTE_TEXT(BaselineRow, run, "Run", .identifies = "run"),
    NOTE_TEXT(BaselineRow, date, "Date"),
    NOTE_TEXT(BaselineRow, commit, "Commit", .identifies = "commit"),
    NOTE_TEXT(BaselineRow, baseline_labels, "Its labels", .identifies = "setup"),
    COUNT(BaselineRow, runs, "Earlier runs", .help = "In the history"),
    NOTE_TEXT(BaselineRow, environment_change, "Change of environment"),
    {0},
};
const Schema baselines_schema = {"baselines", "Baselines", "what a run was compared with",
                                 sizeof(BaselineRow), baseline_columns};

const Schema *const history_tables[] = {&changes_schema,
                                        &change_summary_schema,
                                        &causes_schema,
                                        &cause_groups_schema,
                                        &cause_totals_schema,
                                        &open_regressions_schema,
                                        &accepted_changes_schema,
                                        &undirected_changes_schema,
                                        &baselines_schema,
                                        &change_points_schema,
                                        &drift_schema,
                                        &trends_schema,
                                        &history_schema,
                                        &digest_schema,
                                        NULL};

bool change_was_compared(const Change *change) {
    switch (change_verdict(change)) {
    case VERDICT_UNCHANGED:
    case VERDICT_INCONCLUSIVE:
    case VERDICT_IMPROVED:
    case VERDICT_REGRESSED:
    case VERDICT_OVER_BUDGET:
        return true;
    default:
        return false;
    }
}

bool change_fails(const Change *change) {
    if (change->fails == 1) /* results stored by an earlier version lack the column */
        return true;
    Verdict verdict = change_verdict(change);
    return change->gated != 0 && (verdict == VERDICT_REGRESSED || verdict == VERDICT_OVER_BUDGET ||
                                  verdict == VERDICT_FAILED);
}

bool change_may_be_worse(const Change *change) {
    bool rose = has_value(change->ratio) ? change->ratio > 1 : change->current > change->baseline;
    return change_verdict(change) == VERDICT_INCONCLUSIVE &&
           rose == text_equal(change->better, "lower");
}

void change_set_open(Change *change, const OpenRegressionRow *open) {
    change->baseline = open->before;
    change->change_pct = percent_change(open->before, change->current);
    change->last_good = open->last_good;
    change->first_bad = open->first_bad;
    change->whole_run = open->whole_run;
    change->environment_change = open->environment_change;
    gint64 date = run_date_parse(open->date);
    if (date)
        change->evidence = intern_printf("open since %s", date_long_text(date));
    else
        change->evidence =
            intern_printf("open for %s", format_count(open->runs_ago + 1, "run", "runs"));
    if (open->steps > 1)
        change->evidence = intern_printf(
            "%s, in %s steps; the commits are those of the largest (%s)", change->evidence,
            format_integer(open->steps), format_change(open->largest_pct));
}

double change_magnitude(double before, double after) {
    if (before > 0 && after > 0)
        return fabs(log(after / before));
    return before == after ? 0 : fabs((after - before) / before);
}

double gain_between(const char *better, const char *unit, double before, double after) {
    if (!better || !(before > 0 && after > 0) || text_equal(unit, "%"))
        return NAN;
    return text_equal(better, "lower") ? before / after : after / before;
}

bool is_past_budget(double value, double budget, bool lower_is_better) {
    /* A value at its budget must not fail because a unit was converted. */
    const double rounding = 1e-12;
    return (lower_is_better ? value - budget : budget - value) > rounding * fabs(budget);
}
