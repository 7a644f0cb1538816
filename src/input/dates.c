#include "input/dates.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_DATE = 64, DAY_S = 86400, SPREADSHEET_1970 = 25569 };

typedef struct {
    int numbers[3], digits[3], count;
    int named_month;
    bool dotted; /* 01.02.2024, which is day first wherever it is used */
    bool has_time;
    int hour, minute, second, offset_s;
} Parts;

static bool skip_character(const char **at, char wanted) {
    if (**at != wanted)
        return false;
    (*at)++;
    return true;
}

static int take_number(const char **at, int most_digits) {
    int number = 0;
    for (; most_digits && g_ascii_isdigit(**at); most_digits--)
        number = number * 10 + *(*at)++ - '0';
    return number;
}

static void take_time(const char **at, Parts *parts) {
    parts->hour = take_number(at, 2);
    if (skip_character(at, ':'))
        parts->minute = take_number(at, 2);
    if (skip_character(at, ':'))
        parts->second = take_number(at, 2);
    if (skip_character(at, '.') || skip_character(at, ','))
        *at += strspn(*at, "0123456789");
    parts->has_time = true;
}

static void take_offset(const char **at, Parts *parts) {
    int sign = **at == '-' ? -1 : 1;
    (*at)++;
    int hours = take_number(at, 2);
    skip_character(at, ':');
    parts->offset_s = sign * (hours * 3600 + take_number(at, 2) * 60);
}

/* The position from 1 of the name that `word` abbreviates, or 0. */
static int name_number(const char *word, const char *names) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (int i = 0; list[i]; i++)
        if (strlen(word) >= 3 && g_str_has_prefix(list[i], word))
            return i + 1;
    return 0;
}

static bool take_word(const char **at, Parts *parts) {
    size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz");
    g_autofree char *word = g_strndup(*at, length);
    *at += length;
    int month = name_number(word, "january february march april may june july august september "
                                  "october november december");
    if (month && !parts->named_month) {
        parts->named_month = month;
        return true;
    }
    if (parts->has_time && parts->hour <= 12 && text_is_one_of(word, "am|pm")) {
        parts->hour = parts->hour % 12 + (*word == 'p' ? 12 : 0);
        return true;
    }
    return text_is_one_of(word, "t|z|utc|gmt|st|nd|rd|th|at|of") ||
           name_number(word, "monday tuesday wednesday thursday friday saturday sunday");
}

static bool take_digits(const char **at, Parts *parts) {
    int digits = (int)strspn(*at, "0123456789");
    if ((*at)[digits] == ':' && digits <= 2 && !parts->has_time) {
        take_time(at, parts);
    } else if (digits == 8 && !parts->count) {
        for (; parts->count < 3; parts->count++) {
            parts->digits[parts->count] = parts->count ? 2 : 4;
            parts->numbers[parts->count] = take_number(at, parts->digits[parts->count]);
        }
    } else if (digits == 6 && parts->count == 3 && !parts->has_time) {
        parts->hour = take_number(at, 2);
        parts->minute = take_number(at, 2);
        parts->second = take_number(at, 2);
        parts->has_time = true;
    } else if (digits <= 4 && parts->count < 3) {
        parts->digits[parts->count] = digits;
        parts->numbers[parts->count++] = take_number(at, digits);
        parts->dotted |= parts->count == 1 && **at == '.';
    } else {
        return false;
    }
    return true;
}

static bool split(const char *at, Parts *parts) {
    bool ok = true;
    while (*at && ok) {
        if (parts->has_time && (*at == '+' || *at == '-') && g_ascii_isdigit(at[1]))
            take_offset(&at, parts);
        else if (g_ascii_isdigit(*at))
            ok = take_digits(&at, parts);
        else if (g_ascii_isalpha(*at))
            ok = take_word(&at, parts);
        else
            ok = strchr(" ,./-_", *at++) != NULL;
    }
    return ok && parts->count == (parts->named_month ? 2 : 3);
}

static double seconds_of(const Parts *parts, DateOrder order) {
    const int *numbers = parts->numbers;
    bool year_first = parts->digits[0] == 4 || (order == YEAR_FIRST && !parts->named_month);
    int year_at = year_first ? 0 : parts->count - 1, year = numbers[year_at];
    int month, day;
    if (parts->named_month) {
        month = parts->named_month;
        day = numbers[year_first ? 1 : 0];
    } else if (year_first) {
        month = numbers[1];
        day = numbers[2];
    } else if (order == MONTH_FIRST && !parts->dotted) {
        month = numbers[0];
        day = numbers[1];
    } else {
        day = numbers[0];
        month = numbers[1];
    }
    if (parts->digits[year_at] == 2)
        year += year < 70 ? 2000 : 1900;
    if (year < 1970)
        return NAN;
    g_autoptr(GDateTime) time =
        g_date_time_new_utc(year, month, day, parts->hour, parts->minute, parts->second);
    return time ? (double)(g_date_time_to_unix(time) - parts->offset_s) : NAN;
}

/* A spreadsheet's count of days, or seconds or milliseconds since 1970. Their ranges do not
 * overlap, and 20240102 is in none. */
static double seconds_of_number(double number) {
    if (number >= 30000 && number < 80000)
        return round((number - SPREADSHEET_1970) * DAY_S);
    if (number >= 1e8 && number < 1e10)
        return floor(number);
    return number >= 1e11 && number < 1e13 ? floor(number / 1000) : NAN;
}

double date_read(const char *text, DateOrder order) {
    double seconds = seconds_of_number(number_parse(text + (*text == '@')));
    if (has_value(seconds) || strlen(text) > LONGEST_DATE)
        return seconds;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    Parts parts = {0};
    return split(lower, &parts) ? seconds_of(&parts, order) : NAN;
}
