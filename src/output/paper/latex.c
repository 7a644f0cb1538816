#include "output/paper/latex.h"

#include "base/intern.h"
#include "base/text.h"
#include "output/paper/latex_text.h"
#include "output/paper/numbers.h"
#include "output/paper/preset.h"

#include <string.h>

enum { LONGEST_HEADER_LINE = 12 };

/* A report with a prefix of its own has its own path and labels too, so that two fit one paper. */
static const char *own_prefix(const Settings *settings) {
    const char *prefix = setting_text(settings, "report.macro_prefix");
    return text_equal(prefix, "bf") ? NULL : prefix;
}

static const char *path_macro(const Settings *settings) {
    return own_prefix(settings) ? intern_printf("%sPath", own_prefix(settings)) : "benchfoliopath";
}

static const char *label_of(const Node *node, const Settings *settings) {
    return own_prefix(settings) ? intern_printf("%s-%s", own_prefix(settings), node->file_id)
                                : node->file_id;
}

static GString *add_figure_file(Bundle *files, const char *name, const Settings *settings) {
    GString *out = g_string_append(bundle_add(files, name), MADE_BY);
    g_string_append_printf(
        out,
        "%% Needs graphicx. Define \\%s as this report's folder, with a final slash.\n"
        "\\providecommand{\\%s}{}%%\n\\providecommand{\\Description}[2][]{}%%\n",
        path_macro(settings), path_macro(settings));
    return out;
}

/* Names may be long and have no spaces, so a line may break after their punctuation. */
static const char *breakable(const char *text) {
    GString *source = g_string_new(latex_text(text));
    g_string_replace(source, "\\_", "\\_\\allowbreak{}", 0);
    g_string_replace(source, "/", "/\\allowbreak{}", 0);
    return intern_take_string(source);
}

static const char *caption_of(const Node *node, const char *fallback) {
    if (node->latex_caption)
        return node->latex_caption;
    return breakable(node->text ? rich_plain(node->text) : fallback);
}

static void append_float_start(GString *out, const char *kind, bool is_full) {
    g_string_append_printf(out, "\\begin{%s%s}[tp]\n  \\centering\n  \\emergencystretch=6em\n",
                           kind, is_full ? "*" : "");
}

static void append_figure(GString *out, const Node *node, const Settings *settings) {
    const char *const *formats = setting_list(settings, "report.figure_formats");
    const Preset *preset = preset_of(settings);
    double width = figure_width(node, settings);
    bool is_full = width > preset->column + 0.1;
    bool fills_line = width == preset->column || width >= preset->full;
    bool has_only_png = g_strv_contains(formats, "png") && !g_strv_contains(formats, "pdf");
    const char *extension = has_only_png ? "png" : "pdf";
    append_float_start(out, "figure", is_full);
    g_string_append_printf(out, "  \\includegraphics[width=%s]{\\%s figures/%s.%s}\n",
                           fills_line ? "\\linewidth" : intern_printf("%.2fbp", width),
                           path_macro(settings), node->file_id, extension);
    g_string_append_printf(
        out, "  \\caption{%s}\n  \\label{fig:%s}\n  \\Description{%s}\n\\end{figure%s}\n",
        caption_of(node, ""), label_of(node, settings), latex_text(figure_description(node)),
        is_full ? "*" : "");
}

static void write_figures(const Document *document, const Settings *settings, Bundle *files) {
    GString *all = add_figure_file(files, "figures.tex", settings);
    g_autoptr(GPtrArray) figures = document_nodes(document, NODE_FIGURE);
    for (unsigned i = 0; i < figures->len; i++) {
        const Node *node = figures->pdata[i];
        /* LaTeX holds only so many floats at once. */
        append_figure(g_string_append(all, i % 12 == 11 ? "\n\\clearpage\n" : "\n"), node,
                      settings);
        append_figure(
            add_figure_file(files, intern_printf("figures/%s.tex", node->file_id), settings), node,
            settings);
    }
}

/* A long header becomes two lines, cut at the space nearest its middle; else NULL. */
static const char *header_cut(const char *title) {
    if (strlen(title) <= LONGEST_HEADER_LINE)
        return NULL;
    const char *best = NULL, *middle = title + strlen(title) / 2;
    for (const char *space = strchr(title + 1, ' '); space; space = strchr(space + 1, ' '))
        if (!best || ABS(space - middle) < ABS(best - middle))
            best = space;
    return best;
}

static void append_header(GString *out, const GridColumn *column) {
    const char *cut = header_cut(column->title);
    if (cut)
        g_string_append_printf(out, "\\begin{tabular}[b]{@{}%c@{}}%s\\\\%s\\end{tabular}",
                               column->kind == GRID_NUMBER ? 'r' : 'l',
                               latex_text(intern_n(column->title, cut - column->title)),
                               latex_text(cut + 1));
    else
        g_string_append(out, latex_text(column->title));
}

static void append_row(GString *out, const Grid *grid, long row) {
    const char *separator = "    ";
    for (size_t i = 0; i < grid_width(grid); i++) {
        const Cell *cell = row < 0 ? NULL : grid_cell_at(grid, row, i);
        if (grid_column_is_drawn(grid, i))
            continue;
        g_string_append(out, separator);
        separator = " & ";
        if (!cell)
            append_header(out, grid_column_at(grid, i));
        else if (cell->tone == TONE_STRONG)
            g_string_append_printf(out, "\\textbf{%s}", latex_text(cell->text));
        else
            g_string_append(out, grid_column_at(grid, i)->kind == GRID_PROSE
                                     ? breakable(cell->text)
                                     : latex_text(cell->text));
    }
    g_string_append(out, " \\\\\n");
}

/* Sets `*width` to about what the table needs at \footnotesize, in points. */
static const char *column_specification(const Grid *grid, Fonts *fonts, double *width) {
    const Font font = {7.2};
    const double widest_prose = 170;
    GString *specification = g_string_new(NULL);
    *width = 0;
    for (size_t i = 0; i < grid_width(grid); i++) {
        const GridColumn *column = grid_column_at(grid, i);
        double widest =
            fonts_width(fonts, column->title, font) * (header_cut(column->title) ? 0.65 : 1);
        for (size_t row = 0; row < grid_height(grid); row++)
            widest = fmax(widest, fonts_width(fonts, grid_cell_at(grid, row, i)->text, font));
        bool wraps = column->kind == GRID_PROSE && widest > widest_prose;
        if (grid_column_is_drawn(grid, i))
            continue;
        if (wraps)
            g_string_append_printf(specification, "p{%.0fpt}", widest_prose);
        else
            g_string_append_c(specification, column->kind == GRID_NUMBER ? 'r' : 'l');
        *width += (wraps ? widest_prose : widest) + 8;
    }
    return intern_take_string(specification);
}

static void append_table(GString *out, const Node *node, const char *section_title,
                         Styling *styling) {
    double width;
    const char *specification = column_specification(node->grid, styling->fonts, &width);
    double column = preset_of(styling->settings)->column;
    bool is_full =
        node->width ? figure_width(node, styling->settings) > column + 0.1 : width > 1.1 * column;
    g_string_append(out, MADE_BY
                    "% Needs booktabs and graphicx. It shrinks only if it would not fit.\n");
    append_float_start(out, "table", is_full);
    g_string_append_printf(
        out,
        "  \\caption{%s}\n  \\label{tab:%s}\n  "
        "\\smallskip\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
        "  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%%\n"
        "  \\begin{tabular}{@{}%s@{}}\n    \\toprule\n",
        caption_of(node, section_title), label_of(node, styling->settings), specification);
    append_row(out, node->grid, -1);
    g_string_append(out, "    \\midrule\n");
    for (size_t row = 0; row < grid_height(node->grid); row++)
        append_row(out, node->grid, (long)row);
    g_string_append_printf(out, "    \\bottomrule\n  \\end{tabular}}\n\\end{table%s}\n",
                           is_full ? "*" : "");
}

static void write_tables(const Document *document, Styling *styling, Bundle *files) {
    for (unsigned s = 0; s < document->sections->len; s++) {
        const Section *section = document->sections->pdata[s];
        for (unsigned i = 0; i < section->nodes->len && !section->is_closing; i++) {
            const Node *node = section->nodes->pdata[i];
            if (node->grid && node->outputs & (IN_PAGE | IN_PDF | IN_PAPER_FILES))
                append_table(bundle_add(files, intern_printf("tables/%s.tex", node->file_id)), node,
                             section->title, styling);
        }
    }
}

void latex_write(const Document *document, const Dataset *results, Styling *styling,
                 Bundle *files) {
    write_figures(document, styling->settings, files);
    write_tables(document, styling, files);
    latex_write_numbers(document, results, setting_text(styling->settings, "report.macro_prefix"),
                        files);
}
