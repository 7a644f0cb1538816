/* A profile's totals, its replays, and the rates that follow from them. */
#include "analyses/ops/profile.h"

#include "base/number.h"

typedef struct {
    double ops, time_ns, firmware_ns, kernel_ns, gap_ns, compiled;
} Sums;

#define NO_SUMS                                                                                    \
    ((Sums){.ops = 0,                                                                              \
            .time_ns = NAN,                                                                        \
            .firmware_ns = NAN,                                                                    \
            .kernel_ns = NAN,                                                                      \
            .gap_ns = NAN,                                                                         \
            .compiled = 0})

static void add_sums(Sums *sums, const Sums *more, double weight) {
    sums->ops += weight * more->ops;
    sums->time_ns = add_present(sums->time_ns, weight * more->time_ns);
    sums->firmware_ns = add_present(sums->firmware_ns, weight * more->firmware_ns);
    sums->kernel_ns = add_present(sums->kernel_ns, weight * more->kernel_ns);
    sums->gap_ns = add_present(sums->gap_ns, weight * more->gap_ns);
    sums->compiled += weight * more->compiled;
}

/* The gap before a pass's first op is not part of the pass. */
static Sums sum_pass(const OpProfile *profile, const Pass *pass) {
    Sums sums = NO_SUMS;
    for (guint i = 0; i < pass->ops->len; i++) {
        const Op *op = pass->ops->pdata[i];
        /* A replayed row repeats the cache miss of its capture, but compiles nothing. */
        bool compiled = op->first->launch->compiled && op->first->launch->replay == NOT_REPLAYED;
        add_sums(&sums,
                 &(Sums){.ops = 1,
                         .time_ns = op->time_ns,
                         .firmware_ns = op_device_times(profile, op, false).counted,
                         .kernel_ns = op_device_times(profile, op, true).counted,
                         .gap_ns = i ? op_gap_ns(profile, op) : NAN,
                         .compiled = compiled},
                 1);
    }
    return sums;
}

static Sums sum_profile(const OpProfile *profile, double *iterations_us) {
    Sums total = NO_SUMS;
    for (size_t i = 0; i < profile->total_count; i++)
        add_sums(&total,
                 &(Sums){.ops = profile->totals[i].calls,
                         .time_ns = profile->totals[i].total_ns,
                         .firmware_ns = NAN,
                         .kernel_ns = NAN,
                         .gap_ns = NAN},
                 1);
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        Sums sums = sum_pass(profile, pass);
        if (pass->weight > 0)
            add_sums(&total, &sums, pass->weight);
        if (pass->weight > 0 && profile->iterations && sums.ops > 0)
            iterations_us[pass->iteration] += sums.time_ns / 1e3;
        if (pass->replay != NOT_REPLAYED)
            dataset_append_copy(profile->computation->results, &op_replays_schema,
                                &(OpReplay){.source = profile->capture->source,
                                            .trace = pass->trace,
                                            .replay = pass->replay,
                                            .included = pass->weight > 0,
                                            .ops = sums.ops,
                                            .total_us = sums.time_ns / 1e3,
                                            .gap_us = sums.gap_ns / 1e3});
    }
    return total;
}

static bool is_language_model(const OpProfile *profile) {
    const Settings *settings = profile->computation->settings;
    if (!setting_is(settings, "ops.language_model", "auto"))
        return setting_is(settings, "ops.language_model", "always");
    const char *signpost = profile->summary.signpost;
    if (setting_flag(settings, "ops.prefill") ||
        setting_number(settings, "ops.estimate_full_model") > 0 ||
        (signpost && signpost_is_of_language_model(signpost)))
        return true;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Op, op, profile->ops)
        if (g_hash_table_add(seen, (gpointer)op->first->name) &&
            op_is_of_language_model(op->first->name))
            return true;
    return false;
}

/* A GPU profile is of a whole program; it is one token only where the settings say so. */
static void add_rates(OpProfile *profile) {
    const Settings *settings = profile->computation->settings;
    OpSummary *summary = &profile->summary;
    bool is_prefill = setting_flag(settings, "ops.prefill");
    double layers = setting_number(settings, "ops.estimate_full_model");
    summary->language_model = is_language_model(profile);
    if (setting_text(settings, "ops.signpost") && !summary->signpost)
        return; /* the settings describe a stretch that this profile cannot mark */
    if (!profile->capture->in_lockstep && !summary->signpost && !is_prefill && !(layers > 0) &&
        !setting_is(settings, "ops.language_model", "always"))
        return;
    double time_us = op_summary_time(summary);
    double tokens = is_prefill ? setting_number(settings, "ops.seqlen") : 1;
    summary->tokens_per_s = ratio(1e6 * tokens, time_us);
    if (is_prefill) {
        summary->seqlen = tokens;
        summary->sequences_per_s = ratio(1e6, time_us);
    }
    if (layers > 0 && has_value(time_us)) {
        summary->layers = layers;
        summary->full_model_us = add_present(layers * time_us, summary->skipped_us);
        summary->full_model_tokens_per_s = ratio(1e6 * tokens, summary->full_model_us);
    }
}

static void warn_of_no_total(const OpProfile *profile) {
    Diagnostics *diagnostics = profile->computation->diagnostics;
    Place place = profile_place(profile, 0);
    if (profile->summary.ops > 0) {
        diag_warn(diagnostics, "op-no-times", place,
                  "no op has a device duration, so there is no total")
            ->hint = "capture again with the device profiler switched on";
        return;
    }
    const char *reason = "no op ran on a device";
    if (profile->summary.skipped_ops > 0)
        reason = "every op is skipped";
    else if (profile->ops->len)
        reason = "no op lies between the chosen signposts";
    diag_warn(diagnostics, "op-none-selected", place, "%s, so there is no total", reason);
}

/* Sets the mean op time of the runs after a warm-up, and returns that of each; else NULL. */
static const Samples *time_inferences(OpProfile *profile) {
    bool is_whole = profile->first == 0 && profile->end == profile->ops->len &&
                    !profile->summary.signpost && !has_value(profile->summary.skipped_ops);
    if (!profile->capture->warms_up || !is_whole || profile->markers->len < 2)
        return NULL;
    const OpMarker *runs = &g_array_index(profile->markers, OpMarker, 0);
    guint count = profile->markers->len - 1;
    g_autofree double *times_us = g_new0(double, count);
    /* An op counts for the last run that began before it, as a kernel may start after its end. */
    for (guint op = runs[1].first, run = 1; op < profile->ops->len; op++) {
        while (run < count && runs[run + 1].first <= op)
            run++;
        times_us[run - 1] =
            add_present(times_us[run - 1], g_array_index(profile->ops, Op, op).time_ns / 1e3);
    }
    double mean_us = stats_summarise(times_us, count).mean;
    if (!runs[1].first || !(mean_us > 0))
        return NULL;
    profile->warm_up_end = runs[1].first;
    profile->summary.inferences = count;
    profile->summary.inference_us = mean_us;
    return samples_new(times_us, count);
}

void profile_add_totals(OpProfile *profile) {
    g_autofree double *iterations_us = g_new0(double, profile->iterations + 1);
    Sums total = sum_profile(profile, iterations_us);
    OpSummary *summary = &profile->summary;
    summary->ops = round(total.ops);
    summary->total_us = total.time_ns / 1e3;
    if (profile->capture->in_lockstep) {
        summary->total_fw_us = total.firmware_ns / 1e3;
        summary->total_kernel_us = total.kernel_ns / 1e3;
    }
    summary->gap_us = total.gap_ns / 1e3;
    summary->compiled_ops = total.compiled > 0 ? total.compiled : NAN;
    if (!has_value(summary->total_us))
        warn_of_no_total(profile);
    const Samples *samples = time_inferences(profile);
    add_rates(profile);
    if (!samples)
        samples = samples_new(iterations_us, profile->iterations);
    Metric *tracked = profile_track_selected(profile, (Tracked){.name = "all ops",
                                                                .metric = "total_us",
                                                                .time_us = op_summary_time(summary),
                                                                .samples = samples});
    profile_track_tree(profile, tracked);
}
