/* Tells the folder of an earlier report from others. */
#pragma once

#include <stdbool.h>

/* Whether benchfolio wrote a report into this folder. */
bool is_report_folder(const char *location);

/* Whether it did so, but the list of its files is blank and the page is blank or missing. */
bool is_damaged_report_folder(const char *location);

/* Whether a name in such a folder is one that benchfolio writes. */
bool is_report_file(const char *name);

/* Whether the file is a page that benchfolio wrote. */
bool is_report_page(const char *location);
