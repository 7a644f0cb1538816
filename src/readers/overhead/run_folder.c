#include "readers/overhead/run_folder.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "input/json.h"
#include "input/members.h"

RunFolder run_folder_of(const Source *source, int depth) {
    RunFolder folder = {.key = source->location, .path = source->path};
    for (int i = 0; i < depth; i++)
        folder = (RunFolder){.key = path_parent(folder.key), .path = path_parent(folder.path)};
    if (text_equal(folder.path, ".")) /* the PATH lies inside the run folder */
        folder.path = path_part(folder.key, 0);
    return folder;
}

bool run_file_is(const char *name, const char *glob) {
    return *name != '.' && text_glob(glob, path_without_compression(name));
}

const char *run_folder_metrics(RunFolder folder) {
    static const char *const endings[] = {"", ".gz", ".xz", ".zst", ".bz2"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *location = g_strconcat(folder.key, "/metrics.json", endings[i], NULL);
        if (location_is_file(location))
            return intern(location);
    }
    return NULL;
}

const char *run_folder_config(RunFolder folder) {
    g_autofree char *location = g_build_filename(folder.key, "config", NULL);
    g_autoptr(GPtrArray) names = location_list(location);
    for (unsigned i = names ? names->len : 0; i-- > 0;)
        if (run_file_is(names->pdata[i], "*.json"))
            return intern_take(g_build_filename(location, names->pdata[i], NULL));
    return NULL;
}

bool is_run_config(const Source *source) {
    return json_probe(source, "llama-cli");
}

bool is_run_metrics(const Source *source) {
    return json_probe(source, "prefill_speed") && json_probe(source, "decode_speed") &&
           json_probe(source, "n_input_tokens");
}

static bool neighbour_is(const Source *source, const char *location,
                         bool (*recognise)(const Source *)) {
    if (!location || !location_is_file(location))
        return false;
    g_autoptr(Diagnostics) unheard = diag_new(); /* its own reader reports its faults */
    g_autoptr(Source) neighbour = source_open(source->path, location, source->settings, unheard);
    return recognise(neighbour);
}

bool run_folder_is_known(const Source *source, RunFolder folder) {
    return neighbour_is(source, run_folder_metrics(folder), is_run_metrics) ||
           neighbour_is(source, run_folder_config(folder), is_run_config);
}
