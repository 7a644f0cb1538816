#include "analyses/ops/sequence.h"

#include "base/number.h"
#include "base/text.h"

static bool is_in_pass(const OpTime *op) {
    return op->included == 1 ||
           text_is_one_of(op->left_out ? op->left_out : "", SKIPPED_FIRST "|" SKIPPED_LAST);
}

/* NULL unless every replay has the times of the same number of devices. */
static const Samples *mean_device_times(const Rows *repeats) {
    const Samples *first = ((const OpTime *)rows_at(repeats, 0))->device_us;
    if (!first)
        return NULL;
    g_autofree double *means = g_new0(double, first->count);
    ROWS_FOREACH (const OpTime, op, repeats) {
        if (!op->device_us || op->device_us->count != first->count)
            return NULL;
        for (size_t i = 0; i < first->count; i++)
            means[i] += op->device_us->values[i] / (double)rows_length(repeats);
    }
    return samples_new(means, first->count);
}

static void add_mean(Table *means, const Rows *repeats) {
    OpTime *mean = table_append_copy(means, rows_at(repeats, 0));
    double count = (double)rows_length(repeats);
    mean->time_us = rows_sum(repeats, "time_us") / count;
    mean->min_us = rows_sum(repeats, "min_us") / count;
    mean->max_us = rows_sum(repeats, "max_us") / count;
    mean->device_us = mean_device_times(repeats);
}

static void add_mean_replay(Table *means, const Rows *trace) {
    g_autoptr(GPtrArray) replays = rows_group(trace, "replay");
    for (size_t step = 0;; step++) {
        g_autoptr(Rows) repeats = rows_new(trace->schema);
        for (unsigned i = 0; i < replays->len; i++)
            if (rows_at(replays->pdata[i], step))
                rows_add(repeats, rows_at(replays->pdata[i], step));
        if (!rows_length(repeats))
            return;
        add_mean(means, repeats);
    }
}

Sequence sequence_of(const OpSummary *summary, const Rows *times) {
    Rows *ops = rows_new(&op_times_schema);
    ROWS_FOREACH (const OpTime, op, times)
        if (op->op && is_in_pass(op))
            rows_add(ops, op);
    if (!(summary->replays > 1))
        return (Sequence){.ops = ops};
    Table *means = table_new(&op_times_schema);
    g_autoptr(GPtrArray) traces = rows_group(ops, "trace");
    for (unsigned i = 0; i < traces->len; i++)
        add_mean_replay(means, traces->pdata[i]);
    rows_free(ops);
    return (Sequence){.ops = rows_of(means), .means = means};
}

void sequence_clear(Sequence *sequence) {
    rows_free(sequence->ops);
    table_free(sequence->means);
}
