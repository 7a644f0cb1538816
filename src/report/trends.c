#include "report/trends.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/change_index.h"
#include "records/changes.h"
#include "report/titles.h"
#include "table/format.h"

enum { MOST_ROWS = 25, MOST_CHARTS = 12 };

/* "30 runs since 1 March 2026 show 4 lasting steps in 37 series; 2 have drifted." */
static Rich *finding(const Dataset *results) {
    g_autoptr(Rows) spans = rows_in(results, &history_schema);
    g_autoptr(Rows) steps = rows_in(results, &change_points_schema);
    g_autoptr(Rows) drifts = rows_in(results, &drift_schema);
    const HistorySpan *oldest = rows_smallest(spans, "first_date");
    gint64 since = run_date_parse(oldest ? oldest->first_date : NULL);
    double runs = rows_sum(spans, "runs"), step_count = (double)rows_length(steps);
    Rich *text = rich_printf("%s", format_count(runs, "run", "runs"));
    if (since)
        rich_add(text, " since %s", date_long_text(since));
    const char *found = step_count > 0 ? format_count(step_count, "lasting step", "lasting steps")
                                       : "no lasting step";
    rich_add(text, " %s *%s* in %s series", runs == 1 ? "shows" : "show", found,
             format_integer(rows_sum(spans, "series")));
    if (rows_length(drifts))
        rich_add(text, "; *%s*",
                 format_count((double)rows_length(drifts), "has drifted", "have drifted"));
    return rich_add(text, ".");
}

/* The time from which the report is a digest; NULL if it is none. */
static const char *digest_start(const Dataset *results) {
    g_autoptr(Rows) spans = rows_in(results, &history_schema);
    return rows_length(spans) ? ((const HistorySpan *)rows_at(spans, 0))->since : NULL;
}

static Rows *digest_entries(const Dataset *results, const char *state) {
    return rows_keep_text(rows_in(results, &digest_schema), "state", state);
}

static const struct {
    const char *state, *word;
    Tone tone;
} digest_states[] = {{DIGEST_NEW, "New", TONE_BAD},
                     {DIGEST_MENDED, "Mended", TONE_GOOD},
                     {DIGEST_ACCEPTED, "Accepted", TONE_MUTED},
                     {DIGEST_OPEN, "Still open", TONE_WARNING}};

/* "Since 3 May 2026: 2 new regressions, 1 mended and 3 still open." */
static Rich *digest_finding(const Dataset *results) {
    g_autoptr(Rows) added = digest_entries(results, DIGEST_NEW);
    Rich *text = rich_printf("Since %s: ", date_long_text(run_date_parse(digest_start(results))));
    if (rows_length(added))
        rich_add_span(text,
                      format_count((double)rows_length(added), "new regression", "new regressions"),
                      TONE_BAD, NULL);
    else
        rich_add(text, "*no new regression*");
    for (size_t i = 1; i < G_N_ELEMENTS(digest_states); i++) {
        g_autoptr(Rows) entries = digest_entries(results, digest_states[i].state);
        if (rows_length(entries))
            rich_add(text, ", %s %s", format_integer((double)rows_length(entries)),
                     digest_states[i].state);
    }
    g_autoptr(Rows) drifts = rows_in(results, &drift_schema);
    if (rows_length(drifts))
        rich_add(text, "; %s",
                 format_count((double)rows_length(drifts), "result has drifted",
                              "results have drifted"));
    return rich_add(text, ".");
}

void trends_add_lead(Section *summary, const Dataset *results) {
    Rich *text = digest_start(results) ? digest_finding(results) : finding(results);
    g_autoptr(Rows) open = rows_in(results, &digest_schema);
    if (!digest_start(results) && rows_length(open)) {
        const char *count =
            format_count((double)rows_length(open), "regression is open", "regressions are open");
        rich_add(rich_add_span(rich_add(text, " "), count, TONE_BAD, NULL), ".");
    }
    section_add(summary, NODE_LEAD, text)->outputs |= IN_SUMMARY;
}

/* Runs are named by their day, unless all were on one day. */
static void name_runs(Chart *chart, const Rows *points) {
    const TrendPoint *first = rows_at(points, 0), *last = rows_at(points, rows_length(points) - 1);
    gint64 from = run_date_parse(first->date), to = run_date_parse(last->date);
    bool by_day = to && day_of(first->date) != day_of(last->date);
    chart_axis(&chart->x, by_day ? "Runs in order" : "Run", NULL, SCALE_LINEAR);
    ROWS_FOREACH (const TrendPoint, point, points) {
        gint64 date = run_date_parse(point->date);
        if (by_day && date)
            chart_name_position(chart, date_tick_text(date, from ? to - from : 0));
        else
            chart_name_position(chart, point->run ? point->run : "");
    }
}

static void mark_verdict(Chart *chart, const Change *change, double position) {
    Verdict verdict = change_verdict(change);
    if (verdict == VERDICT_IMPROVED)
        series_add(chart_series(chart, NULL, MARK_POINT, STYLE_GOOD), position, change->current)
            ->label = "better";
    else if (verdict == VERDICT_REGRESSED || verdict == VERDICT_OVER_BUDGET)
        series_add(chart_series(chart, NULL, MARK_POINT, STYLE_BAD), position, change->current)
            ->label = verdict == VERDICT_REGRESSED ? "worse" : "over budget";
}

static void draw_trend(Chart *chart, const Rows *points, const Change *change) {
    Series *level = chart_series(chart, NULL, MARK_GUIDE, STYLE_REFERENCE);
    Series *values = chart_series(chart, NULL, MARK_LINE, 0);
    for (size_t i = 0; i < rows_length(points); i++) {
        const TrendPoint *point = rows_at(points, i), *previous = i ? rows_at(points, i - 1) : NULL;
        const char *commit =
            point->commit ? intern_printf(", commit %s", commit_short(point->commit)) : "";
        series_add(values, (double)i, point->value)->tip =
            intern_printf("%s, run %s%s: %s", day_of(point->date), point->run ? point->run : "",
                          commit, format_quantity(point->value, point->unit));
        if (previous && previous->level != point->level) {
            series_add(level, (double)i, NAN);
            const char *size = format_change(percent_change(previous->level, point->level));
            chart_rule(chart,
                       (Rule){.on_x = true, .from = (double)i - 0.5, .to = NAN, .label = size});
        }
        series_add(level, (double)i, point->level);
    }
    if (change)
        mark_verdict(chart, change, (double)rows_length(points) - 1);
}

/* Marks each change of the environment, unless the marks would hide the values. */
static void mark_environment(Chart *chart, Rich *caption, const Rows *points) {
    enum { MOST_MARKS = 4 };
    g_autoptr(Rows) changes = rows_keep_present(rows_copy(points), "environment_change");
    if (!rows_length(changes))
        return;
    const TrendPoint *last = rows_at(changes, rows_length(changes) - 1);
    const char *day = date_long_text(run_date_parse(last->date));
    if (rows_length(changes) == 1)
        rich_add(caption, " The environment changed on %s: %s.", day, last->environment_change);
    else
        rich_add(caption, " The environment changed %s times, last on %s: %s.",
                 format_integer((double)rows_length(changes)), day, last->environment_change);
    for (size_t i = 1; rows_length(changes) <= MOST_MARKS && i < rows_length(points); i++)
        if (((const TrendPoint *)rows_at(points, i))->environment_change)
            chart_rule(chart, (Rule){.on_x = true,
                                     .from = (double)i - 0.25,
                                     .to = NAN,
                                     .label = "new environment",
                                     .style = STYLE_REFERENCE});
}

static void add_charts(const Document *document, Section *section, const Dataset *results,
                       bool with_labels) {
    g_autoptr(Rows) all = rows_in(results, &trends_schema);
    g_autoptr(GHashTable) changes = change_index_new(results);
    g_autoptr(GPtrArray) series = rows_group(all, "series unit labels");
    for (unsigned i = 0; i < MIN(series->len, MOST_CHARTS); i++) {
        const TrendPoint *first = rows_at(series->pdata[i], 0);
        const char *title = result_title(first->series, first->name, first->metric,
                                         with_labels ? first->labels : NULL);
        Rich *caption = rich_printf("%s in each run. The dashed line is the median between steps.",
                                    text_shorten(title, 120));
        Node *figure = section_figure(section, title, &trends_schema, caption);
        figure->result = result_key_new(first->series, first->unit, first->labels);
        Chart *chart = figure->chart;
        chart_axis(&chart->y, title,
                   text_equal(metric_words(first->metric), first->unit) ? NULL : first->unit,
                   SCALE_AUTO);
        chart->aspect = series->len % 2 && i + 1 == series->len ? 0.3 : 0.52;
        name_runs(chart, series->pdata[i]);
        draw_trend(chart, series->pdata[i],
                   change_index_find(changes, first->series, first->unit, first->labels));
        mark_environment(chart, caption, series->pdata[i]);
    }
    g_autoptr(Rows) spans = rows_in(results, &history_schema);
    double count = rows_sum(spans, "series"), charted = MIN(series->len, MOST_CHARTS);
    if (charted >= count)
        return;
    Rich *text = charted > 0
                     ? rich_printf("Charts are drawn for the %s of %s series that changed most.",
                                   format_integer(charted), format_integer(count))
                     : rich_printf("No series changed, so none is charted.");
    if (document->site)
        rich_add(rich_add_span(rich_add(text, " The site has "), "a chart of each", TONE_PLAIN,
                               intern_printf("%sresults.html", document->site)),
                 ".");
    else
        rich_add(text, " A site (--site) has a chart of each.");
    section_add(section, NODE_PARAGRAPH, text)->outputs = IN_PAGE | IN_PDF;
}

static void add_direction(Grid *grid, const char *direction, const char *title,
                          const ResultKey *key) {
    bool worse = text_equal(direction, "worse");
    grid_text(grid, worse ? "Worse" : "Better")->tone = worse ? TONE_BAD : TONE_GOOD;
    grid_text(grid, title)->result = key;
}

static void add_amounts(Grid *grid, double before, double after, double percent, const char *unit) {
    grid_text(grid, format_quantity(before, unit));
    grid_text(grid, format_quantity(after, unit));
    grid_text(grid, format_change(percent));
}

static Node *start_table(Section *section, const char *name, const Rows *rows, Rich *caption,
                         const char *before, const char *after) {
    caption_say_if_cut(caption, rows_length(rows), section_limit(section, MOST_ROWS), NULL);
    Node *table = section_table(section, name, rows->schema, caption);
    Grid *grid = table->grid;
    grid_column(grid, "Direction", GRID_BADGE);
    grid_column(grid, "Result", GRID_TEXT);
    grid_column(grid, before, GRID_NUMBER);
    grid_column(grid, after, GRID_NUMBER);
    grid_column(grid, "Change", GRID_NUMBER);
    grid_mark_main_column(grid);
    return table;
}

static void add_steps(Section *section, const Dataset *results, const RunInfo *run,
                      bool with_labels) {
    g_autoptr(Rows) steps = rows_in(results, &change_points_schema);
    bool with_commits = rows_largest(steps, "first_commit") != NULL;
    Rich *caption = rich_printf("Lasting steps in a series’ median, the latest first.");
    Grid *grid = start_table(section, "steps", steps, caption, "Before", "After")->grid;
    grid_column(grid, "Since", GRID_TEXT);
    grid_column(grid, with_commits ? "Commits" : "Run", GRID_TEXT);
    rows_keep_first(steps, section_limit(section, MOST_ROWS));
    ROWS_FOREACH (const ChangePoint, step, steps) {
        add_direction(
            grid, step->direction,
            result_title(step->series, step->name, step->metric, with_labels ? step->labels : NULL),
            result_key_new(step->series, step->unit, step->labels));
        add_amounts(grid, step->before, step->after, step->change_pct, step->unit);
        grid_text(grid, day_of(step->date));
        if (with_commits)
            grid_text(grid, commit_range_text(step->last_commit, step->first_commit))->link =
                run_range_link(run, step->last_commit, step->first_commit);
        else
            grid_text(grid, step->run);
    }
}

static Node *add_drift(Section *section, const Dataset *results, bool with_labels) {
    g_autoptr(Rows) drifts = rows_sort(rows_in(results, &drift_schema), "-direction series");
    Node *table = start_table(
        section, "drift", drifts,
        rich_printf("Drift: the median of the last five runs, compared with the start of "
                    "the series or with the pinned run."),
        "Early", "Recent");
    Grid *grid = table->grid;
    grid_columns_of(grid, &drift_schema, "pinned_run steps");
    rows_keep_first(drifts, section_limit(section, MOST_ROWS));
    ROWS_FOREACH (const Drift, drift, drifts) {
        add_direction(grid, drift->direction,
                      result_title(drift->series, drift->name, drift->metric,
                                   with_labels ? drift->labels : NULL),
                      result_key_new(drift->series, drift->unit, drift->labels));
        add_amounts(grid, drift->pinned, drift->recent, drift->change_pct, drift->unit);
        grid_cells_of(grid, &drift_schema, drift, "pinned_run steps");
    }
    return table;
}

static void add_digest_entry(Grid *grid, const DigestEntry *entry, const RunInfo *run,
                             bool with_labels) {
    const char *title =
        result_title(entry->series, entry->name, entry->metric, with_labels ? entry->labels : NULL);
    const char *owner = entry->owner ? text_shorten(entry->owner, 200) : NULL;
    Cell *cell = grid_text(grid, owner ? intern_printf("%s — %s", title, owner) : title);
    cell->mention = owner;
    cell->result = result_key_new(entry->series, entry->unit, entry->labels);
    add_amounts(grid, entry->before, entry->current, entry->change_pct, entry->unit);
    grid_text(grid, day_of(entry->date));
    grid_text(grid, commit_range_text(entry->last_good, entry->first_bad))->link =
        run_range_link(run, entry->last_good, entry->first_bad);
}

static void add_digest(Section *section, const Dataset *results, const RunInfo *run,
                       bool with_labels) {
    Rich *caption = rich_printf("Regressions, each with the level before it and the latest value.");
    Node *table = section_table(section, "digest", &digest_schema, caption);
    table->outputs |= IN_SUMMARY;
    Grid *grid = table->grid;
    grid_column(grid, "State", GRID_BADGE);
    grid_column(grid, "Result", GRID_PROSE);
    grid_number_columns(grid, "Before|Now|Change");
    grid_mark_main_column(grid);
    grid_column(grid, "Began", GRID_TEXT);
    grid_column(grid, "Commits", GRID_TEXT);
    bool is_cut = false;
    for (size_t i = 0; i < G_N_ELEMENTS(digest_states); i++) {
        g_autoptr(Rows) entries = digest_entries(results, digest_states[i].state);
        is_cut |= rows_length(entries) > section_limit(section, MOST_ROWS);
        rows_keep_first(entries, section_limit(section, MOST_ROWS));
        ROWS_FOREACH (const DigestEntry, entry, entries) {
            grid_text(grid, digest_states[i].word)->tone = digest_states[i].tone;
            add_digest_entry(grid, entry, run, with_labels);
        }
    }
    if (is_cut)
        rich_add(caption, " The latest %s of each kind are shown; data/digest.csv has all.",
                 format_integer(MOST_ROWS));
}

void trends_add_section(Document *document, const Dataset *results) {
    g_autoptr(Rows) spans = rows_in(results, &history_schema);
    bool has_verdicts = dataset_find(results, &changes_schema) != NULL;
    if (!rows_length(spans) ||
        (has_verdicts && rows_sum(spans, "runs") == (double)rows_length(spans)))
        return;
    Section *section = document_add_section(document, "trends", "Trends");
    if (has_verdicts) /* else this opens the report */
        section_add(section, NODE_PARAGRAPH, finding(results))->outputs |= IN_SUMMARY;
    bool with_labels = rows_vary(spans, "labels");
    if (digest_start(results) || dataset_find(results, &digest_schema))
        add_digest(section, results, &document->run, with_labels);
    if (digest_start(results))
        add_drift(section, results, with_labels)->outputs |= IN_SUMMARY;
    add_charts(document, section, results, with_labels);
    add_steps(section, results, &document->run, with_labels);
    if (!digest_start(results))
        add_drift(section, results, with_labels);
}
