/* A ProfInfer run's speeds, RUN/metrics.json. */
#include "base/intern.h"
#include "input/json.h"
#include "readers/overhead/run_folder.h"
#include "readers/reader.h"

#include <math.h>

static bool probe_metrics(Source *source) {
    return run_file_is(source->name, "metrics.json") &&
           (is_run_metrics(source) || run_folder_is_known(source, run_folder_of(source, 1)));
}

static void read_metrics(Source *source, Dataset *records) {
    static const char *const speed_keys[] = {"prefill_speed", "decode_speed"};
    static const char *const token_keys[] = {"n_input_tokens", "n_output_tokens"};
    RunSpeeds speeds = {.folder = run_folder_of(source, 1)};
    if (run_folder_metrics(speeds.folder) != intern(source->location)) {
        source->passed = "superseded by metrics.json";
        return;
    }
    g_autoptr(Value) document = json_read_document(source);
    for (Phase phase = 0; phase < PHASE_COUNT && !source->failed; phase++) {
        double tokens = value_get_number(document, token_keys[phase]);
        speeds.tokens[phase] = tokens >= 0 ? tokens : NAN;
        speeds.tok_s[phase] = value_get_number(document, speed_keys[phase]);
        if (!is_token_speed(speeds.tok_s[phase]))
            source_error(source, 0, "bad-run-metrics", "%s must be a speed above 0, in tokens/s",
                         speed_keys[phase]);
    }
    if (!source->failed && !run_folder_config(speeds.folder))
        source_error(source, 0, "incomplete-run", "this run has no config/*.json");
    if (!source->failed)
        dataset_append_copy(records, &run_speeds_schema, &speeds);
}

const Reader profinfer_metrics_reader = {
    .name = "profinfer-metrics",
    .description = "The speeds of a ProfInfer run",
    .command = "ProfInfer, as RUN/metrics.json",
    .probe = probe_metrics,
    .read = read_metrics,
};
