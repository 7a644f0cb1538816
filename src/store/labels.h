/* Looks up a run's labels. */
#pragma once

#include "base/text.h"
#include "records/run_info.h"

/* The value of the label with this key, or NULL. */
static inline const char *run_label(const RunInfo *run, const char *key) {
    for (size_t i = 0; i < run->label_count; i++)
        if (text_equal(run->labels[i].key, key))
            return run->labels[i].value;
    return NULL;
}

static inline bool run_has_label(const RunInfo *run, Label label) {
    return text_equal(run_label(run, label.key), label.value);
}
