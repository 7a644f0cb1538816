/* The section: for each of the first profiles, its finding, its flame graph and its functions. */
#include "analyses/profile/profile.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "costs/costs.h"
#include "doc/brief_names.h"
#include "doc/flame.h"
#include "table/format.h"

enum { MOST_LISTED = 20, LONGEST_NAME = 48 };
enum { MOST_PATH_STEPS = 5, FEW_SAMPLES = 100, MUCH_UNNAMED_PCT = 25 };

#define NEARLY_ALL 0.99

/* A tracked event of one profile. */
typedef struct {
    const ProfileTotal *whole;
    const char *series, *name;
    const char *file; /* its own name, or its path where another profile has that name too */
    double change;    /* since the run that it was compared with, as a share; else 0 */
    bool leads;       /* it is its file's first event */
} ProfileView;

static int compare_views(const void *first, const void *second) {
    const ProfileView *a = first, *b = second;
    if (a->leads != b->leads)
        return b->leads - a->leads;
    return number_compare_falling(fabs(a->change), fabs(b->change));
}

static const char *file_label(const ProfileTotal *whole, const char *series) {
    if (!whole->source)
        return MISSING_TEXT;
    return series_qualifier(series, whole->name) ? whole->source : path_part(whole->source, 0);
}

/* Those that changed most come first. */
static GArray *views_of(const Dataset *results) {
    g_autoptr(Rows) metrics =
        rows_with(results, &metrics_schema, "analysis", profile_analysis.name);
    g_autoptr(Rows) roots = rows_keep_number(rows_in(results, &cost_frames_schema), "depth", 0);
    g_autoptr(Rows) totals =
        rows_keep_number(rows_in(results, &profile_totals_schema), "tracked", 1);
    g_autoptr(GHashTable) tracked = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Metric, metric, metrics)
        g_hash_table_insert(tracked,
                            (gpointer)TEXT_KEY(metric->source, metric->metric, metric->unit),
                            (gpointer)metric->series);
    g_autoptr(GPtrArray) root_groups = rows_group(roots, "series");
    g_autoptr(GHashTable) root_of = groups_by_text(root_groups, "series");
    GArray *views = array_new(ProfileView);
    const char *last_source = NULL;
    ROWS_FOREACH (const ProfileTotal, whole, totals) {
        const char *series =
            g_hash_table_lookup(tracked, TEXT_KEY(whole->source, whole->event, whole->unit));
        const Rows *root = g_hash_table_lookup(root_of, series);
        double before = root ? ((const CostFrame *)rows_at(root, 0))->baseline_total : NAN;
        array_push(views, &(ProfileView){whole, series, series_name(series, whole->name),
                                         file_label(whole, series),
                                         before > 0 ? whole->total / before - 1 : 0,
                                         whole->source != last_source});
        last_source = whole->source;
    }
    array_sort(views, compare_views);
    return views;
}

static const char *event_words(const ProfileTotal *whole) {
    for (const MetricWords *known = profile_analysis.metric_words; known->id; known++)
        if (text_equal(known->id, whole->event))
            return known->words;
    return whole->event ? whole->event : "cost";
}

/* "531 ms of CPU time", "26,103,003 instructions". */
static const char *total_in_words(const ProfileTotal *whole) {
    const char *amount = cost_in_words(whole->total, whole->unit);
    if (text_is_one_of(whole->unit ? whole->unit : "", "instructions|cycles") ||
        text_is_one_of_any_case(event_words(whole), "time|cost|sample count") ||
        text_equal(whole->unit, whole->event))
        return amount;
    if (text_equal(whole->unit, "s") || text_equal(whole->unit, "B"))
        return intern_printf("%s of %s", amount, event_words(whole));
    return intern_printf("%s (%s)", amount, whole->event ? whole->event : "");
}

static size_t limit_of(const Presentation *presentation, const char *key) {
    return section_limit(presentation->section,
                         (size_t)fmin(setting_number(presentation->settings, key), G_MAXINT));
}

static const char *short_function(const char *name) {
    return name ? name_in_brief(name) : MISSING_TEXT;
}

static void describe_costliest(Rich *text, const ProfileView *view, const Rows *functions) {
    const ProfileFunction *first = rows_at(functions, 0), *second = rows_at(functions, 1);
    if (!first)
        return;
    rich_add(text, "*%s* itself accounts for *%s* of the %s in %s", short_function(first->function),
             format_quantity(first->self_pct, "%"), total_in_words(view->whole),
             format_name(view->file, LONGEST_NAME));
    if (second && second->self > 0)
        rich_add(text, ", and %s for %s", short_function(second->function),
                 format_quantity(second->self_pct, "%"));
    rich_add(text, ".");
    if (first->line && first->line_pct >= NOTABLE_LINE_PCT)
        rich_add(text, " Of the cost of %s, %s is at %s.", short_function(first->function),
                 format_quantity(first->line_pct, "%"), format_name(first->line, LONGEST_NAME));
}

/* Frames are depth first with the costliest child first, so the hottest path opens them. */
static void describe_hottest_path(Rich *text, const ProfileView *view, const Rows *frames) {
    size_t steps = 0;
    for (const CostFrame *next; (next = rows_at(frames, steps + 1)); steps++) {
        const CostFrame *frame = rows_at(frames, steps);
        const CostFrame *first = rows_at(frames, 1);
        bool is_hot = next->total > frame->self && next->total >= first->total / 4;
        if (next->depth != frame->depth + 1 || (steps > 0 && !is_hot))
            break;
    }
    if (steps < 2)
        return;
    const CostFrame *last = rows_at(frames, steps);
    rich_add(text, " The hottest path, with %s%s of the total, is ",
             view->whole->apportioned == 1 ? "an estimated " : "",
             format_quantity(100 * ratio(last->total, view->whole->total), "%"));
    size_t first = steps > MOST_PATH_STEPS ? steps - MOST_PATH_STEPS + 1 : 1;
    if (first > 1)
        rich_add(text, "… › ");
    for (size_t i = first; i <= steps; i++)
        rich_add(text, "%s%s", short_function(((const CostFrame *)rows_at(frames, i))->frame),
                 i < steps ? " › " : ".");
}

static void add_doubts(Section *section, const ProfileTotal *whole) {
    if (whole->samples < FEW_SAMPLES)
        section_callout(section, TONE_WARNING,
                        rich_printf("This profile has only %s, so its shares are rough. Profile a "
                                    "longer run, or sample more often.",
                                    format_count(whole->samples, "sample", "samples")));
    if (whole->unknown_pct >= MUCH_UNNAMED_PCT)
        section_callout(section, TONE_WARNING,
                        rich_printf("%s of the cost is in code without symbols, which is named by "
                                    "its file in brackets. Profile a build that is not stripped.",
                                    format_quantity(whole->unknown_pct, "%")));
}

static void add_functions_table(const Presentation *presentation, const char *id,
                                const Rows *functions, bool by_self, Rich *caption) {
    Section *section = presentation->section;
    size_t most = limit_of(presentation, "profile.rows");
    g_autoptr(Rows) shown = rows_keep_first(rows_copy(functions), most);
    bool has_calls = has_value(rows_sum(shown, "calls"));
    bool has_lines = by_self && has_value(rows_sum(shown, "line_pct"));
    Grid *grid =
        section_table(section, id, &profile_functions_schema,
                      caption_say_if_cut(caption, rows_length(functions), most, "functions"))
            ->grid;
    const ProfileFunction *first = rows_at(shown, 0);
    const char *unit = first ? first->unit : NULL;
    bool is_count = unit && !unit_is_rescaled(unit);
    const char *main_title = by_self ? "Self" : "Total", *other_title = by_self ? "Total" : "Self";
    if (is_count)
        main_title = intern_printf("%s (%s)", main_title, unit);
    ROWS_FOREACH (const ProfileFunction, function, shown) {
        double cost = by_self ? function->self : function->total;
        double other = by_self ? function->total : function->self;
        grid_column(grid, "Function", GRID_TEXT);
        grid_function(grid, function->function);
        grid_put_number(grid, main_title, cost_in_words(cost, is_count ? NULL : unit));
        grid_put_number(grid, "Share",
                        format_quantity(by_self ? function->self_pct : function->total_pct, "%"));
        grid_put_bar(grid, ratio(cost, by_self ? first->self : first->total));
        grid_put_number(grid, other_title, cost_in_words(other, is_count ? NULL : unit));
        if (has_calls)
            grid_put_number(grid, "Calls", format_integer(function->calls));
        if (has_lines)
            grid_put(grid, "Costliest line", GRID_TEXT, function->line);
        grid_end_row(grid);
    }
}

/* From a function to the total of its widest frame that gives nearly all of that to one callee. */
static GHashTable *passed_on_costs(const Rows *frames) {
    GHashTable *passed = g_hash_table_new(NULL, NULL);
    for (size_t i = rows_length(frames); i > 1; i--) {
        const CostFrame *frame = rows_at(frames, i - 2), *next = rows_at(frames, i - 1);
        const double *widest = g_hash_table_lookup(passed, frame->frame);
        if (next->depth > frame->depth && next->total >= NEARLY_ALL * frame->total &&
            (!widest || frame->total > *widest))
            g_hash_table_insert(passed, (gpointer)frame->frame, (gpointer)&frame->total);
    }
    return passed;
}

/* By total, the trunk of a deep stack would fill the table with rows of one value. */
static void add_functions_tables(const Presentation *presentation, const char *id,
                                 const ProfileView *view, const Rows *functions,
                                 const Rows *frames) {
    g_autoptr(GHashTable) passed_on = passed_on_costs(frames);
    g_autoptr(Rows) working = rows_new(&profile_functions_schema);
    g_autoptr(Rows) branching = rows_new(&profile_functions_schema);
    bool has_stacks = false;
    ROWS_FOREACH (const ProfileFunction, function, functions) {
        const double *passed = g_hash_table_lookup(passed_on, function->function);
        if (function->self > 0)
            rows_add(working, function);
        if (!passed || *passed < NEARLY_ALL * function->total)
            rows_add(branching, function);
        has_stacks |= function->total > function->self;
    }
    const char *file = format_name(view->file, LONGEST_NAME);
    add_functions_table(presentation, intern_printf("self-%s", id), working, true,
                        rich_printf("The functions of %s by their own cost.", file));
    if (!has_stacks)
        return;
    Rich *caption = rich_printf("The functions of %s with all that they call", file);
    if (rows_length(branching) < rows_length(functions))
        rich_add(caption, ", apart from those that only pass a call on");
    add_functions_table(presentation, intern_printf("total-%s", id),
                        rows_sort(branching, "-total -self function"), false,
                        rich_add(caption, "."));
}

static void add_profile(const Presentation *presentation, const ProfileView *view) {
    Section *section = presentation->section;
    const ProfileTotal *whole = view->whole;
    g_autoptr(Rows) functions = rows_in(presentation->results, &profile_functions_schema);
    rows_keep_text(rows_keep_text(functions, "source", whole->source), "event", whole->event);
    rows_keep_text(functions, "unit", whole->unit);
    g_autoptr(Rows) frames = cost_frames_of(presentation->results, view->series);
    Rich *text = section_paragraph(section, rich_new());
    describe_costliest(text, view, functions);
    describe_hottest_path(text, view, frames);
    add_doubts(section, whole);

    const char *id = text_slug(
        view->leads ? view->name : intern_printf("%s %s", view->name, event_words(whole)));
    Rich *caption = rich_printf("The %s in %s, by call stack.", total_in_words(whole),
                                format_name(view->file, LONGEST_NAME));
    if (whole->apportioned == 1)
        rich_add(caption, " The file has only pairs of caller and callee, so a function's cost is "
                          "shared among its paths in proportion.");
    section_flame_graph(section, intern_printf("flame-%s", id), presentation->results, view->series,
                        caption);
    add_functions_tables(presentation, id, view, functions, frames);
}

static void add_totals_table(const Presentation *presentation) {
    g_autoptr(Rows) totals = rows_in(presentation->results, &profile_totals_schema);
    if (rows_length(totals) < 2)
        return;
    Rich *caption = section_cut(presentation->section, rows_sort(totals, "-tracked"), MOST_LISTED,
                                NULL, rich_printf("The total of each profile and event."));
    Grid *grid = section_table(presentation->section, "totals", totals->schema, caption)->grid;
    const char *counts = rows_filled_columns(totals, "samples functions");
    ROWS_FOREACH (const ProfileTotal, whole, totals) {
        grid_put_cells(grid, totals->schema, whole, "source event");
        grid_put_number(grid, "Total", cost_in_words(whole->total, whole->unit));
        grid_put_cells(grid, totals->schema, whole, counts);
        grid_end_row(grid);
    }
}

void profile_present(const Presentation *presentation) {
    Section *section = presentation->section;
    g_autoptr(GArray) views = views_of(presentation->results);
    size_t shown = MIN(views->len, limit_of(presentation, "profile.graphs"));
    for (size_t i = 0; i < shown; i++) {
        const ProfileView *view = &g_array_index(views, ProfileView, i);
        if (i > 0)
            section_heading(section, intern_printf("%s: %s", format_name(view->name, LONGEST_NAME),
                                                   event_words(view->whole)));
        add_profile(presentation, view);
        if (view->leads)
            section_macro(section, view->name, view->whole->total, view->whole->unit,
                          event_words(view->whole));
    }
    if (views->len > 1)
        section_heading(section, "All profiles");
    add_totals_table(presentation);
}
