#include "analyses/collectives/setup.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

Setup setup_of(const CollectiveSeries *series) {
    bool is_known = !text_equal(series->collective, UNKNOWN_COLLECTIVE);
    return (Setup){is_known ? series->collective : NULL, series->ranks, series->dtype,
                   series->redop, series->mode};
}

static bool texts_match(const char *a, const char *b) {
    return !a || !b || text_equal(a, b);
}

bool setups_match(Setup a, Setup b) {
    return texts_match(a.collective, b.collective) && !(fabs(a.ranks - b.ranks) > 0) &&
           texts_match(a.dtype, b.dtype) && text_equal(a.redop, b.redop) &&
           texts_match(a.mode, b.mode);
}

Setup setups_join(Setup a, Setup b) {
    return (Setup){a.collective ? a.collective : b.collective,
                   has_value(a.ranks) ? a.ranks : b.ranks, a.dtype ? a.dtype : b.dtype, a.redop,
                   a.mode ? a.mode : b.mode};
}

const char *setup_title(Setup setup) {
    GString *title = g_string_new(setup.collective ? setup.collective : "unknown collective");
    if (has_value(setup.ranks))
        g_string_append_printf(title, ", %.0f rank%s", setup.ranks, setup.ranks == 1 ? "" : "s");
    const char *const details[] = {setup.dtype, setup.redop, setup.mode};
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++)
        if (details[i])
            g_string_append_printf(title, ", %s", details[i]);
    return intern_take_string(title);
}
