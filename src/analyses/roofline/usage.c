/* Each GPU kernel's flops by pipe and traffic by memory level. */
#include "analyses/roofline/roofline.h"

#include "base/number.h"
#include "base/text.h"
#include "records/kernels.h"

static void add_usage(Table *table, const RooflinePoint *point, const KernelUsage *record) {
    RooflineUsage *usage = table_append(table);
    usage->variant = point->variant;
    usage->arch = point->arch;
    usage->label = point->label;
    usage->source = point->source;
    usage->kind = record->kind;
    usage->name = record->name;
    usage->amount = record->amount;
    usage->rate = ratio(record->amount, point->seconds) / 1e9;
    if (text_equal(record->kind, "compute")) {
        usage->unit = BY_SECOND;
        usage->flops_pct = 100 * ratio(record->amount, point->flops);
    } else {
        usage->unit = "GB/s";
        usage->intensity = ratio(point->flops, record->amount);
    }
}

void roofline_add_usage(const Computation *computation, const Rows *points) {
    g_autoptr(Rows) records = rows_in(computation->records, &kernel_usages_schema);
    g_autoptr(GPtrArray) kernels = rows_group(records, "scope arch variant");
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < kernels->len; i++) {
        const KernelUsage *first = rows_at(kernels->pdata[i], 0);
        g_hash_table_insert(by_key, (gpointer)TEXT_KEY(first->scope, first->arch, first->variant),
                            kernels->pdata[i]);
    }
    ROWS_FOREACH (RooflinePoint, point, points) {
        if (!has_value(point->launches))
            continue;
        const Rows *own =
            g_hash_table_lookup(by_key, TEXT_KEY(point->source, point->arch, point->variant));
        if (!own)
            continue;
        Table *table = dataset_table(computation->results, &roofline_usage_schema);
        point->first_usage = table_length(table);
        point->usage_count = rows_length(own);
        ROWS_FOREACH (const KernelUsage, record, own)
            add_usage(table, point, record);
    }
}
