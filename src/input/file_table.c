#include "input/file_table.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/tabular.h"
#include "table/header.h"

#include <string.h>

enum { CELLS_TO_JUDGE_BY = 200, EXACT_DIGITS = 15 };

/* A column of the file, while it is typed. */
typedef struct {
    CellColumn *cells;
    Header header;
    bool is_value; /* the entry takes values from it */
    TypedColumn *typed;
} Typing;

/* ---- Types ---- */

static bool is_measured(const Typing *column) {
    return column->is_value || column->header.is_measure ||
           text_is_one_of(column->header.words, "value|metric value|score|val|median|mean|avg");
}

/* A column of nothing but "128,256" and the like may list shapes, where the point is the decimal
 * mark. A number without a comma, or a group such as ",096", shows that it does not. */
static bool may_list_shapes(const Cells *cells, const CellColumn *column) {
    for (unsigned code = 1; code < column->texts->len; code++)
        if (!strchr(column->texts->pdata[code], ',') || strstr(column->texts->pdata[code], ",0"))
            return false;
    return cells->decimal.mark != ',';
}

/* In JSON, a measure may have a list of samples in place of a number. */
static bool lists_samples(const Cells *cells, const Typing *column, const char *text) {
    return cells->is_gathered && column->header.is_measure && *text == '[' &&
           g_ascii_isdigit(text[1]);
}

/* Times of day are no numbers. A measure whose every run failed still holds them. */
static bool holds_numbers(const Cells *cells, const Typing *column) {
    if (column->is_value || column->cells->plain)
        return true;
    const GPtrArray *texts = column->cells->texts;
    bool may_be_clock =
        header_has_word(column->header.words, "elapsed|duration|runtime|wall|walltime|real");
    unsigned numbers = 0, words = 0;
    for (unsigned code = 1; code < MIN(texts->len, CELLS_TO_JUDGE_BY); code++) {
        const char *text = texts->pdata[code];
        CellNumber number;
        if (lists_samples(cells, column, text) ||
            (cell_is_number(text, &number) &&
             (may_be_clock || !text_equal(number.unit, CLOCK_UNIT))))
            numbers++;
        else if (!csv_spells_missing(text) && !csv_spells_failure(text))
            words++;
    }
    if (is_measured(column))
        return numbers >= words;
    return numbers > 0 && numbers >= words && !may_list_shapes(cells, column->cells);
}

/* ---- Spellings ---- */

/* NULL where the number says it all, or is written in a local notation such as "4.096" or "0,5", so
 * that names do not depend on how the file was saved. */
static const char *spelling_of(const char *text, CellNumber number) {
    if (!has_value(number.value) || number.unit || has_value(number.error))
        return text;
    char plain[NUMBER_TEXT_SIZE];
    bool is_local = number.value != number_parse(text);
    return is_local || strcmp(text, number_write(number.value, plain)) == 0 ? NULL : text;
}

/* "011" beside "11", 3.10 beside 3.1, or any two spellings in a column of versions. */
static bool are_names_like_numbers(const Typing *column, const char *first, const char *second) {
    const char *longer = strlen(first) > strlen(second) ? first : second;
    const char *point = strchr(longer, '.');
    bool is_version = point && *longer != '0' && strlen(point) == strlen(".10") && point[1] != '0';
    return is_version || (longer[0] == '0' && g_ascii_isdigit(longer[1])) ||
           strlen(longer) > EXACT_DIGITS + 1 ||
           header_has_word(column->header.words, "version|ver|v|release|python|tag");
}

/* For each code, that of the first cell with the same number. NULL if such cells are different
 * names. The caller frees the result. */
static unsigned *first_spellings(const Cells *cells, const Typing *column,
                                 const CellNumber *numbers) {
    const GPtrArray *texts = column->cells->texts;
    g_autofree unsigned *firsts = g_new0(unsigned, texts->len);
    g_autoptr(GHashTable) by_value = g_hash_table_new(number_hash, g_double_equal);
    unsigned merged = 0;
    for (unsigned code = 0; code < texts->len; code++) {
        firsts[code] = code;
        if (!has_value(numbers[code].value) || numbers[code].unit || has_value(numbers[code].error))
            continue;
        unsigned first = count_of(by_value, &numbers[code].value);
        if (!first) {
            g_hash_table_insert(by_value, (gpointer)&numbers[code].value, GUINT_TO_POINTER(code));
            continue;
        }
        if (!is_measured(column) &&
            are_names_like_numbers(column, texts->pdata[first], texts->pdata[code]))
            return NULL;
        firsts[code] = first;
        if (!is_measured(column) && numbers[code].value != floor(numbers[code].value))
            merged = code;
    }
    if (merged)
        diag_note(cells->source->diagnostics, "equal-numbers", (Place){cells->source->path, 0},
                  "%s and %s in the column %s count as one value",
                  (const char *)texts->pdata[firsts[merged]], (const char *)texts->pdata[merged],
                  text_shorten(column->cells->header, 40));
    return g_steal_pointer(&firsts);
}

/* ---- Columns ---- */

static void fill_texts(TypedColumn *typed, CellColumn *cells, const CellNumber *numbers,
                       const unsigned *firsts) {
    g_autofree unsigned *own_codes = g_new0(unsigned, cells->texts->len);
    for (unsigned code = 1; code < cells->texts->len; code++) {
        unsigned first = firsts ? firsts[code] : code;
        const char *text = cells->texts->pdata[first];
        bool is_among_many = cells->plain && has_value(number_parse(text));
        if (!is_among_many)
            own_codes[code] =
                typed_code_for(typed, firsts ? spelling_of(text, numbers[first]) : text);
    }
    if (!typed->texts)
        return;
    g_array_set_size(cells->codes, typed->length + 1);
    typed->codes = g_array_steal(cells->codes, NULL);
    for (size_t row = 0; row < typed->length; row++)
        typed->codes[row] = own_codes[typed->codes[row]];
}

static void fill_numbers(TypedColumn *typed, CellColumn *cells, const CellNumber *numbers) {
    if (cells->plain) {
        while (cells->plain->len <= typed->length)
            array_push(cells->plain, &(double){NAN});
        typed->numbers = g_array_steal(cells->plain, NULL);
    }
    const char *seconds = intern("s");
    for (size_t row = 0; row < cells->codes->len; row++) {
        CellNumber number = numbers[cells_code(cells, row)];
        if (!has_value(number.value))
            continue;
        typed_set_number(typed, row, number.value);
        if (number.unit)
            typed_set_unit(typed, row, text_equal(number.unit, CLOCK_UNIT) ? seconds : number.unit);
        if (has_value(number.error))
            typed_set_error(typed, row, number.error);
    }
}

static void type_column(Cells *cells, Typing *column, bool is_described_in_full) {
    bool is_numeric = holds_numbers(cells, column);
    /* A doubtful decimal mark is reported only for numbers that may be used. */
    const CellNumber *numbers = is_numeric && (column->is_value || !is_described_in_full)
                                    ? cells_numbers(cells, column->cells)
                                    : cells_numbers_unchecked(cells, column->cells);
    g_autofree unsigned *firsts = is_numeric ? first_spellings(cells, column, numbers) : NULL;
    bool is_measure = column->is_value || (column->header.is_measure && !column->cells->is_context);
    Column about = {.id = column->cells->header,
                    .type = firsts || column->cells->plain ? COLUMN_NUMBER : COLUMN_TEXT,
                    .role = is_numeric && is_measure ? ROLE_MEASURE : ROLE_NOTE,
                    .title = column->header.label,
                    .unit = intern(column->header.unit.symbol),
                    .better = column->header.better};
    column->typed = typed_column_new(about, cells_length(cells));
    column->typed->is_from_path = column->cells->from_path;
    fill_numbers(column->typed, column->cells, numbers);
    fill_texts(column->typed, column->cells, numbers, firsts);
    cells_release(column->cells);
}

FileTable *file_table_read(Source *source, const Value *entry, CsvHeaderTest *is_header,
                           const void *data) {
    g_autoptr(Cells) cells = tabular_read(source, entry, is_header, data);
    if (!cells)
        return NULL;
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) measured =
        tabular_entry_measured(entry, "value|median|mean|sd|error|min|max");
    POINTERS_FOREACH (const char, header, measured)
        g_hash_table_add(values, cells_find(cells, header));
    g_autoptr(GArray) columns = array_new(Typing);
    POINTERS_FOREACH (CellColumn, column, cells->columns)
        array_push(columns, &(Typing){column, header_parse(column->header),
                                      g_hash_table_contains(values, column)});
    /* Measures come first, so that a column of versions does not settle their decimal mark. */
    bool is_described_in_full = value_get(entry, "title") != NULL;
    ARRAY_FOREACH (Typing, column, columns)
        if (is_measured(column))
            type_column(cells, column, is_described_in_full);
    FileTable *file = g_new(FileTable, 1);
    *file = (FileTable){.source = source,
                        .form = cells->form,
                        .table = typed_table_new(source->path, cells_length(cells)),
                        .lines = g_array_ref(cells->lines),
                        .is_gathered = cells->is_gathered,
                        .context = g_hash_table_new(NULL, NULL)};
    ARRAY_FOREACH (Typing, column, columns) {
        if (!column->typed)
            type_column(cells, column, is_described_in_full);
        typed_table_put(file->table, column->typed);
        if (column->cells->is_context)
            g_hash_table_add(file->context, (gpointer)column->cells->header);
    }
    return file;
}

FileTable *file_tables_join(const GPtrArray *files) {
    FileTable *whole = g_memdup2(files->pdata[0], sizeof(FileTable));
    whole->lines = array_new(unsigned);
    whole->context = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    POINTERS_FOREACH (const FileTable, file, files) {
        g_ptr_array_add(tables, file->table);
        TYPED_FOREACH (column, file->table)
            if (file_table_is_context(file, column))
                g_hash_table_add(whole->context, (gpointer)column->about.id);
    }
    whole->table = typed_tables_append(tables, whole->source->path);
    whole->files =
        typed_column_new((Column){.id = FILE_COLUMN, .type = COLUMN_NUMBER}, whole->table->length);
    size_t row = 0;
    for (unsigned i = 0; i < files->len; i++) {
        const FileTable *file = files->pdata[i];
        for (size_t end = row + file_table_length(file); row < end; row++)
            typed_set_number(whole->files, row, i);
        TYPED_FOREACH (column, file->table)
            typed_table_find(whole->table, column->about.id)->is_from_path |= column->is_from_path;
    }
    return whole;
}

void file_table_free(FileTable *file) {
    if (!file)
        return;
    typed_table_free(file->table);
    g_array_unref(file->lines);
    g_hash_table_unref(file->context);
    g_clear_pointer(&file->files, typed_column_unref);
    g_free(file);
}

TypedColumn *file_table_find(const FileTable *file, const char *pattern) {
    TypedColumn *exact = typed_table_find(file->table, pattern);
    if (exact)
        return exact;
    g_autoptr(GPtrArray) headers = typed_table_ids(file->table);
    int index = csv_match_column(headers, pattern);
    return index < 0 ? NULL : file->table->columns->pdata[index];
}

TypedColumn *file_table_add(FileTable *file, const char *header) {
    const char *id = intern(header);
    while (typed_table_find(file->table, id))
        id = intern_printf("(%s)", id);
    Column about = {.id = id, .title = id, .type = COLUMN_TEXT, .role = ROLE_NOTE};
    return typed_table_put(file->table, typed_column_new(about, file->table->length));
}

void file_table_drop(FileTable *file, const bool *is_left_out) {
    if (!memchr(is_left_out, true, file->table->length))
        return;
    g_autoptr(GArray) rows = array_new(unsigned);
    for (unsigned row = 0; row < file->table->length; row++) {
        if (is_left_out[row])
            continue;
        g_array_index(file->lines, unsigned, rows->len) = g_array_index(file->lines, unsigned, row);
        array_push(rows, &row);
    }
    TYPED_FOREACH (column, file->table) {
        g_autoptr(TypedColumn) kept = typed_column_select(column, indexes(rows), rows->len);
        TypedColumn whole = *column;
        *column = *kept;
        *kept = whole;
    }
    file->table->length = rows->len;
    g_array_set_size(file->lines, rows->len);
}
