/* What the judge is given for each series, and what it finds. */
#pragma once

#include "compare/account.h"
#include "records/verdict.h"
#include "stats/paired.h"
#include "table/schema.h"

/* The earlier nights that a series needs when no others help to tell its noise. */
enum { OWN_NOISE_NIGHTS = 8 };

typedef struct {
    double value;           /* NaN when there is none */
    double low, high;       /* a range given in place of samples; or NaN */
    const Samples *samples; /* or NULL */
    const Samples *rounds;  /* for each sample, the number of its round; or NULL */
} JudgedValue;

#define NO_JUDGED_VALUE ((JudgedValue){.value = NAN, .low = NAN, .high = NAN})

/* What `previous` is. */
typedef enum {
    PREVIOUS_RUN,      /* the last run that had the series */
    PREVIOUS_BASELINE, /* chosen by the user: it takes the place of the usual level */
    PREVIOUS_BASE,     /* a pull request's base: a change counts only beyond both */
} PreviousKind;

typedef struct {
    JudgedValue current, previous;
    PreviousKind previous_kind;
    const Account *account; /* it ends with the current run; NULL to use no history */
    bool lower_is_better;
    Threshold threshold;
} JudgedSeries;

/* 1 for a change for the worse that reaches the threshold, -1 for one for the better, else 0. */
static inline int direction_of(const JudgedSeries *series, double before, double after) {
    if (!threshold_reached(series->threshold, before, after))
        return 0;
    return (after > before) == series->lower_is_better ? 1 : -1;
}

/* What must last two nights: a change that may be a spike, every change, or none. */
typedef enum { CONFIRM_SPIKED, CONFIRM_ALL, CONFIRM_NONE } Confirm;

typedef struct {
    double alpha; /* the false discovery rate */
    Confirm confirm;
    /* For a pull request: the current run alone is the evidence, and nothing waits for a second. */
    bool at_once;
    const Accounts *accounts; /* which hold those of the series; or NULL */
} JudgeOptions;

typedef enum { BASIS_NONE, BASIS_HISTORY, BASIS_TEST, BASIS_THRESHOLD, BASIS_PAIRED } Basis;

/* Numbers are NaN where they do not apply. */
typedef struct {
    Verdict verdict; /* new, unchanged, inconclusive, regressed or improved */
    Basis basis;
    double baseline; /* the usual level, or the baseline's value */
    double usual;    /* the same as measured, where `allows_for_machine` */
    double current;  /* the median of the current night's runs */
    double p, p_adjusted;
    PairedRatio paired;    /* for BASIS_PAIRED */
    double sigmas;         /* the distance from the baseline, in standard deviations of the noise */
    double machine_pct;    /* how slow the whole run was */
    double detectable_pct; /* the least change that one night would show */
    size_t first_run;      /* that shows the change */
    const Step *step;      /* of its account, if the verdict rests on that; or NULL */
    size_t nights;         /* that show the change, the current one included */
    size_t usual_nights;   /* those before them */
    size_t repeats;        /* the runs of the current night */
    size_t with_others;    /* the results that moved alike, if they are too few for `whole_run` */
    size_t samples_before, samples_now;
    bool spiked;             /* an earlier night left the level, and the next came back */
    bool needs_second_night; /* it would count, but for `confirm` */
    bool may_be_spike;       /* series like it have shown such changes, and came back */
    bool whole_run;          /* it moved only as the whole run did, by `machine_pct` */
    bool allows_for_machine; /* `baseline` is scaled to the speed of the whole run */
    bool is_accepted;        /* the current night is the first of an accepted level */
    bool left_first_level;   /* see Account.first_level */
    bool ranges_overlap;
} Judgement;

/* Of a series that has yet to be compared. */
Judgement judgement_new(double baseline, double current);

/* "history", "test", "threshold", "paired" or NULL. */
const char *basis_name(Basis basis);

/* The evidence in words, interned; NULL for a series that was not compared. */
const char *judgement_evidence(const Judgement *judgement);
