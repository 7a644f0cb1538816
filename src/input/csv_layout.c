#include "input/csv_layout.h"

#include "base/number.h"
#include "input/csv_header.h"
#include "input/csv_split.h"
#include "input/decimal_mark.h"

#include <string.h>

enum { MOST_LINES_BEFORE_HEADER = 60, SAMPLE_ROWS = 200 };

/* A quick test, so that most files and most lines need not be split. */
static bool mentions_all(const char *folded, const char *const *required) {
    for (; *required; required++) {
        g_autofree char *pattern = csv_fold(*required, strlen(*required));
        g_auto(GStrv) names = g_strsplit(pattern, "|", -1);
        char **name = names;
        while (*name && !strstr(folded, g_strdelimit(*name, "*", '\0')))
            name++;
        if (!*name)
            return false;
    }
    return true;
}

static const char *folded_head(Source *source) {
    if (!source->folded_head) {
        const char *head = source_head(source), *end = head;
        for (int i = 0; i < MOST_LINES_BEFORE_HEADER && *end; i++)
            end = strchrnul(end + 1, '\n');
        source->folded_head = csv_fold(head, end - head);
    }
    return source->folded_head;
}

typedef struct {
    int points, commas; /* cells that can be read with only that decimal mark */
    bool lone_comma;    /* a cell such as 1,234 */
    bool commas_group;  /* a cell such as 1,234.5 */
} MarkCounts;

static void count_mark(MarkCounts *counts, const char *cell) {
    char mark = decimal_mark_required(cell);
    counts->points += mark == '.';
    counts->commas += mark == ',';
    if (mark != ',' && strchr(cell, ',')) {
        counts->commas_group |= mark == '.';
        counts->lone_comma |= !mark && has_value(number_parse_grouped(cell, ','));
    }
}

/* A column of versions or dates can look like numbers, so only a clear majority settles it. And
 * semicolons go with decimal commas, so there a point elsewhere does not make 1,234 a thousand. */
static char prevailing_mark(MarkCounts counts, char delimiter) {
    enum { CLEAR_MAJORITY = 8 };
    if (counts.commas > CLEAR_MAJORITY * counts.points)
        return ',';
    bool doubtful = delimiter == ';' && counts.lone_comma && !counts.commas_group;
    return counts.points > CLEAR_MAJORITY * counts.commas && !doubtful ? '.' : '\0';
}

/* Counts of the widths of a table's first rows. */
typedef struct {
    int rows;
    int as_header;      /* rows as wide as the header */
    size_t other_width; /* the commonest width that differs from it only in trailing separators */
    int other_lead;     /* how many more rows have that width than have another such */
} WidthCounts;

static void count_width(WidthCounts *counts, const GPtrArray *fields, const GPtrArray *headers) {
    size_t named = csv_filled_width(headers);
    counts->rows++;
    if (fields->len == headers->len) {
        counts->as_header++;
    } else if (csv_filled_width(fields) <= named && fields->len >= named) {
        if (counts->other_lead == 0)
            counts->other_width = fields->len;
        counts->other_lead += fields->len == counts->other_width ? 1 : -1;
    }
}

/* Sets the layout's width and decimal mark from the first rows. Some programs end each row, or only
 * the header, with a separator, so the commonest width is taken. Returns whether most rows have
 * that width, which tells a table from other text. */
static bool sample_rows(const char *text, const GPtrArray *headers, CsvLayout *layout) {
    g_autoptr(CsvSplitter) splitter = csv_splitter_new(layout->delimiter);
    MarkCounts marks = {0};
    WidthCounts widths = {0};
    for (int i = 0; i < SAMPLE_ROWS && *text; i++) {
        const char *end = strchrnul(text, '\n');
        g_autofree char *line = g_strndup(text, end - text);
        text = *end ? end + 1 : end;
        GPtrArray *fields = csv_split_line(splitter, line);
        size_t filled = fields ? csv_filled_width(fields) : 0;
        if (!filled)
            continue;
        if (widths.as_header && csv_is_header(fields, headers, false))
            break;
        bool may_be_cut = !*end && widths.rows > 0;
        size_t whole_fields = may_be_cut ? filled - 1 : filled;
        for (size_t f = 0; f < whole_fields; f++)
            count_mark(&marks, fields->pdata[f]);
        if (!may_be_cut)
            count_width(&widths, fields, headers);
    }
    layout->width = widths.other_lead > widths.as_header ? widths.other_width : headers->len;
    layout->decimal_mark = prevailing_mark(marks, layout->delimiter);
    return widths.rows < 4 || 2 * MAX(widths.as_header, widths.other_lead) >= widths.rows;
}

/* The delimiter that occurs most often in the line comes first. */
static const char *likely_delimiters(const char *line) {
    int commas = 0, semicolons = 0, tabs = 0;
    for (const char *at = line; *at; at++) {
        commas += *at == ',';
        semicolons += *at == ';';
        tabs += *at == '\t';
    }
    /* As psql and sqlite3 write it. Markdown has spaces around its bars, or starts with one. */
    if (!commas && !semicolons && !tabs && *line != '|' && strchr(line, '|') && !strstr(line, " |"))
        return "|";
    if (tabs && tabs >= commas && tabs >= semicolons)
        return "\t,;";
    return semicolons && semicolons >= commas ? ";,\t" : ",;\t";
}

/* Whether the line is the header of a table; `rest` is the text after it. */
static bool try_header(const char *line, const char *rest, CsvHeaderTest *is_header,
                       const void *data, CsvLayout *layout) {
    for (const char *delimiter = likely_delimiters(line); *delimiter; delimiter++) {
        layout->delimiter = *delimiter;
        g_autoptr(CsvSplitter) splitter = csv_splitter_new(*delimiter);
        g_autofree char *copy = g_strdup(line);
        GPtrArray *headers = csv_split_line(splitter, copy);
        bool is_unsplit = headers && headers->len == 1 && strpbrk(line, ",;\t");
        if (headers && !is_unsplit && is_header(headers, data) &&
            (sample_rows(rest, headers, layout) || layout->header_line == 1))
            return true;
    }
    return false;
}

/* Only lines that mention the `required` columns are tried. */
static bool find_header(const Source *source, const char *const *required, CsvHeaderTest *is_header,
                        const void *data, CsvLayout *layout) {
    const char *start = source_head(source);
    for (long number = 1; number <= MOST_LINES_BEFORE_HEADER && *start; number++) {
        const char *end = strchrnul(start, '\n'), *rest = end + (*end != '\0');
        g_autofree char *line = g_strndup(start, end - start);
        g_autofree char *folded = csv_fold(start, end - start);
        *layout = (CsvLayout){.header_line = number};
        if (mentions_all(folded, required) && try_header(line, rest, is_header, data, layout))
            return true;
        start = rest;
    }
    return false;
}

static bool has_required_columns(const GPtrArray *fields, const void *required) {
    return csv_has_columns(fields, required);
}

bool csv_find_layout(Source *source, const char *const *required, CsvLayout *layout) {
    return mentions_all(folded_head(source), required) &&
           find_header(source, required, has_required_columns, required, layout);
}

bool csv_find_header(const Source *source, CsvHeaderTest *is_header, const void *data,
                     CsvLayout *layout) {
    return find_header(source, (const char *const[]){NULL}, is_header, data, layout);
}

static bool has_same_width(const GPtrArray *fields, const void *names) {
    return csv_filled_width(fields) == ((const GPtrArray *)names)->len;
}

bool csv_find_bare_layout(const Source *source, const GPtrArray *names, CsvLayout *layout) {
    if (!csv_find_header(source, has_same_width, names, layout))
        return false;
    layout->header_line = 0;
    sample_rows(source_head(source), names, layout);
    return true;
}
