#include "readers/benchmarks/failures.h"

#include "base/intern.h"
#include "base/text.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/units.h"
#include "table/rows.h"

#include <string.h>

const char *crash_reported_in(const char *line) {
    static const struct {
        const char *phrase, *followed_by, *meaning;
    } signs[] = {
        {"terminate called ", "", "an exception was not caught"},
        {"libc++abi", "terminating", "an exception was not caught"},
        {"Assertion `", "' failed", "an assertion failed"},
        {"Check `", "' failed", "an assertion failed"},
        {"Segmentation fault", "", "a segmentation fault"},
        {"Illegal instruction", "", "an illegal instruction"},
        {"(core dumped)", "", "a core dump"},
        {": line ", " Aborted ", "it aborted"},
        {": line ", " Killed ", "it was killed"},
        {"noticed that process rank", "exited on signal", "a rank was ended by a signal"},
        {"detected that one or more processes exited", "", "a rank exited with an error"},
        {"BAD TERMINATION OF ONE OF YOUR", "", "a rank exited with an error"},
        {"MPI_ABORT was invoked", "", "a rank called MPI_Abort"},
        {"application called MPI_Abort", "", "a rank called MPI_Abort"},
        {"*** An error occurred in MPI_", "", "an MPI call failed"},
        {"Fatal error in ", "MPI_", "an MPI call failed"},
        {"srun: error: ", ": task", "a task exited with an error"},
        {" CANCELLED AT ", "DUE TO TIME LIMIT", "the job reached its time limit"},
        {" CANCELLED AT ", "***", "the job was cancelled"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        const char *at = strstr(line, signs[i].phrase);
        if (at && strstr(at, signs[i].followed_by))
            return signs[i].meaning;
    }
    return NULL;
}

const char *crash_reported_after(const char *text, long *line) {
    for (long number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        g_autofree char *own = g_strndup(text, length);
        const char *crash = number > *line ? crash_reported_in(own) : NULL;
        if (crash) {
            *line = number;
            return crash;
        }
        text += length + (text[length] == '\n');
    }
    return NULL;
}

void run_failure_add(Source *source, Dataset *records, long line, const char *harness,
                     const char *suite, const char *failure) {
    Measurement run = measurement_new((Place){source->path, line}, harness, suite,
                                      intern_printf("%s run", harness));
    run.family = run.name;
    run.metric = "run";
    run.better = HIGHER; /* only a result with a direction is gated */
    run.failure = failure;
    measurement_add(source, records, &run);
}

void drop_metrics_of_failures(Dataset *records) {
    g_autoptr(Rows) all = rows_in(records, &measurements_schema);
    g_autoptr(GPtrArray) benchmarks = rows_group(all, "suite name");
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < benchmarks->len; i++) {
        const Rows *own = benchmarks->pdata[i];
        bool has_failed = false;
        ROWS_FOREACH (const Measurement, measurement, own)
            has_failed |= measurement->failure != NULL;
        ROWS_FOREACH (Measurement, measurement, own)
            if (has_failed && !measurement->failure)
                g_hash_table_add(dropped, measurement);
    }
    table_remove_rows(dataset_table(records, &measurements_schema), dropped);
}

void note_skipped(const Source *source, long line, const char *name) {
    diag_note(source->diagnostics, "benchmark-skipped", (Place){source->path, line},
              "%s was skipped", name ? text_shorten(mask_paths(name), 80) : "a benchmark");
}
