#include "report/options.h"

#include "records/run_info.h"

static const char *check_web_address(const Value *value) {
    const char *text = value_text(value);
    return g_str_has_prefix(text, "https://") || g_str_has_prefix(text, "http://")
               ? NULL
               : "must start with https:// or http://";
}

static const Option options[] = {
    {"title", OPTION_TEXT, "The report's title", DEFAULT_TITLE},
    {"author", OPTION_TEXT, "Who made the report; shown under the title",
     .example = "Performance team"},
    {"notice", OPTION_TEXT, "A line under the title that every reader should see",
     .example = "Preliminary figures"},
    {"formats", OPTION_LIST, "What to write", "[html, pdf, csv, json, md]", "html|pdf|csv|json|md"},
    {"page_size", OPTION_CHOICE, "The PDF's paper; unset, the theme's", NULL, "a4|letter",
     .example = "letter"},
    {"commit_url", OPTION_TEXT, "The web address of a commit, with {commit} in place of its name",
     .example = "\"https://example.org/repo/commit/{commit}\"", .check = check_web_address},
    {0},
};

const OptionSection report_options = {"report", options};
