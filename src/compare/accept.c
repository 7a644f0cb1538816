#include "compare/accept.h"

static int compare_runs(gconstpointer a, gconstpointer b) {
    size_t first = ((const AcceptedStep *)a)->run, second = ((const AcceptedStep *)b)->run;
    return (first > second) - (first < second);
}

GArray *accepted_steps(const Rules *rules, const GArray *runs, const Metric *metric) {
    GArray *steps = array_new(AcceptedStep);
    g_autoptr(GPtrArray) acceptances = rules_acceptances(rules, metric);
    for (unsigned i = 0; i < acceptances->len; i++) {
        const Acceptance *acceptance = acceptances->pdata[i];
        size_t run = 0;
        while (run < runs->len &&
               !run_is_named(&g_array_index(runs, StoredRun, run).info, acceptance->commit))
            run++;
        if (run < runs->len)
            array_push(steps, &(AcceptedStep){.run = run, .acceptance = acceptance});
    }
    g_array_sort(steps, compare_runs);
    return steps;
}
