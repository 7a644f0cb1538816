#include "base/intern.h"

#include <pthread.h>
#include <string.h>

/* Split by a text's length and last bytes, so that threads seldom wait for each other. */
enum { SHARDS = 16 };

/* Most texts are short, and are in the pool already, so they are put together on the stack. */
enum { SHORT_TEXT_SIZE = 256 };

typedef struct {
    pthread_mutex_t lock;
    GHashTable *strings;
    GStringChunk *chunk;
    GPtrArray *blocks;
} Shard;

static Shard pool[SHARDS];
static pthread_once_t pool_made = PTHREAD_ONCE_INIT;

/* Eight bytes at a time, where g_str_hash takes one: many texts are long paths and digests. */
static guint hash_text(gconstpointer key) {
    const guint64 multiplier = 0x9e3779b97f4a7c15U;
    const char *text = key;
    size_t left = strlen(text);
    guint64 hash = 0;
    for (guint64 word; left >= sizeof word; text += sizeof word, left -= sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    while (left--)
        hash = 33 * hash + (guchar)*text++;
    return (guint)(hash * multiplier >> 32);
}

static void make_pool(void) {
    for (Shard *shard = pool; shard < pool + SHARDS; shard++)
        *shard = (Shard){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .strings = g_hash_table_new(hash_text, g_str_equal),
                         .chunk = g_string_chunk_new(1 << 14),
                         .blocks = g_ptr_array_new()};
}

static Shard *lock_shard(size_t key) {
    pthread_once(&pool_made, make_pool);
    pthread_mutex_lock(&pool[key % SHARDS].lock);
    return &pool[key % SHARDS];
}

/* NULL for text that is not valid UTF-8, which is checked only when it is new. */
static const char *find_or_add(const char *text) {
    size_t length = strlen(text), key = length;
    for (size_t i = length - MIN(length, 8); i < length; i++)
        key += (guchar)text[i];
    Shard *shard = lock_shard(key);
    char *kept = g_hash_table_lookup(shard->strings, text);
    if (!kept && g_utf8_validate_len(text, length, NULL)) {
        kept = g_string_chunk_insert_len(shard->chunk, text, (gssize)length);
        g_hash_table_add(shard->strings, kept);
    }
    pthread_mutex_unlock(&shard->lock);
    return kept;
}

const char *intern(const char *text) {
    const char *kept = text ? find_or_add(text) : NULL;
    if (kept || !text)
        return kept;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return find_or_add(valid);
}

const char *intern_take(char *text) {
    const char *kept = intern(text);
    g_free(text);
    return kept;
}

const char *intern_take_string(GString *text) {
    return intern_take(g_string_free(text, FALSE));
}

const char *intern_n(const char *text, size_t length) {
    char buffer[SHORT_TEXT_SIZE];
    if (!text || length >= sizeof buffer)
        return intern_take(g_strndup(text, length));
    *stpncpy(buffer, text, length) = '\0';
    return intern(buffer);
}

const char *intern_printf(const char *format, ...) {
    char buffer[SHORT_TEXT_SIZE];
    va_list args;
    va_start(args, format);
    int length = g_vsnprintf(buffer, sizeof buffer, format, args);
    va_end(args);
    if (length >= 0 && (size_t)length < sizeof buffer)
        return intern(buffer);
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return intern_take(text);
}

void *intern_alloc(size_t size) {
    void *block = g_malloc0(size);
    Shard *shard = lock_shard(0);
    g_ptr_array_add(shard->blocks, block);
    pthread_mutex_unlock(&shard->lock);
    return block;
}
