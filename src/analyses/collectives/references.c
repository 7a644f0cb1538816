/* Which series is compared with which.
 *
 * Among references that measure the same, on its own device if there are such, a candidate takes
 * those with which it shares the deepest folder. Of these it prefers one with its own file name,
 * and then the one nearest to that folder.
 */
#include "analyses/collectives/steps.h"
#include "base/aliases.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

/* The reference of one setup that is nearest to a folder. */
typedef struct {
    MeasuredSeries *series;
    size_t depth;      /* of its file below the folder */
    bool is_ambiguous; /* another file is equally near */
} Nearest;

typedef struct {
    GPtrArray *setups;   /* a MeasuredSeries for each distinct setup and device */
    GHashTable *nearest; /* Nearest, by folder_key */
    bool was_named;      /* by the user, who may mean to compare devices */
} ReferenceIndex;

static ReferenceIndex index_new(void) {
    return (ReferenceIndex){.setups = g_ptr_array_new(),
                            .nearest = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

static void index_clear(ReferenceIndex *index) {
    g_ptr_array_unref(index->setups);
    g_hash_table_unref(index->nearest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReferenceIndex, index_clear)

/* What a reference measured, and on what. */
static const char *kind_of(const CollectiveSeries *series) {
    return TEXT_KEY(series->setup, series->device);
}

static bool devices_differ(const CollectiveSeries *a, const CollectiveSeries *b) {
    return a->device && b->device && !text_equal(a->device, b->device);
}

/* A folder is given as a length of `path`: 0 for the top. */
static const char *folder_key(const char *setup, const char *path, size_t folder, bool by_name) {
    return TEXT_KEY(setup, intern_n(path, folder), by_name ? path_part(path, 0) : NULL);
}

static size_t folder_above(const char *path, size_t length) {
    while (length && path[--length] != '/')
        continue;
    return length;
}

/* Returns whether the key is new. */
static bool keep_nearest(ReferenceIndex *index, const char *key, MeasuredSeries *series,
                         size_t depth) {
    Nearest *nearest = g_hash_table_lookup(index->nearest, key);
    Nearest entry = {.series = series, .depth = depth};
    if (!nearest) {
        g_hash_table_insert(index->nearest, (gpointer)key, g_memdup2(&entry, sizeof entry));
        return true;
    }
    if (depth < nearest->depth)
        *nearest = entry;
    else if (depth == nearest->depth && nearest->series->summary.source != series->summary.source)
        nearest->is_ambiguous = true;
    return false;
}

/* Makes a series a reference for the files under one of its folders. */
static void add_reference_in(ReferenceIndex *index, MeasuredSeries *series, size_t folder) {
    const CollectiveSeries *summary = &series->summary;
    size_t depth = 0;
    for (const char *at = summary->source + folder + (folder > 0); *at; at++)
        depth += *at == '/';
    if (keep_nearest(index, kind_of(summary), series, 0))
        g_ptr_array_add(index->setups, series);
    keep_nearest(index, folder_key(kind_of(summary), summary->source, folder, true), series, depth);
    keep_nearest(index, folder_key(kind_of(summary), summary->source, folder, false), series,
                 depth);
}

static void add_reference(ReferenceIndex *index, MeasuredSeries *series) {
    for (size_t folder = strlen(series->summary.source); folder;) {
        folder = folder_above(series->summary.source, folder);
        add_reference_in(index, series, folder);
    }
}

/* Sets `*folder` to the deepest folder of `path` that holds a reference. */
static const Nearest *find_nearest(const ReferenceIndex *index, const char *setup, const char *path,
                                   size_t *folder) {
    const Nearest *nearest = NULL;
    for (*folder = strlen(path); *folder && !nearest;) {
        *folder = folder_above(path, *folder);
        for (int by_name = 1; by_name >= 0 && !nearest; by_name--) {
            const char *key = folder_key(setup, path, *folder, by_name);
            nearest = g_hash_table_lookup(index->nearest, key);
        }
    }
    return nearest;
}

/* A candidate's nearest references, as Nearest; one for each setup that it matches. */
static GPtrArray *references_for(const ReferenceIndex *index, const CollectiveSeries *candidate,
                                 bool on_other_devices) {
    GPtrArray *found = g_ptr_array_new();
    size_t deepest = 0, least_depth = SIZE_MAX;
    for (unsigned i = 0; i < index->setups->len; i++) {
        const CollectiveSeries *entry = &((const MeasuredSeries *)index->setups->pdata[i])->summary;
        size_t folder = 0;
        if (!setups_match(setup_of(entry), setup_of(candidate)) ||
            devices_differ(entry, candidate) != on_other_devices)
            continue;
        const Nearest *nearest = find_nearest(index, kind_of(entry), candidate->source, &folder);
        if (!nearest || folder < deepest || (folder == deepest && nearest->depth > least_depth))
            continue;
        if (folder > deepest || nearest->depth < least_depth)
            g_ptr_array_set_size(found, 0);
        deepest = folder;
        least_depth = nearest->depth;
        g_ptr_array_add(found, (gpointer)nearest);
    }
    return found;
}

/* Whether an equally near reference measured the same on another device. */
static bool has_namesake(const GPtrArray *found, const Nearest *nearest) {
    POINTERS_FOREACH (const Nearest, other, found)
        if (other != nearest && other->series->summary.setup == nearest->series->summary.setup)
            return true;
    return false;
}

static void pair_candidate(const Computation *computation, const ReferenceIndex *index,
                           MeasuredSeries *candidate, GArray *pairs) {
    g_autoptr(GPtrArray) found = references_for(index, &candidate->summary, false);
    if (!found->len) {
        g_ptr_array_unref(found);
        found = references_for(index, &candidate->summary, true);
    }
    POINTERS_FOREACH (const Nearest, nearest, found) {
        const CollectiveSeries *reference = &nearest->series->summary;
        if (devices_differ(reference, &candidate->summary) && !index->was_named) {
            diag_warn(computation->diagnostics, "collective-reference",
                      (Place){candidate->summary.source, 0},
                      "not compared: it ran on %s, and %s on %s", candidate->summary.device,
                      reference->source, reference->device)
                ->hint = "to compare different devices, set collectives.reference";
            continue;
        }
        if (nearest->is_ambiguous || has_namesake(found, nearest)) {
            diag_warn(computation->diagnostics, "collective-reference",
                      (Place){candidate->summary.source, 0},
                      "not compared: several files, such as %s, could be its reference for %s",
                      reference->source, reference->setup)
                ->hint = "set collectives.reference to one of them";
            continue;
        }
        nearest->series->is_reference = candidate->is_candidate = true;
        array_push(pairs, &(SeriesPair){.reference = nearest->series, .candidate = candidate});
    }
}

static const char *source_at(const GPtrArray *measured, unsigned i) {
    return ((const MeasuredSeries *)measured->pdata[i])->summary.source;
}

static bool matches_some_series(const char *glob, const GPtrArray *measured) {
    for (unsigned i = 0; i < measured->len; i++)
        if (path_glob(glob, source_at(measured, i)))
            return true;
    return false;
}

static void pair_by_globs(const Computation *computation, const GPtrArray *measured,
                          const char *const *globs, GArray *pairs) {
    for (size_t i = 0; globs[i]; i++)
        if (!matches_some_series(globs[i], measured))
            diag_warn(computation->diagnostics, "collective-reference", NOWHERE,
                      "collectives.reference, '%s', matches no file with results", globs[i]);
    g_auto(ReferenceIndex) index = index_new();
    index.was_named = true;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 0; i < measured->len; i++) {
        if (path_glob_any(globs, source_at(measured, i)))
            add_reference(&index, measured->pdata[i]);
        else
            g_ptr_array_add(others, measured->pdata[i]);
    }
    for (unsigned i = 0; i < others->len; i++)
        pair_candidate(computation, &index, others->pdata[i], pairs);
    if (!pairs->len && index.setups->len)
        diag_warn(computation->diagnostics, "collective-reference", NOWHERE,
                  "nothing is compared: collectives.reference %s",
                  others->len ? "gives no reference with the collective, ranks, type and mode of "
                                "another series"
                              : "matches every file with results");
}

/* Whether the file lies under a folder named nccl; `*folder` becomes the one that holds that. */
static bool is_under_nccl(const MeasuredSeries *series, size_t *folder) {
    const char *path = series->summary.source;
    for (size_t end = folder_above(path, strlen(path)); end; end = *folder) {
        *folder = folder_above(path, end);
        const char *name = path_part(intern_n(path, end), 0);
        if (name && g_ascii_strcasecmp(alias_reveal(name), "nccl") == 0)
            return true;
    }
    *folder = 0;
    return series->folder && g_ascii_strcasecmp(series->folder, "nccl") == 0;
}

static void pair_by_folder(const Computation *computation, const GPtrArray *measured,
                           GArray *pairs) {
    g_auto(ReferenceIndex) index = index_new();
    size_t folder;
    for (unsigned i = 0; i < measured->len; i++)
        if (is_under_nccl(measured->pdata[i], &folder))
            add_reference_in(&index, measured->pdata[i], folder);
    for (unsigned i = 0; i < measured->len; i++)
        if (!is_under_nccl(measured->pdata[i], &folder))
            pair_candidate(computation, &index, measured->pdata[i], pairs);
}

static void pair_sweeps_with_logs(const Computation *computation, const GPtrArray *measured,
                                  GArray *pairs) {
    g_auto(ReferenceIndex) index = index_new();
    POINTERS_FOREACH (MeasuredSeries, series, measured)
        if (text_equal(series->summary.kind, "nccl") && !series->is_candidate)
            add_reference(&index, series);
    POINTERS_FOREACH (MeasuredSeries, series, measured)
        if (text_equal(series->summary.kind, "sweep") && !series->is_candidate &&
            !series->is_reference)
            pair_candidate(computation, &index, series, pairs);
}

GArray *pair_with_references(const Computation *computation, const GPtrArray *measured) {
    GArray *pairs = array_new(SeriesPair);
    const char *const *globs = setting_list(computation->settings, "collectives.reference");
    if (globs[0] && *globs[0]) {
        pair_by_globs(computation, measured, globs, pairs);
    } else {
        pair_by_folder(computation, measured, pairs);
        pair_sweeps_with_logs(computation, measured, pairs);
    }
    return pairs;
}
