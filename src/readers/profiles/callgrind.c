/* The format of valgrind's callgrind and cachegrind, which Xdebug and others write too. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "readers/profiles/call_graph.h"
#include "readers/profiles/profile.h"
#include "table/format.h"

#include <string.h>

enum { MOST_POSITIONS = 3, MOST_COSTS = 64 };

#define HEADER_KEYS "version|creator|pid|thread|part|cmd|desc|event|events|positions|summary|totals"

/* A function as a line of the file names it. */
typedef struct {
    Routine *routine;
    const char *name;
} Function;

typedef struct {
    Source *source;
    StackProfile *profile;
    CallGraph *graph; /* NULL until the events are known */
    const char *events;
    unsigned cost_count;
    double scales[MOST_COSTS]; /* from each event's numbers to its unit */
    unsigned position_count, line_position;
    double positions[MOST_POSITIONS];
    GHashTable *objects, *files, *functions; /* a number in brackets, to its name */
    GHashTable *known;                       /* the name of a function with a symbol, to it */
    const char *object, *file, *function_file, *callee_object;
    Function function, callee;
    double calls; /* of the line before, if that was "calls="; else missing */
    double self;  /* of the first event, so far */
    double totals;
    bool is_valgrinds, is_closed;
    const char *pid;
} Reading;

/* The header, which ends at the first other line, must name the events. */
static bool probe(Source *source) {
    const char *line = source_head(source);
    bool has_events = false;
    for (; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        g_autofree char *key = g_strndup(line, strcspn(line, ":\n"));
        if (!*g_strstrip(key) || *key == '#' || g_str_has_prefix(key, "===="))
            continue;
        if (!text_is_one_of(key, HEADER_KEYS))
            break;
        has_events |= text_equal(key, "events");
    }
    return (has_events && source_head_has(source, "\nfn=")) ||
           g_str_has_prefix(source_head(source), "# callgrind format");
}

static void fail(const Reading *reading, const char *problem) {
    if (reading->source->failed)
        return;
    if (reading->source->line_is_open)
        source_error(reading->source, reading->source->line, "cut-short", "the file is cut short")
            ->hint = CUT_SHORT_HINT;
    else
        source_error(reading->source, reading->source->line, "bad-profile", "%s", problem);
}

/* "Time_(10ns)" names its unit; valgrind's own events are known. */
static const char *unit_of_event(const char *name, double *scale) {
    static const struct {
        const char *events, *unit;
    } known[] = {{"Ir|Instructions", "instructions"},
                 {"Cycles", "cycles"},
                 {"Dr", "reads"},
                 {"Dw", "writes"},
                 {"I1mr|D1mr|D1mw|ILmr|DLmr|DLmw|I2mr|D2mr|D2mw", "misses"},
                 {"Bc|Bi", "branches"},
                 {"Bcm|Bim", "mispredictions"},
                 {"Memory", "B"}};
    *scale = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (text_is_one_of_any_case(name, known[i].events))
            return known[i].unit;
    const char *unit = name, *open = strchr(name, '(');
    double factor = 1;
    if (open) {
        size_t digits = strspn(open + 1, G_CSET_DIGITS);
        factor = digits ? number_parse(intern_n(open + 1, digits)) : 1;
        unit = intern_n(open + 1 + digits, strcspn(open + 1 + digits, ")"));
    }
    if (!(factor > 0) || (!has_value(unit_seconds(unit)) && !has_value(unit_bytes(unit))))
        return "events";
    *scale = factor;
    return unit;
}

static void read_events(Reading *reading, char *text) {
    const char *events = intern(text);
    if (reading->graph) {
        if (events != reading->events)
            fail(reading, "this part of the file has other events than the first");
        return;
    }
    reading->events = events;
    g_autoptr(GPtrArray) names = text_split_words(text);
    for (unsigned i = 0; i < MIN(names->len, MOST_COSTS); i++) {
        const char *written = names->pdata[i], *bracket = strstr(written, "_(");
        const char *unit = unit_of_event(written, &reading->scales[i]);
        const char *name =
            bracket && bracket > written ? intern_n(written, bracket - written) : written;
        ProfileEvent *event = profile_event(reading->profile, name, unit);
        event->record.minor =
            i > 0 && !has_value(unit_seconds(unit)) && !has_value(unit_bytes(unit));
    }
    reading->cost_count = reading->profile->events->len;
    if (!names->len || reading->cost_count != names->len)
        fail(reading, "the events must be 1 to 64 different names");
    else
        reading->graph = call_graph_new(reading->profile);
}

static void read_positions(Reading *reading, char *text) {
    g_autoptr(GPtrArray) names = text_split_words(text);
    if (!names->len || names->len > MOST_POSITIONS) {
        fail(reading, "the positions must be some of instr, bb and line");
        return;
    }
    reading->position_count = names->len;
    reading->line_position = MOST_POSITIONS;
    g_ptr_array_find_with_equal_func(names, "line", g_str_equal, &reading->line_position);
}

/* A decimal or hexadecimal number that ends at a space; NaN for anything else. */
static double take_number(char **text) {
    char *start = *text + strspn(*text, " \t"), *end = start;
    bool is_negative = *start == '-';
    char *digits = start + (is_negative || *start == '+');
    double value = 0;
    if (digits[0] == '0' && digits[1] == 'x')
        value = (double)g_ascii_strtoull(digits, &end, 16);
    else
        for (end = digits; g_ascii_isdigit(*end); end++)
            value = 10 * value + (*end - '0');
    if (*end == '.' && (end > digits || g_ascii_isdigit(end[1])))
        value = g_ascii_strtod(digits, &end);
    else if (*end == '.') /* old files write a dot for 0 */
        end++;
    *text = end;
    if (end == digits || (*end && *end != ' ' && *end != '\t') || value > NUMBER_LIMIT)
        return NAN;
    return is_negative ? -value : value;
}

/* Totals of several parts add up. A summary may stand first, and may exceed the costs. */
static void read_header(Reading *reading, const char *key, char *value) {
    if (text_equal(key, "events")) {
        read_events(reading, value);
    } else if (text_equal(key, "positions")) {
        read_positions(reading, value);
    } else if (text_equal(key, "totals")) {
        reading->totals = add_present(reading->totals, take_number(&value));
        reading->is_closed = true;
    } else if (text_equal(key, "summary")) {
        reading->is_closed = true;
    } else if (text_equal(key, "creator")) {
        reading->is_valgrinds = g_str_has_prefix(value, "callgrind-");
        if (g_str_has_prefix(value, "xdebug"))
            reading->profile->about.tool = "Xdebug";
    } else if (text_equal(key, "desc") && !reading->pid && g_str_has_prefix(value, "I1 cache")) {
        reading->is_valgrinds = true;
        reading->profile->about.tool = "cachegrind";
    } else if (text_equal(key, "cmd")) {
        const char *command = frame_parse(value + (g_str_has_prefix(value, "./") ? 2 : 0)).function;
        reading->profile->about.command = command;
    } else if (text_equal(key, "pid")) {
        reading->pid = intern(value);
    } else if (text_equal(key, "thread") && reading->pid) {
        /* --separate-threads writes NAME-01, NAME-02 and so on. */
        ProfileRecord *about = &reading->profile->about;
        const char *dash = strrchr(about->file_name, '-');
        if (!about->process && dash && text_is_digits(dash + 1)) {
            about->file_name = intern_n(about->file_name, dash - about->file_name);
            about->process = TEXT_KEY(path_parent(about->source), about->file_name, reading->pid);
        }
    }
}

/* "(7) name" defines a number, and "(7)" uses it. Old versions leave some objects undefined. */
static const char *resolve_name(const Reading *reading, GHashTable *numbered, char *text) {
    char *end = text + 1 + (*text == '(' ? strspn(text + 1, G_CSET_DIGITS) : 0);
    if (*text != '(' || end == text + 1 || *end != ')')
        return intern(text);
    *end = '\0';
    const char *name = g_strchug(end + 1);
    if (*name)
        g_hash_table_insert(numbered, g_strdup(text), (gpointer)intern(name));
    name = g_hash_table_lookup(numbered, text);
    if (!name && numbered == reading->functions)
        fail(reading, "this line uses a number that no earlier line has given a name");
    return name ? name : "";
}

/* Where "'2" or "'caller" begins, which callgrind adds to tell contexts apart. */
static const char *find_context(const char *name) {
    for (const char *mark = name; (mark = strchr(mark, '\'')); mark++)
        if (mark > name && !strchr(":<&+, ", mark[-1]) && !strchr("(:", mark[1]))
            return mark;
    return name + strlen(name);
}

static Function function_named(Reading *reading, const char *written, const char *object) {
    const Function *known = g_hash_table_lookup(reading->known, written);
    if (known)
        return *known;
    const char *context = find_context(written);
    const char *name = frame_parse(intern_n(written, context - written)).function;
    bool has_symbol = !text_equal(name, UNKNOWN_FUNCTION);
    if (!has_symbol)
        name = unknown_function_in(object);
    bool is_reentered =
        *context && text_is_digits(intern_n(context + 1, strcspn(context + 1, "'")));
    const char *key = has_symbol ? TEXT_KEY(name, context) : TEXT_KEY(name, written);
    Function function = {call_graph_routine(reading->graph, key, name, has_symbol && !is_reentered),
                         name};
    if (has_symbol)
        g_hash_table_insert(reading->known, (gpointer)written,
                            g_memdup2(&function, sizeof function));
    return function;
}

static void read_name(Reading *reading, const char *key, char *value) {
    if (text_equal(key, "fn")) {
        const char *name = resolve_name(reading, reading->functions, value);
        reading->function = function_named(reading, name, reading->object);
        reading->file = reading->function_file;
    } else if (text_equal(key, "cfn")) {
        const char *name = resolve_name(reading, reading->functions, value);
        const char *object = reading->callee_object ? reading->callee_object : reading->object;
        reading->callee = function_named(reading, name, object);
    } else if (text_equal(key, "calls")) {
        reading->calls = take_number(&value);
        if (!(reading->calls >= 0) || !reading->callee.routine)
            fail(reading, "calls= needs a count, and a cfn= before it");
    } else if (text_equal(key, "fl")) {
        reading->file = reading->function_file = resolve_name(reading, reading->files, value);
    } else if (text_is_one_of(key, "fi|fe")) {
        reading->file = resolve_name(reading, reading->files, value);
    } else if (text_is_one_of(key, "cfi|cfl|jfi")) {
        resolve_name(reading, reading->files, value);
    } else if (text_is_one_of(key, "jfn|frfn")) {
        resolve_name(reading, reading->functions, value);
    } else if (text_equal(key, "ob")) {
        reading->object = resolve_name(reading, reading->objects, value);
    } else if (text_equal(key, "cob")) {
        reading->callee_object = resolve_name(reading, reading->objects, value);
    } else if (!text_is_one_of(key, "jump|jcnd|rec")) {
        fail(reading, "this line is not of callgrind's format");
    }
}

/* A position is absolute, or relative to the last: "+3", "-2" or "*". */
static bool take_positions(Reading *reading, char **line) {
    for (unsigned i = 0; i < reading->position_count; i++) {
        *line += strspn(*line, " \t");
        char first = **line;
        *line += first == '*';
        double position = first == '*' ? 0 : take_number(line);
        if (!has_value(position))
            return false;
        reading->positions[i] = position + (g_ascii_isdigit(first) ? 0 : reading->positions[i]);
    }
    return true;
}

static void add_self(Reading *reading, const double *costs) {
    call_graph_add_self(reading->graph, reading->function.routine, costs);
    reading->self += costs[0] / reading->scales[0];
    if (reading->line_position >= reading->position_count)
        return;
    CodeLine at = {reading->function.name, reading->file,
                   (long)CLAMP(reading->positions[reading->line_position], 0, G_MAXINT)};
    for (unsigned i = 0; i < reading->cost_count; i++) {
        ProfileEvent *event = reading->profile->events->pdata[i];
        if (!event->record.minor)
            profile_add_line(event, at, costs[i]);
    }
}

static void read_costs(Reading *reading, char *line) {
    if (!reading->function.routine) {
        fail(reading, "these costs come before any fn= line");
        return;
    }
    double costs[MOST_COSTS] = {0};
    bool is_valid = take_positions(reading, &line);
    for (unsigned i = 0; is_valid && line[strspn(line, " \t")]; i++) {
        double cost = take_number(&line);
        is_valid = i < reading->cost_count && has_value(cost);
        if (is_valid)
            costs[i] = cost * reading->scales[i];
    }
    if (!is_valid) {
        fail(reading, "this line is not a position and then a number for each event");
    } else if (has_value(reading->calls)) {
        call_graph_add_calls(reading->graph, reading->function.routine, reading->callee.routine,
                             reading->calls, costs);
        reading->calls = NAN;
        reading->callee_object = NULL;
    } else {
        add_self(reading, costs);
    }
    reading->is_closed = false;
}

static void read_line(Reading *reading, char *line) {
    if (g_ascii_isdigit(*line) || *line == '+' || *line == '-' || *line == '*') {
        read_costs(reading, line);
        return;
    }
    if (!*line || *line == '#' || g_str_has_prefix(line, "===="))
        return;
    char *mark = line + strspn(line, G_CSET_a_2_z), separator = *mark;
    *mark = '\0';
    if (separator == ':')
        read_header(reading, line, g_strchug(mark + 1));
    else if (separator != '=')
        fail(reading, "this line is not of callgrind's format");
    else if (!reading->graph)
        fail(reading, "this line comes before events:");
    else
        read_name(reading, line, g_strchug(mark + 1));
}

/* A total that is too small would pass for an improvement. */
static void check_whole(const Reading *reading) {
    Source *source = reading->source;
    if (!reading->graph || has_value(reading->calls) ||
        (reading->is_valgrinds && !reading->is_closed))
        source_error(source, source->line, "cut-short", "the file ends before its totals")->hint =
            CUT_SHORT_HINT;
    else if (reading->is_valgrinds && fabs(reading->totals - reading->self) > 1e-9 * reading->self)
        source_error(source, source->line, "bad-profile",
                     "the costs add up to %s, but the file's totals say %s",
                     format_integer(reading->self), format_integer(reading->totals))
            ->hint = "copy the file again from the job that wrote it";
}

static GHashTable *numbered_names_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void read_file(Source *source, Dataset *records) {
    g_autoptr(StackProfile) profile = profile_new(source, "callgrind");
    g_autoptr(GHashTable) objects = numbered_names_new();
    g_autoptr(GHashTable) files = numbered_names_new();
    g_autoptr(GHashTable) functions = numbered_names_new();
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Reading reading = {source,
                       profile,
                       .position_count = 1,
                       .objects = objects,
                       .files = files,
                       .functions = functions,
                       .known = known,
                       .calls = NAN,
                       .totals = NAN};
    for (char *line; !source->failed && (line = source_next_line(source));)
        read_line(&reading, g_strstrip(line));
    g_autoptr(CallGraph) graph = reading.graph;
    if (!source->failed)
        check_whole(&reading);
    if (source->failed)
        return;
    call_graph_finish(graph);
    profile_finish(profile, records);
}

const Reader callgrind_reader = {
    .name = "callgrind",
    .description = "The counts of valgrind's callgrind and cachegrind, and Xdebug's profiles",
    .command = "valgrind --tool=callgrind --callgrind-out-file=app.callgrind ./app",
    .probe = probe,
    .read = read_file,
};
