#include "readers/ops/nsys_tables.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/csv_header.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "_"

static const char *current_report_name(const char *report) {
    static const char *const names[][2] = {
        {"gputrace", "cuda_gpu_trace"},
        {"gpusum", "cuda_gpu_sum"},
        {"gpukernsum", "cuda_gpu_kern_sum"},
        {"gpukerngbsum", "cuda_gpu_kern_gb_sum"},
        {"apigpusum", "cuda_api_gpu_sum"},
        {"gpumemtimesum", "cuda_gpu_mem_time_sum"},
        {"gpumemsizesum", "cuda_gpu_mem_size_sum"},
        {"CUDA Kernel Statistics", "cuda_gpu_kern_sum"},
        {"CUDA Kernel Statistics (nanoseconds)", "cuda_gpu_kern_sum"},
        {"CUDA Memory Operation Statistics (by time)", "cuda_gpu_mem_time_sum"},
        {"CUDA Memory Operation Statistics (nanoseconds)", "cuda_gpu_mem_time_sum"},
        {"CUDA Memory Operation Statistics (by size)", "cuda_gpu_mem_size_sum"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (text_equal(report, names[i][0]))
            return names[i][1];
    return report;
}

/* The name that starts at `text`, without any options (":base"). */
static const char *report_at(const char *text) {
    return current_report_name(intern_n(text, strspn(text, NAME_CHARACTERS)));
}

const char *nsys_report_of(const char *line) {
    line += strspn(line, " ");
    if (g_str_has_prefix(line, "** ") && text_glob("** * (*):*", line))
        return report_at(strrchr(line, '(') + 1);
    if (*line == '[' && text_glob("*] Executing '*' stats report*", line))
        return report_at(strchr(line, '\'') + 1);
    const char *script = strstr(line, ".py");
    if (script && (g_str_has_prefix(line, "Processing [") || g_str_has_prefix(line, "Running ["))) {
        while (script > line && strchr(NAME_CHARACTERS, script[-1]))
            script--;
        return report_at(script);
    }
    if (g_ascii_isupper(*line) && strstr(line, " Statistics") && !strchr(line, ','))
        return current_report_name(intern_n(line, strcspn(line, ":")));
    return NULL;
}

/* The name of the .sqlite file in the line, without its folders; or NULL. */
static const char *database_in(const char *line) {
    const char *end = strstr(line, ".sqlite"), *start = end;
    while (end && start > line && !strchr("[ /\\", start[-1]))
        start--;
    return end ? intern_n(start, end - start) : NULL;
}

/* "Processing [a.sqlite] with" and "Running [gputrace.py a.sqlite]" name the database for the
 * title that may follow them. `nsys profile` ("[3/8] Executing") names it only at its end. */
static void take_database(NsysTables *tables, const char *line) {
    if (database_in(line) || strstr(line, "] Executing '"))
        tables->database = database_in(line);
}

NsysTables nsys_tables_open(Source *source) {
    return (NsysTables){.source = source,
                        .decimal = decimal_mark_new(source, 0, 0),
                        .headers = g_ptr_array_new(),
                        .cells = g_ptr_array_new_with_free_func(g_free),
                        .starts = array_new(guint),
                        .previous_line = g_string_new(NULL),
                        .splitter = csv_splitter_new(',')};
}

void nsys_tables_close(NsysTables *tables) {
    g_ptr_array_unref(tables->headers);
    g_ptr_array_unref(tables->cells);
    g_array_unref(tables->starts);
    g_string_free(tables->previous_line, TRUE);
    csv_splitter_free(tables->splitter);
}

/* The dashes under a header, or between bars the line "+----+----+". */
static bool is_rule(const char *line) {
    return strstr(line, "--") && !line[strspn(line, " -+")];
}

static void find_columns(NsysTables *tables, const char *rule) {
    tables->format = strchr(rule, '+') ? NSYS_BARS : NSYS_COLUMNS;
    g_array_set_size(tables->starts, 0);
    for (guint i = 0; rule[i]; i++)
        if (rule[i] == '-' && (i == 0 || rule[i - 1] != '-'))
            g_array_append_val(tables->starts, i);
}

static void split_columns(NsysTables *tables, const char *line) {
    const char *start = line;
    guint position = 0;
    for (guint i = 1; i <= tables->starts->len && *start; i++) {
        guint next = i < tables->starts->len ? g_array_index(tables->starts, guint, i) : G_MAXUINT;
        const char *end = start;
        for (; *end && position < next; position++)
            end = g_utf8_next_char(end);
        char *cell = g_strstrip(g_strndup(start, end - start));
        if (tables->format == NSYS_BARS && g_str_has_suffix(cell, "|"))
            cell[strlen(cell) - 1] = '\0';
        if (tables->format == NSYS_BARS && i == 1 && *cell == '|')
            *cell = ' ';
        g_ptr_array_add(tables->cells, g_strstrip(cell));
        start = end;
    }
}

static void split(NsysTables *tables, char *line) {
    g_ptr_array_set_size(tables->cells, 0);
    if (tables->format != NSYS_CSV) {
        split_columns(tables, line);
        return;
    }
    const GPtrArray *fields = csv_split_line(tables->splitter, line);
    for (guint i = 0; fields && i < fields->len; i++)
        g_ptr_array_add(tables->cells, g_strdup(fields->pdata[i]));
    if (!fields) { /* no cell has a line break, so this row was cut inside its quotes */
        csv_splitter_free(tables->splitter);
        tables->splitter = csv_splitter_new(',');
    }
}

static void take_header(NsysTables *tables, char *line) {
    split(tables, line);
    g_ptr_array_set_size(tables->headers, 0);
    for (guint i = 0; i < tables->cells->len; i++)
        g_ptr_array_add(tables->headers, (gpointer)intern(tables->cells->pdata[i]));
    tables->in_table = true;
}

static bool is_csv_header(const char *line) {
    return (g_str_has_prefix(line, "Time") || g_str_has_prefix(line, "Start") ||
            g_str_has_prefix(line, "Total")) &&
           strchr(line, ',');
}

bool nsys_next_table(NsysTables *tables) {
    while (nsys_next_row(tables))
        continue;
    tables->generated = NULL;
    bool lists_files = false;
    for (char *line; (line = source_next_line(tables->source));) {
        const char *report = nsys_report_of(line);
        lists_files =
            g_str_has_prefix(line, "Generated:") || (lists_files && g_ascii_isspace(*line));
        if (lists_files && !tables->generated)
            tables->generated = database_in(line);
        if (report) {
            tables->report = report;
            take_database(tables, line);
        } else if (is_csv_header(line)) {
            tables->format = NSYS_CSV;
            take_header(tables, line);
            return true;
        } else if (is_rule(line) && tables->previous_line->len) {
            find_columns(tables, line);
            take_header(tables, tables->previous_line->str);
            g_string_truncate(tables->previous_line, 0);
            return true;
        }
        g_string_assign(tables->previous_line, report || is_rule(line) ? "" : g_strchomp(line));
    }
    return false;
}

bool nsys_next_row(NsysTables *tables) {
    if (!tables->in_table)
        return false;
    char *line = source_next_line(tables->source);
    const char *report = line ? nsys_report_of(line) : NULL;
    if (!line || report || !line[strspn(line, " \t")] || is_rule(line)) {
        tables->report = report;
        if (report)
            take_database(tables, line);
        tables->in_table = false;
        return false;
    }
    split(tables, line);
    for (guint i = 0; i < tables->cells->len && !tables->decimal.mark; i++)
        tables->decimal.mark = decimal_mark_required(tables->cells->pdata[i]);
    return true;
}

int nsys_column(const NsysTables *tables, const char *pattern) {
    return csv_match_column(tables->headers, pattern);
}

static const char *item_at(const GPtrArray *items, int index) {
    return index >= 0 && (guint)index < items->len ? items->pdata[index] : "";
}

const char *nsys_header(const NsysTables *tables, int column) {
    return item_at(tables->headers, column);
}

const char *nsys_cell(const NsysTables *tables, int column) {
    return item_at(tables->cells, column);
}
