/* `benchfolio ops`: the section, between the lines of Tenstorrent's op_perf_results.py. */
#include "cli/analysis_command.h"
#include "compat/files.h"

#include "base/files.h"
#include "base/text.h"
#include "compat/ops_files.h"

static const Flag flags[] = {
    {"all", NULL, "Show each device's time for each op, and list the ops of GPU profiles too"},
    {"write-ops-to-csv", "FILE", "Write the included ops and their times to FILE"},
    {0},
};

static ExitStatus write_csv(const Run *run, const Arguments *arguments, const GArray *profiles) {
    const char *path = arguments_value(arguments, "write-ops-to-csv");
    if (!path)
        return EXIT_DONE;
    if (profiles->len != 1) {
        diag_usage(run->diagnostics, "usage", NOWHERE,
                   "--write-ops-to-csv needs one profile with its ops in order, and there are %u",
                   profiles->len)
            ->hint = "a report has such a file for each profile, in data/classic/";
        return EXIT_USAGE;
    }
    g_autoptr(GString) csv = g_string_new(NULL);
    classic_write_csv(&g_array_index(profiles, ClassicProfile, 0), &(TextOutput){.text = csv});
    return file_replace(path, csv, run->diagnostics) ? EXIT_DONE : EXIT_NOT_WRITTEN;
}

static void write_title(const GArray *profiles, const ClassicProfile *profile, GString *out) {
    g_string_append_c(out, '\n');
    if (profiles->len > 1)
        g_string_append_printf(out, "%s:\n", text_printable(profile->summary->source));
}

/* The long lists come first, so that the findings and the rates stay on the screen. */
static ExitStatus finish(Run *run, const Arguments *arguments, GString *text) {
    g_autoptr(GArray) profiles = classic_profiles(run->results);
    g_autoptr(GString) lists = g_string_new(NULL);
    bool all = arguments_has(arguments, "all");
    ARRAY_FOREACH (const ClassicProfile, profile, profiles) {
        if (all || text_equal(profile->summary->profiler, "Tenstorrent")) {
            write_title(profiles, profile, lists);
            classic_write_ops(profile, all, lists);
        }
        if (profile->summary->tokens_per_s > 0) {
            write_title(profiles, profile, text);
            classic_write_rates(profile->summary, text);
        }
    }
    if (lists->len) /* the empty line that opens them moves to their end */
        g_string_prepend(text, g_string_append_c(lists, '\n')->str + 1);
    return write_csv(run, arguments, profiles);
}

const AnalysisCommand ops_command = {.flags = flags, .finish = finish, .export = ops_export};
