/* Ticks for an axis of dates: on hours, days, Mondays, months or years, in UTC. */
#include "base/date.h"
#include "base/intern.h"
#include "plot/ruler.h"

#include <math.h>

#define HOUR 3600.0
#define DAY (24 * HOUR)
#define MONTH (30.44 * DAY)
#define FIRST_MONDAY (4 * DAY) /* of 1970 */

static void add_tick(Ruler *ruler, double date, const char *text) {
    if (date >= ruler->low && date <= ruler->high && ruler->tick_count < MOST_TICKS)
        ruler->ticks[ruler->tick_count++] = (Tick){date, text};
}

static void add_even_ticks(Ruler *ruler, double step) {
    double first = FIRST_MONDAY + ceil((ruler->low - FIRST_MONDAY) / step) * step;
    for (int i = 0; first + i * step <= ruler->high; i++) {
        double date = first + i * step;
        int hour = (int)(fmod(date, DAY) / HOUR);
        add_tick(ruler, date,
                 hour ? intern_printf("%02d:00", hour) : date_tick_text((gint64)date, 0));
    }
}

static void add_month_ticks(Ruler *ruler, int step) {
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc((gint64)ruler->low);
    for (int month = g_date_time_get_year(start) * 12 / step * step;; month += step) {
        g_autoptr(GDateTime) first = g_date_time_new_utc(month / 12, month % 12 + 1, 1, 0, 0, 0);
        if (!first || (double)g_date_time_to_unix(first) > ruler->high)
            return;
        gint64 date = g_date_time_to_unix(first);
        add_tick(ruler, (double)date,
                 step < 12 ? date_month_text(date) : intern_printf("%d", month / 12));
    }
}

void ruler_add_date_ticks(Ruler *ruler, int most_ticks) {
    static const double steps[] = {HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR,
                                   DAY,  2 * DAY,  7 * DAY,  14 * DAY};
    static const int months[] = {1, 2, 3, 6, 12, 24, 60, 120, 1200, 12000};
    ruler->low = CLAMP(ruler->low, 0, (double)LATEST_DATE - 1);
    ruler->high = CLAMP(ruler->high, ruler->low + 1, (double)LATEST_DATE);
    double least = (ruler->high - ruler->low) / most_ticks;
    if (ruler->high - ruler->low >= DAY)
        least = fmax(least, DAY);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i] >= least) {
            add_even_ticks(ruler, steps[i]);
            return;
        }
    }
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(months) && months[i] * MONTH < least)
        i++;
    add_month_ticks(ruler, months[i]);
}
