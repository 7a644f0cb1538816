/* Each of nvbandwidth's links against the others of its matrix. */
#include "analyses/collectives/steps.h"
#include "base/number.h"
#include "base/path.h"

static void mark_slow_links(const Settings *settings, const Rows *links,
                            const CollectiveMatrix *matrix) {
    if (rows_length(links) < LEAST_FOR_MEDIAN)
        return;
    ROWS_FOREACH (CollectiveLink, link, links)
        link->of_median_pct =
            100 * (has_value(link->latency_ns) ? ratio(matrix->median_ns, link->latency_ns)
                                               : ratio(link->bandwidth_gb_s, matrix->median_gb_s));
    double limit = slow_limit_pct(settings, links);
    ROWS_FOREACH (CollectiveLink, link, links)
        link->slow = link->of_median_pct < limit;
}

static void add_matrix(const Computation *computation, const Rows *links) {
    const CollectiveLink *slowest = rows_smallest(links, "bandwidth_gb_s");
    if (!slowest)
        slowest = rows_largest(links, "latency_ns");
    CollectiveMatrix *matrix = dataset_append(computation->results, &collective_matrices_schema);
    matrix->source = slowest->source;
    matrix->matrix = slowest->matrix;
    matrix->test = slowest->test;
    matrix->links = (double)rows_length(links);
    matrix->median_gb_s = rows_median(links, "bandwidth_gb_s");
    matrix->median_ns = rows_median(links, "latency_ns");
    mark_slow_links(computation->settings, links, matrix);
    matrix->slow_links = rows_sum(links, "slow");
    matrix->slowest = slowest->link;
    matrix->slowest_gb_s = slowest->bandwidth_gb_s;
    matrix->slowest_ns = slowest->latency_ns;
    matrix->slowest_of_median_pct = slowest->of_median_pct;
}

static void label_matrices(const Dataset *results) {
    g_autoptr(Rows) matrices = rows_in(results, &collective_matrices_schema);
    g_autoptr(GPtrArray) sources = rows_distinct(matrices, "source");
    g_autoptr(GHashTable) labels = paths_labelled(sources);
    ROWS_FOREACH (CollectiveMatrix, matrix, matrices)
        matrix->label = g_hash_table_lookup(labels, matrix->source);
}

void compare_links(const Computation *computation) {
    g_autoptr(Rows) records = rows_in(computation->records, &collective_links_schema);
    rows_sort(records, "source");
    ROWS_FOREACH (const CollectiveLink, record, records)
        dataset_append_copy(computation->results, &collective_links_schema, record);
    g_autoptr(Rows) links = rows_in(computation->results, &collective_links_schema);
    g_autoptr(GPtrArray) matrices = rows_group(links, "source matrix");
    for (unsigned i = 0; i < matrices->len; i++)
        add_matrix(computation, matrices->pdata[i]);
    label_matrices(computation->results);
    const CollectiveLink *fastest = rows_largest(links, "bandwidth_gb_s");
    if (fastest && fastest->bandwidth_gb_s > FASTEST_GB_S)
        diag_warn(computation->diagnostics, "collective-impossible", (Place){fastest->source, 0},
                  "no hardware gives %.3g GB/s, as %s does for %s", fastest->bandwidth_gb_s,
                  fastest->test, fastest->link);
}
