/* One run of nccl-tests or rccl-tests, gathered from a log or from JSON. */
#pragma once

#include "readers/collectives/points.h"
#include "readers/collectives/words.h"

typedef struct {
    Source *source;
    Table *points; /* CollectivePoint */
    long line;     /* where it starts */
    double ranks;
    const char *collective; /* as the run itself declares it */
    const char *launched;   /* as the command above it suggests */
    const char *device;     /* the model of every rank's GPU; NULL if they differ */
    bool lists_devices;
    bool has_blank_redop; /* the header names a reduction and the rows give none */
    bool is_incomplete;   /* a row was left out */

    double average, average_step; /* the footer's bus bandwidth */
    long average_line;
    long out_of_bounds_line, below_threshold_line, aborted_line; /* 0 for no such failure */
    const char *aborted_by;
} TestRun;

/* Empties the run, keeping its table of points if it has one. */
void test_run_start(TestRun *run, Source *source);
void test_run_clear(TestRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestRun, test_run_clear)

/* Takes the description of one rank's GPU, which may be NULL. */
void test_run_add_device(TestRun *run, const char *description);

/* Settles the collective, and the ranks if only the numbers tell them. */
void test_run_identify(TestRun *run);

/* Identifies the run, checks its numbers against each other, and appends it as the file's nth. */
void test_run_finish(TestRun *run, double number, Dataset *records);
