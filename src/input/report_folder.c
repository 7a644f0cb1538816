#include "input/report_folder.h"

#include "base/text.h"
#include "input/members.h"
#include "records/own_files.h"

#include <stdio.h>

enum { HEAD_SIZE = 512 };
#define PAGE_SIGNATURE "name=\"generator\" content=\"benchfolio"

static bool starts_with_signature(const char *folder, const char *name, const char *signature) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    const Member *member = member_at(path);
    if (member) {
        gsize length;
        const char *start = g_bytes_get_data(member->start, &length);
        return start && g_strstr_len(start, (gssize)MIN(length, HEAD_SIZE), signature);
    }
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char head[HEAD_SIZE] = "";
    size_t length = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    return g_strstr_len(head, (gssize)length, signature) != NULL;
}

bool is_report_page(const char *location) {
    return starts_with_signature(location, NULL, PAGE_SIGNATURE);
}

/* Artifact uploads often drop hidden files, so the report's own files identify it too. */
bool is_report_folder(const char *location) {
    return starts_with_signature(location, REPORT_MANIFEST, "benchfolio") ||
           starts_with_signature(location, "index.html", PAGE_SIGNATURE);
}

/* Whether the file exists and is empty or filled with zeros, as a power cut can leave it. */
static bool is_blank(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    int first = fgetc(file);
    fclose(file);
    return first == EOF || first == '\0';
}

bool is_damaged_report_folder(const char *location) {
    g_autofree char *page = g_build_filename(location, "index.html", NULL);
    return is_blank(location, REPORT_MANIFEST) &&
           (!g_file_test(page, G_FILE_TEST_EXISTS) || is_blank(location, "index.html"));
}

bool is_report_file(const char *name) {
    return text_is_one_of(name, "index.html|report.css|report.js|report.pdf|results.json|summary."
                                "md|data|figures|tables|fonts");
}
