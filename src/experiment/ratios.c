#include "experiment/ratios.h"

#include "base/intern.h"
#include "stats/ratio.h"
#include "table/format.h"

double times_better(double value, double base, Better better) {
    return stats_speedup(measured_value(base), measured_value(value), better == BETTER_HIGHER)
        .ratio;
}

Finding finding_between(const char *kind, const Factor *factor, unsigned best, unsigned against) {
    return (Finding){.kind = kind,
                     .dimension = factor_key(factor),
                     .best = intern(typed_text(factor->column, best)),
                     .against = intern(typed_text(factor->column, against))};
}

void finding_set_ratios(Finding *finding, const GArray *ratios) {
    Summary summary = stats_summarise(doubles(ratios), ratios->len);
    finding->ratio = stats_geometric_mean(doubles(ratios), ratios->len);
    finding->low = summary.min;
    finding->high = summary.max;
    finding->cases = ratios->len;
}

const char *ratio_text(double ratio) {
    return format_quantity(ratio, "x");
}

const char *finding_range(const Finding *finding, bool inverted) {
    if (finding->cases < 2)
        return "";
    const char *low = ratio_text(inverted ? 1 / finding->high : finding->low);
    const char *high = ratio_text(inverted ? 1 / finding->low : finding->high);
    if (low == high)
        return intern_printf(" (in each of %s cases)", format_integer(finding->cases));
    return intern_printf(" (%s to %s in %s cases)", low, high, format_integer(finding->cases));
}
