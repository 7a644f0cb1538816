#include "input/file_kind.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

#define CODE_EXTENSIONS                                                                            \
    "c|h|cc|cpp|cxx|hh|hpp|hxx|inc|cu|cuh|hip|cl|m|mm|f90|go|rs|zig|swift|java|kt|scala|groovy|"   \
    "gradle|cs|fs|py|pyi|ipynb|rb|pl|pm|php|lua|jl|r|hs|ml|ex|exs|js|mjs|cjs|jsx|ts|tsx|sh|bash|"  \
    "zsh|ps1|bat|cmake|mk|bzl|bazel|build|yaml|yml|toml|css|mustache|j2|patch|diff|snap"
#define TYPESET_EXTENSIONS "html|htm|tex|texi|pod|man|dox|svg"
#define MARKUP_EXTENSIONS "md|markdown|mdx|rst|adoc|org"
#define MANUAL_NAMES                                                                               \
    "readme|changelog|changes|news|contributing|install|faq|usage|manual|guide|tutorial|howto"

enum {
    SENTENCE_WORDS = 6,  /* plain words in a line of prose, at least */
    MANUAL_WORDS = 60,   /* in such lines; results with a remark or two have fewer */
    WORDS_PER_FIGURE = 3 /* a write-up of results has fewer, and a manual with an example more */
};

/* The words of lower-case letters, each with at most a mark after it. In a script without spaces,
 * two characters count as a word. */
static int count_plain_words(const char *line) {
    int count = 0, wide = 0;
    while (*(line += strspn(line, " \t"))) {
        int length = 0, letters = 0;
        for (; *line && !strchr(" \t", *line); line = g_utf8_next_char(line), length++) {
            gunichar character = g_utf8_get_char(line);
            letters += letters == length && g_unichar_islower(character);
            wide += g_unichar_iswide(character) && g_unichar_isalpha(character);
        }
        if (letters > 0 && letters + 1 >= length)
            count++;
    }
    return count + wide / 2;
}

/* The numbers with a decimal point, other than versions and addresses such as 1.2.3. */
static int count_figures(const char *line) {
    int count = 0;
    while ((line = strpbrk(line, G_CSET_DIGITS))) {
        size_t length = strspn(line, G_CSET_DIGITS "."), whole = strspn(line, G_CSET_DIGITS);
        count +=
            whole + 1 < length && whole + 1 + strspn(line + whole + 1, G_CSET_DIGITS) == length;
        line += length;
    }
    return count;
}

typedef struct {
    int words;   /* of prose */
    int figures; /* in tables and blocks of code */
} Content;

static Content content_of(const char *markup) {
    g_autofree char *valid = g_utf8_make_valid(markup, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    bool in_code = false;
    Content content = {0};
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line + strspn(*line, " "), "```"))
            in_code = !in_code;
        if (in_code || strchr(*line, '|')) {
            content.figures += count_figures(*line);
            continue;
        }
        int words = count_plain_words(*line);
        if (words >= SENTENCE_WORDS)
            content.words += words;
    }
    return content;
}

/* The file's name and its folder's say which of the two to expect. */
static bool is_mostly_prose(const Source *source) {
    Content content = content_of(source_head(source));
    const char *folder = path_part(source->location, 1);
    if (text_is_one_of_any_case(folder, "doc|docs|documentation|manual|wiki"))
        return content.words >= MANUAL_WORDS || content.words > content.figures;
    if (strcasestr(source->name, "result") || text_is_one_of_any_case(folder, "result|results"))
        return content.words >= MANUAL_WORDS && !content.figures;
    return content.words >= MANUAL_WORDS && content.words > WORDS_PER_FIGURE * content.figures;
}

/* A manual page as its source or as man prints it, or a part of an info manual. */
static bool is_manual_page(const Source *source) {
    const char *head = source_head(source);
    if (*head == '.' || *head == '\'')
        return g_regex_match_simple("^\\.(TH|Dd) ", head, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    if (g_str_has_prefix(head, "This is "))
        return strstr(head, "produced by makeinfo") || strstr(head, "\x1f\nFile: ");
    const char *start = head + strspn(head, " \n");
    return start[strcspn(start, "( \n")] == '(' &&
           g_regex_match_simple("\\A(\\S+\\(\\d\\w*\\)) .* \\1\\n", start, G_REGEX_RAW, 0);
}

static bool is_manual(const Source *source) {
    if (source_has_extension(source, TYPESET_EXTENSIONS) || is_manual_page(source))
        return true;
    bool is_markup = source_has_extension(source, MARKUP_EXTENSIONS);
    bool is_plain = source_has_extension(source, "txt") || !strchr(source->name, '.');
    g_autofree char *stem = g_strndup(source->name, strcspn(source->name, "."));
    if ((is_markup || is_plain) && text_is_one_of_any_case(stem, MANUAL_NAMES))
        return true;
    return is_markup && is_mostly_prose(source);
}

/* A job's log may begin with a copy of its script, so "#!" counts only without an extension. */
static bool is_code(const Source *source) {
    return source_has_extension(source, CODE_EXTENSIONS) ||
           text_is_one_of(source->name, "Makefile|CMakeLists.txt|Dockerfile|Jenkinsfile") ||
           (!strchr(source->name, '.') && g_str_has_prefix(source_head(source), "#!"));
}

const char *quoting_file_kind(const Source *source) {
    if (is_code(source))
        return "source code";
    return is_manual(source) ? "a manual" : NULL;
}
