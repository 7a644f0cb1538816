#include "base/intern.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/analysis_command.h"
#include "cli/analysis_run.h"
#include "cli/commands.h"
#include "cli/fatal.h"
#include "cli/help.h"
#include "config.h"

#include <gsl/gsl_errno.h>
#include <libxml/parser.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Command *find_command(const GArray *commands, const char *name) {
    ARRAY_FOREACH (const Command, command, commands)
        if (text_equal(command->name, name))
            return command;
    return NULL;
}

/* A first word that is neither a command nor a file may be a command misspelt. */
static void suggest_command(const GArray *commands, const char *word, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const Command, command, commands)
        g_ptr_array_add(names, (gpointer)command->name);
    const char *nearest = text_nearest(word, names);
    ARRAY_FOREACH (Diagnostic, item, diagnostics->items)
        if (text_equal(item->code, "no-such-path") && text_equal(item->place.path, word) &&
            g_str_has_prefix(word, intern_n(nearest, 2)) && !strpbrk(word, "/."))
            item->hint = intern_printf("if you meant a command, the nearest is '%s'", nearest);
}

static ExitStatus run_command(const Command *command, char **words, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) flags = command_flags(command);
    g_autoptr(Arguments) arguments = arguments_parse(command->name, words, flags, diagnostics);
    if (!arguments)
        return EXIT_USAGE;
    if (arguments_has(arguments, "help")) {
        g_autoptr(GString) text = g_string_new(NULL);
        help_write_command(command, text);
        return print_text(text, diagnostics) ? EXIT_DONE : EXIT_NOT_WRITTEN;
    }
    if (arguments_has(arguments, "quiet"))
        diagnostics->least_shown = SEVERITY_ERROR;
    else if (arguments_has(arguments, "verbose"))
        diagnostics->least_shown = SEVERITY_NOTE;
    if (command->reads && !arguments_has(arguments, "quiet"))
        progress_begin();
    return command->analysis ? analysis_command_run(command->analysis, arguments, diagnostics)
                             : command->run(arguments, diagnostics);
}

static ExitStatus dispatch(char **words, Diagnostics *diagnostics) {
    g_autoptr(GArray) commands = commands_list();
    const Command *named = find_command(commands, words[0]);
    if (named)
        return run_command(named, words + 1, diagnostics);
    if (words[0] && !text_is_one_of(words[0], "--help|-h|--version")) {
        ExitStatus status = run_command(&report_command, words, diagnostics);
        suggest_command(commands, words[0], diagnostics);
        return status;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (text_equal(words[0], "--version"))
        g_string_append(text, "benchfolio " BENCHFOLIO_VERSION "\n");
    else
        help_write_overview(commands, text);
    if (words[0])
        return print_text(text, diagnostics) ? EXIT_DONE : EXIT_NOT_WRITTEN;
    fputs(text->str, stderr);
    return EXIT_USAGE;
}

/* By default glibc comes to keep blocks of up to 32 MB on its heap, where freeing them does not
 * lower the memory in use. */
static void return_large_blocks(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
    mallopt(M_TOP_PAD, 4 << 20); /* or a thread's heap grows by a system call for every page */
#endif
}

/* Read from the bare words, since it also bears on a command line that cannot be parsed. */
static bool is_bisecting(char **words) {
    for (; *words && !text_equal(*words, "--"); words++)
        if (text_equal(*words, "--bisect") || g_str_has_prefix(*words, "--bisect="))
            return true;
    return false;
}

/* Git takes any status from 1 to 124 for a bad commit. Results that are absent may be the commit's
 * fault, so it is skipped; any other usage error would recur at every commit, so the search stops.
 */
static int status_for_bisect(ExitStatus status, const Diagnostics *diagnostics) {
    enum { STOP_BISECTING = 128 };
    ARRAY_FOREACH (const Diagnostic, item, diagnostics->items)
        if (item->severity == SEVERITY_USAGE &&
            !text_is_one_of(item->code, "no-such-path|nothing-recognised"))
            return STOP_BISECTING;
    return (int)(status > EXIT_REGRESSION ? EXIT_CANNOT_TELL : status);
}

int main(int argc, char **argv) {
    char **words = argv + (argc > 0);
    fatal_handlers_install(is_bisecting(words) ? EXIT_CANNOT_TELL : EXIT_NOT_WRITTEN);
    gsl_set_error_handler_off(); /* its default aborts; we get NaN instead */
    xmlInitParser();             /* before any thread uses it */
    signal(SIGXFSZ, SIG_IGN);    /* a file size limit is then a failed write like any other */
    return_large_blocks();
    g_autoptr(Diagnostics) diagnostics = diag_new();
    ExitStatus status = dispatch(words, diagnostics);
    diag_print(diagnostics);
    return is_bisecting(words) ? status_for_bisect(status, diagnostics) : (int)status;
}
