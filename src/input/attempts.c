#include "input/attempts.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

const char *attempts_failure(Source *source, long line, Attempts attempts) {
    if (attempts.attempted == 0 && !(attempts.failed > 0))
        return "it completed nothing";
    if (!(attempts.failed > 0) || !has_value(attempts.attempted))
        return NULL;
    double attempted = MAX(attempts.attempted, attempts.failed);
    const char *share = intern_printf("%s of %s failed", format_integer(attempts.failed),
                                      format_count(attempted, "attempt", "attempts"));
    double tolerated = setting_number(source->settings, "inputs.tolerated_errors_pct");
    if (attempts.failed == attempted || 100 * attempts.failed > tolerated * attempted)
        return share;
    diag_warn(source->diagnostics, "some-errors", (Place){source->path, line},
              "%s; the run still counts", share)
        ->hint = intern_printf("a run is failed above inputs.tolerated_errors_pct, which is %s",
                               number_text(tolerated));
    return NULL;
}
