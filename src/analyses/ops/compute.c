#include "analyses/ops/ops.h"

#include "analyses/ops/profile.h"
#include "base/number.h"

static bool check_settings(const Computation *computation) {
    const Settings *settings = computation->settings;
    if (!setting_flag(settings, "ops.prefill") || has_value(setting_number(settings, "ops.seqlen")))
        return true;
    diag_usage(computation->diagnostics, "usage", setting_place(settings, "ops.prefill"),
               "ops.prefill (--prefill) needs ops.seqlen (--seqlen), the tokens in a sequence");
    return false;
}

static void add_results(OpProfile *profile) {
    profile_time_ops(profile);
    profile_weigh(profile);
    profile_add_totals(profile);
    profile_add_groups(profile);
    profile_add_regions(profile);
    profile_add_devices(profile);
    profile_add_activity(profile);
    profile_add_copies(profile);
    profile_add_matmuls(profile);
    profile_add_advice(profile);
    g_array_set_size(profile->passes, 0); /* frees memory before the largest table is made */
    profile_add_times(profile);
    dataset_append_copy(profile->computation->results, &op_summary_schema, &profile->summary);
}

void ops_compute(const Computation *computation) {
    g_autoptr(GPtrArray) profiles = profiles_of(computation);
    if (!profiles->len || !check_settings(computation))
        return;
    for (guint i = 0; i < profiles->len; i++)
        profile_merge(profiles->pdata[i]);
    if (!profiles_select(computation, profiles))
        return;
    for (guint i = 0; i < profiles->len; i++)
        add_results(profiles->pdata[i]);
    if (profiles->len > 1)
        profiles_add_findings(computation);
}
