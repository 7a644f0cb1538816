#include "report/replay.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

typedef struct {
    const char *labels;
    ReplayScore score;
} ScoredHistory;

static void add_share(Grid *grid, double part, double whole, int decimals) {
    double percent = 100 * ratio(part, whole);
    grid_text(grid,
              has_value(percent) ? intern_printf("%s%%", format_fixed(percent, decimals)) : NULL);
}

static void add_count(Grid *grid, double count) {
    grid_text(grid, format_integer(count));
}

static Grid *add_table(Section *section, const char *name, const char *title, bool has_labels) {
    section_heading(section, title);
    Grid *grid = section_table(section, name, NULL, NULL)->grid;
    if (has_labels)
        grid_column(grid, "Labels", GRID_TEXT);
    return grid;
}

static void list_alarms(const GArray *alarms, bool has_labels, Section *section) {
    static const char *const lasted[] = {[OUTCOME_LASTED] = "yes", [OUTCOME_FALSE] = "no"};
    Grid *grid = add_table(section, "alarms", "Alarms: runs with a new regression", has_labels);
    grid_column(grid, "Date", GRID_TEXT);
    grid_column(grid, "Run", GRID_TEXT);
    grid_column(grid, "Results", GRID_NUMBER);
    grid_column(grid, "Largest", GRID_TEXT);
    grid_column(grid, "Change", GRID_NUMBER);
    grid_column(grid, "Lasted", GRID_TEXT);
    ARRAY_FOREACH (const Alarm, alarm, alarms) {
        if (has_labels)
            grid_text(grid, labels_text(alarm->run));
        grid_text(grid, alarm->run->date ? date_day_text(alarm->run->date) : NULL);
        grid_text(grid, alarm->run->run_id);
        add_count(grid, (double)alarm->results);
        grid_text(grid, intern_printf("%s: %s", alarm->worst->name, alarm->worst->metric));
        grid_text(grid, format_change(alarm->change_pct));
        grid_text(grid, lasted[alarm->outcome]);
    }
}

static void list_failures(const GArray *histories, bool has_labels, Section *section) {
    Grid *grid = add_table(section, "failures", "How often the gate would have failed", has_labels);
    grid_number_columns(
        grid, "Runs|Failed|Scored|Lasting alarms|False alarms|False rate|In a first week");
    ARRAY_FOREACH (const ScoredHistory, history, histories) {
        const ReplayScore *score = &history->score;
        if (has_labels)
            grid_text(grid, history->labels);
        add_count(grid, score->runs);
        add_count(grid, score->failed);
        add_count(grid, score->scored);
        add_count(grid, score->lasting_alarms);
        add_count(grid, score->false_alarms);
        add_share(grid, score->false_alarms, score->scored, 1);
        add_share(grid, score->young_false_alarms, score->young, 1);
    }
    const char *note = intern_printf(
        "An alarm is false if most of its results were back within the threshold over the next %d "
        "runs. The first %d runs and the last %d are not scored.",
        REPLAY_LATER_RUNS, REPLAY_WARM_UP_RUNS, REPLAY_LATER_RUNS);
    section_paragraph(section, rich_printf("%s", note));
}

static void list_plants(const GArray *histories, bool has_labels, Section *section) {
    Grid *grid = add_table(section, "plants", "Planted regressions that were caught", has_labels);
    grid_column(grid, "Planted", GRID_NUMBER);
    for (size_t size = 0; size < PLANTED_SIZES; size++) {
        grid_column(grid, intern_printf("+%g%% at once", planted_percents[size]), GRID_NUMBER);
        grid_column(grid, "By the third run", GRID_NUMBER);
    }
    ARRAY_FOREACH (const ScoredHistory, history, histories) {
        const ReplayScore *score = &history->score;
        if (has_labels)
            grid_text(grid, history->labels);
        add_count(grid, score->plants);
        for (size_t size = 0; size < PLANTED_SIZES; size++) {
            add_share(grid, score->caught_at_once[size], score->plants, 0);
            add_share(grid, score->caught_by_third[size], score->plants, 0);
        }
    }
}

void replay_present(const GPtrArray *timelines, const ReplayOptions *options, Section *section) {
    g_autoptr(GArray) alarms = array_new(Alarm);
    g_autoptr(GArray) histories = array_new(ScoredHistory);
    ScoredHistory all = {.labels = "All"};
    bool has_labels = false;
    for (unsigned i = 0; i < timelines->len; i++) {
        const Timeline *timeline = timelines->pdata[i];
        ScoredHistory history = {.labels = timeline->labels,
                                 .score = replay_timeline(timeline, options, alarms)};
        array_push(histories, &history);
        replay_score_add(&all.score, &history.score);
        has_labels |= timeline->labels != NULL;
    }
    if (timelines->len > 1)
        array_push(histories, &all);
    if (alarms->len)
        list_alarms(alarms, has_labels, section);
    list_failures(histories, has_labels, section);
    if (all.score.plants > 0)
        list_plants(histories, has_labels, section);
}
