/* Which series is compared with which.
 *
 * Among references that measure the same, a candidate takes those with which it shares the deepest
 * folder. Of these it prefers one with its own file name, and then the one nearest to that folder.
 */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    Measured *first;
    size_t depth;      /* of its file below the folder */
    bool is_ambiguous; /* another file has the same claim */
} Claim;

typedef struct {
    GPtrArray *setups;  /* a Measured for each distinct setup */
    GHashTable *claims; /* by claim_key */
} Pool;

static Pool pool_new(void) {
    return (Pool){g_ptr_array_new(),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

static void pool_clear(Pool *pool) {
    g_ptr_array_unref(pool->setups);
    g_hash_table_unref(pool->claims);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pool, pool_clear)

/* A folder is given as a length of `path`: 0 for the top. */
static char *claim_key(const char *setup, const char *path, size_t folder, bool by_name) {
    return g_strdup_printf("%s\n%.*s\n%s", setup, (int)folder, path,
                           by_name ? path_part(path, 0) : "");
}

static size_t folder_above(const char *path, size_t length) {
    while (length && path[--length] != '/')
        continue;
    return length;
}

/* Returns whether the claim is the first of its kind. */
static bool add_claim(Pool *pool, char *key, Measured *series, size_t depth) {
    Claim *claim = g_hash_table_lookup(pool->claims, key);
    Claim offered = {.first = series, .depth = depth};
    if (!claim) {
        g_hash_table_insert(pool->claims, key, g_memdup2(&offered, sizeof offered));
        return true;
    }
    if (depth < claim->depth)
        *claim = offered;
    else if (depth == claim->depth && claim->first->summary.source != series->summary.source)
        claim->is_ambiguous = true;
    g_free(key);
    return false;
}

/* Offers a series as the reference of the files under one of its folders. */
static void offer_in(Pool *pool, Measured *series, size_t folder) {
    const CollectiveSeries *summary = &series->summary;
    size_t depth = 0;
    for (const char *at = summary->source + folder + (folder > 0); *at; at++)
        depth += *at == '/';
    if (add_claim(pool, g_strdup(summary->setup), series, 0))
        g_ptr_array_add(pool->setups, series);
    add_claim(pool, claim_key(summary->setup, summary->source, folder, true), series, depth);
    add_claim(pool, claim_key(summary->setup, summary->source, folder, false), series, depth);
}

static void offer_everywhere(Pool *pool, Measured *series) {
    for (size_t folder = strlen(series->summary.source); folder;) {
        folder = folder_above(series->summary.source, folder);
        offer_in(pool, series, folder);
    }
}

/* Sets `*folder` to the nearest one that has a claim on `path`. */
static const Claim *nearest_claim(const Pool *pool, const char *setup, const char *path,
                                  size_t *folder) {
    const Claim *claim = NULL;
    for (*folder = strlen(path); *folder && !claim;) {
        *folder = folder_above(path, *folder);
        for (int by_name = 1; by_name >= 0 && !claim; by_name--) {
            g_autofree char *key = claim_key(setup, path, *folder, by_name);
            claim = g_hash_table_lookup(pool->claims, key);
        }
    }
    return claim;
}

/* The claims on a candidate from the nearest folder that has any; one a setup. */
static GPtrArray *claims_on(const Pool *pool, const CollectiveSeries *candidate) {
    GPtrArray *claims = g_ptr_array_new();
    size_t deepest = 0, least_depth = SIZE_MAX;
    for (unsigned i = 0; i < pool->setups->len; i++) {
        const CollectiveSeries *offered = &((const Measured *)pool->setups->pdata[i])->summary;
        size_t folder = 0;
        const Claim *claim = setups_match(setup_of(offered), setup_of(candidate))
                                 ? nearest_claim(pool, offered->setup, candidate->source, &folder)
                                 : NULL;
        if (!claim || folder < deepest || (folder == deepest && claim->depth > least_depth))
            continue;
        if (folder > deepest || claim->depth < least_depth)
            g_ptr_array_set_size(claims, 0);
        deepest = folder;
        least_depth = claim->depth;
        g_ptr_array_add(claims, (gpointer)claim);
    }
    return claims;
}

static void pair_candidate(const Computation *computation, const Pool *pool, Measured *candidate,
                           GArray *pairs) {
    g_autoptr(GPtrArray) claims = claims_on(pool, &candidate->summary);
    for (unsigned i = 0; i < claims->len; i++) {
        const Claim *claim = claims->pdata[i];
        if (claim->is_ambiguous) {
            diag_warn(computation->diagnostics, "collective-reference",
                      (Place){candidate->summary.source, 0},
                      "not compared: several files, such as %s, could be its reference for %s",
                      claim->first->summary.source, claim->first->summary.setup)
                ->hint = "set collectives.reference to one of them";
            continue;
        }
        claim->first->is_reference = candidate->is_candidate = true;
        array_push(pairs, &(Pair){claim->first, candidate});
    }
}

static const char *source_at(const GPtrArray *measured, unsigned index) {
    return ((const Measured *)measured->pdata[index])->summary.source;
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
    g_auto(Pool) pool = pool_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 0; i < measured->len; i++) {
        if (path_glob_any(globs, source_at(measured, i)))
            offer_everywhere(&pool, measured->pdata[i]);
        else
            g_ptr_array_add(others, measured->pdata[i]);
    }
    for (unsigned i = 0; i < others->len; i++)
        pair_candidate(computation, &pool, others->pdata[i], pairs);
    if (!pairs->len && pool.setups->len)
        diag_warn(computation->diagnostics, "collective-reference", NOWHERE,
                  "nothing is compared: collectives.reference %s",
                  others->len ? "gives no reference with the collective, ranks, type and mode of "
                                "another series"
                              : "matches every file with results");
}

/* Whether the file lies under a folder named nccl; `*folder` becomes the one that holds that. */
static bool is_under_nccl(const Measured *series, size_t *folder) {
    const char *path = series->summary.source;
    for (size_t end = folder_above(path, strlen(path)); end; end = *folder) {
        *folder = folder_above(path, end);
        if (g_ascii_strncasecmp(path + *folder + (*folder > 0), "nccl/", strlen("nccl/")) == 0)
            return true;
    }
    *folder = 0;
    return series->folder && g_ascii_strcasecmp(series->folder, "nccl") == 0;
}

static void pair_by_folder(const Computation *computation, const GPtrArray *measured,
                           GArray *pairs) {
    g_auto(Pool) pool = pool_new();
    size_t folder;
    for (unsigned i = 0; i < measured->len; i++)
        if (is_under_nccl(measured->pdata[i], &folder))
            offer_in(&pool, measured->pdata[i], folder);
    for (unsigned i = 0; i < measured->len; i++)
        if (!is_under_nccl(measured->pdata[i], &folder))
            pair_candidate(computation, &pool, measured->pdata[i], pairs);
}

static void pair_sweeps_with_logs(const Computation *computation, const GPtrArray *measured,
                                  GArray *pairs) {
    g_auto(Pool) pool = pool_new();
    for (unsigned i = 0; i < measured->len; i++) {
        Measured *series = measured->pdata[i];
        if (text_equal(series->summary.kind, "nccl") && !series->is_candidate)
            offer_everywhere(&pool, series);
    }
    for (unsigned i = 0; i < measured->len; i++) {
        Measured *series = measured->pdata[i];
        if (text_equal(series->summary.kind, "sweep") && !series->is_candidate &&
            !series->is_reference)
            pair_candidate(computation, &pool, series, pairs);
    }
}

GArray *pair_with_references(const Computation *computation, const GPtrArray *measured) {
    GArray *pairs = array_new(Pair);
    const char *const *globs = setting_list(computation->settings, "collectives.reference");
    if (globs[0] && *globs[0]) {
        pair_by_globs(computation, measured, globs, pairs);
    } else {
        pair_by_folder(computation, measured, pairs);
        pair_sweeps_with_logs(computation, measured, pairs);
    }
    return pairs;
}
