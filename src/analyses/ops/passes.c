/* Decides what each selected op weighs in the totals: trace replays are iterations of the same
 * work, so they are averaged, and skipped ops weigh nothing. */
#include "analyses/ops/profile.h"

#include "base/number.h"
#include "table/format.h"

static int compare_replays(gconstpointer first, gconstpointer second) {
    return compare_passes((*(Op *const *)first)->first, (*(Op *const *)second)->first);
}

/* A pass for each replay, in the order of traces and replays. */
static void split_replays(OpProfile *profile) {
    g_autoptr(GPtrArray) ops = g_ptr_array_new();
    for (Op *op = selection_start(profile); op < selection_end(profile); op++)
        if (op->first->launch->replay != NOT_REPLAYED)
            g_ptr_array_add(ops, op);
    g_ptr_array_sort(ops, compare_replays);
    Pass *pass = NULL;
    for (guint i = 0; i < ops->len; i++) {
        const OpEvent *event = ((const Op *)ops->pdata[i])->first;
        if (!pass || pass->trace != event->launch->trace || pass->replay != event->launch->replay)
            pass = array_push(profile->passes, &(Pass){.ops = g_ptr_array_new(),
                                                       .trace = event->launch->trace,
                                                       .replay = event->launch->replay});
        g_ptr_array_add(pass->ops, ops->pdata[i]);
    }
}

/* Signposts around single replays mark one iteration, with whatever ran beside the traces. */
static bool averages_replays(const OpProfile *profile) {
    bool repeats = false;
    for (guint i = 1; i < profile->passes->len; i++)
        repeats |= g_array_index(profile->passes, Pass, i).trace ==
                   g_array_index(profile->passes, Pass, i - 1).trace;
    return profile->passes->len && (repeats || !profile->summary.signpost) &&
           setting_is(profile->computation->settings, "ops.replays", "mean");
}

static void make_one_pass(OpProfile *profile) {
    g_array_set_size(profile->passes, 0);
    Pass *pass = array_push(profile->passes, &(Pass){.ops = g_ptr_array_new(),
                                                     .trace = NOT_REPLAYED,
                                                     .replay = NOT_REPLAYED,
                                                     .weight = 1});
    for (Op *op = selection_start(profile); op < selection_end(profile); op++)
        g_ptr_array_add(pass->ops, op);
}

static guint timed_ops(const Pass *pass) {
    guint count = 0;
    for (guint i = 0; i < pass->ops->len; i++)
        count += has_value(((const Op *)pass->ops->pdata[i])->time_ns);
    return count;
}

/* A trace always runs the same ops, so a replay with fewer has lost rows and would lower the mean.
 * Returns how many replays are whole. */
static guint weigh_trace(const OpProfile *profile, Pass *replays, guint count) {
    guint most = 0, whole = 0;
    for (guint i = 0; i < count; i++)
        most = MAX(most, timed_ops(&replays[i]));
    for (guint i = 0; i < count; i++)
        whole += timed_ops(&replays[i]) == most;
    for (guint i = 0, iteration = 0; i < count; i++) {
        if (timed_ops(&replays[i]) == most) {
            replays[i].weight = 1.0 / whole;
            replays[i].iteration = iteration++;
        }
    }
    if (whole < count)
        diag_warn(profile->computation->diagnostics, "op-incomplete-replay",
                  profile_place(profile, 0),
                  "the mean of trace %d leaves out %s with fewer than its %u timed ops",
                  replays->trace, format_count(count - whole, "replay", "replays"), most);
    return whole;
}

static void weigh_replays(OpProfile *profile) {
    Pass *passes = &g_array_index(profile->passes, Pass, 0);
    guint least = G_MAXUINT, most = 0, traces = 0;
    for (guint start = 0, end = 1; start < profile->passes->len; end++) {
        if (end < profile->passes->len && passes[end].trace == passes[start].trace)
            continue;
        guint whole = weigh_trace(profile, passes + start, end - start);
        least = MIN(least, whole);
        most = MAX(most, whole);
        traces++;
        start = end;
    }
    profile->iterations = least == most ? most : 0;
    profile->summary.replays = most;
    if (traces > 1)
        diag_add(profile->computation->diagnostics,
                 least == most ? SEVERITY_NOTE : SEVERITY_WARNING, "op-several-traces",
                 profile_place(profile, 0), "the total is one mean replay of each of %u traces%s",
                 traces, least == most ? "" : ", which were not replayed equally often")
            ->hint = "if they are not parts of one iteration, choose one with ops.signpost";
}

static void leave_out_unreplayed(OpProfile *profile) {
    profile->summary.unreplayed_ops = 0;
    for (Op *op = selection_start(profile); op < selection_end(profile); op++) {
        if (op->first->launch->replay == NOT_REPLAYED) {
            op->left_out = LEFT_OUT_NOT_REPLAYED;
            profile->summary.unreplayed_ops++;
        }
    }
    if (profile->summary.unreplayed_ops > 0)
        diag_note(profile->computation->diagnostics, "op-not-replayed", profile_place(profile, 0),
                  "the total is the mean trace replay, without the %s outside the replays",
                  format_count(profile->summary.unreplayed_ops, "op", "ops"))
            ->hint = "set ops.replays to sum to add up everything";
}

static void weigh_ops(OpProfile *profile, Pass *pass) {
    const Settings *settings = profile->computation->settings;
    double first = setting_number(settings, "ops.skip_first"),
           end = pass->ops->len - setting_number(settings, "ops.skip_last");
    OpSummary *summary = &profile->summary;
    guint kept = 0;
    for (guint i = 0; i < pass->ops->len; i++) {
        Op *op = pass->ops->pdata[i];
        if (i >= first && i < end) {
            pass->ops->pdata[kept++] = op;
        } else {
            op->left_out = i < first ? LEFT_OUT_FIRST : LEFT_OUT_LAST;
            summary->skipped_ops = add_present(summary->skipped_ops, pass->weight);
            summary->skipped_us =
                add_present(summary->skipped_us, pass->weight * op->time_ns / 1e3);
        }
        if (pass->weight == 0)
            op->left_out = LEFT_OUT_INCOMPLETE;
    }
    g_ptr_array_set_size(pass->ops, (gint)kept);
}

void profile_weigh(OpProfile *profile) {
    split_replays(profile);
    if (averages_replays(profile)) {
        weigh_replays(profile);
        leave_out_unreplayed(profile);
    } else {
        make_one_pass(profile);
    }
    ARRAY_FOREACH (Pass, pass, profile->passes)
        weigh_ops(profile, pass);
    profile->summary.skipped_ops = round(profile->summary.skipped_ops);
}
