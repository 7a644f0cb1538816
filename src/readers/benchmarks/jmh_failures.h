/* The benchmarks that failed, as JMH's console shows them. Its JSON, its CSV and its closing table
 * leave them out, or give the iterations before the failure as if nothing had happened. */
#pragma once

#include "input/source.h"

#define JMH_FAILURE "failure"

/* Whether the head shows a run that has started. */
bool jmh_progress_probe(const Source *source);

/* Reads through the source, and rewinds it. The result is a list of JMH's results in the layout of
 * its JSON, each with a "line" and a JMH_FAILURE and without a score. The caller frees it. */
Value *jmh_find_failures(Source *source);
