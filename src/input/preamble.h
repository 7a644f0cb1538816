/* Passes over what precedes a document, such as a program's start-up messages. */
#pragma once

#include "input/source.h"

/* Makes reading begin at `start`, which points into the head of a source not yet read from. */
void source_start_at(Source *source, const char *start);
