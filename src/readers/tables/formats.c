#include "readers/tables/formats.h"

#include "base/intern.h"
#include "base/resources.h"
#include "base/yaml.h"
#include "config.h"
#include "input/tabular.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/measurement.h"
#include "readers/tables/tables.h"
#include "table/rows.h"

#include <pthread.h>
#include <string.h>

static const char *const names[] = {DECLARED_FORMATS};

static DeclaredFormat formats[G_N_ELEMENTS(names) + 1];

static void parse_formats(void) {
    g_autoptr(Diagnostics) diagnostics = diag_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Value *entry = NULL;
        const char *text = resource_bytes("formats", intern_printf("%s.yaml", names[i]), NULL);
        if (!yaml_parse_value(text, names[i], diagnostics, &entry))
            g_error("formats/%s.yaml is not YAML", names[i]);
        formats[i] = (DeclaredFormat){names[i], entry};
    }
}

const DeclaredFormat *declared_formats(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, parse_formats);
    return formats;
}

static bool is_log(const DeclaredFormat *format) {
    return value_get(format->entry, "pattern") != NULL;
}

static bool has_any_of_its_texts(const DeclaredFormat *format, const char *text) {
    g_autoptr(GPtrArray) items = tabular_entry_list(format->entry, "contains");
    POINTERS_FOREACH (const char, item, items)
        if (tabular_text_has_any(text, item))
            return true;
    return false;
}

/* Lines of progress may lie between a run's start, at the top of the file, and its summary. */
static bool suits(const DeclaredFormat *format, const Source *source) {
    if (tabular_entry_suits(format->entry, source_head(source)))
        return true;
    if (!source->head_moved || !has_any_of_its_texts(format, source_head(source)))
        return false;
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) top =
        source_open_unhashed(source->path, source->location, source->settings, unheard);
    g_autofree char *both = g_strconcat(source_head(top), "\n", source_head(source), NULL);
    return tabular_entry_suits(format->entry, both);
}

/* A long JSON document is not whole in the head, so `contains` and `head` alone decide. */
static bool takes(const DeclaredFormat *format, const Source *source) {
    bool is_json = value_get(format->entry, "rows") != NULL;
    char first = source_first_char(source);
    if ((source->head_moved && !is_log(format)) || (is_json && first != '{' && first != '['))
        return false;
    if (!suits(format, source))
        return false;
    return is_json || table_entry_fits(source, format->entry);
}

static const DeclaredFormat *find_format(const Source *source) {
    bool is_quoting = !may_hold_console_output(source);
    for (const DeclaredFormat *format = declared_formats(); format->name; format++)
        if (!(is_quoting && is_log(format)) && takes(format, source))
            return format;
    return NULL;
}

static bool probe(Source *source) {
    return find_format(source) != NULL;
}

/* A harness that dies prints nothing of the benchmarks that remain. So a crash after the first
 * result fails the run, unless it has failed a result already. */
static void find_crash(Source *source, const char *text, Dataset *records) {
    g_autoptr(Rows) results = rows_in(records, &measurements_schema);
    const Measurement *first = NULL;
    ROWS_FOREACH (const Measurement, result, results) {
        if (result->failure)
            return;
        if (!first || result->line < first->line)
            first = result;
    }
    long line = first ? (long)first->line : 0;
    const char *crash = first ? crash_reported_after(text, &line) : NULL;
    if (crash)
        run_failure_add(source, records, line, first->harness, NULL, crash);
}

/* One log may hold the output of several harnesses. */
static void read_log(Source *source, Dataset *records) {
    const char *text = source_read_all(source);
    for (const DeclaredFormat *format = declared_formats(); text && format->name; format++) {
        if (!is_log(format) || !tabular_entry_suits(format->entry, text))
            continue;
        size_t before = dataset_row_count(records);
        table_read(source, format->entry, records);
        if (!source->read_as && dataset_row_count(records) > before)
            source->read_as = format->name;
    }
    if (text)
        find_crash(source, text, records);
}

static void read_declared(Source *source, Dataset *records) {
    const DeclaredFormat *format = find_format(source);
    if (format && !is_log(format)) {
        source->read_as = format->name;
        source->keep_rows = true;
        table_read(source, format->entry, records);
    } else {
        read_log(source, records);
    }
    measurements_expect_some(source, records);
}

const Reader declared_format_reader = {"declared-format", NULL, probe, read_declared,
                                       .anywhere = true};
