/* Folded stacks: "main;parse;read 12", as stackcollapse, py-spy and async-profiler write them. */
#include "base/number.h"
#include "base/text.h"
#include "readers/profiles/profile.h"
#include "stats/summary.h"

#include <string.h>

enum { DEEPER_THAN_A_TABLE = 8 }; /* of words alone, between semicolons */
enum { LEAST_PERIOD = 1000, MANY_STACKS = 20, MOST_SURVEYED = 100000 };

/* Cuts the count off the line's end. NaN if it has none, and then the line is as it was. */
static double take_count(char *line) {
    char *last = line + strlen(line);
    while (last > line && !g_ascii_isspace(last[-1]))
        last--;
    double count = number_parse(last);
    if (has_value(count)) {
        *last = '\0';
        g_strchomp(line);
    }
    return count;
}

static bool is_blank_or_comment(const char *line) {
    return !*line || *line == '#';
}

/* Cuts the next frame off a stack. Rust's array types have a semicolon too: "[u8; 32]". */
static char *take_frame(char **stack) {
    char *frame = *stack, *end = frame;
    while ((end = strchr(end, ';')) && end[1] == ' ' && memchr(frame, '[', end - frame))
        end++;
    *stack = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return frame;
}

/* The number of frames; 0 for a row of a table, a shell's commands or Prometheus's labels. The
 * stack is cut after its first frame. */
static int count_frames(char *stack) {
    if (strstr(stack, "=\"") && strchr(stack, '{'))
        return 0;
    int count = 0;
    for (; stack; count++) {
        char *frame = take_frame(&stack);
        bool is_empty = !*frame && count > 0 && stack;
        if (is_empty || *frame == ' ' || has_value(number_parse_grouped(frame, ',')) ||
            has_value(number_parse(frame)))
            return 0;
    }
    return count;
}

/* What the lines of the file's head look like. */
typedef struct {
    unsigned lines, stacks, with_two_counts;
    unsigned deep;  /* the stacks of several frames */
    unsigned roots; /* their distinct first frames */
    int deepest;
    bool depth_varies, has_header;
} Survey;

static Survey survey_head(const Source *source) {
    g_auto(GStrv) lines = g_strsplit(source_head(source), "\n", -1);
    g_autoptr(GHashTable) roots = g_hash_table_new(g_str_hash, g_str_equal);
    Survey survey = {0};
    int last_depth = 0;
    for (char **line = lines; *line && (line[1] || source_head_is_all(source)); line++) {
        if (is_blank_or_comment(g_strstrip(*line)))
            continue;
        survey.lines++;
        if (!has_value(take_count(*line))) {
            survey.has_header |= !survey.stacks && strchr(*line, ';');
            continue;
        }
        survey.with_two_counts += has_value(take_count(*line));
        int depth = count_frames(*line);
        survey.stacks += depth > 0;
        survey.depth_varies |= last_depth && depth != last_depth;
        last_depth = depth;
        survey.deepest = MAX(survey.deepest, depth);
        if (depth > 1) {
            survey.deep++;
            survey.roots += g_hash_table_add(roots, *line);
        }
    }
    return survey;
}

/* The format has no signature, so without a telling name it takes the look of a tree. */
static bool probe(Source *source) {
    bool is_named = source_has_extension(source, "folded|collapsed");
    if (!is_named && (!source_head_has(source, ";") || source_has_extension(source, "csv|tsv") ||
                      source_first_char(source) == '{'))
        return false;
    Survey survey = survey_head(source);
    if (is_named)
        return survey.stacks > 0 || source_head_has(source, ";");
    bool shares_roots = survey.roots < survey.deep || survey.deepest >= DEEPER_THAN_A_TABLE;
    bool is_tree = shares_roots && (survey.depth_varies || survey.roots == 1);
    return is_tree && !survey.has_header && survey.stacks >= 0.9 * survey.lines;
}

/* Of two whole numbers; 0 has no bearing, and a fraction gives 1. */
static double common_divisor(double a, double b) {
    if (b != floor(b))
        return 1;
    while (b > 0) {
        double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

/* Some tools weigh each sample by its period. A fixed one divides every count; one that varies is
 * near the count of the rare stacks, which were seen once. Small counts prove neither. */
static double likely_period(const GArray *counts) {
    double divisor = 0;
    ARRAY_FOREACH (const double, count, counts)
        divisor = common_divisor(divisor, *count);
    if (divisor >= LEAST_PERIOD)
        return divisor;
    double rare =
        counts->len >= MANY_STACKS ? stats_quantile(doubles(counts), counts->len, 0.25) : 0;
    return rare >= LEAST_PERIOD ? rare : 1;
}

static void read_stacks(Source *source, Dataset *records) {
    Survey survey = survey_head(source);
    bool is_differential = survey.lines > 1 && survey.with_two_counts == survey.lines;
    if (is_differential)
        diag_note(source->diagnostics, "two-counts", (Place){source->path, 0},
                  "each stack has two counts, of which the second is read")
            ->hint = "to compare two profiles, give the earlier one as --baseline";
    g_autoptr(StackProfile) profile = profile_new(source, "folded");
    g_autoptr(GHashTable) frames = frame_cache_new();
    ProfileEvent *event = profile_event(profile, "samples", "samples");
    g_autoptr(GArray) counts = array_new(double);
    double total = 0;
    for (char *line; !source->failed && (line = source_next_line(source));) {
        if (is_blank_or_comment(g_strstrip(line)))
            continue;
        double count = take_count(line);
        if (!(count >= 0) || (is_differential && !has_value(take_count(line)))) {
            source_skip_row(source, source->line, "bad-row",
                            "this stack does not end in a space and a count of 0 or more");
            continue;
        }
        CostNode *node = event->tree->root;
        const CodeLine *frame = NULL;
        for (char *rest = line; rest && *rest;) {
            frame = frame_cache_get(frames, take_frame(&rest));
            node = profile_call(profile, event, node, frame->function);
        }
        node->self += count;
        if (frame)
            profile_add_line(event, *frame, count);
        total += count;
        if (counts->len < MOST_SURVEYED)
            array_push(counts, &count);
    }
    event->record.samples = ceil(total / likely_period(counts));
    profile_finish(profile, records);
}

const Reader folded_reader = {
    .name = "folded",
    .description = "Folded call stacks, a line of main;parse;read COUNT for each",
    .command = "py-spy record -f raw -o app.folded -- python app.py; or stackcollapse",
    .probe = probe,
    .read = read_stacks,
};
