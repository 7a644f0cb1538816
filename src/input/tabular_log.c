/* A log whose numbers say what they are. Its lines are of one of two kinds.
 *
 *     threads=4 took=12.5ms        or        4 threads  12.5 ms  800 MB/s
 *
 * are a row each. Lines such as "Solve time: 12.5 ms" fill one row until a label comes again. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/tabular.h"
#include "table/header.h"

#include <string.h>

enum { LONGEST_LABEL = 48, LONGEST_LINE = 1000, MOST_LABELS = 256 };

typedef struct {
    const char *label, *value; /* interned */
} Labelled;

/* A time or a rate, by its unit; or a size of memory. */
static bool is_measured(Labelled pair) {
    CellNumber number;
    if (!cell_is_number(pair.value, &number) || text_equal(number.unit, CLOCK_UNIT))
        return false;
    Header header = header_parse(pair.label);
    Unit unit = number.unit ? unit_parse(number.unit) : header.unit;
    bool is_plural = !number.unit && strstr(pair.label, "(s)") && !strpbrk(pair.value, ".,") &&
                     !header_has_word(header.words, "time|elapsed|duration|runtime|latency");
    if (is_plural || header_names_setting(&header))
        return false;
    if (unit.kind == UNIT_SIZE)
        return header_has_word(header.words, "peak|max|maximum|rss|maxrss");
    return unit.better != BETTER_NEITHER;
}

/* Such as "Run 2" and "trial 3 of 5". */
static bool counts_runs(const char *text) {
    g_autofree char *rest = g_strdelimit(g_ascii_strdown(text, -1), G_CSET_DIGITS "#/:.-", ' ');
    g_autoptr(GPtrArray) words = text_split_words(rest);
    for (unsigned i = 0; i < words->len; i++)
        if (!text_is_one_of(words->pdata[i],
                            "run|trial|iter|iteration|rep|repetition|repeat|round|of"))
            return false;
    return words->len > 0;
}

/* ---- A label in each line ---- */

/* Such as "Run 2" and "Run #02 completed in". */
static bool names_time_of_run(const char *label) {
    const char *rest = label + strcspn(label, G_CSET_DIGITS);
    if (!*rest)
        return false;
    rest += strspn(rest, G_CSET_DIGITS " ");
    g_autofree char *counter = g_strndup(label, rest - label);
    return counts_runs(label) ||
           (counts_runs(counter) &&
            text_is_one_of_any_case(rest, "completed in|finished in|done in|took|time"));
}

/* The label is NULL if the line is no "label: value". A prefix such as "[INFO]" is passed over. */
static Labelled split_label(const char *line) {
    while (*line == '[' && strchr(line, ']'))
        line = strchr(line, ']') + 1 + strspn(strchr(line, ']') + 1, " ");
    line += strspn(line, "-*> ");
    size_t length = strcspn(line, ":=");
    if (!line[length] || length > LONGEST_LABEL || !g_ascii_isalpha(*line))
        return (Labelled){0};
    g_autofree char *label = g_strndup(line, length);
    g_autofree char *value = g_strstrip(g_strdup(line + length + 1));
    while (strchr(" .\t", label[length - 1]))
        length--;
    if (g_str_has_suffix(value, "."))
        value[strlen(value) - 1] = '\0';
    if (!*value || strlen(value) > LONGEST_LABEL)
        return (Labelled){0};
    CellNumber number;
    bool is_time_of_run = names_time_of_run(label) && cell_is_number(value, &number) &&
                          unit_parse(number.unit).kind == UNIT_TIME;
    return (Labelled){is_time_of_run ? intern("time") : intern_n(label, length), intern(value)};
}

/* ---- A row in each line ---- */

/* Finds none unless all of the line is as "size: 10, time: 3.2 ms", or as "Tiled | time: 3.2 ms".
 */
static void find_listed_labels(const char *line, GArray *pairs) {
    g_autofree char *copy = g_strdup(line);
    for (char *at = copy; *at; at++)
        if (strchr(",;|\t", *at) && !g_ascii_isdigit(at[1]))
            *at = '\n';
    g_auto(GStrv) parts = g_strsplit(copy, "\n", -1);
    for (char **part = parts; *part; part++) {
        Labelled pair = split_label(g_strstrip(*part));
        if (part == parts && !pair.label && strchr(line, '|') && g_ascii_isalpha(**part) &&
            strlen(*part) <= LONGEST_LABEL && !counts_runs(*part))
            pair = (Labelled){"case", intern(*part)};
        if (**part && (!pair.label || strpbrk(pair.value, ":="))) {
            g_array_set_size(pairs, 0);
            return;
        }
        if (pair.label)
            array_push(pairs, &pair);
    }
}

static const char *without_colon(const char *word) {
    return intern_n(word, strlen(word) - g_str_has_suffix(word, ":"));
}

/* The words "key=value", each perhaps with a unit after it. */
static void find_assignments(const GPtrArray *words, GArray *pairs) {
    for (unsigned i = 0; i < words->len; i++) {
        const char *word = words->pdata[i], *sign = strchr(word, '=');
        const char *next = i + 1 < words->len ? words->pdata[i + 1] : NULL;
        bool has_unit = has_value(number_parse(sign ? sign + 1 : word)) &&
                        unit_parse(next).kind != UNIT_UNKNOWN;
        if (sign && sign[1] && g_ascii_isalpha(*word))
            array_push(pairs, &(Labelled){intern_n(word, sign - word),
                                          has_unit ? intern_printf("%s %s", sign + 1, next)
                                                   : without_colon(sign + 1)});
        else if (!sign && has_unit && pairs->len) /* as in "n=64: 1.5 ms" */
            array_push(pairs, &(Labelled){intern(next), intern(word)});
    }
    /* Words before them may name the case, but a date or a time of day does not. */
    g_autoptr(GString) lead = g_string_new(NULL);
    for (unsigned i = 0; pairs->len && !strchr(words->pdata[i], '='); i++) {
        const char *word = without_colon(words->pdata[i]);
        if (g_ascii_isalpha(*word) || text_is_digits(word))
            g_string_append_printf(lead, "%s%s", lead->len ? " " : "", word);
    }
    if (lead->len && !counts_runs(lead->str)) {
        Labelled name = {"case", intern(lead->str)};
        g_array_prepend_val(pairs, name);
    }
}

/* Finds none unless the line is nothing but numbers, of which three or more have their words. */
static void find_quantities(const GPtrArray *words, GArray *pairs) {
    enum { LEAST_PAIRS = 3 };
    for (unsigned i = 0; i < words->len; i++) {
        const char *word = words->pdata[i], *next = i + 1 < words->len ? words->pdata[i + 1] : "";
        CellNumber number;
        if (!g_ascii_isdigit(*word)) {
            g_array_set_size(pairs, 0);
            return;
        }
        if (g_ascii_isalpha(*next) && has_value(number_parse(word)))
            array_push(pairs, &(Labelled){intern(words->pdata[++i]), intern(word)});
        else if (i == 0 && cell_is_number(word, &number))
            array_push(pairs, &(Labelled){"item", intern(word)});
    }
    if (pairs->len < LEAST_PAIRS)
        g_array_set_size(pairs, 0);
}

/* Empty unless the line has several values, of which one was measured. */
static GArray *pairs_in_line(const char *line) {
    GArray *pairs = array_new(Labelled);
    g_autofree char *copy = g_strdup(line);
    for (char *at = copy; *at; at++)
        if (strchr(",;|", *at) && !g_ascii_isdigit(at[1]))
            *at = ' ';
    g_autoptr(GPtrArray) words = text_split_words(copy);
    if (strpbrk(line, ":=") && strpbrk(line, ",;|\t"))
        find_listed_labels(line, pairs);
    if (!pairs->len && strchr(line, '='))
        find_assignments(words, pairs);
    else if (!pairs->len)
        find_quantities(words, pairs);
    bool has_measure = false;
    for (unsigned i = 0; pairs->len >= 2 && i < pairs->len && !has_measure; i++)
        has_measure = is_measured(g_array_index(pairs, Labelled, i));
    if (!has_measure)
        g_array_set_size(pairs, 0);
    return pairs;
}

/* ---- Rows ---- */

typedef struct {
    Cells *cells;
    GArray *settings;     /* Labelled: the latest of each, which holds for the rows that follow */
    GHashTable *in_row;   /* the labels that the last row has measures for */
    GHashTable *measures; /* the labels that have a measured value somewhere */
    GHashTable *counts;   /* how often each label occurs in the file */
    const char *heading;  /* the latest line of other text, or NULL */
    bool has_new_setting;
    unsigned rows; /* how often the commonest measure occurs */
} Log;

static void set_cell(Log *log, Labelled pair, bool is_context) {
    Cells *cells = log->cells;
    if (cells->columns->len >= MOST_LABELS &&
        !g_hash_table_contains(cells->columns_by_header, pair.label))
        return;
    CellColumn *column = cells_column(cells, pair.label);
    column->is_context = is_context;
    cells_put(cells, column, cells_length(cells) - 1, pair.value);
}

/* What stands above the rows may be all that tells them apart. */
static void start_row(Log *log, long line) {
    cells_add_row(log->cells, line);
    g_hash_table_remove_all(log->in_row);
    log->has_new_setting = false;
    ARRAY_FOREACH (const Labelled, setting, log->settings)
        set_cell(log, *setting, true);
    if (log->heading)
        set_cell(log, (Labelled){"section", log->heading}, true);
}

/* A line such as "Run 2" only counts the rows, and leaves the heading above it in force. */
static void note_heading(Log *log, const char *line) {
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(line), "#*=", ' '));
    if (!counts_runs(bare))
        log->heading = text_shorten(intern(bare + strspn(bare, "- ")), 120);
}

/* A word or two, or a whole number. Only a parameter or a status may occur just once. */
static bool may_be_setting(const Log *log, Labelled pair) {
    Header header = header_parse(pair.label);
    CellNumber number;
    if (strpbrk(pair.value, "=:"))
        return false;
    if (header_names_parameter(&header) ||
        text_is_one_of(header.words, "status|verification|validation|correct|success"))
        return true;
    return count_of(log->counts, pair.label) > 1 &&
           (!cell_is_number(pair.value, &number) || number.value == floor(number.value));
}

static void note_setting(Log *log, Labelled pair) {
    if (!may_be_setting(log, pair))
        return;
    ARRAY_FOREACH (Labelled, known, log->settings) {
        if (known->label == pair.label) {
            log->has_new_setting |= known->value != pair.value;
            known->value = pair.value;
            return;
        }
    }
    /* One that first comes after a measure, and once for each row, belongs to the row above. */
    if (cells_length(log->cells) && count_of(log->counts, pair.label) == log->rows)
        set_cell(log, pair, true);
    else if (log->settings->len < MOST_LABELS)
        array_push(log->settings, &pair);
}

static void read_line(Log *log, const char *line, long number) {
    g_autoptr(GArray) pairs = pairs_in_line(line);
    Labelled pair = split_label(line);
    if (pairs->len) {
        start_row(log, number);
        ARRAY_FOREACH (const Labelled, each, pairs)
            set_cell(log, *each, false);
        log->has_new_setting = true; /* the row is complete */
    } else if (g_hash_table_contains(log->measures, pair.label)) {
        if (!cells_length(log->cells) || log->has_new_setting ||
            g_hash_table_contains(log->in_row, pair.label))
            start_row(log, number);
        g_hash_table_add(log->in_row, (gpointer)pair.label);
        set_cell(log, pair, false);
    } else if (pair.label) {
        note_setting(log, pair);
    } else if (log->rows > 1 && strpbrk(line, G_CSET_a_2_z G_CSET_A_2_Z)) {
        note_heading(log, line);
    }
}

Cells *tabular_read_log(Source *source) {
    g_auto(GStrv) lines = g_strsplit(source_head(source), "\n", -1);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) measures = g_hash_table_new(NULL, NULL);
    unsigned rows = 0;
    for (char **line = lines; *line; line++) {
        if (strlen(g_strstrip(*line)) > LONGEST_LINE || !g_utf8_validate(*line, -1, NULL))
            **line = '\0';
        g_autoptr(GArray) pairs = pairs_in_line(*line);
        Labelled pair = split_label(*line);
        unsigned count = pair.label ? count_up(counts, (gpointer)pair.label) : 0;
        if (!pairs->len && pair.label && is_measured(pair))
            g_hash_table_add(measures, (gpointer)pair.label);
        if (pairs->len)
            rows++;
        else if (g_hash_table_contains(measures, pair.label))
            rows = MAX(rows, count);
    }
    if (!rows)
        return NULL;
    g_autoptr(GArray) settings = array_new(Labelled);
    g_autoptr(GHashTable) in_row = g_hash_table_new(NULL, NULL);
    Log log = {.cells = cells_new(source, LOG_FORM),
               .settings = settings,
               .in_row = in_row,
               .measures = measures,
               .counts = counts,
               .rows = rows};
    log.cells->is_gathered = true;
    for (long i = 0; lines[i]; i++)
        read_line(&log, lines[i], i + 1);
    CellColumn *section = g_hash_table_lookup(log.cells->columns_by_header, "section");
    if (section && section->is_context && section->texts->len == 2 && cells_code(section, 0))
        cells_fill(log.cells, section, ""); /* it tells nothing apart */
    cells_settle_decimal_mark(log.cells);
    return log.cells;
}
