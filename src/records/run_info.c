#include "records/run_info.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"

#include <string.h>

void run_add_label(RunInfo *run, Label label, bool replace) {
    size_t slot = 0, count = run->label_count;
    while (slot < count && strcmp(run->labels[slot].key, label.key) < 0)
        slot++;
    bool known = slot < count && strcmp(run->labels[slot].key, label.key) == 0;
    if (known && !replace)
        return;
    /* A new array, since copies of `run` share the old one. */
    Label *labels = intern_alloc((count + 1) * sizeof *labels);
    for (size_t i = 0; i < count; i++) {
        bool makes_room = !known && i >= slot;
        labels[makes_room ? i + 1 : i] = run->labels[i];
    }
    labels[slot] = label;
    run->labels = labels;
    run->label_count += !known;
}

bool run_parse_label(RunInfo *run, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1])
        return false;
    run_add_label(run, (Label){run_text(intern_n(text, equals - text)), run_text(equals + 1)},
                  true);
    return true;
}

const char *labels_text(const RunInfo *run) {
    if (!run->label_count)
        return NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < run->label_count; i++)
        g_string_append_printf(text, "%s%s=%s", i ? ", " : "", run->labels[i].key,
                               run->labels[i].value);
    return intern_take_string(text);
}

Value *run_info_to_value(const RunInfo *run) {
    Value *map = json_object_new_object();
    value_set_text(map, "title", run->title);
    value_set_text(map, "date", date_iso_text(run->date));
    value_set_text(map, "commit", run->commit);
    value_set_text(map, "run_id", run->run_id);
    Value *labels = value_add_map(map, "labels");
    for (size_t i = 0; i < run->label_count; i++)
        value_set_text(labels, run->labels[i].key, run->labels[i].value);
    if (run->kind)
        value_set_text(map, "kind", run->kind);
    if (run->is_anonymous)
        value_set_flag(map, "anonymous", true);
    if (run->not_aliases)
        value_set_text(map, "not_aliases", run->not_aliases);
    return map;
}

const char *run_text(const char *text) {
    return text && *text ? intern(text_printable(text)) : NULL;
}

const char *web_address(const char *text) {
    bool is_web = text && (g_str_has_prefix(text, "https://") || g_str_has_prefix(text, "http://"));
    return is_web ? run_text(text) : NULL;
}

bool run_info_from_value(RunInfo *run, const Value *map) {
    *run = (RunInfo){.title = run_text(value_get_text(map, "title")),
                     .commit = run_text(value_get_text(map, "commit")),
                     .run_id = run_text(value_get_text(map, "run_id")),
                     .is_anonymous = value_flag(value_get(map, "anonymous")) == 1,
                     .not_aliases = run_text(value_get_text(map, "not_aliases"))};
    const char *kind = value_get_text(map, "kind");
    if (kind && text_is_one_of(kind, KIND_COMPARISON "|" KIND_PULL_REQUEST "|" KIND_TRENDS))
        run->kind = kind;
    const Value *labels = value_get(map, "labels");
    if (value_is_map(labels)) {
        json_object_object_foreach (labels, key, value)
            if (run_text(key) && run_text(value_text(value)) && run->label_count < MOST_LABELS)
                run_add_label(run, (Label){run_text(key), run_text(value_text(value))}, true);
    }
    const char *date = value_get_text(map, "date");
    return date && date_parse(date, &run->date);
}

gint64 run_date_parse(const char *iso_date) {
    gint64 date;
    return iso_date && date_parse(iso_date, &date) ? date : 0;
}

static bool is_hash(const char *text) {
    return strspn(text, "0123456789abcdef") == strlen(text);
}

const char *commit_short(const char *commit) {
    return strlen(commit) >= 32 && is_hash(commit) ? intern_n(commit, 10) : commit;
}

const char *run_commit_link(const RunInfo *run, const char *commit) {
    if (!run->commit_url || !commit)
        return NULL;
    g_autofree char *escaped = g_uri_escape_string(commit, NULL, FALSE);
    GString *link = g_string_new(run->commit_url);
    if (g_string_replace(link, "{commit}", escaped, 0) == 0)
        g_string_append(link, escaped);
    return intern_take_string(link);
}

const char *commit_range_text(const char *last_good, const char *first_bad) {
    if (!first_bad)
        return NULL;
    if (!last_good || text_equal(last_good, first_bad))
        return commit_short(first_bad);
    return intern_printf("%s..%s", commit_short(last_good), commit_short(first_bad));
}

bool run_is_named(const RunInfo *run, const char *name) {
    enum { SHORTEST_HASH = 6 };
    if (text_equal(run->run_id, name) || text_equal(run->commit, name))
        return true;
    if (!run->commit || !is_hash(run->commit) || !is_hash(name))
        return false;
    size_t length = MIN(strlen(run->commit), strlen(name));
    return length >= SHORTEST_HASH && strncmp(run->commit, name, length) == 0;
}

bool runs_are_repeats(const RunInfo *a, const RunInfo *b) {
    enum { DAY = 24 * 60 * 60 };
    return a->commit && a->commit == b->commit && a->date / DAY == b->date / DAY;
}

/* GitHub, GitLab and Gitea have .../compare/A...B beside .../commit/B. */
static const char *compare_url_of(const RunInfo *run) {
    if (run->compare_url || !run->commit_url)
        return run->compare_url;
    const char *end = g_strrstr(run->commit_url, "/commit/");
    if (!end || !text_is_one_of(end, "/commit/|/commit/{commit}"))
        return NULL;
    return intern_printf("%s/compare/{from}...{to}",
                         intern_n(run->commit_url, end - run->commit_url));
}

const char *run_range_link(const RunInfo *run, const char *last_good, const char *first_bad) {
    const char *pattern = compare_url_of(run);
    if (!pattern || !last_good || !first_bad || text_equal(last_good, first_bad))
        return run_commit_link(run, first_bad);
    g_autofree char *from = g_uri_escape_string(last_good, NULL, FALSE);
    g_autofree char *to = g_uri_escape_string(first_bad, NULL, FALSE);
    GString *link = g_string_new(pattern);
    g_string_replace(link, "{from}", from, 0);
    g_string_replace(link, "{to}", to, 0);
    return intern_take_string(link);
}
