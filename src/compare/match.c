#include "compare/match.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "store/measured_run.h"

#include <string.h>

enum { LONGEST_TAIL = 4 }; /* names at the end of a path that are compared */

#define RENAME_HINT "changes.rename joins an earlier series id to a present one"

/* One result on either side. */
typedef struct Entry {
    const Metric *metric;
    struct Entry *partner;
    bool is_older;         /* see MatchRequest */
    const char *qualifier; /* of its series id */
    const char *undated;   /* its file, with dates and hashes masked */
    const char *names[2];  /* its analysis, metric, unit and name, for each Naming */
} Entry;

typedef enum { WITH_SUITE, WITHOUT_SUITE } SuiteUse;

typedef struct {
    GPtrArray *earlier, *current; /* Entry: those that have no partner yet */
    SuiteUse naming;
    int depth;               /* for the rules that take one */
    GHashTable *former_file; /* a current file, to the earlier one that its matched results had */
    Diagnostics *diagnostics;
} Matcher;

/* The text that must be equal for two results of one name to match; NULL if the rule does not
 * apply to this one. */
typedef const char *(*Rule)(const Matcher *matcher, const Entry *entry, bool is_earlier);

const char *match_family(const Metric *metric) {
    const char *colon = g_strrstr(metric->name, ": ");
    return TEXT_KEY(metric->analysis, colon ? colon + 2 : metric->name, metric->metric,
                    metric->unit);
}

static const char *name_without_suite(const Metric *metric) {
    if (!metric->suite || !g_str_has_prefix(metric->name, metric->suite))
        return metric->name;
    const char *rest = metric->name + strlen(metric->suite);
    return g_str_has_prefix(rest, ": ") ? rest + 2 : metric->name;
}

static bool is_named_with_suite(const Entry *entry) {
    return name_without_suite(entry->metric) != entry->metric->name;
}

/* Drops the folder that was named on the command line, whose name may differ from run to run. */
static const char *below_top(const char *path) {
    const char *slash = path ? strchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}

static const char *without_dates(const GRegex *dates, const char *text) {
    return text ? intern_take(g_regex_replace_literal(dates, text, -1, 0, "*", 0, NULL)) : NULL;
}

GRegex *match_dates_new(void) {
    /* A date with an optional time; or seconds since 1970; or a commit hash. */
    return g_regex_new(
        "(19|20)\\d\\d([-_./]?\\d\\d){2}([-_T.]?\\d\\d([-_:.]?\\d\\d){1,2}Z?)?"
        "|(?<![[:alnum:]])(\\d{10,}|(?=\\d*[a-f])(?=[a-f]*\\d)[0-9a-f]{7,40})(?![[:alnum:]])",
        0, 0, NULL);
}

const char *match_file(const GRegex *dates, const char *path) {
    return intern(below_top(without_dates(dates, path)));
}

static void prepare_entries(GPtrArray *entries, const GRegex *dates) {
    for (unsigned i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        const Metric *metric = entry->metric;
        const char *name = name_without_suite(metric);
        entry->qualifier = without_dates(dates, series_qualifier(metric->series, metric->name));
        if (!text_equal(metric->source, IMPORTED_MEAN))
            entry->undated = without_dates(dates, metric->source);
        const char *whole = metric->suite ? intern_printf("%s: %s", metric->suite, name) : name;
        entry->names[WITHOUT_SUITE] =
            TEXT_KEY(metric->analysis, metric->metric, metric->unit, name);
        entry->names[WITH_SUITE] = TEXT_KEY(metric->analysis, metric->metric, metric->unit, whole);
    }
}

static const char *by_path(const Matcher *matcher, const Entry *entry, bool is_earlier) {
    return below_top(entry->metric->source);
}

static const char *by_undated_path(const Matcher *matcher, const Entry *entry, bool is_earlier) {
    return below_top(entry->undated);
}

static const char *by_path_end(const Matcher *matcher, const Entry *entry, bool is_earlier) {
    if (!entry->undated || entry->is_older)
        return NULL;
    int slashes = 0;
    for (const char *p = entry->undated + strlen(entry->undated); p > entry->undated; p--)
        if (p[-1] == '/' && ++slashes == matcher->depth)
            return p;
    return entry->undated;
}

/* A history of format 1 keeps no files, only the part of a path that is in the series id. */
static const char *by_qualifier(const Matcher *matcher, const Entry *entry, bool is_earlier) {
    if (entry->is_older || !entry->undated != is_earlier)
        return NULL;
    return is_earlier ? entry->qualifier : path_label(entry->undated, matcher->depth);
}

static const char *by_former_file(const Matcher *matcher, const Entry *entry, bool is_earlier) {
    if (entry->is_older)
        return NULL;
    return is_earlier ? entry->metric->source
                      : g_hash_table_lookup(matcher->former_file, entry->metric->source);
}

static const char *by_name_alone(const Matcher *matcher, const Entry *entry, bool is_earlier) {
    return entry->is_older ? NULL : "";
}

static void drop_paired(GPtrArray *entries) {
    unsigned kept = 0;
    for (unsigned i = 0; i < entries->len; i++)
        if (!((Entry *)entries->pdata[i])->partner)
            entries->pdata[kept++] = entries->pdata[i];
    g_ptr_array_set_size(entries, (gint)kept);
}

static void pair(Entry *earlier, Entry *current) {
    earlier->partner = current;
    current->partner = earlier;
}

/* The results that a rule cannot tell apart. */
typedef struct {
    GPtrArray *earlier, *current;
} Group;

static void group_free(gpointer data) {
    g_ptr_array_unref(((Group *)data)->earlier);
    g_ptr_array_unref(((Group *)data)->current);
    g_free(data);
}

static char *key_of(const Matcher *matcher, Rule rule, const Entry *entry, bool is_earlier) {
    const char *place = rule(matcher, entry, is_earlier);
    return place ? g_strconcat(entry->names[matcher->naming], "\n", place, NULL) : NULL;
}

/* In the order of the current results; a group may have no earlier one. */
static GPtrArray *group_by(const Matcher *matcher, Rule rule) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; matcher->earlier->len && i < matcher->current->len; i++) {
        g_autofree char *key = key_of(matcher, rule, matcher->current->pdata[i], false);
        if (!key)
            continue;
        Group *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            group = g_new(Group, 1);
            *group = (Group){.earlier = g_ptr_array_new(), .current = g_ptr_array_new()};
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group->current, matcher->current->pdata[i]);
    }
    for (unsigned i = 0; groups->len && i < matcher->earlier->len; i++) {
        g_autofree char *key = key_of(matcher, rule, matcher->earlier->pdata[i], true);
        Group *group = key ? g_hash_table_lookup(by_key, key) : NULL;
        if (group)
            g_ptr_array_add(group->earlier, matcher->earlier->pdata[i]);
    }
    return groups;
}

/* Two results that each needed a suite or a file in their ids may be different variants. */
static bool may_match(const Matcher *matcher, Rule rule, const Entry *a, const Entry *b) {
    if (text_equal(a->metric->source, SHARED_BY_JOBS) ||
        text_equal(b->metric->source, SHARED_BY_JOBS))
        return false;
    if (matcher->naming == WITHOUT_SUITE && is_named_with_suite(a) && is_named_with_suite(b))
        return false;
    return rule != by_name_alone || !a->qualifier || !b->qualifier;
}

static void apply_rule(Matcher *matcher, Rule rule, int depth) {
    matcher->depth = depth;
    g_autoptr(GPtrArray) groups = group_by(matcher, rule);
    for (unsigned i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        if (group->earlier->len == 1 && group->current->len == 1 &&
            may_match(matcher, rule, group->earlier->pdata[0], group->current->pdata[0]))
            pair(group->earlier->pdata[0], group->current->pdata[0]);
    }
    drop_paired(matcher->earlier);
    drop_paired(matcher->current);
}

static void match_ids(Matcher *matcher) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (unsigned i = matcher->earlier->len; i-- > 0;) {
        Entry *entry = matcher->earlier->pdata[i];
        g_hash_table_insert(by_key, (gpointer)series_key(entry->metric), entry);
    }
    for (unsigned i = 0; i < matcher->current->len; i++) {
        Entry *entry = matcher->current->pdata[i];
        Entry *earlier = g_hash_table_lookup(by_key, series_key(entry->metric));
        if (earlier && !earlier->partner)
            pair(earlier, entry);
    }
    drop_paired(matcher->earlier);
    drop_paired(matcher->current);
}

/* Only the files whose matched results all came from one earlier file. */
static GHashTable *find_former_files(const GArray *current) {
    GHashTable *former = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Entry, entry, current) {
        if (!entry->partner || !entry->metric->source)
            continue;
        gpointer file = (gpointer)entry->metric->source, known;
        const char *earlier = entry->partner->metric->source;
        if (g_hash_table_lookup_extended(former, file, NULL, &known) && known != earlier)
            earlier = NULL;
        g_hash_table_insert(former, file, (gpointer)earlier);
    }
    return former;
}

static void match_by_paths(Matcher *matcher, const GArray *current) {
    apply_rule(matcher, by_path, 0);
    apply_rule(matcher, by_undated_path, 0);
    for (int depth = LONGEST_TAIL; depth > 1; depth--)
        apply_rule(matcher, by_path_end, depth);
    for (int attempt = 0; attempt < PATH_LABELS; attempt++)
        apply_rule(matcher, by_qualifier, attempt);
    g_autoptr(GHashTable) former = find_former_files(current);
    matcher->former_file = former;
    apply_rule(matcher, by_former_file, 0);
    matcher->former_file = NULL;
    apply_rule(matcher, by_path_end, 1);
    apply_rule(matcher, by_name_alone, 0);
}

static Entry *worst_or_best(const GPtrArray *entries, bool worst) {
    Entry *found = entries->pdata[0];
    bool largest = worst != text_equal(found->metric->better, "higher");
    for (unsigned i = 1; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        double difference = entry->metric->value - found->metric->value;
        if (largest ? difference > 0 : difference < 0)
            found = entry;
    }
    return found;
}

static const char *ids_of(const GPtrArray *entries) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (unsigned i = 0; i < entries->len; i++)
        g_ptr_array_add(
            ids, (gpointer)text_shorten(((const Entry *)entries->pdata[i])->metric->series, 100));
    return text_list(ids, 3);
}

/* Where one result faces several, the least favourable pair is taken, so that a stray copy of a
 * file cannot hide a regression. That needs files, which runs of format 1 lack. */
static bool resolve_ambiguity(const Matcher *matcher, const Group *group) {
    if ((group->earlier->len == 1) == (group->current->len == 1))
        return false;
    Entry *earlier = worst_or_best(group->earlier, false);
    Entry *current = worst_or_best(group->current, true);
    if (!current->metric->source || (earlier->qualifier && !earlier->undated) ||
        !may_match(matcher, by_name_alone, earlier, current))
        return false;
    pair(earlier, current);
    return true;
}

static bool has_one_suite(const Matcher *matcher, const Group *group) {
    const Entry *earlier = group->earlier->pdata[0], *current = group->current->pdata[0];
    return may_match(matcher, NULL, earlier, current) ||
           earlier->names[WITH_SUITE] == current->names[WITH_SUITE];
}

static void warn_of_ambiguities(const Matcher *matcher, const GPtrArray *groups,
                                const char *outcome) {
    if (!groups->len || !matcher->diagnostics)
        return;
    const Group *first = groups->pdata[0];
    const char *others =
        groups->len > 1 ? intern_printf(" (and %u more like this)", groups->len - 1) : "";
    diag_warn(matcher->diagnostics, "ambiguous-match", NOWHERE,
              "cannot tell how %s and the earlier %s correspond, so %s%s", ids_of(first->current),
              ids_of(first->earlier), outcome, others)
        ->hint = RENAME_HINT;
}

static void resolve_ambiguities(const Matcher *matcher) {
    g_autoptr(GPtrArray) groups = group_by(matcher, by_name_alone);
    g_autoptr(GPtrArray) resolved = g_ptr_array_new();
    g_autoptr(GPtrArray) unresolved = g_ptr_array_new();
    for (unsigned i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];
        if (group->earlier->len && has_one_suite(matcher, group))
            g_ptr_array_add(resolve_ambiguity(matcher, group) ? resolved : unresolved, group);
    }
    warn_of_ambiguities(matcher, unresolved, "they are not compared");
    warn_of_ambiguities(matcher, resolved, "the least favourable pair is compared");
}

/* A file at another path may also be another variant, so the user is told of the match. */
static void note_moved_files(const GArray *current, Diagnostics *diagnostics) {
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Entry, entry, current) {
        const Entry *earlier = entry->partner;
        if (earlier && earlier->undated && entry->undated &&
            !text_equal(below_top(earlier->undated), below_top(entry->undated)) &&
            g_hash_table_add(noted, (gpointer)entry->metric->source))
            diag_note(diagnostics, "moved-file", (Place){entry->metric->source, 0},
                      "its results are compared with the earlier ones of %s",
                      series_name(earlier->metric->series, earlier->metric->name));
    }
}

static void add_entries(GArray *entries, const GPtrArray *metrics, bool are_older) {
    for (unsigned i = 0; metrics && i < metrics->len; i++)
        array_push(entries, &(Entry){.metric = metrics->pdata[i], .is_older = are_older});
}

static GPtrArray *pointers_to(const GArray *entries) {
    GPtrArray *pointers = g_ptr_array_sized_new(entries->len);
    ARRAY_FOREACH (Entry, entry, entries)
        g_ptr_array_add(pointers, entry);
    return pointers;
}

static void match_changed_ids(Matcher *matcher, const GArray *current) {
    g_autoptr(GRegex) dates = match_dates_new();
    prepare_entries(matcher->earlier, dates);
    prepare_entries(matcher->current, dates);
    matcher->naming = WITH_SUITE;
    match_by_paths(matcher, current);
    matcher->naming = WITHOUT_SUITE;
    match_by_paths(matcher, current);
    if (matcher->diagnostics)
        note_moved_files(current, matcher->diagnostics);
    resolve_ambiguities(matcher);
}

GPtrArray *match_results(const MatchRequest *request) {
    g_autoptr(GArray) earlier = array_new(Entry);
    g_autoptr(GArray) current = array_new(Entry);
    add_entries(earlier, request->earlier, false);
    add_entries(earlier, request->older, true);
    add_entries(current, request->current, false);
    g_autoptr(GPtrArray) unpaired_earlier = pointers_to(earlier);
    g_autoptr(GPtrArray) unpaired_current = pointers_to(current);
    Matcher matcher = {.earlier = unpaired_earlier,
                       .current = unpaired_current,
                       .diagnostics = request->diagnostics};
    match_ids(&matcher);
    if (unpaired_earlier->len && unpaired_current->len)
        match_changed_ids(&matcher, current);
    GPtrArray *matches = g_ptr_array_sized_new(current->len);
    ARRAY_FOREACH (const Entry, entry, current)
        g_ptr_array_add(matches, entry->partner ? (gpointer)entry->partner->metric : NULL);
    return matches;
}
