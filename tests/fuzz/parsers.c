#include "parsers.h"

#include "analyses/profile/profile.h"
#include "base/pattern.h"
#include "base/yaml.h"
#include "figure/numbers.h"
#include "input/members.h"
#include "input/tabular.h"
#include "input/xml.h"
#include "output/mustache.h"
#include "pipeline/configure.h"
#include "readers/tables/figure_table.h"
#include "store/results_file.h"
#include "table/shape.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* With small limits, so that an input that unpacks to gigabytes is no finding. */
static const Settings *shared_settings(void) {
    static Settings *settings;
    if (!settings) {
        g_autoptr(Diagnostics) diagnostics = diag_new();
        settings = default_settings();
        g_assert_true(settings_set_text(settings, "inputs.max_unpacked_mib", "1", diagnostics));
    }
    return settings;
}

/* The location of a file in memory that holds the input, until the next call. */
static const char *as_file(const char *data, size_t size) {
    static int fd = -1;
    static char location[32];
    if (fd < 0) {
        fd = memfd_create("input", MFD_CLOEXEC);
        g_snprintf(location, sizeof location, "/proc/self/fd/%d", fd);
    }
    g_assert_true(ftruncate(fd, 0) == 0 && pwrite(fd, data, size, 0) == (ssize_t)size);
    return location;
}

/* As the input layer hands text on: valid UTF-8, up to any NUL. */
static char *as_text(const char *data, size_t size) {
    g_autoptr(GString) raw = g_string_new_len(data, (gssize)size);
    return g_utf8_make_valid(raw->str, -1);
}

static void check_member(const Member *member) {
    g_autofree char *enclosed = g_strconcat("/", member->name, "/", NULL);
    g_assert_true(!strstr(enclosed, "/../") && !strstr(enclosed, "//"));
    g_autofree char *location = g_strconcat(member->archive, "/", member->name, NULL);
    g_autoptr(Bytes) bytes = bytes_open(location, shared_settings());
    const char *chunk;
    size_t length;
    while (bytes_next(bytes, &chunk, &length))
        continue;
}

void fuzz_archive(const char *data, size_t size) {
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(GPtrArray) members =
        members_load(as_file(data, size), shared_settings(), NOWHERE, diagnostics);
    g_assert_true((members == NULL) == (diag_count(diagnostics, SEVERITY_ERROR) > 0));
    for (unsigned i = 0; members && i < members->len; i++)
        check_member(members->pdata[i]);
    members_clear();
}

static void read_table(const char *name, const char *data, size_t size) {
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Source) source =
        source_open_artifact(name, as_file(data, size), shared_settings(), diagnostics);
    cells_free(tabular_read(source, NULL, NULL, NULL));
}

void fuzz_csv(const char *data, size_t size) {
    read_table("a.csv", data, size);
}

void fuzz_json(const char *data, size_t size) {
    read_table("a.json", data, size);
}

static void read_profile(const char *reader_name, const char *data, size_t size) {
    const Reader *const *reader = readers;
    while (!g_str_equal((*reader)->name, reader_name))
        reader++;
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Source) source =
        source_open_artifact("a.out-01", as_file(data, size), shared_settings(), diagnostics);
    g_autoptr(Dataset) records = dataset_new();
    g_autoptr(Dataset) results = dataset_new();
    (*reader)->probe(source);
    (*reader)->read(source, records);
    g_assert_true(dataset_row_count(records) || diagnostics->items->len);
    if (source->failed)
        return;
    profile_compute(&(Computation){records, shared_settings(), results, diagnostics});
    g_autoptr(Rows) functions = rows_in(results, &profile_functions_schema);
    ROWS_FOREACH (const ProfileFunction, function, functions)
        g_assert_true(function->self >= 0 && function->total_pct <= 100.001 &&
                      function->self_pct <= function->total_pct + 0.001);
}

void fuzz_callgrind(const char *data, size_t size) {
    read_profile("callgrind", data, size);
}

void fuzz_cpuprofile(const char *data, size_t size) {
    read_profile("cpuprofile", data, size);
}

void fuzz_folded(const char *data, size_t size) {
    read_profile("folded", data, size);
}

void fuzz_perf_script(const char *data, size_t size) {
    read_profile("perf-script", data, size);
}

void fuzz_pprof(const char *data, size_t size) {
    read_profile("pprof", data, size);
}

void fuzz_speedscope(const char *data, size_t size) {
    read_profile("speedscope", data, size);
}

/* The first chunk tells the encoding, so it is always six bytes. */
static GString *decode_in_chunks(const char *data, size_t size, size_t chunk) {
    g_autoptr(Decoder) decoder = decoder_new(true, NULL);
    GString *out = g_string_new(NULL);
    bool is_text = true;
    for (size_t at = 0, step = 6; is_text && at < size; at += step, step = chunk)
        is_text = decode_chunk(decoder, data + at, MIN(step, size - at), out);
    if (is_text)
        decode_chunk(decoder, NULL, 0, out);
    return out;
}

void fuzz_decoder(const char *data, size_t size) {
    g_autoptr(GString) whole = decode_in_chunks(data, size, size);
    g_autoptr(GString) pieces = decode_in_chunks(data, size, 1 + size % 7);
    g_assert_true(g_utf8_validate_len(whole->str, whole->len, NULL));
    g_assert_null(strpbrk(whole->str, "\r\033"));
    g_assert_cmpstr(pieces->str, ==, whole->str);
}

static const char *load_template(void *text, const char *name, const char **path) {
    *path = "template";
    return g_str_equal(name, "main") ? text : "{{name}}\n{{#rows}}{{.}}{{/rows}}\n";
}

void fuzz_mustache(const char *data, size_t size) {
    g_autofree char *text = as_text(data, size);
    g_autoptr(Value) values = json_tokener_parse("{'name': '<a>', 'rows': [1], 'run': {'id': 2}}");
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Mustache) engine = mustache_new(load_template, text, true, 4, diagnostics);
    g_autoptr(GString) out = g_string_new(NULL);
    bool rendered = mustache_render(engine, "main", values, out);
    g_assert_true(rendered == (diagnostics->items->len == 0));
}

void fuzz_pattern(const char *data, size_t size) {
    g_autofree char *expression = as_text(data, size);
    char *text = strchrnul(expression, '\n');
    if (*text)
        *text++ = '\0';
    const char *problem = NULL;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    g_assert_true(pattern || problem);
    if (!pattern)
        return;
    pattern_start(pattern, text);
    while (pattern_next(pattern)) {
        g_assert_cmpuint(pattern_position(pattern), <=, strlen(text));
        for (unsigned i = 0; i < pattern_names(pattern)->len; i++)
            g_free(pattern_group(pattern, pattern_names(pattern)->pdata[i]));
    }
}

/* NULL if the input is no valid configuration. */
static Settings *load_settings(const char *data, size_t size) {
    g_autofree char *text = as_text(data, size);
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Value) tree = NULL;
    g_autoptr(Settings) settings = NULL;
    if (yaml_parse_value(text, "settings", diagnostics, &tree)) {
        settings = default_settings();
        if (settings_load(settings, tree, "settings", diagnostics))
            return g_steal_pointer(&settings);
    }
    g_assert_cmpuint(diag_count(diagnostics, SEVERITY_USAGE), >, 0);
    return NULL;
}

void fuzz_settings(const char *data, size_t size) {
    settings_free(load_settings(data, size));
}

/* parser_seeds.py has the same table. */
static const GPtrArray *figure_files(void) {
    static const char *const tables[][2] = {
        {"a.csv", "system,load,threads,time_ms,rss_mb\n"
                  "old,read,1,8,10\nold,read,1,9,10\nold,read,2,5,\nold,write,2,0,12\n"
                  "new,read,1,4,20\nnew,read,2,-2,OOM\nnew,write,4,1e90,1e-90\n"},
        {"b.csv", "load,size,metric,value,unit\nread,4KiB,time,2,s\nread,4KiB,rss,3,MB\n"
                  "write,1MB,time,5 ± 1,ms\nwrite,none,rss,,\n"}};
    static GPtrArray *files;
    if (files)
        return files;
    files = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(Diagnostics) diagnostics = diag_new();
        g_autoptr(Source) source =
            source_open_artifact(tables[i][0], as_file(tables[i][1], strlen(tables[i][1])),
                                 shared_settings(), diagnostics);
        figure_table_reader.read(source, NULL);
        g_ptr_array_add(files, g_steal_pointer(&source->table));
    }
    return files;
}

void fuzz_formula(const char *data, size_t size) {
    g_autoptr(GString) text = g_string_new_len(data, (gssize)size);
    const TypedTable *table = figure_files()->pdata[0];
    g_auto(ShapeLog) log = {0};
    g_autoptr(TypedTable) derived = shape_derive(table, "result", text->str, &log);
    g_assert_true(!derived == !!log.error);
    for (size_t row = 0; derived && row < derived->length; row++)
        g_assert_false(isinf(typed_number(typed_table_find(derived, "result"), row)));
    g_auto(ShapeLog) filter_log = {0};
    g_autoptr(TypedTable) kept = shape_filter(table, text->str, &filter_log);
    g_assert_true(kept ? kept->length <= table->length : filter_log.error != NULL);
    g_auto(ShapeLog) summary_log = {0};
    TableSummary summary = summary_start(table, (const char *[]){"system", NULL}, &summary_log);
    summary_add(&summary, "result_s", text->str, &summary_log);
    g_autoptr(TypedTable) groups = summary_finish(&summary, &summary_log);
    g_assert_true(groups ? groups->length == 2 : summary_log.error != NULL);
}

void fuzz_figure(const char *data, size_t size) {
    g_autoptr(Settings) settings = load_settings(data, size);
    if (!settings)
        return;
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Dataset) results = dataset_new();
    g_autoptr(GPtrArray) schemas = all_schemas();
    g_autoptr(DataSources) sources = sources_new(settings, figure_files(), results, schemas);
    g_autoptr(GPtrArray) datasets = datasets_make(sources, diagnostics);
    g_autoptr(GPtrArray) figures = declared_figures_new(sources, diagnostics);
    if (!datasets || !figures || !numbers_compute(sources, figures, results, diagnostics))
        g_assert_cmpuint(diagnostics->items->len, >, 0);
}

static void on_open(const XmlElement *element, void *depth) {
    g_assert_nonnull(xml_name(element));
    xml_number(element, "value");
    ++*(int *)depth;
}

static void on_close(const char *name, void *depth) {
    int open = --*(int *)depth;
    g_assert_cmpint(open, >=, 0);
}

void fuzz_xml(const char *data, size_t size) {
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Source) source =
        source_open_artifact("a.xml", as_file(data, size), shared_settings(), diagnostics);
    int depth = 0;
    xml_read(source, &(XmlHandler){on_open, on_close}, &depth);
}
