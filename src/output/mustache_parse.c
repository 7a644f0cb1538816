#include "output/mustache_parse.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *text, *cursor;
    const char *open, *close; /* the delimiters in force */
    Place place;
    GArray *tokens;
    GArray *sections; /* size_t: indices of those still open */
    Diagnostics *diagnostics;
} Parser;

typedef struct {
    char sigil;
    const char *name;
    const char *start, *end; /* for a tag that stands alone, its whole line */
    const char *indent;      /* NULL unless it stands alone */
} Tag;

static bool fail(Parser *parser, Place place, const char *message) {
    diag_usage(parser->diagnostics, "template", place, "%s", message);
    return false;
}

static void mark_line_start(Parser *parser, const char *at) {
    if (at == parser->text || at[-1] == '\n')
        array_push(parser->tokens, &(Token){TOKEN_LINE_START});
}

static void add_text(Parser *parser, const char *end) {
    while (parser->cursor < end) {
        const char *newline = memchr(parser->cursor, '\n', end - parser->cursor);
        const char *stop = newline ? newline + 1 : end;
        mark_line_start(parser, parser->cursor);
        array_push(parser->tokens,
                   &(Token){TOKEN_TEXT, intern_n(parser->cursor, stop - parser->cursor)});
        parser->place.line += newline != NULL;
        parser->cursor = stop;
    }
}

/* A tag that stands alone on its line takes the whole line with it. */
static void widen_if_alone(const Parser *parser, Tag *tag) {
    const char *start = tag->start, *end = tag->end + strspn(tag->end, " \t");
    while (start > parser->cursor && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    end += end[0] == '\r' && end[1] == '\n';
    if ((start > parser->text && start[-1] != '\n') || (*end && *end != '\n'))
        return;
    tag->indent = intern_n(start, tag->start - start);
    tag->start = start;
    tag->end = end + (*end != '\0');
}

static bool read_tag(const Parser *parser, const char *start, Tag *tag) {
    const char *body = start + strlen(parser->open);
    char sigil = '\0';
    if (*body && strchr("#^/>!=&{", *body))
        sigil = *body++;
    const char *closer = parser->close;
    if (sigil == '{')
        closer = intern_printf("}%s", parser->close);
    else if (sigil == '=')
        closer = intern_printf("=%s", parser->close);
    const char *close = strstr(body, closer);
    if (!close)
        return false;
    g_autofree char *name = g_strndup(body, close - body);
    *tag = (Tag){.sigil = sigil,
                 .name = intern(g_strstrip(name)),
                 .start = start,
                 .end = close + strlen(closer)};
    if (sigil && sigil != '&' && sigil != '{')
        widen_if_alone(parser, tag);
    return true;
}

static bool set_delimiters(Parser *parser, const char *pair) {
    g_autofree char *copy = g_strdup(pair);
    g_autoptr(GPtrArray) words = text_split_words(copy);
    if (words->len != 2)
        return fail(parser, parser->place,
                    "a delimiter tag needs two delimiters, as in {{=<% %>=}}");
    parser->open = intern(words->pdata[0]);
    parser->close = intern(words->pdata[1]);
    return true;
}

static Token *innermost_section(const Parser *parser) {
    if (!parser->sections->len)
        return NULL;
    return &g_array_index(parser->tokens, Token,
                          g_array_index(parser->sections, size_t, parser->sections->len - 1));
}

static bool close_section(Parser *parser, const char *name) {
    Token *section = innermost_section(parser);
    if (!section)
        return fail(parser, parser->place, intern_printf("{{/%s}} closes no section", name));
    if (!text_equal(section->text, name))
        return fail(parser, parser->place,
                    intern_printf("{{/%s}} comes before the end of {{#%s}} from line %ld", name,
                                  section->text, section->place.line));
    section->end = parser->tokens->len;
    g_array_set_size(parser->sections, parser->sections->len - 1);
    return true;
}

static TokenKind kind_of(char sigil) {
    switch (sigil) {
    case '#':
        return TOKEN_SECTION;
    case '^':
        return TOKEN_INVERTED;
    case '>':
        return TOKEN_PARTIAL;
    case '&':
    case '{':
        return TOKEN_RAW;
    default:
        return TOKEN_ESCAPED;
    }
}

static bool add_tag(Parser *parser, const Tag *tag) {
    if (!tag->indent)
        mark_line_start(parser, tag->start);
    if (tag->sigil == '!')
        return true;
    if (tag->sigil == '=')
        return set_delimiters(parser, tag->name);
    if (!*tag->name)
        return fail(parser, parser->place, "this tag has no name");
    if (tag->sigil == '/')
        return close_section(parser, tag->name);
    TokenKind kind = kind_of(tag->sigil);
    if (kind == TOKEN_SECTION || kind == TOKEN_INVERTED)
        array_push(parser->sections, &(size_t){parser->tokens->len});
    array_push(
        parser->tokens,
        &(Token){.kind = kind, .text = tag->name, .indent = tag->indent, .place = parser->place});
    return true;
}

static bool parse_all(Parser *parser) {
    for (const char *start; (start = strstr(parser->cursor, parser->open));) {
        Tag tag;
        bool closed = read_tag(parser, start, &tag);
        add_text(parser, closed ? tag.start : start);
        if (!closed)
            return fail(parser, parser->place, "this tag is not closed");
        if (!add_tag(parser, &tag))
            return false;
        for (; parser->cursor < tag.end; parser->cursor++)
            parser->place.line += *parser->cursor == '\n';
    }
    add_text(parser, parser->cursor + strlen(parser->cursor));
    const Token *open = innermost_section(parser);
    return !open || fail(parser, open->place,
                         intern_printf("the section {{#%s}} is not closed", open->text));
}

GArray *mustache_parse(const char *text, const char *path, Diagnostics *diagnostics) {
    g_autoptr(GArray) tokens = array_new(Token);
    g_autoptr(GArray) sections = array_new(size_t);
    Parser parser = {.text = text,
                     .cursor = text,
                     .open = "{{",
                     .close = "}}",
                     .place = {path, 1},
                     .tokens = tokens,
                     .sections = sections,
                     .diagnostics = diagnostics};
    return parse_all(&parser) ? g_steal_pointer(&tokens) : NULL;
}
