#include "analyses/collectives/setup.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/dimensions.h"

Setup setup_of(const CollectiveSeries *series) {
    bool is_known = !text_equal(series->collective, UNKNOWN_COLLECTIVE);
    bool is_mpi = text_is_one_of(series->kind, "osu|imb");
    return (Setup){.collective = is_known ? series->collective : NULL,
                   .ranks = series->ranks,
                   .dtype = series->dtype,
                   .redop = series->redop,
                   .mode = series->mode,
                   .mode_is_exact = is_mpi,
                   .size_is_per_rank =
                       is_mpi &&
                       text_is_one_of(series->collective, "all_gather|alltoall|gather|scatter")};
}

static bool texts_match(const char *a, const char *b) {
    return !a || !b || text_equal(a, b);
}

bool setups_match(Setup a, Setup b) {
    if ((a.mode_is_exact || b.mode_is_exact) && !text_equal(a.mode, b.mode))
        return false;
    return texts_match(a.collective, b.collective) && !(fabs(a.ranks - b.ranks) > 0) &&
           texts_match(a.dtype, b.dtype) && text_equal(a.redop, b.redop) &&
           texts_match(a.mode, b.mode) && a.size_is_per_rank == b.size_is_per_rank;
}

Setup setups_join(Setup a, Setup b) {
    a.collective = a.collective ? a.collective : b.collective;
    a.ranks = has_value(a.ranks) ? a.ranks : b.ranks;
    a.dtype = a.dtype ? a.dtype : b.dtype;
    a.mode = a.mode ? a.mode : b.mode;
    return a;
}

const char *setup_dimensions(Setup setup) {
    const char *dimensions = dimensions_add(NULL, "collective", setup.collective);
    dimensions = dimensions_add_number(dimensions, "ranks", setup.ranks);
    dimensions = dimensions_add(dimensions, "dtype", setup.dtype);
    dimensions = dimensions_add(dimensions, "redop", setup.redop);
    return dimensions_add(dimensions, "mode", setup.mode);
}

const char *setup_title(Setup setup) {
    const char *title = setup.collective ? setup.collective : "unknown collective";
    if (has_value(setup.ranks))
        title = intern_printf("%s, %.0f rank%s", title, setup.ranks, setup.ranks == 1 ? "" : "s");
    return intern(text_join(text_join(text_join(title, setup.dtype), setup.redop), setup.mode));
}

const char *devices_remark(const Rows *series) {
    enum { MOST_NAMED = 3 };
    g_autoptr(GPtrArray) devices = rows_distinct(series, "device");
    if (devices->len < 2)
        return "";
    return intern_printf(" The runs were on different devices: %s.",
                         text_list(devices, MOST_NAMED));
}

const char *exact_size(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    while (unit + 1 < G_N_ELEMENTS(units) && bytes > 0 && fmod(bytes, 1024) == 0) {
        bytes /= 1024;
        unit++;
    }
    return intern_printf("%.0f %s", bytes, units[unit]);
}
