#include "input/xml.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <pthread.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 16 };

/* libxml2 gives each attribute as five pointers. */
enum { ATTRIBUTE_NAME = 0, ATTRIBUTE_START = 3, ATTRIBUTE_END = 4, ATTRIBUTE_POINTERS = 5 };

struct XmlElement {
    const char *name;
    Place place;
    const xmlChar **attributes;
    int attribute_count;
};

typedef struct {
    Source *source;
    const XmlHandler *handler;
    void *data;
    xmlParserCtxt *parser;
    long lines_before;
    int depth, most_depth;
    bool all_given; /* the parser has all the text */
    bool closed;    /* the outermost element has ended */
} XmlReader;

/* The first `<` that opens a line, or NULL. */
static const char *document_start(const char *text) {
    text += strspn(text, " \t\n");
    if (*text == '<')
        return text;
    const char *declaration = strstr(text, "\n<?xml");
    return declaration ? declaration + 1 : NULL;
}

bool xml_probe(const Source *source, const char *root) {
    const char *at = document_start(source_head(source));
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = g_str_has_prefix(at, "<!--") ? strstr(at, "-->") : at;
        at = at ? strchr(at + 1, '<') : NULL;
    }
    return at && g_str_has_prefix(at + 1, root) && strchr(" \t\n/>", at[1 + strlen(root)]);
}

static long current_line(const XmlReader *reader) {
    return reader->lines_before + xmlSAX2GetLineNumber(reader->parser);
}

static void stop_with_error(XmlReader *reader, const char *code, const char *message) {
    source_error(reader->source, current_line(reader), code, "%s", message);
    xmlStopParser(reader->parser);
}

static void on_doctype(void *reader, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    stop_with_error(reader, "xml-doctype",
                    "XML with a DOCTYPE is not read, since it can define entities");
}

static void on_open(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted_count, const xmlChar **attributes) {
    XmlReader *reader = context;
    Place place = {reader->source->path, current_line(reader)};
    if (++reader->depth > reader->most_depth)
        stop_with_error(reader, "limit", "the XML is nested deeper than inputs.max_depth allows");
    else if (!reader->source->failed)
        reader->handler->open(&(XmlElement){.name = (const char *)name,
                                            .place = place,
                                            .attributes = attributes,
                                            .attribute_count = attribute_count},
                              reader->data);
}

static void on_close(void *context, const xmlChar *name, const xmlChar *prefix,
                     const xmlChar *uri) {
    XmlReader *reader = context;
    reader->closed = --reader->depth == 0;
    if (!reader->source->failed)
        reader->handler->close((const char *)name, reader->data);
}

static void on_text(void *context, const xmlChar *text, int length) {
    XmlReader *reader = context;
    if (reader->handler->text && !reader->source->failed)
        reader->handler->text((const char *)text, (size_t)length, reader->data);
}

static void on_error(void *context, const xmlError *error) {
    XmlReader *reader = context;
    if (error->level != XML_ERR_FATAL || reader->source->failed)
        return;
    long line = reader->lines_before + error->line;
    const char *message = error->message ? error->message : "";
    if (reader->all_given && !reader->closed)
        source_error(reader->source, line, "xml-cut-short", "the XML is cut short")->hint =
            CUT_SHORT_HINT;
    else
        source_error(reader->source, line, "xml-syntax", "not valid XML: %.*s",
                     (int)strcspn(message, "\n"), message);
}

/* libxml2 must be set up once before threads use it. */
static void prepare_library(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
}

void xml_read(Source *source, const XmlHandler *handler, void *data) {
    const char *text = source_read_all(source);
    if (!text)
        return;
    const char *start = document_start(text) ? document_start(text) : text;
    XmlReader reader = {.source = source,
                        .handler = handler,
                        .data = data,
                        .most_depth = (int)setting_number(source->settings, "inputs.max_depth")};
    reader.lines_before = text_count_lines(text, start - text);
    text = start;
    xmlSAXHandler events = {.initialized = XML_SAX2_MAGIC,
                            .internalSubset = on_doctype,
                            .startElementNs = on_open,
                            .endElementNs = on_close,
                            .characters = on_text,
                            .serror = (xmlStructuredErrorFunc)on_error};
    prepare_library();
    reader.parser = xmlCreatePushParserCtxt(&events, &reader, NULL, 0, NULL);
    /* The text is UTF-8 by now, whatever it declares. */
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    while (!reader.all_given && !source->failed) {
        size_t length = strnlen(text, CHUNK_SIZE);
        reader.all_given = length == 0;
        if (xmlParseChunk(reader.parser, text, (int)length, reader.all_given) &&
            !reader.parser->wellFormed && !source->failed)
            stop_with_error(&reader, "xml-syntax", "not valid XML");
        text += length;
    }
    xmlFreeDoc(reader.parser->myDoc);
    xmlFreeParserCtxt(reader.parser);
}

const char *xml_name(const XmlElement *element) {
    return element->name;
}

Place xml_place(const XmlElement *element) {
    return element->place;
}

const char *xml_text(const XmlElement *element, const char *attribute) {
    for (int i = 0; i < element->attribute_count; i++) {
        const char *const *parts =
            (const char *const *)element->attributes + i * ATTRIBUTE_POINTERS;
        if (strcmp(parts[ATTRIBUTE_NAME], attribute) != 0)
            continue;
        g_autofree char *text =
            g_strndup(parts[ATTRIBUTE_START], parts[ATTRIBUTE_END] - parts[ATTRIBUTE_START]);
        /* With expansion off, libxml2 leaves this one reference. */
        g_auto(GStrv) pieces = g_strsplit(text, "&#38;", -1);
        return intern_take(g_strjoinv("&", pieces));
    }
    return NULL;
}

double xml_number(const XmlElement *element, const char *attribute) {
    return number_parse(xml_text(element, attribute));
}
