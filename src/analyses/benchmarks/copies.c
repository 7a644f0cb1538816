/* Finds the files that hold the same data as another, such as a CSV beside its JSON. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/vocabulary.h"

#include <string.h>

/* A file with fewer results may agree with another by chance. */
enum { FEWEST_FOR_COPY = 3 };

static const char *fingerprint(const Benchmark *benchmark) {
    return TEXT_KEY(benchmark->name, intern_printf("%.6g", benchmark->value));
}

static const char *source_of(const Rows *file) {
    return ((const Benchmark *)rows_at(file, 0))->source;
}

/* Its slashes, a 0 for each number, and its extension. */
static const char *layout_of(const char *path) {
    GString *layout = g_string_new(NULL);
    for (const char *at = path; *at; at++)
        if (*at == '/' || (g_ascii_isdigit(*at) && !g_ascii_isdigit(at[1])))
            g_string_append_c(layout, *at == '/' ? '/' : '0');
    const char *dot = strrchr(path_part(path, 0), '.');
    return intern_take_string(g_string_append(layout, dot ? dot : ""));
}

/* Runs that are numbered alike, or named as rivals, may well give equal values. */
static bool are_separate_runs(const char *path, const char *other) {
    size_t shared = 0;
    for (size_t at = 0; path[at] && path[at] == other[at]; at++)
        shared = path[at] == '/' ? at + 1 : shared;
    const char *own = intern(path + shared), *others = intern(other + shared);
    if (layout_of(own) == layout_of(others) && strchr(layout_of(own), '0'))
        return true;
    return value_names_variant(own) && value_names_variant(others) &&
           path_stem(own) != path_stem(others);
}

/* The file that has all of this one's values under the same names; or NULL. */
static const char *original_of(const Rows *file, GHashTable *owners) {
    const char *original = NULL, *own = source_of(file);
    size_t results = 0;
    ROWS_FOREACH (const Benchmark, benchmark, file) {
        if (benchmark->main != 1 || !has_value(benchmark->value))
            continue;
        const char *owner = g_hash_table_lookup(owners, fingerprint(benchmark));
        if (!owner)
            return NULL;
        original = original ? original : owner;
        results++;
    }
    if (!original || are_separate_runs(own, original))
        return NULL;
    bool is_twin = path_parent(original) == path_parent(own) &&
                   path_stem(path_part(original, 0)) == path_stem(path_part(own, 0));
    return results >= FEWEST_FOR_COPY || is_twin ? original : NULL;
}

void benchmarks_drop_copies(Rows *benchmarks, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) files = rows_group(benchmarks, "source");
    if (files->len < 2)
        return;
    groups_sort_by_size(files);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const Rows *file = files->pdata[i];
        const char *original = original_of(file, owners);
        if (original) {
            g_hash_table_add(copies, (gpointer)source_of(file));
            diag_note(diagnostics, "same-data", (Place){source_of(file), 0},
                      "it has the values of %s, which count once in the findings", original);
            continue;
        }
        ROWS_FOREACH (const Benchmark, benchmark, file)
            if (benchmark->main == 1)
                g_hash_table_insert(owners, (gpointer)fingerprint(benchmark),
                                    (gpointer)benchmark->source);
    }
    size_t kept = 0;
    ROWS_FOREACH (Benchmark, benchmark, benchmarks)
        if (!g_hash_table_contains(copies, benchmark->source))
            benchmarks->items->pdata[kept++] = benchmark;
    rows_keep_first(benchmarks, kept);
}
