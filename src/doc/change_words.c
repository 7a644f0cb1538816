#include "doc/change_words.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

Badge change_badge(const Change *change) {
    switch (change_verdict(change)) {
    case VERDICT_FAILED:
        return (Badge){"Failed", TONE_BAD};
    case VERDICT_OVER_BUDGET:
        return (Badge){"Over budget", TONE_BAD};
    case VERDICT_REGRESSED:
        return (Badge){"Worse", TONE_BAD};
    case VERDICT_IMPROVED:
        return (Badge){"Better", TONE_GOOD};
    case VERDICT_MISSING:
        return (Badge){"Missing", change->fails == 1 ? TONE_BAD : TONE_WARNING};
    case VERDICT_NONE:
        return (Badge){change->better ? "Still worse" : "Changed", TONE_WARNING};
    case VERDICT_NEW:
        return (Badge){"New", TONE_MUTED};
    case VERDICT_UNCHANGED:
        return (Badge){"Unchanged", TONE_MUTED};
    default:
        return (Badge){"Inconclusive", TONE_MUTED};
    }
}

const char *change_text(const Change *change) {
    if (!text_equal(change->unit, "%") || !has_value(change->current - change->baseline))
        return format_change(change->change_pct);
    double points = change->current - change->baseline; /* a percentage of a percentage misleads */
    return intern_printf("%s%s\u00a0pts", points > 0 ? "+" : "", format_fixed(points, 1));
}

Tone change_tone(const Change *change) {
    Tone tone = change_badge(change).tone;
    if (tone == TONE_MUTED || change_verdict(change) == VERDICT_OVER_BUDGET)
        return TONE_PLAIN; /* the change itself is not what is wrong */
    return tone;
}

bool change_stands_out(const Change *change) {
    return change_badge(change).tone != TONE_MUTED;
}
