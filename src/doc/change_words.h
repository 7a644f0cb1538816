/* A change as every table and chart of a report words it. */
#pragma once

#include "doc/rich.h"
#include "records/changes.h"

typedef struct {
    const char *word; /* such as "Worse" */
    Tone tone;
} Badge;

/* A change without a verdict is an open regression, or has no direction. */
Badge change_badge(const Change *change);

/* "+18.0%", or for a percentage "+2.5 pts"; and the tone in which to show that. */
const char *change_text(const Change *change);
Tone change_tone(const Change *change);

/* Whether the result failed or clearly moved, so that its section puts it first. */
bool change_stands_out(const Change *change);
