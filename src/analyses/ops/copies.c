/* The time, size and bandwidth of each kind of copy. */
#include "analyses/ops/profile.h"

#include "base/keyed.h"
#include "base/number.h"

typedef struct {
    const char *name;
    double count, time_ns, bytes;
    double sized_ns, timed_bytes; /* of the calls that have both */
} CopySum;

static CopySum *sum_for(Keyed *sums, const char *name) {
    return KEYED_GET(sums, name, CopySum, name, .time_ns = NAN, .bytes = NAN, .timed_bytes = NAN);
}

static void add_calls(const OpProfile *profile, Keyed *sums) {
    for (const Op *op = selection_start(profile); op < selection_end(profile); op++) {
        const OpEvent *call = op->first;
        if (op->left_out || profile_name(profile, call->name)->role != OP_COPIES)
            continue;
        CopySum *sum = sum_for(sums, call->name);
        sum->count++;
        sum->time_ns = add_present(sum->time_ns, call->duration_ns);
        if (call->launch->bytes >= 0)
            sum->bytes = add_present(sum->bytes, call->launch->bytes);
        if (call->launch->bytes >= 0 && call->duration_ns > 0) {
            sum->sized_ns += call->duration_ns;
            sum->timed_bytes = add_present(sum->timed_bytes, call->launch->bytes);
        }
    }
}

static void add_listed_totals(const OpProfile *profile, Keyed *sums) {
    const Table *totals = dataset_find(profile->computation->records, &copy_totals_schema);
    for (size_t i = 0; totals && i < table_length(totals); i++) {
        const CopyTotal *total = table_row(totals, i);
        if (total->capture != profile->capture)
            continue;
        CopySum *sum = sum_for(sums, total->name);
        sum->count = add_present(sum->count, total->calls);
        sum->time_ns = sum->sized_ns = add_present(sum->time_ns, total->total_ns);
        sum->bytes = sum->timed_bytes = add_present(sum->bytes, total->bytes);
    }
}

void profile_add_copies(OpProfile *profile) {
    if (profile->capture->in_lockstep)
        return;
    g_autoptr(Keyed) sums = keyed_new(g_free);
    bool has_calls = profile->event_count > 0;
    if (has_calls)
        add_calls(profile, sums);
    else
        add_listed_totals(profile, sums);
    g_autoptr(Table) rows = table_new(&op_copies_schema);
    POINTERS_FOREACH (const CopySum, sum, sums->items) {
        table_append_copy(rows, &(OpCopy){.source = profile->capture->source,
                                          .name = sum->name,
                                          .included = has_calls,
                                          .count = sum->count,
                                          .total_us = sum->time_ns / 1e3,
                                          .bytes = round(sum->bytes),
                                          .gb_s = ratio(sum->timed_bytes, sum->sized_ns)});
    }
    table_sort(rows, "-total_us name");
    dataset_append_table(profile->computation->results, rows);
}
