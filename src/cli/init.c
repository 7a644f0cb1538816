/* `benchfolio init`. */
#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"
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

static GString *commented_configuration(void) {
    GString *out = g_string_new(
        "# Settings for benchfolio, which reads this file from the top of the first PATH.\n"
        "# Each is shown at its default, or with an example. Remove its '# ' to change it.\n");
    g_autoptr(Settings) settings = default_settings();
    for (unsigned i = 0; i < settings_sections(settings)->len; i++) {
        const OptionSection *section = settings_sections(settings)->pdata[i];
        g_string_append_printf(out, "\n%s:\n", section->name);
        for (const Option *option = section->options; option->key; option++)
            append_option(out, option);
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
    const char *folder = resource_folder("templates");
    g_autoptr(GPtrArray) names = folder ? folder_list(folder) : NULL;
    if (!names)
        diag_error(diagnostics, "no-templates", NOWHERE, "the program's templates are missing");
    for (unsigned i = 0; names && i < names->len; i++) {
        g_autofree char *from = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(target, names->pdata[i], NULL);
        g_autofree char *text = NULL;
        g_autoptr(GString) content =
            g_file_get_contents(from, &text, NULL, NULL) ? g_string_new(text) : NULL;
        if (content && !create(to, content, diagnostics))
            return false;
    }
    return names != NULL;
}

static ExitStatus run_init(Arguments *arguments, Diagnostics *diagnostics) {
    if (arguments->operands->len) {
        diag_usage(diagnostics, "usage", NOWHERE,
                   "init takes no PATH: it writes " CONFIG_NAME " in the working directory");
        return EXIT_USAGE;
    }
    const char *templates = arguments_value(arguments, "templates");
    g_autoptr(GString) configuration = commented_configuration();
    bool written = templates ? copy_templates(templates, diagnostics)
                             : create(CONFIG_NAME, configuration, diagnostics);
    return written ? EXIT_DONE : EXIT_NOT_WRITTEN;
}

const Command init_command = {
    .name = "init",
    .operands = "",
    .summary = "Write a commented benchfolio.yaml, or a copy of the templates to edit",
    .flags = flags,
    .run = run_init,
};
