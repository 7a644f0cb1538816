/* CANN operator builds: the scripts and records under binary/<soc>/gen/. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "readers/reader.h"
#include "records/build.h"

#include <string.h>

#define OPENING "Build ["

/* Beyond these a value is damage, not a measurement. */
#define MOST_INDEX 1e9
#define MOST_SECONDS 1e11
#define MOST_BYTES 1e15

enum { SOC, OP, INDEX, DURATION, SIZE, START, END, SHARD, PHASE, FIELD_COUNT };

static const char *const field_keys[FIELD_COUNT] = {
    "Build", "op_name", "index", "duration", "size", "start_time", "end_time", "group", "phase"};

/* Cuts a line of `key [value]` pairs in place. False when it ends within a pair. */
static bool split_fields(char *line, char *fields[FIELD_COUNT]) {
    for (char *open; (open = strchr(line, '['));) {
        char *close = strchr(open, ']');
        if (!close)
            return false;
        *open = *close = '\0';
        const char *key = g_strstrip(line);
        for (int i = 0; i < FIELD_COUNT; i++)
            if (*key == *field_keys[i] && strcmp(key, field_keys[i]) == 0)
                fields[i] = g_strstrip(open + 1);
        line = close + 1;
    }
    return !*g_strchug(line);
}

/* A number from 0 to `most`, else NaN. Some awks print the locale's decimal comma. */
static double parse_amount(char *text, double most) {
    double value = text ? number_parse(g_strdelimit(text, ",", '.')) : NAN;
    return value >= 0 && value <= most ? value : NAN;
}

static double parse_whole(const char *text, char end, double most) {
    size_t digits = text ? strspn(text, G_CSET_DIGITS) : 0;
    double value = digits && text[digits] == end ? (double)g_ascii_strtoull(text, NULL, 10) : NAN;
    return value <= most ? value : NAN;
}

/* Returns what is wrong with the line, or NULL. */
static const char *parse_record(char *line, bool is_open, KernelBuild *build) {
    char *fields[FIELD_COUNT] = {0};
    if (!split_fields(line, fields) || (is_open && !fields[END]))
        return "is cut short";
    if (!fields[SOC] || !*fields[SOC] || !fields[OP] || !*fields[OP])
        return "lacks its SoC or its operator";
    build->soc = intern(fields[SOC]);
    build->op = intern(fields[OP]);
    build->phase = text_equal(fields[PHASE], "kernel") ? NULL : intern(fields[PHASE]);
    build->index = parse_whole(fields[INDEX], '\0', MOST_INDEX);
    build->variants = parse_whole(fields[SHARD], '-', MOST_INDEX);
    build->duration_s = parse_amount(fields[DURATION], MOST_SECONDS);
    build->size_bytes = parse_whole(fields[SIZE], '\0', MOST_BYTES);
    build->start_s = parse_amount(fields[START], MOST_SECONDS);
    build->end_s = parse_amount(fields[END], MOST_SECONDS);
    if (!(build->end_s >= build->start_s))
        build->start_s = build->end_s = NAN;
    if (!has_value(build->index))
        return "has no usable index";
    if (!has_value(build->duration_s))
        return "has no usable duration";
    bool has_failed = text_equal(fields[SIZE], "");
    return has_failed || has_value(build->size_bytes) ? NULL : "has no usable size";
}

static bool probe_record(Source *source) {
    if (!source_has_extension(source, "txt"))
        return false;
    const char *head = source_head(source) + strspn(source_head(source), " \t\n");
    bool has_record = strstr(head, OPENING) && strstr(head, "] op_name [");
    if (has_record && g_str_has_prefix(head, OPENING))
        return true;
    /* A damaged record is known by its name, and the stump of one by its folder too. */
    bool is_stump = g_str_has_prefix(head, OPENING) || (*head && g_str_has_prefix(OPENING, head));
    return text_glob("*-[0-9]*", source->name) &&
           (has_record || (is_stump && text_equal(path_part(source->location, 1), "gen")));
}

static void read_record(Source *source, Dataset *records) {
    const char *folder = path_parent(source->path);
    for (char *line; (line = source_next_line(source));) {
        if (!*g_strstrip(line))
            continue;
        /* A rebuild appends to a line that was cut short, and takes its place. */
        char *record = g_strrstr(line, OPENING);
        KernelBuild build = {.folder = folder, .place = source_place(source)};
        const char *fault =
            record ? parse_record(record, source->line_is_open, &build) : "is not a build record";
        if (fault)
            source_skip_row(source, source->line, "bad-row", "this line %s", fault);
        else
            dataset_append_copy(records, &kernel_builds_schema, &build);
    }
}

const Reader cann_record_reader = {
    .name = "cann-record",
    .description = "CANN kernel build records, binary/SOC/gen/OP-N.txt",
    .command = "a CANN operator build that records its compile times",
    .probe = probe_record,
    .read = read_record,
};

/* The index in a name of the form OpType-op-INDEX.sh, else NaN. */
static double script_index(const char *name) {
    const char *first = strchr(name, '-'), *last = strrchr(name, '-');
    if (!first || last - first < 2 || !text_equal(strchr(last, '.'), ".sh"))
        return NAN;
    return parse_whole(last + 1, '.', MOST_INDEX);
}

static bool probe_script(Source *source) {
    if (!has_value(script_index(source->name)))
        return false;
    return source_head_has(source, "] op_name [") ||
           (text_equal(path_part(source->location, 1), "gen") &&
            (g_ascii_isupper(*source->name) ||
             text_equal(path_part(source->location, 3), "binary")));
}

static void read_script(Source *source, Dataset *records) {
    const char *op = strchr(source->name, '-') + 1;
    KernelScript *script = dataset_append(records, &kernel_scripts_schema);
    script->folder = path_parent(source->path);
    script->op = intern_n(op, strrchr(op, '-') - op);
    script->index = script_index(source->name);
    script->place = (Place){source->path, 0};
}

const Reader cann_script_reader = {
    .name = "cann-script",
    .description = "CANN kernel build scripts, which are counted and never run",
    .command = "a CANN operator build, under binary/SOC/gen",
    .probe = probe_script,
    .read = read_script,
    .reads_code = true,
};
