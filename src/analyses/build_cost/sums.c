#include "analyses/build_cost/sums.h"

#include "base/number.h"

Table *totals_by_name(const Rows *totals) {
    g_autoptr(GPtrArray) groups = rows_group(totals, "name");
    Table *sums = table_new(&build_totals_schema);
    double whole_s = rows_sum(totals, "duration_s");
    for (unsigned i = 0; i < groups->len; i++) {
        BuildTotal *sum = table_append(sums);
        sum->name = ((const BuildTotal *)rows_at(groups->pdata[i], 0))->name;
        sum->duration_s = rows_sum(groups->pdata[i], "duration_s");
        sum->share_pct = 100 * ratio(sum->duration_s, whole_s);
    }
    table_sort(sums, "-duration_s");
    return sums;
}
