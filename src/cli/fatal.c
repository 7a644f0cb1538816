#include "cli/fatal.h"

#include "pipeline/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int status = EXIT_NOT_WRITTEN;

/* Allocates nothing. A report or history that is being written stays as it was. */
static _Noreturn void stop(const char *message) {
    fputs("benchfolio: error: ", stderr);
    fputs(message, stderr);
    fputs("\n", stderr);
    _exit(status);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          gpointer unused) {
    stop(message);
}

/* GLib's own fatal errors are for memory and threads, such as those that Pango starts. */
void fatal_handlers_install(int exit_status) {
    status = exit_status;
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, NULL);
}

#ifdef WRAP_MALLOC
/* Out of memory, json-c would drop values in silence and other libraries crash. These replace
 * glibc's functions in every library, so that none sees a failure. */

/* NOLINTBEGIN: the names are glibc's */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static void *checked(void *block, size_t size) {
    if (!block && size)
        stop("out of memory; name fewer files, use inputs.exclude, or try -j 1");
    return block;
}

void *malloc(size_t size) {
    return checked(__libc_malloc(size), size);
}

void *calloc(size_t count, size_t size) {
    return checked(__libc_calloc(count, size), count && size);
}

void *realloc(void *block, size_t size) {
    return checked(__libc_realloc(block, size), size);
}
/* NOLINTEND */
#endif
