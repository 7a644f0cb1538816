#include "cli/understanding.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "records/findings.h"
#include "records/metrics.h"
#include "records/provenance.h"

static const char *quoted(const char *text) {
    g_autoptr(Value) value = json_object_new_string(text);
    return intern(text_printable(value_json(value)));
}

static void add_setting(GArray *settings, const char *key, const GPtrArray *items, bool is_list) {
    if (!items->len)
        return;
    GString *value = g_string_new(items->pdata[0]);
    for (unsigned i = 1; is_list && i < items->len; i++)
        g_string_append_printf(value, "\n%s", (const char *)items->pdata[i]);
    array_push(settings, &(UnderstoodSetting){key, intern_take_string(value), is_list});
}

/* One entry for the files that share it. */
static void add_table_entries(GArray *settings, const Dataset *results) {
    g_autoptr(Rows) inputs = rows_keep_present(rows_in(results, &inputs_schema), "understood");
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = rows_group(rows_keep_present(inputs, "entry"), "entry");
    for (unsigned i = 0; i < groups->len; i++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(GString) files = g_string_new(NULL);
        ROWS_FOREACH (const InputRow, input, (const Rows *)groups->pdata[i]) {
            const char *name = quoted(path_part(input->path, 0));
            if (g_hash_table_add(seen, (gpointer)name))
                g_string_append_printf(files, "%s%s", files->len ? ", " : "", name);
        }
        const InputRow *first = rows_at(groups->pdata[i], 0);
        g_ptr_array_add(entries, (gpointer)intern_printf("{files: [%s], %s}", files->str,
                                                         text_printable(first->entry)));
    }
    add_setting(settings, "inputs.tables", entries, true);
}

static void add_values_of(GArray *settings, const char *key, Rows *rows, const char *column,
                          bool is_list) {
    g_autoptr(GPtrArray) values = rows_distinct(rows_keep_present(rows, column), column);
    for (unsigned i = 0; i < values->len; i++)
        values->pdata[i] = (gpointer)quoted(values->pdata[i]);
    add_setting(settings, key, values, is_list);
    rows_free(rows);
}

static void add_roles(GArray *settings, const Dataset *results) {
    add_values_of(settings, "inputs.paths", rows_in(results, &experiments_schema), "paths", true);
    g_autoptr(Rows) rows =
        rows_keep_text(rows_in(results, &experiments_schema), "analysis", "benchmarks");
    add_values_of(settings, "benchmarks.compare",
                  rows_keep_text(rows_copy(rows), "role", ROLE_COMPARED), "dimension", false);
    add_values_of(settings, "benchmarks.sweep", rows_keep_text(rows_copy(rows), "role", ROLE_SWEPT),
                  "dimension", false);
    add_values_of(settings, "benchmarks.metric", rows_copy(rows), "metric", false);
}

/* Equal for runs that give the same series and findings. */
static char *digest_of(const Dataset *results) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(Rows) metrics = rows_in(results, &metrics_schema);
    g_autoptr(Rows) findings = rows_sort(rows_in(results, &findings_schema), "-weight");
    ROWS_FOREACH (const Metric, metric, metrics)
        g_string_append_printf(text, "%s=%a\n", metric->series, metric->value);
    ROWS_FOREACH (const Finding, finding, findings)
        g_string_append_printf(text, "%s\n", finding->text);
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static bool apply(const Run *run, const UnderstoodSetting *setting) {
    g_autoptr(GString) yaml = g_string_new(setting->value);
    g_string_replace(yaml, "\n", ", ", 0);
    return settings_set_text(run->settings, setting->key,
                             setting->is_list ? intern_printf("[%s]", yaml->str) : yaml->str,
                             run->diagnostics);
}

static bool gives_digest(const Arguments *arguments, const GArray *settings, const char *digest) {
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Run) run = run_from_arguments(arguments, unused);
    ARRAY_FOREACH (const UnderstoodSetting, setting, settings)
        if (!run || (setting->is_active && !apply(run, setting)))
            return false;
    if (!run || !run_read(run, run->request->paths) || !run_compute(run, NULL))
        return false;
    g_autofree char *own = digest_of(run->results);
    return text_equal(own, digest);
}

GArray *understood_settings(const Run *run, const Arguments *arguments) {
    GArray *settings = array_new(UnderstoodSetting);
    add_table_entries(settings, run->results);
    add_roles(settings, run->results);
    g_autofree char *digest = digest_of(run->results);
    ARRAY_FOREACH (UnderstoodSetting, setting, settings) {
        setting->is_active = true;
        setting->is_active = gives_digest(arguments, settings, digest);
    }
    return settings;
}
