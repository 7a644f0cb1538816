/* What the gate concludes about one result. */
#pragma once

typedef enum {
    VERDICT_NONE,
    VERDICT_NEW,
    VERDICT_MISSING,
    VERDICT_FAILED,
    VERDICT_UNCHANGED,
    VERDICT_INCONCLUSIVE,
    VERDICT_IMPROVED,
    VERDICT_REGRESSED,
    VERDICT_OVER_BUDGET,
} Verdict;

/* As the table `changes` has it, interned; NULL for VERDICT_NONE. */
const char *verdict_name(Verdict verdict);

/* VERDICT_NONE for NULL and for an unknown name. */
Verdict verdict_parse(const char *name);
