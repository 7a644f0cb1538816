/* `benchfolio build-cost` prints the groups, or with --out-dir writes the files that CI reads. */
#include "analyses/build_cost/tables.h"
#include "cli/analysis_command.h"
#include "compat/files.h"

static const Flag flags[] = {
    {"out-dir", "DIR",
     "Write ops_cost_SOC.csv, and with --groups operator_groups_SOC.yaml, to DIR"},
    {0},
};

static void append_groups(const Run *run, GString *text) {
    g_autoptr(Bundle) files = bundle_new();
    build_cost_export(run->results, run->settings, files);
    ARRAY_FOREACH (BundleFile, file, files->files)
        if (g_str_has_suffix(file->name, ".yaml"))
            g_string_append_printf(text, "\n# %s\n%s", file->name, bundle_file_text(file)->str);
}

static ExitStatus finish(Run *run, const Arguments *arguments, GString *text) {
    const Analysis *analysis = analysis_find("build-cost");
    g_autoptr(Rows) socs = rows_keep_present(rows_in(run->results, &build_summary_schema), "soc");
    if (!arguments_has(arguments, "out-dir"))
        append_groups(run, text);
    else if (!rows_length(socs))
        diag_warn(run->diagnostics, "nothing-to-export", NOWHERE,
                  "--out-dir receives nothing: its files are made from kernel records only")
            ->hint = "'benchfolio report' writes a ninja log's steps to data/build_cost.csv";
    return analysis_command_export(run, arguments, analysis);
}

const AnalysisCommand build_cost_command = {
    .flags = flags, .finish = finish, .export = build_cost_export};
