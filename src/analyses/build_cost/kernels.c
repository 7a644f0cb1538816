/* Makes a target of each SoC's kernel records. */
#include "analyses/build_cost/target.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "records/build.h"
#include "table/format.h"

#include <string.h>

enum { MOST_NAMED = 3 };

/* Kernels with the same problem, for one warning at the place of the first. */
typedef struct {
    GPtrArray *units;
    Place place;
} KernelList;

typedef struct {
    Target *target;
    KernelList failed, untimed, unbuilt, unscripted;
} Soc;

static void list_kernel(KernelList *list, const char *unit, Place place) {
    if (!list->units) {
        list->units = g_ptr_array_new();
        list->place = place;
    }
    g_ptr_array_add(list->units, (gpointer)unit);
}

/* Frees the list, and returns its length. */
static double warn_of_kernels(const Target *target, KernelList *list, const char *code,
                              const char *what, const char *hint) {
    g_autoptr(GPtrArray) units = g_steal_pointer(&list->units);
    if (!units)
        return 0;
    diag_warn(target->computation->diagnostics, code, list->place, "%s of %s %s: %s",
              format_count(units->len, "kernel", "kernels"), target->summary.target, what,
              text_list(units, MOST_NAMED))
        ->hint = hint;
    return units->len;
}

static const char *operator_of(const char *op) {
    size_t stem = strlen(op) - (g_str_has_suffix(op, "_apt") ? strlen("_apt") : 0);
    return stem && op[stem] ? intern_n(op, stem) : op;
}

static bool is_listed(const Computation *computation, const char *key, const char *op) {
    const char *const *globs = setting_list(computation->settings, key);
    return text_glob_any(globs, operator_of(op)) ||
           text_glob_any(globs, intern_printf("%s_apt", operator_of(op)));
}

/* In a file the last line counts, and among copies of a file the one that ended last. */
static bool replaces(const KernelBuild *later, const KernelBuild *earlier) {
    return later->place.path == earlier->place.path || !(later->end_s < earlier->end_s);
}

static Rows *latest_builds(const Rows *records) {
    g_autoptr(Rows) sorted = rows_sort(rows_copy(records), "index phase");
    Rows *latest = rows_new(&kernel_builds_schema);
    const KernelBuild *kept = NULL;
    ROWS_FOREACH (const KernelBuild, build, sorted) {
        if (!kept || kept->index != build->index || kept->phase != build->phase)
            rows_add(latest, build);
        else if (replaces(build, kept))
            latest->items->pdata[rows_length(latest) - 1] = (gpointer)build;
        kept = rows_at(latest, rows_length(latest) - 1);
    }
    return latest;
}

/* The set of the rows' indices; the reader keeps them within an int. */
static GHashTable *indices_of(const Rows *rows) {
    GHashTable *indices = g_hash_table_new(NULL, NULL);
    const Column *index = schema_column(rows->schema, "index");
    ROWS_FOREACH (const void, row, rows)
        g_hash_table_add(indices, GINT_TO_POINTER((int)cell_number(row, index)));
    return indices;
}

static const char *unit_name(const char *op, double variants, double index) {
    return intern_printf("%s,%d-%d", operator_of(op), (int)variants, (int)index);
}

static double variants_in_records(const Rows *builds) {
    double variants = 0;
    ROWS_FOREACH (const KernelBuild, build, builds)
        variants = fmax(variants, fmax(build->variants, build->index + 1));
    return variants;
}

static void add_steps(Soc *soc, const char *op, const Rows *builds, GHashTable *scripted) {
    bool is_merged = is_listed(soc->target->computation, "build_cost.merge", op);
    const char *part = operator_of(op);
    unsigned scripts = g_hash_table_size(scripted);
    double variants = scripts ? scripts : variants_in_records(builds);
    ROWS_FOREACH (const KernelBuild, build, builds) {
        const char *shard = unit_name(part, variants, build->index);
        const char *unit = is_merged ? unit_name(part, 1, 0) : shard;
        TargetStep *step = target_add_step(soc->target, unit, part, build->duration_s);
        step->size_bytes = build->size_bytes;
        step->failed = !has_value(build->size_bytes);
        step->start_s = build->start_s;
        step->end_s = build->end_s;
        if (!has_value(build->size_bytes))
            list_kernel(&soc->failed, shard, build->place);
        if (!has_value(build->start_s))
            list_kernel(&soc->untimed, shard, build->place);
        if (scripts && !g_hash_table_contains(scripted, GINT_TO_POINTER((int)build->index)))
            list_kernel(&soc->unscripted, shard, build->place);
    }
}

/* One operator as written, so that `x` and its twin `x_apt` are counted apart. */
static void add_operator(Soc *soc, const char *op, const Rows *records, const Rows *scripts) {
    BuildSummary *summary = &soc->target->summary;
    g_autoptr(Rows) builds = latest_builds(records);
    if (is_listed(soc->target->computation, "build_cost.exclude", op)) {
        summary->excluded += (double)rows_length(builds);
        return;
    }
    summary->rebuilt += (double)(rows_length(records) - rows_length(builds));
    g_autoptr(GHashTable) scripted = indices_of(scripts);
    g_autoptr(GHashTable) seen = indices_of(builds);
    add_steps(soc, op, builds, scripted);
    ROWS_FOREACH (const KernelScript, script, scripts)
        if (g_hash_table_add(seen, GINT_TO_POINTER((int)script->index)))
            list_kernel(&soc->unbuilt, unit_name(op, g_hash_table_size(scripted), script->index),
                        script->place);
}

static void add_operators(Soc *soc, const Rows *records, const Rows *scripts) {
    g_autoptr(GPtrArray) built = rows_group(records, "op");
    g_autoptr(GPtrArray) scripted = rows_group(scripts, "op");
    g_autoptr(GHashTable) unmatched = groups_by_text(scripted, "op");
    g_autoptr(Rows) no_records = rows_new(&kernel_builds_schema);
    g_autoptr(Rows) no_scripts = rows_new(&kernel_scripts_schema);
    for (unsigned i = 0; i < built->len; i++) {
        const char *op = ((const KernelBuild *)rows_at(built->pdata[i], 0))->op;
        const Rows *own = g_hash_table_lookup(unmatched, op);
        add_operator(soc, op, built->pdata[i], own ? own : no_scripts);
        g_hash_table_remove(unmatched, op);
    }
    for (unsigned i = 0; i < scripted->len; i++) {
        const char *op = ((const KernelScript *)rows_at(scripted->pdata[i], 0))->op;
        if (g_hash_table_contains(unmatched, op))
            add_operator(soc, op, no_records, scripted->pdata[i]);
    }
}

static void report_soc(Soc *soc) {
    Target *target = soc->target;
    warn_of_kernels(target, &soc->failed, "compile-failed", "failed to compile",
                    "the time spent counts, but there is no size");
    target->summary.unbuilt = warn_of_kernels(
        target, &soc->unbuilt, "kernel-not-built", "left no record, though a script exists",
        "such a kernel failed or never ran, and no total or group has it");
    warn_of_kernels(target, &soc->unscripted, "kernel-without-script",
                    "left a record but no script",
                    "such a record counts; delete it if an older build left it behind");
    warn_of_kernels(target, &soc->untimed, "kernel-without-times", "had no usable start and end",
                    "without them there is no timeline, busy time or parallelism");
    if (!target->steps->len)
        diag_warn(target->computation->diagnostics, "all-excluded", NOWHERE,
                  "build_cost.exclude leaves no operator of %s", target->summary.target);
}

/* `scripts_in` maps a folder to its scripts. */
static void add_soc(const Computation *computation, const char *name, const Rows *records,
                    GHashTable *scripts_in) {
    const KernelBuild *first = rows_at(records, 0);
    g_autoptr(Target) target = target_new(computation, TOOL_CANN, name, first->folder);
    target->summary.soc = first->soc;
    target->summary.rebuilt = target->summary.excluded = 0;
    g_autoptr(Rows) scripts = rows_new(&kernel_scripts_schema);
    g_autoptr(GPtrArray) folders = rows_distinct(records, "folder");
    for (unsigned i = 0; i < folders->len; i++) {
        const Rows *own = g_hash_table_lookup(scripts_in, folders->pdata[i]);
        if (own)
            rows_extend(scripts, own);
    }
    Soc soc = {.target = target};
    add_operators(&soc, records, scripts);
    report_soc(&soc);
    target_finish(target);
}

static bool folders_overlap(const Rows *records) {
    g_autoptr(GHashTable) folder_of = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const KernelBuild, build, records) {
        const char *key = intern_printf("%s %d %s", operator_of(build->op), (int)build->index,
                                        build->phase ? build->phase : "");
        const char *folder = g_hash_table_lookup(folder_of, key);
        if (folder && folder != build->folder)
            return true;
        g_hash_table_insert(folder_of, (gpointer)key, (gpointer)build->folder);
    }
    return false;
}

/* Folders with different kernels are one build, shared among workers; else they are several. */
static void add_builds_of_soc(const Computation *computation, const Rows *records,
                              GHashTable *scripts_in) {
    const char *soc = ((const KernelBuild *)rows_at(records, 0))->soc;
    g_autoptr(GPtrArray) labels = rows_distinct(records, "folder");
    if (labels->len == 1 || !folders_overlap(records)) {
        add_soc(computation, soc, records, scripts_in);
        return;
    }
    paths_to_labels((const char **)labels->pdata, labels->len);
    g_autoptr(GPtrArray) folders = rows_group(records, "folder");
    for (unsigned i = 0; i < folders->len; i++)
        add_soc(computation, intern_printf("%s (%s)", soc, (const char *)labels->pdata[i]),
                folders->pdata[i], scripts_in);
}

static void warn_of_unused_scripts(const Computation *computation, const Rows *records,
                                   const GPtrArray *script_folders) {
    g_autoptr(GHashTable) built = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const KernelBuild, build, records)
        g_hash_table_add(built, (gpointer)build->folder);
    POINTERS_FOREACH (const Rows, scripts, script_folders) {
        const char *folder = ((const KernelScript *)rows_at(scripts, 0))->folder;
        if (!g_hash_table_contains(built, folder))
            diag_warn(computation->diagnostics, "kernel-not-built", (Place){folder, 0},
                      "this folder has %s but no usable record",
                      format_count((double)rows_length(scripts), "build script", "build scripts"));
    }
}

/* SoCs are independent, so each is computed into results of its own, on any thread. */
typedef struct {
    Computation computation;
    const Rows *records;
    GHashTable *scripts_in;
} SocJob;

static void run_soc_job(void *jobs, size_t index) {
    const SocJob *job = (const SocJob *)jobs + index;
    add_builds_of_soc(&job->computation, job->records, job->scripts_in);
}

static void add_socs(const Computation *computation, const GPtrArray *socs,
                     GHashTable *scripts_in) {
    g_autofree SocJob *jobs = g_new(SocJob, socs->len);
    for (unsigned i = 0; i < socs->len; i++) {
        jobs[i] = (SocJob){
            .computation = *computation, .records = socs->pdata[i], .scripts_in = scripts_in};
        jobs[i].computation.results = dataset_new();
        jobs[i].computation.diagnostics = diag_new();
        jobs[i].computation.diagnostics->topic = computation->diagnostics->topic;
    }
    parallel_for(socs->len, computation->threads, run_soc_job, jobs);
    for (unsigned i = 0; i < socs->len; i++) {
        g_autoptr(Dataset) results = jobs[i].computation.results;
        g_autoptr(Diagnostics) diagnostics = jobs[i].computation.diagnostics;
        dataset_absorb(computation->results, results);
        diag_append(computation->diagnostics, diagnostics);
    }
}

void build_cost_add_kernels(const Computation *computation) {
    g_autoptr(Rows) records =
        rows_sort(rows_in(computation->records, &kernel_builds_schema), "soc");
    g_autoptr(Rows) scripts = rows_in(computation->records, &kernel_scripts_schema);
    g_autoptr(GPtrArray) script_folders = rows_group(scripts, "folder");
    g_autoptr(GHashTable) scripts_in = groups_by_text(script_folders, "folder");
    g_autoptr(GPtrArray) socs = rows_group(records, "soc");
    add_socs(computation, socs, scripts_in);
    warn_of_unused_scripts(computation, records, script_folders);
}
