#include "input/options.h"

static const Option options[] = {
    {"exclude", OPTION_LIST, "Globs of files and folders to leave out",
     .example = "[\"*.bak\", scratch]"},
    {"decimal_mark", OPTION_CHOICE,
     "The decimal mark in CSV files; auto takes it from each file's own numbers", "auto",
     "auto|point|comma"},
    {"max_file_mib", OPTION_NUMBER, "The largest file that is read, in MiB", "65536"},
    {"max_unpacked_mib", OPTION_NUMBER, "The most that a gzip file may unpack to, in MiB", "65536"},
    {"max_line_mib", OPTION_NUMBER, "The longest line or CSV row, in MiB", "64"},
    {"max_document_mib", OPTION_NUMBER,
     "The largest JSON or XML text that is parsed in one piece, in MiB", "256"},
    {"max_depth", OPTION_INTEGER, "The deepest nesting of folders, JSON and XML", "64", .least = 4,
     .most = 256},
    {"max_files", OPTION_INTEGER, "The most files under the PATHs", "1000000", .least = 1},
    {0},
};

const OptionSection input_options = {"inputs", options};

double input_limit_bytes(const Settings *settings, const char *key) {
    return setting_number(settings, key) * 0x1p20;
}
