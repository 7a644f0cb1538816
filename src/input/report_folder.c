#include "input/report_folder.h"

#include "base/text.h"
#include "records/own_files.h"

#include <stdio.h>

static bool starts_with_signature(const char *folder, const char *name, const char *signature) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char head[512] = "";
    size_t length = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    return g_strstr_len(head, (gssize)length, signature) != NULL;
}

/* Artifact uploads often drop hidden files, so the report's own files identify it too. */
bool is_report_folder(const char *location) {
    return starts_with_signature(location, REPORT_MANIFEST, "benchfolio") ||
           starts_with_signature(location, "index.html", "name=\"generator\" content=\"benchfolio");
}

bool is_report_file(const char *name) {
    return text_is_one_of(
        name,
        "index.html|report.css|report.js|report.pdf|results.json|summary.md|data|figures|tables");
}
