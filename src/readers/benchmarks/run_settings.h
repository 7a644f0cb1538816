/* Records of one file are repeats only if all that their harness says of them agrees. */
#pragma once

#include "table/table.h"

/* Renames the measurements of one file that share a name, yet differ in `settings` or `identity`.
 * The settings that it takes to tell them apart join the name, as in "CPU/threads=1/primes=1000",
 * so a name that is alone in its file stays short. Any that still share a name become "NAME" and
 * "NAME #2". */
void measurements_tell_apart(Dataset *records);
