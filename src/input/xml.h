/* XML input, as a stream of elements. Nothing is fetched and no entity is expanded: a document
 * that declares a DOCTYPE is refused. A fault is an error on the source. */
#pragma once

#include "input/source.h"

/* Valid during the call that receives it. */
typedef struct XmlElement XmlElement;

typedef struct {
    void (*open)(const XmlElement *element, void *data);
    void (*close)(const char *name, void *data);
    void (*text)(const char *text, size_t length, void *data); /* in pieces; may be NULL */
} XmlHandler;

/* Whether the document's outermost element is `root`. Lines of other output may precede it. */
bool xml_probe(const Source *source, const char *root);

/* Delivers every element up to the end or the first fault. */
void xml_read(Source *source, const XmlHandler *handler, void *data);

const char *xml_name(const XmlElement *element);
Place xml_place(const XmlElement *element);

/* An attribute, interned; NULL or NaN when it is absent. */
const char *xml_text(const XmlElement *element, const char *attribute);
double xml_number(const XmlElement *element, const char *attribute);
