/* What the parts of the benchmarks section share. */
#pragma once

#include "analyses/benchmarks/pasts.h"
#include "experiment/words.h"
#include "figure/figure.h"

/* One file's part of the section. */
typedef struct {
    Section *section;
    GHashTable *pasts;
    const char *label;
    const Rows *all;        /* every metric of its benchmarks */
    const Rows *mains;      /* one for each benchmark */
    bool has_several_files; /* it is of all the files that have no part of their own */
    bool is_whole;          /* no file is left out of the section */
} FileView;

/* Draws at most `most` figures of curves, and returns the benchmarks that they do not show. */
Rows *add_sweep_figures(const FileView *view, unsigned most);

/* Draws at most `most` figures of `benchmarks` with their samples, one for each unit. */
void add_value_figures(const FileView *view, const Rows *benchmarks, unsigned most);

/* Draws the samples of the first of `benchmarks`, each relative to its own value. */
void add_variation_figure(Section *section, const Rows *benchmarks);

void add_benchmark_table(const FileView *view, size_t most);
void add_file_table(Section *section, const Rows *files);

/* The name, after the end of its suite where it needs that. */
const char *benchmark_label(const Benchmark *benchmark);

/* "2.5%"; NULL when missing. */
const char *percent_text(double percent);

/* Takes the words with which all long `names` start or end off each, and returns them quoted, with
 * an ellipsis for the rest; or NULL. */
const char *strip_shared_words(GPtrArray *names);
void explain_shared_words(Rich *caption, const char *shared);

/* The labels of `benchmarks` in words, after strip_shared_words, whose result is `*shared`. */
GPtrArray *benchmark_labels(const Rows *benchmarks, const char **shared);
