/* The text of `perf script`: a line that opens each sample, and then its frames, leaf first. */
#include "base/intern.h"
#include "base/text.h"
#include "readers/profiles/known_callers.h"
#include "readers/profiles/profile.h"

#include <string.h>

enum { MOST_PROBED_LINES = 2000, LONGEST_OPENING = 1000 };

/* "COMM [PID/]TID [[CPU]] TIME: [PERIOD] EVENT: REST". Its texts point into the line. */
typedef struct {
    double period; /* 0 when it is not given */
    char *event;   /* or NULL */
    char *rest;    /* the only frame of a sample without a stack, or a tracepoint's fields */
} Opening;

typedef struct {
    StackProfile *profile;
    GHashTable *names;  /* see frame_cache_new */
    GHashTable *events; /* as written, to its ProfileEvent; those with a period */
    GHashTable *unweighed_events;
    ProfileEvent *event; /* of the open sample; NULL when there is none */
    double cost;
    GPtrArray *stack;       /* its functions, leaf first */
    const char *only_frame; /* on its opening line */
    bool has_objects, is_in_record;
    GHashTable *known;      /* see known_callers_new */
    Callers *callers;       /* of the open sample, where they were in memory; or NULL */
    long leaf_line;         /* which they follow */
    bool lacks_blank_lines; /* between its samples, so that their ends cannot be searched for */
} Reading;

static char *skip_spaces(char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static char *skip_digits(char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

static bool is_hex_digit(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
}

/* What follows " 1868.880175:", or NULL. A command's name may hold anything but that. */
static char *after_time(char *line) {
    for (char *dot = line; (dot = strchr(dot, '.')); dot++) {
        char *end = skip_digits(dot + 1), *start = dot;
        while (start > line && g_ascii_isdigit(start[-1]))
            start--;
        if (*end == ':' && end - dot > 3 && start < dot && (start == line || start[-1] == ' '))
            return end + 1;
    }
    return NULL;
}

/* For a line without a time: what follows the thread's id and the CPU, or NULL. */
static char *after_thread(char *line) {
    for (char *word = line; (word = strchr(word, ' '));) {
        word = skip_spaces(word);
        char *end = skip_digits(word);
        if (end > word && *end == '/')
            end = skip_digits(end + 1);
        if (end == word || (*end && *end != ' '))
            continue;
        end = skip_spaces(end);
        return *end == '[' && *skip_digits(end + 1) == ']' ? skip_digits(end + 1) + 1 : end;
    }
    return NULL;
}

/* Cuts the line after its event. */
static bool parse_opening(char *line, Opening *opening) {
    char *word = after_time(line);
    bool has_time = word != NULL;
    if (!has_time && *line != ' ' && *line != '\t')
        word = after_thread(line);
    if (!word)
        return false;
    *opening = (Opening){0};
    word = skip_spaces(word);
    char *digits_end = skip_digits(word), *next = skip_spaces(digits_end);
    char *next_end = next + strcspn(next, " ");
    bool has_event = next_end > next && next_end[-1] == ':';
    if (digits_end > word && (has_event ? next > digits_end : has_time && !*next)) {
        for (; word < digits_end; word++)
            opening->period = 10 * opening->period + (*word - '0');
        word = next;
    }
    char *end = word + strcspn(word, " ");
    if (end - word > 1 && end[-1] == ':') {
        opening->event = word;
        end[-1] = '\0';
        word = end;
    }
    opening->rest = skip_spaces(word);
    return has_time || opening->event || !*opening->rest;
}

/* Cuts " (OBJECT)" off the end, and returns the object; or NULL. */
static char *take_object(char *symbol, char **end) {
    if (*end == symbol || (*end)[-1] != ')')
        return NULL;
    char *open = memrchr(symbol, '(', *end - symbol), *close = *end - 1;
    if (open && open > symbol && strcmp(open, "(deleted))") == 0) {
        close = open - 1;
        open = memrchr(symbol, '(', close - symbol);
    }
    if (!open || (open > symbol && open[-1] != ' '))
        return NULL;
    *close = '\0';
    *end = open > symbol ? open - 1 : open;
    return open + 1;
}

/* Splits "ADDRESS SYMBOL[+0xOFFSET] [(OBJECT)]" in place, and returns the symbol; or NULL. */
static char *split_frame(char *line, char **object) {
    char *address = skip_spaces(line), *symbol = address;
    while (is_hex_digit(*symbol))
        symbol++;
    if (symbol == address || *symbol != ' ')
        return NULL;
    symbol++;
    char *end = symbol + strlen(symbol);
    while (end > symbol && end[-1] == ' ')
        *--end = '\0';
    *object = take_object(symbol, &end);
    char *offset = end;
    while (offset > symbol && is_hex_digit(offset[-1]))
        offset--;
    if (offset - symbol > 3 && memcmp(offset - 3, "+0x", 3) == 0)
        end = offset - 3;
    *end = '\0';
    return symbol;
}

static bool is_record(const Opening *opening) {
    return g_str_has_prefix(opening->event ? opening->event : opening->rest, "PERF_RECORD_");
}

/* A sample with a frame must come first, but for comments, records and perf's own warnings. */
static bool probe(Source *source) {
    const char *head = source_head(source);
    bool follows_opening = false;
    int other_lines = 0;
    for (int i = 0; i < MOST_PROBED_LINES && *head && other_lines < 10; i++) {
        size_t length = strcspn(head, "\n");
        g_autofree char *line = g_strndup(head, MIN(length, LONGEST_OPENING));
        head += length + (head[length] != '\0');
        if (!*line || *line == '#')
            continue;
        Opening opening;
        char *object = NULL;
        bool has_time = after_time(line) != NULL;
        if (follows_opening && !has_time) {
            bool is_aligned = *line == '\t' && length > 17 && line[17] == ' ';
            if (split_frame(line, &object) && (is_aligned || (object && strchr("/[i", *object))))
                return true;
        }
        follows_opening = parse_opening(line, &opening);
        if (follows_opening && has_time && opening.event && split_frame(opening.rest, &object) &&
            object && strchr("/[", *object))
            return true;
        other_lines += !follows_opening || (!has_time && !is_record(&opening));
    }
    return false;
}

/* Without what only says how it was sampled: "cycles:ppp", "cpu-clock/period=2000000/". */
static const char *plain_event_name(const char *written) {
    g_autoptr(GRegex) sampling = g_regex_new(
        "/(period|freq|call-graph)=[^/]*/$|,(period|freq)=\\d+|:[pPHS]+$|[:/][ukh]*\\K[pPHS]+$", 0,
        0, NULL);
    char *plain = g_regex_replace_literal(sampling, written, -1, 0, "", 0, NULL);
    return plain ? intern_take(plain) : intern(written);
}

static const char *unit_of_event(const char *name) {
    static const char *const counted[] = {"misses", "faults",       "branches",
                                          "cycles", "instructions", "switches"};
    if (g_str_has_prefix(name, "cpu-clock") || g_str_has_prefix(name, "task-clock") ||
        g_str_has_prefix(name, "offcpu-time"))
        return "ns";
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++)
        if (strstr(name, counted[i]))
            return counted[i];
    return "events";
}

static ProfileEvent *event_of(Reading *reading, const Opening *opening) {
    GHashTable *known = opening->period > 0 ? reading->events : reading->unweighed_events;
    const char *written = opening->event ? opening->event : "samples";
    ProfileEvent *event = g_hash_table_lookup(known, written);
    if (event)
        return event;
    const char *name = plain_event_name(written);
    const char *unit = opening->period > 0 ? unit_of_event(name) : "samples";
    event = profile_event(reading->profile, name, unit);
    if (event->record.samples > 0) /* the same event was recorded in two ways */
        event = profile_event(reading->profile, written, unit);
    g_hash_table_insert(known, (gpointer)intern(written), event);
    return event;
}

static const char *function_of(Reading *reading, const char *symbol, const char *object) {
    if (!*symbol || (*symbol == '[' && strcmp(symbol, UNKNOWN_FUNCTION) == 0))
        return unknown_function_in(text_equal(object, "inlined") ? NULL : object);
    return frame_cache_get(reading->names, symbol)->function;
}

static CostNode *node_of_callers(Reading *reading) {
    if (reading->callers && reading->callers->node)
        return reading->callers->node;
    CostNode *node = reading->event->tree->root;
    for (unsigned i = reading->stack->len; i-- > 1;)
        node = profile_call(reading->profile, reading->event, node, reading->stack->pdata[i]);
    if (!reading->callers)
        return node;
    /* Their text is worth keeping only if it was this sample's frames and nothing else. */
    long lines = reading->callers->lines;
    if (lines + 1 == reading->stack->len &&
        reading->profile->source->line == reading->leaf_line + lines + 1)
        reading->callers->node = node;
    return node;
}

static void close_sample(Reading *reading) {
    ProfileEvent *event = reading->event;
    if (event) {
        const char *leaf = reading->stack->len ? reading->stack->pdata[0] : reading->only_frame;
        profile_call(reading->profile, event, node_of_callers(reading), leaf)->self +=
            reading->cost;
        event->record.samples++;
    }
    g_ptr_array_set_size(reading->stack, 0);
    reading->event = NULL;
    reading->callers = NULL;
    reading->is_in_record = false;
}

/* After a sample's leaf, goes straight to its end if its callers are known. */
static void pass_known_callers(Reading *reading, Source *source) {
    const char *text = source_ahead(source);
    const char *end = *text == '\t' && !reading->lacks_blank_lines ? strstr(text, "\n\n") : NULL;
    if (!end)
        return;
    reading->leaf_line = source->line;
    reading->callers = known_callers_get(reading->known, reading->event, text, end + 1 - text);
    if (reading->callers->node)
        source_pass(source, reading->callers->length, reading->callers->lines);
}

static void open_sample(Reading *reading, const Opening *opening) {
    reading->lacks_blank_lines |= reading->stack->len > 0;
    close_sample(reading);
    reading->is_in_record = is_record(opening);
    if (reading->is_in_record)
        return;
    reading->event = event_of(reading, opening);
    reading->cost = opening->period > 0 ? opening->period : 1;
    char *object = NULL, *symbol = split_frame(opening->rest, &object);
    reading->only_frame = symbol ? function_of(reading, symbol, object) : NULL;
    reading->has_objects |= object != NULL;
}

static bool add_frame(Reading *reading, char *line) {
    char *object = NULL, *symbol = reading->event ? split_frame(line, &object) : NULL;
    if (symbol)
        g_ptr_array_add(reading->stack, (gpointer)function_of(reading, symbol, object));
    reading->has_objects |= object != NULL;
    return symbol != NULL;
}

/* With -F +srcline, "  parse.c:120" follows each frame. Only the leaf's is of use. */
static void add_source_line(Reading *reading, char *line) {
    const char *function = reading->stack->len ? reading->stack->pdata[0] : reading->only_frame;
    char *colon = strrchr(line, ':');
    if (reading->stack->len > 1 || !colon)
        return;
    *colon = '\0';
    CodeLine at = {function, intern(skip_spaces(line)), (long)g_ascii_strtoll(colon + 1, NULL, 10)};
    profile_add_line(reading->event, at, reading->cost);
}

static void read_line(Reading *reading, Source *source, char *line) {
    Opening opening;
    if (*line == '\t' && add_frame(reading, line)) {
        if (reading->stack->len == 1)
            pass_known_callers(reading, source);
        return;
    }
    if (*line == '#' || g_str_has_prefix(line, "PERF_RECORD_") ||
        (reading->is_in_record && *line == '\t'))
        return;
    bool may_be_frame = *line == ' ' || g_str_has_suffix(line, ")");
    if (!*skip_spaces(line)) {
        close_sample(reading);
    } else if (parse_opening(line, &opening)) {
        open_sample(reading, &opening);
    } else if (!may_be_frame || !add_frame(reading, line)) {
        if (*line == ' ' && reading->event)
            add_source_line(reading, line);
        else
            source_skip_row(source, source->line, "bad-row",
                            "this line neither opens a sample nor is a frame of one");
    }
}

static void read_samples(Source *source, Dataset *records) {
    g_autoptr(StackProfile) profile = profile_new(source, "perf");
    g_autoptr(GHashTable) names = frame_cache_new();
    g_autoptr(GHashTable) events = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unweighed_events = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_autoptr(GHashTable) known = known_callers_new();
    Reading reading = {profile, names, events, unweighed_events, .stack = stack, .known = known};
    for (char *line; !source->failed && (line = source_next_line(source));) {
        if (source->line_is_open && reading.has_objects && *g_strchomp(line) &&
            !g_str_has_suffix(line, ")") && *line != '#')
            source_error(source, source->line, "cut-short", "the file ends within a sample")->hint =
                CUT_SHORT_HINT;
        else
            read_line(&reading, source, line);
    }
    close_sample(&reading);
    profile_finish(profile, records);
}

const Reader perf_script_reader = {
    .name = "perf-script",
    .description = "Linux perf's samples, with or without call stacks",
    .command = "perf record -g ./app && perf script > app.perf",
    .probe = probe,
    .read = read_samples,
};
