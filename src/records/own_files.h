/* The names and signatures of benchfolio's own files. */
#pragma once

#include <stdbool.h>

#define CONFIG_NAME "benchfolio.yaml"

/* The file that marks a report folder and lists what benchfolio wrote there. */
#define REPORT_MANIFEST ".benchfolio"

/* The same for a site's own pages. */
#define SITE_MANIFEST REPORT_MANIFEST "-site"

/* How a file of a history begins; its format's version follows. */
#define HISTORY_SIGNATURE "# benchfolio history "

/* Whether `text` is the start of a results.json. */
bool results_json_begins(const char *text);
