#include "compare/nights.h"

#include "base/number.h"

Calendar calendar_of(const Accounts *accounts) {
    size_t nights = accounts ? accounts_night_count(accounts) : 1;
    size_t count = MIN(nights, MAX_NIGHTS);
    return (Calendar){.accounts = accounts, .first_night = nights - count, .count = count};
}

/* A series that keeps going back and forth has two modes, and its steps are its noise. */
static bool has_two_modes(const Account *account, const Calendar *calendar) {
    enum { FEWEST_TURNS = 3 }; /* it has been mended twice */
    size_t turns = 0;
    const Step *previous = NULL;
    ARRAY_FOREACH (const Step, step, account->steps) {
        if (step->found_night < calendar->first_night || step->accepted)
            continue;
        turns += previous && previous->is_worse != step->is_worse;
        previous = step;
    }
    return turns >= FEWEST_TURNS;
}

static void mark_steps(Nights *nights, const Account *account, const Calendar *calendar) {
    bool is_noise = has_two_modes(account, calendar);
    ARRAY_FOREACH (const Step, step, account->steps) {
        size_t night = accounts_night_of(calendar->accounts, step->first_run);
        for (size_t i = 1; night > calendar->first_night && i < nights->count; i++) {
            if (calendar->first_night + nights->calendar_index[i] != night)
                continue;
            nights->starts_level[i] = !is_noise || step->accepted;
            if (step->accepted)
                nights->accepted = i;
        }
    }
}

void nights_collect(Nights *nights, const JudgedSeries *series, const Calendar *calendar) {
    *nights = (Nights){0};
    if (!series->account) {
        nights->values[0] = series->current.value;
        nights->count = nights->repeats = 1;
        return;
    }
    for (size_t night = 0; night < calendar->count; night++) {
        double value = account_night_value(calendar->accounts, series->account,
                                           calendar->first_night + night, &nights->repeats);
        if (!has_value(value))
            continue;
        nights->values[nights->count] = value;
        nights->calendar_index[nights->count++] = night;
    }
    mark_steps(nights, series->account, calendar);
}

size_t nights_first_run(const Nights *nights, size_t night, const Calendar *calendar) {
    return accounts_night_start(calendar->accounts,
                                calendar->first_night + nights->calendar_index[night]);
}
