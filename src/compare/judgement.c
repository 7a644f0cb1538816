#include "compare/judgement.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

Judgement judgement_new(double baseline, double current) {
    return (Judgement){.verdict = VERDICT_NEW,
                       .baseline = baseline,
                       .current = current,
                       .p = NAN,
                       .p_adjusted = NAN,
                       .sigmas = NAN,
                       .machine_pct = NAN,
                       .detectable_pct = NAN,
                       .nights = 1};
}

const char *basis_name(Basis basis) {
    static const char *const names[] = {[BASIS_HISTORY] = "history",
                                        [BASIS_TEST] = "test",
                                        [BASIS_THRESHOLD] = "threshold",
                                        [BASIS_PAIRED] = "paired"};
    return basis == BASIS_NONE ? NULL : intern(names[basis]);
}

static const char *machine_words(const Judgement *judgement) {
    return intern_printf("%s%% %s", format_fixed(fabs(judgement->machine_pct), 0),
                         judgement->machine_pct > 0 ? "slower" : "faster");
}

static const char *history_evidence(const Judgement *judgement) {
    if (judgement->step && judgement->step->is_gradual && !has_value(judgement->sigmas))
        return "a steady slope";
    if (judgement->step && !has_value(judgement->sigmas))
        return judgement->whole_run ? "a lasting step of the whole run" : "a lasting step";
    if (judgement->whole_run)
        return intern_printf("the whole run was %s", machine_words(judgement));
    if (judgement->with_others)
        return intern_printf("together with %s", format_count((double)judgement->with_others,
                                                              "other result", "other results"));
    if (!(judgement->sigmas < 1000))
        return "far beyond the noise";
    if (judgement->sigmas >= 2)
        return intern_printf("%s× the noise",
                             format_fixed(judgement->sigmas, judgement->sigmas < 9.95));
    /* One night is within the noise, but several in a row are not. */
    if (judgement->verdict == VERDICT_REGRESSED || judgement->verdict == VERDICT_IMPROVED)
        return "off its usual level";
    return "within the noise";
}

static const char *main_evidence(const Judgement *judgement) {
    if (judgement->is_accepted)
        return "accepted";
    if (judgement->basis == BASIS_HISTORY)
        return history_evidence(judgement);
    if (judgement->basis == BASIS_PAIRED)
        return intern_printf("%s to %s (95%% interval), over %zu paired rounds",
                             format_change(100 * (judgement->paired.low - 1)),
                             format_change(100 * (judgement->paired.high - 1)),
                             judgement->samples_now);
    if (judgement->basis == BASIS_TEST)
        return intern_printf("p %s%s, %zu + %zu samples", judgement->p < 0.0001 ? "" : "= ",
                             format_p(judgement->p), judgement->samples_before,
                             judgement->samples_now);
    if (judgement->basis == BASIS_THRESHOLD && has_value(judgement->p) &&
        !judgement->ranges_overlap)
        return intern_printf("%zu + %zu samples lie apart", judgement->samples_before,
                             judgement->samples_now);
    return judgement->ranges_overlap ? "noise unknown; the ranges overlap" : "noise unknown";
}

const char *judgement_evidence(const Judgement *judgement) {
    if (judgement->basis == BASIS_NONE)
        return NULL;
    if (judgement->left_first_level)
        return intern("worse since its first nights, which may have been lucky");
    g_autoptr(GString) text = g_string_new(main_evidence(judgement));
    if (judgement->verdict != VERDICT_UNCHANGED && judgement->nights > 1)
        g_string_append_printf(text, ", for %zu nights", judgement->nights);
    if (judgement->basis == BASIS_HISTORY && judgement->usual_nights < OWN_NOISE_NIGHTS)
        g_string_append_printf(
            text, "; only %s",
            format_count((double)judgement->usual_nights, "earlier night", "earlier nights"));
    if (judgement->allows_for_machine)
        g_string_append_printf(text, "; baseline scaled to a run that was %s, %s as measured",
                               machine_words(judgement),
                               format_change(percent_change(judgement->usual, judgement->current)));
    if (judgement->repeats > 1)
        g_string_append_printf(text, "; median of %zu attempts", judgement->repeats);
    if (judgement->verdict == VERDICT_INCONCLUSIVE && !judgement->whole_run) {
        if (judgement->needs_second_night)
            g_string_append(text, "; needs a second night");
        else if (judgement->may_be_spike)
            g_string_append(text, "; may be a spike");
    }
    return intern(text->str);
}
