#include "records/run_info.h"

#include "base/intern.h"

#include <string.h>

const char *run_date_text(const RunInfo *run) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(run->date);
    return intern_printf("%d %s %d", g_date_time_get_day_of_month(date),
                         months[g_date_time_get_month(date) - 1], g_date_time_get_year(date));
}

const char *date_iso_text(gint64 date) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(date);
    return intern_take(g_date_time_format(time, "%04Y-%m-%dT%H:%M:%SZ"));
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
