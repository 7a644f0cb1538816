#include "archive.h"

#include "base/files.h"

#include <string.h>

size_t archive_first_length(const char *data, size_t size) {
    const char *next = memmem(data, size, "\n" ARCHIVE_MARK, strlen("\n" ARCHIVE_MARK));
    return next ? (size_t)(next + 1 - data) : size;
}

static void unpack_file(const char *data, size_t size, const char *folder,
                        void (*mend)(GString *content)) {
    const char *line_end = memchr(data, '\n', size);
    size_t mark = strlen(ARCHIVE_MARK);
    if (!line_end || size < mark || memcmp(data, ARCHIVE_MARK, mark) != 0)
        return;
    g_autofree char *name = g_strndup(data + mark, line_end - data - mark);
    if (strstr(name, "..") || strlen(name) > 200)
        return;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) content = g_string_new_len(line_end + 1, data + size - line_end - 1);
    if (mend)
        mend(content);
    file_create(path, content); /* it fails for a name given twice, which is no fault */
}

void archive_unpack(const char *data, size_t size, const char *folder,
                    void (*mend)(GString *content)) {
    g_mkdir_with_parents(folder, 0777);
    for (size_t done = 0, length; done < size; done += length) {
        length = archive_first_length(data + done, size - done);
        unpack_file(data + done, length, folder, mend);
    }
}
