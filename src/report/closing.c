#include "report/closing.h"

#include "analyses/analysis.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "records/changes.h"
#include "records/environment.h"
#include "records/provenance.h"
#include "table/format.h"

#include <string.h>

enum { MOST_MESSAGES = 40, MOST_OF_A_KIND = 10, MOST_SKIPPED = 6, APPENDIX_ROWS = 25 };

static void add_readers(Section *section, const Dataset *results) {
    g_autoptr(Rows) inputs = rows_keep_present(rows_in(results, &inputs_schema), "rows");
    g_autoptr(GPtrArray) groups = rows_group(inputs, "reader");
    Grid *grid =
        section_table(section, "readers", &inputs_schema, rich_printf("What was read."))->grid;
    grid_columns_of(grid, &inputs_schema, "reader");
    grid_column(grid, "First file", GRID_TEXT);
    grid_column(grid, "Files", GRID_NUMBER);
    grid_columns_of(grid, &inputs_schema, "rows bytes");
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *files = groups->pdata[i];
        const InputRow *first = rows_at(files, 0);
        grid_text(grid, first->reader);
        grid_text(grid, first->path);
        grid_text(grid, format_integer((double)rows_length(files)));
        grid_text(grid, format_integer(rows_sum(files, "rows")));
        grid_text(grid, format_quantity(rows_sum(files, "bytes"), "B"));
    }
}

static void add_environment(Section *section, const Dataset *results) {
    enum { MOST_ENVIRONMENTS = 6 };
    g_autoptr(Rows) files = rows_in(results, &environment_schema);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    ROWS_FOREACH (const Environment, file, files) {
        const char *text = environment_text(file);
        if (text && texts->len <= MOST_ENVIRONMENTS && !text_is_among(text, texts))
            g_ptr_array_add(texts, (gpointer)text);
    }
    if (!texts->len)
        return;
    Rich *text = section_paragraph(section, rich_printf("*Environment:* "));
    for (unsigned i = 0; i < MIN(texts->len, MOST_ENVIRONMENTS); i++)
        rich_add(text, "%s%s", i ? "; " : "", (const char *)texts->pdata[i]);
    rich_add(text, texts->len > MOST_ENVIRONMENTS ? "; and others." : ".");
}

static void add_skipped(Section *section, const Dataset *results) {
    g_autoptr(Rows) skipped = rows_keep_text(rows_in(results, &inputs_schema), "status", "skipped");
    g_autoptr(GPtrArray) groups = rows_group(skipped, "reason");
    Rich *text = section_paragraph(section, rich_new());
    for (unsigned i = 0; i < MIN(groups->len, MOST_SKIPPED); i++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        ROWS_FOREACH (const InputRow, input, (const Rows *)groups->pdata[i])
            g_ptr_array_add(names, (gpointer)text_shorten(path_part(input->path, 0), 40));
        const InputRow *first = rows_at(groups->pdata[i], 0);
        rich_add(text, "%s%s (%s)", i ? "; " : "Skipped: ", text_list(names, 3), first->reason);
    }
    if (groups->len)
        rich_add(text, groups->len > MOST_SKIPPED ? "; and others." : ".");
}

static void add_message_rows(Grid *grid, const Dataset *results, const char *severity,
                             const char *word, Tone tone) {
    g_autoptr(Rows) messages = messages_of(results, severity);
    g_autoptr(GHashTable) counts_by_code = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const DiagnosticRow, message, messages) {
        if (grid_height(grid) == MOST_MESSAGES)
            return;
        if (count_up(counts_by_code, intern(message->code)) > MOST_OF_A_KIND)
            continue;
        const char *place = message_place(message);
        grid_text(grid, word)->tone = tone;
        GString *text = g_string_new(NULL);
        if (place)
            g_string_printf(text, "%s: ", place);
        g_string_append(text, message->message);
        if (message->hint)
            g_string_append_printf(text, ". Hint: %s", message->hint);
        grid_text(grid, intern_take_string(text));
    }
}

static void add_messages(Section *section, const Dataset *results) {
    const Table *all = dataset_find(results, &diagnostics_schema);
    Rich *caption = rich_printf("Errors, warnings and notes.");
    Grid *grid = section_table(section, "messages", &diagnostics_schema, caption)->grid;
    grid_column(grid, "Kind", GRID_BADGE);
    grid_column(grid, "Message", GRID_PROSE);
    add_message_rows(grid, results, "error", "Error", TONE_BAD);
    add_message_rows(grid, results, "warning", "Warning", TONE_WARNING);
    add_message_rows(grid, results, "note", "Note", TONE_MUTED);
    caption_say_if_cut(caption, all ? table_length(all) : 0, grid_height(grid), NULL);
}

static bool has_callout(const GPtrArray *callouts, const char *message) {
    for (unsigned i = 0; i < callouts->len; i++)
        if (strstr(rich_plain(((const Node *)callouts->pdata[i])->text), message))
            return true;
    return false;
}

void closing_drop_repeated_messages(Document *document, const Dataset *results) {
    g_autoptr(GPtrArray) callouts = document_nodes(document, NODE_CALLOUT);
    g_autoptr(Rows) messages = rows_in(results, &diagnostics_schema);
    if (rows_length(messages) > callouts->len)
        return;
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const DiagnosticRow, row, messages)
        if (!has_callout(callouts, row->message) ||
            !g_hash_table_add(codes, (gpointer)intern(row->code)))
            return;
    g_autoptr(GPtrArray) tables = document_nodes(document, NODE_TABLE);
    for (unsigned i = 0; i < tables->len; i++)
        if (text_equal(((const Node *)tables->pdata[i])->id, MESSAGES_ID))
            g_array_set_size(((Node *)tables->pdata[i])->grid->cells, 0);
}

static void add_method(Section *section, const Dataset *results) {
    section_heading(section, "Method");
    if (dataset_find(results, &changes_schema))
        section_paragraph(
            section,
            rich_printf(
                "*Changes.* A change must reach its threshold and have evidence. With a history, "
                "the evidence is its distance from the usual level, after the speed of the whole "
                "run is taken out, against the noise and the spikes of earlier runs; successive "
                "nights add up. Otherwise, with four or more samples a side, it is the "
                "Mann-Whitney test. Both are corrected for the number of results "
                "(Benjamini-Hochberg). With neither, the noise is unknown, and the size alone "
                "decides if the ranges do not overlap. Two stored runs are instead judged by "
                "whether the levels of the runs around each lie apart."));
    if (dataset_find(results, &history_schema))
        section_paragraph(
            section, rich_printf("*Trends.* A step is a sudden move of the median that reaches the "
                                 "threshold, stands clear of the noise and holds for at least "
                                 "three runs. Drift is a move that no step accounts for, or any "
                                 "move away from the run in changes.pinned."));
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if (analysis_has_results(*analysis, results))
            section_paragraph(section,
                              rich_printf("*%s.* %s", (*analysis)->title, (*analysis)->method));
}

static void add_data_files(Document *document, const Dataset *results) {
    Section *section = document_add_section(document, "data-files", "Data files");
    if (document->is_single_file)
        section->outputs &= ~IN_PDF;
    section_paragraph(
        section,
        rich_printf("Each table is a CSV file that covers all inputs, at full precision."));
    Node *table_of_files = section_table(section, "list", NULL, NULL);
    table_of_files->outputs &= ~IN_PDF;
    Node *line_of_files = section_add(section, NODE_PARAGRAPH, rich_printf("In data/: "));
    line_of_files->outputs = IN_PDF;
    Grid *grid = table_of_files->grid;
    grid_column(grid, "File", GRID_TEXT);
    grid_column(grid, "One row for", GRID_PROSE);
    grid_column(grid, "Rows", GRID_NUMBER);
    for (unsigned i = 0; i < results->tables->len; i++) {
        const Table *table = results->tables->pdata[i];
        const char *name = intern_printf("data/%s.csv", table->schema->name);
        if (!table_length(table))
            continue;
        rich_add(line_of_files->text, grid_height(grid) ? ", " : "");
        rich_add_span(line_of_files->text, path_part(name, 0), TONE_PLAIN, name);
        Cell *file = grid_text(grid, name);
        file->link = name;
        file->row_anchor = data_file_anchor(name);
        grid_text(grid, table->schema->row);
        grid_text(grid, format_integer((double)table_length(table)));
    }
}

/* A column that names one and the same file in every row is said once, in the caption. */
static const char *varying_columns(const Rows *rows, Rich *caption) {
    g_auto(GStrv) ids = g_strsplit(rows->schema->appendix, " ", -1);
    GString *varying = g_string_new(NULL);
    for (char **id = ids; *id; id++) {
        const Column *column = schema_column(rows->schema, *id);
        bool same = column->role == ROLE_KEY && rows_length(rows) > 1 &&
                    !cell_is_missing(rows_at(rows, 0), column);
        for (size_t i = 1; same && i < rows_length(rows); i++)
            same = text_equal(format_cell(rows_at(rows, i), column),
                              format_cell(rows_at(rows, 0), column));
        if (same)
            rich_add(caption, " %s: %s.", column->title,
                     text_shorten(format_cell(rows_at(rows, 0), column), 80));
        else
            g_string_append_printf(varying, "%s%s", varying->len ? " " : "", *id);
    }
    return intern_take_string(varying);
}

static bool has_table_of(const GPtrArray *tables, const Schema *schema) {
    for (unsigned i = 0; i < tables->len; i++) {
        const Node *table = tables->pdata[i];
        if (table->data == schema && table->outputs & IN_PDF && grid_height(table->grid))
            return true;
    }
    return false;
}

/* The start of each result table that the body does not show. */
static void add_appendix(Document *document, const Dataset *results) {
    g_autoptr(GPtrArray) in_body = document_nodes(document, NODE_TABLE);
    Section *section = document_add_section(document, "appendix", "Appendix: data tables");
    section->outputs = IN_PDF;
    for (unsigned i = 0; i < results->tables->len; i++) {
        const Table *table = results->tables->pdata[i];
        /* Merged rows mean little without their job, which only the files give. */
        if (!table->schema->appendix || !table_length(table) || table->jobs ||
            has_table_of(in_body, table->schema))
            continue;
        g_autoptr(Rows) rows = rows_keep_first(rows_of(table), APPENDIX_ROWS);
        Rich *caption = rich_printf("%s", table->schema->title);
        if (table_length(table) > APPENDIX_ROWS)
            rich_add(caption, ": the first %s of %s rows", format_integer(APPENDIX_ROWS),
                     format_integer((double)table_length(table)));
        if (document_writes(document, "csv") && !document->is_single_file)
            rich_add(caption, ", from data/%s.csv", table->schema->name);
        const char *ids = varying_columns(rows, rich_add(caption, "."));
        section_table_of(section, table->schema->name, rows, ids, APPENDIX_ROWS, caption)->outputs =
            IN_PDF;
    }
}

void closing_add_sections(Document *document, const Dataset *results) {
    unsigned first = document->sections->len;
    Section *section = document_add_section(document, "inputs", "Inputs and method");
    add_readers(section, results);
    add_environment(section, results);
    add_skipped(section, results);
    add_messages(section, results);
    add_method(section, results);
    if (document_writes(document, "csv"))
        add_data_files(document, results);
    add_appendix(document, results);
    for (unsigned i = first; i < document->sections->len; i++)
        ((Section *)document->sections->pdata[i])->is_closing = true;
}
