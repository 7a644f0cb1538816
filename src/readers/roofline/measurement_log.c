/* Measurement logs: blocks of "=== N_P=4096 N_ITER=50 ===", "T(n): …", "Q(n) per iteration: …". */
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/decimal_mark.h"
#include "readers/benchmarks/failures.h"
#include "readers/reader.h"
#include "records/kernels.h"

#include <string.h>

#define CYCLES_KEY "T(n):"
#define BYTES_KEY "Q(n) per iteration:"
#define LARGEST_COUNT 0x1p53

/* The last value of one kind, by which to judge a number that ends the file. */
typedef struct {
    double per_element;
    size_t decimals;
} PreviousValue;

typedef enum { BEFORE_BLOCKS, IN_BLOCK, IN_BAD_BLOCK } State;

typedef struct {
    Source *source;
    Dataset *records;
    char decimal_mark;
    State state;
    KernelRun run;
    bool saw_cycles, saw_bytes;
    PreviousValue last_cycles, last_bytes;
} Log;

/* Where the header in `line` has its N_P, or NULL. */
static const char *find_header(const char *line) {
    const char *rule = strstr(line, "===");
    return rule ? strstr(rule, "N_P=") : NULL;
}

static bool probe(Source *source) {
    if (source_has_extension(source, "md|rst|html|tex|py|sh|c|h|cpp|yaml|yml|json"))
        return false;
    const char *head = source_head(source);
    for (const char *at = head; (at = strstr(at, "N_P=")); at++) {
        const char *before = at;
        while (before > head && before[-1] == ' ')
            before--;
        if (before - head >= 3 && g_str_has_prefix(before - 3, "===") && g_ascii_isdigit(at[4]))
            return strstr(at, "N_ITER=") != NULL;
    }
    return false;
}

/* Outside the usual layout only folders below the PATH count: those above may name a user. */
static void name_by_folders(Source *source, KernelRun *run) {
    if (text_equal(path_part(source->location, 3), "measurements")) {
        run->variant = path_part(source->location, 2);
        run->arch = path_part(source->location, 1);
        return;
    }
    const char *path = alias_reveal(source->path); /* flop counts are found by variant */
    const char *folder = path_part(path, 1), *above = path_part(path, 2);
    if (above && !text_equal(above, "measurements")) {
        run->variant = above;
        run->arch = folder;
    } else {
        bool names_variant = folder && !text_equal(folder, "measurements");
        run->variant = names_variant ? folder : intern_n(source->name, strcspn(source->name, "."));
    }
    diag_note(source->diagnostics, "log-layout", (Place){source->path, 0},
              "this log is not under measurements/VARIANT/ARCH/, so its variant is taken to be %s",
              run->variant);
}

static double header_count(const Log *log, const char *header, const char *key) {
    const char *at = strstr(header, key);
    if (!at)
        return NAN;
    at += strlen(key);
    size_t length = strcspn(at, " \t=");
    if (!at[length] && log->source->line_is_open)
        return NAN;
    g_autofree char *text = g_strndup(at, length - (length && at[length - 1] == ','));
    double count = number_parse_grouped(text, log->decimal_mark);
    return count >= 1 && count <= LARGEST_COUNT && count == floor(count) ? count : NAN;
}

static void close_block(Log *log) {
    if (log->state != IN_BLOCK)
        return;
    if (has_value(log->run.cycles))
        dataset_append_copy(log->records, &kernel_runs_schema, &log->run);
    else if (!log->saw_cycles)
        source_skip_row(log->source, log->run.place.line, "no-cycles",
                        "the block of N_P=%.0f has no T(n) line", log->run.n);
}

static void open_block(Log *log, const char *header) {
    close_block(log);
    KernelRun *run = &log->run;
    run->n = header_count(log, header, "N_P=");
    run->n_iter = header_count(log, header, "N_ITER=");
    run->cycles = run->bytes = NAN;
    run->place = source_place(log->source);
    log->saw_cycles = log->saw_bytes = false;
    log->state = has_value(run->n) && has_value(run->n_iter) ? IN_BLOCK : IN_BAD_BLOCK;
    if (log->state == IN_BAD_BLOCK)
        source_skip_row(log->source, log->source->line, "bad-row",
                        "a block's N_P and N_ITER must be whole numbers of at least 1");
}

/* Where the number at `text` ends: at a letter that is no exponent, a bracket or a comment. */
static const char *number_end(const char *text) {
    const char *p = text;
    while (*p && !strchr("([#;", *p) &&
           (!g_ascii_isalpha(*p) || (p > text && p[-1] != ' ' && strchr("eE", *p))))
        p++;
    return p;
}

/* A number cut short has lost decimals, or is at least ten times too small for its size. */
static bool is_as_complete(PreviousValue value, PreviousValue last) {
    return value.decimals >= last.decimals && value.per_element > last.per_element / 3;
}

/* The value after a key, or NaN after a warning. `elements` is the work that it grows with. */
static double read_value(Log *log, const char *key, const char *text, double elements,
                         PreviousValue *last) {
    Source *source = log->source;
    const char *end = number_end(text);
    g_autofree char *digits = g_strstrip(g_strndup(text, end - text));
    g_autofree char *unit = g_ascii_strdown(end, (gssize)strcspn(end, " \t/,."));
    if (*end && g_str_has_suffix(digits, ","))
        digits[strlen(digits) - 1] = '\0';
    const char *point = strchr(digits, '.');
    double value = number_parse_grouped(digits, log->decimal_mark);
    PreviousValue now = {.per_element = value / elements,
                         .decimals = point ? strlen(point + 1) : 0};
    if (!(value >= 0) ||
        text_is_one_of(unit, "s|ms|us|ns|sec|seconds|k|m|g|kb|mb|gb|kib|mib|gib")) {
        source_skip_row(source, source->line, "bad-row", "%s '%s' is not a count of %s", key,
                        text_shorten(intern(text + strspn(text, " \t")), 40),
                        last == &log->last_cycles ? "cycles" : "bytes");
        return NAN;
    }
    if (source->line_is_open && !*end && !is_as_complete(now, *last)) {
        source_skip_row(source, source->line, "cut-short",
                        "the file ends within this line, so %s %s may be cut short", key, digits);
        return NAN;
    }
    *last = now;
    return value;
}

/* Whether a line with `key` is the block's first; a second may belong to a damaged header. */
static bool is_expected(Log *log, const char *key, bool *seen) {
    bool expected = log->state == IN_BLOCK && !*seen;
    if (!expected && log->state != IN_BAD_BLOCK)
        source_skip_row(log->source, log->source->line, "bad-row",
                        "this '%s' has no '=== N_P=… N_ITER=… ===' line of its own", key);
    *seen = true;
    return expected;
}

static void read_line(Log *log, const char *line) {
    KernelRun *run = &log->run;
    const char *header = find_header(line), *cycles = strstr(line, CYCLES_KEY),
               *bytes = strstr(line, BYTES_KEY);
    const char *crash = log->state == IN_BLOCK && !log->saw_cycles ? crash_reported_in(line) : NULL;
    if (crash) {
        run_failure_add(log->source, log->records, log->source->line, "Measurement", run->variant,
                        crash);
        log->state = IN_BAD_BLOCK;
    }
    if (header)
        open_block(log, header);
    if (cycles && is_expected(log, CYCLES_KEY, &log->saw_cycles)) {
        run->cycles = read_value(log, CYCLES_KEY, cycles + strlen(CYCLES_KEY), run->n * run->n_iter,
                                 &log->last_cycles);
        if (run->cycles == 0) {
            source_skip_row(log->source, log->source->line, "bad-row", "no run takes 0 cycles");
            run->cycles = NAN;
        }
    }
    if (bytes && is_expected(log, BYTES_KEY, &log->saw_bytes))
        run->bytes =
            read_value(log, BYTES_KEY, bytes + strlen(BYTES_KEY), run->n, &log->last_bytes);
}

/* The mark that the first telling value has; else a point, so that "1,600" has thousands. Reads
 * through the source that far, and rewinds it. */
static char find_decimal_mark(Source *source) {
    char mark = decimal_mark_new(source, 0, 0).mark;
    for (const char *line; !mark && (line = source_next_line(source));) {
        const char *key =
            strstr(line, CYCLES_KEY) ? strstr(line, CYCLES_KEY) : strstr(line, BYTES_KEY);
        if (!key)
            continue;
        const char *value = strchr(key, ':') + 1;
        g_autofree char *digits = g_strstrip(g_strndup(value, number_end(value) - value));
        mark = decimal_mark_required(digits);
    }
    source_rewind(source);
    return mark ? mark : '.';
}

static void read_log(Source *source, Dataset *records) {
    Log log = {.source = source, .records = records, .last_cycles = {NAN}, .last_bytes = {NAN}};
    row_clear(&kernel_runs_schema, &log.run);
    name_by_folders(source, &log.run);
    log.decimal_mark = find_decimal_mark(source);
    for (const char *line; (line = source_next_line(source));)
        read_line(&log, line);
    close_block(&log);
}

const Reader measurement_log_reader = {
    .name = "measurement-log",
    .description = "Cycles and bytes of a kernel",
    .command = "your timing harness, as measurements/VARIANT/ARCH/*.log",
    .probe = probe,
    .read = read_log,
    .anywhere = true,
};
