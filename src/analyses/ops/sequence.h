/* A profile's ops as one pass, for showing them in order. */
#pragma once

#include "analyses/ops/tables.h"
#include "table/rows.h"

typedef struct {
    Rows *ops;    /* OpTime: those in the total, and the skipped ones */
    Table *means; /* holds them where they are means */
} Sequence;

/* From all of the profile's op_times. Where the total is the mean trace replay, so is each op. */
Sequence sequence_of(const OpSummary *summary, const Rows *times);

void sequence_clear(Sequence *sequence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sequence, sequence_clear)
