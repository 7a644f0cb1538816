#include "costs/diff_parts.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "costs/names.h"
#include "records/dimensions.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

enum { FEWEST_RUNS_FOR_SPREAD = 3, MOST_FACT_VALUES = 2 };

#define LEAST_CHANGE_OF_CALLS 0.02

const char *diff_key(const Diff *diff, const char *name, int side) {
    GHashTable *renames = side == BEFORE ? diff->comparison->renames : NULL;
    const char *present = renames ? g_hash_table_lookup(renames, name) : NULL;
    return cost_name_stable(present ? present : name);
}

/* One run's parts, with those of one key added up. */
typedef struct {
    GPtrArray *keys;     /* the costliest first */
    GHashTable *by_key;  /* to a CostPart */
    double total;        /* with what is unkept */
    double samples;      /* 0 unless sampled */
    CostPart unkept;     /* zero if every part was kept */
    double largest_lost; /* no unkept part cost more */
} Listing;

static Listing listing_of(const Diff *diff, const Costs *costs, int side) {
    Listing listing = {.keys = g_ptr_array_new(),
                       .by_key = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    for (const CostPart *part = costs->parts; part < costs->parts + costs->part_count; part++) {
        listing.total += part->self;
        listing.samples = add_present(listing.samples, part->samples);
        if (!part->part) {
            listing.unkept = *part;
            listing.largest_lost =
                part > costs->parts ? fmin(part[-1].self, part->self) : part->self;
            continue;
        }
        const char *key = diff_key(diff, part->part, side);
        CostPart *same = g_hash_table_lookup(listing.by_key, key);
        if (same) {
            same->part = key;
            same->self += part->self;
            same->calls = add_present(same->calls, part->calls);
        } else {
            g_hash_table_insert(listing.by_key, (gpointer)key, g_memdup2(part, sizeof *part));
            g_ptr_array_add(listing.keys, (gpointer)key);
        }
    }
    return listing;
}

static void listing_clear(gpointer listing) {
    g_ptr_array_unref(((Listing *)listing)->keys);
    g_hash_table_unref(((Listing *)listing)->by_key);
}

static DiffPart *list_part(Diff *diff, const char *key, const CostPart *listed, int side) {
    DiffPart *part =
        KEYED_GET(diff->parts, key, DiffPart, listed->part, key, .calls = {NAN, NAN}, .factor = 1);
    part->was = part->key == key ? NULL : listed->part;
    if (side == NOW)
        part->line = listed->line;
    part->is_listed[side] = true;
    part->self[side] = listed->self;
    part->calls[side] = listed->calls;
    part->facts[side] = listed->facts;
    return part;
}

static GPtrArray *keys_missing_from(const Listing *listing, const Listing *other) {
    GPtrArray *keys = g_ptr_array_new();
    POINTERS_FOREACH (char, key, listing->keys)
        if (!g_hash_table_contains(other->by_key, key))
            g_ptr_array_add(keys, key);
    return keys;
}

/* The median over the good runs that have the part. A benchmark's profiles may differ in length. */
static void take_usual_cost(const Diff *diff, DiffPart *part, const char *key,
                            const GArray *earlier) {
    g_autoptr(GArray) costs = array_new(double);
    double latest_total = g_array_index(earlier, Listing, 0).total;
    ARRAY_FOREACH (const Listing, run, earlier) {
        const CostPart *listed = g_hash_table_lookup(run->by_key, key);
        double length = diff_is_indirect(diff) ? run->total / latest_total : 1;
        if (listed)
            array_push(costs, &(double){listed->self / length});
    }
    if (costs->len >= FEWEST_RUNS_FOR_SPREAD)
        part->spread = stats_summarise(doubles(costs), costs->len).sd;
    double usual = stats_median(doubles(costs), costs->len);
    part->factor = part->self[BEFORE] > 0 ? usual / part->self[BEFORE] : 1;
    part->self[BEFORE] = usual;
}

static void list_earlier_parts(Diff *diff, const GArray *earlier, const Listing *now) {
    const Listing *latest = &g_array_index(earlier, Listing, 0);
    g_autoptr(GPtrArray) gone = keys_missing_from(latest, now);
    g_autoptr(GPtrArray) fresh = keys_missing_from(now, latest);
    g_autoptr(GHashTable) moved = cost_names_moved(gone, fresh);
    for (unsigned i = 0; i < latest->keys->len; i++) {
        gpointer key = latest->keys->pdata[i], present = g_hash_table_lookup(moved, key);
        if (present)
            g_hash_table_insert(diff->parts->by_key, key, keyed_find(diff->parts, present));
        DiffPart *part = list_part(diff, key, g_hash_table_lookup(latest->by_key, key), BEFORE);
        take_usual_cost(diff, part, key, earlier);
    }
}

/* Makes the side add up to its total, and bounds the costs that it did not keep. */
static void scale_side(Diff *diff, const Listing *listing, int side) {
    double sum = listing->unkept.self;
    POINTERS_FOREACH (const DiffPart, part, diff->parts->items)
        sum += part->self[side];
    double scale = sum > 0 ? diff->total[side] / sum : 1;
    diff->scale[side] = scale = fabs(scale - 1) < 1e-9 ? 1 : scale;
    diff->period[side] = listing->samples > 0 ? diff->total[side] / listing->samples : 0;
    POINTERS_FOREACH (DiffPart, part, diff->parts->items) {
        part->self[side] *= scale;
        part->spread *= side == BEFORE ? scale : 1;
        if (!part->is_listed[side])
            part->bound = scale * listing->largest_lost;
    }
}

void diff_match_parts(Diff *diff) {
    g_autoptr(GArray) earlier = array_new(Listing);
    g_array_set_clear_func(earlier, listing_clear);
    for (unsigned i = 0; i < diff->comparison->earlier->len; i++) {
        Listing listing = listing_of(diff, diff->comparison->earlier->pdata[i], BEFORE);
        array_push(earlier, &listing);
    }
    Listing now = listing_of(diff, diff->costs[NOW], NOW);
    POINTERS_FOREACH (const char, key, now.keys)
        list_part(diff, key, g_hash_table_lookup(now.by_key, key), NOW);
    list_earlier_parts(diff, earlier, &now);
    scale_side(diff, &g_array_index(earlier, Listing, 0), BEFORE);
    scale_side(diff, &now, NOW);
    diff->unkept_parts = add_present(0, now.unkept.merged);
    listing_clear(&now);
}

/* The values of the list "a|b" that the list `other` lacks, in words; or NULL. */
static const char *values_missing_from(const char *list, const char *other) {
    g_auto(GStrv) values = g_strsplit(list, "|", -1);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (char **value = values; *value; value++)
        if (!text_is_one_of(*value, other))
            g_ptr_array_add(missing, (gpointer)intern(*value));
    return missing->len ? text_list(missing, MOST_FACT_VALUES) : NULL;
}

static void add_facts(GString *clauses, const DiffPart *part) {
    g_autoptr(GArray) facts = dimensions_split(part->facts[NOW]);
    g_autoptr(GArray) earlier = dimensions_split(part->facts[BEFORE]);
    ARRAY_FOREACH (const Dimension, fact, facts) {
        const char *before = dimension_among(earlier, fact->key);
        const char *lost = before ? values_missing_from(before, fact->value) : NULL;
        const char *gained = before ? values_missing_from(fact->value, before) : NULL;
        if (lost && gained)
            g_string_append_printf(clauses, "; %s %s → %s", fact->key, lost, gained);
        else if (gained)
            g_string_append_printf(clauses, "; now also %s %s", fact->key, gained);
        else if (lost)
            g_string_append_printf(clauses, "; no longer %s %s", fact->key, lost);
    }
}

static bool calls_differ(const DiffPart *part) {
    double change = part->calls[NOW] - part->calls[BEFORE];
    return fabs(change) >= fmax(0.5, LEAST_CHANGE_OF_CALLS * part->calls[BEFORE]);
}

static const char *calls_word(const Diff *diff) {
    const char *kind = diff->costs[NOW]->parts->kind;
    return text_equal(kind, "header or template") ? "uses" : "calls";
}

const char *absence_detail(const Diff *diff, int absent, double bound) {
    if (bound == 0)
        return absent == BEFORE ? "new" : "gone";
    return intern_printf("at most %s %s", format_quantity(bound, diff->comparison->total.unit),
                         absent == BEFORE ? "before" : "now");
}

const char *part_detail(const Diff *diff, const DiffPart *part) {
    int absent = part->is_listed[BEFORE] ? NOW : BEFORE;
    if (!part->is_listed[absent])
        return absence_detail(diff, absent, part->bound);
    g_autoptr(GString) clauses = g_string_new(NULL);
    if (part->was)
        g_string_append_printf(clauses, "; was %s", part->was);
    if (calls_differ(part))
        g_string_append_printf(clauses, "; %s %s → %s", calls_word(diff),
                               format_integer(part->calls[BEFORE]),
                               format_integer(part->calls[NOW]));
    add_facts(clauses, part);
    return clauses->len ? intern(clauses->str + strlen("; ")) : NULL;
}
