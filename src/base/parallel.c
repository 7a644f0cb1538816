#include "base/parallel.h"

#include <glib.h>
#include <pthread.h> /* ThreadSanitizer cannot see GLib's own locks */
#include <stdatomic.h>

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*job)(void *context, size_t index);
    void *context;
} Queue;

static void *work(void *data) {
    Queue *queue = data;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->job(queue->context, index);
    return NULL;
}

void parallel_for(size_t count, int threads, void (*job)(void *context, size_t index),
                  void *context) {
    if (!count)
        return;
    Queue queue = {.next = 1, .count = count, .job = job, .context = context};
    size_t wanted = MIN(count, (size_t)MAX(threads, 1)), started = 0;
    g_autofree pthread_t *workers = g_new(pthread_t, wanted + 1);
    /* If a thread cannot be started, the others do its share. */
    while (started + 1 < wanted && pthread_create(&workers[started], NULL, work, &queue) == 0)
        started++;
    job(context, 0);
    work(&queue);
    while (started)
        pthread_join(workers[--started], NULL);
}
