/* fio's default output, of versions 2 and 3. It is turned into the JSON that fio would have
 * written, so that both forms give the same results. */
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/json_paths.h"
#include "readers/benchmarks/fio.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"
#include "table/units.h"

#include <string.h>

typedef struct {
    Source *source;
    Dataset *records;
    Value *announced;     /* the run's jobs, as they are listed before it starts */
    FioReport report;     /* its document is NULL before the first job */
    Value *job, *io;      /* the entry and the direction that the lines are about; or NULL */
    const char *server;   /* under --client, the one that spoke last */
    const char *reporter; /* the server and the first pid, which all its reports of a run share */
    double error;         /* of a job that could not start */
    double percentile_ns; /* the unit of the percentiles that follow, if they are wanted */
    bool is_client, has_started, is_report_whole, got_signal;
} Reading;

static bool probe(Source *source) {
    bool has_job = source_head_has(source, ": (groupid=") && source_head_has(source, "): err=");
    bool has_start =
        source_head_has(source, ": (g=0): rw=") && source_head_has(source, "\nStarting ");
    return (has_job || has_start) && may_hold_console_output(source);
}

/* Such as "15.1k" or "59.1MiB". Version 2 means 1,024 bytes by "KB". */
static double amount_of(const char *text, double thousand) {
    size_t digits = strspn(text, G_CSET_DIGITS ".");
    double amount = number_parse(intern_n(text, digits));
    static const char prefixes[] = "KMGTP";
    const char *prefix = text[digits] ? strchr(prefixes, g_ascii_toupper(text[digits])) : NULL;
    if (prefix)
        amount *= pow(text[digits + 1] == 'i' ? 1024 : thousand, (double)(prefix - prefixes + 1));
    return g_str_has_suffix(text, "bit") ? amount / 8 : amount;
}

/* The last job of a list that is in `group` and, unless `name` is NULL, has that name; or NULL. */
static Value *find_job(const Value *jobs, const char *group, const char *name) {
    for (size_t i = value_length(jobs); i-- > 0;) {
        Value *job = value_at(jobs, i);
        if (text_equal(value_get_text(job, "groupid"), group) &&
            (!name || text_equal(value_get_text(job, "jobname"), name)))
            return job;
    }
    return NULL;
}

static Value *jobs_of_report(Reading *reading) {
    if (!reading->report.document) {
        reading->report.document = json_object_new_object();
        value_add_list(reading->report.document, "jobs");
    }
    return value_get(reading->report.document, "jobs");
}

/* A job that could not start has no entry. Under group_reporting, nor has any but a group's first.
 */
static void add_unreported_jobs(Reading *reading) {
    Value *jobs = jobs_of_report(reading);
    for (size_t i = 0; i < value_length(reading->announced); i++) {
        Value *job = value_at(reading->announced, i);
        const char *name = reading->error > 0 ? value_get_text(job, "jobname") : NULL;
        if (find_job(jobs, value_get_text(job, "groupid"), name))
            continue;
        value_set_number(job, "error", reading->error);
        json_object_array_add(jobs, json_object_get(job));
    }
}

static void end_run(Reading *reading) {
    add_unreported_jobs(reading);
    if (reading->got_signal)
        reading->report.failure = "fio was ended by a signal";
    else if (!reading->is_report_whole)
        reading->report.failure = "it did not finish";
    reading->report.is_from_text = true;
    fio_add_run(reading->source, &reading->report, reading->records);
    value_free(reading->report.document);
    value_free(reading->announced);
    *reading = (Reading){reading->source, reading->records, json_object_new_array()};
}

/* As an option spells it: "4k" for "4096B-4096B". A range stays as it is. */
static const char *block_size(const GMatchInfo *match) {
    const char *least = match_group(match, "least"), *most = match_group(match, "most");
    double bytes = amount_of(least, 1024);
    if (!text_equal(least, most))
        return intern_printf("%s-%s", least, most);
    if (fmod(bytes, 1 << 20) == 0)
        return intern_printf("%.0fm", bytes / (1 << 20));
    return fmod(bytes, 1024) == 0 ? intern_printf("%.0fk", bytes / 1024) : number_text(bytes);
}

static void read_announcement(Reading *reading, const GMatchInfo *match) {
    if (reading->has_started && !reading->is_client)
        end_run(reading);
    reading->report.place = source_place(reading->source);
    Value *job = value_append_map(reading->announced);
    value_set_text(job, "jobname", match_group(match, "name"));
    value_set_text(job, "groupid", match_group(match, "group"));
    Value *options = value_add_map(job, "job options");
    value_set_text(options, "rw", match_group(match, "rw"));
    value_set_text(options, "bs", block_size(match));
    value_set_text(options, "ioengine", match_group(match, "engine"));
    value_set_text(options, "iodepth", match_group(match, "depth"));
}

static void read_start(Reading *reading, const GMatchInfo *match) {
    reading->has_started = true;
}

static void read_connection(Reading *reading, const GMatchInfo *match) {
    if (reading->reporter)
        end_run(reading);
    reading->is_client = true;
}

static void read_server(Reading *reading, const GMatchInfo *match) {
    reading->server = match_group(match, "server");
}

/* --status-interval prints the totals so far, again and again. Under --client, each server reports.
 */
static void start_report(Reading *reading, const char *pid) {
    const char *reporter = TEXT_KEY(reading->server, pid);
    if (reading->reporter && reporter != reading->reporter && !reading->is_client)
        end_run(reading);
    Value *jobs = jobs_of_report(reading);
    for (size_t i = value_length(jobs); i-- > 0;)
        if (text_equal(value_get_text(value_at(jobs, i), "reporter"), reporter))
            json_object_array_del_idx(jobs, i, 1);
    reading->report.place = source_place(reading->source);
    reading->reporter = reporter;
    reading->has_started = true;
    reading->is_report_whole = false;
}

static void read_job(Reading *reading, const GMatchInfo *match) {
    const char *name = match_group(match, "name"), *group = match_group(match, "group");
    reading->job = reading->io = NULL;
    if (text_equal(name, "All clients"))
        return;
    if (!reading->reporter || reading->is_report_whole)
        start_report(reading, match_group(match, "pid"));
    reading->job = value_append_map(jobs_of_report(reading));
    value_set_text(reading->job, "jobname", name);
    value_set_text(reading->job, "reporter", reading->reporter);
    value_set_text(reading->job, "groupid", group);
    value_set_number(reading->job, "error", number_parse(match_group(match, "error")));
    Value *options = value_get(find_job(reading->announced, group, name), "job options");
    Value *own = NULL;
    if (options)
        json_object_deep_copy(options, &own, NULL);
    value_set(reading->job, "job options", own);
    if (number_parse(match_group(match, "jobs")) > 1)
        value_set_text(json_map_under(reading->job, "job options"), "numjobs",
                       match_group(match, "jobs"));
}

static void read_direction(Reading *reading, const GMatchInfo *match) {
    if (!reading->job)
        return;
    bool is_version_2 = *match_group(match, "total");
    reading->io = value_add_map(reading->job, match_group(match, "direction"));
    value_set_number(reading->io, "iops", amount_of(match_group(match, "iops"), 1000));
    value_set_number(reading->io, "bw_bytes",
                     amount_of(match_group(match, "bandwidth"), is_version_2 ? 1024 : 1000));
    value_add_map(reading->io, "clat_ns");
    reading->percentile_ns = 0;
}

static void read_latency(Reading *reading, const GMatchInfo *match) {
    if (reading->io)
        value_set_number(value_get(reading->io, "clat_ns"), "mean",
                         number_parse(match_group(match, "mean")) *
                             unit_ratio(match_group(match, "unit"), "ns"));
}

/* Those of lat stand in for those of clat. */
static void read_percentile_heading(Reading *reading, const GMatchInfo *match) {
    bool is_wanted = reading->io && text_is_one_of(match_group(match, "kind"), "clat|lat") &&
                     !value_get(reading->io, "clat_ns.percentile");
    reading->percentile_ns = is_wanted ? unit_ratio(match_group(match, "unit"), "ns") : 0;
}

static void read_percentile(Reading *reading, const GMatchInfo *match) {
    if (reading->io && reading->percentile_ns > 0)
        value_set_number(value_add_map(value_get(reading->io, "clat_ns"), "percentile"),
                         "99.000000",
                         number_parse(match_group(match, "p99")) * reading->percentile_ns);
    reading->percentile_ns = 0;
}

static void read_report_end(Reading *reading, const GMatchInfo *match) {
    reading->is_report_whole = true;
    reading->job = reading->io = NULL;
}

static void read_error(Reading *reading, const GMatchInfo *match) {
    reading->error = number_parse(match_group(match, "error"));
}

static void read_signal(Reading *reading, const GMatchInfo *match) {
    reading->got_signal = true;
}

static const struct {
    const char *expression;
    void (*read)(Reading *reading, const GMatchInfo *match);
} lines[] = {
    {"^ *(?:<\\S+> )?(?<name>\\S.*): \\(g=(?<group>\\d+)\\): rw=(?<rw>\\w+), bs=(?:\\(R\\) "
     ")?(?<least>[\\w.]+)-"
     "(?<most>[\\w.]+).*, ioengine=(?<engine>.*), iodepth=(?<depth>\\d+)",
     read_announcement},
    {"^hostname=.*, fio=", read_connection},
    {"<(?<server>[^\\s<>]+)> *$", read_server},
    {"^ *Starting \\d+ (?:process|thread)", read_start},
    {"^ *(?<name>\\S.*): \\(groupid=(?<group>\\d+), jobs=(?<jobs>\\d+)\\): err= *(?<error>\\d+)"
     "(?:.*pid=(?<pid>\\d+))?",
     read_job},
    {"^ *(?<direction>read|write|trim|mixed): +IOPS=(?<iops>[\\w.]+), +BW=(?<bandwidth>[\\w.]+)/s",
     read_direction},
    {"^ *(?<direction>read|write|trim|mixed) ?: io=(?<total>[^,]+), bw=(?<bandwidth>[\\d.]+\\w*) "
     "?B/s, "
     "iops=(?<iops>[\\w.]+) ?,",
     read_direction},
    {"^ *clat \\((?<unit>\\w+)\\): .* avg= *(?<mean>[\\d.]+),", read_latency},
    {"^ *(?<kind>\\S.*) percentiles \\((?<unit>\\w+)\\):", read_percentile_heading},
    {"^ *\\|.* 99\\.0+th=\\[ *(?<p99>\\d+)\\]", read_percentile},
    {"^ *Run status group \\d", read_report_end},
    {"fio: pid=\\d+, err=(?<error>\\d+)", read_error},
    {"fio: terminating on signal", read_signal},
};

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(GPtrArray) regexes = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_ptr_array_add(regexes, g_regex_new(lines[i].expression, 0, 0, NULL));
    Reading reading = {source, records, json_object_new_array()};
    for (char *line; (line = source_next_line(source));) {
        for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
            g_autoptr(GMatchInfo) match = NULL;
            if (g_regex_match(regexes->pdata[i], g_strdelimit(line, "\t", ' '), 0, &match))
                lines[i].read(&reading, match);
        }
    }
    end_run(&reading);
    value_free(reading.announced);
    measurements_tell_apart(records);
    measurements_expect_some(source, records);
}

const Reader fio_text_reader = {"fio-text",       "fio's default output",          probe, read_file,
                                .anywhere = true, .command = "fio JOB > FILE 2>&1"};
