#include "readers/unrecognised.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/blocks.h"
#include "input/json.h"
#include "input/workbook.h"
#include "readers/tables/suggest.h"
#include "readers/tables/tables.h"

#define FORMATS_HINT "'benchfolio inspect' with no PATH lists the formats that are read"

/* Results in a form that is not read, and how to get one that is. */
static const struct {
    const char *extensions, *reason, *hint;
} other_forms[] = {
    {"xlsx|xlsm", "a workbook in which no table of measurements was found",
     "give a header its unit, as in 'Time (ms)'; or name the column as 'value' in inputs.tables; "
     "or save the sheet as CSV"},
    {"xlsb|xls|ods", "a spreadsheet workbook", "save it as xlsx, or each sheet of results as CSV"},
    {"parquet|feather|arrow", "a table in a binary format", "export it as CSV"},
    {"nsys-rep|qdrep", "an Nsight Systems report",
     "export it with 'nsys stats --report cuda_gpu_trace --format csv --output . FILE'"},
    {"ncu-rep", "an Nsight Compute report",
     "export it with 'ncu --import FILE --csv --page raw > kernels.csv'"},
    {"7z|rar", "an archive of a kind that is not read", "unpack it, or pack it as zip or tar"},
    {"pftrace|perfetto-trace", "a Perfetto trace", "have the profiler write CSV or JSON"},
};

enum { LEAST_TABLE_ROWS = 2, MOST_ROWS_SEEN = 200 };

static bool has_number_field(const char *row) {
    g_auto(GStrv) fields = g_strsplit_set(row, ",;\t", -1);
    if (g_strv_length(fields) < 2)
        return false;
    for (char **field = fields; *field; field++)
        if (has_value(number_parse(g_strstrip(g_strdelimit(*field, "\"", ' ')))))
            return true;
    return false;
}

/* Whether most rows of a CSV file have a number among their fields. */
static bool is_table_of_numbers(const Source *source) {
    if (!source_has_extension(source, "csv|tsv"))
        return false;
    g_auto(GStrv) lines = g_strsplit(source_head(source), "\n", MOST_ROWS_SEEN + 1);
    int rows = 0, with_number = 0;
    for (int i = 0; i < MOST_ROWS_SEEN && lines[i]; i++) {
        rows += *lines[i] != '\0';
        with_number += has_number_field(lines[i]);
    }
    return with_number >= LEAST_TABLE_ROWS && 2 * with_number > rows;
}

/* Why a workbook cannot be read; NULL if it can. */
static const char *workbook_fault(const Source *source) {
    g_autoptr(Diagnostics) messages = diag_new();
    g_autoptr(Source) trial = source_open_sample(source, messages);
    g_autoptr(GPtrArray) blocks = blocks_in_workbook(trial);
    return blocks ? NULL : g_array_index(messages->items, Diagnostic, 0).message;
}

static bool explain_other_form(Source *source) {
    const char *fault = is_workbook(source) ? workbook_fault(source) : NULL;
    if (fault) {
        source_skip_file(source, intern_printf("a workbook that cannot be read: %s", fault),
                         "save it again, or each sheet of results as CSV");
        return true;
    }
    if (g_str_has_prefix(source_head(source), "PERFILE2")) {
        source_skip_file(source, "perf's binary recording",
                         "on the machine that recorded it, run 'perf script -i perf.data > "
                         "app.perf', and give that file");
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(other_forms); i++) {
        if (source_has_extension(source, other_forms[i].extensions)) {
            source_skip_file(source, other_forms[i].reason, other_forms[i].hint);
            return true;
        }
    }
    return false;
}

/* Why the file may be results that broke off before they could be recognised; else NULL. */
static const char *sign_of_damage(const Source *source) {
    if (source->fault)
        return "the file is not text";
    if (!source_head_is_all(source))
        return NULL;
    if (!source_first_char(source))
        return "the file is empty";
    if (source_has_extension(source, "json|jsonl") && json_is_cut_short(source_head(source)))
        return "the JSON is cut short";
    if (source_has_extension(source, "csv|tsv") && !source_head_has(source, "\n"))
        return "the file ends within its first line";
    return NULL;
}

#define NO_HEADER "a table of numbers without a header"

/* What was measured is not known, so no unit is proposed. */
static void explain_table(Source *source, Suggestion suggestion) {
    const char *reason = "a table of numbers in which no header names a measurement";
    const char *remedy = "give the measured column its unit in brackets";
    if (suggestion.new_header) {
        reason = NO_HEADER;
        remedy = intern_printf("add a first line such as '%s'",
                               text_shorten(suggestion.new_header, 200));
    } else if (suggestion.odd_cell) {
        reason = intern_printf("a table whose column '%s' holds text such as '%s'",
                               text_shorten(suggestion.lacks_unit, 60),
                               text_shorten(suggestion.odd_cell, 40));
        remedy = "write each measurement as a number, or a time as h:mm:ss";
    } else if (suggestion.lacks_unit) {
        remedy = intern_printf("give the measured column its unit, as in '%s (UNIT)'",
                               text_shorten(suggestion.lacks_unit, 60));
    }
    source->entry = suggestion.entry;
    source_skip_file(
        source, reason,
        intern_printf("%s; or describe the file, starting from --set "
                      "'inputs.tables=[{%s}]' and adding its unit, as 'unit: UNIT'; or add it to "
                      "inputs.exclude",
                      remedy, source->entry ? source->entry : "value: COLUMN"));
}

static void explain_named_file(Source *source) {
    source->entry = suggest_entry_for_text(source);
    const char *hint = FORMATS_HINT;
    if (source->entry)
        hint = intern_printf("describe the file, starting from --set 'inputs.tables=[{%s}]'",
                             source->entry);
    source_skip_file(source, "no reader recognises its content", hint);
}

void explain_unrecognised(Source *source, bool named) {
    const char *fault = bytes_fault(source->bytes), *damage = sign_of_damage(source);
    bool expected = named || source_has_extension(source, "csv|tsv|json|jsonl|xml|log");
    bool is_compressed = path_without_compression(source->path) != source->path;
    if (fault && (expected || is_compressed || !*source_head(source))) {
        source_error(source, 0, bytes_at_limit(source->bytes) ? "limit" : "unreadable", "%s",
                     fault);
        return;
    }
    if (explain_other_form(source))
        return;
    Suggestion bare = damage ? (Suggestion){0} : suggest_for_bare_columns(source);
    if (damage && expected) {
        source_skip_file(source, damage, NULL);
    } else if (damage) {
        source->passed = damage;
    } else if (is_table_of_numbers(source)) {
        explain_table(source, suggest_for_csv(source));
    } else if (bare.entry && named) {
        explain_table(source, bare);
    } else if (named) {
        explain_named_file(source);
    } else if (table_starts_long_log(source)) {
        source_skip_file(
            source, "it starts as a log of results, but is too long for a guess",
            "give it an entry with a pattern in inputs.tables, or add it to inputs.exclude");
    } else {
        source->passed = bare.entry ? NO_HEADER : "no reader recognises its content";
        source->entry = bare.entry;
    }
}
