#include "compare/judge_history.h"

#include "base/array.h"
#include "base/number.h"
#include "compare/machine.h"
#include "compare/shift.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

/* The earlier nights that a series needs when no others help to tell its noise. */
enum { OWN_NOISE_NIGHTS = 8 };

/* The noise that is assumed of a young history's series, and of its machine. */
#define YOUNG_SD 0.05
#define MACHINE_SD 0.1

/* The share of alpha that goes to the test of the whole run. */
#define WHOLE_RUN_SHARE 0.2

/* A change that only the correction for the machine shows must be this many times the threshold. */
#define HIDDEN_THRESHOLDS 3.0

/* Series learn only from others of their kind. */
typedef enum {
    KIND_SPEED,  /* times and rates, which follow the machine */
    KIND_AMOUNT, /* sizes, counts and the like */
    KIND_LINEAR, /* without logarithms: a value is not positive, or the threshold is absolute */
    KIND_COUNT,
} Kind;

typedef struct {
    Subject *subject;
    Noise noise;
    double unit; /* of a linear cost, in the series' unit */
} Member;

typedef struct {
    Kind kind;
    GArray *members; /* Member */
    const Calendar *calendar;
    const JudgeOptions *options;
    double lone_p;
    Spikes spikes;
    bool has_machine;
    Noise machine;
    Shift machine_shift;
} Group;

static Kind kind_of(const Subject *subject) {
    const JudgedSeries *series = subject->series;
    bool is_positive = !(series->previous.value <= 0);
    for (size_t i = 0; i < subject->nights.count; i++)
        is_positive &= subject->nights.values[i] > 0;
    if (!is_positive || series->threshold.absolute > 0)
        return KIND_LINEAR;
    if (!series->unit)
        return KIND_AMOUNT;
    if (has_value(unit_seconds(series->unit)) || strstr(series->unit, "/s") ||
        !series->lower_is_better)
        return KIND_SPEED;
    return KIND_AMOUNT;
}

static double cost_of(const Member *member, double value) {
    double cost = member->noise.is_linear ? value / member->unit : log(value);
    return member->subject->series->lower_is_better ? cost : -cost;
}

/* The largest power of ten, up to a millisecond, of which every time is a multiple; as a share of
 * the last earlier time. */
static double timer_tick(const Subject *subject) {
    const Nights *nights = &subject->nights;
    double last = nights->values[nights->count - 2];
    double tick = 1e-3 / unit_seconds(subject->series->unit);
    size_t multiples = 0;
    while (tick > 1e-3 * last && multiples < nights->count) {
        if (fabs(remainder(nights->values[multiples], tick)) < 1e-6 * last)
            multiples++;
        else
            tick /= 10;
    }
    return multiples == nights->count ? tick / last : 0;
}

static void add_member(Group *group, Subject *subject) {
    const Nights *nights = &subject->nights;
    Threshold threshold = subject->series->threshold;
    g_array_set_size(group->members, group->members->len + 1);
    Member *member = &g_array_index(group->members, Member, group->members->len - 1);
    Noise *noise = &member->noise;
    member->subject = subject;
    noise->count = nights->count;
    noise->forced_step = nights->accepted;
    noise->is_linear = group->kind == KIND_LINEAR;
    noise->threshold = noise_change(noise, log1p(threshold.percent / 100));
    if (noise->is_linear) {
        /* An absolute threshold counts as the usual 5% does. */
        const double usual_threshold = 0.05;
        double size = 0;
        for (size_t i = 0; i < nights->count; i++)
            size += fabs(nights->values[i]) / (double)nights->count;
        member->unit = fmax(fmax(size, threshold.absolute / usual_threshold), DBL_MIN);
        noise->threshold = fmax(threshold.percent / 100 * size, threshold.absolute) / member->unit;
    }
    if (group->kind == KIND_SPEED)
        noise->tick = timer_tick(subject);
    for (size_t i = 0; i < nights->count; i++)
        noise->costs[i] = cost_of(member, nights->values[i]);
}

/* The latest earlier night that gave the pull request's base its value; else the last. */
static size_t base_night(const Subject *subject) {
    const Nights *nights = &subject->nights;
    for (size_t night = nights->count - 1; night-- > 0;)
        if (nights->values[night] == subject->series->previous.value)
            return night;
    return nights->count - 2;
}

static ShiftTest test_of(const Group *group, const Noise *noise) {
    const JudgeOptions *options = group->options;
    return (ShiftTest){.noise = noise,
                       .baseline = NAN,
                       .base = NAN,
                       .least_nights = options->confirm == CONFIRM_ALL && !options->at_once ? 2 : 1,
                       .most_nights = options->at_once ? 1 : SHIFT_NIGHTS,
                       .lone_p = group->lone_p};
}

static void test_machine(Group *group) {
    const Subject *first = g_array_index(group->members, Member, 0).subject;
    Noise *machine = &group->machine;
    g_autoptr(GArray) thresholds = array_new(double);
    ARRAY_FOREACH (const Member, member, group->members)
        array_push(thresholds, &member->noise.threshold);
    machine->threshold = stats_median(doubles(thresholds), thresholds->len);
    machine->prior_sd = MACHINE_SD;
    noise_fit(machine);
    ShiftTest test = test_of(group, machine);
    test.lone_p = WHOLE_RUN_SHARE * group->options->alpha;
    if (first->series->previous_kind == PREVIOUS_BASE)
        test.base = machine->costs[first->nights.calendar_index[base_night(first)]];
    group->machine_shift = shift_find(&test);
}

/* A chosen baseline ran on a machine of unknown speed, so nothing is corrected then. */
static void remove_machine(Group *group) {
    size_t count = group->members->len;
    g_autofree Noise **series = g_new(Noise *, count);
    g_autofree const Nights **nights = g_new(const Nights *, count);
    group->has_machine = group->kind == KIND_SPEED && count >= MACHINE_SERIES;
    for (size_t i = 0; i < count; i++) {
        Member *member = &g_array_index(group->members, Member, i);
        series[i] = &member->noise;
        nights[i] = &member->subject->nights;
        group->has_machine &= !has_baseline(member->subject->series);
    }
    if (!group->has_machine)
        return;
    machine_estimate(&group->machine, group->calendar, series, nights, count);
    test_machine(group);
    double correction = fabs(noise_difference(&group->machine, group->machine_shift.change));
    for (size_t i = 0; i < count; i++)
        series[i]->correction_sd = correction * machine_remove(&group->machine, series[i], nights[i]);
}

/* The median series' noise. In a history's first nights, the current night's changes tell it too:
 * few of them are real. */
static double prior_sd_of(const Group *group) {
    enum { FEW_NIGHTS = 3 };
    g_autoptr(GArray) settled = array_new(double);
    g_autoptr(GArray) young = array_new(double);
    size_t earlier_nights = 0;
    ARRAY_FOREACH (const Member, member, group->members) {
        const Noise *noise = &member->noise;
        earlier_nights = MAX(earlier_nights, noise->count - 1);
        if (noise->count > FEW_NIGHTS && has_value(noise->typical_sd))
            array_push(settled, &noise->typical_sd);
        double move = fabs(noise->costs[noise->count - 1] - noise->costs[noise->count - 2]);
        array_push(young, &(double){move / G_SQRT2 / MEDIAN_ABSOLUTE_NORMAL});
    }
    const GArray *sds = settled->len ? settled : young;
    double sd = stats_median(doubles(sds), sds->len);
    if (earlier_nights < OWN_NOISE_NIGHTS)
        sd = hypot(sd, YOUNG_SD / (double)earlier_nights);
    return sd;
}

static void fit_noise(Group *group) {
    g_autofree const Noise **series = g_new(const Noise *, group->members->len);
    size_t count = 0, values = 0;
    ARRAY_FOREACH (Member, member, group->members) {
        values += member->noise.count - 1;
        noise_fit(&member->noise);
        series[count++] = &member->noise;
    }
    double prior_sd = prior_sd_of(group);
    ARRAY_FOREACH (Member, member, group->members) {
        /* An amount that is the same every night is exact, whatever the others do. */
        bool is_exact = group->kind != KIND_SPEED && member->noise.typical_sd == 0;
        member->noise.prior_sd = is_exact ? 0 : prior_sd;
        member->noise.known_values = (double)values;
    }
    group->spikes = spikes_fit(series, count);
}

/* The median as measured, since the series' last step and since the machine's. */
static double usual_value(const Group *group, const Subject *subject, size_t from, size_t to) {
    const Nights *nights = &subject->nights;
    if (group->has_machine) {
        size_t machine_from = group->machine.level_start[nights->calendar_index[to - 1]];
        while (nights->calendar_index[from] < machine_from)
            from++;
    }
    return stats_median(nights->values + from, to - from);
}

/* A series that has no evidence of its own takes the whole run's first night. */
static size_t follow_machine(const Group *group, Subject *subject, const Shift *shift) {
    const Shift *machine = &group->machine_shift;
    const Nights *nights = &subject->nights;
    subject->judgement->machine_pct = 100 * expm1(noise_difference(&group->machine, machine->change));
    if (machine->weighted_p > WHOLE_RUN_SHARE * group->options->alpha ||
        fabs(machine->change) < group->machine.threshold)
        return shift->first;
    size_t first = nights->count - 1;
    while (first > 0 && nights->calendar_index[first - 1] >= machine->first)
        first--;
    if (first <= nights->accepted)
        return shift->first;
    subject->whole_run_direction = machine->change > 0 ? 1 : -1;
    return shift->weighted_p <= group->lone_p ? shift->first : first;
}

static ShiftTest member_test(const Group *group, const Member *member) {
    const Subject *subject = member->subject;
    const JudgedSeries *series = subject->series;
    ShiftTest test = test_of(group, &member->noise);
    if (group->options->confirm != CONFIRM_NONE && member->noise.prior_sd > 0)
        test.spikes = &group->spikes;
    if (has_baseline(series))
        test.baseline = cost_of(member, series->previous.value);
    if (series->previous_kind == PREVIOUS_BASE) {
        size_t night = base_night(subject);
        double machine_part =
            cost_of(member, subject->nights.values[night]) - member->noise.costs[night];
        test.base = cost_of(member, series->previous.value) - machine_part;
    }
    return test;
}

static double detectable_pct(const Member *member, const ShiftTest *test, double baseline) {
    double difference = shift_detectable(test);
    if (member->noise.is_linear)
        return 100 * ratio(fmax(difference, member->noise.threshold) * member->unit, fabs(baseline));
    double change =
        member->subject->series->lower_is_better ? expm1(difference) : -expm1(-difference);
    return 100 * fmax(change, member->subject->series->threshold.percent / 100);
}

/* A fast run can hide a regression in the values as measured, and a slow one a gain. The baseline
 * is then what the series would usually give on such a run. That needs a run of ordinary speed: if
 * most results really changed, the rest have not changed the other way. */
static void allow_for_machine(const Group *group, const Subject *subject, const Shift *shift) {
    const JudgedSeries *series = subject->series;
    Judgement *judgement = subject->judgement;
    if (fabs(shift->change) < HIDDEN_THRESHOLDS * group->machine.threshold ||
 shift->weighted_p > group->lone_p || !machine_is_ordinary(&group->machine) ||
        direction_of(series, judgement->baseline, judgement->current) == subject->direction)
        return;
    double difference = noise_difference(&group->machine, shift->change);
    judgement->baseline = judgement->current * exp(series->lower_is_better ? -difference : difference);
    judgement->allows_for_machine = true;
}

static void judge_member(const Group *group, const Member *member) {
    Subject *subject = member->subject;
    const Noise *noise = &member->noise;
    Judgement *judgement = subject->judgement;
    ShiftTest test = member_test(group, member);
    Shift shift = shift_find(&test);
    size_t first = group->has_machine ? follow_machine(group, subject, &shift) : shift.first;
    size_t from = MAX(noise->level_start[first - 1], first - MIN(first, LEVEL_NIGHTS));
    judgement->basis = BASIS_HISTORY;
    if (!has_baseline(subject->series))
        judgement->baseline = usual_value(group, subject, from, first);
    judgement->p = shift.p;
    judgement->p_adjusted = shift.weighted_p;
    judgement->sigmas = shift.sds;
    judgement->detectable_pct = detectable_pct(member, &test, judgement->baseline);
    judgement->first_runs_ago =
        group->calendar->first_runs_ago[subject->nights.calendar_index[first]];
    judgement->nights = noise->count - first;
    judgement->usual_nights = first;
    judgement->spiked = noise_has_spiked(noise, &group->spikes);
    judgement->needs_second_night = shift.nights == 0;
    judgement->may_be_spike = shift.may_be_spike;
    if (fabs(shift.change) >= noise->threshold * (1 - 1e-9) || !group->has_machine)
        subject->direction = shift.change > 0 ? 1 : -1;
    else
        judgement->whole_run = true;
    if (group->has_machine && subject->direction != 0)
        allow_for_machine(group, subject, &shift);
}

/* Young series borrow their noise from the others, which is sound only for times and rates. */
static bool has_enough_past(const Subject *subject, Kind kind, size_t speed_series) {
    if (subject->nights.count > OWN_NOISE_NIGHTS)
        return true;
    return kind == KIND_SPEED && speed_series >= MACHINE_SERIES && !has_baseline(subject->series);
}

void judge_by_history(Subject *subjects, size_t count, const Calendar *calendar,
                      const JudgeOptions *options) {
    g_autofree Kind *kinds = g_new(Kind, count + 1);
    size_t speed_series = 0;
    for (size_t i = 0; i < count; i++) {
        kinds[i] = subjects[i].nights.count > 1 ? kind_of(&subjects[i]) : KIND_COUNT;
        speed_series += kinds[i] == KIND_SPEED;
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_autoptr(GArray) members = array_new(Member);
        Group group = {.kind = kind,
                       .members = members,
                       .calendar = calendar,
                       .options = options,
                       .lone_p = options->alpha / (double)count};
        for (size_t i = 0; i < count; i++)
            if (kinds[i] == kind && has_enough_past(&subjects[i], kind, speed_series))
                add_member(&group, &subjects[i]);
        if (members->len == 0)
            continue;
        remove_machine(&group);
        fit_noise(&group);
        ARRAY_FOREACH (const Member, member, members)
            judge_member(&group, member);
    }
}
