#include "analyses/roofline/machines.h"

#include "base/intern.h"
#include "base/number.h"
#include "records/kernels.h"
#include "table/format.h"

#include <string.h>

/* Whether a folder of `path`, or a word of its file's name, is `word`. */
static bool path_names(const char *path, const char *word) {
    size_t length = strlen(word);
    for (const char *at = path; length && (at = strstr(at, word)); at++)
        if ((at == path || strchr("/._-", at[-1])) && at[length] && strchr("/._-", at[length]))
            return true;
    return false;
}

static const char *arch_of(const RooflineMachine *machine, const GPtrArray *archs) {
    if (!machine->source)
        return NULL;
    const char *longest = NULL;
    for (unsigned i = 0; i < archs->len; i++)
        if (path_names(machine->source, archs->pdata[i]) &&
            (!longest || strlen(archs->pdata[i]) > strlen(longest)))
            longest = archs->pdata[i];
    return longest;
}

static void machine_free(gpointer data) {
    RooflineMachine *machine = data;
    rows_free(machine->compute);
    rows_free(machine->memory);
    g_free(machine);
}

static void check_named_machine(const Computation *computation, const GPtrArray *names) {
    const char *named = setting_text(computation->settings, "roofline.machine");
    if (named && !text_is_among(named, names))
        diag_warn(computation->diagnostics, "unknown-machine",
                  setting_place(computation->settings, "roofline.machine"),
                  "roofline.machine names %s, but there are ceilings for %s", named,
                  names->len ? text_list(names, 6) : "no machine");
}

/* Files have their sweeps' best bandwidth at any count, so only the configuration goes by count. */
static double strength(const RooflineMachine *machine) {
    return machine->source ? rows_sum(machine->memory, "per_second") : machine->threads;
}

static void mark_outdone(const GPtrArray *machines) {
    for (unsigned i = 0; i < machines->len; i++) {
        RooflineMachine *machine = machines->pdata[i];
        for (unsigned k = 0; k < machines->len && machine->threads > 0; k++) {
            const RooflineMachine *other = machines->pdata[k];
            bool is_ahead = strength(other) > strength(machine) ||
                            (strength(other) == strength(machine) && k < i);
            machine->is_outdone |= is_ahead && other->threads != machine->threads &&
                                   other->source == machine->source && other->arch == machine->arch;
        }
    }
}

GPtrArray *machines_new(const Computation *computation, const Rows *points) {
    g_autoptr(Rows) roofs = rows_in(computation->results, &roofline_roofs_schema);
    /* forms_roof is missing where a machine's ceilings have no measure in common. */
    g_autoptr(GPtrArray) groups = rows_group(rows_keep_present(roofs, "forms_roof"), "machine");
    g_autoptr(GPtrArray) archs = rows_distinct(points, "arch");
    GPtrArray *machines = g_ptr_array_new_with_free_func(machine_free);
    for (unsigned i = 0; i < groups->len; i++) {
        const RooflineRoof *first = rows_at(groups->pdata[i], 0);
        RooflineMachine *machine = g_new(RooflineMachine, 1);
        *machine = (RooflineMachine){
            .name = first->machine,
            .source = first->source,
            .tool = first->tool,
            .processor = first->processor,
            .threads = first->threads,
            .compute = rows_keep_text(rows_copy(groups->pdata[i]), "kind", "compute"),
            .memory = rows_keep_text(rows_copy(groups->pdata[i]), "kind", "memory"),
        };
        machine->arch = first->arch ? first->arch : arch_of(machine, archs);
        g_ptr_array_add(machines, machine);
    }
    mark_outdone(machines);
    g_autoptr(GPtrArray) names = rows_distinct(roofs, "machine");
    check_named_machine(computation, names);
    return machines;
}

double ceiling_for_point(const RooflineRoof *roof, const RooflinePoint *point) {
    if (!roof)
        return NAN;
    double clock_ghz = ratio(point->cycles, point->seconds) / 1e9;
    if (is_by_cycle(point))
        return has_value(roof->per_cycle) ? roof->per_cycle : ratio(roof->per_second, clock_ghz);
    return has_value(roof->per_second) ? roof->per_second : roof->per_cycle * clock_ghz;
}

static int shared_folders(const char *a, const char *b) {
    int count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

static bool conflict(const char *a, const char *b) {
    return a && b && !text_equal(a, b);
}

/* A point without a count of threads takes the best of a machine's counts. */
static bool serves_threads(const RooflineMachine *machine, const RooflinePoint *point) {
    if (!has_value(point->threads))
        return !machine->is_outdone;
    return machine->threads == 0 || machine->threads == point->threads;
}

/* How well a machine suits a point; 0 for not at all. */
static int suitability(const RooflineMachine *machine, const RooflinePoint *point,
                       const char *named) {
    /* Each outweighs all below it; the least is the number of folders that the files share. */
    enum {
        NAMED = 1 << 20,
        SAME_FILE = 1 << 19,
        NOT_STREAM = 1 << 18,
        FROM_A_FILE = 1 << 17,
        SAME_ARCH = 1 << 16,
        SAME_THREADS = 1 << 15,
    };
    bool is_named = text_equal(machine->name, named);
    bool is_same_file = machine->source && text_equal(machine->source, point->source);
    bool is_other_profile = text_equal(machine->tool, TOOL_NSIGHT_COMPUTE) && !is_same_file;
    if (conflict(machine->arch, point->arch))
        return 0;
    if (!is_named && (is_other_profile || conflict(machine->processor, point->processor)))
        return 0;
    int score = 1;
    if (is_named)
        score += NAMED;
    if (is_same_file)
        score += SAME_FILE;
    if (!text_equal(machine->tool, TOOL_STREAM))
        score += NOT_STREAM;
    if (machine->source)
        score += FROM_A_FILE + shared_folders(machine->source, point->place.path);
    if (machine->arch && point->arch)
        score += SAME_ARCH;
    if (machine->threads == point->threads)
        score += SAME_THREADS;
    return score;
}

static void warn_of_no_clock(const Computation *computation, const RooflineMachine *machine,
                             const RooflinePoint *point) {
    bool by_cycle = is_by_cycle(point);
    const char *points = point->arch ? intern_printf("points on %s", point->arch) : "points";
    diag_warn(computation->diagnostics, "no-clock", (Place){point->source, 0},
              "%s are timed in %s, but the ceilings of %s are per %s, so they have no roof", points,
              by_cycle ? "cycles" : "seconds", machine->name, by_cycle ? "second" : "cycle")
        ->hint = "set roofline.clock_ghz";
}

static void warn_if_shared(const Computation *computation, RooflineMachine *machine,
                           const char *arch) {
    if (!machine->source || machine->arch || !arch ||
        setting_is(computation->settings, "roofline.machine", machine->name))
        return;
    if (machine->last_arch && !text_equal(machine->last_arch, arch))
        diag_warn(computation->diagnostics, "which-machine", (Place){machine->source, 0},
                  "these ceilings are used for both %s and %s", machine->last_arch, arch)
            ->hint = "name the file after its architecture, or confirm it with roofline.machine";
    machine->last_arch = arch;
}

static bool is_in_measure_of(const RooflineMachine *machine, const RooflinePoint *point) {
    const Rows *roofs = rows_length(machine->compute) ? machine->compute : machine->memory;
    return has_value(ceiling_for_point(rows_at(roofs, 0), point));
}

/* NULL when none suits, or when two suit equally. */
static const RooflineMachine *choose_best(const Computation *computation, const GPtrArray *machines,
                                          const RooflinePoint *point) {
    const char *named = setting_text(computation->settings, "roofline.machine");
    RooflineMachine *best = NULL, *tied = NULL, *in_other_measure = NULL, *for_other_threads = NULL;
    int best_score = 0;
    POINTERS_FOREACH (RooflineMachine, machine, machines) {
        int score = suitability(machine, point, named);
        if (!score || score < best_score)
            continue;
        if (!serves_threads(machine, point) && !text_equal(machine->name, named)) {
            for_other_threads = machine;
        } else if (!is_in_measure_of(machine, point)) {
            in_other_measure = machine;
        } else if (score == best_score) {
            tied = machine;
        } else {
            best = machine;
            best_score = score;
            tied = NULL;
        }
    }
    if (tied) {
        diag_warn(computation->diagnostics, "which-machine", (Place){point->source, 0},
                  "the ceilings of both %s and %s could apply to %s, so neither does", best->name,
                  tied->name, point->arch ? point->arch : "these points")
            ->hint = "choose with roofline.machine, or name each file after its architecture";
        return NULL;
    }
    if (best)
        warn_if_shared(computation, best, point->arch);
    else if (in_other_measure)
        warn_of_no_clock(computation, in_other_measure, point);
    else if (for_other_threads && has_value(point->threads))
        diag_warn(computation->diagnostics, "other-threads", (Place){point->source, 0},
                  "the ceilings of %s are for %s, so they are no roof for kernels on %s",
                  for_other_threads->name,
                  format_count(for_other_threads->threads, "thread", "threads"),
                  format_integer(point->threads))
            ->hint = "add ceilings for that count, or apply these with roofline.machine";
    return best;
}

/* Whether a machine's ceilings may be only part of its roof, and so be joined with another's. */
static bool may_be_partial(const RooflineMachine *machine) {
    return text_equal(machine->tool, TOOL_STREAM) || text_equal(machine->tool, TOOL_NSIGHT_COMPUTE);
}

MachineChoice machines_choose(const Computation *computation, const GPtrArray *machines,
                              const RooflinePoint *point) {
    const RooflineMachine *best = choose_best(computation, machines, point);
    if (!best)
        return (MachineChoice){0};
    bool has_compute = rows_length(best->compute) > 0;
    if (has_compute && rows_length(best->memory))
        return (MachineChoice){.compute = best, .memory = best};
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    POINTERS_FOREACH (RooflineMachine, other, machines) {
        bool has_the_rest = rows_length(has_compute ? other->memory : other->compute) > 0;
        if (has_the_rest && (may_be_partial(best) || may_be_partial(other)))
            g_ptr_array_add(others, other);
    }
    const RooflineMachine *rest = choose_best(computation, others, point);
    if (has_compute)
        return (MachineChoice){.compute = best, .memory = rest};
    return (MachineChoice){.compute = rest, .memory = best};
}
