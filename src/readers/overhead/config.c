/* A ProfInfer run's configuration, RUN/config/NAME.json. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/overhead/run_folder.h"
#include "readers/reader.h"

static bool probe_config(Source *source) {
    return text_equal(path_part(source->location, 1), "config") &&
           run_file_is(source->name, "*.json") &&
           (is_run_config(source) || run_folder_is_known(source, run_folder_of(source, 2)));
}

/* These two return what is wrong, or NULL. They quote no value, since it might be a secret. */
static const char *read_flags(const Value *trace, double *flags) {
    const Value *ops = value_get(trace, "activated_ops");
    flags[FLAG_STRUCTURE] = value_flag(value_get(trace, "structrual_info"));
    flags[FLAG_COUNTERS] = value_flag(value_get(trace, "open_perf"));
    flags[FLAG_ALL_OPS] = value_length(ops) == 0;
    flags[FLAG_PERF_BUFFER] = 1 - value_flag(value_get(trace, "ring_buffer"));
    if (!has_value(flags[FLAG_STRUCTURE]))
        return "trace.structrual_info (so spelt) must be true or false";
    if (!has_value(flags[FLAG_COUNTERS]))
        return "trace.open_perf must be true or false";
    if (!has_value(flags[FLAG_PERF_BUFFER]))
        return "trace.ring_buffer must be true or false";
    return value_is_list(ops) ? NULL : "trace.activated_ops must be a list";
}

static const char *read_fields(const Value *document, RunConfig *config) {
    const Value *trace = value_get(document, "trace");
    config->model = model_name(value_get_text(document, "llama-cli.model"));
    config->threads = value_get_number(document, "llama-cli.n_threads");
    config->n_tokens = value_get_number(document, "llama-cli.n_tokens");
    config->traced = trace != NULL;
    if (!config->model)
        return "llama-cli.model must name the model";
    if (!is_thread_count(config->threads))
        return "llama-cli.n_threads must be a whole number above 0";
    return trace ? read_flags(trace, config->flags) : NULL;
}

static void read_config(Source *source, Dataset *records) {
    RunConfig config = {.folder = run_folder_of(source, 2)};
    const char *last = run_folder_config(config.folder);
    if (last && last != intern(source->location)) {
        source->passed = intern_printf("superseded by %s", path_part(last, 0));
        return;
    }
    g_autoptr(Value) document = json_read_document(source);
    if (source->failed)
        return;
    const char *problem = read_fields(document, &config);
    if (problem) {
        source_error(source, 0, "bad-run-config", "%s", problem);
    } else if (!run_folder_metrics(config.folder)) {
        source_error(source, 0, "incomplete-run", "this run has no metrics.json")->hint =
            "it may have crashed, or still be running";
    } else {
        config.json = intern(value_json(document));
        dataset_append_copy(records, &run_configs_schema, &config);
    }
}

const Reader profinfer_config_reader = {
    .name = "profinfer-config",
    .description = "The configuration of a ProfInfer run",
    .command = "ProfInfer, as RUN/config/*.json",
    .probe = probe_config,
    .read = read_config,
};
