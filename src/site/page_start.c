#include "site/page_start.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { START_SIZE = 16384 };

char *page_start(const char *path) {
    char *start = g_malloc(START_SIZE + 1);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    start[file ? fread(start, 1, START_SIZE, file) : 0] = '\0';
    if (file)
        fclose(file);
    return start;
}

bool is_site_page(const char *path) {
    g_autofree char *start = page_start(path);
    return strstr(start, SITE_SIGNATURE) != NULL;
}
