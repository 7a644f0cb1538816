/* Targets that give one parser one text, with no folder and no report. They are far faster. */
#pragma once

#include <stddef.h>

void fuzz_archive(const char *data, size_t size);
void fuzz_csv(const char *data, size_t size);
void fuzz_decoder(const char *data, size_t size);
void fuzz_formula(const char *data, size_t size);
void fuzz_json(const char *data, size_t size);
void fuzz_mustache(const char *data, size_t size);

/* Each gives its reader one file, and computes the analysis from whatever that has read. */
void fuzz_callgrind(const char *data, size_t size);
void fuzz_cpuprofile(const char *data, size_t size);
void fuzz_folded(const char *data, size_t size);
void fuzz_perf_script(const char *data, size_t size);
void fuzz_pprof(const char *data, size_t size);
void fuzz_speedscope(const char *data, size_t size);

/* The first line is the expression, and the rest the text. */
void fuzz_pattern(const char *data, size_t size);

/* A configuration, with the checks of every option. */
void fuzz_settings(const char *data, size_t size);

/* A configuration whose figures and numbers are made from a fixed table, a.csv. */
void fuzz_figure(const char *data, size_t size);
void fuzz_xml(const char *data, size_t size);
