#include "report/arrange.h"

#include "analyses/analysis.h"
#include "base/text.h"
#include "figure/numbers.h"
#include "report/notes.h"
#include "report/own_figures.h"

static GPtrArray *built_in_names(void) {
    static const char *const fixed[] = {"summary", "changes",    "trends",  "jobs",
                                        "inputs",  "data-files", "appendix"};
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(names, (gpointer)fixed[i]);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        g_ptr_array_add(names, (gpointer)(*analysis)->name);
    return names;
}

static bool is_among(GPtrArray *names, const char *name) {
    return text_is_among(text_slug(name), names);
}

/* Of the sections with that name, moves those from `*placed` on up to it. */
static void place_sections(GPtrArray *sections, const char *name, unsigned *placed) {
    for (unsigned i = *placed; i < sections->len; i++)
        if (text_equal(((const Section *)sections->pdata[i])->kind, text_slug(name)))
            array_move(sections, i, (*placed)++);
}

/* A note goes after a section's opening paragraph; in the summary, last. */
static void add_note(Section *section, const char *markdown, bool at_end) {
    unsigned first = section->nodes->len;
    notes_add(section, markdown);
    if (!at_end)
        section_move_after_finding(section, first);
}

void arrange_add_notes(Document *document, const Settings *settings, const Dataset *results) {
    const Value *notes = setting_value(settings, "report.notes");
    g_autoptr(GPtrArray) built_in = built_in_names();
    unsigned own = 0;
    if (!notes)
        return;
    json_object_object_foreach (notes, name, markdown) {
        Section *section = is_among(built_in, name) ? section_named(document, name) : NULL;
        if (!is_among(built_in, name)) {
            section = document_add_section(document, name, name);
            array_move(document->sections, document->sections->len - 1, ++own);
        }
        if (section && value_text(markdown))
            add_note(section, numbers_expand(value_text(markdown), results, NULL),
                     section == document->sections->pdata[0]);
    }
}

void arrange_sections(Document *document, const Settings *settings) {
    GPtrArray *sections = document->sections;
    if (!setting_value(settings, "report.sections"))
        return;
    unsigned placed = 1;
    for (const char *const *name = setting_list(settings, "report.sections"); *name; name++)
        place_sections(sections, *name, &placed);
    if (setting_flag(settings, "report.single_file")) /* which carries its CSVs in that section */
        place_sections(sections, "data-files", &placed);
    g_ptr_array_set_size(sections, (gint)placed);
}

bool arrange_check(const Settings *settings, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) names = built_in_names();
    const Value *notes = setting_value(settings, "report.notes");
    if (notes) {
        json_object_object_foreach (notes, title, markdown)
            if (markdown)
                g_ptr_array_add(names, (gpointer)text_slug(title));
    }
    const Value *figures = settings_entries(settings, "figures");
    if (figures) {
        json_object_object_foreach (figures, id, entry) {
            (void)id;
            g_ptr_array_add(names, (gpointer)text_slug(own_figure_section(entry)));
        }
    }
    for (const char *const *name = setting_list(settings, "report.sections"); *name; name++) {
        if (!is_among(names, *name)) {
            diag_usage(diagnostics, "bad-value", setting_place(settings, "report.sections"),
                       "report.sections: there is no section '%s'; did you mean '%s'?", *name,
                       text_nearest(*name, names));
            return false;
        }
    }
    return true;
}
