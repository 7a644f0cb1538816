#include "cli/describe.h"

#include "base/array.h"
#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"

static bool read_date(RunInfo *run, const Arguments *arguments, Diagnostics *diagnostics) {
    const char *given = arguments_value(arguments, "date"), *epoch = g_getenv("SOURCE_DATE_EPOCH");
    run->date = g_get_real_time() / G_USEC_PER_SEC;
    if (given && !date_parse(given, &run->date)) {
        diag_usage(diagnostics, "usage", NOWHERE, "--date: '%s' is not a date", given)->hint =
            "write 2026-01-31, 2026-01-31T02:00:00Z, or @ and the seconds since 1970";
        return false;
    }
    if (!given && epoch && *epoch && !date_parse(intern_printf("@%s", epoch), &run->date)) {
        diag_usage(diagnostics, "usage", NOWHERE,
                   "SOURCE_DATE_EPOCH is '%s', not the seconds since 1970", epoch);
        return false;
    }
    return true;
}

static bool read_labels(RunInfo *run, const Arguments *arguments, Diagnostics *diagnostics) {
    ARRAY_FOREACH (const GivenFlag, given, arguments->flags) {
        if (text_equal(given->flag->name, "label") && !run_parse_label(run, given->value)) {
            diag_usage(diagnostics, "usage", NOWHERE, "--label takes KEY=VALUE, not '%s'",
                       given->value);
            return false;
        }
    }
    return true;
}

bool describe_run(RunInfo *run, const Settings *settings, const Arguments *arguments,
                  Diagnostics *diagnostics) {
    const char *title = run_text(setting_text(settings, "report.title"));
    *run =
        (RunInfo){title ? title : DEFAULT_TITLE, run_text(setting_text(settings, "report.author")),
                  run_text(setting_text(settings, "report.notice"))};
    run->commit = run_text(arguments_value(arguments, "commit"));
    run->commit_url = run_text(setting_text(settings, "report.commit_url"));
    run->run_id = run_text(arguments_value(arguments, "run-id"));
    return read_date(run, arguments, diagnostics) && read_labels(run, arguments, diagnostics);
}
