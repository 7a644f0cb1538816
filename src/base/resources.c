#include "base/resources.h"

#include "base/intern.h"
#include "base/text.h"
#include "base/text_sort.h"
#include "built_in.h"

#include <sys/mman.h>
#include <unistd.h>

const char *resource_bytes(const char *folder, const char *name, size_t *length) {
    g_autofree char *path = g_strdup_printf("/%s/%s", folder, name);
    /* Not compressed, so the bytes are the program's own and outlive this reference. */
    g_autoptr(GBytes) bytes = g_resource_lookup_data(built_in_get_resource(), path, 0, NULL);
    return bytes ? g_bytes_get_data(bytes, length) : NULL;
}

GPtrArray *resource_names(const char *folder) {
    g_autofree char *path = g_strdup_printf("/%s/", folder);
    g_auto(GStrv) children = g_resource_enumerate_children(built_in_get_resource(), path, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (char **child = children; child && *child; child++)
        g_ptr_array_add(names, (gpointer)intern(*child));
    texts_sort_naturally(names);
    return names;
}

/* A file in memory, which has a path only where /proc is mounted. */
static const char *memory_file(const char *name, const char *bytes, size_t length) {
    int fd = memfd_create(name, MFD_CLOEXEC);
    if (fd < 0)
        return NULL;
    const char *path = intern_printf("/proc/self/fd/%d", fd);
    if (access(path, R_OK) == 0 && pwrite(fd, bytes, length, 0) == (ssize_t)length)
        return path;
    close(fd);
    return NULL;
}

static void remove_file(int status, void *path) {
    unlink(path);
}

static const char *temporary_file(const char *bytes, size_t length) {
    g_autofree char *made = NULL;
    int fd = g_file_open_tmp("benchfolio-XXXXXX", &made, NULL);
    if (fd < 0)
        return NULL;
    const char *path = intern(made);
    on_exit(remove_file, (void *)path);
    bool is_whole = pwrite(fd, bytes, length, 0) == (ssize_t)length;
    return close(fd) == 0 && is_whole ? path : NULL;
}

const char *resource_as_file(const char *folder, const char *name) {
    size_t length = 0;
    const char *bytes = resource_bytes(folder, name, &length);
    const char *path = memory_file(name, bytes, length);
    return path ? path : temporary_file(bytes, length);
}
