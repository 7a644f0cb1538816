/* `benchfolio build-cost --out-dir DIR` writes the files that CI reads. */
#include "analyses/build_cost/tables.h"
#include "cli/analysis_command.h"

static const Flag flags[] = {
    {"out-dir", "DIR", "Write ops_cost_SOC.csv, and with --groups operator_groups_SOC.yaml, to DIR"},
    {0},
};

static ExitStatus finish(Run *run, GString *text) {
    g_autoptr(Rows) socs = rows_keep_present(rows_in(run->results, &build_summary_schema), "soc");
    if (arguments_has(run->arguments, "out-dir") && !rows_length(socs))
        diag_warn(run->diagnostics, "nothing-to-export", NOWHERE,
                  "--out-dir receives nothing: its files are made from kernel records only")
            ->hint = "'benchfolio report' writes a ninja log's steps to data/build_cost.csv";
    return analysis_command_export(run, analysis_find("build-cost"));
}

const AnalysisCommand build_cost_command = {.flags = flags, .finish = finish};
