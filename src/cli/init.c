/* `benchfolio init`. */
#include "base/files.h"
#include "base/intern.h"
#include "base/resources.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/understanding.h"
#include "pipeline/configure.h"
#include "records/own_files.h"

#include <errno.h>
#include <stdio.h>

static const Flag flags[] = {
    {"templates", "DIR", "Copy the templates and the theme to DIR instead"},
    {0},
};

static void append_option(GString *out, const Option *option) {
    g_string_append_printf(out, "  # %s.", option->help);
    if (option->choices)
        g_string_append_printf(out, " (%s)", option->choices);
    const char *value = help_option_default(option);
    if (!value && option->example) {
        value = option->example;
        g_string_append(out, " For example:");
    }
    g_string_append_printf(out, "\n  # %s:", option->key);
    if (value)
        g_string_append_printf(out, " %s", value);
    g_string_append_c(out, '\n');
}

static void append_understood(GString *out, const Option *option,
                              const UnderstoodSetting *setting) {
    const char *indent = setting->is_active ? "  " : "  # ";
    g_string_append_printf(
        out, "  # %s.%s\n%s%s:", option->help,
        setting->is_active ? "" : " This is the guess, which as a setting would apply more widely:",
        indent, option->key);
    g_auto(GStrv) items = g_strsplit(setting->value, "\n", -1);
    for (char **item = items; *item && setting->is_list; item++)
        g_string_append_printf(out, "\n%s  - %s", indent, *item);
    g_string_append_printf(out, "%s%s\n", setting->is_list ? "" : " ",
                           setting->is_list ? "" : setting->value);
}

static GString *commented_configuration(const GArray *understood) {
    GString *out = g_string_new(
        "# Settings for benchfolio, which reads this file from the top of the first PATH.\n"
        "# Each is shown at its default, or with an example. Remove its '# ' to change it.\n");
    g_autoptr(GArray) options = options_list();
    ARRAY_FOREACH (const KeyedOption, each, options) {
        if (each->option == each->section->options)
            g_string_append_printf(out, "\n%s:\n", each->section->name);
        const UnderstoodSetting *own = NULL;
        ARRAY_FOREACH (const UnderstoodSetting, setting, understood)
            if (text_equal(setting->key, each->key))
                own = setting;
        if (own)
            append_understood(out, each->option, own);
        else
            append_option(out, each->option);
    }
    return out;
}

/* An existing file is the user's, and stays. */
static bool create(const char *path, const GString *content, Diagnostics *diagnostics) {
    if (file_create(path, content)) {
        fprintf(stderr, "Wrote %s\n", text_printable(path));
        return true;
    }
    int cause = errno;
    if (cause == EEXIST)
        diag_warn(diagnostics, "exists", (Place){intern(path), 0},
                  "exists already, and is left as it is");
    else
        diag_error(diagnostics, "write-failed", (Place){intern(path), 0}, "cannot be written: %s",
                   g_strerror(cause));
    return cause == EEXIST;
}

static bool copy_templates(const char *target, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) names = resource_names("templates");
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(target, names->pdata[i], NULL);
        g_autoptr(GString) content =
            g_string_new(resource_bytes("templates", names->pdata[i], NULL));
        if (!create(path, content, diagnostics))
            return false;
    }
    return true;
}

/* Into the first PATH, where a report looks for it; beside a file, into the working directory. */
static ExitStatus write_understood(const Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    if (!run || !run_read(run, run->request->paths) || !run_compute(run, NULL))
        return EXIT_USAGE;
    g_autoptr(GArray) understood = understood_settings(run, arguments);
    g_autoptr(GString) configuration = commented_configuration(understood);
    const char *first = run->request->paths->pdata[0];
    g_autofree char *path = g_file_test(first, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(first, CONFIG_NAME, NULL)
                                : g_strdup(CONFIG_NAME);
    return create(path, configuration, diagnostics) ? EXIT_DONE : EXIT_NOT_WRITTEN;
}

static ExitStatus run_init(Arguments *arguments, Diagnostics *diagnostics) {
    const char *templates = arguments_value(arguments, "templates");
    if (templates && arguments->operands->len) {
        diag_usage(diagnostics, "usage", NOWHERE, "init --templates takes no PATH");
        return EXIT_USAGE;
    }
    if (arguments->operands->len)
        return write_understood(arguments, diagnostics);
    g_autoptr(GArray) nothing = array_new(UnderstoodSetting);
    g_autoptr(GString) configuration = commented_configuration(nothing);
    bool written = templates ? copy_templates(templates, diagnostics)
                             : create(CONFIG_NAME, configuration, diagnostics);
    return written ? EXIT_DONE : EXIT_NOT_WRITTEN;
}

const Command init_command = {
    .name = "init",
    .operands = "[PATH...]",
    .summary = "Write a commented benchfolio.yaml, with what was understood of PATH; or a copy of "
               "the templates to edit",
    .flags = flags,
    .run = run_init,
};
