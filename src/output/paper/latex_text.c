#include "output/paper/latex_text.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

static const char *symbol_for(gunichar c) {
    static const struct {
        gunichar character;
        const char *source;
    } symbols[] = {
        {'\\', "\\textbackslash{}"},
        {'~', "\\textasciitilde{}"},
        {'^', "\\textasciicircum{}"},
        {'<', "\\textless{}"},
        {'>', "\\textgreater{}"},
        {'|', "\\textbar{}"},
        {'"', "''"},
        {'`', "\\`{}"},
        {'[', "{[}"},
        {']', "{]}"},
        {'*', "{*}"},
        {0xa0, "~"},
        {0xb0, "\\ensuremath{^\\circ}"},
        {0xb1, "\\ensuremath{\\pm}"},
        {0xb2, "\\ensuremath{^2}"},
        {0xb3, "\\ensuremath{^3}"},
        {0xb5, "\\ensuremath{\\mu}"},
        {0xb7, "\\ensuremath{\\cdot}"},
        {0xbd, "1/2"},
        {0xc6, "\\AE{}"},
        {0xd7, "\\ensuremath{\\times}"},
        {0xd8, "\\O{}"},
        {0xdf, "\\ss{}"},
        {0xe6, "\\ae{}"},
        {0xf7, "\\ensuremath{\\div}"},
        {0xf8, "\\o{}"},
        {0x141, "\\L{}"},
        {0x142, "\\l{}"},
        {0x394, "\\ensuremath{\\Delta}"},
        {0x3b1, "\\ensuremath{\\alpha}"},
        {0x3b2, "\\ensuremath{\\beta}"},
        {0x3bc, "\\ensuremath{\\mu}"},
        {0x3c3, "\\ensuremath{\\sigma}"},
        {0x2013, "--{}"},
        {0x2014, "---"},
        {0x2018, "`{}"},
        {0x2019, "'"},
        {0x201c, "{``}"},
        {0x201d, "''"},
        {0x2022, "\\ensuremath{\\bullet}"},
        {0x2026, "\\dots{}"},
        {0x2192, "\\ensuremath{\\rightarrow}"},
        {0x2212, "\\ensuremath{-}"},
        {0x2248, "\\ensuremath{\\approx}"},
        {0x2264, "\\ensuremath{\\leq}"},
        {0x2265, "\\ensuremath{\\geq}"},
        {0x2713, "\\ensuremath{\\surd}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (symbols[i].character == c)
            return symbols[i].source;
    return NULL;
}

static const char *accent_for(gunichar mark) {
    static const char *const accents[] = {"`", "'",  "^",  "~", "=", NULL, "u",
                                          ".", "\"", NULL, "r", "H", "v"};
    enum { FIRST_ACCENT = 0x300, CEDILLA = 0x327 };
    if (mark == CEDILLA)
        return "c";
    if (mark >= FIRST_ACCENT && mark < FIRST_ACCENT + G_N_ELEMENTS(accents))
        return accents[mark - FIRST_ACCENT];
    return NULL;
}

static void append_character(GString *out, gunichar c) {
    gunichar letter, mark;
    if (symbol_for(c))
        g_string_append(out, symbol_for(c));
    else if (c < 0x80)
        g_string_append_printf(out, "%s%c", strchr("#$%&_{}", (int)c) ? "\\" : "", (char)c);
    else if (g_unichar_decompose(c, &letter, &mark) && letter < 0x80 && g_ascii_isalpha(letter) &&
             accent_for(mark))
        g_string_append_printf(out, "\\%s{%c}", accent_for(mark), (char)letter);
    else
        g_string_append_printf(out, "{[}U+%04X{]}", c);
}

const char *latex_text(const char *text) {
    GString *out = g_string_new(NULL);
    for (const char *p = text_printable(intern(text)); *p; p = g_utf8_next_char(p)) {
        append_character(out, g_utf8_get_char(p));
        if (strchr("-',", *p) && p[1] == *p) /* TeX would join the two */
            g_string_append(out, "{}");
    }
    return intern_take_string(out);
}
