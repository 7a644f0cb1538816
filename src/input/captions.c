#include "input/captions.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

#define MARKS "#=-*:>$|()[], \t"
#define REPEAT                                                                                     \
    "(?i)\\b(?:run|trial|iteration|round|rep|repeat|repetition)\\W*\\d+(?: ?(?:of|/) ?\\d+)?\\b"

enum { LONGEST_CAPTION = 200, MOST_LINES = 30 };

const char *caption_of_line(const char *line) {
    if (!line || !line[strspn(line, MARKS)] || strlen(line) > LONGEST_CAPTION ||
        g_regex_match_simple("^\\s*(```|~~~)|\\d:\\d\\d:\\d\\d", line, 0, 0))
        return NULL;
    g_auto(GStrv) parts = g_regex_split_simple(REPEAT, line, 0, 0);
    g_autofree char *rest = g_strjoinv("", parts);
    const char *start = rest + strspn(rest, MARKS);
    size_t length = strlen(start);
    while (length && strchr(strpbrk(start, "([") ? "#=-*:, " : MARKS, start[length - 1]))
        length--;
    return length ? intern_n(start, length) : NULL;
}

Captions captions_between(const char *start, const char *end) {
    Captions found = {0};
    for (int count = 0; end > start && count < MOST_LINES; count++) {
        const char *above = memrchr(start, '\n', end - start), *first = above ? above + 1 : start;
        g_autofree char *line = g_strndup(first, end - first);
        end = above ? above : start;
        const char *caption = caption_of_line(line);
        if (!caption)
            continue;
        if (!found.heading && (*line == '#' || *line == '='))
            found.heading = found.caption = caption;
        else if (!found.caption)
            found.caption = caption;
        found.preamble = TEXT_KEY(caption, found.preamble);
    }
    return found;
}
