#include "report/own_figures.h"

#include "analyses/analysis.h"
#include "base/intern.h"
#include "base/text.h"
#include "figure/numbers.h"
#include "output/paper/latex_caption.h"
#include "output/paper/latex_text.h"
#include "output/paper/preset.h"

static bool check_entry(SettingEntry *entry, const Settings *settings, bool trusts_file) {
    const Value *width = value_get(entry->map, "width"), *height = value_get(entry->map, "height");
    if (width && figure_width_check(width))
        entry_fail(entry, width, NULL, "width %s", figure_width_check(width));
    if (height && figure_height_check(height))
        entry_fail(entry, height, NULL, "height %s", figure_height_check(height));
    const Value *latex = value_get(entry->map, "latex_caption");
    const char *unsafe = value_text(latex) ? latex_caption_unsafe_part(value_text(latex)) : NULL;
    if (unsafe && entry->place.path && !trusts_file)
        entry_fail(entry, latex, "if this configuration is your own, name it with -c",
                   "latex_caption may not use %s in a configuration that came with the inputs",
                   unsafe);
    if (entry->failed)
        return false;
    const Value *caption = value_get(entry->map, "caption");
    return numbers_check_text(value_text(caption), settings, entry_place(entry, caption),
                              entry->diagnostics) &&
           numbers_check_text(value_text(latex), settings, entry_place(entry, latex),
                              entry->diagnostics);
}

bool own_figures_check(const Settings *settings, bool trusts_file, Diagnostics *diagnostics) {
    const Value *entries = settings_entries(settings, "figures");
    const Value *notes = setting_value(settings, "report.notes");
    const Value *changes = setting_value(settings, "report.figures");
    bool ok = true;
    if (entries) {
        json_object_object_foreach (entries, name, map) {
            (void)map;
            SettingEntry entry = entry_of(settings, "figures", name, diagnostics);
            ok &= check_entry(&entry, settings, trusts_file);
        }
    }
    if (!settings_entries(settings, "numbers")) /* then braces in other texts are only text */
        return ok;
    if (notes) {
        json_object_object_foreach (notes, title, note) {
            (void)title;
            ok &= numbers_check_text(value_text(note), settings,
                                     setting_place(settings, "report.notes"), diagnostics);
        }
    }
    if (changes) {
        json_object_object_foreach (changes, glob, change) {
            (void)glob;
            ok &= numbers_check_text(value_get_text(change, "caption"), settings,
                                     setting_place(settings, "report.figures"), diagnostics);
        }
    }
    return ok;
}

const char *own_figure_section(const Value *entry) {
    const char *title = value_get_text(entry, "section");
    return title && *title ? title : "Figures";
}

Section *section_named(const Document *document, const char *name) {
    for (unsigned i = 0; i < document->sections->len; i++)
        if (text_equal(((const Section *)document->sections->pdata[i])->kind, text_slug(name)))
            return document->sections->pdata[i];
    return NULL;
}

static bool follows_own_sections(const Section *section) {
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if (text_equal(section->kind, (*analysis)->name))
            return true;
    return section->is_closing;
}

/* A new section stands before those of the analyses. */
static Section *section_titled(Document *document, const char *title) {
    GPtrArray *sections = document->sections;
    if (section_named(document, title))
        return section_named(document, title);
    unsigned place = 1;
    while (place < sections->len && !follows_own_sections(sections->pdata[place]))
        place++;
    Section *section = document_add_section(document, title, title);
    array_move(sections, sections->len - 1, place);
    return section;
}

static void add_figure(Document *document, const DeclaredFigure *figure, const Dataset *results) {
    const Value *entry = figure->entry.map;
    const char *caption = value_get_text(entry, "caption"),
               *latex = value_get_text(entry, "latex_caption");
    Rich *text = rich_printf(
        "%s%s", caption ? numbers_expand(caption, results, NULL) : figure->summary, figure->notes);
    Node *node = section_add(section_titled(document, own_figure_section(entry)),
                             figure->chart ? NODE_FIGURE : NODE_TABLE, text);
    node->id = text_slug(figure->id);
    node->file_id = figure->id;
    node->data = figure->points->schema;
    node->width = value_get_text(entry, "width");
    node->height = value_get_text(entry, "height");
    if (latex)
        node->latex_caption = intern_printf("%s%s", numbers_expand(latex, results, latex_text),
                                            latex_text(figure->notes));
    if (figure->chart) {
        node->chart = chart_copy(figure->chart);
        node->wide = text_equal(node->width, "full") || node->chart->panels->len > 2 ||
                     node->chart->categories->len > 12;
    } else {
        node->grid = grid_new();
        g_array_append_vals(node->grid->columns, figure->grid->columns->data,
                            figure->grid->columns->len);
        g_array_append_vals(node->grid->cells, figure->grid->cells->data, figure->grid->cells->len);
    }
}

void own_figures_add(Document *document, const GPtrArray *figures, const Dataset *results) {
    for (unsigned i = 0; figures && i < figures->len; i++) {
        const DeclaredFigure *figure = figures->pdata[i];
        if (figure->chart || figure->grid)
            add_figure(document, figure, results);
    }
}
