#include "analyses/benchmarks/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/name_words.h"
#include "table/format.h"

#include <string.h>

enum { SHORTEST_SHARED = 10, COMFORTABLE_NAME = 28 };

const char *benchmark_label(const Benchmark *benchmark) {
    if (!benchmark->name)
        return MISSING_TEXT;
    if (!benchmark->suite || text_equal(benchmark->result, benchmark->name))
        return benchmark->name;
    const char *slash = strchr(benchmark->suite, ' ') ? NULL : strrchr(benchmark->suite, '/');
    return intern_printf("%s: %s", slash ? slash + 1 : benchmark->suite, benchmark->name);
}

/* In bytes; both leave each name something of its own, and stop where a word does. */
static size_t common_start(const GPtrArray *names) {
    const char *first = names->pdata[0];
    size_t length = strlen(first);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t same = 0;
        while (same < length && name[same] == first[same] && name[same + 1])
            same++;
        length = same;
    }
    while (length && !strchr("/ ", first[length - 1]) &&
           !(first[length - 1] == '.' && g_ascii_isalpha(first[length])))
        length--;
    return length < SHORTEST_SHARED ? 0 : length;
}

static size_t common_end(const GPtrArray *names, size_t start) {
    const char *first = names->pdata[0], *end = first + strlen(first);
    size_t length = strlen(first) - start;
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t size = strlen(name), same = 0;
        while (same < length && same + start + 1 < size &&
               name[size - same - 1] == *(end - same - 1))
            same++;
        length = same;
    }
    while (length && !strchr("/,([ ", *(end - length)))
        length--;
    return length < SHORTEST_SHARED ? 0 : length;
}

const char *strip_shared_words(GPtrArray *names) {
    size_t longest = 0;
    for (unsigned i = 0; i < names->len; i++)
        longest = MAX(longest, strlen(names->pdata[i]));
    if (names->len < 2 || longest <= COMFORTABLE_NAME)
        return NULL;
    const char *first = names->pdata[0];
    size_t start = common_start(names), end = common_end(names, start);
    if (!start && !end)
        return NULL;
    for (unsigned i = 0; i < names->len; i++) {
        const char *own = (const char *)names->pdata[i] + start;
        names->pdata[i] = (gpointer)intern_n(own, strlen(own) - end);
    }
    return text_shorten(intern_printf("“%.*s…%s”", (int)start, first, first + strlen(first) - end),
                        120);
}

GPtrArray *benchmark_labels(const Rows *benchmarks, const char **shared) {
    GPtrArray *labels = g_ptr_array_new();
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        g_ptr_array_add(labels, (gpointer)benchmark_label(benchmark));
    *shared = strip_shared_words(labels);
    for (unsigned i = 0; i < labels->len; i++)
        labels->pdata[i] = (gpointer)name_in_words(labels->pdata[i]);
    return labels;
}

void explain_shared_words(Rich *caption, const char *shared) {
    if (shared)
        rich_add(caption, " In full, these names read %s.", shared);
}

const char *percent_text(double percent) {
    return has_value(percent) ? intern_printf("%s%%", format_fixed(percent, percent < 99.95))
                              : NULL;
}
