/* Finds the files that hold the same data as another, such as a CSV beside its JSON. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/paths.h"
#include "experiment/vocabulary.h"

#include <string.h>

/* A file with fewer results may agree with another by chance. */
enum { FEWEST_FOR_COPY = 3 };

static const char *fingerprint(const Benchmark *benchmark) {
    return TEXT_KEY(benchmark->name, intern_printf("%.6g", benchmark->value));
}

/* Two forms of one table may have two names for its first metric. */
static const char *value_key(const char *source, const Benchmark *benchmark) {
    return TEXT_KEY(source, benchmark->name, benchmark->main == 1 ? NULL : benchmark->metric);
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

/* The path without the extension of a data format; "out.gcc" and "out.clang" are no twins. */
static const char *twin_key(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && text_is_one_of_any_case(dot + 1, DATA_EXTENSIONS) ? intern_n(path, dot - path)
                                                                    : path;
}

/* A summary beside its data, with the same name, rounds the values or gives means for medians. */
static bool summarises(const Rows *file, const Rows *twin) {
    const double tolerance = 0.1;
    g_autoptr(Rows) mains = rows_keep_number(rows_copy(twin), "main", 1);
    g_autoptr(GPtrArray) groups = rows_group(mains, "name");
    g_autoptr(GHashTable) by_name = groups_by_text(groups, "name");
    ROWS_FOREACH (const Benchmark, own, file) {
        const Rows *namesakes = g_hash_table_lookup(by_name, own->name);
        const Benchmark *other = namesakes ? rows_at(namesakes, 0) : NULL;
        if (own->main == 1 &&
            (!other || fabs(own->value - other->value) > tolerance * fabs(other->value)))
            return false;
    }
    return true;
}

/* The file that has all of this one's values under the same names; or NULL. */
static const char *original_of(const Rows *file, GHashTable *owners, GHashTable *values) {
    const char *original = NULL;
    size_t results = 0;
    ROWS_FOREACH (const Benchmark, benchmark, file)
        if (!original && benchmark->main == 1 && has_value(benchmark->value))
            original = g_hash_table_lookup(owners, fingerprint(benchmark));
    if (!original || are_separate_runs(source_of(file), original))
        return NULL;
    ROWS_FOREACH (const Benchmark, benchmark, file) {
        const char *known = g_hash_table_lookup(values, value_key(original, benchmark));
        if (known ? known != fingerprint(benchmark)
                  : benchmark->main == 1 && has_value(benchmark->value))
            return NULL;
        results += benchmark->main == 1;
    }
    return results >= FEWEST_FOR_COPY ? original : NULL;
}

void benchmarks_drop_copies(Rows *benchmarks, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) files = rows_group(benchmarks, "source");
    if (files->len < 2)
        return;
    groups_sort_by_size(files);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_twin_key = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const Rows *file = files->pdata[i];
        const Rows *twin = g_hash_table_lookup(by_twin_key, twin_key(source_of(file)));
        bool is_twin =
            twin && !are_separate_runs(source_of(file), source_of(twin)) && summarises(file, twin);
        const char *original = is_twin ? source_of(twin) : original_of(file, owners, values);
        if (original) {
            g_hash_table_add(copies, (gpointer)source_of(file));
            diag_note(diagnostics, "same-data", (Place){source_of(file), 0},
                      "it has the values of %s, which count once in the findings", original);
            continue;
        }
        g_hash_table_insert(by_twin_key, (gpointer)twin_key(source_of(file)), (gpointer)file);
        ROWS_FOREACH (const Benchmark, benchmark, file) {
            gpointer own = (gpointer)fingerprint(benchmark);
            g_hash_table_insert(values, (gpointer)value_key(benchmark->source, benchmark), own);
            if (benchmark->main == 1)
                g_hash_table_insert(owners, own, (gpointer)benchmark->source);
        }
    }
    size_t kept = 0;
    ROWS_FOREACH (Benchmark, benchmark, benchmarks)
        if (!g_hash_table_contains(copies, benchmark->source))
            benchmarks->items->pdata[kept++] = benchmark;
    rows_keep_first(benchmarks, kept);
}
