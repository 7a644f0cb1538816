/* Makes a target of the clang traces in each build folder, and adds up their headers and templates.
 */
#include "analyses/build_cost/target.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "records/build.h"
#include "table/format.h"

#include <string.h>

/* Folders are prefixes here: "" or a path that ends in a slash. */
static const char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return intern_n(path, slash ? slash + 1 - path : 0);
}

/* The innermost folder around a Compile's trace that has one of these ninja logs, or NULL. */
static const char *ninja_folder(const void *compile, const void *logs) {
    const char *path = ((const Compile *)compile)->source;
    const char *innermost = NULL;
    POINTERS_FOREACH (const char, log, (const GPtrArray *)logs) {
        const char *folder = folder_of(log);
        if (g_str_has_prefix(path, folder) && (!innermost || strlen(folder) > strlen(innermost)))
            innermost = folder;
    }
    return innermost;
}

static const char *common_folder(const Rows *compiles) {
    const char *folder = NULL;
    ROWS_FOREACH (const Compile, compile, compiles) {
        if (!folder)
            folder = folder_of(compile->source);
        while (!g_str_has_prefix(compile->source, folder))
            folder = folder_of(intern_n(folder, strlen(folder) - 1));
    }
    return folder;
}

/* The trace of NAME.o is NAME.json. */
static const char *unit_name(const char *trace) {
    const char *extension = g_strrstr(trace, ".json");
    return extension && extension > trace ? intern_n(trace, extension - trace) : intern(trace);
}

/* The path from the start of its last `count` names. */
static const char *path_tail(const char *path, int count) {
    const char *at = path + strlen(path);
    while (at > path && (at[-1] != '/' || --count > 0))
        at--;
    return at;
}

/* Shortens each header's path to the fewest names that no other's ends in. */
static void shorten_headers(const Rows *hotspots) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    ROWS_FOREACH (const BuildHotspot, header, hotspots) {
        count_up(uses, header->name);
        for (const char *slash = header->name; (slash = strchr(slash, '/')); slash++)
            count_up(uses, slash + 1);
    }
    ROWS_FOREACH (BuildHotspot, header, hotspots) {
        const char *tail = path_tail(header->name, 1);
        for (int count = 2; tail > header->name && count_of(uses, tail) > 1; count++)
            tail = path_tail(header->name, count);
        header->name = intern(tail);
    }
}

static void add_hotspots(const Target *target, const Rows *details) {
    g_autoptr(GPtrArray) groups = rows_group(details, "kind name");
    g_autoptr(Table) hotspots = table_new(&build_hotspots_schema);
    POINTERS_FOREACH (const Rows, in_units, groups) {
        const CompileDetail *first = rows_at(in_units, 0);
        BuildHotspot *hotspot = table_append(hotspots);
        hotspot->target = target->summary.target;
        hotspot->kind = first->kind;
        hotspot->name = first->name;
        hotspot->duration_s = rows_sum(in_units, "duration_s");
        hotspot->self_s = rows_sum(in_units, "self_s");
        hotspot->share_pct = 100 * ratio(hotspot->duration_s, target->summary.sum_s);
        hotspot->count = rows_sum(in_units, "count");
        hotspot->units = (double)rows_length(in_units);
    }
    g_autoptr(Rows) headers = rows_keep_text(rows_of(hotspots), "kind", DETAIL_HEADER);
    shorten_headers(headers);
    table_sort(hotspots, "kind -duration_s name");
    dataset_append_table(target->computation->results, hotspots);
}

/* Without a log, a build ends where nothing is compiled for this long. */
enum { PAUSE_BETWEEN_BUILDS_S = 600 };

/* Rows of the traces of each build, in order. Traces without times, before clang 11, are one. */
static GPtrArray *builds_by_time(const Rows *compiles) {
    GPtrArray *builds = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    g_autoptr(Rows) in_order = rows_sort(rows_copy(compiles), "start_s");
    bool are_timed =
        has_value(((const Compile *)rows_at(in_order, rows_length(in_order) - 1))->start_s);
    double reached_s = NAN;
    ROWS_FOREACH (const Compile, compile, are_timed ? in_order : compiles) {
        if (!builds->len || (are_timed && compile->start_s > reached_s + PAUSE_BETWEEN_BUILDS_S))
            g_ptr_array_add(builds, rows_new(compiles->schema));
        rows_add(builds->pdata[builds->len - 1], compile);
        reached_s = fmax(reached_s, compile->start_s + compile->duration_s);
    }
    return builds;
}

/* The traces of the objects that one build made. One that the log never names, as of a nested
 * build, counts if it was written at the same time. */
static Rows *traces_of_build(const Rows *steps, GHashTable *trace_of_step, const Rows *unlogged) {
    Rows *traces = rows_new(&compiles_schema);
    ROWS_FOREACH (const BuildStep, step, steps)
        rows_add(traces, g_hash_table_lookup(trace_of_step, step));
    Summary starts = rows_summarise(traces, "start_s");
    ROWS_FOREACH (const Compile, compile, unlogged)
        if (compile->start_s >= starts.min &&
            compile->start_s <= starts.max + PAUSE_BETWEEN_BUILDS_S)
            rows_add(traces, compile);
    return traces;
}

/* Rows of the traces of each build in the folder's ninja log that left some; else by time. */
static GPtrArray *builds_of(const Computation *computation, const char *folder,
                            const Rows *compiles) {
    g_autoptr(GHashTable) by_unit = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (Compile, compile, compiles)
        g_hash_table_insert(by_unit, (gpointer)unit_name(compile->source + strlen(folder)),
                            compile);
    g_autoptr(Rows) all = rows_in(computation->records, &build_steps_schema);
    g_autoptr(Rows) steps = rows_new(all->schema);
    g_autoptr(GHashTable) trace_of_step = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) logged = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (BuildStep, step, all) {
        const char *dot = strrchr(step->output, '.');
        Compile *trace =
            dot ? g_hash_table_lookup(by_unit, intern_n(step->output, dot - step->output)) : NULL;
        if (!trace || folder_of(step->source) != folder)
            continue;
        rows_add(steps, step);
        g_hash_table_insert(trace_of_step, step, trace);
        g_hash_table_add(logged, trace);
    }
    if (!rows_length(steps))
        return builds_by_time(compiles);
    g_autoptr(Rows) unlogged = rows_new(compiles->schema);
    ROWS_FOREACH (const Compile, compile, compiles)
        if (!g_hash_table_contains(logged, compile))
            rows_add(unlogged, compile);
    g_autoptr(GPtrArray) logged_builds = rows_group(steps, "build");
    GPtrArray *builds = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    for (unsigned i = 0; i < logged_builds->len; i++)
        g_ptr_array_add(builds, traces_of_build(logged_builds->pdata[i], trace_of_step, unlogged));
    return builds;
}

/* A ninja log has the better timeline, with the links too; so beside one the traces give none. */
static void add_target(const Computation *computation, const char *folder, const Rows *traces,
                       bool has_ninja_log, GHashTable *details_of) {
    g_autoptr(GPtrArray) builds = builds_of(computation, folder, traces);
    int chosen = chosen_build(computation, builds);
    g_autoptr(Rows) compiles = rows_among(traces, chosen < 0 ? traces : builds->pdata[chosen]);
    const char *source = *folder ? intern_n(folder, strlen(folder) - 1) : ".";
    const char *name = *folder ? intern_printf("%s (clang)", source) : "clang traces";
    g_autoptr(Target) target = target_new(computation, TOOL_CLANG, name, intern(source));
    g_autoptr(Rows) details = rows_new(&compile_details_schema);
    ROWS_FOREACH (const Compile, compile, compiles) {
        const char *unit = unit_name(compile->source + strlen(folder));
        TargetStep *step =
            target_add_step(target, unit, output_directory(unit), compile->duration_s);
        step->frontend_s = compile->frontend_s;
        step->backend_s = compile->backend_s;
        if (!has_ninja_log && rows_length(compiles) > 1) {
            step->start_s = compile->start_s;
            step->end_s = compile->start_s + compile->duration_s;
        }
        const Rows *own = g_hash_table_lookup(details_of, compile->source);
        if (own)
            rows_extend(details, own);
    }
    target->summary.frontend_s = rows_sum(compiles, "frontend_s");
    target->summary.backend_s = rows_sum(compiles, "backend_s");
    target->details = details;
    if (rows_length(compiles) < rows_length(traces)) {
        target_set_build(target, chosen, (double)rows_length(traces));
        diag_note(computation->diagnostics, "clang-other-builds", (Place){source, 0},
                  "%s from another build than the %s, and left out",
                  format_count((double)(rows_length(traces) - rows_length(compiles)), "trace is",
                               "traces are"),
                  target->summary.build);
    }
    target_finish(target);
    add_hotspots(target, details);
}

void build_cost_add_clang_traces(const Computation *computation) {
    g_autoptr(Rows) compiles = rows_in(computation->records, &compiles_schema);
    if (!rows_length(compiles))
        return;
    g_autoptr(Rows) details = rows_in(computation->records, &compile_details_schema);
    g_autoptr(GPtrArray) details_by_unit = rows_group(details, "source");
    g_autoptr(GHashTable) details_of = groups_by_text(details_by_unit, "source");
    g_autoptr(Rows) steps = rows_in(computation->records, &build_steps_schema);
    g_autoptr(GPtrArray) logs = rows_distinct(steps, "source");

    g_autoptr(GPtrArray) by_folder = rows_group_with(compiles, ninja_folder, logs);
    POINTERS_FOREACH (const Rows, members, by_folder) {
        const char *folder = ninja_folder(rows_at(members, 0), logs);
        add_target(computation, folder ? folder : common_folder(members), members, folder != NULL,
                   details_of);
    }
}
