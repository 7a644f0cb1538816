/* A file that is one Markdown table, perhaps under a heading. */
#include "input/markdown_row.h"
#include "input/tabular.h"

#include <string.h>

/* Whether the head has nothing but headings, then a header row, a rule and further rows. */
static bool is_only_a_table(const char *head) {
    int rows = 0;
    g_auto(GStrv) lines = g_strsplit(head, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *text = g_strstrip(*line);
        if (!*text || (!rows && *text == '#'))
            continue;
        bool may_be_cut = !line[1] && rows > 2;
        if (!strchr(text, '|') && !may_be_cut)
            return false;
        if (++rows == 2 && !markdown_is_rule(text))
            return false;
    }
    return rows > 2;
}

Cells *tabular_read_markdown(Source *source) {
    if (!is_only_a_table(source_head(source)))
        return NULL;
    Cells *cells = cells_new(source, "Markdown table");
    g_autoptr(GPtrArray) columns = NULL;
    for (char *line; (line = source_next_line(source));) {
        if (!*g_strstrip(line) || (!columns && *line == '#') || markdown_is_rule(line))
            continue;
        g_autoptr(GPtrArray) fields = markdown_split_row(line);
        if (columns)
            cells_add_fields(cells, columns, fields, source->line);
        else
            columns = cells_add_columns(cells, fields);
    }
    cells_settle_decimal_mark(cells);
    return cells;
}
