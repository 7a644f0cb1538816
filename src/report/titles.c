#include "report/titles.h"

#include "analyses/analysis.h"
#include "base/intern.h"
#include "base/text.h"
#include "records/metrics.h"

#include <string.h>

const char *metric_words(const char *metric) {
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        for (const MetricWords *known = (*analysis)->metric_words; known && known->id; known++)
            if (text_equal(known->id, metric))
                return known->words;
    return intern_take(g_strdelimit(g_strdup(metric ? metric : ""), "_", ' '));
}

const char *unit_beside(const char *metric, const char *unit) {
    return text_equal(unit, metric_words(metric)) ? "" : unit;
}

const char *result_title(const char *series, const char *name, const char *metric,
                         const char *labels) {
    const char *title = intern_printf("%s · %s", series_name(series, name), metric_words(metric));
    return labels ? intern_printf("%s (%s)", title, labels) : title;
}

const char *day_of(const char *iso_date) {
    return iso_date ? intern_n(iso_date, strcspn(iso_date, "T")) : "";
}

const char *short_hash(const char *text, size_t digits) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return intern_n(hash, digits);
}

const char *result_address(const char *series, const char *unit) {
    /* Not a TEXT_KEY, which escapes: its hash is in the addresses of published pages. */
    g_autofree char *key = g_strconcat(series, "\n", unit, NULL);
    const char *slash = strchr(series, '/'); /* after the analysis */
    return intern_printf("results/%s-%s", text_slug(slash ? slash : series), short_hash(key, 10));
}
