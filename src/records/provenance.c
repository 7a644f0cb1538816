#include "records/provenance.h"

#include <math.h>

static const Column input_columns[] = {
    KEY_TEXT(InputRow, path, "File", .identifies = "file",
             .help = "Relative to the parent of the PATH that holds it"),
    NOTE_TEXT(InputRow, reader, "Reader"),
    NOTE_TEXT(InputRow, status, "Status", .help = "read, partial, skipped or failed"),
    COUNT(InputRow, rows, "Rows", .help = "Records taken from the file"),
    COUNT(InputRow, bytes, "Size", "B"),
    NOTE_TEXT(InputRow, sha256, "SHA-256",
              .help = "Of the file as stored; empty for a skipped file other than benchfolio.yaml"),
    NOTE_TEXT(InputRow, reason, "Reason", .help = "Why it was not read whole"),
    NOTE_TEXT(InputRow, understood, "Understood as",
              .help = "For a table of your own: its measures and dimensions, in words"),
    NOTE_TEXT(InputRow, entry, "Entry",
              .help = "The same as members of an entry of inputs.tables; for a table that was "
                      "skipped, members to start from"),
    NOTE_TEXT(InputRow, roles, "Roles",
              .help = "For the first of like tables: a line for each column, with its role and the "
                      "rule that gave it"),
    {0},
};
const Schema inputs_schema = {"inputs",         "Input files", "a file",
                              sizeof(InputRow), input_columns, "path reader status rows bytes"};

static const Column diagnostic_columns[] = {
    KEY_TEXT(DiagnosticRow, severity, "Severity", .help = "note, warning or error"),
    KEY_TEXT(DiagnosticRow, code, "Code", .help = "Stable name of this kind of message"),
    KEY_TEXT(DiagnosticRow, path, "File", .identifies = "file"),
    KEY_INTEGER(DiagnosticRow, line, "Line"),
    NOTE_TEXT(DiagnosticRow, message, "Message"),
    NOTE_TEXT(DiagnosticRow, hint, "Hint"),
    NOTE_TEXT(DiagnosticRow, analysis, "Analysis", .help = "Empty for a message from reading"),
    {0},
};
const Schema diagnostics_schema = {"diagnostics", "Messages", "a message", sizeof(DiagnosticRow),
                                   diagnostic_columns};

void diagnostics_to_table(const Diagnostics *diagnostics, Dataset *results) {
    Table *table = dataset_table(results, &diagnostics_schema);
    ARRAY_FOREACH (const Diagnostic, item, diagnostics->items) {
        double line = item->place.line > 0 ? (double)item->place.line : NAN;
        table_append_copy(table, &(DiagnosticRow){.severity = severity_name(item->severity),
                                                  .code = item->code,
                                                  .path = item->place.path,
                                                  .line = line,
                                                  .message = item->message,
                                                  .hint = item->hint,
                                                  .analysis = item->topic});
    }
}

Rows *messages_of(const Dataset *results, const char *severity) {
    return rows_keep_text(rows_in(results, &diagnostics_schema), "severity", severity);
}

const char *message_place(const DiagnosticRow *message) {
    return place_text((Place){message->path, message->line > 0 ? (long)message->line : 0});
}
