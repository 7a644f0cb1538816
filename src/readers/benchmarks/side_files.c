/* Files that a tool writes beside its results, or is set up by. They hold numbers, but no results.
 */
#include "base/text.h"
#include "readers/reader.h"

#include <string.h>

/* A file is one if its name matches the glob and its head has the text. */
static const struct {
    const char *glob, *text, *reason;
} side_files[] = {
    {"tukey.json", "[", "criterion's bounds for outliers"},
    {"*sysinfo.csv", "gpu_", "rocprof's description of the machine"},
    {"*sysinfo.txt", "Agent", "rocprof's description of the machine"},
    {"*agent_info.csv", "Logical_Node_Id", "rocprof's description of the machine"},
    {"*_api_trace.csv", "Correlation_Id", "rocprof's trace of calls on the host"},
    {"*memory_*_trace.csv", "Correlation_Id", "rocprof's trace of something other than kernels"},
    {"*-measurements.csv", "Measurement_IterationMode",
     "BenchmarkDotNet's single iterations, warm-up included; its report has the results"},
    {"*_history.csv", "Timestamp,User Count,",
     "Locust's samples over time; a figure can show them"},
    {"*failures.csv", "Method,Name,Error,Occurrences", "Locust's list of errors"},
    {"*exceptions.csv", "Count,Message,Traceback,Nodes", "Locust's list of exceptions"},
    {"*.dat", "HPLinpack benchmark input file", "HPL's input"},
    {"*.mdp", "integrator", "the parameters of a GROMACS run"},
    {"*.xvg", "@    title", "a time series that GROMACS wrote"},
};

/* A row that groups the counters by socket, over a header that starts with the date and time. */
static bool is_pcm_log(const Source *source) {
    const char *head = source_head(source), *end = strstr(head, "\nDate,Time,");
    end = end ? end : strstr(head, "\nDate;Time;");
    if (!end)
        return false;
    const char *above = memrchr(head, '\n', end - head), *start = above ? above + 1 : head;
    g_autofree char *groups = g_strndup(start, end - start);
    return g_regex_match_simple("(^|[,;])(System|Socket ?0|SKT0|S0\\w*)[,;]", groups, G_REGEX_RAW,
                                0);
}

static const char *reason_for(const Source *source) {
    if (is_pcm_log(source))
        return "Intel PCM's log of counters; a figure can show it";
    for (size_t i = 0; i < G_N_ELEMENTS(side_files); i++)
        if (text_glob(side_files[i].glob, source->name) &&
            source_head_has(source, side_files[i].text))
            return side_files[i].reason;
    return NULL;
}

static bool probe(Source *source) {
    return reason_for(source) != NULL;
}

static void pass_over(Source *source, Dataset *records) {
    source->passed = reason_for(source);
}

const Reader side_file_reader = {"side-file", NULL, probe, pass_over};
