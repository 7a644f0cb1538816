#include "input/options.h"

#include "base/path_template.h"
#include "input/decode.h"
#include "input/table_entry.h"

static const char *check_paths(const Value *templates) {
    const char *problem = NULL;
    for (size_t i = 0; i < value_length(templates) && !problem; i++) {
        g_autoptr(Pattern) pattern =
            path_template_new(json_object_get_string(value_at(templates, i)), &problem);
    }
    return problem;
}

static const char *check_encoding(const Value *name) {
    return encoding_is_known(json_object_get_string((Value *)name)) ? NULL
                                                                    : "no encoding has this name";
}

static const Option options[] = {
    {"exclude", OPTION_LIST, "Globs of files and folders to leave out",
     .example = "[\"*.bak\", scratch]"},
    {"encoding", OPTION_TEXT, "The encoding of files that are not Unicode. Unset, it is detected",
     .example = "Shift_JIS", .check = check_encoding},
    {"decimal_mark", OPTION_CHOICE,
     "The decimal mark in CSV files; auto takes it from each file's own numbers", "auto",
     "auto|point|comma"},
    {"date_order", OPTION_CHOICE,
     "How to read a date such as 01/02/2024; auto takes it from the file's other dates", "auto",
     "auto|dmy|mdy|ymd"},
    {"commits", OPTION_CHOICE,
     "What the column 'commit' of a table with dates tells apart; auto means runs with --history",
     "auto", "auto|runs|variants"},
    {"paths", OPTION_LIST,
     "Templates that say what the parts of a path mean. The names repeat, date and commit have "
     "their usual meaning, and any other is a dimension. Unset, the parts are guessed",
     .example = "[\"{machine}/nodes{nodes}/run{repeat}.out\"]", .check = check_paths},
    {"tables", OPTION_TREE,
     "How to read tables, logs and JSON of your own. An entry says which files it is for (files, "
     "contains, head); where the rows "
     "are (columns, pattern, rows, start, context, looks_like, keep_spaces, computed, path, "
     "where); what the "
     "columns mean "
     "(name, dimensions, settings, identity, unique, value, measures, unit, metric, better, suite, "
     "run, date, commit); and how a failure shows (failure, failures, errors, required)",
     .example = "[{files: \"kernels*.csv\", name: [kernel, size], value: elapsed, unit: ms}]",
     .check = table_entries_check},
    {"tolerated_errors_pct", OPTION_NUMBER,
     "The percentage of a load test's requests, transactions or datagrams that may fail with a "
     "warning; above it, the run is failed",
     "1", .most = 100},
    {"max_file_mib", OPTION_NUMBER, "The largest file that is read, in MiB", "65536"},
    {"max_unpacked_mib", OPTION_NUMBER,
     "The most that a compressed file or an archive may unpack to, in MiB", "65536"},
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
