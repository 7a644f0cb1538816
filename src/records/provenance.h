/* The tables that every report has, whatever its analyses: its inputs and its messages. */
#pragma once

#include "base/diag.h"
#include "table/rows.h"
#include "table/table.h"

typedef struct {
    const char *path, *reader;
    const char *status; /* read, partial, skipped or failed */
    double rows, bytes;
    const char *sha256, *reason;
    const char *understood, *entry, *roles;
} InputRow;
extern const Schema inputs_schema;

typedef struct {
    const char *severity, *code, *path;
    double line;
    const char *message, *hint, *analysis;
} DiagnosticRow;
extern const Schema diagnostics_schema;

/* Adds a row to the `diagnostics` table for each message. */
void diagnostics_to_table(const Diagnostics *diagnostics, Dataset *results);

/* The rows of that table with one severity. */
Rows *messages_of(const Dataset *results, const char *severity);

/* "path:line", "path" or NULL. */
const char *message_place(const DiagnosticRow *message);
