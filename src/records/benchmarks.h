/* What benchmark harnesses record. */
#pragma once

#include "records/dimensions.h"
#include "table/table.h"

#define PARAMETER_MARK "\x1f"

/* Forms that keep less of a run than its JSON does; the higher, the less. */
enum { FORM_CSV = 1, FORM_CONSOLE = 2 };

/* Something known about one metric of one benchmark: a sample, several, or the harness's summary.
 * Records of one file that agree in suite, name, metric and unit describe the same result. */
typedef struct {
    const char *source;
    double line;
    const char *harness;    /* in words, such as "Google Benchmark" */
    const char *suite;      /* a package, a program or a test case; or NULL */
    double suite_counts;    /* 1 when the suite identifies the result even if its name is unique */
    double form;            /* a lesser form of the harness's output, or missing */
    double is_own_table;    /* 1 when the user, not a harness, chose the columns */
    const char *name;       /* with its parameters */
    const char *spelled;    /* the name with parameters written out that it only implies; or NULL */
    const char *dimensions; /* see records/dimensions.h */
    const char *family;     /* the name with PARAMETER_MARK for each of its first dimensions */
    /* What else the harness says of the run, as dimensions; see measurements_tell_apart. `identity`
     * is for what no name may show, such as a host. */
    const char *settings, *identity;
    const char *metric, *unit;
    const char *better; /* "lower", "higher" or NULL */

    double sample;
    const Samples *samples;
    double median, mean, sd, count; /* the harness's own */
    double low, high;               /* the range that it gives in place of samples */
    double ci_low, ci_high;         /* its 95% interval for the median, else for the mean */
    const char *failure;            /* why the benchmark failed, or NULL */
    const char *errors; /* why its value, though tracked, is compared with no other; or NULL */

    const char *run, *commit; /* only in files of past runs; `commit` may be missing */
    double date;              /* of its run, in seconds since 1970; or missing */
} Measurement;
extern const Schema measurements_schema;

/* criterion keeps a benchmark's name in another file than its samples. Until they are joined, the
 * measurement is named for the folder that holds both. */
typedef struct {
    const char *folder, *name, *family, *dimensions;
} FolderName;
extern const Schema folder_names_schema;
