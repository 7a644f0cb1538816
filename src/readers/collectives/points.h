/* What every reader of collectives does to make a point, and to name its collective. */
#pragma once

#include "base/value.h"
#include "input/source.h"
#include "records/collectives.h"

/* Whether a number can be a message size or a rank count. */
bool is_whole_amount(double number);

/* The number if it can be a rank count; else missing. */
double rank_count(double number);

/* The collective that a program, a file or a title is named after; else NULL. */
const char *collective_named_in(const char *text);

/* The collective that a field of a file names, whether or not it is a known one. NULL gives NULL.
 */
const char *collective_from_name(const char *name);

/* The id of a test that is no known collective: "mpi-get-latency". */
const char *unlisted_collective(const char *name);

/* What `named_in` finds in the file's name, else in the nearest folder's that has it. */
const char *named_in_path(const Source *source, const char *(*named_in)(const char *text));

/* A point of this file with nothing measured yet. */
CollectivePoint collective_point_new(const Source *source, const char *kind, long line);

/* A time in units of `unit_us`, without the noise of the multiplication: 0.286 ms is 286 µs. */
double in_microseconds(double time, double unit_us);

/* The same for a count of `unit_bytes`, in decimal gigabytes. */
double in_gigabytes(double count, double unit_bytes);

/* Whether the times and bandwidths are possible ones, and there is at least one. */
bool point_is_sound(const CollectivePoint *point);

/* Sets a point's time and bandwidths from the members of a JSON object. */
void point_set_speeds(CollectivePoint *point, const Value *time, const Value *algbw,
                      const Value *busbw);
