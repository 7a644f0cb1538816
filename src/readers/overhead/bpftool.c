/* The output of `bpftool -j prog show` after a run, RUN/bpftool_prog.json. */
#include "input/json.h"
#include "readers/overhead/run_folder.h"
#include "readers/reader.h"

static bool probe_programs(Source *source) {
    return run_file_is(source->name, "bpftool_prog.json") &&
           run_folder_is_known(source, run_folder_of(source, 1));
}

/* bpftool omits the counters of a program that has not run. False if one is there but unusable. */
static bool read_counter(const Value *program, const char *key, double *counter) {
    *counter = value_get_number(program, key);
    return !value_get(program, key) || (*counter >= 0 && *counter < 0x1p64);
}

/* With -j, bpftool reports a failure as an object, alone or as the list's last item. */
static bool reports_failure(const Value *document) {
    return value_get(document, "error") ||
           value_get(value_at(document, value_length(document) - 1), "error");
}

static void read_list(Source *source, const Value *list, Dataset *records) {
    RunFolder folder = run_folder_of(source, 1);
    for (size_t i = 0; i < value_length(list); i++) {
        const Value *item = value_at(list, i);
        BpfProgram program = {.folder = folder,
                              .name = value_get_text(item, "name"),
                              .id = value_get_number(item, "id"),
                              .loaded_at = value_get_number(item, "loaded_at")};
        if (!value_is_map(item) || !read_counter(item, "run_time_ns", &program.time_ns) ||
            !read_counter(item, "run_cnt", &program.calls)) {
            /* Leaving out one program could understate the probes' time, so none counts. */
            source_error(source, 0, "bad-bpf-program",
                         "item %zu is not a program whose run_time_ns and run_cnt are counts",
                         i + 1);
            return;
        }
        dataset_append_copy(records, &bpf_programs_schema, &program);
    }
}

static void read_programs(Source *source, Dataset *records) {
    if (!source->fault && !source_first_char(source)) {
        source->passed = "the file is empty: bpftool failed";
        return;
    }
    g_autoptr(Value) document = json_read_document(source);
    if (source->failed)
        return;
    if (reports_failure(document))
        source->passed = "bpftool reported an error";
    else if (!value_is_list(document))
        source_error(source, 0, "bad-bpf-program", "this is not a list of programs");
    else if (!value_length(document))
        source->passed = "bpftool listed no program";
    else
        read_list(source, document, records);
}

const Reader bpftool_programs_reader = {
    .name = "bpftool-programs",
    .description = "BPF programs and their run times",
    .command = "bpftool -j prog show > RUN/bpftool_prog.json",
    .probe = probe_programs,
    .read = read_programs,
};
