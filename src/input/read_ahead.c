#include "input/read_ahead.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

enum { SLOTS = 16 };

struct ReadAhead {
    ChunkProducer produce;
    void *context;
    size_t chunk_size;
    unsigned char *buffers;
    size_t lengths[SLOTS];
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t produced, taken; /* chunks so far; the last one taken is still in use */
    bool stopped;
};

/* Once the ring is full it waits until half is free, so that the threads seldom wake each other. */
static bool wait_for_room(ReadAhead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    if (ahead->produced - ahead->taken >= SLOTS - 1)
        while (ahead->produced - ahead->taken > SLOTS / 2 && !ahead->stopped)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
    bool goes_on = !ahead->stopped;
    pthread_mutex_unlock(&ahead->lock);
    return goes_on;
}

static void *produce_all(void *data) {
    ReadAhead *ahead = data;
    for (size_t slot = 0, length = 1; length && wait_for_room(ahead); slot = (slot + 1) % SLOTS) {
        length = ahead->produce(ahead->context, ahead->buffers + slot * ahead->chunk_size);
        pthread_mutex_lock(&ahead->lock);
        ahead->lengths[slot] = length;
        ahead->produced++;
        pthread_cond_signal(&ahead->changed);
        pthread_mutex_unlock(&ahead->lock);
    }
    return NULL;
}

ReadAhead *read_ahead_start(ChunkProducer produce, void *context, size_t chunk_size) {
    ReadAhead *ahead = g_new0(ReadAhead, 1);
    *ahead = (ReadAhead){.produce = produce,
                         .context = context,
                         .chunk_size = chunk_size,
                         .buffers = g_malloc(SLOTS * chunk_size),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&ahead->thread, NULL, produce_all, ahead) == 0)
        return ahead;
    g_free(ahead->buffers);
    g_free(ahead);
    return NULL;
}

void read_ahead_stop(ReadAhead *ahead) {
    if (!ahead)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->stopped = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    g_free(ahead->buffers);
    g_free(ahead);
}

size_t read_ahead_next(ReadAhead *ahead, unsigned char **data) {
    pthread_mutex_lock(&ahead->lock);
    while (ahead->produced == ahead->taken)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    size_t slot = ahead->taken % SLOTS, length = ahead->lengths[slot];
    if (length > 0) /* the empty last chunk is never taken, so later calls see it too */
        ahead->taken++;
    if (ahead->produced - ahead->taken == SLOTS / 2)
        pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    *data = ahead->buffers + slot * ahead->chunk_size;
    return length;
}
