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
    Label *labels = intern_alloc((count + 1) * sizeof *labels); /* copies of `run` share the old */
    for (size_t i = 0; i < count; i++)
        labels[i + (i >= slot && !known)] = run->labels[i];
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
    return map;
}

const char *run_text(const char *text) {
    return text && *text ? intern(text_printable(text)) : NULL;
}

bool run_info_from_value(RunInfo *run, const Value *map) {
    *run = (RunInfo){.title = run_text(value_get_text(map, "title")),
                     .commit = run_text(value_get_text(map, "commit")),
                     .run_id = run_text(value_get_text(map, "run_id"))};
    const Value *labels = value_get(map, "labels");
    if (value_is_map(labels)) {
        json_object_object_foreach (labels, key, value)
            if (run_text(key) && run_text(value_text(value)) && run->label_count < MOST_LABELS)
                run_add_label(run, (Label){run_text(key), run_text(value_text(value))}, true);
    }
    const char *date = value_get_text(map, "date");
    return date && date_parse(date, &run->date);
}

const char *commit_short(const char *commit) {
    size_t length = strlen(commit);
    return length >= 32 && strspn(commit, "0123456789abcdef") == length ? intern_n(commit, 10)
                                                                        : commit;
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
