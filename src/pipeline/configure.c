#include "pipeline/configure.h"

#include "analyses/analysis.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "base/yaml.h"
#include "compare/options.h"
#include "figure/options.h"
#include "input/options.h"
#include "input/source.h"
#include "records/own_files.h"
#include "report/options.h"

#include <string.h>

Settings *default_settings(void) {
    Settings *settings = settings_new();
    settings_declare(settings, &report_options);
    settings_declare(settings, &dataset_options);
    settings_declare(settings, &figure_options);
    settings_declare(settings, &number_options);
    settings_declare(settings, &input_options);
    settings_declare(settings, &change_options);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        settings_declare(settings, &(*analysis)->options);
    return settings;
}

GArray *options_list(void) {
    g_autoptr(Settings) settings = default_settings();
    GArray *options = array_new(KeyedOption);
    for (unsigned i = 0; i < settings_sections(settings)->len; i++) {
        const OptionSection *section = settings_sections(settings)->pdata[i];
        for (const Option *option = section->options; option->key; option++)
            array_push(options, &(KeyedOption){intern_printf("%s.%s", section->name, option->key),
                                               section, option});
    }
    return options;
}

/* A configuration may come with the artifacts, so its notes must lie within its own folder. */
static bool inline_note_files(Value *tree, const char *location, const char *path,
                              const Settings *settings, Diagnostics *diagnostics) {
    Value *notes = value_get(tree, "report.notes");
    g_autofree char *parent = g_path_get_dirname(location);
    g_autofree char *folder = path_resolve(parent);
    if (!value_is_map(notes) || !folder)
        return true;
    json_object_object_foreach (notes, title, note) {
        const char *name = value_text(note);
        if (!name || !g_str_has_suffix(name, ".md") || strpbrk(name, " \n"))
            continue;
        g_autofree char *joined = g_canonicalize_filename(name, folder);
        g_autofree char *file = path_resolve(joined);
        if (!file || !path_is_within(file, folder)) {
            diag_usage(diagnostics, "bad-value", (Place){path, yaml_line(note)},
                       "report.notes: there is no file '%s' within this configuration's folder",
                       name);
            return false;
        }
        g_autoptr(Source) source = source_open(name, file, settings, diagnostics);
        const char *markdown = source_read_all(source);
        if (!markdown)
            return false;
        value_set_text(notes, title, markdown);
    }
    return true;
}

static bool load_file(Settings *settings, const char *location, const char *path,
                      Diagnostics *diagnostics) {
    g_autoptr(Source) source = source_open(path, location, settings, diagnostics);
    const char *text = source_read_all(source);
    g_autoptr(Value) tree = NULL;
    return text && yaml_parse_value(text, path, diagnostics, &tree) &&
           inline_note_files(tree, location, path, settings, diagnostics) &&
           settings_load(settings, tree, path, diagnostics);
}

/* Settings that change only how results are shown, or that can only make the gate stricter. */
static bool cannot_loosen_gate(const char *key) {
    return g_str_has_prefix(key, "report.") || g_str_has_prefix(key, "inputs.max_") ||
           text_is_one_of(key, "changes.budget|changes.missing|changes.keep_failing|"
                               "changes.owners|changes.pinned");
}

/* Whoever wrote the artifacts may have written the configuration among them. */
static bool check_found_configuration(const Settings *settings, const Request *request,
                                      Diagnostics *diagnostics) {
    g_autoptr(Settings) defaults = default_settings();
    g_autoptr(GArray) options = options_list();
    ARRAY_FOREACH (const KeyedOption, each, options) {
        const char *key = each->key, *fault = NULL;
        if (each->section->is_open ||
            json_object_equal(setting_value(settings, key), setting_value(defaults, key)))
            continue;
        if (g_str_has_prefix(key, "inputs.max_") &&
            setting_number(settings, key) > setting_number(defaults, key))
            fault = "may not raise a limit";
        else if ((request->gate || request->junit) && !cannot_loosen_gate(key))
            fault = "may not decide what passes the gate";
        if (!fault)
            continue;
        diag_usage(diagnostics, "untrusted-config", setting_place(settings, key),
                   "%s: a configuration that came with the inputs %s", key, fault)
            ->hint = "if this configuration is your own, name it with -c";
        return false;
    }
    return true;
}

static bool load_configuration(Settings *settings, const Request *request, const char **file,
                               Diagnostics *diagnostics) {
    const char *named = request->config;
    if (named)
        return load_file(settings, named,
                         intern(g_path_is_absolute(named) ? path_part(named, 0) : named),
                         diagnostics);
    if (!request->paths->len)
        return true;
    g_autofree char *folder = g_canonicalize_filename(request->paths->pdata[0], NULL);
    g_autofree char *location = g_build_filename(folder, CONFIG_NAME, NULL);
    if (!g_file_test(location, G_FILE_TEST_EXISTS))
        return true;
    *file = intern_printf("%s/" CONFIG_NAME, path_part(folder, 0) ? path_part(folder, 0) : "");
    if (!g_file_test(location, G_FILE_TEST_IS_SYMLINK))
        return load_file(settings, location, *file, diagnostics) &&
               check_found_configuration(settings, request, diagnostics);
    diag_usage(diagnostics, "linked-config", (Place){*file, 0},
               "is a link, and links among the inputs are not followed")
        ->hint = "name it with -c";
    return false;
}

bool configure(Settings *settings, const Request *request, const char **file,
               Diagnostics *diagnostics) {
    bool ok = load_configuration(settings, request, file, diagnostics);
    ARRAY_FOREACH (const SettingChange, change, request->setting_changes) {
        if (change->text)
            ok &= settings_set_text(settings, change->key, change->text, diagnostics);
        else
            ok &= settings_set(settings, change->key, change->value, NOWHERE, diagnostics);
    }
    return ok;
}
