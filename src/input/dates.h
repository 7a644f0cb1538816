/* Dates as people, spreadsheets and programs write them. */
#pragma once

/* How to read a date of three numbers that does not open with a year of four digits. */
typedef enum { DAY_FIRST, MONTH_FIRST, YEAR_FIRST } DateOrder;

/* Seconds since 1970, or NaN. Takes numeric dates, English month names, a time of day with a zone
 * (else UTC), seconds or milliseconds since 1970, and a spreadsheet's count of days. */
double date_read(const char *text, DateOrder order);
