/* For each SoC: the classic ops_cost_SOC.csv, and the groups as the YAML that CI reads. */
#include "analyses/build_cost/build_cost.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compat/files.h"
#include "table/csv_text.h"

#include <string.h>

static int compare_as_text(gconstpointer a, gconstpointer b) {
    return strcmp((*(const BuildCost *const *)a)->unit, (*(const BuildCost *const *)b)->unit);
}

static void append_whole(GString *out, double value) {
    char digits[NUMBER_TEXT_SIZE];
    if (has_value(value))
        g_string_append(out, number_write(floor(value), digits));
    g_string_append_c(out, ',');
}

static void write_costs(GString *out, const Rows *units, const char *soc) {
    g_autoptr(Rows) sorted = rows_copy(units);
    g_ptr_array_sort(sorted->items, compare_as_text);
    g_string_append(out, "op_name,duration,size,soc\n");
    ROWS_FOREACH (const BuildCost, unit, sorted) {
        csv_append_text(out, unit->unit);
        g_string_append_c(out, ',');
        /* A merged operator's 0.7 + 0.2 + 0.1 s must not round down to 0. */
        append_whole(out, unit->duration_s + 1e-9);
        append_whole(out, unit->size_bytes);
        csv_append_text(out, soc);
        g_string_append_c(out, '\n');
    }
}

/* Plain where that is safe, as in a list written by hand; else quoted, as JSON is YAML too. */
static void append_item(GString *out, const char *unit) {
    bool is_plain = g_ascii_isalpha(*unit) &&
                    !unit[strspn(unit, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_,-")];
    g_autoptr(Value) quoted = is_plain ? NULL : json_object_new_string(text_printable(unit));
    g_string_append_printf(out, "  - %s\n", is_plain ? unit : value_json(quoted));
}

static void write_groups(GString *out, const Rows *units, size_t groups) {
    g_autoptr(Rows) sorted = rows_sort(rows_copy(units), "group");
    size_t next = 0;
    for (size_t group = 1; group <= groups; group++) {
        const BuildCost *unit = rows_at(sorted, next);
        bool is_empty = !unit || unit->group != (double)group;
        g_string_append_printf(out, "operator_group_%zu:%s\n", group, is_empty ? " []" : "");
        for (; unit && unit->group == (double)group; unit = rows_at(sorted, ++next))
            append_item(out, unit->unit);
    }
}

void build_cost_export(const Dataset *results, const Settings *settings, Bundle *files) {
    g_autoptr(Rows) socs = rows_keep_present(rows_in(results, &build_summary_schema), "soc");
    g_autoptr(Rows) all = rows_keep_present(rows_in(results, &build_cost_schema), "unit");
    g_autoptr(GPtrArray) units_by_target = rows_group(all, "target");
    g_autoptr(GHashTable) units_of = groups_by_text(units_by_target, "target");
    g_autoptr(Rows) all_groups = rows_in(results, &build_groups_schema);
    g_autoptr(GPtrArray) groups_by_target = rows_group(all_groups, "target");
    g_autoptr(GHashTable) groups_of = groups_by_text(groups_by_target, "target");
    ROWS_FOREACH (const BuildSummary, summary, socs) {
        const Rows *units = g_hash_table_lookup(units_of, summary->target);
        const Rows *groups = g_hash_table_lookup(groups_of, summary->target);
        if (!units || !summary->target)
            continue;
        const char *name = summary->target == summary->soc ? text_file_name(summary->soc)
                                                           : text_slug(summary->target);
        write_costs(bundle_add(files, intern_printf("ops_cost_%s.csv", name)), units, summary->soc);
        if (groups)
            write_groups(bundle_add(files, intern_printf("operator_groups_%s.yaml", name)), units,
                         rows_length(groups));
    }
}
