#include "input/file_kind.h"

#include "base/text.h"

#include <string.h>

#define CODE_EXTENSIONS                                                                            \
    "c|h|cc|cpp|cxx|hh|hpp|hxx|inc|cu|cuh|hip|cl|m|mm|f90|go|rs|zig|swift|java|kt|scala|groovy|"   \
    "gradle|cs|fs|py|pyi|ipynb|rb|pl|pm|php|lua|jl|r|hs|ml|ex|exs|js|mjs|cjs|jsx|ts|tsx|sh|bash|"  \
    "zsh|ps1|bat|cmake|mk|bzl|bazel|build|yaml|yml|toml|css|mustache|j2|patch|diff|snap"
#define TYPESET_EXTENSIONS "html|htm|tex|texi|man|dox|svg"
#define MARKUP_EXTENSIONS "md|markdown|mdx|rst|adoc|org"
#define MANUAL_NAMES "readme|changelog|changes|news|contributing|install|faq"

enum {
    SENTENCE_WORDS = 6, /* plain words in a line of prose, at least */
    MANUAL_WORDS = 60   /* in such lines; results with a remark or two have fewer */
};

/* The words of lower-case letters, each with at most a mark after it. */
static int count_plain_words(const char *line) {
    int count = 0;
    while (*(line += strspn(line, " \t"))) {
        size_t length = strcspn(line, " \t"), letters = strspn(line, G_CSET_a_2_z);
        if (letters > 0 && letters + 1 >= length)
            count++;
        line += length;
    }
    return count;
}

/* Tables and blocks of code do not count. */
static int count_words_of_prose(const char *markup) {
    g_auto(GStrv) lines = g_strsplit(markup, "\n", -1);
    bool in_code = false;
    int total = 0;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line + strspn(*line, " "), "```"))
            in_code = !in_code;
        if (in_code || strchr(*line, '|'))
            continue;
        int words = count_plain_words(*line);
        if (words >= SENTENCE_WORDS)
            total += words;
    }
    return total;
}

static bool is_manual(const Source *source) {
    if (source_has_extension(source, TYPESET_EXTENSIONS))
        return true;
    bool is_markup = source_has_extension(source, MARKUP_EXTENSIONS);
    bool is_plain = source_has_extension(source, "txt") || !strchr(source->name, '.');
    g_autofree char *stem = g_strndup(source->name, strcspn(source->name, "."));
    if ((is_markup || is_plain) && text_is_one_of_any_case(stem, MANUAL_NAMES))
        return true;
    return is_markup && count_words_of_prose(source_head(source)) >= MANUAL_WORDS;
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
