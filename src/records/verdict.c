#include "records/verdict.h"

#include "base/intern.h"
#include "base/text.h"

static const char *const names[] = {
    [VERDICT_NEW] = "new",
    [VERDICT_MISSING] = "missing",
    [VERDICT_FAILED] = "failed",
    [VERDICT_UNCHANGED] = "unchanged",
    [VERDICT_INCONCLUSIVE] = "inconclusive",
    [VERDICT_IMPROVED] = "improved",
    [VERDICT_REGRESSED] = "regressed",
    [VERDICT_OVER_BUDGET] = "over budget",
};

const char *verdict_name(Verdict verdict) {
    return verdict == VERDICT_NONE ? NULL : intern(names[verdict]);
}

Verdict verdict_parse(const char *name) {
    for (size_t verdict = VERDICT_NEW; verdict < G_N_ELEMENTS(names); verdict++)
        if (text_equal(name, names[verdict]))
            return (Verdict)verdict;
    return VERDICT_NONE;
}
