/* Google Benchmark's JSON of any age, its CSV and its console. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/google_rows.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

#include <string.h>

#define HARNESS "Google Benchmark"
#define BOOKKEEPING                                                                                \
    "family_index|per_family_instance_index|repetitions|repetition_index|threads|iterations"

static const EnvironmentPaths context_paths = {.clock_mhz = "mhz_per_cpu",
                                               .cores = "num_cpus",
                                               .build = "library_build_type",
                                               .load = "load_avg.0"};

/* One number of one row. Old files show only by later rows which ones are aggregates. */
typedef struct {
    Place place;
    const char *name, *identity, *key, *time_unit, *failure;
    const char *aggregate; /* NULL for a repetition */
    const char *program;   /* or NULL */
    bool typed;            /* the row says whether it is an aggregate */
    double value, repetitions;
} Figure;

/* The console's messages may precede the JSON. */
static const char *document_start(const Source *source) {
    if (source_first_char(source) == '{')
        return source_head(source);
    const char *start = strstr(source_head(source), "\n{\n  \"context\": {");
    return start ? start + 1 : NULL;
}

static bool probe(Source *source) {
    return document_start(source) && source_head_has(source, "\"benchmarks\"") &&
           (source_head_has(source, "\"mhz_per_cpu\"") ||
            (source_head_has(source, "\"real_time\"") &&
             source_head_has(source, "\"iterations\"")));
}

static void split_suffix(Figure *figure) {
    const char *suffix = strrchr(figure->name, '_');
    figure->aggregate = suffix ? intern(suffix + 1) : "";
    figure->name = suffix ? intern_n(figure->name, suffix - figure->name) : figure->name;
}

static Figure figure_of(Place place, const Value *row) {
    Figure figure = {place, value_get_text(row, "name"), value_get_text(row, "family_index")};
    const char *type = value_get_text(row, "run_type"), *run_name = value_get_text(row, "run_name");
    figure.typed = type != NULL;
    figure.time_unit = value_get(row, "time_unit") ? value_get_text(row, "time_unit") : "ns";
    figure.repetitions = value_get_number(row, "repetitions");
    if (figure.name && text_equal(type, "aggregate")) {
        split_suffix(&figure);
        if (value_get_text(row, "aggregate_name") && run_name) {
            figure.aggregate = value_get_text(row, "aggregate_name");
            figure.name = run_name;
        }
    }
    if (value_flag(value_get(row, "error_occurred")) == 1) {
        const char *message = mask_command(value_get_text(row, "error_message"));
        figure.failure = message && *message ? message : "it reported an error";
    }
    return figure;
}

/* A row of a fitted complexity. A benchmark of that name has iterations. */
static bool is_fit(const Value *row, const char *name) {
    bool has_suffix = g_str_has_suffix(name, "_BigO") || g_str_has_suffix(name, "_RMS");
    bool was_run = value_get(row, "run_type")
                       ? text_equal(value_get_text(row, "run_type"), "iteration")
                       : value_get_number(row, "iterations") > 0;
    return value_get(row, "big_o") || (has_suffix && !was_run);
}

static bool is_number(const Value *value) {
    return json_object_is_type(value, json_type_int) ||
           json_object_is_type(value, json_type_double);
}

static void gather_row(Source *source, Place place, Value *row, void *figures) {
    Figure figure = figure_of(place, row);
    if (!figure.name) {
        if (!source->failed)
            source_skip_row(source, place.line, "bad-row", "this benchmark has no name");
        return;
    }
    if (is_fit(row, value_get_text(row, "name")))
        return;
    if (value_flag(value_get(row, "skipped")) == 1) {
        note_skipped(source, place.line, figure.name);
        return;
    }
    figure.key = "real_time";
    figure.value = value_get_number(row, "real_time");
    array_push(figures, &figure);
    json_object_object_foreach (row, key, member) {
        figure.value =
            is_number(member) || text_equal(key, "cpu_time") ? value_number(member) : NAN;
        if (!figure.failure && has_value(figure.value) &&
            !text_is_one_of(key, "real_time|" BOOKKEEPING)) {
            figure.key = intern(key);
            array_push(figures, &figure);
        }
    }
}

/* Without `run_type`, "X_median" is an aggregate where X has a mean, and a deviation or rows. */
static void find_old_aggregates(GArray *figures) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH (const Figure, figure, figures)
        if (!figure->typed)
            g_hash_table_add(names, (gpointer)figure->name);
    ARRAY_FOREACH (Figure, figure, figures) {
        if (figure->typed)
            continue;
        Figure split = *figure;
        split_suffix(&split);
        g_autofree char *mean = g_strconcat(split.name, "_mean", NULL);
        g_autofree char *deviation = g_strconcat(split.name, "_stddev", NULL);
        if (*split.aggregate && g_hash_table_contains(names, mean) &&
            (g_hash_table_contains(names, deviation) ||
             (g_hash_table_contains(names, split.name) &&
              text_is_one_of(split.aggregate, "mean|median"))))
            *figure = split;
    }
}

/* The numbers that the library itself reports. Any other is a user's counter. */
static const struct {
    const char *key, *unit, *better;
} known_counters[] = {
    {"bytes_per_second", "B/s", HIGHER},
    {"items_per_second", "op/s", HIGHER},
    {"allocs_per_iter", NULL, LOWER},
    {"max_bytes_used", "B", LOWER},
    /* These grow with the number of iterations. */
    {"total_allocated_bytes", "B", NULL},
    {"net_heap_growth", "B", NULL},
};

static void set_metric(Measurement *measurement, const Figure *figure) {
    const char *key = figure->key;
    if (text_is_one_of(key, "real_time|cpu_time")) {
        measurement_convert_as(measurement, text_equal(key, "cpu_time") ? key : "time",
                               figure->time_unit);
        return;
    }
    measurement->metric = counter_metric(key);
    if (g_str_has_suffix(key, "_per_second") || g_str_has_suffix(key, "/s"))
        measurement->better = HIGHER;
    for (size_t i = 0; i < G_N_ELEMENTS(known_counters); i++) {
        if (text_equal(key, known_counters[i].key)) {
            measurement->unit = known_counters[i].unit;
            measurement->better = known_counters[i].better;
        }
    }
}

static void take_figure(Measurement *measurement, const Figure *figure) {
    measurement->count = figure->aggregate ? figure->repetitions : NAN;
    measurement->failure = figure->failure;
    if (!figure->aggregate)
        measurement->sample = figure->value;
    else if (text_equal(figure->aggregate, "median"))
        measurement->median = figure->value;
    else if (text_equal(figure->aggregate, "mean"))
        measurement->mean = figure->value;
    else if (text_equal(figure->aggregate, "stddev"))
        measurement->sd = figure->value;
    else if (text_equal(figure->aggregate, "min"))
        measurement->low = figure->value;
    else
        measurement->high = figure->value;
}

/* A record in the making, and the first of its figures. */
typedef struct {
    Measurement measurement;
    const Figure *first;
} Draft;

/* One for each repetition, and one for all the aggregates of a benchmark's metric. */
static GArray *drafts_of(const GArray *figures) {
    GArray *drafts = array_new(Draft);
    g_autoptr(GHashTable) summaries = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Figure, figure, figures) {
        if (figure->aggregate && !text_is_one_of(figure->aggregate, "mean|median|stddev|min|max"))
            continue;
        const char *key = TEXT_KEY(figure->name, figure->key, figure->program, figure->identity);
        unsigned number =
            figure->aggregate ? GPOINTER_TO_UINT(g_hash_table_lookup(summaries, key)) : 0;
        Draft *draft = number ? &g_array_index(drafts, Draft, number - 1) : NULL;
        if (!draft) {
            Measurement named =
                measurement_new(figure->place, HARNESS, figure->program, figure->name);
            draft = array_push(drafts, &(Draft){named, figure});
            if (figure->aggregate)
                g_hash_table_insert(summaries, (gpointer)key, GUINT_TO_POINTER(drafts->len));
        }
        take_figure(&draft->measurement, figure);
    }
    return drafts;
}

static const char *program_name(const char *path) {
    if (!path || !*path)
        return NULL;
    g_autofree char *copy = g_strdelimit(g_strdup(path), "\\", '/');
    if (g_str_has_suffix(copy, ".exe"))
        copy[strlen(copy) - strlen(".exe")] = '\0';
    return path_part(intern(copy), 0);
}

static void add_figures(Source *source, const GArray *figures, double form, Dataset *records) {
    g_autoptr(GArray) drafts = drafts_of(figures);
    g_autoptr(Namesakes) namesakes = namesakes_new();
    ARRAY_FOREACH (Draft, draft, drafts) {
        Measurement *measurement = &draft->measurement;
        const Figure *first = draft->first;
        measurement->form = form;
        measurement->metric = "any"; /* namesakes need not have the same counters */
        namesakes_rename(
            namesakes, measurement,
            intern_printf("%s %s", first->name, first->identity ? first->identity : ""));
        set_metric(measurement, first);
        if (text_equal(measurement->metric, "time") && !text_equal(measurement->unit, "s"))
            source_skip_row(source, first->place.line, "bad-row", "its time_unit is not known");
        else if (!text_equal(measurement->metric, "cpu_time") || measurement->better)
            measurement_add(source, records, measurement);
    }
    drop_metrics_of_failures(records);
}

static void read_json(Source *source, Dataset *records) {
    source->keep_rows = true;
    source_start_at(source, document_start(source));
    g_autoptr(JsonItems) items = json_items_open(source, "benchmarks");
    g_autoptr(GArray) figures = array_new(Figure);
    while (json_items_next(items))
        gather_row(source, json_items_place(items), json_items_value(items), figures);
    const Value *context = value_get(json_items_members(items), "context");
    environment_record(source, records, environment_read(context, &context_paths));
    const char *program = program_name(value_get_text(context, "executable"));
    ARRAY_FOREACH (Figure, figure, figures)
        figure->program = program;
    find_old_aggregates(figures);
    add_figures(source, figures, NAN, records);
    measurements_date(records, value_get_text(context, "date"));
}

/* Where the benchmark that starts at `first` ends. Its repetitions are printed together, and are
 * followed by their aggregates unless too many failed. Any other row is a benchmark by itself. */
static Figure *end_of_benchmark(Figure *first, const Figure *end) {
    Figure *next = first;
    bool has_repetitions = false;
    for (; next < end && text_equal(next->name, first->name); next++) {
        if (next > first && next[-1].aggregate && !next->aggregate)
            break;
        has_repetitions |= next->aggregate || next->failure;
    }
    if (has_repetitions)
        return next;
    for (next = first; next < end && next->place.line == first->place.line;)
        next++;
    return next;
}

/* Only the JSON numbers the benchmarks, which tells namesakes from repetitions. */
static void identify_figures(Figure *first, const Figure *end, const char *program) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    while (first < end) {
        const char *identity = number_text(namesakes_number(namesakes, first->name, NULL));
        for (const Figure *next = end_of_benchmark(first, end); first < next; first++) {
            first->identity = identity;
            first->program = program;
        }
    }
}

/* "Run on (8 X 2400 MHz CPU s)", and the lines after it. */
static Environment printed_environment(const Source *source) {
    const char *preamble = strstr(source_head(source), "Run on (");
    if (!preamble)
        return NO_ENVIRONMENT;
    const char *line = intern_n(preamble, strcspn(preamble, "\n"));
    return (Environment){.clock_mhz = round(number_after(line, " X ")),
                         .cores = number_after(line, "("),
                         .build =
                             strstr(preamble, "Library was built as DEBUG") ? "debug" : "release",
                         .load = number_after(preamble, "Load Average: ")};
}

/* The text may hold the tables of several programs, or of several runs of one. */
static void read_printed(Source *source, double form, Dataset *records) {
    environment_record(source, records, printed_environment(source));
    g_autoptr(GArray) tables = google_find_tables(source);
    g_autoptr(GArray) figures = array_new(Figure);
    if (form == FORM_CSV)
        google_csv_read(source, gather_row, figures);
    else
        google_console_read(source, gather_row, figures);
    find_old_aggregates(figures);
    unsigned next = 0;
    ARRAY_FOREACH (const GoogleTable, table, tables) {
        unsigned first = next;
        while (next < figures->len &&
               g_array_index(figures, Figure, next).place.line <= table->last_line)
            next++;
        if (next > first)
            identify_figures(&g_array_index(figures, Figure, first),
                             &g_array_index(figures, Figure, next), program_name(table->program));
    }
    add_figures(source, figures, form, records);
    ARRAY_FOREACH (const GoogleTable, table, tables)
        if (table->crash)
            run_failure_add(source, records, table->crash_line, HARNESS,
                            program_name(table->program), table->crash);
}

static void read_csv(Source *source, Dataset *records) {
    read_printed(source, FORM_CSV, records);
}

static void read_console(Source *source, Dataset *records) {
    read_printed(source, FORM_CONSOLE, records);
}

const Reader google_benchmark_reader = {"google-benchmark", "Google Benchmark's JSON", probe,
                                        read_json, .command = "./bench --benchmark_out=FILE"};
const Reader google_csv_reader = {"google-benchmark-csv", "Google Benchmark's CSV",
                                  google_csv_probe, read_csv,
                                  .command = "./bench --benchmark_format=csv > FILE"};
const Reader google_console_reader = {"google-benchmark-console", "Google Benchmark's console",
                                      google_console_probe,       read_console,
                                      .anywhere = true,           .command = "./bench > FILE"};
