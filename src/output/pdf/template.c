#include "output/pdf/template.h"

#include "base/intern.h"
#include "base/text.h"

#include <libxml/parser.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *element;
    TextStyle style;
    double space_before; /* negative for the parts of a header, which share one line */
} Part;

static const Part parts[] = {
    {"title", {{22, true}, PAINT_INK, 1.2}, 0},
    {"subtitle", {{12}, PAINT_INK, 1.35}, 3},
    {"line", {{8.5}, PAINT_MUTED, 1.45}, 3},
    {"notice", {{8.5}, PAINT_WARNING | PAINT_TEXT, 1.45}, 3},
    {"left", {{7.5}, PAINT_MUTED, 1.3, ALIGN_START}, -1},
    {"centre", {{7.5}, PAINT_MUTED, 1.3, ALIGN_MIDDLE}, -1},
    {"right", {{7.5}, PAINT_MUTED, 1.3, ALIGN_END}, -1},
};

static const char *element_text(xmlNode *element) {
    xmlChar *content = xmlNodeGetContent(element);
    g_autoptr(GPtrArray) words = text_split_words(g_strdelimit((char *)content, "\n", ' '));
    g_ptr_array_add(words, NULL);
    const char *text = intern_take(g_strjoinv(" ", (char **)words->pdata));
    xmlFree(content);
    return text_shorten(text, 600);
}

static void draw_part(Scene *scene, Fonts *fonts, const Part *part, const char *text) {
    if (part->space_before < 0) {
        g_autoptr(Rich) fitted =
            rich_printf("%s", fonts_fit(fonts, text, part->style.font, 0.48 * scene->width));
        scene->height = fmax(scene->height, paragraph_set(scene, fonts, fitted, part->style,
                                                          (Point){0}, scene->width));
    } else if (*text) {
        g_autoptr(Rich) rich = rich_printf("%s", text);
        double top = scene->height + part->space_before;
        scene->height =
            top + paragraph_set(scene, fonts, rich, part->style, (Point){0, top}, scene->width);
    }
}

static void draw_logo(Scene *scene, cairo_surface_t *logo) {
    if (!logo)
        return;
    double aspect =
        (double)cairo_image_surface_get_width(logo) / cairo_image_surface_get_height(logo);
    double height = fmin(26, scene->width / aspect);
    scene_add(scene, (Shape){SHAPE_IMAGE,
                             .box = {0, scene->height, height * aspect, scene->height + height},
                             .image = logo});
    scene->height += height + 10;
}

static bool draw_elements(Styling *styling, Scene *scene, xmlNode *root,
                          const char *template_name) {
    for (xmlNode *element = xmlFirstElementChild(root); element;
         element = xmlNextElementSibling(element)) {
        if (text_equal((const char *)element->name, "logo")) {
            draw_logo(scene, styling->logo);
            continue;
        }
        size_t i = 0;
        while (i < G_N_ELEMENTS(parts) &&
               strcmp(parts[i].element, (const char *)element->name) != 0)
            i++;
        if (i == G_N_ELEMENTS(parts)) {
            diag_usage(styling->diagnostics, "template", (Place){template_name, 0},
                       "<%s> is not known", (const char *)element->name)
                ->hint = "use logo, title, subtitle, line, notice, left, centre or right";
            return false;
        }
        draw_part(scene, styling->fonts, &parts[i], element_text(element));
    }
    return true;
}

Scene *pdf_template_lay_out(Styling *styling, const char *template_name, Value *variables,
                            double width) {
    g_autoptr(GString) xml = g_string_new("<parts>");
    if (!mustache_render(styling->templates, template_name, variables, xml))
        return NULL;
    g_string_append(xml, "</parts>");
    xmlDocPtr tree = xmlReadMemory(xml->str, (int)xml->len, NULL, "UTF-8",
                                   XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (!tree) {
        const xmlError *error = xmlGetLastError();
        g_autofree char *cause = g_strdup(error ? error->message : "");
        diag_usage(styling->diagnostics, "template",
                   (Place){template_name, error ? error->line : 0},
                   "does not give well-formed XML: %s", g_strchomp(cause));
        return NULL;
    }
    g_autoptr(Scene) scene = scene_new(width, 0);
    bool ok = draw_elements(styling, scene, xmlDocGetRootElement(tree), template_name);
    xmlFreeDoc(tree);
    return ok ? g_steal_pointer(&scene) : NULL;
}
