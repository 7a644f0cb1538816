/* A name such as "patched_qwen7b_f16" says both who ran and what was run. Rivals must be told by
 * the first, and must agree in the second. */
#pragma once

#include "experiment/experiment.h"

#define MODEL_KEY "model"

/* Where the names of many files are too irregular to be split, takes out of them the words that
 * only repeat a dimension of the files' own. Whether there were any. */
bool factors_drop_repeated_words(const Experiment *experiment);

/* For each row, the model of machine learning that the factor's value names, or "". NULL unless the
 * values name different ones. The caller frees the array. */
GPtrArray *factor_named_models(const Factor *factor);
