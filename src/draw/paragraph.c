#include "draw/paragraph.h"

#include "base/array.h"
#include "base/intern.h"

#include <pango/pango.h>
#include <string.h>

/* In bytes. A longer word fits no line, so it is not measured whole. */
enum { LONGEST_WORD = 2000 };

typedef struct {
    Fonts *fonts;
    const Rich *rich;
    const char *text; /* all spans joined; offsets below count its bytes */
    TextStyle style;
    GArray *span_ends; /* the offset at which each span ends */
} Paragraph;

Paint tone_paint(Tone tone, Paint plain) {
    const Paint paints[] = {plain,
                            PAINT_INK,
                            PAINT_MUTED,
                            PAINT_GOOD | PAINT_TEXT,
                            PAINT_BAD | PAINT_TEXT,
                            PAINT_WARNING | PAINT_TEXT};
    return paints[tone];
}

/* The index of the first of the rising `offsets` that lies after `offset`. */
static unsigned first_after(const GArray *offsets, size_t offset) {
    unsigned low = 0, high = offsets->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(offsets, size_t, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static GArray *find_span_ends(const Rich *text) {
    GArray *ends = array_new(size_t);
    size_t end = 0;
    ARRAY_FOREACH (const Span, span, text->spans) {
        end += strlen(span->text);
        array_push(ends, &end);
    }
    return ends;
}

/* The width of the text from `start` to `end`; with a scene, it is also set there from `at`. */
static double set_range(const Paragraph *paragraph, size_t start, size_t end, Scene *scene,
                        Point at) {
    double width = 0;
    size_t from = start;
    for (unsigned i = first_after(paragraph->span_ends, start); from < end; i++) {
        const Span *span = &g_array_index(paragraph->rich->spans, Span, i);
        size_t to = MIN(end, g_array_index(paragraph->span_ends, size_t, i));
        Font font = paragraph->style.font;
        font.strong |= span->tone != TONE_PLAIN && span->tone != TONE_MUTED;
        Paint paint = span->link ? PAINT_LINK : tone_paint(span->tone, paragraph->style.paint);
        Shape shape = text_shape(paragraph->fonts, intern_n(paragraph->text + from, to - from),
                                 font, paint, (Point){at.x + width, at.y}, ALIGN_START);
        if (scene)
            scene_add(scene, shape);
        if (scene && span->link)
            scene_add(scene, (Shape){SHAPE_LINK, .box = text_box(&shape), .text = span->link});
        width += shape.width;
        from = to;
    }
    return width;
}

static size_t without_spaces(const Paragraph *paragraph, size_t start, size_t end) {
    while (end > start && paragraph->text[end - 1] == ' ')
        end--;
    return end;
}

static double measure(const Paragraph *paragraph, size_t start, size_t end) {
    return set_range(paragraph, start, end, NULL, (Point){0});
}

/* The offsets at which a line may end, the last being the end of the text. */
static GArray *find_breaks(const char *text) {
    int count = (int)g_utf8_strlen(text, -1) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, count);
    pango_get_log_attrs(text, -1, 0, pango_language_from_string("en"), attributes, count);
    GArray *breaks = array_new(size_t);
    const char *p = text;
    for (int i = 1; i < count; i++) {
        p = g_utf8_next_char(p);
        bool within_unit =
            p[-1] == '/' && p - text > 1 && (!p[0] || !p[1] || !g_ascii_isalpha(p[1]));
        if ((attributes[i].is_line_break && !within_unit) || !*p)
            array_push(breaks, &(size_t){p - text});
    }
    return breaks;
}

/* Where to cut a word that is wider than a whole line. */
static size_t cut_word(const Paragraph *paragraph, size_t start, size_t limit, double width) {
    size_t end = start;
    for (double used = 0; end < limit;) {
        size_t next = g_utf8_next_char(paragraph->text + end) - paragraph->text;
        used += measure(paragraph, end, next);
        if (used > width && end > start)
            break;
        end = next;
    }
    return end;
}

static size_t line_end(const Paragraph *paragraph, const GArray *breaks, size_t start,
                       double width) {
    size_t end = start;
    double used = 0;
    for (unsigned i = first_after(breaks, start); i < breaks->len; i++) {
        size_t next = g_array_index(breaks, size_t, i);
        size_t word_end = without_spaces(paragraph, end, next);
        bool too_long = word_end - end > LONGEST_WORD;
        if (!too_long)
            used += measure(paragraph, end, word_end);
        if (too_long || used > width + 1e-6)
            return end > start ? end : cut_word(paragraph, start, next, width);
        used += measure(paragraph, word_end, next);
        end = next;
    }
    return end;
}

double paragraph_set(Scene *scene, Fonts *fonts, const Rich *text, TextStyle style, Point at,
                     double width) {
    g_autoptr(GArray) span_ends = find_span_ends(text);
    Paragraph paragraph = {.fonts = fonts,
                           .rich = text,
                           .text = rich_plain(text),
                           .style = style,
                           .span_ends = span_ends};
    size_t length = strlen(paragraph.text);
    bool one_line = length < 80 && measure(&paragraph, 0, length) <= width + 1e-6;
    g_autoptr(GArray) breaks = one_line ? NULL : find_breaks(paragraph.text);
    double pitch = style.font.size * style.leading, height = 0;
    for (size_t start = 0, end; start < length; start = end) {
        end = one_line ? length : line_end(&paragraph, breaks, start, width);
        size_t last = without_spaces(&paragraph, start, end);
        double slack = style.align ? width - measure(&paragraph, start, last) : 0;
        Point origin = {at.x + slack * style.align / 2,
                        at.y + height + pitch / 2 + TEXT_MIDDLE * style.font.size};
        set_range(&paragraph, start, last, scene, origin);
        height += pitch;
    }
    return height;
}
