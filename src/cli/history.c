/* `benchfolio history`: import, list and export. */
#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "cli/commands.h"
#include "output/csv_file.h"
#include "output/terminal.h"
#include "pipeline/history_import.h"
#include "store/export_file.h"
#include "store/store.h"

#include <string.h>

static const Flag flags[] = {
    {"label", "KEY=VALUE", "With import: give the runs this label; may be repeated"},
    {0},
};

typedef struct {
    const char *run, *date, *commit, *labels;
    double order, results;
} Listed;

static const Column listed_columns[] = {
    KEY_TEXT(Listed, run, "Run"),
    KEY_TEXT(Listed, date, "Date"),
    KEY_TEXT(Listed, commit, "Commit"),
    KEY_TEXT(Listed, labels, "Labels"),
    KEY_INTEGER(Listed, order, "Order"),
    COUNT(Listed, results, "Results"),
    {0},
};
static const Schema listed_schema = {"runs", "Runs", "a stored file", sizeof(Listed),
                                     listed_columns};

static void collect_runs(void *table, const StoredRun *run, char *rows) {
    Listed listed = {run->info.run_id, date_iso_text(run->info.date),
                     run->info.commit, labels_text(&run->info),
                     run->order,       (double)text_count_lines(rows, strlen(rows))};
    table_append_copy(table, &listed);
}

static Table *list_runs(const Run *run, const char *folder) {
    Table *runs = table_new(&listed_schema);
    store_walk(folder, run->settings, run->diagnostics, collect_runs, runs);
    table_sort(runs, "date order run labels");
    return runs;
}

static void write_list(const Run *run, const Table *runs, GString *text) {
    g_autoptr(Document) document = document_new(&run->info);
    Section *section = document_add_section(document, "history", "");
    g_autoptr(Rows) rows = rows_of(runs);
    if (rows_length(rows))
        grid_fill(section_table(section, "runs", NULL, NULL)->grid, rows,
                  "date run commit labels results", rows_length(rows));
    else
        section_paragraph(section, rich_printf("This history holds no run."));
    terminal_write_section(section, terminal_of_stdout(), text);
}

static ExitStatus print_history(const Run *run, const char *folder, bool as_csv) {
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        diag_usage(run->diagnostics, "no-such-path", (Place){intern(folder), 0},
                   "is not a history folder");
        return EXIT_USAGE;
    }
    g_autoptr(Table) table = as_csv ? export_file_table(folder, run->settings, run->diagnostics)
                                    : list_runs(run, folder);
    g_autoptr(GString) text = g_string_new(NULL);
    if (as_csv)
        csv_file_write(table, &(TextOutput){.text = text});
    else
        write_list(run, table, text);
    return print_text(text, run->diagnostics) ? run_status(run) : EXIT_NOT_WRITTEN;
}

static ExitStatus run_history(Arguments *arguments, Diagnostics *diagnostics) {
    GPtrArray *words = arguments->operands;
    const char *action = words->len ? words->pdata[0] : NULL,
               *folder = words->len > 1 ? words->pdata[1] : NULL;
    bool imports = text_equal(action, "import");
    if (imports ? words->len < 3 : !text_is_one_of(action, "list|export") || words->len != 2) {
        diag_usage(diagnostics, "usage", NOWHERE, "history takes: %s", history_command.operands);
        return EXIT_USAGE;
    }
    g_ptr_array_remove_range(words, 0, 2);
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    if (!run)
        return EXIT_USAGE;
    return imports ? history_import(run, folder)
                   : print_history(run, folder, text_equal(action, "export"));
}

const Command history_command = {"history",
                                 "import DIR FILE... | list DIR | export DIR",
                                 "Add past runs to a history, list its runs, or print it as CSV",
                                 flags,
                                 true,
                                 run_history};
