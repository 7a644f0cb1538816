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

static const Column cargo_build_columns[] = {
    KEY_TEXT(CargoBuild, source, "File"),
    KEY_TEXT(CargoBuild, log, "Log"),
    KEY_TEXT(CargoBuild, profile, "Profile"),
    NOTE_TEXT(CargoBuild, started, "Started"),
    COUNT(CargoBuild, known_units, "Units"),
    NOTE_FLAG(CargoBuild, failed, "Failed"),
    {0},
};
const Schema cargo_builds_schema = {"cargo_builds", "Cargo builds", "a build", sizeof(CargoBuild),
                                    cargo_build_columns};

static const Column cargo_unit_columns[] = {
    KEY_TEXT(CargoUnit, source, "File"),
    KEY_TEXT(CargoUnit, name, "Unit"),
    NOTE_TEXT(CargoUnit, crate, "Crate"),
    NOTE_TEXT(CargoUnit, kind, "Kind"),
    MEASURE(CargoUnit, start_s, "Start", "s"),
    MEASURE(CargoUnit, duration_s, "Duration", "s"),
    MEASURE(CargoUnit, frontend_s, "Front end", "s"),
    {0},
};
const Schema cargo_units_schema = {"cargo_units", "Cargo units", "a unit", sizeof(CargoUnit),
                                   cargo_unit_columns};

static const Column compile_columns[] = {
    KEY_TEXT(Compile, source, "File"),
    MEASURE(Compile, duration_s, "Duration", "s"),
    MEASURE(Compile, frontend_s, "Front end", "s"),
    MEASURE(Compile, backend_s, "Back end", "s"),
    MEASURE(Compile, start_s, "Start", "s"),
    {0},
};
const Schema compiles_schema = {"compiles", "Compiles", "a translation unit", sizeof(Compile),
                                compile_columns};

static const Column detail_columns[] = {
    KEY_TEXT(CompileDetail, source, "File"),
    KEY_TEXT(CompileDetail, kind, "Kind"),
    KEY_TEXT(CompileDetail, name, "Name"),
    COUNT(CompileDetail, count, "Count"),
    MEASURE(CompileDetail, duration_s, "Duration", "s"),
    MEASURE(CompileDetail, self_s, "Self", "s"),
    MEASURE(CompileDetail, own_s, "Own", "s"),
    NOTE_TEXT(CompileDetail, parent, "Parent"),
    {0},
};
const Schema compile_details_schema = {"compile_details", "Compile details",
                                       "a header or template in a unit", sizeof(CompileDetail),
                                       detail_columns};
