#include "base/intern.h"

#include <pthread.h>
#include <string.h>

static struct {
    pthread_mutex_t lock;
    GHashTable *strings;
    GStringChunk *chunk;
    GPtrArray *blocks;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void lock_pool(void) {
    pthread_mutex_lock(&pool.lock);
    if (!pool.strings) {
        pool.strings = g_hash_table_new(g_str_hash, g_str_equal);
        pool.chunk = g_string_chunk_new(1 << 16);
        pool.blocks = g_ptr_array_new();
    }
}

static const char *find_or_add(const char *text) {
    char *kept = g_hash_table_lookup(pool.strings, text);
    if (!kept) {
        kept = g_string_chunk_insert(pool.chunk, text);
        g_hash_table_add(pool.strings, kept);
    }
    return kept;
}

const char *intern(const char *text) {
    if (!text)
        return NULL;
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    lock_pool();
    const char *kept = find_or_add(mended ? mended : text);
    pthread_mutex_unlock(&pool.lock);
    return kept;
}

const char *intern_take(char *text) {
    const char *kept = intern(text);
    g_free(text);
    return kept;
}

const char *intern_n(const char *text, size_t length) {
    return intern_take(g_strndup(text, length));
}

const char *intern_printf(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return intern_take(text);
}

void *intern_alloc(size_t size) {
    void *block = g_malloc0(size);
    lock_pool();
    g_ptr_array_add(pool.blocks, block);
    pthread_mutex_unlock(&pool.lock);
    return block;
}
