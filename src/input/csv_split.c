#include "input/csv_split.h"

#include "base/array.h"

#include <csv.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LARGE_FILE_SIZE = 1 << 20, LONG_LINE = 64 };

struct CsvSplitter {
    size_t bytes_seen; /* up to LARGE_FILE_SIZE */
    char delimiter;
    struct csv_parser parser;
    GString *text;  /* libcsv's fields, each ended by NUL */
    GArray *starts; /* size_t offsets into `text` */
    bool row_ended;
    size_t pending; /* bytes of an unfinished row */
    GPtrArray *fields;
};

static int is_plain_space(unsigned char c) {
    return c == ' ';
}

CsvSplitter *csv_splitter_new(char delimiter) {
    CsvSplitter *splitter = g_new0(CsvSplitter, 1);
    splitter->delimiter = delimiter;
    csv_init(&splitter->parser, CSV_REPALL_NL);
    csv_set_delim(&splitter->parser, (unsigned char)delimiter);
    csv_set_space_func(&splitter->parser, is_plain_space);
    csv_set_blk_size(&splitter->parser, 1 << 16);
    splitter->text = g_string_new(NULL);
    splitter->starts = array_new(size_t);
    splitter->fields = g_ptr_array_new();
    return splitter;
}

void csv_splitter_free(CsvSplitter *splitter) {
    if (!splitter)
        return;
    csv_free(&splitter->parser);
    g_string_free(splitter->text, TRUE);
    g_array_unref(splitter->starts);
    g_ptr_array_unref(splitter->fields);
    g_free(splitter);
}

static inline char *trim(char *start, char *end) {
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return start;
}

/* As strchrnul. Most fields are short, so the first 16 bytes are searched inline, eight at a time.
 */
static inline char *find_end(char *start, const char *line_end, char mark) {
    const guint64 ones = 0x0101010101010101U;
    for (int tries = 0; tries < 2 && start + sizeof ones <= line_end; tries++) {
        guint64 word;
        memcpy(&word, start, sizeof word);
        word = GUINT64_FROM_LE(word) ^ (ones * (guchar)mark);
        guint64 zero_bytes = (word - ones) & ~word & (ones << 7);
        if (zero_bytes)
            return start + __builtin_ctzll(zero_bytes) / 8;
        start += sizeof word;
    }
    return strchrnul(start, mark);
}

static void on_field(void *field, size_t length, void *data) {
    CsvSplitter *splitter = data;
    array_push(splitter->starts, &splitter->text->len);
    g_string_append_len(splitter->text, length ? field : "", (gssize)length);
    g_string_append_c(splitter->text, '\0');
}

static void on_row_end(int terminator, void *data) {
    ((CsvSplitter *)data)->row_ended = true;
}

static GPtrArray *split_by_libcsv(CsvSplitter *splitter, const char *line) {
    if (!splitter->pending) {
        g_string_truncate(splitter->text, 0);
        g_array_set_size(splitter->starts, 0);
    }
    size_t length = strlen(line);
    splitter->row_ended = false;
    csv_parse(&splitter->parser, line, length, on_field, on_row_end, splitter);
    csv_parse(&splitter->parser, "\n", 1, on_field, on_row_end, splitter);
    splitter->pending = splitter->row_ended ? 0 : splitter->pending + length + 1;
    if (!splitter->row_ended)
        return NULL;
    if (splitter->starts->len == 0)
        on_field(NULL, 0, splitter);
    g_ptr_array_set_size(splitter->fields, 0);
    ARRAY_FOREACH (const size_t, start, splitter->starts) {
        char *field = splitter->text->str + *start;
        g_ptr_array_add(splitter->fields, trim(field, field + strlen(field)));
    }
    return splitter->fields;
}

/* Whether every quote opens or closes a whole field, so that none needs unescaping. */
static bool has_only_simple_quotes(const char *line, char delimiter) {
    for (const char *open = line; (open = strchr(open, '"'));) {
        const char *close = strchr(open + 1, '"');
        if (!close || (open > line && open[-1] != delimiter) || (close[1] && close[1] != delimiter))
            return false;
        open = close + 1;
    }
    return true;
}

#ifdef __SSE2__
/* Splits 16 bytes at a time, for as long as no quote or blank touches a delimiter. Returns where
 * the first field that it has not taken begins. */
static char *split_plain_fields(CsvSplitter *splitter, char *line, const char *line_end,
                                unsigned *count) {
    enum { BLOCK = sizeof(__m128i) };
    GPtrArray *fields = splitter->fields;
    const __m128i delimiters = _mm_set1_epi8(splitter->delimiter), quotes = _mm_set1_epi8('"');
    unsigned after_end = 1, after_blank = 0, taken = 0;
    for (char *block = line; line_end - block >= BLOCK; block += BLOCK) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)block);
        __m128i is_end = _mm_cmpeq_epi8(bytes, delimiters);
        unsigned ends = (unsigned)_mm_movemask_epi8(is_end);
        /* Tabs, spaces and quotes are among the bytes up to a quote. */
        unsigned blanks =
            (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(bytes, quotes), bytes)) & ~ends;
        if ((blanks & (ends << 1 | after_end)) | (ends & (blanks << 1 | after_blank)))
            break;
        after_end = ends >> (BLOCK - 1);
        after_blank = blanks >> (BLOCK - 1);
        if (!ends)
            continue;
        if (taken + BLOCK > fields->len)
            g_ptr_array_set_size(fields, (gint)(taken + BLOCK));
        _mm_storeu_si128((__m128i *)block, _mm_andnot_si128(is_end, bytes));
        for (gpointer *field = fields->pdata; ends; ends &= ends - 1) {
            field[taken++] = line;
            line = block + __builtin_ctz(ends) + 1;
        }
    }
    *count = taken;
    return line;
}
#endif

GPtrArray *csv_split_line_fast(CsvSplitter *splitter, char *line) {
    if (splitter->pending || !has_only_simple_quotes(line, splitter->delimiter))
        return split_by_libcsv(splitter, line);
    /* Rows tend to be equally wide, so the array is written in place and seldom resized. */
    GPtrArray *fields = splitter->fields;
    const char delimiter = splitter->delimiter;
    const char *line_end = line + strlen(line);
    unsigned count = 0;
#ifdef __SSE2__
    if (line_end - line >= LONG_LINE)
        line = split_plain_fields(splitter, line, line_end, &count);
#endif
    for (; line <= line_end; line++) {
        if (count == fields->len)
            g_ptr_array_add(fields, NULL);
        if (*line == delimiter) {
            fields->pdata[count++] = (char *)line_end; /* an empty text */
            continue;
        }
        bool quoted = *line == '"';
        char *start = line + quoted, *end = find_end(start, line_end, quoted ? '"' : delimiter);
        line = end + quoted;
        fields->pdata[count++] = trim(start, end);
    }
    g_ptr_array_set_size(fields, (gint)count);
    return fields;
}

GPtrArray *csv_split_line(CsvSplitter *splitter, char *line) {
    if (splitter->bytes_seen >= LARGE_FILE_SIZE)
        return csv_split_line_fast(splitter, line);
    splitter->bytes_seen += strlen(line) + 1;
    return split_by_libcsv(splitter, line);
}

size_t csv_splitter_pending(const CsvSplitter *splitter) {
    return splitter->pending;
}
