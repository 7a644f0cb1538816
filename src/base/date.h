/* Dates in seconds since 1970, UTC. Returned strings are interned. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LATEST_DATE 253402300799 /* the end of the year 9999 */

/* "25 December 2026". */
const char *date_long_text(gint64 date);

/* For an axis that covers `span` seconds: "25 Dec", or "25 Dec 2026" over a long one. */
const char *date_tick_text(gint64 date, gint64 span);

/* "Dec 2026". */
const char *date_month_text(gint64 date);

/* "2026-12-25T02:00:00Z". */
const char *date_iso_text(gint64 date);

/* An ISO 8601 date or time, in UTC unless it has an offset; or "@" and seconds since 1970. */
bool date_parse(const char *text, gint64 *date);

/* Reads what date_long_text wrote. */
bool date_parse_long(const char *text, gint64 *date);

/* "2026-12-25". */
const char *date_day_text(gint64 date);
