#include "analyses/benchmarks/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/change_words.h"
#include "records/name_words.h"
#include "table/format.h"

enum {
    MOST_OTHER_METRICS = 3,
    FURTHER_METRICS = 6,
    MOST_FURTHER_TABLES = 4,
    MOST_LISTED_FILES = 20
};

/* The columns of a file's table beyond the name and the value. */
typedef struct {
    bool verdict, baseline, change, variation, repeats;
    double longest_bar;    /* missing for no bars */
    GPtrArray *others;     /* every other metric */
    size_t other_count;    /* how many of them fit beside the main one */
    GHashTable *by_metric; /* a set of Benchmark, by is_same_result */
} Extras;

static guint hash_name_and_metric(gconstpointer row) {
    const Benchmark *benchmark = row;
    return 31 * g_str_hash(benchmark->name ? benchmark->name : "") +
           g_str_hash(benchmark->metric ? benchmark->metric : "");
}

static gboolean is_same_result(gconstpointer first, gconstpointer second) {
    const Benchmark *a = first, *b = second;
    return !g_strcmp0(a->metric, b->metric) && !g_strcmp0(a->name, b->name) &&
           !g_strcmp0(a->suite, b->suite) && !g_strcmp0(a->source, b->source);
}

static const Benchmark *other_metric(const Extras *extras, const Benchmark *benchmark,
                                     const char *metric) {
    Benchmark wanted = *benchmark;
    wanted.metric = metric;
    return g_hash_table_lookup(extras->by_metric, &wanted);
}

/* The other metrics that the shown benchmarks have, those with a direction first. */
static void choose_others(Extras *extras, const FileView *view, const Rows *shown) {
    g_autoptr(Rows) others = rows_keep_number(rows_copy(view->all), "main", 0);
    ROWS_FOREACH (Benchmark, other, others)
        g_hash_table_add(extras->by_metric, other);
    g_autoptr(GPtrArray) metrics = rows_distinct(rows_sort(others, "-better"), "metric");
    for (unsigned i = 0; i < metrics->len; i++) {
        bool used = false;
        ROWS_FOREACH (const Benchmark, benchmark, shown)
            used |= other_metric(extras, benchmark, metrics->pdata[i]) != NULL;
        if (used)
            g_ptr_array_add(extras->others, metrics->pdata[i]);
    }
    extras->other_count = MIN(extras->others->len, MOST_OTHER_METRICS);
}

static const char *value_text_of(const Benchmark *benchmark) {
    if (!benchmark || !has_value(benchmark->value))
        return NULL;
    bool is_count = !benchmark->unit || text_equal(benchmark->unit, benchmark->metric);
    if (!is_count)
        return format_quantity(benchmark->value, benchmark->unit);
    return benchmark->value == floor(benchmark->value) ? format_integer(benchmark->value)
                                                       : format_number(benchmark->value);
}

/* The baseline run's value, or else the history's level. */
static const char *baseline_text(const FileView *view, const Benchmark *benchmark) {
    const Change *change = past_of(view->pasts, benchmark).change;
    if (!change || !has_value(change->baseline))
        return value_text_of(past_of(view->pasts, benchmark).before);
    Benchmark before = *benchmark;
    before.value = change->baseline;
    return value_text_of(&before);
}

static Cell *add_value(Grid *grid, const FileView *view, const Benchmark *benchmark) {
    const Change *change = past_of(view->pasts, benchmark).change;
    Cell *cell = grid_text(grid, value_text_of(benchmark));
    if (change)
        cell->gives = result_key_new(change->series, change->unit, change->labels);
    return cell;
}

/* That of the main metric if it stands out, and else that of the metric which does. */
static void add_verdict(Grid *grid, const FileView *view, const Benchmark *benchmark) {
    BenchmarkPast past = past_of(view->pasts, benchmark);
    if (!past.standing_out) {
        grid_text(grid, NULL);
        return;
    }
    const Change *own = past.change;
    const Change *change = own && change_stands_out(own) ? own : past.standing_out->change;
    Badge badge = change_badge(change);
    const char *word =
        change == own
            ? badge.word
            : intern_printf("%s: %s", badge.word, text_shorten(metric_title(change->metric), 24));
    grid_text(grid, word)->tone = badge.tone;
}

static void add_columns(Grid *grid, const FileView *view, const Extras *extras, const Rows *shown) {
    g_autoptr(GPtrArray) metrics = rows_distinct(shown, "metric");
    grid_column(grid, "Benchmark", GRID_TEXT);
    if (extras->baseline)
        grid_column(grid, "Baseline", GRID_NUMBER);
    grid_column(grid, metric_title(metrics->len == 1 ? metrics->pdata[0] : NULL), GRID_NUMBER);
    if (extras->change)
        grid_column(grid, "Change", GRID_NUMBER);
    grid_mark_main_column(grid);
    if (extras->verdict)
        grid_column(grid, "Verdict", GRID_BADGE);
    if (extras->variation)
        grid_column(grid, "Variation", GRID_NUMBER);
    if (extras->repeats)
        grid_column(grid, "Repeats", GRID_NUMBER);
    for (size_t i = 0; i < extras->other_count; i++)
        grid_column(grid, metric_title(extras->others->pdata[i]), GRID_NUMBER);
    if (view->has_several_files)
        grid_column(grid, "File", GRID_TEXT);
    if (has_value(extras->longest_bar))
        grid_column(grid, "", GRID_BAR);
}

static void add_row(Grid *grid, const FileView *view, const Extras *extras,
                    const Benchmark *benchmark, const char *label) {
    Cell *name = grid_text(grid, label);
    const char *whole = name_in_words(benchmark_label(benchmark));
    if (!text_equal(label, whole))
        name->whole = text_printable(whole);
    if (extras->baseline)
        grid_text(grid, baseline_text(view, benchmark))->tone = TONE_MUTED;
    Cell *value = add_value(grid, view, benchmark);
    if (benchmark->failure) {
        value->text = "failed";
        value->tone = TONE_BAD;
    }
    const Change *change = past_of(view->pasts, benchmark).change;
    if (extras->change)
        grid_text(grid, change ? change_text(change) : NULL)->tone =
            change ? change_tone(change) : TONE_PLAIN;
    if (extras->verdict)
        add_verdict(grid, view, benchmark);
    if (extras->variation)
        grid_text(grid, percent_text(benchmark->cv_pct));
    if (extras->repeats)
        grid_text(grid, format_integer(benchmark->n));
    for (size_t i = 0; i < extras->other_count; i++)
        add_value(grid, view, other_metric(extras, benchmark, extras->others->pdata[i]));
    if (view->has_several_files)
        grid_text(grid, benchmark->source);
    if (has_value(extras->longest_bar))
        grid_bar(grid, ratio(benchmark->value, extras->longest_bar));
}

/* Bars go where there is room, and one unit of amounts. */
static double longest_bar(const Extras *extras, const Rows *shown) {
    g_autoptr(GPtrArray) kinds = rows_group(shown, "metric unit");
    const Benchmark *least = rows_smallest(shown, "value"), *most = rows_largest(shown, "value");
    bool has_room = !extras->other_count && !extras->repeats;
    return has_room && kinds->len == 1 && least != most && least->value >= 0 ? most->value : NAN;
}

/* All in the file's order if they fit; else the failures, then the worst of each unit in turn. */
static Rows *most_telling(const Rows *mains, size_t most) {
    if (rows_length(mains) <= most)
        return rows_copy(mains);
    Rows *chosen = rows_keep_first(rows_keep_present(rows_copy(mains), "failure"), most);
    g_autoptr(Rows) measured = rows_keep_text(rows_copy(mains), "failure", NULL);
    g_autoptr(GPtrArray) kinds = rows_group(measured, "metric unit better");
    for (unsigned i = 0; i < kinds->len; i++) {
        Rows *kind = kinds->pdata[i];
        const Benchmark *first = rows_at(kind, 0);
        size_t left = most - rows_length(chosen), kinds_left = kinds->len - i;
        rows_sort(kind, text_equal(first->better, "higher") ? "value" : "-value");
        rows_keep_first(kind, (left + kinds_left - 1) / kinds_left);
        rows_extend(chosen, kind);
    }
    return chosen;
}

/* The metrics that do not fit in the file's first table. */
static void add_further_tables(const FileView *view, const Extras *extras, const Rows *shown,
                               const GPtrArray *labels) {
    const GPtrArray *metrics = extras->others;
    size_t last =
        MIN(metrics->len, extras->other_count + (size_t)MOST_FURTHER_TABLES * FURTHER_METRICS);
    for (size_t first = extras->other_count; first < last; first += FURTHER_METRICS) {
        size_t end = MIN(last, first + FURTHER_METRICS);
        Rich *caption = rich_printf("Further metrics of %s.", view->label);
        if (end == last && last < metrics->len)
            rich_add(caption, " The CSV has %s more.",
                     format_integer((double)(metrics->len - last)));
        Node *table = section_table(view->section, intern_printf("%s further metrics", view->label),
                                    &benchmarks_schema, caption);
        table->is_complete =
            view->is_whole && labels->len == rows_length(view->mains) && last == metrics->len;
        Grid *grid = table->grid;
        grid_column(grid, "Benchmark", GRID_TEXT);
        for (size_t i = first; i < end; i++)
            grid_column(grid, metric_title(metrics->pdata[i]), GRID_NUMBER);
        for (unsigned row = 0; row < labels->len; row++) {
            grid_text(grid, labels->pdata[row]);
            for (size_t i = first; i < end; i++)
                add_value(grid, view, other_metric(extras, rows_at(shown, row), metrics->pdata[i]));
        }
    }
}

/* What changed comes first, and may take up to twice the usual room. */
static Rows *rows_to_show(const FileView *view, size_t most) {
    Rows *shown = rows_copy(view->mains);
    size_t changed = pasts_put_changed_first(view->pasts, shown);
    g_autoptr(Rows) others = rows_copy(shown);
    g_ptr_array_remove_range(others->items, 0, (guint)changed);
    g_autoptr(Rows) telling = most_telling(others, most - MIN(most, changed));
    rows_extend(rows_keep_first(shown, MIN(changed, 2 * most)), telling);
    return shown;
}

void add_benchmark_table(const FileView *view, size_t most) {
    g_autoptr(Rows) shown = rows_to_show(view, section_limit(view->section, most));
    g_autoptr(GHashTable) by_metric = g_hash_table_new(hash_name_and_metric, is_same_result);
    const Benchmark *most_repeated = rows_largest(shown, "n");
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    Extras extras = {.baseline = pasts_have_baseline(view->pasts, shown),
                     .variation = rows_largest(shown, "cv_pct") != NULL,
                     .repeats = most_repeated && most_repeated->n > 1,
                     .others = others,
                     .by_metric = by_metric};
    ROWS_FOREACH (const Benchmark, benchmark, shown) {
        const Change *change = past_of(view->pasts, benchmark).change;
        extras.change |= change && has_value(change->baseline);
        extras.verdict |= past_of(view->pasts, benchmark).standing_out != NULL;
    }
    extras.baseline |= extras.change;
    choose_others(&extras, view, shown);
    extras.longest_bar = longest_bar(&extras, shown);
    const char *subject;
    g_autoptr(GPtrArray) labels = benchmark_labels(shown, &subject);
    Rich *caption = rich_printf("The benchmarks of %s", view->label);
    if (rows_length(shown) < rows_length(view->mains))
        rich_add(caption, ": %s of %s, the %s first", format_integer((double)rows_length(shown)),
                 format_integer((double)rows_length(view->mains)),
                 extras.verdict ? "changed" : "worst");
    explain_shared_words(rich_add(caption, "."), subject);
    Node *table = section_table(view->section, view->label, &benchmarks_schema, caption);
    table->is_complete = view->is_whole && rows_length(shown) == rows_length(view->mains);
    Grid *grid = table->grid;
    add_columns(grid, view, &extras, shown);
    for (unsigned i = 0; i < labels->len; i++)
        add_row(grid, view, &extras, rows_at(shown, i), labels->pdata[i]);
    add_further_tables(view, &extras, shown, labels);
}

static void add_file_row(Grid *grid, const BenchmarkFile *file, bool with_failures) {
    grid_text(grid, file->label)->whole = file->source;
    grid_text(grid, file->harness);
    grid_text(grid, format_integer(file->benchmarks));
    if (with_failures)
        grid_text(grid, format_integer(file->failed))->tone =
            file->failed > 0 ? TONE_BAD : TONE_PLAIN;
    grid_text(grid, percent_text(file->cv_pct));
}

void add_file_table(Section *section, const Rows *files) {
    Grid *grid = section_table(section, "files", &benchmark_files_schema,
                               rich_printf("The files of benchmarks. Variation is the standard "
                                           "deviation of a benchmark's repeats over their mean."))
                     ->grid;
    bool with_failures = rows_sum(files, "failed") > 0;
    grid_columns_of(grid, &benchmark_files_schema,
                    with_failures ? "label harness benchmarks failed" : "label harness benchmarks");
    grid_column(grid, "Typical variation", GRID_NUMBER);
    g_autoptr(Rows) sorted = rows_sort(rows_copy(files), "-failed -benchmarks");
    g_autoptr(Rows) rest = rows_new(&benchmark_files_schema);
    ROWS_FOREACH (const BenchmarkFile, file, sorted) {
        if (grid_height(grid) < section_limit(section, MOST_LISTED_FILES))
            add_file_row(grid, file, with_failures);
        else
            rows_add(rest, file);
    }
    if (!rows_length(rest))
        return;
    add_file_row(
        grid,
        &(BenchmarkFile){NULL, format_count((double)rows_length(rest), "other file", "other files"),
                         NULL, rows_sum(rest, "benchmarks"), rows_sum(rest, "failed"), NAN},
        with_failures);
    grid_mark_total(grid);
}
