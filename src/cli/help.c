#include "cli/help.h"

#include "base/intern.h"

#include <string.h>

enum { HELP_WIDTH = 100, HELP_INDENT = 30 };

const char *help_flag_names(const Flag *flag) {
    return flag->letter ? intern_printf("-%c, --%s", flag->letter, flag->name)
                        : intern_printf("--%s", flag->name);
}

const char *help_option_value(const Option *option) {
    static const char *const types[] = {
        [OPTION_FLAG] = "true or false", [OPTION_INTEGER] = "whole number",
        [OPTION_NUMBER] = "number",      [OPTION_TEXT] = "text",
        [OPTION_LIST] = "list",          [OPTION_MAP] = "map",
        [OPTION_TREE] = "YAML"};
    return option->type == OPTION_CHOICE ? option->choices : types[option->type];
}

const char *help_option_default(const Option *option) {
    return option->type == OPTION_FLAG && !option->fallback ? "false" : option->fallback;
}

static void append_entry(GString *out, const char *term, const char *meaning) {
    g_string_append_printf(out, "  %-*s", HELP_INDENT - 3, term);
    size_t used = strlen(term) > HELP_INDENT - 4 ? HELP_WIDTH : HELP_INDENT - 1;
    g_auto(GStrv) words = g_strsplit(meaning, " ", -1);
    for (char **word = words; *word; word++) {
        if (used + 1 + strlen(*word) > HELP_WIDTH) {
            g_string_append_printf(out, "\n%*s", HELP_INDENT - 1, "");
            used = HELP_INDENT - 1;
        }
        g_string_append_printf(out, " %s", *word);
        used += 1 + strlen(*word);
    }
    g_string_append_c(out, '\n');
}

static void append_flags(const Command *command, GString *out) {
    g_autoptr(GPtrArray) flags = command_flags(command);
    for (unsigned i = 0; i < flags->len; i++) {
        const Flag *flag = flags->pdata[i];
        const char *names = help_flag_names(flag);
        append_entry(out, flag->argument ? intern_printf("%s %s", names, flag->argument) : names,
                     flag->help);
    }
}

void help_write_command(const Command *command, GString *out) {
    g_string_append_printf(out, "Usage: benchfolio %s [OPTIONS]%s%s\n%s.\n\nOptions:\n",
                           command->name, *command->operands ? " " : "", command->operands,
                           command->summary);
    append_flags(command, out);
}

void help_write_overview(const GArray *commands, GString *out) {
    g_string_append(out, "Usage: benchfolio [COMMAND] [OPTIONS] PATH...\n" PROGRAM_SUMMARY ".\n\n"
                         "Commands ('benchfolio COMMAND --help' has each one's options):\n");
    ARRAY_FOREACH (const Command, command, commands)
        append_entry(out, command->name, command->summary);
    g_string_append(out, "\nOptions of report, the default command:\n");
    append_flags(&report_command, out);
    append_entry(out, "--version", "Show the version");
    g_string_append(
        out, "\nExit status: 0 done, 1 regression, 2 bad usage, 3 an input could not be read,\n"
             "4 nothing to compare, 5 the output could not be written.\n");
}
