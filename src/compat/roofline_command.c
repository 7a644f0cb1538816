/* `benchfolio roofline`, and --run-flopcounts. */
#include "cli/analysis_command.h"
#include "compat/files.h"

static const Flag flags[] = {
    {"out-dir", "DIR", "Write results_ARCH.csv for each architecture into DIR"},
    {0},
};

static const Flag shared_flags[] = {
    {"run-flopcounts", "DIR", "Count flops by running DIR/ARCH/VARIANT.py with python3"},
    {0},
};

static ExitStatus finish(Run *run, const Arguments *arguments, GString *text) {
    return analysis_command_export(run, arguments, analysis_find("roofline"));
}

const AnalysisCommand roofline_command = {
    .flags = flags, .shared_flags = shared_flags, .finish = finish, .export = roofline_export};
