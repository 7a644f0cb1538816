/* Makes a target of each profile in a folder of cargo's timings, which holds a page a build. */
#include "analyses/build_cost/target.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/build.h"

static void add_units(Target *target, const Rows *units, bool ran_together) {
    ROWS_FOREACH (const CargoUnit, unit, units) {
        TargetStep *step = target_add_step(target, unit->name, unit->crate, unit->duration_s);
        step->file_type = unit->kind;
        step->frontend_s = unit->frontend_s;
        step->backend_s = unit->duration_s - unit->frontend_s;
        if (ran_together) {
            step->start_s = unit->start_s;
            step->end_s = unit->start_s + unit->duration_s;
        }
    }
}

/* Each unit from the last build that had it. One build may have a name twice, when a crate is
 * compiled both for build scripts and for the program. */
static Rows *latest_units(const Rows *builds, GHashTable *units_of) {
    Rows *latest = rows_new(&cargo_units_schema);
    g_autoptr(GHashTable) last_source = g_hash_table_new(NULL, NULL);
    for (size_t i = rows_length(builds); i-- > 0;) {
        const CargoBuild *build = rows_at(builds, i);
        const Rows *units = g_hash_table_lookup(units_of, build->source);
        ROWS_FOREACH (const CargoUnit, unit, units) {
            if (!g_hash_table_contains(last_source, unit->name))
                g_hash_table_insert(last_source, (gpointer)unit->name, (gpointer)unit->source);
            if (g_hash_table_lookup(last_source, unit->name) == unit->source)
                rows_add(latest, unit);
        }
    }
    return latest;
}

/* `builds` are in the order in which they ran. */
static void add_target(const Computation *computation, const char *name, const Rows *builds,
                       GHashTable *units_of) {
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    ROWS_FOREACH (const CargoBuild, build, builds)
        g_ptr_array_add(pages, g_hash_table_lookup(units_of, build->source));
    int chosen = chosen_build(computation, pages);
    const CargoBuild *build = rows_at(builds, chosen < 0 ? pages->len - 1 : (unsigned)chosen);
    g_autoptr(Rows) units =
        chosen < 0 ? latest_units(builds, units_of) : rows_copy(pages->pdata[chosen]);
    g_autoptr(Target) target = target_new(computation, TOOL_CARGO, name, build->log);
    target->summary.profile = build->profile;
    target->is_incomplete = build->failed == 1;
    add_units(target, units, !rows_vary(units, "source"));
    if (target->is_incomplete)
        diag_warn(computation->diagnostics, "compile-failed", (Place){build->source, 0},
                  "this build stopped at an error, so its total is too low");
    target_set_build(target, chosen, target->is_incomplete ? NAN : build->known_units);
    target_finish(target);
}

void build_cost_add_cargo_builds(const Computation *computation) {
    g_autoptr(Rows) units = rows_in(computation->records, &cargo_units_schema);
    g_autoptr(GPtrArray) pages = rows_group(units, "source");
    g_autoptr(GHashTable) units_of = groups_by_text(pages, "source");
    g_autoptr(Rows) builds = rows_in(computation->records, &cargo_builds_schema);
    g_autoptr(GPtrArray) logs = rows_group(rows_sort(builds, "log started"), "log");
    for (unsigned i = 0; i < logs->len; i++) {
        g_autoptr(GPtrArray) profiles = rows_group(logs->pdata[i], "profile");
        for (unsigned k = 0; k < profiles->len; k++) {
            const CargoBuild *first = rows_at(profiles->pdata[k], 0);
            const char *name = text_is_one_of(first->log, "|.") ? first->source : first->log;
            if (profiles->len > 1 && first->profile)
                name = intern_printf("%s (%s)", name, first->profile);
            add_target(computation, name, profiles->pdata[k], units_of);
        }
    }
}
