#include "cli/print.h"

#include "base/progress.h"

#include <errno.h>
#include <stdio.h>

bool print_text(const GString *text, Diagnostics *diagnostics) {
    progress_end();
    if (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0)
        return true;
    const char *cause = g_strerror(errno);
    diag_error(diagnostics, "write-failed", NOWHERE, "standard output cannot be written: %s",
               cause);
    return false;
}
