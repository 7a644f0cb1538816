#include "compare/judge_history.h"

#include "base/array.h"
#include "base/keyed.h"
#include "base/number.h"
#include "compare/machine.h"
#include "compare/shift.h"
#include "stats/order.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

/* The noise that is assumed of a series with one earlier night; it fades as nights are added. */
#define YOUNG_SD 0.05

/* The prior noise of a whole run. */
#define MACHINE_SD 0.1

/* The share of alpha that goes to the test of the whole run. */
#define WHOLE_RUN_SHARE 0.2

/* A change that only the correction for the machine shows must be this many times the threshold. */
#define HIDDEN_THRESHOLDS 3.0

/* See look_for_bystanders. Chance does not give one series in eight so small a p. */
#define BYSTANDER_P 0.01
enum { ONE_BYSTANDER_IN = 8 };

/* See unrest_of. Normal noise gives about CALM_JUMP at this quantile. */
#define UNREST_QUANTILE 0.85
#define CALM_JUMP 1.15
#define MOST_UNREST 50.0

/* Series learn only from others of their kind and group. */
typedef enum {
    KIND_SPEED,  /* times and rates, which follow the machine */
    KIND_AMOUNT, /* sizes, counts and the like */
    KIND_LINEAR, /* without logarithms: a value is not positive, or the threshold is absolute */
    KIND_COUNT,
} Kind;

/* A series as costs, with its noise. */
typedef struct {
    SeriesState *state;
    Noise noise;
    Shift shift;
    double unit; /* of a linear cost, in the series' unit */
} Model;

/* The series of one kind and group. */
typedef struct {
    Kind kind;
    GArray *models; /* Model */
    const Calendar *calendar;
    const JudgeOptions *options;
    double series_alpha; /* see ShiftTest */
    Spikes spikes;
    double unrest; /* see ShiftTest */
    bool has_machine;
    Noise machine;
    Shift machine_shift;
    bool run_has_changed; /* as a whole, the way of `machine_shift` */
} Group;

static Kind kind_of(const SeriesState *state) {
    const JudgedSeries *series = state->series;
    bool is_positive = !(series->previous.value <= 0);
    for (size_t i = 0; i < state->nights.count; i++)
        is_positive &= state->nights.values[i] > 0;
    if (!is_positive || series->threshold.absolute > 0)
        return KIND_LINEAR;
    return account_is_speed(series->account) ? KIND_SPEED : KIND_AMOUNT;
}

static double cost_of(const Model *model, double value) {
    double cost = model->noise.is_linear ? value / model->unit : log(value);
    return model->state->series->lower_is_better ? cost : -cost;
}

/* The largest power of ten, up to a millisecond, of which every time is a multiple; as a share of
 * the last earlier time. */
static double timer_tick(const SeriesState *state) {
    const Nights *nights = &state->nights;
    double last = nights->values[nights->count - 2];
    double tick = 1e-3 / unit_seconds(state->series->account->unit);
    size_t multiples = 0;
    while (tick > 1e-3 * last && multiples < nights->count) {
        if (fabs(remainder(nights->values[multiples], tick)) < 1e-6 * last)
            multiples++;
        else
            tick /= 10;
    }
    return multiples == nights->count ? tick / last : 0;
}

static void add_model(Group *group, SeriesState *state) {
    const Nights *nights = &state->nights;
    Threshold threshold = state->series->threshold;
    g_array_set_size(group->models, group->models->len + 1);
    Model *model = &g_array_index(group->models, Model, group->models->len - 1);
    Noise *noise = &model->noise;
    model->state = state;
    noise->count = nights->count;
    noise->forced_step = nights->accepted;
    memcpy(noise->starts_level, nights->starts_level, sizeof noise->starts_level);
    noise->is_linear = group->kind == KIND_LINEAR;
    noise->threshold = noise_change(noise, log1p(threshold.percent / 100));
    if (noise->is_linear) {
        /* An absolute threshold counts as the usual 5% does. */
        const double usual_threshold = 0.05;
        double size = 0;
        for (size_t i = 0; i < nights->count; i++)
            size += fabs(nights->values[i]) / (double)nights->count;
        model->unit = fmax(fmax(size, threshold.absolute / usual_threshold), DBL_MIN);
        noise->threshold = fmax(threshold.percent / 100 * size, threshold.absolute) / model->unit;
    }
    if (group->kind == KIND_SPEED)
        noise->tick = timer_tick(state);
    for (size_t i = 0; i < nights->count; i++)
        noise->costs[i] = cost_of(model, nights->values[i]);
}

/* The latest earlier night that gave the pull request's base its value; else the last. */
static size_t base_night(const SeriesState *state) {
    const Nights *nights = &state->nights;
    for (size_t night = nights->count - 1; night-- > 0;)
        if (nights->values[night] == state->series->previous.value)
            return night;
    return nights->count - 2;
}

static ShiftTest test_of(const Group *group, const Noise *noise) {
    const JudgeOptions *options = group->options;
    return (ShiftTest){.noise = noise,
                       .baseline = NAN,
                       .base = NAN,
                       .unrest = group->unrest,
                       .least_nights = options->confirm == CONFIRM_ALL && !options->at_once ? 2 : 1,
                       .most_nights = options->at_once ? 1 : SHIFT_NIGHTS,
                       .series_alpha = group->series_alpha};
}

static void test_machine(Group *group) {
    const SeriesState *first = g_array_index(group->models, Model, 0).state;
    Noise *machine = &group->machine;
    g_autoptr(GArray) thresholds = array_new(double);
    ARRAY_FOREACH (const Model, model, group->models)
        array_push(thresholds, &model->noise.threshold);
    machine->threshold = stats_median(doubles(thresholds), thresholds->len);
    machine->prior_sd = MACHINE_SD;
    machine->is_whole_run = true;
    noise_fit(machine);
    ShiftTest test = test_of(group, machine);
    test.series_alpha = WHOLE_RUN_SHARE * group->options->alpha;
    if (first->series->previous_kind == PREVIOUS_BASE)
        test.base = machine->costs[first->nights.calendar_index[base_night(first)]];
    group->machine_shift = shift_find(&test);
    group->run_has_changed = group->machine_shift.weighted_p <= test.series_alpha &&
                             fabs(group->machine_shift.change) >= machine->threshold;
}

static void read_machine(Noise *machine, const MachineSpeed *speed, const Calendar *calendar) {
    machine->count = calendar->count;
    memcpy(machine->costs, speed->costs + calendar->first_night, calendar->count * sizeof(double));
    ARRAY_FOREACH (const FoundStep, step, speed->steps)
        if (step->first > calendar->first_night)
            machine->starts_level[step->first - calendar->first_night] = true;
}

/* A chosen baseline ran on a machine of unknown speed, so nothing is corrected then. */
static void remove_machine(Group *group) {
    const MachineSpeed *speed =
        g_array_index(group->models, Model, 0).state->series->account->machine;
    group->has_machine = group->kind == KIND_SPEED && speed && speed->is_known;
    ARRAY_FOREACH (const Model, model, group->models)
        group->has_machine &= !has_baseline(model->state->series);
    if (!group->has_machine)
        return;
    read_machine(&group->machine, speed, group->calendar);
    test_machine(group);
    double correction = fabs(noise_difference(&group->machine, group->machine_shift.change));
    ARRAY_FOREACH (Model, model, group->models)
        model->noise.correction_sd =
            correction * machine_remove(&group->machine, &model->noise, &model->state->nights);
}

/* The median series' noise. In a history's first nights, the current night's changes tell it too:
 * few of them are real. */
static double prior_sd_of(const Group *group) {
    enum { FEW_NIGHTS = 3 };
    g_autoptr(GArray) settled = array_new(double);
    g_autoptr(GArray) young = array_new(double);
    size_t earlier_nights = 0;
    ARRAY_FOREACH (const Model, model, group->models) {
        const Noise *noise = &model->noise;
        earlier_nights = MAX(earlier_nights, noise->count - 1);
        if (noise->count > FEW_NIGHTS && has_value(noise->typical_sd))
            array_push(settled, &noise->typical_sd);
        double move = fabs(noise->costs[noise->count - 1] - noise->costs[noise->count - 2]);
        array_push(young, &(double){move / G_SQRT2 / MEDIAN_ABSOLUTE_NORMAL});
    }
    const GArray *sds = settled->len ? settled : young;
    return hypot(stats_median(doubles(sds), sds->len), YOUNG_SD / sqrt((double)earlier_nights));
}

static void fit_noise(Group *group) {
    g_autofree const Noise **series = g_new(const Noise *, group->models->len);
    size_t count = 0, values = 0;
    ARRAY_FOREACH (Model, model, group->models) {
        values += model->noise.count - 1;
        noise_fit(&model->noise);
        series[count++] = &model->noise;
    }
    double prior_sd = prior_sd_of(group);
    ARRAY_FOREACH (Model, model, group->models) {
        /* An amount that is the same on most nights, and has no second mode, is exact whatever the
         * others do. */
        bool is_exact = group->kind != KIND_SPEED && model->noise.typical_sd == 0 &&
                        noise_p_as_far(&model->noise, 1, model->noise.threshold) == 0;
        model->noise.prior_sd = is_exact ? 0 : prior_sd;
        model->noise.known_values = (double)values;
    }
    group->spikes = spikes_fit(series, count);
}

/* The median as measured, since the series' last step and since the machine's. */
static double usual_value(const Group *group, const SeriesState *state, size_t from, size_t to) {
    const Nights *nights = &state->nights;
    if (group->has_machine) {
        size_t machine_from = group->machine.level_start[nights->calendar_index[to - 1]];
        while (nights->calendar_index[from] < machine_from)
            from++;
    }
    return stats_median(nights->values + from, to - from);
}

/* A series that has no evidence of its own takes the whole run's first night. */
static size_t follow_machine(const Group *group, SeriesState *state, const Shift *shift) {
    const Shift *machine = &group->machine_shift;
    const Nights *nights = &state->nights;
    state->judgement->machine_pct = 100 * expm1(noise_difference(&group->machine, machine->change));
    if (!group->run_has_changed)
        return shift->first;
    size_t first = nights->count - 1;
    while (first > 0 && nights->calendar_index[first - 1] >= machine->first)
        first--;
    if (first <= nights->accepted)
        return shift->first;
    state->whole_run_direction = machine->change > 0 ? 1 : -1;
    return shift->weighted_p <= group->series_alpha ? shift->first : first;
}

static ShiftTest series_test(const Group *group, const Model *model) {
    const SeriesState *state = model->state;
    const JudgedSeries *series = state->series;
    ShiftTest test = test_of(group, &model->noise);
    if (group->options->confirm != CONFIRM_NONE && model->noise.prior_sd > 0)
        test.spikes = &group->spikes;
    if (has_baseline(series))
        test.baseline = cost_of(model, series->previous.value);
    if (series->previous_kind == PREVIOUS_BASE) {
        size_t night = base_night(state);
        double machine_part =
            cost_of(model, state->nights.values[night]) - model->noise.costs[night];
        test.base = cost_of(model, series->previous.value) - machine_part;
    }
    return test;
}

/* A night on which many series jump was disturbed, or ran on another kind of machine. A spike is
 * then likelier, by the square of their jump. A trial has no second night to wait for. */
static double unrest_of(const Group *group) {
    if (group->models->len < 3 || group->options->at_once ||
        has_baseline(g_array_index(group->models, Model, 0).state->series))
        return 1;
    g_autoptr(GArray) jumps = array_new(double);
    ARRAY_FOREACH (const Model, model, group->models) {
        ShiftTest test = series_test(group, model);
        array_push(jumps, &(double){shift_jump(&test)});
    }
    size_t others = jumps->len - 1; /* beside the one that jumped most */
    size_t rank = (size_t)(UNREST_QUANTILE * (double)(others - 1));
    double jump = stats_select(doubles(jumps), jumps->len, rank);
    return CLAMP(pow(jump / CALM_JUMP, 2), 1, MOST_UNREST);
}

static double detectable_pct(const Model *model, const ShiftTest *test, double baseline) {
    double difference = shift_detectable(test);
    if (model->noise.is_linear)
        return 100 * ratio(fmax(difference, model->noise.threshold) * model->unit, fabs(baseline));
    double change = model->state->series->lower_is_better ? expm1(difference) : -expm1(-difference);
    return 100 * fmax(change, model->state->series->threshold.percent / 100);
}

/* A fast run can hide a regression in the values as measured. The baseline is then what the series
 * would usually give on such a run. That needs a run of ordinary speed: if most results really
 * changed, the rest have not changed the other way. */
static void allow_for_machine(const Group *group, const SeriesState *state, const Shift *shift) {
    const JudgedSeries *series = state->series;
    Judgement *judgement = state->judgement;
    if (shift->change < HIDDEN_THRESHOLDS * group->machine.threshold ||
        shift->weighted_p > group->series_alpha || !machine_is_ordinary(&group->machine) ||
        direction_of(series, judgement->baseline, judgement->current) == state->direction)
        return;
    double difference = noise_difference(&group->machine, shift->change);
    judgement->usual = judgement->baseline;
    judgement->baseline =
        judgement->current * exp(series->lower_is_better ? -difference : difference);
    judgement->allows_for_machine = true;
}

/* The weighted p of a gain in the values as measured. A result that only kept its speed in a slow
 * run has not become better. */
static double gain_as_measured(const Group *group, const Model *model) {
    Model measured = *model;
    for (size_t i = 0; i < measured.noise.count; i++)
        measured.noise.costs[i] = cost_of(model, model->state->nights.values[i]);
    measured.noise.correction_sd = 0;
    noise_fit(&measured.noise);
    ShiftTest test = series_test(group, &measured);
    Shift shift = shift_find(&test);
    return shift.change < 0 ? shift.weighted_p : 1;
}

/* A slow machine slows every result. If the run is slow but a good part of the results seem to have
 * gained just as much, those are as they were, and the others have regressed. */
static void look_for_bystanders(Group *group) {
    const Noise *machine = &group->machine;
    if (group->run_has_changed)
        return;
    g_autoptr(GArray) firsts = array_new(double);
    g_autoptr(GArray) gains = array_new(double);
    ARRAY_FOREACH (const Model, model, group->models) {
        const Shift *shift = &model->shift;
        if (shift->change <= -2 * machine->threshold && shift->p <= BYSTANDER_P) {
            array_push(firsts,
                       &(double){(double)model->state->nights.calendar_index[shift->first]});
            array_push(gains, &(double){-noise_difference(machine, shift->change)});
        }
    }
    if (firsts->len < MAX(2, group->models->len / ONE_BYSTANDER_IN))
        return;
    size_t first = (size_t)stats_median(doubles(firsts), firsts->len);
    size_t from = MAX(machine->level_start[first - 1], first - MIN(first, LEVEL_NIGHTS));
    double usual = stats_median(machine->costs + from, first - from);
    double slowdown = stats_median(machine->costs + first, machine->count - first) - usual;
    double tonight = noise_change(machine, machine->costs[machine->count - 1] - usual);
    if (slowdown < stats_median(doubles(gains), gains->len) / 2 || tonight < machine->threshold ||
        machine->count - first > SHIFT_NIGHTS)
        return;
    group->run_has_changed = true;
    group->machine_shift.first = first;
    group->machine_shift.change = tonight;
}

static void judge_series(const Group *group, const Model *model) {
    SeriesState *state = model->state;
    const Noise *noise = &model->noise;
    Judgement *judgement = state->judgement;
    ShiftTest test = series_test(group, model);
    Shift shift = model->shift;
    size_t first = group->has_machine ? follow_machine(group, state, &shift) : shift.first;
    size_t from = MAX(noise->level_start[first - 1], first - MIN(first, LEVEL_NIGHTS));
    judgement->basis = BASIS_HISTORY;
    if (!has_baseline(state->series))
        judgement->baseline = usual_value(group, state, from, first);
    judgement->p = shift.p;
    judgement->p_adjusted = shift.weighted_p;
    judgement->sigmas = shift.sds;
    judgement->detectable_pct = detectable_pct(model, &test, judgement->baseline);
    judgement->first_run = nights_first_run(&state->nights, first, group->calendar);
    judgement->nights = noise->count - first;
    judgement->usual_nights = first;
    judgement->spiked = noise_has_spiked(noise, &group->spikes);
    judgement->needs_second_night = shift.nights == 0;
    judgement->may_be_spike = shift.may_be_spike;
    const double rounding = 1e-9;
    if (fabs(shift.change) >= noise->threshold * (1 - rounding) || !group->has_machine)
        state->direction = shift.change > 0 ? 1 : -1;
    else
        judgement->whole_run = true;
    if (group->has_machine && state->direction != 0)
        allow_for_machine(group, state, &shift);
    if (group->has_machine && state->direction < 0 && shift.weighted_p <= group->options->alpha)
        judgement->p_adjusted = fmax(shift.weighted_p, gain_as_measured(group, model));
}

/* Young series borrow their noise from the others, which is sound only for times and rates. */
static bool has_enough_past(const SeriesState *state, Kind kind, size_t speed_series) {
    if (state->nights.count > OWN_NOISE_NIGHTS)
        return true;
    return kind == KIND_SPEED && speed_series >= MACHINE_SERIES && !has_baseline(state->series);
}

/* `members` are the SeriesStates of one group. */
static void judge_group(const GPtrArray *members, Group common) {
    g_autofree Kind *kinds = g_new(Kind, members->len);
    size_t speed_series = 0;
    for (size_t i = 0; i < members->len; i++) {
        kinds[i] = kind_of(members->pdata[i]);
        speed_series += kinds[i] == KIND_SPEED;
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_autoptr(GArray) models = array_new(Model);
        Group group = common;
        group.kind = kind;
        group.models = models;
        for (size_t i = 0; i < members->len; i++)
            if (kinds[i] == kind && has_enough_past(members->pdata[i], kind, speed_series))
                add_model(&group, members->pdata[i]);
        if (models->len == 0)
            continue;
        remove_machine(&group);
        fit_noise(&group);
        group.unrest = unrest_of(&group);
        ARRAY_FOREACH (Model, model, models) {
            ShiftTest test = series_test(&group, model);
            model->shift = shift_find(&test);
        }
        if (group.has_machine)
            look_for_bystanders(&group);
        ARRAY_FOREACH (const Model, model, models)
            judge_series(&group, model);
    }
}

void judge_by_history(SeriesState *states, size_t count, const Calendar *calendar,
                      const JudgeOptions *options) {
    g_autoptr(Keyed) groups = keyed_new_lists();
    for (size_t i = 0; i < count; i++)
        if (states[i].nights.count >= 2)
            keyed_append(groups, states[i].series->account->group, &states[i]);
    Group common = {
        .calendar = calendar, .options = options, .series_alpha = options->alpha / (double)count};
    for (unsigned i = 0; i < groups->items->len; i++)
        judge_group(groups->items->pdata[i], common);
}
