#include "readers/benchmarks/past_runs.h"

#include "readers/benchmarks/action_data.h"
#include "readers/tables/tables.h"

bool past_runs_probe(Source *source) {
    return action_data_probe(source) || table_probe_runs(source);
}

const char *past_runs_read(Source *source, Dataset *records) {
    if (action_data_probe(source))
        return action_data_read_runs(source, records);
    table_read_runs(source, records);
    return NULL;
}
