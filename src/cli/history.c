/* `benchfolio history`: import, list, export and replay. */
#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/commands.h"
#include "compare/timeline_load.h"
#include "output/csv_file.h"
#include "output/terminal.h"
#include "pipeline/history_import.h"
#include "report/replay.h"
#include "store/export_file.h"
#include "store/store.h"

#include <string.h>

static const Flag flags[] = {
    {"label", "KEY=VALUE", "With import: give the runs this label; may be repeated"},
    {"last", "N", "With replay: use only the last N runs of each set of labels"},
    {0},
};

typedef struct {
    const char *run, *date, *commit, *labels;
    double order, results;
} RunRow;

static const Column run_columns[] = {
    KEY_TEXT(RunRow, run, "Run"),
    KEY_TEXT(RunRow, date, "Date"),
    KEY_TEXT(RunRow, commit, "Commit"),
    KEY_TEXT(RunRow, labels, "Labels"),
    KEY_INTEGER(RunRow, order, "Order"),
    COUNT(RunRow, results, "Results"),
    {0},
};
static const Schema runs_schema = {"runs", "Runs", "a stored file", sizeof(RunRow), run_columns};

static void collect_runs(void *table, const StoredRun *run, char *rows) {
    RunRow row = {.run = run->info.run_id,
                  .date = date_iso_text(run->info.date),
                  .commit = run->info.commit,
                  .labels = labels_text(&run->info),
                  .order = run->order,
                  .results = (double)text_count_lines(rows, strlen(rows))};
    table_append_copy(table, &row);
}

static void list_runs(const Run *run, const char *folder, Section *section) {
    g_autoptr(Table) runs = table_new(&runs_schema);
    store_walk(folder, run->settings, run->diagnostics, collect_runs, runs);
    g_autoptr(Rows) rows = rows_sort(rows_of(runs), "date order run labels");
    if (rows_length(rows))
        grid_fill(section_table(section, "runs", NULL, NULL)->grid, rows,
                  "date run commit labels results", rows_length(rows));
}

/* `last` is the value of --last, or NULL. False after a usage error. */
static bool replay(const Run *run, const char *folder, const char *last, Section *section) {
    double last_runs = last ? number_parse(last) : G_MAXINT;
    if (!(last_runs >= 2 && last_runs <= G_MAXINT) || last_runs != floor(last_runs)) {
        diag_usage(run->diagnostics, "usage", NOWHERE,
                   "--last needs a whole number of at least 2, not '%s'", last);
        return false;
    }
    g_autoptr(GPtrArray) timelines =
        timelines_load(folder, NULL, run->settings, run->threads, run->diagnostics);
    ReplayOptions options = {
        .settings = run->settings, .last_runs = (size_t)last_runs, .threads = run->threads};
    if (timelines->len)
        replay_present(timelines, &options, section);
    return true;
}

static ExitStatus print_history(const Run *run, const char *folder, const char *action,
                                const char *last) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (text_equal(action, "export")) {
        g_autoptr(Table) table = export_file_table(folder, run->settings, run->diagnostics);
        csv_file_write(table, NULL, &(TextOutput){.text = text});
    } else {
        g_autoptr(Document) document = document_new(&run->info);
        Section *section = document_add_section(document, action, "");
        if (text_equal(action, "list"))
            list_runs(run, folder, section);
        else if (!replay(run, folder, last, section))
            return EXIT_USAGE;
        if (!section->nodes->len)
            section_paragraph(section, rich_printf("This history holds no run."));
        terminal_write_section(section, terminal_of_stdout(), text);
    }
    return print_text(text, run->diagnostics) ? run_status(run) : EXIT_NOT_WRITTEN;
}

static ExitStatus run_history(Arguments *arguments, Diagnostics *diagnostics) {
    GPtrArray *words = arguments->operands;
    const char *action = words->len ? words->pdata[0] : NULL;
    const char *folder = words->len > 1 ? words->pdata[1] : NULL;
    bool imports = text_equal(action, "import") && words->len > 2;
    bool reads = text_is_one_of(action, "list|export|replay") && words->len == 2;
    if (!imports && !reads) {
        diag_usage(diagnostics, "usage", NOWHERE, "history takes: %s", history_command.operands);
        return EXIT_USAGE;
    }
    g_ptr_array_remove_range(words, 0, 2);
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    if (!run)
        return EXIT_USAGE;
    if (imports)
        return history_import(run, folder);
    if (!store_check_folder(folder, true, diagnostics))
        return EXIT_USAGE;
    return print_history(run, folder, action, arguments_value(arguments, "last"));
}

const Command history_command = {
    .name = "history",
    .operands = "import DIR FILE... | list DIR | export DIR | replay DIR",
    .summary = "Add past runs to a history, list or export its runs, or replay the gate on them",
    .flags = flags,
    .reads = true,
    .run = run_history};
