#include "readers/benchmarks/google_tables.h"

#include "base/array.h"
#include "base/intern.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/google_rows.h"

#include <string.h>

/* A crash that comes more lines than this after the program's last is another program's. */
enum { MOST_LINES_TO_CRASH = 20 };

static bool is_header(const char *line) {
    return google_is_console_header(line) || g_str_has_prefix(line, "name,iterations,");
}

/* A row of the CSV, or one of the console, whose label or error may quote anything. */
static bool is_row(const char *line) {
    return *line == '"' || strstr(line, " ns ") || strstr(line, " us ") || strstr(line, " ms ") ||
           strstr(line, " s  ") || strstr(line, " ERROR OCCURRED: '") ||
           strstr(line, " SKIPPED: '");
}

GArray *google_find_tables(Source *source) {
    GArray *tables = array_new(GoogleTable);
    GoogleTable *table = array_push(tables, &(GoogleTable){0});
    const char *announced = NULL;
    long own_line = 0; /* the latest that the program is known to have printed */
    for (const char *line; (line = source_next_line(source));) {
        if (g_str_has_prefix(line, "Running ")) {
            announced = intern(line + strlen("Running "));
        } else if (g_str_has_prefix(line, "Run on (") || is_header(line)) {
            const char *program = is_header(line) ? table->program : g_steal_pointer(&announced);
            table = array_push(tables, &(GoogleTable){.program = program});
            own_line = source->line;
        } else if (own_line && !table->crash && source->line - own_line <= MOST_LINES_TO_CRASH &&
                   !is_row(line)) {
            table->crash = crash_reported_in(line);
            table->crash_line = source->line;
        } else if (own_line && is_row(line)) {
            own_line = source->line;
        }
        table->last_line = source->line;
    }
    source_rewind(source);
    return tables;
}
