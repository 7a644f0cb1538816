#include "costs/costs.h"

#include "base/intern.h"
#include "base/number.h"

static const Column part_columns[] = {
    KEY_TEXT(CostPart, series, "Series"),
    NOTE_TEXT(CostPart, kind, "Kind", .help = "Such as function, op or step"),
    KEY_TEXT(CostPart, part, "Part", .help = "Empty for the smallest parts together"),
    NOTE_TEXT(CostPart, unit, "Unit"),
    MEASURE(CostPart, self, "Self", .in_row_unit = true),
    COUNT(CostPart, calls, "Calls"),
    MEASURE(CostPart, samples, "Samples", .help = "From how many its cost was estimated"),
    COUNT(CostPart, merged, "Parts", .help = "How many parts a row without a name stands for"),
    NOTE_TEXT(CostPart, facts, "Facts", .help = "Such as its shapes, cores and fidelity"),
    NOTE_TEXT(CostPart, line, "Costliest line", .identifies = "line"),
    {0},
};
const Schema cost_parts_schema = {"cost_parts", "Parts of totals",
                                  "a function, op or build step of a tracked total",
                                  sizeof(CostPart), part_columns};

static const Column frame_columns[] = {
    KEY_TEXT(CostFrame, series, "Series"),
    KEY_INTEGER(CostFrame, depth, "Depth", .help = "Rows are depth first, from the whole at 0"),
    KEY_TEXT(CostFrame, frame, "Frame"),
    NOTE_TEXT(CostFrame, unit, "Unit"),
    MEASURE(CostFrame, self, "Self", .in_row_unit = true),
    MEASURE(CostFrame, total, "Total", .in_row_unit = true),
    MEASURE(CostFrame, baseline_self, "Self before", .in_row_unit = true),
    MEASURE(CostFrame, baseline_total, "Total before", .in_row_unit = true),
    {0},
};
const Schema cost_frames_schema = {"cost_frames", "Trees of totals",
                                   "a frame, region or folder in the tree of a tracked total",
                                   sizeof(CostFrame), frame_columns};

static bool is_cost(double amount) {
    return amount >= 0 && amount < NUMBER_LIMIT;
}

static bool make_a_tree(const Rows *parts, const Rows *frames) {
    double deepest = 0;
    ROWS_FOREACH (const CostFrame, frame, frames) {
        bool is_root = frame == rows_at(frames, 0);
        if (!(frame->depth >= !is_root && frame->depth <= deepest) || !(is_root || frame->frame) ||
            !is_cost(frame->self) || !is_cost(frame->total))
            return false;
        deepest = fmin(floor(frame->depth) + 1, DEEPEST_COST_FRAME);
    }
    ROWS_FOREACH (const CostPart, part, parts)
        if (!is_cost(part->self))
            return false;
    return rows_length(frames) && rows_sum(parts, "self") > 0;
}

const Costs *costs_new(const Rows *parts, const Rows *frames) {
    if (!make_a_tree(parts, frames))
        return NULL;
    CostPart *kept_parts = intern_alloc(rows_length(parts) * sizeof *kept_parts);
    CostFrame *kept_frames = intern_alloc(rows_length(frames) * sizeof *kept_frames);
    Costs *costs = intern_alloc(sizeof *costs);
    *costs = (Costs){kept_parts, kept_frames, rows_length(parts), rows_length(frames)};
    ROWS_FOREACH (const CostPart, part, parts)
        *kept_parts++ = *part;
    ROWS_FOREACH (const CostFrame, frame, frames)
        *kept_frames++ = *frame;
    return costs;
}

/* A part has the facts and the line of its first node that has any. */
static Table *sum_by_name(const CostTree *tree) {
    Table *parts = table_new(&cost_parts_schema);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (const CostNode, node, tree->nodes) {
        if (node->self == 0 && node->calls == 0)
            continue;
        const char *name = node->name ? node->name : intern("(no stack)");
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, name));
        if (!place) {
            table_append_copy(parts, &(CostPart){.part = name, .merged = NAN});
            place = table_length(parts);
            g_hash_table_insert(places, (gpointer)name, GSIZE_TO_POINTER(place));
        }
        CostPart *part = table_row(parts, place - 1);
        part->self += node->self;
        part->calls += node->calls;
        if (!part->facts)
            part->facts = node->facts;
        if (!part->line)
            part->line = node->line;
    }
    table_sort(parts, "-self part");
    return parts;
}

static void merge_smallest(Table *parts, size_t most) {
    if (table_length(parts) <= most + 1)
        return;
    CostPart rest = {.merged = (double)(table_length(parts) - most)};
    for (size_t i = most; i < table_length(parts); i++)
        rest.self += ((const CostPart *)table_row(parts, i))->self;
    g_array_set_size(parts->rows, (guint)most);
    table_append_copy(parts, &rest);
}

void costs_track(Metric *metric, CostTree *tree, const char *kind, double samples) {
    double total = cost_tree_sum(tree);
    if (!(total > 0))
        return;
    g_autoptr(Table) parts = sum_by_name(tree);
    merge_smallest(parts, MOST_COST_PARTS);
    TABLE_FOREACH (CostPart, part, parts) {
        part->kind = intern(kind);
        part->unit = metric->unit;
        part->calls = part->calls > 0 ? part->calls : NAN;
        part->samples = samples > 0 ? samples * part->self / total : NAN;
    }
    g_autoptr(Table) frames = table_new(&cost_frames_schema);
    g_autoptr(GPtrArray) nodes = cost_tree_largest(tree, MOST_COST_FRAMES, DEEPEST_COST_FRAME);
    POINTERS_FOREACH (const CostNode, node, nodes)
        table_append_copy(frames, &(CostFrame){NULL, node->depth, node->name, metric->unit,
                                               node->self, node->total, NAN, NAN});
    if (fabs(total / metric->value - 1) < 1e-9) /* so that both are rounded alike */
        ((CostFrame *)table_row(frames, 0))->total = metric->value;
    g_autoptr(Rows) part_rows = rows_of(parts);
    g_autoptr(Rows) frame_rows = rows_of(frames);
    metric->costs = costs_new(part_rows, frame_rows);
}

void costs_from_tables(Dataset *results) {
    g_autoptr(Rows) all_parts = rows_in(results, &cost_parts_schema);
    g_autoptr(Rows) all_frames = rows_in(results, &cost_frames_schema);
    g_autoptr(GPtrArray) parts = rows_group(all_parts, "series");
    g_autoptr(GPtrArray) frames = rows_group(all_frames, "series");
    g_autoptr(GHashTable) parts_of = groups_by_text(parts, "series");
    g_autoptr(GHashTable) frames_of = groups_by_text(frames, "series");
    g_autoptr(Rows) metrics = rows_in(results, &metrics_schema);
    ROWS_FOREACH (Metric, metric, metrics) {
        const Rows *own_parts = g_hash_table_lookup(parts_of, metric->series);
        const Rows *own_frames = g_hash_table_lookup(frames_of, metric->series);
        if (own_parts && own_frames)
            metric->costs = costs_new(own_parts, own_frames);
    }
}

void costs_forget_baselines(Dataset *results) {
    g_autoptr(Rows) frames = rows_in(results, &cost_frames_schema);
    ROWS_FOREACH (CostFrame, frame, frames)
        frame->baseline_self = frame->baseline_total = NAN;
}

void costs_to_tables(Dataset *results) {
    g_autoptr(Rows) metrics = rows_in(results, &metrics_schema);
    ROWS_FOREACH (const Metric, metric, metrics) {
        const Costs *costs = metric->costs;
        for (size_t i = 0; costs && i < costs->part_count; i++) {
            CostPart *part = dataset_append_copy(results, &cost_parts_schema, &costs->parts[i]);
            part->series = metric->series;
        }
        for (size_t i = 0; costs && i < costs->frame_count; i++) {
            CostFrame *frame = dataset_append_copy(results, &cost_frames_schema, &costs->frames[i]);
            frame->series = metric->series;
        }
    }
}

Rows *cost_frames_of(const Dataset *results, const char *series) {
    return rows_with(results, &cost_frames_schema, "series", series);
}
