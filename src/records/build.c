#include "records/build.h"

static const Column build_columns[] = {
    KEY_TEXT(KernelBuild, folder, "Folder"),
    KEY_TEXT(KernelBuild, soc, "SoC"),
    KEY_TEXT(KernelBuild, op, "Operator"),
    KEY_INTEGER(KernelBuild, index, "Index"),
    KEY_TEXT(KernelBuild, phase, "Phase"),
    COUNT(KernelBuild, variants, "Variants"),
    MEASURE(KernelBuild, duration_s, "Duration", "s"),
    COUNT(KernelBuild, size_bytes, "Size", "B"),
    MEASURE(KernelBuild, start_s, "Start", "s"),
    MEASURE(KernelBuild, end_s, "End", "s"),
    {0},
};
const Schema kernel_builds_schema = {"kernel_builds", "Kernel builds", "a compile",
                                     sizeof(KernelBuild), build_columns};

static const Column script_columns[] = {
    KEY_TEXT(KernelScript, folder, "Folder"),
    KEY_TEXT(KernelScript, op, "Operator"),
    KEY_INTEGER(KernelScript, index, "Index"),
    {0},
};
const Schema kernel_scripts_schema = {"kernel_scripts", "Kernel scripts", "a build script",
                                      sizeof(KernelScript), script_columns};

static const Column step_columns[] = {
    KEY_TEXT(BuildStep, source, "File"),
    KEY_INTEGER(BuildStep, build, "Build"),
    KEY_TEXT(BuildStep, output, "Output"),
    MEASURE(BuildStep, start_ms, "Start", "ms"),
    MEASURE(BuildStep, end_ms, "End", "ms"),
    NOTE_FLAG(BuildStep, latest, "Latest"),
    {0},
};
const Schema build_steps_schema = {"build_steps", "Build steps", "a run of a command",
                                   sizeof(BuildStep), step_columns};
