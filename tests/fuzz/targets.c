#include "targets.h"

#include "archive.h"
#include "base/files.h"
#include "parsers.h"
#include "pipeline/configure.h"
#include "records/own_files.h"
#include "rehearse.h"
#include "store/results_file.h"

#include <gsl/gsl_errno.h>
#include <libxml/parser.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The page, the PDF and the figures are slow, so an input asks for them with a file "draw". */
static char *report(const char *operands) {
    g_autofree char *line = g_strconcat(
        operands, exists("in/draw") ? " --figures svg" : " --formats csv,json,md", NULL);
    return rehearse_report(line);
}

/* Whatever the input, the results.json that the program writes must be one that it can read. */
static void check_reads_back(const char *results) {
    if (!results)
        return;
    g_autoptr(GString) text = g_string_new(results);
    g_assert_true(file_create("written.json", text));
    g_autoptr(Settings) settings = default_settings();
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(GPtrArray) jobs = jobs_new();
    bool is_read = results_file_read("written.json", settings, jobs, diagnostics);
    diag_print(diagnostics);
    g_assert_true(is_read);
}

static void fuzz_artifacts(const char *data, size_t size) {
    archive_unpack(data, size, "in", NULL);
    g_autofree char *results = report(exists("in/before") ? "in --baseline in/before" : "in");
    check_reads_back(results);
}

static void fuzz_templates(const char *data, size_t size) {
    archive_unpack(data, size, "in", NULL);
    g_free(rehearse_report(exists("in/draw")
                               ? "in/night --label a=b --templates in --formats pdf"
                               : "in/night --label a=b --templates in --formats html"));
}

/* No mutation would get past a run file's check sum, so its last line is written afresh. */
static void mend_check_sum(GString *content) {
    const char *trailer = g_strrstr(content->str, "\n# end");
    if (!trailer || !g_str_has_prefix(content->str, HISTORY_SIGNATURE))
        return;
    g_string_truncate(content, trailer + 1 - content->str);
    g_string_append_printf(content, "# end, crc32 %08lx\n",
                           crc32_z(0, (const Bytef *)content->str, content->len));
}

static void fuzz_history(const char *data, size_t size) {
    archive_unpack(data, size, "in", mend_check_sum);
    if (exists("in/import"))
        rehearse_command(&history_command, "import in/history in/import");
    rehearse_command(&history_command, "list in/history");
    rehearse_command(&history_command, "export in/history");
    g_autofree char *results =
        report(exists("in/night") ? "in/night --history in/history" : "--history in/history");
    check_reads_back(results);
}

static void fuzz_results(const char *data, size_t size) {
    archive_unpack(data, size, "in", NULL);
    g_autofree char *results =
        report(exists("in/other.json")    ? "in/results.json in/other.json"
               : exists("in/before.json") ? "in/results.json --baseline in/before.json"
                                          : "in/results.json");
    check_reads_back(results);
}

static const Target targets[] = {
    {"readers", fuzz_artifacts},
    {"configuration", fuzz_artifacts, .first_file_only = true},
    {"templates", fuzz_templates, .first_file_only = true},
    {"history", fuzz_history},
    {"results", fuzz_results},
    {"archive", fuzz_archive, .is_parser = true},
    {"csv", fuzz_csv, .is_parser = true},
    {"decoder", fuzz_decoder, .is_parser = true},
    {"figure", fuzz_figure, .is_parser = true},
    {"formula", fuzz_formula, .is_parser = true},
    {"json", fuzz_json, .is_parser = true},
    {"mustache", fuzz_mustache, .is_parser = true},
    {"pattern", fuzz_pattern, .is_parser = true},
    {"settings", fuzz_settings, .is_parser = true},
    {"xml", fuzz_xml, .is_parser = true},
    {"callgrind", fuzz_callgrind, .is_parser = true},
    {"cpuprofile", fuzz_cpuprofile, .is_parser = true},
    {"folded", fuzz_folded, .is_parser = true},
    {"perf-script", fuzz_perf_script, .is_parser = true},
    {"pprof", fuzz_pprof, .is_parser = true},
    {"speedscope", fuzz_speedscope, .is_parser = true},
};

const Target *target_start(const char *name) {
    gsl_set_error_handler_off();
    xmlInitParser();
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_setenv("SOURCE_DATE_EPOCH", "1767225600", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(targets[i].name, name) == 0)
            return &targets[i];
    g_error("there is no target '%s'", name ? name : "");
}

void target_run(const Target *target, const char *data, size_t size) {
    if (target->is_parser) {
        target->run(data, size);
        return;
    }
    g_autofree char *home = g_get_current_dir();
    g_autofree char *scratch = g_dir_make_tmp("benchfolio-fuzz-XXXXXX", NULL);
    g_assert_true(scratch && chdir(scratch) == 0);
    target->run(data, size);
    g_assert_true(chdir(home) == 0);
    file_remove_tree(scratch);
}
