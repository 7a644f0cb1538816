/* Chooses each point's machine, and places the point under that machine's roof. */
#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *source;                 /* its ERT file; NULL when it is configured */
    const char *arch;                   /* the only architecture that it serves, or NULL */
    const RooflineRoof *peak, *slowest; /* either may be NULL */
    const char *last_arch;              /* the last that it served without being tied to it */
} Machine;

/* Whether a folder of `path`, or a word of its file's name, is `word`. */
static bool path_names(const char *path, const char *word) {
    size_t length = strlen(word);
    for (const char *at = path; length && (at = strstr(at, word)); at++)
        if ((at == path || strchr("/._-", at[-1])) && at[length] && strchr("/._-", at[length]))
            return true;
    return false;
}

static const char *arch_of(const Machine *machine, const GPtrArray *archs) {
    if (!machine->source)
        return text_equal(machine->name, ANY_MACHINE) ? NULL : machine->name;
    const char *longest = NULL;
    for (unsigned i = 0; i < archs->len; i++)
        if (path_names(machine->source, archs->pdata[i]) &&
            (!longest || strlen(archs->pdata[i]) > strlen(longest)))
            longest = archs->pdata[i];
    return longest;
}

static GArray *list_machines(const Dataset *results, const Rows *points) {
    g_autoptr(Rows) roofs = rows_in(results, &roofline_roofs_schema);
    g_autoptr(GPtrArray) groups = rows_group(rows_keep_number(roofs, "forms_roof", 1), "machine");
    g_autoptr(GPtrArray) archs = rows_distinct(points, "arch");
    GArray *machines = array_new(Machine);
    for (unsigned i = 0; i < groups->len; i++) {
        Machine machine = {0};
        ROWS_FOREACH (const RooflineRoof, roof, (const Rows *)groups->pdata[i]) {
            machine.name = roof->machine;
            machine.source = roof->source;
            *(is_compute(roof) ? &machine.peak : &machine.slowest) = roof;
        }
        machine.arch = arch_of(&machine, archs);
        array_push(machines, &machine);
    }
    return machines;
}

/* A ceiling in the measure of `point`; if that is unknown, through the point's own clock rate. */
static double height(const RooflineRoof *roof, const RooflinePoint *point) {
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

/* How well a machine suits a point; 0 for not at all. Being named counts most, then being
 * measured, then serving the point's architecture, then lying near its file. */
static int suitability(const Machine *machine, const RooflinePoint *point, const char *named) {
    enum { OWN_ARCH = 1 << 16, MEASURED = 1 << 17, NAMED = 1 << 18 };
    if (machine->arch && point->arch && !text_equal(machine->arch, point->arch))
        return 0;
    return 1 + (text_equal(machine->name, named) ? NAMED : 0) +
           (machine->arch && point->arch ? OWN_ARCH : 0) +
           (machine->source ? MEASURED + shared_folders(machine->source, point->place.path) : 0);
}

static void warn_of_no_clock(const Computation *computation, const Machine *machine,
                             const RooflinePoint *point) {
    bool by_cycle = is_by_cycle(point);
    diag_warn(computation->diagnostics, "no-clock", (Place){point->source, 0},
              "points%s%s are timed in %s, but the ceilings of %s are by the %s, so they have no "
              "roof",
              point->arch ? " on " : "", point->arch ? point->arch : "",
              by_cycle ? "cycles" : "seconds", machine->name, by_cycle ? "second" : "cycle")
        ->hint = "set roofline.clock_ghz";
}

/* NULL when none suits, or when two suit equally. */
static Machine *choose_machine(const Computation *computation, const GArray *machines,
                               const RooflinePoint *point) {
    const char *named = setting_text(computation->settings, "roofline.machine");
    Machine *best = NULL, *rival = NULL, *other_measure = NULL;
    int best_score = 0;
    ARRAY_FOREACH (Machine, machine, machines) {
        int score = suitability(machine, point, named);
        if (!score || score < best_score)
            continue;
        if (!has_value(height(machine->peak ? machine->peak : machine->slowest, point))) {
            other_measure = machine;
            continue;
        }
        rival = score == best_score ? machine : NULL;
        best = rival ? best : machine;
        best_score = score;
    }
    if (rival)
        diag_warn(computation->diagnostics, "which-machine", (Place){point->source, 0},
                  "the ceilings of both %s and %s could apply to %s, so neither does", best->name,
                  rival->name, point->arch ? point->arch : "these points")
            ->hint = "choose with roofline.machine, or name each ERT file after its architecture";
    else if (!best && other_measure)
        warn_of_no_clock(computation, other_measure, point);
    return rival ? NULL : best;
}

static void warn_if_shared(const Computation *computation, Machine *machine, const char *arch) {
    if (!machine->source || machine->arch || !arch ||
        setting_is(computation->settings, "roofline.machine", machine->name))
        return;
    if (machine->last_arch && !text_equal(machine->last_arch, arch))
        diag_warn(computation->diagnostics, "which-machine", (Place){machine->source, 0},
                  "these ceilings are used for both %s and %s", machine->last_arch, arch)
            ->hint = "name the file after its architecture, or confirm it with roofline.machine";
    machine->last_arch = arch;
}

static void place(RooflinePoint *point, const Machine *machine) {
    double peak = height(machine->peak, point);
    double slope = point->intensity * height(machine->slowest, point);
    point->machine = machine->name;
    point->peak_pct = 100 * ratio(point->performance, peak);
    if (has_value(point->performance) && has_value(fmin(peak, slope)))
        point->above_roof = point->performance > fmin(peak, slope) * (1 + 1e-9);
    if (!has_value(peak) || !has_value(slope))
        return;
    point->roof = fmin(peak, slope);
    point->roof_pct = 100 * ratio(point->performance, point->roof);
    point->bound = slope < peak ? "memory" : "compute";
}

static void warn_of_points_above(const Computation *computation, const Rows *points) {
    g_autoptr(Rows) above = rows_keep_number(rows_copy(points), "above_roof", 1);
    g_autoptr(GPtrArray) variants = rows_group(rows_sort(above, "-roof_pct"), "arch label");
    for (unsigned i = 0; i < variants->len; i++) {
        const RooflinePoint *highest = rows_at(variants->pdata[i], 0);
        double others = (double)rows_length(variants->pdata[i]) - 1;
        diag_warn(computation->diagnostics, "above-roof", highest->place,
                  "%s is above its roof%s%s: %s", roofline_describe(highest, highest->label),
                  has_value(highest->roof_pct)
                      ? intern_printf(", at %s of it", format_quantity(highest->roof_pct, "%"))
                      : "",
                  others > 0 ? intern_printf(", like %s",
                                             format_count(others, "other size", "other sizes"))
                             : "",
                  highest->peak_pct > 100 ? "a count or the compute ceiling is wrong"
                                          : "it ran from cache, or a count is wrong");
    }
}

static void check_named_machine(const Computation *computation, const GArray *machines) {
    const char *named = setting_text(computation->settings, "roofline.machine");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const Machine, machine, machines)
        g_ptr_array_add(names, (gpointer)machine->name);
    if (named && !text_is_among(named, names))
        diag_warn(computation->diagnostics, "unknown-machine",
                  setting_place(computation->settings, "roofline.machine"),
                  "roofline.machine names %s, but there are ceilings for %s", named,
                  names->len ? text_list(names, 6) : "no machine");
}

void roofline_place_points(const Computation *computation, const Rows *points) {
    g_autoptr(GArray) machines = list_machines(computation->results, points);
    check_named_machine(computation, machines);
    g_autoptr(Rows) rated = rows_keep_present(rows_copy(points), "performance");
    g_autoptr(GPtrArray) groups = rows_group(rated, "arch source unit");
    for (unsigned i = 0; i < groups->len; i++) {
        const RooflinePoint *first = rows_at(groups->pdata[i], 0);
        Machine *machine = choose_machine(computation, machines, first);
        if (!machine)
            continue;
        warn_if_shared(computation, machine, first->arch);
        ROWS_FOREACH (RooflinePoint, point, (const Rows *)groups->pdata[i])
            place(point, machine);
    }
    if (!machines->len && rows_length(rated))
        diag_note(computation->diagnostics, "no-ceilings", NOWHERE,
                  "there are no ceilings, so the points are drawn without a roof")
            ->hint = "set roofline.roofs, or add the Empirical Roofline Toolkit's roofline.json";
    warn_of_points_above(computation, points);
}
