#include "report/options.h"

#include "figure/styles.h"
#include "output/paper/preset.h"
#include "records/run_info.h"
#include "report/figure_settings.h"

#include <string.h>

static const char *check_web_address(const Value *value) {
    const char *text = value_text(value);
    if (!g_str_has_prefix(text, "https://") && !g_str_has_prefix(text, "http://"))
        return "must start with https:// or http://";
    const char *host = strstr(text, "//") + 2;
    return memchr(host, '@', strcspn(host, "/"))
               ? "must not hold a user name or password, since it is published"
               : NULL;
}

static const char *check_notes(const Value *notes) {
    json_object_object_foreach (notes, title, note)
        if (!*title || (note && !value_text(note)))
            return "each note must be Markdown text, or the name of a .md file";
    return NULL;
}

static const char *check_macro_prefix(const Value *value) {
    const char *text = value_text(value);
    return *text && !text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z)] ? NULL : "must be letters only";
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
    {"compare_url", OPTION_TEXT,
     "The web address of a range of commits, with {from} and {to}; unset, it follows from a "
     "commit_url that ends in /commit/{commit}",
     .example = "\"https://example.org/repo/compare/{from}...{to}\"", .check = check_web_address},
    {"sections", OPTION_LIST, "The sections to show after the summary, in order; unset, all",
     .example = "[changes, ops, inputs]"},
    {"notes", OPTION_MAP,
     "Markdown, or a .md file beside the configuration, by section; any other key is the title of "
     "a section of its own",
     .example = "{summary: \"The rack was **rewired** on Monday.\"}", .check = check_notes},
    {"single_file", OPTION_FLAG, "Put the style, fonts and CSV downloads inside index.html"},
    {"script", OPTION_FLAG, "Add report.js, which sorts and filters the page's tables", "true"},
    {"anonymous", OPTION_FLAG,
     "Keep host names, user names, paths, commits and the author out of every output"},
    {"figure_formats", OPTION_LIST,
     "Write each chart to figures/ in these formats, and LaTeX beside them", NULL, "pdf|svg|png",
     .example = "[pdf, png]"},
    {"preset", OPTION_CHOICE, "The page that figures/ is laid out for", "ieee",
     "ieee|acm|usenix|slides"},
    {"figure_width", OPTION_TEXT,
     "The width of the files in figures/: column, full, or a length such as 8cm", "column",
     .check = figure_width_check},
    {"figure_font", OPTION_TEXT, "Their font, any installed family; unset, the theme's",
     .example = "DejaVu Serif"},
    {"figures", OPTION_MAP,
     "Changes to figures and tables by id or glob: series, rows, columns, rename, x, y, caption, "
     "width and height",
     .example = "{\"roofline-*\": {series: [simd], y: {min: 1}}}", .check = figure_settings_check},
    {"styles", OPTION_MAP,
     "A series' look in every figure: a style from 1, reference, or a map of style, color, marker "
     "and dash",
     .example = "{Ours: 1, Base: reference}", .check = styles_check},
    {"macro_prefix", OPTION_TEXT,
     "How the names of LaTeX macros start; give each report in one paper its own", "bf",
     .check = check_macro_prefix},
    {0},
};

const OptionSection report_options = {"report", options};
