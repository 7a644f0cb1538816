#include "analyses/collectives/view.h"

#include "analyses/collectives/setup.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

enum { STYLE_COUNT = 6 };

/* From a number in `column` to the Rows that have it. */
static GHashTable *index_rows(const Dataset *results, const Schema *schema, const char *column) {
    GHashTable *index =
        g_hash_table_new_full(g_double_hash, g_double_equal, NULL, (GDestroyNotify)rows_free);
    g_autoptr(Rows) rows = rows_keep_present(rows_in(results, schema), column);
    if (schema_find(schema, "size_bytes"))
        rows_sort(rows, "size_bytes");
    g_autoptr(GPtrArray) groups = rows_group(rows, column);
    for (unsigned i = 0; i < groups->len; i++)
        g_hash_table_insert(
            index, cell_address(rows_at(groups->pdata[i], 0), schema_column(schema, column)),
            rows_copy(groups->pdata[i]));
    return index;
}

static bool group_has_reference(const Rows *group) {
    return rows_sum(group, "is_reference") > 0;
}

bool group_has_band(const Rows *group) {
    /* Results stored without in_band have a speed only in a band. */
    return rows_sum(group, "in_band") != 0 && rows_largest(group, "of_median_pct");
}

static int priority_of(const Rows *group) {
    return 4 * group_has_reference(group) + 2 * (rows_sum(group, "slow") > 0) +
           g_str_has_prefix(group_setup(group), "all_reduce");
}

static int compare_priority(gconstpointer a, gconstpointer b) {
    const Rows *first = *(const Rows *const *)a, *second = *(const Rows *const *)b;
    int order = priority_of(second) - priority_of(first);
    return order ? order : (int)rows_length(second) - (int)rows_length(first);
}

static GPtrArray *labels_to_colour(const GPtrArray *groups) {
    g_autoptr(Rows) members = rows_new(&collective_groups_schema);
    for (unsigned i = 0; i < groups->len; i++)
        if (rows_length(groups->pdata[i]) > 1 && !group_has_band(groups->pdata[i]))
            rows_extend(members, groups->pdata[i]);
    return rows_distinct(rows_keep_number(members, "is_reference", 0), "label");
}

static GHashTable *where_labels_differ(const Rows *series) {
    g_autoptr(GPtrArray) labels = rows_distinct(series, "label");
    g_autofree long *places = texts_distinct_at((const char *const *)labels->pdata, labels->len);
    GHashTable *by_label = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < labels->len; i++)
        g_hash_table_insert(by_label, labels->pdata[i], GUINT_TO_POINTER(places[i] + 1));
    return by_label;
}

CollectivesView *collectives_view_new(const Dataset *results, const Settings *settings,
                                      Section *section) {
    CollectivesView *view = g_new0(CollectivesView, 1);
    *view = (CollectivesView){.results = results, .settings = settings, .section = section};
    view->series = rows_in(results, &collective_series_schema);
    view->speedups = rows_in(results, &collective_speedups_schema);
    g_autoptr(Rows) members = rows_in(results, &collective_groups_schema);
    view->groups = rows_group(members, "setup");
    g_ptr_array_sort(view->groups, compare_priority);
    view->series_by_number = index_rows(results, &collective_series_schema, "series");
    view->curves = index_rows(results, &collective_curves_schema, "series");
    view->comparisons = index_rows(results, &collective_comparison_schema, "comparison");
    view->coloured = labels_to_colour(view->groups);
    view->distinct_at = where_labels_differ(view->series);
    view->nothing = rows_new(&collective_curves_schema);
    return view;
}

void collectives_view_free(CollectivesView *view) {
    if (!view)
        return;
    rows_free(view->series);
    rows_free(view->speedups);
    rows_free(view->nothing);
    g_ptr_array_unref(view->groups);
    g_ptr_array_unref(view->coloured);
    g_hash_table_unref(view->series_by_number);
    g_hash_table_unref(view->distinct_at);
    g_hash_table_unref(view->curves);
    g_hash_table_unref(view->comparisons);
    g_free(view);
}

static const Rows *look_up(const CollectivesView *view, GHashTable *index, double number) {
    const Rows *rows = g_hash_table_lookup(index, &number);
    return rows ? rows : view->nothing;
}

const CollectiveSeries *view_series(const CollectivesView *view, double number) {
    return rows_at(look_up(view, view->series_by_number, number), 0);
}

const Rows *view_curve(const CollectivesView *view, double series) {
    return look_up(view, view->curves, series);
}

const Rows *view_comparison(const CollectivesView *view, double comparison) {
    return look_up(view, view->comparisons, comparison);
}

Rows *view_setup_rows(const CollectivesView *view, const Schema *schema, const char *setup) {
    return rows_with(view->results, schema, "setup", setup);
}

Rows *slow_members(const Rows *group) {
    return rows_sort(rows_keep_number(rows_copy(group), "slow", 1), "of_median_pct");
}

const CollectiveSeries *view_earlier(const CollectivesView *view, const CollectiveSeries *series) {
    const char *source = counterpart_source(view->counterparts, series->source);
    if (!source)
        return NULL;
    g_autoptr(Rows) earlier =
        view_setup_rows(view->baseline, &collective_series_schema,
                        counterpart_earlier_name(view->counterparts, series->setup));
    rows_keep_text(rows_keep_text(earlier, "source", source), "kind", series->kind);
    if (rows_length(earlier) > 1) /* a file may hold several runs */
        rows_keep_number(earlier, "run", series->run);
    return rows_at(earlier, 0);
}

int view_style(const CollectivesView *view, const char *label, int fallback) {
    for (unsigned i = 0; view->coloured->len <= STYLE_COUNT && i < view->coloured->len; i++)
        if (text_equal(view->coloured->pdata[i], label))
            return (int)i;
    return fallback;
}

const char *short_label(const char *name) {
    return name ? text_shorten(intern(text_printable(name)), LONGEST_NAME) : MISSING_TEXT;
}

const char *view_name(const CollectivesView *view, const char *label, long most) {
    if (!label)
        return MISSING_TEXT;
    long place = (long)count_of(view->distinct_at, label) - 1;
    return text_shorten_keeping(intern(text_printable(label)), most, place);
}

const char *short_device(const char *device) {
    g_autofree char *text = g_strdup(device);
    g_autoptr(GPtrArray) words = text_split_words(g_strdelimit(text, "-", ' '));
    POINTERS_FOREACH (const char, word, words)
        if (g_ascii_isupper(*word) && strpbrk(word, "0123456789"))
            return short_label(intern(word));
    return short_label(device);
}

/* The one value of a text column, passing over series that do not know it; else NULL. */
static const char *only_value(const Rows *series, const char *column) {
    g_autoptr(GPtrArray) values = rows_distinct(series, column);
    return values->len == 1 ? values->pdata[0] : NULL;
}

/* A series of an unknown collective counts as that of a series which it matches. */
static const char *only_collective(const Rows *series) {
    const CollectiveSeries *known = NULL;
    ROWS_FOREACH (const CollectiveSeries, one, series)
        if (!known && setup_of(one).collective)
            known = one;
    ROWS_FOREACH (const CollectiveSeries, one, series)
        if (!known || !setups_match(setup_of(one), setup_of(known)))
            return only_value(series, "collective");
    return known ? known->collective : NULL;
}

static const char *collective_phrase(const Rows *series) {
    const char *collective = only_collective(series);
    if (!collective)
        return "several collectives";
    return text_equal(collective, UNKNOWN_COLLECTIVE) ? "an unknown collective"
                                                      : short_label(collective);
}

/* " on 8 × H100". The hardware is named only if every series states the same. */
static const char *hardware_phrase(const Rows *series) {
    const CollectiveSeries *most = rows_largest(series, "ranks");
    const CollectiveSeries *fewest = rows_smallest(series, "ranks");
    const char *device = rows_vary(series, "device") ? NULL : only_value(series, "device");
    bool has_ranks = most && most->ranks == fewest->ranks;
    if (has_ranks && device)
        return intern_printf(" on %s × %s", format_integer(most->ranks), short_device(device));
    if (has_ranks)
        return intern_printf(" on %s", format_count(most->ranks, "rank", "ranks"));
    return device ? intern_printf(" on %s", short_device(device)) : "";
}

/* " (float, non-blocking)". An MPI benchmark without a mode is blocking, and shares none. */
static const char *details_phrase(const Rows *series) {
    const char *dtype = only_value(series, "dtype"), *mode = only_value(series, "mode");
    ROWS_FOREACH (const CollectiveSeries, one, series)
        if (!one->mode && setup_of(one).mode_is_exact)
            mode = NULL;
    const char *details =
        text_join(dtype ? short_label(dtype) : NULL, mode ? short_label(mode) : NULL);
    return details ? intern_printf(" (%s)", details) : "";
}

const char *shared_phrase(const Rows *series) {
    return intern_printf("%s%s%s", collective_phrase(series), hardware_phrase(series),
                         details_phrase(series));
}

const char *group_phrase(const CollectivesView *view, const Rows *group) {
    g_autoptr(Rows) series = series_of_group(view, group);
    const CollectiveSeries *first = rows_at(series, 0);
    const char *phrase = shared_phrase(series), *setup = group_setup(group);
    bool is_set_apart = group_has_band(group) && !group_has_reference(group) && first &&
                        first->setup && !rows_vary(series, "setup") &&
                        g_str_has_prefix(setup, intern_printf("%s, ", first->setup));
    if (!is_set_apart)
        return phrase;
    return intern_printf("%s for %s", phrase, short_label(setup + strlen(first->setup) + 2));
}

const char *setup_differences(const Rows *all, const CollectiveSeries *series) {
    const struct {
        const char *column, *text;
    } parts[] = {
        {"collective", series->collective},
        {"ranks", has_value(series->ranks) ? format_count(series->ranks, "rank", "ranks") : NULL},
        {"dtype", series->dtype},
        {"redop", series->redop ? series->redop : "sum"},
        {"mode", series->mode},
    };
    const char *text = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (rows_vary(all, parts[i].column))
            text = text_join(text, parts[i].text);
    return text;
}

Rows *series_of_group(const CollectivesView *view, const Rows *group) {
    Rows *series = rows_new(&collective_series_schema);
    ROWS_FOREACH (const CollectiveMember, member, group)
        if (view_series(view, member->series))
            rows_add(series, view_series(view, member->series));
    return series;
}
