#include "input/options.h"

#include "base/intern.h"

/* Readers share these values between threads, which is safe only for strings. */
static bool is_text(const Value *value) {
    return json_object_is_type(value, json_type_string);
}

static bool is_list_of_text(const Value *value) {
    for (size_t i = 0; i < value_length(value); i++)
        if (!is_text(value_at(value, i)))
            return false;
    return value_length(value) > 0;
}

static const char *check_table(Value *table) {
    if (!value_is_map(table))
        return "each entry must be a map, such as {name: kernel, value: time_ms}";
    const char *unknown =
        option_check_keys(table, "files|name|value|unit|metric|better|suite|run|date|commit");
    if (unknown)
        return unknown;
    json_object_object_foreach (table, key, member) {
        bool takes_list = g_str_equal(key, "name") || g_str_equal(key, "value");
        if (!is_text(member) && !(takes_list && is_list_of_text(member)))
            return intern_printf("'%s' must be text%s", key,
                                 takes_list ? ", or a list of columns" : "");
    }
    return NULL;
}

static const char *check_tables(const Value *tables) {
    const char *problem = value_is_list(tables) ? NULL : "it must be a list of maps";
    for (size_t i = 0; !problem && i < value_length(tables); i++)
        problem = check_table(value_at(tables, i));
    return problem;
}

static const Option options[] = {
    {"exclude", OPTION_LIST, "Globs of files and folders to leave out",
     .example = "[\"*.bak\", scratch]"},
    {"decimal_mark", OPTION_CHOICE,
     "The decimal mark in CSV files; auto takes it from each file's own numbers", "auto",
     "auto|point|comma"},
    {"date_order", OPTION_CHOICE,
     "How to read a date such as 01/02/2024; auto takes it from the file's other dates", "auto",
     "auto|dmy|mdy|ymd"},
    {"tables", OPTION_TREE,
     "CSV files of benchmarks whose columns have other names. An entry has a glob of files, and "
     "the columns for name and value (one or several), unit, metric, better, suite, run, date and "
     "commit. A unit, metric, better or suite that is no column holds for every row",
     .example = "[{files: \"kernels*.csv\", name: [kernel, size], value: elapsed, unit: ms}]",
     .check = check_tables},
    {"max_file_mib", OPTION_NUMBER, "The largest file that is read, in MiB", "65536"},
    {"max_unpacked_mib", OPTION_NUMBER, "The most that a gzip file may unpack to, in MiB", "65536"},
    {"max_line_mib", OPTION_NUMBER, "The longest line or CSV row, in MiB", "64"},
    {"max_field_kib", OPTION_NUMBER,
     "The longest name or other text that is kept from a file, in KiB", "64"},
    {"max_document_mib", OPTION_NUMBER,
     "The largest JSON or XML text that is parsed in one piece, in MiB", "256"},
    {"max_depth", OPTION_INTEGER, "The deepest nesting of folders, JSON and XML", "64", .least = 4,
     .most = 256},
    {"max_files", OPTION_INTEGER, "The most files under the PATHs", "1000000", .least = 1},
    {"max_series", OPTION_INTEGER, "The most tracked results in one run", "1000000", .least = 1},
    {"max_template_depth", OPTION_INTEGER,
     "The deepest nesting of a template's sections and partials", "100", .least = 1, .most = 1000},
    {0},
};

const OptionSection input_options = {"inputs", options};

double input_limit_bytes(const Settings *settings, const char *key) {
    return setting_number(settings, key) * 0x1p20;
}
