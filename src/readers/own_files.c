/* benchfolio's own stored files, which no other reader may mistake for measurements. */
#include "records/own_files.h"
#include "readers/reader.h"

static bool probe(Source *source) {
    return results_json_begins(source_head(source)) ||
           g_str_has_prefix(source_head(source), HISTORY_SIGNATURE);
}

static void pass_over(Source *source, Dataset *records) {
    source->passed = source_first_char(source) == '{'
                         ? "an earlier report's results; name the file itself as a PATH to merge it"
                         : "a run of a history; name its folder with --history";
}

const Reader own_files_reader = {
    .name = "benchfolio",
    .description = "results.json of another report, when it is named as a PATH",
    .probe = probe,
    .read = pass_over,
};
