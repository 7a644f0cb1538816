#include "cli/manual.h"

#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "config.h"
#include "pipeline/configure.h"
#include "records/own_files.h"

#include <string.h>

static const char description[] =
    ".SH DESCRIPTION\n"
    ".B benchfolio\n"
    "searches the PATHs for the files that benchmarks, profilers and builds leave behind,\n"
    "recognises each by its content, and writes one report on them all.\n"
    "Given a baseline or a history, it also says which results got worse.\n"
    "The same inputs, options and date give the same bytes.\n"
    ".PP\n"
    "The default command is \\fBreport\\fR.\n"
    "Each analysis has a command of its own too, which prints it on the terminal.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone.\n"
    ".TP\n1\n\\fB\\-\\-gate\\fR found a regression or a failed benchmark,\n"
    "or \\fBverify\\fR found a difference.\n"
    ".TP\n2\nThe usage or the configuration is wrong, or no artifact was found.\n"
    "No report is written.\n"
    ".TP\n3\nAn input could not be read; with \\fB\\-\\-strict\\fR, there was a warning.\n"
    "The report covers the rest.\n"
    ".TP\n4\n\\fB\\-\\-gate\\fR could compare nothing.\n"
    ".TP\n5\nThe output or the history could not be written.\n"
    ".TP\n125\nWith \\fB\\-\\-bisect\\fR, in place of 3 to 5, or of 2 for absent results:\n"
    "the commit cannot be judged.\n"
    ".TP\n128\nWith \\fB\\-\\-bisect\\fR, the usage or the configuration is wrong.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B SOURCE_DATE_EPOCH\nThe run's date in seconds since 1970, unless\n"
    "\\fB\\-\\-date\\fR gives it.\n"
    ".TP\n.B COLUMNS\nThe width of text on the terminal.\n"
    ".TP\n.B NO_COLOR\nUnless it is empty, text on the terminal has no colour.\n"
    ".SH EXAMPLES\n"
    "Report on a folder:\n"
    ".IP\n.EX\nbenchfolio artifacts \\-o report\n.EE\n"
    ".PP\nFail a nightly job when a result gets worse:\n"
    ".IP\n.EX\nbenchfolio artifacts \\-\\-history history \\-\\-gate\n.EE\n"
    ".PP\nFind out why a file is left out:\n"
    ".IP\n.EX\nbenchfolio inspect artifacts\n.EE\n"
    ".SH SEE ALSO\n"
    "The pages in \\fIshare/doc/benchfolio\\fR under the prefix of the installation\n"
    "give the inputs and the method of each analysis.\n";

/* Text that roff prints as it is, so that what is copied from the page works in a shell. */
static const char *roff(const char *text) {
    GString *out = g_string_new(*text == '.' ? "\\&" : "");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        static const char special[] = "\\-'`\"^~\n";
        static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                              "\\(dq", "\\(ha", "\\(ti", " "};
        const char *found = strchr(special, *at);
        if (found)
            g_string_append(out, escapes[found - special]);
        else if (g_utf8_get_char(at) > 127)
            g_string_append_printf(out, "\\[u%04X]", g_utf8_get_char(at));
        else
            g_string_append_c(out, *at);
        if (*at == '|')
            g_string_append(out, "\\:"); /* a long list of choices may break here */
    }
    return intern_take_string(out);
}

static void append_flag(GString *out, const Flag *flag) {
    g_string_append_printf(out, ".TP\n\\fB%s\\fR", roff(help_flag_names(flag)));
    if (flag->argument)
        g_string_append_printf(out, " \\fI%s\\fR", roff(flag->argument));
    g_string_append_printf(out, "\n%s.\n", roff(flag->help));
}

static void append_synopsis(GString *out, const GArray *commands) {
    g_string_append(out, ".SH SYNOPSIS\n");
    ARRAY_FOREACH (const Command, command, commands) {
        const char *format = command->run == report_command.run ? "[\\fB%s\\fR]" : "\\fB%s\\fR";
        g_string_append_printf(out, "\\fBbenchfolio\\fR %s [\\fIOPTIONS\\fR]%s%s\n.br\n",
                               intern_printf(format, roff(command->name)),
                               *command->operands ? " " : "", roff(command->operands));
    }
    g_string_append(out, "\\fBbenchfolio \\-\\-help\\fR | \\fB\\-\\-version\\fR\n");
}

static bool is_common(const Flag *flag) {
    for (const Flag *common = reading_flags; common->name; common++)
        if (flag == common)
            return true;
    return strcmp(flag->name, "help") == 0;
}

static void append_command(GString *out, const Command *command) {
    g_string_append_printf(out, ".SS %s\n%s.\n", roff(command->name), roff(command->summary));
    g_autoptr(GPtrArray) flags = command_flags(command);
    for (unsigned i = 0; i < flags->len; i++)
        if (!is_common(flags->pdata[i]))
            append_flag(out, flags->pdata[i]);
}

static void append_common_flags(GString *out, const GArray *commands) {
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    ARRAY_FOREACH (const Command, command, commands)
        if (!command->reads)
            g_ptr_array_add(others, (gpointer)command->name);
    g_string_append_printf(out,
                           ".SH OPTIONS\nEvery command takes \\fB\\-h\\fR or \\fB\\-\\-help\\fR.\n"
                           "All but %s take these too:\n",
                           roff(text_list(others, others->len)));
    for (const Flag *flag = reading_flags; flag->name; flag++)
        append_flag(out, flag);
}

static void append_option(GString *out, const char *key, const Option *option) {
    g_string_append_printf(out, ".TP\n\\fB%s\\fR (%s)\n%s.\n", key, roff(help_option_value(option)),
                           roff(option->help));
    if (help_option_default(option))
        g_string_append_printf(out, "Default: %s\n", roff(help_option_default(option)));
    if (option->example)
        g_string_append_printf(out, ".br\nExample: %s\n", roff(option->example));
}

static void append_settings(GString *out) {
    g_string_append(out, ".SH SETTINGS\n"
                         "None is needed.\n"
                         "They are read from \\fI" CONFIG_NAME "\\fR in the first PATH,\n"
                         "or from the file that \\fB\\-\\-config\\fR names;\n"
                         "\\fB\\-\\-set\\fR and the other options come after either.\n");
    g_autoptr(GArray) options = options_list();
    ARRAY_FOREACH (const KeyedOption, each, options)
        append_option(out, each->key, each->option);
}

void manual_write(GString *out) {
    g_autoptr(GArray) commands = commands_list();
    g_string_append(out, ".\\\" Generated by 'benchfolio reference man'.\n"
                         ".TH BENCHFOLIO 1 \"\" \"benchfolio " BENCHFOLIO_VERSION
                         "\" \"User Commands\"\n"
                         ".nh\n.ad l\n"
                         ".SH NAME\nbenchfolio \\- " PROGRAM_SUMMARY "\n");
    append_synopsis(out, commands);
    g_string_append(out, description);
    append_common_flags(out, commands);
    g_string_append(out, ".SH COMMANDS\n");
    ARRAY_FOREACH (const Command, command, commands)
        append_command(out, command);
    append_settings(out);
    g_string_append(out, closing);
}
