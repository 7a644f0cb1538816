/* `benchfolio collectives` with the flags of the script that compared a sweep with an NCCL log. */
#include "analyses/collectives/collectives.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/analysis_command.h"
#include "compat/files.h"
#include "output/markdown.h"
#include "output/terminal.h"

#include <sys/stat.h>

#define SWEEP_NAME "yali_sweep.csv"
#define CLASSIC_TITLE "Yali vs NCCL Performance Comparison"

static const Flag flags[] = {
    {"results-root", "DIR", "Read the newest " SWEEP_NAME " under DIR"},
    {"yali-csv", "FILE", "Read this sweep instead"},
    {"nccl-log", "FILE", "Read this log, and make it the reference"},
    {"out", "FILE", "Write the comparison as CSV, in the layout of nccl_comparison.csv"},
    {"print-table", NULL, "Print the comparison in that layout"},
    {"md-out", "FILE", "Write that table as Markdown"},
    {0},
};

typedef struct {
    const char *path;
    double modified;
} Newest;

/* Follows no link to a folder. Of equally new files, the last by name wins. */
static void find_newest_sweep(const char *folder, int depth, Newest *newest) {
    g_autoptr(GPtrArray) names = depth > 0 ? folder_list(folder) : NULL;
    for (unsigned i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            find_newest_sweep(path, depth - 1, newest);
        } else if (text_equal(names->pdata[i], SWEEP_NAME) && stat(path, &status) == 0) {
            double modified = (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
            if (!newest->path || modified >= newest->modified)
                *newest = (Newest){.path = intern(path), .modified = modified};
        }
    }
}

/* Makes the log the reference: by its name, with its folder if the sweep has the same name. */
static bool make_reference(Run *run, const char *log, const char *sweep) {
    g_autofree char *location = g_canonicalize_filename(log, NULL);
    const char *name = path_part(location, 0), *folder = path_part(location, 1);
    if (name && folder && sweep && text_equal(name, path_part(sweep, 0)))
        name = intern_printf("%s/%s", folder, name);
    g_autoptr(Value) glob = json_object_new_string(name ? name : "");
    return settings_set(run->settings, "collectives.reference", glob, NOWHERE, run->diagnostics);
}

static bool prepare(Run *run, const Arguments *arguments) {
    const char *root = arguments_value(arguments, "results-root");
    const char *log = arguments_value(arguments, "nccl-log");
    Newest sweep = {.path = arguments_value(arguments, "yali-csv")};
    if (root && !sweep.path)
        find_newest_sweep(root, (int)setting_number(run->settings, "inputs.max_depth"), &sweep);
    if (root && !sweep.path) {
        diag_usage(run->diagnostics, "usage", NOWHERE, SWEEP_NAME " not found under %s", root);
        return false;
    }
    bool has_one_side = (log != NULL) != (sweep.path != NULL);
    if (has_one_side && !run->request->paths->len) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "a comparison also needs %s",
                   log ? "--results-root or --yali-csv" : "--nccl-log");
        return false;
    }
    if (sweep.path)
        g_ptr_array_add(run->request->paths, (gpointer)sweep.path);
    if (log)
        g_ptr_array_add(run->request->paths, (gpointer)log);
    return !log || make_reference(run, log, sweep.path);
}

static void append_classic_table(const Run *run, bool as_markdown, GString *out) {
    g_autoptr(Document) document = document_new(&run->info);
    Section *section = document_add_section(document, "classic", CLASSIC_TITLE);
    collectives_classic_section(run->results, section);
    document_finish(document);
    if (!as_markdown) {
        g_string_append(out, CLASSIC_TITLE "\n\n");
        terminal_write_section(section, terminal_of_stdout(), out);
        return;
    }
    g_string_append(out, "# " CLASSIC_TITLE "\n\n");
    for (unsigned i = 0; i < section->nodes->len; i++)
        markdown_write_node(section->nodes->pdata[i], out);
}

static bool write_file(Run *run, const char *path, const GString *content, const char *what,
                       GString *text) {
    if (!file_replace(path, content, run->diagnostics))
        return false;
    g_string_append_printf(text, "Wrote %s to %s\n", what, text_printable(intern(path)));
    return true;
}

static void warn_unless_one_comparison(Run *run) {
    const Table *comparisons = dataset_find(run->results, &collective_speedups_schema);
    if (!comparisons)
        diag_warn(run->diagnostics, "classic-empty", NOWHERE,
                  "the table is empty, because no series was compared with a reference");
    else if (table_length(comparisons) > 1)
        diag_warn(run->diagnostics, "classic-first", NOWHERE,
                  "the table holds only the first of %zu comparisons", table_length(comparisons))
            ->hint = "'benchfolio report' writes them all";
}

static ExitStatus finish(Run *run, const Arguments *arguments, GString *text) {
    const char *csv_path = arguments_value(arguments, "out");
    const char *markdown_path = arguments_value(arguments, "md-out");
    bool prints_table = arguments_has(arguments, "print-table");
    if (!csv_path && !markdown_path && !prints_table)
        return EXIT_DONE;
    warn_unless_one_comparison(run);
    g_string_truncate(text, 0);
    if (prints_table)
        append_classic_table(run, false, text);
    g_autoptr(GString) markdown = g_string_new(NULL);
    g_autoptr(GString) csv = g_string_new(NULL);
    append_classic_table(run, true, markdown);
    collectives_classic_csv(run->results, csv);
    bool ok =
        (!markdown_path || write_file(run, markdown_path, markdown, "formatted table", text)) &&
        (!csv_path || write_file(run, csv_path, csv, "consolidated CSV", text));
    return ok ? EXIT_DONE : EXIT_NOT_WRITTEN;
}

const AnalysisCommand collectives_command = {
    .flags = flags, .prepare = prepare, .finish = finish, .export = collectives_export};
