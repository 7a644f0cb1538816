#include "output/inline_svg.h"

#include "base/array.h"
#include "base/number.h"

#include <libxml/xmlwriter.h>

typedef struct {
    xmlTextWriterPtr xml;
    const Scene *scene;
    const Theme *theme;
} Svg;

static void set_text(const Svg *svg, const char *name, const char *value) {
    xmlTextWriterWriteAttribute(svg->xml, BAD_CAST name, BAD_CAST value);
}

/* To a tenth of a pixel. Returns the end. */
static char *write_coordinate(double value, char out[NUMBER_TEXT_SIZE]) {
    double tenths = round(fabs(value) * 10);
    if (!(tenths < 10000)) /* nearly all have up to three digits before the point */
        return number_write_at(copysign(tenths / 10, value), out);
    int digits = (int)tenths;
    if (value < 0 && digits)
        *out++ = '-';
    if (digits >= 1000)
        *out++ = (char)('0' + digits / 1000);
    if (digits >= 100)
        *out++ = (char)('0' + digits / 100 % 10);
    *out++ = (char)('0' + digits / 10 % 10);
    if (digits % 10) {
        *out++ = '.';
        *out++ = (char)('0' + digits % 10);
    }
    *out = '\0';
    return out;
}

static const char *coordinate(double value, char buffer[NUMBER_TEXT_SIZE]) {
    write_coordinate(value, buffer);
    return buffer;
}

static void set_number(const Svg *svg, const char *name, double value) {
    char buffer[NUMBER_TEXT_SIZE];
    set_text(svg, name, coordinate(value, buffer));
}

static void set_numbers(const Svg *svg, const char *name, const double *values, size_t count) {
    g_autofree char *list = g_malloc_n(count + 1, NUMBER_TEXT_SIZE);
    char *end = list;
    for (size_t i = 0; i < count; i++) {
        if (i)
            *end++ = ' ';
        end = write_coordinate(values[i], end);
    }
    *end = '\0';
    set_text(svg, name, list);
}

static void set_paints(const Svg *svg, const Shape *shape) {
    g_autoptr(GString) classes = g_string_new(NULL);
    set_text(svg, "fill", shape->fill ? theme_hex(svg->theme, SCHEME_LIGHT, shape->fill) : "none");
    if (shape->fill)
        g_string_append(g_string_append(classes, "f-"), paint_name(shape->fill));
    if (shape->stroke.paint) {
        double dashes[4];
        int count = scene_dashes(shape->stroke, dashes);
        g_string_append(g_string_append(classes, classes->len ? " s-" : "s-"),
                        paint_name(shape->stroke.paint));
        set_text(svg, "stroke", theme_hex(svg->theme, SCHEME_LIGHT, shape->stroke.paint));
        set_number(svg, "stroke-width", shape->stroke.width);
        if (count)
            set_numbers(svg, "stroke-dasharray", dashes, count);
    }
    set_text(svg, "class", classes->str);
}

static void start_path(const Svg *svg, const Shape *shape) {
    g_autofree double *numbers = g_new(double, 2 * shape->count);
    for (size_t i = 0; i < shape->count; i++) {
        numbers[2 * i] = g_array_index(svg->scene->points, Point, shape->first + i).x;
        numbers[2 * i + 1] = g_array_index(svg->scene->points, Point, shape->first + i).y;
    }
    xmlTextWriterStartElement(svg->xml, BAD_CAST(shape->fill ? "polygon" : "polyline"));
    set_numbers(svg, "points", numbers, 2 * shape->count);
}

static void start_box(const Svg *svg, const Shape *shape) {
    xmlTextWriterStartElement(svg->xml, BAD_CAST "rect");
    set_number(svg, "x", shape->box.left);
    set_number(svg, "y", shape->box.top);
    set_number(svg, "width", shape->box.right - shape->box.left);
    set_number(svg, "height", shape->box.bottom - shape->box.top);
    if (shape->radius > 0)
        set_number(svg, "rx", shape->radius);
}

static void start_circle(const Svg *svg, const Shape *shape) {
    xmlTextWriterStartElement(svg->xml, BAD_CAST "circle");
    set_number(svg, "cx", shape->at.x);
    set_number(svg, "cy", shape->at.y);
    set_number(svg, "r", shape->radius);
}

static void start_text(const Svg *svg, const Shape *shape) {
    xmlTextWriterStartElement(svg->xml, BAD_CAST "text");
    set_number(svg, "x", shape->at.x);
    set_number(svg, "y", shape->at.y);
    set_number(svg, "font-size", shape->font.size);
    if (shape->font.strong)
        set_text(svg, "font-weight", "600");
    if (shape->align != ALIGN_START)
        set_text(svg, "text-anchor", shape->align == ALIGN_END ? "end" : "middle");
    if (shape->angle != 0) {
        char angle[NUMBER_TEXT_SIZE], x[NUMBER_TEXT_SIZE], y[NUMBER_TEXT_SIZE];
        xmlTextWriterWriteFormatAttribute(svg->xml, BAD_CAST "transform", "rotate(%s %s %s)",
                                          coordinate(shape->angle * 180 / G_PI, angle),
                                          coordinate(shape->at.x, x), coordinate(shape->at.y, y));
    }
}

static void write_shape(const Svg *svg, const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_PATH:
        start_path(svg, shape);
        break;
    case SHAPE_BOX:
        start_box(svg, shape);
        break;
    case SHAPE_CIRCLE:
        start_circle(svg, shape);
        break;
    case SHAPE_TEXT:
        start_text(svg, shape);
        break;
    case SHAPE_IMAGE:
    case SHAPE_LINK:
    case SHAPE_ANCHOR:
    case SHAPE_VALUE:
        return;
    }
    set_paints(svg, shape);
    if (shape->kind == SHAPE_TEXT)
        xmlTextWriterWriteString(svg->xml, BAD_CAST shape->text);
    if (shape->tip)
        xmlTextWriterWriteElement(svg->xml, BAD_CAST "title", BAD_CAST shape->tip);
    xmlTextWriterEndElement(svg->xml);
}

/* For report.js, as "x y tip" between line ends: half the size of an element for each. */
static void set_values(const Svg *svg) {
    g_autoptr(GString) lines = g_string_new(NULL);
    ARRAY_FOREACH (const Shape, shape, svg->scene->shapes)
        if (shape->kind == SHAPE_VALUE)
            g_string_append_printf(lines, "%s%.0f %.0f %s", lines->len ? "\n" : "", shape->at.x,
                                   shape->at.y, shape->tip);
    if (lines->len)
        set_text(svg, "data-values", lines->str);
}

char *inline_svg(const Scene *scene, const Theme *theme, const char *class_name,
                 const char *description) {
    xmlBufferPtr buffer = xmlBufferCreate();
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    Svg svg = {.xml = xmlNewTextWriterMemory(buffer, 0), .scene = scene, .theme = theme};
    xmlTextWriterStartElement(svg.xml, BAD_CAST "svg");
    set_text(&svg, "class", class_name);
    set_numbers(&svg, "viewBox", (double[]){0, 0, scene->width, scene->height}, 4);
    set_number(&svg, "width", scene->width);
    set_number(&svg, "height", scene->height);
    set_text(&svg, "stroke-linejoin", "round");
    set_text(&svg, description ? "role" : "aria-hidden", description ? "img" : "true");
    if (description)
        set_text(&svg, "aria-label", description);
    set_values(&svg);
    ARRAY_FOREACH (const Shape, shape, scene->shapes)
        write_shape(&svg, shape);
    xmlTextWriterFullEndElement(svg.xml);
    xmlFreeTextWriter(svg.xml);
    char *text = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return text;
}
