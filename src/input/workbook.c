#include "input/workbook.h"

#include "base/array.h"
#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/archive_reader.h"
#include "input/options.h"
#include "input/xml.h"

#include <string.h>

enum { MOST_COLUMNS = 16384, MOST_ROWS = 1 << 20, SECONDS_A_DAY = 86400 };

/* From the start of each of the two calendars to 1970. */
enum { DAYS_FROM_1900 = 25569, DAYS_FROM_1904 = 24107 };

typedef enum { SHOWN_PLAIN, SHOWN_PERCENT, SHOWN_DATE, SHOWN_CLOCK } Shown;

typedef struct {
    const char *name, *relation;
} SheetName;

typedef struct {
    Source *source;
    GHashTable *parts;   /* the XML of each, by its path in the archive */
    GHashTable *targets; /* the paths of parts, by their relations' ids */
    GArray *sheets;      /* SheetName */
    GPtrArray *strings;  /* the shared ones */
    GHashTable *formats; /* the Shown of the file's own number formats, by their interned ids */
    GArray *styles;      /* Shown */
    int days_to_1970;
    GStringChunk *storage;

    /* While a part is parsed. */
    GString *text;
    bool is_in_text, is_in_phonetics, is_in_styles;
    GArray *cells;
    SheetCell cell;
    const char *type;
    double style;
} Workbook;

bool is_workbook(const Source *source) {
    return source_has_extension(source, "xlsx|xlsm");
}

/* ---- Parts ---- */

static bool load_parts(Workbook *book) {
    Source *source = book->source;
    double limit = input_limit_bytes(source->settings, "inputs.max_document_mib"), total = 0;
    g_autoptr(GString) zip = source_read_bytes(source);
    if (!zip)
        return false;
    g_autoptr(ArchiveReader) archive = archive_reader_open_zip(zip, source->settings);
    for (ArchiveEntry entry; total <= limit && archive_reader_next(archive, &entry);) {
        if (!g_str_has_prefix(entry.name, "xl/") ||
            (!g_str_has_suffix(entry.name, ".xml") && !g_str_has_suffix(entry.name, ".rels")))
            continue;
        GString *xml = g_string_new(NULL);
        char chunk[1 << 14];
        for (size_t length;
             total <= limit && (length = archive_reader_read(archive, chunk, sizeof chunk));) {
            g_string_append_len(xml, chunk, (gssize)length);
            total += (double)length;
        }
        g_hash_table_insert(book->parts, g_strdup(entry.name), g_string_free(xml, FALSE));
    }
    if (total > limit)
        source_error(source, 0, "limit",
                     "the sheets are larger than inputs.max_document_mib allows")
            ->hint = LIMIT_HINT;
    else if (archive_reader_fault(archive))
        source_error(source, 0, "unreadable", "%s", archive_reader_fault(archive));
    return !source->failed;
}

/* A part that the file lacks is empty. */
static void parse_part(Workbook *book, const char *path, const XmlHandler *handler) {
    const char *xml = path ? g_hash_table_lookup(book->parts, path) : NULL;
    if (!xml || book->source->failed)
        return;
    g_autoptr(Source) part = source_open_text(book->source, xml);
    xml_read(part, handler, book);
    book->source->failed |= part->failed;
}

static void open_index(const XmlElement *element, void *data) {
    Workbook *book = data;
    const char *name = xml_name(element), *target = xml_text(element, "Target");
    const char *state = xml_text(element, "state");
    if (text_equal(name, "sheet") && (!state || text_equal(state, "visible")))
        array_push(book->sheets, &(SheetName){xml_text(element, "name"), xml_text(element, "id")});
    else if (text_equal(name, "workbookPr") &&
             text_is_one_of(xml_text(element, "date1904"), "1|true"))
        book->days_to_1970 = DAYS_FROM_1904;
    else if (text_equal(name, "Relationship") && target)
        g_hash_table_insert(
            book->targets, (gpointer)xml_text(element, "Id"),
            (gpointer)(*target == '/' ? target + 1 : intern_printf("xl/%s", target)));
}

/* ---- Number formats ---- */

/* Text in quotes, after a backslash or in brackets, as in [Red], says nothing. */
static Shown shown_by_code(const char *code) {
    g_autoptr(GString) marks = g_string_new(NULL);
    for (const char *at = code; at && *at; at++) {
        bool is_elapsed_time = *at == '[' && at[1] && strchr("hms", at[1]);
        if (*at == '"' || (*at == '[' && !is_elapsed_time))
            at = strchr(at + 1, *at == '"' ? '"' : ']');
        else if (*at == '\\' && at[1])
            at++;
        else
            g_string_append_c(marks, g_ascii_tolower(*at));
        if (!at)
            break;
    }
    if (strpbrk(marks->str, "yd"))
        return SHOWN_DATE;
    if (strpbrk(marks->str, "hs"))
        return SHOWN_CLOCK;
    return strchr(marks->str, '%') ? SHOWN_PERCENT : SHOWN_PLAIN;
}

/* The built-in formats are those of ECMA-376, part 1, 18.8.30. */
static Shown shown_by_id(const Workbook *book, const char *id) {
    if (g_hash_table_contains(book->formats, id))
        return count_of(book->formats, id);
    if (text_is_one_of(id, "9|10"))
        return SHOWN_PERCENT;
    if (text_is_one_of(id, "14|15|16|17|22"))
        return SHOWN_DATE;
    return text_is_one_of(id, "18|19|20|21|45|46|47") ? SHOWN_CLOCK : SHOWN_PLAIN;
}

static void open_style(const XmlElement *element, void *data) {
    Workbook *book = data;
    const char *name = xml_name(element), *id = xml_text(element, "numFmtId");
    if (text_equal(name, "numFmt"))
        g_hash_table_insert(book->formats, (gpointer)id,
                            GUINT_TO_POINTER(shown_by_code(xml_text(element, "formatCode"))));
    else if (text_equal(name, "cellXfs"))
        book->is_in_styles = true;
    else if (text_equal(name, "xf") && book->is_in_styles)
        array_push(book->styles, &(Shown){shown_by_id(book, id)});
}

static void close_style(const char *name, void *data) {
    ((Workbook *)data)->is_in_styles &= !text_equal(name, "cellXfs");
}

/* A spreadsheet shows 15 digits; the file has 17, as in 0.28699999999999998. */
static void append_number(GString *text, double number) {
    char digits[NUMBER_TEXT_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", number);
    g_string_append(text, number_write(number_parse(digits), digits));
}

/* Writes the number as its style shows it. Dates and times are kept in days. */
static void write_number(const Workbook *book, double number, GString *text) {
    bool has_style = book->style >= 0 && book->style < book->styles->len;
    Shown shown =
        has_style ? g_array_index(book->styles, Shown, (unsigned)book->style) : SHOWN_PLAIN;
    double seconds = round(number * SECONDS_A_DAY * 1000) / 1000;
    double date = round(seconds) - (double)book->days_to_1970 * SECONDS_A_DAY;
    g_string_truncate(text, 0);
    if (shown == SHOWN_DATE && date >= 0 && date <= LATEST_DATE) {
        bool is_day = number == floor(number);
        g_string_append(text, is_day ? date_day_text((gint64)date) : date_iso_text((gint64)date));
    } else if (shown == SHOWN_CLOCK && seconds >= 0 && seconds < 1e9) {
        long minutes = (long)seconds / 60;
        double rest = round((seconds - 60 * (double)minutes) * 1000) / 1000;
        g_string_printf(text, "%ld:%02ld:%s", minutes / 60, minutes % 60, rest < 10 ? "0" : "");
        append_number(text, rest);
    } else if (shown == SHOWN_PERCENT && fabs(number) < NUMBER_LIMIT) {
        append_number(text, 100 * number);
        g_string_append_c(text, '%');
    } else {
        append_number(text, fmax(-NUMBER_LIMIT, fmin(number, NUMBER_LIMIT)));
    }
}

/* ---- Strings and cells ---- */

/* "AB12" is in column 28. A cell without a reference follows the one before. */
static unsigned column_of(const char *reference, unsigned previous) {
    unsigned column = 0;
    for (; reference && g_ascii_isupper(*reference) && column <= MOST_COLUMNS; reference++)
        column = 26 * column + (unsigned)(*reference - 'A' + 1);
    return column ? column : previous + 1;
}

static void open_content(const XmlElement *element, void *data) {
    Workbook *book = data;
    const char *name = xml_name(element);
    if (text_equal(name, "row")) {
        double row = xml_number(element, "r");
        book->cell.row = row >= 1 && row <= MOST_ROWS ? (unsigned)row : book->cell.row + 1;
        book->cell.column = 0;
    } else if (text_equal(name, "c")) {
        book->cell.column = column_of(xml_text(element, "r"), book->cell.column);
        book->type = xml_text(element, "t");
        book->style = xml_number(element, "s");
    }
    if (text_is_one_of(name, "c|si"))
        g_string_truncate(book->text, 0);
    book->is_in_phonetics |= text_equal(name, "rPh");
    book->is_in_text = text_is_one_of(name, "v|t") && !book->is_in_phonetics;
}

static void add_content(const char *text, size_t length, void *data) {
    Workbook *book = data;
    if (book->is_in_text)
        g_string_append_len(book->text, text, (gssize)length);
}

/* On one line, and without spaces around it. */
static char *keep_text(Workbook *book) {
    g_string_replace(book->text, "\u00a0", " ", 0);
    char *text = g_strstrip(g_strdelimit(book->text->str, "\r\n\t", ' '));
    return g_string_chunk_insert(book->storage, text);
}

static void close_cell(Workbook *book) {
    SheetCell cell = book->cell;
    double number = number_parse(book->text->str);
    cell.is_number = has_value(number) && (!book->type || text_equal(book->type, "n"));
    if (cell.is_number)
        write_number(book, number, book->text);
    if (text_equal(book->type, "s"))
        cell.text =
            number >= 0 && number < book->strings->len ? book->strings->pdata[(size_t)number] : "";
    else if (text_equal(book->type, "b"))
        cell.text = number == 0 ? "false" : "true";
    else if (text_equal(book->type, "e"))
        cell.text = "#N/A";
    else
        cell.text = keep_text(book);
    if (*cell.text && book->cells && cell.column <= MOST_COLUMNS)
        array_push(book->cells, &cell);
}

static void close_content(const char *name, void *data) {
    Workbook *book = data;
    book->is_in_text = false;
    book->is_in_phonetics &= !text_equal(name, "rPh");
    if (text_equal(name, "si"))
        g_ptr_array_add(book->strings, keep_text(book));
    else if (text_equal(name, "c"))
        close_cell(book);
}

static void read_sheets(Workbook *book, SheetHandler *handler, void *data) {
    static const XmlHandler index = {open_index, close_style};
    static const XmlHandler styles = {open_style, close_style};
    static const XmlHandler content = {open_content, close_content, add_content};
    parse_part(book, "xl/workbook.xml", &index);
    parse_part(book, "xl/_rels/workbook.xml.rels", &index);
    parse_part(book, "xl/styles.xml", &styles);
    parse_part(book, "xl/sharedStrings.xml", &content);
    ARRAY_FOREACH (const SheetName, sheet, book->sheets) {
        g_autoptr(GArray) cells = array_new(SheetCell);
        book->cells = cells;
        book->cell = (SheetCell){0};
        const char *path = g_hash_table_lookup(book->targets, sheet->relation);
        parse_part(book, path, &content);
        if (path)
            g_hash_table_remove(book->parts, path);
        if (!book->source->failed)
            handler(sheet->name ? sheet->name : "", cells, data);
        book->cells = NULL;
    }
}

bool workbook_read(Source *source, SheetHandler *handler, void *data) {
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) formats = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) sheets = array_new(SheetName);
    g_autoptr(GArray) styles = array_new(Shown);
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    g_autoptr(GStringChunk) storage = g_string_chunk_new(4096);
    g_autoptr(GString) text = g_string_new(NULL);
    Workbook book = {.source = source,
                     .parts = parts,
                     .targets = targets,
                     .sheets = sheets,
                     .strings = strings,
                     .formats = formats,
                     .styles = styles,
                     .days_to_1970 = DAYS_FROM_1900,
                     .storage = storage,
                     .text = text};
    if (load_parts(&book))
        read_sheets(&book, handler, data);
    return !source->failed;
}
