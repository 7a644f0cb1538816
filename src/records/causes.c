#include "records/causes.h"

static const Column total_columns[] = {
    KEY_TEXT(CauseTotal, series, "Series"),
    KEY_TEXT(CauseTotal, analysis, "Analysis"),
    KEY_TEXT(CauseTotal, name, "Result"),
    KEY_TEXT(CauseTotal, metric, "Metric"),
    KEY_TEXT(CauseTotal, labels, "Labels", .identifies = "setup"),
    NOTE_TEXT(CauseTotal, source, "File", .identifies = "file"),
    NOTE_TEXT(CauseTotal, unit, "Unit"),
    MEASURE(CauseTotal, baseline, "Before", .in_row_unit = true),
    MEASURE(CauseTotal, current, "Now", .in_row_unit = true),
    MEASURE(CauseTotal, change, "Change", .in_row_unit = true),
    COUNT(CauseTotal, runs, "Good runs", .help = "Of the history; empty against a baseline"),
    NOTE_TEXT(CauseTotal, kind, "Kind", .help = "Of its parts, such as function, op or step"),
    NOTE_TEXT(CauseTotal, tree, "Tree", .help = "The series of its parts: itself, or its profile"),
    NOTE_TEXT(CauseTotal, explains, "Explains", .help = "The series whose verdict it explains"),
    NOTE_TEXT(CauseTotal, part, "Part", .help = "The part that this series measures, if any"),
    {0},
};
const Schema cause_totals_schema = {"cause_totals", "Totals with causes",
                                    "a total whose change is traced to its parts",
                                    sizeof(CauseTotal), total_columns};

static const Column cause_columns[] = {
    KEY_TEXT(Cause, series, "Series"),
    KEY_TEXT(Cause, analysis, "Analysis"),
    KEY_TEXT(Cause, part, "Part", .help = "Empty for the other parts together"),
    MEASURE(Cause, baseline, "Before", .in_row_unit = true),
    MEASURE(Cause, current, "Now", .in_row_unit = true),
    MEASURE(Cause, change, "Change", .in_row_unit = true),
    NOTE_TEXT(Cause, unit, "Unit"),
    MEASURE(Cause, share_pct, "Share", "%", .help = "Of the total's change"),
    NOTE_TEXT(Cause, detail, "What else differs"),
    NOTE_TEXT(Cause, line, "Costliest line", .identifies = "line"),
    NOTE_TEXT(Cause, within, "Within", .help = "The callers or regions of most of its change"),
    NOTE_TEXT(Cause, replaces, "Replaces", .help = "A part that vanished where this one appeared"),
    MEASURE(Cause, named, "Named", .in_row_unit = true,
            .help = "What the headline ascribes to it: its change, less what it replaces or what "
                    "is named within it"),
    COUNT(Cause, merged, "Parts", .help = "How many parts a row without a name stands for"),
    KEY_TEXT(Cause, labels, "Labels", .identifies = "setup"),
    {0},
};
const Schema causes_schema = {"causes", "Causes",
                              "a function, op or build step of a total that changed", sizeof(Cause),
                              cause_columns};
const Schema cause_groups_schema = {"cause_groups", "Causes by group",
                                    "a caller, region or folder that changed, with all below it",
                                    sizeof(Cause), cause_columns};

Rows *causes_of(const Dataset *results, const Schema *schema, const CauseTotal *total) {
    Rows *rows = rows_keep_text(rows_in(results, schema), "series", total->series);
    return rows_keep_text(rows, "labels", total->labels);
}
