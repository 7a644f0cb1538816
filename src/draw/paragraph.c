#include "draw/paragraph.h"

#include "base/array.h"
#include "base/intern.h"

#include <pango/pango.h>
#include <string.h>

typedef struct {
    Fonts *fonts;
    const Rich *rich;
    const char *text; /* all spans joined; offsets below count its bytes */
    TextStyle style;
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

/* The width of the text from `start` to `end`; with a scene, it is also set there from `at`. */
static double set_range(const Paragraph *paragraph, size_t start, size_t end, Scene *scene,
                        Point at) {
    double width = 0;
    size_t span_end = 0;
    ARRAY_FOREACH (const Span, span, paragraph->rich->spans) {
        size_t from = MAX(start, span_end);
        span_end += strlen(span->text);
        size_t to = MIN(end, span_end);
        if (from >= to)
            continue;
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
    ARRAY_FOREACH (const size_t, next, breaks) {
        if (*next <= start)
            continue;
        size_t word_end = without_spaces(paragraph, end, *next);
        used += measure(paragraph, end, word_end);
        if (used > width + 1e-6)
            return end > start ? end : cut_word(paragraph, start, *next, width);
        used += measure(paragraph, word_end, *next);
        end = *next;
    }
    return end;
}

double paragraph_set(Scene *scene, Fonts *fonts, const Rich *text, TextStyle style, Point at,
                     double width) {
    Paragraph paragraph = {fonts, text, rich_plain(text), style};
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
