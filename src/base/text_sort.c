#include "base/text_sort.h"

#include "base/text.h"

#include <string.h>

static int compare_bytes(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_naturally(gconstpointer a, gconstpointer b) {
    return text_compare_natural(*(const char *const *)a, *(const char *const *)b);
}

void texts_sort(GPtrArray *texts) {
    g_ptr_array_sort(texts, compare_bytes);
}

void texts_sort_naturally(GPtrArray *texts) {
    g_ptr_array_sort(texts, compare_naturally);
}
