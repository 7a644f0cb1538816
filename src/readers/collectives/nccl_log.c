/* The text that nccl-tests and rccl-tests print: any number of runs, among any other output. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "readers/benchmarks/failures.h"
#include "readers/collectives/debug_text.h"
#include "readers/collectives/log_probe.h"
#include "readers/collectives/log_rows.h"
#include "readers/reader.h"

#include <string.h>

/* The parts of a run in order. Any may be absent; going back to one starts the next run. */
typedef enum {
    PART_NONE,
    PART_START,
    PART_PARAMETERS,
    PART_RANKS,
    PART_BANNER,
    PART_HEADER,
    PART_ROWS,
    PART_FOOTER,
} Part;

typedef struct {
    double listed, highest;
    const char *first_group; /* a run may be split into communicators */
    double in_first_group;
} RankList;

typedef struct {
    Source *source;
    Dataset *records;
    GHashTable *hosts; /* for cutting rows; never stored */
    double finished_runs;
    const char *launched; /* by the last command seen between runs */

    Part part;
    TestRun run;
    LogRows rows;
    RankList ranks;
    double max_bytes, last_size;
} Log;

/* A run that is killed prints nothing more, so only its missing sizes and footer show it. */
static void check_end(Log *log) {
    TestRun *run = &log->run;
    if (log->part != PART_ROWS || run->aborted_line || !table_length(run->points))
        return;
    if (2 * log->last_size <= log->max_bytes) {
        run->aborted_line = log->rows.line;
        run->aborted_by =
            "it ends before its largest size: it was stopped, or the log is cut short";
    } else if (!run->is_incomplete) {
        diag_note(log->source->diagnostics, "no-footer", (Place){log->source->path, log->rows.line},
                  "the run ends here without its footer");
    }
}

/* `continues` says that the job goes on under another header. */
static void finish_run(Log *log, bool continues) {
    TestRun *run = &log->run;
    log_rows_finish(&log->rows, run);
    if (!continues)
        check_end(log);
    if (table_length(run->points) || run->aborted_line) {
        test_run_finish(run, ++log->finished_runs, log->records);
    } else if (log->part >= PART_HEADER && log->rows.layout.groups) {
        log->finished_runs++;
        if (!run->is_incomplete)
            source_skip_row(log->source, run->line, "empty-run", "this run has no rows");
    }
}

static void start_run(Log *log) {
    test_run_start(&log->run, log->source);
    log_rows_start(&log->rows);
    log->run.launched = g_steal_pointer(&log->launched);
    log->ranks = (RankList){0};
    log->max_bytes = log->last_size = NAN;
}

static void enter(Log *log, Part part) {
    bool repeats = part == PART_RANKS || part >= PART_ROWS;
    bool goes_back = part < log->part || (part == log->part && !repeats);
    if (goes_back || log->part == PART_NONE) {
        TestRun before = log->run;
        /* A header repeated amid the rows belongs to the same job. */
        bool continues = log->part == PART_ROWS && part >= PART_BANNER && !before.aborted_line;
        finish_run(log, continues);
        start_run(log);
        if (continues) {
            log->run.collective = before.collective;
            log->run.ranks = before.ranks;
            log->run.device = before.device;
        }
    }
    log->part = part;
}

static const char *word_after(Words line, const char *choices) {
    return word_at(line, words_find(line, choices) + 1);
}

static void read_start(Log *log, Words line) {
    const char *program = path_part(intern(word_after(line, "starting:")), 0);
    enter(log, PART_START);
    log->run.collective = collective_named_in(program);
}

/* "Rank 0 Group 0 Pid 7 on HOST device 0 [0x1b] MODEL", or at first "Device 0 -> 0 [0x1b] MODEL".
 */
static bool read_rank(Log *log, Words line) {
    Words rest = words_from(line, words_find(line, "Rank|Device"));
    double rank = number_parse(word_at(rest, 1));
    size_t bus = words_find(rest, "device") ? words_find(rest, "device") + 2 : 4;
    if (!is_whole_amount(rank) || !text_glob("[[]*]", word_at(rest, bus)))
        return false;
    enter(log, PART_RANKS);
    if (*word_after(rest, "on"))
        g_hash_table_add(log->hosts, g_strdup(word_after(rest, "on")));
    RankList *ranks = &log->ranks;
    const char *group = intern(word_after(rest, "Group"));
    test_run_add_device(&log->run, words_join(words_from(rest, bus + 1)));
    if (!ranks->listed++)
        ranks->first_group = group;
    ranks->in_first_group += group == ranks->first_group;
    ranks->highest = fmax(ranks->highest, rank);
    log->run.ranks =
        ranks->in_first_group < ranks->listed ? ranks->in_first_group : ranks->highest + 1;
    return true;
}

static bool read_footer(Log *log, Words line) {
    Words bounds = words_from(line, words_find(line, "bounds"));
    Words average = words_from(line, words_find(line, "Avg"));
    bool is_bounds = g_str_has_prefix(word_at(bounds, 1), "values");
    if (!is_bounds && !word_is(word_at(average, 1), "bus"))
        return false;
    log_rows_flush(&log->rows, &log->run);
    enter(log, PART_FOOTER);
    long failed_line = words_find(line, "FAILED") < line.count ? log->source->line : 0;
    if (is_bounds) {
        log->run.out_of_bounds_line = MAX(log->run.out_of_bounds_line, failed_line);
    } else if (!log->source->line_is_open || failed_line) {
        const char *number = word_after(average, ":|bandwidth:");
        log->run.below_threshold_line = failed_line;
        log->run.average = number_parse(number);
        log->run.average_step = printed_step(number);
        log->run.average_line = log->source->line;
    }
    return true;
}

/* The banner of placements, the column names, or their units. */
static bool read_heading(Log *log, Words line) {
    LogColumns layout;
    size_t banner = words_find(line, OUT_OF_PLACE "|" IN_PLACE);
    Words units = words_from(line, words_find(line, "(elements)"));
    if (layout_from_header(line, &layout)) {
        enter(log, PART_HEADER);
        log->rows.layout = layout;
    } else if (units.count) {
        if (word_is(word_at(units, 1), "(us)|(ms)"))
            log->rows.layout.unit_us = word_is(word_at(units, 1), "(ms)") ? 1000 : 1;
    } else if (banner < line.count && (!banner || g_str_has_suffix(line.at[banner - 1], "#"))) {
        enter(log, PART_BANNER);
        log->rows.first_placement = word_is(line.at[banner], IN_PLACE) ? IN_PLACE : OUT_OF_PLACE;
    } else {
        return false;
    }
    return true;
}

static bool is_in_table(const Log *log) {
    return log->part == PART_HEADER || log->part == PART_ROWS;
}

static bool read_row(Log *log, Words line) {
    Words row = find_log_row(line, is_in_table(log) && log->rows.layout.groups);
    if (!row.count)
        return false;
    /* Outside a table, prose such as "2 4 float values" is no row. */
    if (!is_in_table(log) && !find_row_continuation(words_from(row, 3)).count &&
        !word_is(word_at(row, 4), "-1|" UNREADABLE_FIELD))
        return false;
    double size = number_parse(row.at[0]);
    const GPtrArray *above = log->rows.pending;
    if (!log->rows.layout.groups && size < log->last_size && above->len &&
        text_equal(above->pdata[2], row.at[2]))
        log->part = PART_FOOTER; /* with no header, only this shows that a run has ended */
    enter(log, PART_ROWS);
    log_rows_begin(&log->rows, &log->run, row);
    log->last_size = size;
    return true;
}

static void read_abort(Log *log, const char *phrase, Words line) {
    if (log->part == PART_NONE || log->part == PART_FOOTER)
        enter(log, PART_START);
    if (is_in_table(log) && find_log_row(line, false).count) {
        log->run.is_incomplete = true;
        source_skip_row(log->source, log->source->line, "bad-row", "the run failed in this row");
    }
    if (!log->run.aborted_line) {
        log->run.aborted_line = log->source->line;
        log->run.aborted_by = phrase;
    }
}

static void read_other(Log *log, Words line) {
    for (size_t i = 0; i < line.count; i++)
        if (g_str_has_suffix(line.at[i], "_perf") && !*word_after(line, "concluded:"))
            log->launched = collective_named_in(path_part(intern(line.at[i]), 0));
    if (is_in_table(log))
        log_rows_continue(&log->rows, &log->run, line);
}

static void read_line(Log *log, char *text) {
    cut_debug_text(text, log->hosts);
    remove_repeated_tags(text);
    const char *abort_phrase = find_abort(text);
    if (!abort_phrase && log->part != PART_NONE && log->part != PART_FOOTER)
        abort_phrase = crash_reported_in(text);
    bool starts = strstr(text, "Collective test starting:") != NULL;
    g_autoptr(GPtrArray) words = text_split_words(text);
    Words line = words_of(words);
    if (abort_phrase) {
        read_abort(log, abort_phrase, line);
    } else if (starts) {
        read_start(log, line);
    } else if (is_parameter_line(line)) {
        enter(log, PART_PARAMETERS);
        log->max_bytes = number_parse(word_after(line, "maxBytes|maxBytes:"));
    } else if (!read_row(log, line) && !read_rank(log, line) && !read_heading(log, line) &&
               !read_footer(log, line)) {
        read_other(log, line);
    }
}

static void read_log(Source *source, Dataset *records) {
    g_autoptr(GHashTable) hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Log log = {.source = source, .records = records, .hosts = hosts};
    source->keep_rows = true;
    start_run(&log);
    for (char *text; (text = source_next_line(source));)
        read_line(&log, text);
    /* Without an earlier run, the file is an error for having no rows. */
    if (log.part == PART_HEADER && log.finished_runs && has_value(log.max_bytes) &&
        !log.run.aborted_line) {
        log.run.aborted_line = source->line;
        log.run.aborted_by = "it ends before its first size: it hung, or the log is cut short";
    }
    finish_run(&log, false);
    test_run_clear(&log.run);
    log_rows_clear(&log.rows);
}

const Reader nccl_log_reader = {
    .name = "nccl-log",
    .description = "Logs of nccl-tests and rccl-tests, from 2017 on",
    .command = "all_reduce_perf -b 8 -e 8G -f 2 -g GPUS > FILE",
    .probe = probe_nccl_log,
    .read = read_log,
    .anywhere = true,
};
