/* What `history replay` prints. */
#pragma once

#include "compare/replay.h"
#include "doc/document.h"

/* Replays each of `timelines`, and adds the alarms and the scores to `section`. */
void replay_present(const GPtrArray *timelines, const ReplayOptions *options, Section *section);
