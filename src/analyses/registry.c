#include "analyses/analysis.h"

#include "base/text.h"
#include "config.h" /* EACH_ANALYSIS, from the `analyses` list that the meson files build */

#define DECLARE(name) extern const Analysis name##_analysis;
#define LIST(name) &name##_analysis,

EACH_ANALYSIS(DECLARE)

const Analysis *const analyses[] = {EACH_ANALYSIS(LIST) NULL};

const Analysis *analysis_find(const char *name) {
    const Analysis *const *analysis = analyses;
    while (*analysis && !text_equal((*analysis)->name, name))
        analysis++;
    return *analysis;
}

bool analysis_has_results(const Analysis *analysis, const Dataset *results) {
    const Schema *const *schema = analysis->tables;
    while (*schema && !dataset_find(results, *schema))
        schema++;
    return *schema != NULL;
}
