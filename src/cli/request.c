#include "cli/request.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "cli/analysis_command.h"

#include <string.h>

const Flag reading_flags[] = {
    {"config", "FILE", "Read settings from FILE, not from benchfolio.yaml in the first PATH", 'c'},
    {"set", "KEY=VALUE", "Change one setting; VALUE is YAML, so [a, b] is a list"},
    {"strict", NULL, "Count warnings as errors"},
    {"jobs", "N", "Use N threads (default: one per core, up to 16)", 'j'},
    {"quiet", NULL, "Print errors only", 'q'},
    {"verbose", NULL, "Print notes too", 'v'},
    {0},
};

static Value *list_from_commas(const char *text) {
    Value *list = json_object_new_array();
    g_auto(GStrv) items = g_strsplit(intern(text), ",", -1);
    for (char **item = items; *item; item++)
        value_append_text(list, g_strstrip(*item));
    return list;
}

/* For a flag that stands for a setting. */
static SettingChange setting_change_of(const Flag *flag, const char *text) {
    SettingChange change = {.key = flag->setting};
    if (text_equal(flag->argument, "TEXT"))
        change.value = json_object_new_string(intern(text));
    else if (text_equal(flag->argument, "LIST") && text[0] != '[')
        change.value = list_from_commas(text);
    else
        change.text = text;
    return change;
}

static bool read_setting_changes(Request *request, const Arguments *arguments,
                                 Diagnostics *diagnostics) {
    ARRAY_FOREACH (const GivenFlag, given, arguments->flags) {
        const char *text = given->value ? given->value : "true";
        if (given->flag->setting) {
            SettingChange change = setting_change_of(given->flag, text);
            array_push(request->setting_changes, &change);
        } else if (text_equal(given->flag->name, "set")) {
            const char *equals = strchr(text, '=');
            if (!equals) {
                diag_usage(diagnostics, "usage", NOWHERE, "--set takes KEY=VALUE, not '%s'", text);
                return false;
            }
            array_push(request->setting_changes,
                       &(SettingChange){.key = intern_n(text, equals - text), .text = equals + 1});
        }
    }
    return true;
}

static bool read_date(Request *request, const Arguments *arguments, Diagnostics *diagnostics) {
    const char *given = arguments_value(arguments, "date"), *epoch = g_getenv("SOURCE_DATE_EPOCH");
    gint64 *date = &request->info.date;
    *date = g_get_real_time() / G_USEC_PER_SEC;
    request->date_is_given = given != NULL;
    if (given && !date_parse(given, date)) {
        diag_usage(diagnostics, "usage", NOWHERE, "--date: '%s' is not a date", given)->hint =
            "write 2026-01-31, 2026-01-31T02:00:00Z, or @ and the seconds since 1970";
        return false;
    }
    if (!given && epoch && *epoch && !date_parse(intern_printf("@%s", epoch), date)) {
        diag_usage(diagnostics, "usage", NOWHERE,
                   "SOURCE_DATE_EPOCH is '%s', not the seconds since 1970", epoch);
        return false;
    }
    return true;
}

static bool read_labels(Request *request, const Arguments *arguments, Diagnostics *diagnostics) {
    ARRAY_FOREACH (const GivenFlag, given, arguments->flags) {
        if (text_equal(given->flag->name, "label") &&
            !run_parse_label(&request->info, given->value)) {
            diag_usage(diagnostics, "usage", NOWHERE, "--label takes KEY=VALUE, not '%s'",
                       given->value);
            return false;
        }
    }
    return true;
}

static bool read_thread_count(Request *request, const Arguments *arguments,
                              Diagnostics *diagnostics) {
    const char *given = arguments_value(arguments, "jobs");
    gint64 count = MIN(g_get_num_processors(), 16);
    if (given && !g_ascii_string_to_signed(given, 10, 1, 1024, &count, NULL)) {
        diag_usage(diagnostics, "usage", NOWHERE, "-j takes a number from 1 to 1024, not '%s'",
                   given);
        return false;
    }
    request->threads = (int)count;
    return true;
}

Run *run_from_arguments(const Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Request) request = request_new();
    g_ptr_array_extend(request->paths, arguments->operands, NULL, NULL);
    request->config = arguments_value(arguments, "config");
    request->strict = arguments_has(arguments, "strict");
    request->info.commit = run_text(arguments_value(arguments, "commit"));
    request->info.run_id = run_text(arguments_value(arguments, "run-id"));
    request->baseline = arguments_value(arguments, "baseline");
    request->history = arguments_value(arguments, "history");
    request->baseline_run = run_text(arguments_value(arguments, "baseline-run"));
    request->current_run = run_text(arguments_value(arguments, "current-run"));
    request->is_pull_request = arguments_has(arguments, "pull-request");
    request->since = run_text(arguments_value(arguments, "since"));
    request->is_partial = arguments_has(arguments, "partial");
    request->bisect = arguments_has(arguments, "bisect");
    request->record = !arguments_has(arguments, "no-record") && !request->is_pull_request &&
                      !request->bisect && request->paths->len;
    request->gate = arguments_has(arguments, "gate") || request->bisect;
    request->junit = arguments_value(arguments, "junit");
    request->templates = arguments_value(arguments, "templates");
    request->flop_modules = arguments_value(arguments, "run-flopcounts");
    request->export_files = analysis_command_add_files;
    bool ok = read_setting_changes(request, arguments, diagnostics) &&
              read_date(request, arguments, diagnostics) &&
              read_labels(request, arguments, diagnostics) &&
              read_thread_count(request, arguments, diagnostics);
    return ok ? run_new(g_steal_pointer(&request), diagnostics) : NULL;
}
