/* What the words of a dimension's key and values suggest. Structure decides first; these settle
 * what it leaves open. A NULL text suggests nothing. */
#pragma once

#include <stdbool.h>

/* 3 for keys such as system and compiler, 2 for algorithm and library, 1 for version and mode;
 * else 0. */
int key_names_variant(const char *key);

/* Version, build, commit: its values are rivals though they are numbers. */
bool key_may_number_variants(const char *key);

/* Query, workload, dataset, model: its values are different work. */
bool key_names_work(const char *key);

/* Before a number, as in "v2" and "gcc13": the two make a name. */
bool key_names_version(const char *key);

bool key_names_repeat(const char *key);

/* Before a number that tells like things apart, as in "rank0" and "machine-2". */
bool key_names_member(const char *key);

/* The plural of what a count of resources counts, such as "threads" for thr or "GPUs" for num_gpus;
 * NULL for any other key. */
const char *key_resource(const char *key);

/* Clients, concurrency, a request rate. */
bool key_names_load(const char *key);

/* A count of resources, a load, a repeat or a size: a word that gives nothing away. */
bool key_is_common_word(const char *key);

/* Named like a baseline: "base", "naive", "old.txt". */
bool value_names_reference(const char *value);

/* Whether the last of the words weak and strong in the text is weak. */
bool value_names_weak_scaling(const char *value);

/* A reference, or "ours", "new", "gcc", "gpu": rivals are so called. */
bool value_names_variant(const char *value);

/* "read", "decode", "small", "weak", "70b": different work is so called. */
bool value_names_work(const char *value);
