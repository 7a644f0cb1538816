#include "analyses/benchmarks/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

enum { MOST_PATH_PARTS = 3, SHORTEST_SHARED = 10, COMFORTABLE_NAME = 28 };

/* By what was measured, alone and with each tail of the path; NULL where several share a key. */
struct Counterparts {
    GHashTable *by_key;
};

static char *key_of(const Benchmark *benchmark, int path_parts) {
    const char *texts[] = {benchmark->result, benchmark->metric, benchmark->unit};
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_append_printf(key, "%s\n", texts[i] ? texts[i] : "");
    for (int i = 0; i < path_parts; i++) {
        const char *part = benchmark->source ? path_part(benchmark->source, i) : NULL;
        g_string_append_printf(key, "%s/", part ? part : "");
    }
    return g_string_free(key, FALSE);
}

Counterparts *counterparts_new(const Dataset *baseline) {
    Counterparts *counterparts = g_new(Counterparts, 1);
    counterparts->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!baseline)
        return counterparts;
    g_autoptr(Rows) mains = rows_keep_number(rows_in(baseline, &benchmarks_schema), "main", 1);
    ROWS_FOREACH (Benchmark, benchmark, mains) {
        for (int parts = 0; parts <= MOST_PATH_PARTS; parts++) {
            char *key = key_of(benchmark, parts);
            bool shared = g_hash_table_contains(counterparts->by_key, key);
            g_hash_table_insert(counterparts->by_key, key, shared ? NULL : benchmark);
        }
    }
    return counterparts;
}

void counterparts_free(Counterparts *counterparts) {
    g_hash_table_unref(counterparts->by_key);
    g_free(counterparts);
}

const Benchmark *counterpart_of(const Counterparts *counterparts, const Benchmark *benchmark) {
    for (int parts = 0; parts <= MOST_PATH_PARTS && g_hash_table_size(counterparts->by_key);
         parts++) {
        g_autofree char *key = key_of(benchmark, parts);
        const Benchmark *found = g_hash_table_lookup(counterparts->by_key, key);
        if (found)
            return has_value(found->value) ? found : NULL;
    }
    return NULL;
}

bool counterparts_exist(const Counterparts *counterparts, const Rows *benchmarks) {
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        if (counterpart_of(counterparts, benchmark))
            return true;
    return false;
}

const char *benchmark_label(const Benchmark *benchmark) {
    if (!benchmark->name)
        return MISSING_TEXT;
    if (!benchmark->suite || text_equal(benchmark->result, benchmark->name))
        return benchmark->name;
    const char *slash = strchr(benchmark->suite, ' ') ? NULL : strrchr(benchmark->suite, '/');
    return intern_printf("%s: %s", slash ? slash + 1 : benchmark->suite, benchmark->name);
}

GPtrArray *benchmark_labels(const Rows *benchmarks) {
    GPtrArray *labels = g_ptr_array_new();
    ROWS_FOREACH (const Benchmark, benchmark, benchmarks)
        g_ptr_array_add(labels, (gpointer)benchmark_label(benchmark));
    return labels;
}

const char *metric_title(const char *metric) {
    static const char *const titles[][2] = {
        {"time", "Time"},
        {"throughput", "Throughput"},
        {"value", "Value"},
        {"cpu_time", "CPU time"},
        {"user_time", "User"},
        {"system_time", "System"},
        {"memory", "Memory"},
        {"bytes_per_second", "Data rate"},
        {"items_per_second", "Item rate"},
        {"B/op", "Allocated"},
        {"gc.alloc.rate.norm", "Allocated"},
        {"allocs/op", "Allocations"},
        {"allocs_per_iter", "Allocations"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (text_equal(metric, titles[i][0]))
            return titles[i][1];
    return metric ? text_shorten(metric, 24) : "Value";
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

void explain_shared_words(Rich *caption, const char *shared) {
    if (shared)
        rich_add(caption, " In full, these names read %s.", shared);
}

const char *percent_text(double percent) {
    return has_value(percent) ? intern_printf("%s%%", format_fixed(percent, percent < 99.95))
                              : NULL;
}
