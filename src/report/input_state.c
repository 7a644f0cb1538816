#include "report/input_state.h"

#include "base/intern.h"
#include "records/provenance.h"
#include "table/format.h"

static size_t count_inputs(const Dataset *results, const char *status) {
    g_autoptr(Rows) inputs = rows_keep_text(rows_in(results, &inputs_schema), "status", status);
    return rows_length(inputs);
}

static size_t count_messages(const Dataset *results, const char *severity) {
    g_autoptr(Rows) messages = messages_of(results, severity);
    return rows_length(messages);
}

/* Files that hold results, or may, and were not read. */
static double count_skipped_results(const Dataset *results) {
    g_autoptr(Rows) skipped =
        rows_keep_text(messages_of(results, "warning"), "code", "unrecognised");
    return (double)rows_length(skipped);
}

const char *input_state_counts(const Dataset *results) {
    double read = (double)(count_inputs(results, "read") + count_inputs(results, "partial"));
    double errors = (double)count_messages(results, "error"),
           warnings = (double)count_messages(results, "warning");
    GString *text = g_string_new(format_count(read, "file read", "files read"));
    if (count_skipped_results(results) > 0)
        g_string_append_printf(text, ", %s skipped",
                               format_integer(count_skipped_results(results)));
    if (errors > 0)
        g_string_append_printf(text, ", %s", format_count(errors, "error", "errors"));
    if (warnings > 0)
        g_string_append_printf(text, ", %s", format_count(warnings, "warning", "warnings"));
    return intern_take_string(text);
}

Rich *input_state_text(const Dataset *results) {
    double errors = (double)count_messages(results, "error"),
           warnings = (double)count_messages(results, "warning");
    double partial = (double)count_inputs(results, "partial");
    Rich *text = rich_new();
    if (errors > 0) {
        rich_add_span(text, "This report is incomplete", TONE_BAD, NULL);
        return rich_add(text,
                        ": some input could not be read, and the results come from the rest.");
    }
    double skipped = count_skipped_results(results);
    if (skipped > 0) {
        rich_add_span(text,
                      format_count(skipped, "file that may hold results was skipped",
                                   "files that may hold results were skipped"),
                      TONE_WARNING, NULL);
        if (partial > 0)
            rich_add(text, ", and rows were left out of %s",
                     format_count(partial, "file", "files"));
        return rich_add(text, "; the results come from the rest.");
    }
    if (partial > 0) {
        rich_add_span(
            text, intern_printf("Rows were left out of %s", format_count(partial, "file", "files")),
            TONE_WARNING, NULL);
        return rich_add(text, "; the results come from the rest.");
    }
    if (warnings == 0)
        return rich_add(text, "Every recognised file was read whole, with *no warnings*.");
    rich_add(text, "Every recognised file was read whole, with ");
    rich_add_span(text, format_count(warnings, "warning", "warnings"), TONE_WARNING, NULL);
    return rich_add(text, ".");
}

bool input_state_is_whole(const Dataset *results) {
    return !count_messages(results, "error") && !count_inputs(results, "partial");
}
