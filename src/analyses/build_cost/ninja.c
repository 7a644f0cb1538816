/* Makes a target of each ninja log, from the build that the settings choose. */
#include "analyses/build_cost/target.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/build.h"
#include "table/format.h"

#include <string.h>

static bool is_extension(const char *text) {
    return g_ascii_isalpha(*text) && strlen(text) <= 8;
}

/* ".a"; ".so" for libx.so.1.2; and for an object its language too, ".cpp.o". */
static const char *file_type_of(const char *output) {
    const char *slash = strrchr(output, '/');
    g_auto(GStrv) parts = g_strsplit(slash ? slash + 1 : output, ".", -1);
    int last = (int)g_strv_length(parts) - 1;
    while (last > 0 && g_ascii_isdigit(*parts[last]))
        last--;
    if (last < 1 || !is_extension(parts[last]))
        return "(none)";
    if (last > 1 && text_is_one_of(parts[last], "o|obj") && is_extension(parts[last - 1]))
        return intern_printf(".%s.%s", parts[last - 1], parts[last]);
    return intern_printf(".%s", parts[last]);
}

static void add_steps(Target *target, const Rows *steps, bool ran_together) {
    ROWS_FOREACH (const BuildStep, record, steps) {
        TargetStep *step = target_add_step(target, record->output, output_directory(record->output),
                                           (record->end_ms - record->start_ms) / 1000);
        step->file_type = file_type_of(record->output);
        if (ran_together) {
            step->start_s = record->start_ms / 1000;
            step->end_s = record->end_ms / 1000;
        }
    }
}

static double build_of(const Rows *steps) {
    return ((const BuildStep *)rows_at(steps, 0))->build;
}

static bool is_one_build(const Rows *steps) {
    ROWS_FOREACH (const BuildStep, step, steps)
        if (step->build != build_of(steps) || step->build == BUILD_COMPACTED)
            return false;
    return true;
}

static void warn_of_compaction(const Target *target, const Rows *compacted, const Rows *shown) {
    bool is_shown = build_of(shown) == BUILD_COMPACTED;
    diag_warn(target->computation->diagnostics, "ninja-compacted",
              (Place){target->summary.source, 0},
              "ninja compacted this log, so its first %s come from earlier builds in no order; %s",
              format_count((double)rows_length(compacted), "step", "steps"),
              is_shown ? "their durations hold, but they give no timeline or parallelism"
                       : "they are not part of the build shown")
        ->hint = is_shown ? "for a timeline, build once in an empty folder" : NULL;
}

static void add_log(const Computation *computation, const Rows *steps) {
    const char *source = ((const BuildStep *)rows_at(steps, 0))->source;
    g_autoptr(GPtrArray) builds = rows_group(steps, "build");
    g_autoptr(Rows) latest = rows_keep_number(rows_copy(steps), "latest", 1);
    g_autoptr(Rows) compacted =
        build_of(steps) == BUILD_COMPACTED ? g_ptr_array_steal_index(builds, 0) : NULL;
    int chosen = chosen_build(computation, builds);
    const Rows *shown = chosen < 0 ? latest : builds->pdata[chosen];

    g_autoptr(Target) target = target_new(computation, TOOL_NINJA, source, source);
    add_steps(target, shown, is_one_build(shown));
    target_set_build(target, chosen, (double)rows_length(latest));
    if (compacted)
        warn_of_compaction(target, compacted, shown);
    target_finish(target);
}

void build_cost_add_ninja_logs(const Computation *computation) {
    g_autoptr(Rows) steps = rows_in(computation->records, &build_steps_schema);
    g_autoptr(GPtrArray) logs = rows_group(steps, "source");
    for (unsigned i = 0; i < logs->len; i++)
        add_log(computation, logs->pdata[i]);
}
