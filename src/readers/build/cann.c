/* CANN operator builds: the scripts and records under binary/<soc>/gen/. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/reader.h"
#include "records/build.h"

#include <string.h>

/* The text in `key [text]`, or NULL. The caller frees it. */
static char *field(const char *line, const char *key) {
    size_t length = strlen(key);
    for (const char *at = line; (at = strstr(at, key)); at++) {
        const char *open = at + length + strspn(at + length, " \t"), *close = strchr(open, ']');
        if ((at == line || g_ascii_isspace(at[-1])) && *open == '[' && close)
            return g_strstrip(g_strndup(open + 1, close - open - 1));
    }
    return NULL;
}

static double number_field(const char *line, const char *key) {
    g_autofree char *text = field(line, key);
    return number_parse(text);
}

static bool probe_record(Source *source) {
    bool is_text_file =
        g_str_has_suffix(source->name, ".txt") || g_str_has_suffix(source->name, ".txt.gz");
    return is_text_file && source_head_has(source, "Build [") &&
           source_head_has(source, "op_name [");
}

static void read_record(Source *source, Dataset *records) {
    for (char *line; (line = source_next_line(source));) {
        if (!strstr(line, "Build ["))
            continue;
        g_autofree char *size = field(line, "size");
        KernelBuild build = {intern_take(field(line, "Build")),
                             intern_take(field(line, "op_name")),
                             number_field(line, "index"),
                             number_field(line, "duration"),
                             number_parse(size),
                             number_field(line, "start_time"),
                             number_field(line, "end_time"),
                             source_place(source)};
        if (build.soc && build.op && build.index >= 0 && build.duration_s >= 0 && size &&
            (!*size || build.size_bytes >= 0))
            table_append_copy(dataset_table(records, &kernel_builds_schema), &build);
        else
            source_skip_row(source, source->line, "bad-row",
                            "this record lacks its name, index, duration or size");
    }
}

const Reader cann_record_reader = {
    "cann-record", "CANN kernel build records, binary/SOC/gen/OP-N.txt", probe_record, read_record};

static bool probe_script(Source *source) {
    return text_glob("*-*-*[0-9].sh", source->name) &&
           text_equal(path_part(source->location, 1), "gen");
}

static void read_script(Source *source, Dataset *records) {
    const char *op = strchr(source->name, '-') + 1, *index = strrchr(source->name, '-') + 1;
    KernelScript *script = dataset_append(records, &kernel_scripts_schema);
    script->soc = path_part(source->location, 2);
    script->op = intern_n(op, index - 1 - op);
    script->index = number_parse(intern_n(index, strlen(index) - strlen(".sh")));
}

const Reader cann_script_reader = {"cann-script",
                                   "CANN kernel build scripts, which are counted and never run",
                                   probe_script, read_script};
