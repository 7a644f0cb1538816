/* `benchfolio inspect`. */
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "output/terminal.h"
#include "readers/format_list.h"
#include "records/findings.h"
#include "records/provenance.h"
#include "table/format.h"

static void list_readers(Section *section) {
    Grid *grid = section_table(section, "readers", NULL, NULL)->grid;
    grid_column(grid, "Reader", GRID_BADGE);
    grid_column(grid, "Reads", GRID_PROSE);
    grid_column(grid, "Written by", GRID_PROSE);
    g_autoptr(GArray) formats = format_list();
    ARRAY_FOREACH (const FormatInfo, format, formats) {
        grid_text(grid, format->name);
        grid_text(grid, format->description);
        grid_text(grid, format->command ? format->command : "");
    }
}

static Tone status_tone(const char *status) {
    if (text_equal(status, "read"))
        return TONE_GOOD;
    if (text_equal(status, "partial"))
        return TONE_WARNING;
    return text_equal(status, "failed") ? TONE_BAD : TONE_MUTED;
}

static void list_inputs(Section *section, const Table *inputs) {
    Grid *grid = section_table(section, "inputs", NULL, NULL)->grid;
    grid_column(grid, "Status", GRID_BADGE);
    grid_column(grid, "File", GRID_PROSE);
    grid_column(grid, "Reader", GRID_BADGE);
    grid_column(grid, "Rows", GRID_NUMBER);
    grid_column(grid, "Reason", GRID_PROSE);
    TABLE_FOREACH (const InputRow, input, inputs) {
        grid_text(grid, input->status)->tone = status_tone(input->status);
        grid_text(grid, input->path);
        grid_text(grid, input->reader);
        grid_text(grid, format_integer(input->rows));
        grid_text(grid, input->reason ? input->reason : "");
    }
}

static void list_roles(Section *section, const Rows *rows) {
    const ExperimentRow *first = rows_at(rows, 0);
    Rich *text = rich_printf("Experiment %s of %s: %s", format_integer(first->experiment),
                             first->analysis, format_count(first->files, "file", "files"));
    if (first->metric)
        rich_add(text, "; %s leads", first->metric);
    section_paragraph(section, rich_add(text, "."));
    if (first->paths)
        section_verbatim(section, intern_printf("inputs.paths: %s", first->paths));
    if (first->dimension)
        grid_fill(section_table(section, "roles", NULL, NULL)->grid, rows,
                  "dimension origin values role rule reason", rows_length(rows));
}

/* The warnings of the analyses are the report's to give. */
static void list_experiments(Section *section, Run *run) {
    Diagnostics *shown = run->diagnostics;
    g_autoptr(Diagnostics) unshown = run->diagnostics = diag_new();
    run_compute(run, NULL);
    run->diagnostics = shown;
    g_autoptr(Rows) rows = rows_in(run->results, &experiments_schema);
    g_autoptr(GPtrArray) experiments = rows_group(rows, "analysis experiment");
    for (unsigned i = 0; i < experiments->len; i++)
        list_roles(section, experiments->pdata[i]);
}

/* As a configuration file has them, to be copied and corrected. */
static void append_entries(GString *text, const Table *inputs) {
    bool has_heading = false;
    TABLE_FOREACH (const InputRow, input, inputs) {
        if (!input->entry)
            continue;
        if (!has_heading)
            g_string_append(text, "\n# To read a table in another way, correct its entry in "
                                  "benchfolio.yaml.\ninputs:\n  tables:\n");
        has_heading = true;
        g_autoptr(Value) name = json_object_new_string(path_part(input->path, 0));
        if (input->understood || text_equal(input->status, "skipped"))
            g_string_append_printf(text, "    # %s\n",
                                   input->understood ? text_printable(input->understood)
                                                     : "Not understood; a start:");
        g_auto(GStrv) roles = g_strsplit(input->roles ? input->roles : "", "\n", -1);
        for (char **role = roles; *role; role++)
            g_string_append_printf(text, "    #   %s\n", text_printable(*role));
        g_string_append_printf(text, "    - {files: %s, %s}\n", text_printable(value_json(name)),
                               text_printable(input->entry));
    }
}

static ExitStatus run_inspect(Arguments *arguments, Diagnostics *diagnostics) {
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    if (!run)
        return EXIT_USAGE;
    g_autoptr(Document) document = document_new(&run->info);
    Section *section = document_add_section(document, "inspect", "");
    bool recognised = !arguments->operands->len || run_read(run, run->request->paths);
    ARRAY_FOREACH (Diagnostic, item, diagnostics->items)
        if (text_equal(item->code, "nothing-recognised"))
            item->hint = "'benchfolio inspect' with no PATH lists the formats that are read";
    if (!arguments->operands->len)
        list_readers(section);
    else if (dataset_find(run->results, &inputs_schema))
        list_inputs(section, dataset_find(run->results, &inputs_schema));
    if (arguments->operands->len && recognised)
        list_experiments(section, run);
    g_autoptr(GString) text = g_string_new(NULL);
    terminal_write_section(section, terminal_of_stdout(), text);
    if (dataset_find(run->results, &inputs_schema))
        append_entries(text, dataset_find(run->results, &inputs_schema));
    if (!print_text(text, diagnostics))
        return EXIT_NOT_WRITTEN;
    return recognised ? run_status(run) : EXIT_USAGE;
}

const Command inspect_command = {
    .name = "inspect",
    .operands = "[PATH...]",
    .summary = "Say which reader takes each file and why others are skipped; with no PATH, list "
               "the readers",
    .reads = true,
    .run = run_inspect,
};
