#include "readers/tables/like_files.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "input/tabular.h"
#include "readers/benchmarks/failures.h"
#include "readers/tables/one_run.h"

#include <string.h>

struct WaitingTable {
    FileTable *file;
    const Value *entry;
    const char *likeness; /* NULL for a run that failed */
    TablePlan *plan;      /* NULL until it is planned, or if it has no measure */
    const char *understood, *as_entry, *roles;
    const char *crash; /* what a log reports after its first row, or NULL */
    long crash_line;
};

/* The same for like files. Documents of one program often differ in the settings that they list,
 * so only their measures count. */
static const char *likeness_of(const FileTable *file, const Value *entry) {
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    TYPED_FOREACH (column, file->table)
        if (!file->is_gathered || column->about.role == ROLE_MEASURE)
            g_ptr_array_add(headers, (gpointer)column->about.id);
    if (!headers->len)
        g_ptr_array_add(headers, (gpointer)file->source->path);
    texts_sort(headers);
    g_autofree char *kind =
        g_strdup_printf("%s %d %p", file->form, file->is_gathered, (void *)entry);
    g_ptr_array_add(headers, kind);
    return text_key_of((const char *const *)headers->pdata, headers->len);
}

bool table_is_failed_run(const FileTable *file) {
    if (!file->is_gathered || file_table_length(file) != 1)
        return false;
    bool has_failed = false;
    TYPED_FOREACH (column, file->table) {
        if (column->about.role == ROLE_MEASURE)
            return false;
        has_failed |= column_reports_failure(column);
    }
    return has_failed;
}

void table_wait(FileTable *file, const Value *entry) {
    WaitingTable *table = g_new(WaitingTable, 1);
    *table = (WaitingTable){.file = file, .entry = entry};
    if (!table_is_failed_run(file))
        table->likeness = likeness_of(file, entry);
    if (text_is_one_of(file->form, LOG_FORM "|table") && file_table_length(file)) {
        table->crash_line = file_table_place(file, 0).line;
        table->crash = crash_reported_after(source_head(file->source), &table->crash_line);
    }
    file->source->waiting = table;
}

static void describe(const GPtrArray *tables, const TablePlan *plan) {
    const char *understood = plan_describe(plan), *as_entry = plan_as_entry(plan);
    for (unsigned i = 0; i < tables->len; i++) {
        WaitingTable *table = tables->pdata[i];
        table->understood = understood;
        table->as_entry = as_entry;
        table->roles = i == 0 ? plan_explain(plan) : NULL;
    }
}

/* NULL unless the table holds results. */
static TablePlan *guess_plan(FileTable *file, const Value *entry) {
    g_autoptr(TablePlan) plan = table_plan_new(file, entry, PLAN_FOR_ONE_RUN);
    return plan && plan_shows_results(plan) ? g_steal_pointer(&plan) : NULL;
}

static void plan_alone(const GPtrArray *tables) {
    WaitingTable *table = tables->pdata[0];
    table->plan = guess_plan(table->file, table->entry);
    if (table->plan)
        describe(tables, table->plan);
}

static void plan_group(void *groups, size_t index) {
    const GPtrArray *tables = ((GPtrArray *)groups)->pdata[index];
    if (tables->len == 1) {
        plan_alone(tables);
        return;
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    POINTERS_FOREACH (WaitingTable, table, tables)
        g_ptr_array_add(files, table->file);
    const Value *entry = ((WaitingTable *)tables->pdata[0])->entry;
    g_autoptr(FileTable) joined = file_tables_join(files);
    g_autoptr(TablePlan) whole = guess_plan(joined, entry);
    if (!whole)
        return;
    describe(tables, whole);
    size_t first_row = 0;
    POINTERS_FOREACH (WaitingTable, table, tables) {
        table->plan = table_plan_for_part(whole, table->file, first_row);
        first_row += file_table_length(table->file);
    }
}

/* A run that failed joins the first group that has half of its columns, and keeps only those and
 * its status. */
static void place_failed_run(WaitingTable *failed, const GPtrArray *groups) {
    enum { MOST_TRIED = 64, LEAST_SHARED = 2 };
    TypedTable *own = failed->file->table;
    for (unsigned i = 0; i < MIN(groups->len, MOST_TRIED); i++) {
        const WaitingTable *first = ((GPtrArray *)groups->pdata[i])->pdata[0];
        if (!first->file->is_gathered || first->entry != failed->entry)
            continue;
        g_autoptr(TypedTable) kept = typed_table_new(own->name, own->length);
        unsigned shared = 0;
        TYPED_FOREACH (column, own) {
            bool is_shared = typed_table_find(first->file->table, column->about.id) != NULL;
            shared += is_shared;
            if (is_shared || column_reports_failure(column))
                typed_table_put(kept, typed_column_ref(column));
        }
        if (shared >= LEAST_SHARED && 2 * shared >= own->columns->len) {
            typed_table_free(own);
            failed->file->table = g_steal_pointer(&kept);
            g_ptr_array_add(groups->pdata[i], failed);
            return;
        }
    }
}

void tables_plan_together(const GPtrArray *sources, int threads) {
    g_autoptr(Keyed) groups = keyed_new_lists();
    POINTERS_FOREACH (const Source, source, sources) {
        const char *likeness = source->waiting->likeness;
        if (!likeness)
            continue;
        keyed_append(groups, likeness, source->waiting);
    }
    POINTERS_FOREACH (const Source, source, sources)
        if (!source->waiting->likeness)
            place_failed_run(source->waiting, groups->items);
    parallel_for(groups->items->len, threads, plan_group, groups->items);
}

void table_finish(Source *source, Dataset *records) {
    g_autofree WaitingTable *table = g_steal_pointer(&source->waiting);
    g_autoptr(FileTable) file = table->file;
    g_autoptr(TablePlan) plan = table->plan;
    if (table_add_guessed(source, plan, records)) {
        source->understood = table->understood;
        source->entry = table->as_entry;
        source->roles = table->roles;
        if (table->crash)
            run_failure_add(source, records, table->crash_line, file->form, NULL, table->crash);
    }
}
