/* ops.signpost, ops.until and ops.occurrence. */
#include "analyses/ops/profile.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_LISTED = 40 };

typedef struct {
    const char *signpost, *until; /* either may be NULL */
    double occurrence;
} Selection;

/* The index of the nth marker called `name`, from index `from` on; else the number of markers. */
static guint find_marker(const OpProfile *profile, const char *name, double nth, guint from) {
    guint i = from;
    for (double seen = 0; i < profile->markers->len; i++) {
        seen += text_equal(g_array_index(profile->markers, OpMarker, i).event->name, name);
        if (seen == nth)
            break;
    }
    return i;
}

static const OpMarker *marker_at(const OpProfile *profile, guint index) {
    return index < profile->markers->len ? &g_array_index(profile->markers, OpMarker, index) : NULL;
}

/* Narrows the profile to the selected ops. Returns NULL, or why it cannot. */
static const char *select_ops(OpProfile *profile, const Selection *selection) {
    const OpMarker *start = NULL;
    guint next = 0;
    if (selection->signpost) {
        next = find_marker(profile, selection->signpost, selection->occurrence, 0);
        start = marker_at(profile, next++);
        if (!start && marker_at(profile, find_marker(profile, selection->signpost, 1, 0)))
            return intern_printf("the signpost '%s' does not occur %s times", selection->signpost,
                                 format_integer(selection->occurrence));
        if (!start)
            return intern_printf("there is no signpost '%s'", selection->signpost);
    }
    const OpMarker *stop = marker_at(
        profile, selection->until ? find_marker(profile, selection->until, 1, next) : next);
    if (selection->until && !stop)
        return intern_printf("there is no signpost '%s' to end at", selection->until);
    if (start) {
        profile->first = start->first;
        profile->first_line = start->event->line;
        profile->summary.signpost = start->event->name;
    }
    if (start && !selection->until && start->event->kind == EVENT_ANNOTATION) {
        profile->end = start->end;
    } else if (stop) {
        profile->end = stop->first;
        profile->end_line = stop->event->line;
    }
    return NULL;
}

/* The distinct names of the profiles' markers, quoted and listed; NULL when there are none. */
static const char *list_markers(OpProfile *const *profiles, guint count) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++)
        ARRAY_FOREACH (const OpMarker, marker, profiles[i]->markers)
            if (g_hash_table_add(seen, (gpointer)marker->event->name))
                g_ptr_array_add(
                    names, (gpointer)intern_printf("'%s'", text_shorten(marker->event->name, 80)));
    return names->len ? text_list(names, MOST_LISTED) : NULL;
}

static void note_unused_signposts(OpProfile *profile) {
    const char *names = list_markers(&profile, 1);
    if (names)
        diag_note(profile->computation->diagnostics, "op-unused-signposts",
                  profile_place(profile, 0), "the total ignores the signposts %s", names)
            ->hint = "ops.signpost (--signpost) counts only the ops after one";
}

static void report_unknown_signpost(const Computation *computation, const GPtrArray *profiles,
                                    const char *fault) {
    const char *known = list_markers((OpProfile *const *)profiles->pdata, profiles->len);
    const char *choices =
        known ? intern_printf("the signposts are %s", known) : "no profile has any signpost";
    diag_usage(computation->diagnostics, "op-unknown-signpost",
               setting_place(computation->settings, "ops.signpost"), "%s; %s", fault, choices);
}

static bool could_have_signposts(const OpProfile *profile) {
    return profile->capture->in_lockstep || profile->markers->len ||
           text_equal(profile->capture->profiler, "PyTorch");
}

bool profiles_select(const Computation *computation, GPtrArray *profiles) {
    Selection selection = {.signpost = setting_text(computation->settings, "ops.signpost"),
                           .until = setting_text(computation->settings, "ops.until"),
                           .occurrence = setting_number(computation->settings, "ops.occurrence")};
    if (!selection.signpost && !selection.until) {
        for (guint i = 0; i < profiles->len; i++)
            note_unused_signposts(profiles->pdata[i]);
        return true;
    }
    g_autoptr(Diagnostics) problems = diag_new();
    problems->topic = computation->diagnostics->topic;
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    const char *fault = NULL;
    POINTERS_FOREACH (OpProfile, profile, profiles) {
        const char *problem = select_ops(profile, &selection);
        if (!problem)
            continue;
        if (!fault || profile->markers->len)
            fault = problem;
        if (could_have_signposts(profile)) {
            g_ptr_array_add(lacking, profile);
            diag_warn(problems, "op-no-signpost", profile_place(profile, 0),
                      "%s, so this profile is left out", problem);
        } else {
            diag_note(problems, "op-no-signpost", profile_place(profile, 0),
                      "%s marks no regions, so this is a profile of the whole program",
                      profile->capture->profiler);
        }
    }
    if (problems->items->len == profiles->len) {
        report_unknown_signpost(computation, profiles, fault);
        return false;
    }
    diag_append(computation->diagnostics, problems);
    for (guint i = 0; i < lacking->len; i++)
        g_ptr_array_remove(profiles, lacking->pdata[i]);
    return true;
}
