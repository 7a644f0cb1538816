#include "store/cost_file.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "costs/names.h"
#include "records/own_files.h"

#include <string.h>

#define SIGNATURE HISTORY_SIGNATURE "costs 1\n"

enum { MOST_PARTS = 512, MOST_FRAMES = 256, MOST_BYTES = 128 * 1024, LONGEST_FACTS = 400 };

/* The fields of a part and of a frame. */
enum { NAME, SELF, CALLS, FACTS, LINE };
enum { TOTAL = CALLS, DEPTH };

static Value *append_row(Value *list, const char *name, double first, double second) {
    Value *row = json_object_new_array();
    json_object_array_add(list, row);
    value_append_text(row,
                      name && strlen(name) > LONGEST_COST_NAME ? cost_name_stable(name) : name);
    json_object_array_add(row, value_new_number(first));
    json_object_array_add(row, value_new_number(second));
    return row;
}

static void add_parts(Value *total, const Costs *costs, size_t most) {
    Value *parts = value_add_list(total, "parts");
    double samples = NAN, rest = 0, merged = 0;
    for (size_t i = 0; i < costs->part_count; i++) {
        const CostPart *part = &costs->parts[i];
        samples = add_present(samples, part->samples);
        if (i < most && part->part) {
            Value *row = append_row(parts, part->part, part->self, part->calls);
            bool has_facts = part->facts && strlen(part->facts) <= LONGEST_FACTS;
            if (has_facts || part->line)
                value_append_text(row, has_facts ? part->facts : NULL);
            if (part->line)
                value_append_text(row, text_shorten(part->line, LONGEST_COST_NAME));
        } else {
            rest += part->self;
            merged += part->part ? 1 : part->merged;
        }
    }
    if (merged > 0)
        append_row(parts, NULL, rest, merged);
    value_set_number(total, "samples", samples);
}

static void add_frames(Value *total, const Costs *costs, size_t most) {
    Value *frames = value_add_list(total, "frames");
    g_autoptr(CostTree) tree = cost_tree_new();
    CostNode *path[DEEPEST_COST_FRAME + 1];
    for (size_t i = 0; i < costs->frame_count; i++) {
        const CostFrame *frame = &costs->frames[i];
        size_t depth = (size_t)frame->depth;
        path[depth] = depth ? cost_tree_child(tree, path[depth - 1], frame->frame) : tree->root;
        path[depth]->self = frame->self;
        path[depth]->total = frame->total;
    }
    g_autoptr(GPtrArray) nodes = cost_tree_largest(tree, (unsigned)most, DEEPEST_COST_FRAME);
    for (unsigned i = 0; i < nodes->len; i++) {
        const CostNode *node = nodes->pdata[i];
        json_object_array_add(append_row(frames, node->name, node->self, node->total),
                              value_new_number(node->depth));
    }
}

/* With the usual numbers of parts and frames divided by `divisor`. False if a total was left out.
 */
static bool write_totals(const Rows *metrics, size_t divisor, GString *out) {
    ROWS_FOREACH (const Metric, metric, metrics) {
        if (!metric->costs)
            continue;
        g_autoptr(Value) total = json_object_new_object();
        value_set_text(total, "series", metric->series);
        value_set_text(total, "unit", metric->unit);
        value_set_number(total, "value", metric->value);
        value_set_text(total, "kind", metric->costs->parts->kind);
        add_parts(total, metric->costs, MOST_PARTS / divisor);
        add_frames(total, metric->costs, MOST_FRAMES / divisor);
        size_t length = out->len;
        value_write_json(total, out);
        if (g_string_append_c(out, '\n')->len > MOST_BYTES - RUN_FILE_TRAILER_SIZE) {
            g_string_truncate(out, length);
            return false;
        }
    }
    return true;
}

bool cost_file_write(const StoredRun *run, const Rows *metrics, GString *out) {
    enum { LARGEST_DIVISOR = 64 };
    g_autoptr(Value) header = json_object_new_object();
    value_set_text(header, "run_id", run->info.run_id);
    value_set_text(header, "labels", labels_text(&run->info));
    value_write_json(header, g_string_append(out, SIGNATURE));
    size_t start = g_string_append_c(out, '\n')->len;
    for (size_t divisor = 1; divisor <= LARGEST_DIVISOR; divisor *= 2)
        if (write_totals(metrics, divisor, g_string_truncate(out, start)))
            break;
    if (out->len == start)
        return false;
    run_file_seal(out);
    return true;
}

static const Costs *read_costs(const Value *total) {
    const char *unit = value_get_text(total, "unit");
    const Value *stored_parts = value_get(total, "parts"), *stored = value_get(total, "frames");
    double per_cost = value_get_number(total, "samples") / value_get_number(total, "value");
    g_autoptr(Table) parts = table_new(&cost_parts_schema);
    for (size_t i = 0; i < value_length(stored_parts); i++) {
        const Value *row = value_at(stored_parts, i);
        CostPart *part = table_append(parts);
        part->kind = value_get_text(total, "kind");
        part->unit = unit;
        part->part = value_text(value_at(row, NAME));
        part->self = value_number(value_at(row, SELF));
        part->samples = per_cost * part->self;
        part->facts = value_text(value_at(row, FACTS));
        part->line = value_text(value_at(row, LINE));
        if (part->part)
            part->calls = value_number(value_at(row, CALLS));
        else
            part->merged = value_number(value_at(row, CALLS));
    }
    g_autoptr(Table) frames = table_new(&cost_frames_schema);
    for (size_t i = 0; i < value_length(stored); i++) {
        const Value *row = value_at(stored, i);
        CostFrame *frame = table_append(frames);
        frame->unit = unit;
        frame->frame = value_text(value_at(row, NAME));
        frame->self = value_number(value_at(row, SELF));
        frame->total = value_number(value_at(row, TOTAL));
        frame->depth = value_number(value_at(row, DEPTH));
    }
    g_autoptr(Rows) part_rows = rows_of(parts);
    g_autoptr(Rows) frame_rows = rows_of(frames);
    return costs_new(part_rows, frame_rows);
}

void cost_file_read(const char *location, const RunInfo *run, const Settings *settings,
                    Table *totals) {
    if (!g_file_test(location, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Source) source = source_open_unhashed("", location, settings, unused);
    char *text = (char *)source_read_all(source), *rest = NULL;
    if (!text || !g_str_has_prefix(text, SIGNATURE) || run_file_unseal(text))
        return;
    char *line = strtok_r(text + strlen(SIGNATURE), "\n", &rest);
    g_autoptr(Value) header = line ? json_tokener_parse(line) : NULL;
    if (value_get_text(header, "run_id") != run->run_id ||
        value_get_text(header, "labels") != labels_text(run))
        return;
    while ((line = strtok_r(NULL, "\n", &rest))) {
        g_autoptr(Value) total = json_tokener_parse(line);
        Metric metric = {.series = value_get_text(total, "series"),
                         .unit = value_get_text(total, "unit"),
                         .value = value_get_number(total, "value"),
                         .costs = read_costs(total)};
        if (metric.costs)
            table_append_copy(totals, &metric);
    }
}
