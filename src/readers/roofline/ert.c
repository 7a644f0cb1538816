/* The Empirical Roofline Toolkit's roofline.json. Its metadata names hosts, so only counts
 * of threads are taken from it. */
#include "input/json.h"
#include "readers/reader.h"
#include "records/kernels.h"

#include <string.h>

static bool probe(Source *source) {
    return json_probe(source, "empirical") &&
           (json_probe(source, "gflops") || json_probe(source, "gbytes"));
}

/* The most threads that gave a best rate, of either kind; 0 if the file does not say. */
static double thread_count(const Value *document) {
    static const char *const keys[] = {"empirical.gflops.metadata", "empirical.gbytes.metadata"};
    double most = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const Value *best = value_get(document, keys[i]);
        double threads = value_get_number(best, "OPENMP_THREADS");
        double processes = value_get_number(best, "MPI_PROCS");
        if (value_get(best, "GPU_THREADS"))
            return 0;
        if (threads > 0 || processes > 0)
            most = fmax(most, fmax(threads, 1) * fmax(processes, 1));
    }
    return most;
}

static void read_list(Source *source, const Value *document, const char *key, Dataset *records) {
    const Value *list = value_get(document, key);
    if (list && !value_is_list(list))
        source_skip_row(source, 0, "bad-row", "%s is not a list", key);
    for (size_t i = 0; i < value_length(list); i++) {
        const Value *pair = value_at(list, i);
        MachineCeiling ceiling = {.path = source->path,
                                  .kind = strstr(key, "gflops") ? "compute" : "memory",
                                  .name = value_text(value_at(pair, 0)),
                                  .value = value_number(value_at(pair, 1)),
                                  .measured = g_str_has_prefix(key, "empirical"),
                                  .tool = TOOL_ERT,
                                  .threads = thread_count(document)};
        if (ceiling.name && ceiling.value > 0)
            dataset_append_copy(records, &machine_ceilings_schema, &ceiling);
        else
            source_skip_row(source, 0, "bad-row", "item %zu of %s is not [name, positive number]",
                            i + 1, key);
    }
}

static void read_ert(Source *source, Dataset *records) {
    static const char *const lists[] = {"empirical.gflops.data", "empirical.gbytes.data",
                                        "spec.gflops.data", "spec.gbytes.data"};
    g_autoptr(Value) document = json_read_document(source);
    for (size_t i = 0; document && i < G_N_ELEMENTS(lists); i++)
        read_list(source, document, lists[i], records);
}

const Reader ert_reader = {
    .name = "ert",
    .description = "Ceilings from the Empirical Roofline Toolkit",
    .command = "./ert CONFIG, which writes roofline.json",
    .probe = probe,
    .read = read_ert,
};
