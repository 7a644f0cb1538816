#include "records/build.h"

static const Column build_columns[] = {
    KEY_TEXT(KernelBuild, soc, "SoC"),           KEY_TEXT(KernelBuild, op, "Operator"),
    KEY_INTEGER(KernelBuild, index, "Index"),    MEASURE(KernelBuild, duration_s, "Duration", "s"),
    COUNT(KernelBuild, size_bytes, "Size", "B"), MEASURE(KernelBuild, start_s, "Start", "s"),
    MEASURE(KernelBuild, end_s, "End", "s"),     {0},
};
const Schema kernel_builds_schema = {"kernel_builds", "Kernel builds", "a compile",
                                     sizeof(KernelBuild), build_columns};

static const Column script_columns[] = {
    KEY_TEXT(KernelScript, soc, "SoC"),
    KEY_TEXT(KernelScript, op, "Operator"),
    KEY_INTEGER(KernelScript, index, "Index"),
    {0},
};
const Schema kernel_scripts_schema = {"kernel_scripts", "Kernel scripts", "a build script",
                                      sizeof(KernelScript), script_columns};
