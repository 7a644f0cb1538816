#include "records/run_info.h"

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

const char *labels_text(const RunInfo *run) {
    if (!run->label_count)
        return NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < run->label_count; i++)
        g_string_append_printf(text, "%s%s=%s", i ? ", " : "", run->labels[i].key,
                               run->labels[i].value);
    return intern_take(g_string_free(text, FALSE));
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
    enum { MOST_LABELS = 100 };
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

static const char *month_of(GDateTime *date) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    return months[g_date_time_get_month(date) - 1];
}

const char *run_date_text(const RunInfo *run) {
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(run->date);
    return intern_printf("%d %s %d", g_date_time_get_day_of_month(date), month_of(date),
                         g_date_time_get_year(date));
}

const char *date_tick_text(gint64 date, gint64 span) {
    const gint64 most_of_a_year = 300 * 24 * 3600;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(date);
    if (span > most_of_a_year)
        return intern_printf("%d %.3s %d", g_date_time_get_day_of_month(time), month_of(time),
                             g_date_time_get_year(time));
    return intern_printf("%d %.3s", g_date_time_get_day_of_month(time), month_of(time));
}

const char *date_iso_text(gint64 date) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(date);
    return intern_take(g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ"));
}

bool date_parse(const char *text, gint64 *date) {
    if (text[0] == '@')
        return g_ascii_string_to_signed(text + 1, 10, 0, LATEST_DATE, date, NULL);
    g_autofree char *spelt =
        strlen(text) == strlen("2026-01-31")         ? g_strconcat(text, "T00:00:00", NULL)
        : strlen(text) == strlen("2026-01-31T02:00") ? g_strconcat(text, ":00", NULL)
                                                     : g_strdup(text);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(spelt, utc);
    if (time)
        *date = g_date_time_to_unix(time);
    return time && *date >= 0 && *date <= LATEST_DATE;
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
    return intern_take(g_string_free(link, FALSE));
}
