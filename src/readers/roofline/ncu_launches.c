/* The CSV cursor does not suit these files: the profiled program's output comes before and between
 * the rows, the rows differ in width, and only some cells are in the user's locale. */
#include "readers/roofline/ncu_launches.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/csv_split.h"
#include "readers/roofline/ncu_names.h"

#include <string.h>

/* Several passes or sections may report one metric of a launch. */
typedef struct {
    double sum, count;
} Mean;

/* A cell that waits until the file's decimal mark is known. */
typedef struct {
    NcuLaunch *launch;
    const char *metric; /* NULL for the number of invocations */
    const char *text;
    double unit_size;
    long line;
} Reading;

/* A column of the raw page. */
typedef struct {
    int index;
    const char *metric, *unit;
} MetricColumn;

/* Indices under the latest header; -1 for a column that it lacks. */
typedef struct {
    int id, process, kernel, block, grid, device, capability, invocations;
    int metric, unit, value;
    int last_needed;
} Columns;

typedef struct {
    Source *source;
    CsvSplitter *splitter; /* NULL before the first header */
    Columns columns;
    GArray *metric_columns;
    GPtrArray *launches;
    GHashTable *launch_by_key;
    GArray *readings;
    GStringChunk *texts;
    long error_line;
    GRegex *launch_line, *metric_line; /* of the text form */
    NcuLaunch *text_launch;            /* whose metrics follow; or NULL */
} Parser;

/* The character between the fields if the line is a header, else 0. */
static char header_delimiter(const char *line, size_t length) {
    if (!g_strstr_len(line, (gssize)length, "Kernel Name"))
        return 0;
    g_autofree char *text = g_strndup(line, length);
    const char *delimiter = strpbrk(text, ",;\t");
    bool has_metrics = strstr(text, "Metric Unit") || strstr(text, "__");
    if (!delimiter || !has_metrics)
        return 0;
    bool has_id = g_regex_match_simple("(^|[,;\t])\"?(Process )?ID\"?([,;\t]|$)", text, 0, 0);
    return has_id ? *delimiter : 0;
}

/* In the text form, a launch has its grid and block, or in older versions the time. A summary has
 * the number of invocations in place of a context and a stream. */
#define LAUNCH_LINE                                                                                \
    "^ *(?<kernel>\\S.*?)(?: \\(\\d+, \\d+, \\d+\\)x\\(\\d+, \\d+, \\d+\\)|, \\d{4}-\\w+-\\d+ "    \
    "[\\d:]+)"                                                                                     \
    "(?:, Context \\d+, Stream \\d+)?(?:, Device \\d+)?(?:, CC (?<capability>[\\d.]+))?"           \
    "(?:, Invocations (?<invocations>\\d+))? *$"

/* A summary has the minimum and the maximum before the average. */
#define METRIC_LINE                                                                                \
    "^ *(?<name>\\S.*?)(?: +(?<unit>[A-Za-z%][\\w/%]*))? +(?:\\d\\S* +\\d\\S* +(?=\\d\\S* *$))??"  \
    "(?<value>\\d\\S*(?: \\d{3}(?:[.,]\\d+)?)*) *$"

static bool may_be_launch_line(const char *text) {
    return strstr(text, ", Context ") || strstr(text, ", Invocations ");
}

bool ncu_has_text(const Source *source) {
    const char *head = source_head(source);
    return may_be_launch_line(head) && strstr(head, "-----") &&
           g_regex_match_simple(LAUNCH_LINE, head, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool ncu_has_header(const Source *source) {
    if (!source_head_has(source, "Kernel Name"))
        return false;
    for (const char *line = source_head(source); *line;) {
        const char *end = strchrnul(line, '\n');
        if (header_delimiter(line, end - line))
            return true;
        line = end + (*end != '\0');
    }
    return false;
}

/* A summary has no ID, only a Process ID. */
static int id_column(const Columns *columns) {
    return columns->id >= 0 ? columns->id : columns->process;
}

static const char *field_at(const GPtrArray *fields, int index) {
    return index >= 0 && (unsigned)index < fields->len ? fields->pdata[index] : "";
}

static void read_header(Parser *parser, const GPtrArray *headers) {
    Columns *columns = &parser->columns;
    *columns = (Columns){
        .id = csv_match_column(headers, "ID"),
        .process = csv_match_column(headers, "Process ID"),
        .kernel = csv_match_column(headers, "Kernel Name"),
        .block = csv_match_column(headers, "Block Size"),
        .grid = csv_match_column(headers, "Grid Size"),
        .device = csv_match_column(headers, "Device|Device Id"),
        .capability = csv_match_column(headers, "CC"),
        .invocations = csv_match_column(headers, "Invocations"),
        .metric = csv_match_column(headers, "Metric Name"),
        .unit = csv_match_column(headers, "Metric Unit"),
        .value = csv_match_column(headers, "Metric Value|Average"),
    };
    columns->last_needed = MAX(columns->kernel, columns->value);
    g_array_set_size(parser->metric_columns, 0);
    for (int i = 0; columns->metric < 0 && (unsigned)i < headers->len; i++) {
        MetricColumn column = {.index = i, .metric = ncu_metric_name(headers->pdata[i], NULL)};
        if (column.metric)
            array_push(parser->metric_columns, &column);
        columns->last_needed = (int)csv_filled_width(headers) - 1;
    }
}

static void launch_free(gpointer data) {
    NcuLaunch *launch = data;
    g_hash_table_unref(launch->metrics);
    g_free(launch);
}

/* "sm_86" for the compute capability 8.6. A spreadsheet turns 8.0 into 8. */
static const char *arch_of(const char *capability) {
    double version = number_parse_grouped(capability, strchr(capability, ',') ? ',' : '.');
    return version > 0 && version < 100 ? intern_printf("sm_%.0f", version * 10) : NULL;
}

static void add_reading(Parser *parser, NcuLaunch *launch, const char *metric, const char *text,
                        const char *unit) {
    if (csv_spells_missing(text) || text_equal(text, "no data"))
        return;
    if (unit && !*unit && ncu_metric_needs_unit(metric)) {
        source_skip_row(parser->source, parser->source->line, "bad-row", "%s has no unit", metric);
        return;
    }
    Reading reading = {
        .launch = launch,
        .metric = metric,
        .text = g_string_chunk_insert(parser->texts, text),
        .unit_size = unit ? ncu_unit_size(unit) : NAN,
        .line = parser->source->line,
    };
    if (has_value(reading.unit_size))
        array_push(parser->readings, &reading);
    else if (unit)
        source_skip_row(parser->source, reading.line, "bad-row", "%s has the unknown unit '%s'",
                        metric, text_shorten(intern(unit), 40));
    else
        source_skip_row(parser->source, reading.line, "bad-row",
                        "%s has no unit, as the row of units under the header is missing", metric);
}

static NcuLaunch *add_launch(Parser *parser, const char *kernel, const char *capability,
                             const char *invocations) {
    NcuLaunch *launch = g_new(NcuLaunch, 1);
    *launch = (NcuLaunch){
        .kernel = intern(kernel),
        .arch = arch_of(capability),
        .count = 1,
        .metrics = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .place = source_place(parser->source),
    };
    g_ptr_array_add(parser->launches, launch);
    add_reading(parser, launch, NULL, invocations, "");
    return launch;
}

/* Rows of one ID belong together even from different processes, which were passes for different
 * metrics. */
static NcuLaunch *launch_of_row(Parser *parser, const GPtrArray *fields) {
    const Columns *columns = &parser->columns;
    const char *kernel = field_at(fields, columns->kernel);
    const char *key =
        TEXT_KEY(field_at(fields, id_column(columns)), kernel, field_at(fields, columns->block),
                 field_at(fields, columns->grid), field_at(fields, columns->device),
                 field_at(fields, columns->capability));
    NcuLaunch *launch = g_hash_table_lookup(parser->launch_by_key, key);
    if (launch)
        return launch;
    launch = add_launch(parser, kernel, field_at(fields, columns->capability),
                        field_at(fields, columns->invocations));
    g_hash_table_insert(parser->launch_by_key, (gpointer)key, launch);
    return launch;
}

static void read_row(Parser *parser, const GPtrArray *fields) {
    const Columns *columns = &parser->columns;
    if (fields->len <= (unsigned)columns->last_needed || !*field_at(fields, columns->kernel)) {
        source_skip_row(parser->source, parser->source->line, "csv-field-count",
                        "this row lacks fields that the header has");
        return;
    }
    NcuLaunch *launch = launch_of_row(parser, fields);
    const char *unit = field_at(fields, columns->unit);
    const char *metric = ncu_metric_name(field_at(fields, columns->metric), unit);
    if (metric)
        add_reading(parser, launch, metric, field_at(fields, columns->value), unit);
    ARRAY_FOREACH (const MetricColumn, column, parser->metric_columns)
        add_reading(parser, launch, column->metric, field_at(fields, column->index), column->unit);
}

/* Only the raw page has such a row, once under its header. */
static void read_units(const Parser *parser, const GPtrArray *fields) {
    ARRAY_FOREACH (MetricColumn, column, parser->metric_columns)
        if (!column->unit || !*column->unit)
            column->unit = intern(field_at(fields, column->index));
}

/* Whether the line opens with an ID, or with the empty one of the row of units. */
static bool starts_as_row(const char *line) {
    line += *line == '"';
    line += strspn(line, "0123456789.");
    line += *line == '"';
    return *line && strchr(",;\t", *line);
}

/* The program's own output lies between the rows only in a file as ncu wrote it, with IDs first. */
static bool is_row(const Parser *parser, const char *line) {
    return csv_splitter_pending(parser->splitter) || id_column(&parser->columns) > 0 ||
           starts_as_row(line);
}

static void read_text_line(Parser *parser, const char *line) {
    g_autoptr(GMatchInfo) launch = NULL, metric = NULL;
    if (may_be_launch_line(line) && g_regex_match(parser->launch_line, line, 0, &launch)) {
        parser->text_launch =
            add_launch(parser, match_group(launch, "kernel"), match_group(launch, "capability"),
                       match_group(launch, "invocations"));
    } else if (parser->text_launch && g_regex_match(parser->metric_line, line, 0, &metric)) {
        const char *unit = match_group(metric, "unit");
        const char *name = ncu_metric_name(match_group(metric, "name"), unit);
        if (name && parser->source->line_is_open)
            source_skip_row(parser->source, parser->source->line, "cut-short",
                            "the file ends within this row");
        else if (name && !strchr(name, ' '))
            add_reading(parser, parser->text_launch, name, match_group(metric, "value"), unit);
    }
}

static void read_line(Parser *parser, char *line) {
    if (g_str_has_prefix(line, "==ERROR== ") && !parser->error_line)
        parser->error_line = parser->source->line;
    char delimiter = header_delimiter(line, strlen(line));
    if (delimiter) {
        g_clear_pointer(&parser->splitter, csv_splitter_free);
        parser->splitter = csv_splitter_new(delimiter);
    }
    if (!parser->splitter) {
        read_text_line(parser, line);
        return;
    }
    if (!delimiter && !is_row(parser, line))
        return;
    const GPtrArray *fields = csv_split_line(parser->splitter, line);
    if (!fields || !csv_filled_width(fields))
        return;
    if (delimiter)
        read_header(parser, fields);
    else if (*field_at(fields, id_column(&parser->columns)))
        read_row(parser, fields);
    else
        read_units(parser, fields);
}

/* Numbers are printed in the user's locale with two decimals or none, so where no number settles
 * the mark, a mark before three digits separates thousands. */
static char decimal_mark(const Parser *parser) {
    if (!setting_is(parser->source->settings, "inputs.decimal_mark", "auto"))
        return setting_is(parser->source->settings, "inputs.decimal_mark", "comma") ? ',' : '.';
    long for_comma = 0, weakly_for_comma = 0;
    ARRAY_FOREACH (const Reading, reading, parser->readings) {
        for_comma += has_value(number_parse_grouped(reading->text, ',')) -
                     has_value(number_parse_grouped(reading->text, '.'));
        weakly_for_comma +=
            (strchr(reading->text, '.') != NULL) - (strchr(reading->text, ',') != NULL);
    }
    if (for_comma == 0)
        for_comma = weakly_for_comma;
    return for_comma > 0 ? ',' : '.';
}

static void add_to_mean(NcuLaunch *launch, const char *metric, double value) {
    Mean *mean = g_hash_table_lookup(launch->metrics, metric);
    if (!mean) {
        mean = g_new0(Mean, 1);
        g_hash_table_insert(launch->metrics, (gpointer)metric, mean);
    }
    mean->sum += value;
    mean->count++;
}

static void convert_readings(const Parser *parser) {
    char mark = decimal_mark(parser);
    ARRAY_FOREACH (const Reading, reading, parser->readings) {
        double value = number_parse_grouped(reading->text, mark) * reading->unit_size;
        if (!(value >= 0 && value < 1e30))
            source_skip_row(parser->source, reading->line, "bad-row", "'%s' is not a value of %s",
                            text_shorten(intern(reading->text), 40),
                            reading->metric ? reading->metric : "Invocations");
        else if (reading->metric)
            add_to_mean(reading->launch, reading->metric, value);
        else
            reading->launch->count = value;
    }
}

GPtrArray *ncu_read_launches(Source *source, long *error_line) {
    g_autoptr(GArray) metric_columns = array_new(MetricColumn);
    g_autoptr(GArray) readings = array_new(Reading);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    g_autoptr(GRegex) launch_line = g_regex_new(LAUNCH_LINE, 0, 0, NULL);
    g_autoptr(GRegex) metric_line = g_regex_new(METRIC_LINE, 0, 0, NULL);
    Parser parser = {
        .launch_line = launch_line,
        .metric_line = metric_line,
        .source = source,
        .metric_columns = metric_columns,
        .launches = g_ptr_array_new_with_free_func(launch_free),
        .launch_by_key = by_key,
        .readings = readings,
        .texts = texts,
    };
    for (char *line; (line = source_next_line(source));)
        read_line(&parser, line);
    if (parser.splitter && csv_splitter_pending(parser.splitter))
        source_skip_row(source, source->line, "cut-short", "the file ends within a quoted field");
    g_clear_pointer(&parser.splitter, csv_splitter_free);
    convert_readings(&parser);
    *error_line = parser.error_line;
    return parser.launches;
}

double ncu_metric(const NcuLaunch *launch, const char *counter, const char *suffix) {
    g_autofree char *name = g_strconcat(counter, suffix, NULL);
    const Mean *mean = g_hash_table_lookup(launch->metrics, name);
    return mean ? mean->sum / mean->count : NAN;
}

GList *ncu_metric_names(const NcuLaunch *launch) {
    return g_list_sort(g_hash_table_get_keys(launch->metrics), (GCompareFunc)g_strcmp0);
}
