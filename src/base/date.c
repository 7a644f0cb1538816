#include "base/date.h"

#include "base/intern.h"

#include <string.h>

static const char *const months[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static const char *month_of(GDateTime *date) {
    return months[g_date_time_get_month(date) - 1];
}

const char *date_long_text(gint64 date) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(date);
    return intern_printf("%d %s %d", g_date_time_get_day_of_month(time), month_of(time),
                         g_date_time_get_year(time));
}

const char *date_tick_text(gint64 date, gint64 span) {
    const gint64 most_of_a_year = 300 * 24 * 3600;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(date);
    if (span > most_of_a_year)
        return intern_printf("%d %.3s %d", g_date_time_get_day_of_month(time), month_of(time),
                             g_date_time_get_year(time));
    return intern_printf("%d %.3s", g_date_time_get_day_of_month(time), month_of(time));
}

const char *date_month_text(gint64 date) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(date);
    return intern_printf("%.3s %d", month_of(time), g_date_time_get_year(time));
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

bool date_parse_long(const char *text, gint64 *date) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (size_t i = 0; g_strv_length(words) == 3 && i < G_N_ELEMENTS(months); i++)
        if (strcmp(words[1], months[i]) == 0)
            return date_parse(intern_printf("%s-%02zu-%s%s", words[2], i + 1,
                                            strlen(words[0]) == 1 ? "0" : "", words[0]),
                              date);
    return false;
}

const char *date_day_text(gint64 date) {
    return intern_n(date_iso_text(date), strlen("2026-01-31"));
}
