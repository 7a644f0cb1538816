#include "base/progress.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum { FIRST_AFTER_MS = 1000, EVERY_MS = 200 };

/* One for the process, as stderr is. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t ended;
    pthread_t thread;
    bool running;
    const char *name;
    double units;
    atomic_size_t done;
} meter = {.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

static void wait_ms(long milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + milliseconds * 1000000;
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    while (meter.running && pthread_cond_timedwait(&meter.ended, &meter.lock, &until) == 0)
        continue;
}

static void *show(void *unused) {
    pthread_mutex_lock(&meter.lock);
    bool shown = false;
    for (wait_ms(FIRST_AFTER_MS); meter.running; wait_ms(EVERY_MS)) {
        fprintf(stderr, CLEAR_LINE "%s…", meter.name ? meter.name : "Working");
        if (meter.units > 0)
            fprintf(stderr, " %.0f%%",
                    fmin(100, 100 * (double)atomic_load(&meter.done) / meter.units));
        shown = true;
    }
    if (shown)
        fputs(CLEAR_LINE, stderr);
    pthread_mutex_unlock(&meter.lock);
    return NULL;
}

void progress_begin(void) {
    const char *terminal = getenv("TERM");
    pthread_mutex_lock(&meter.lock);
    if (!meter.running && isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0))
        meter.running = pthread_create(&meter.thread, NULL, show, NULL) == 0;
    pthread_mutex_unlock(&meter.lock);
}

void progress_stage(const char *name, double units) {
    pthread_mutex_lock(&meter.lock);
    meter.name = name;
    meter.units = units;
    atomic_store(&meter.done, 0);
    pthread_mutex_unlock(&meter.lock);
}

void progress_add(size_t units) {
    atomic_fetch_add_explicit(&meter.done, units, memory_order_relaxed);
}

void progress_end(void) {
    pthread_mutex_lock(&meter.lock);
    bool was_running = meter.running;
    meter.running = false;
    pthread_cond_signal(&meter.ended);
    pthread_mutex_unlock(&meter.lock);
    if (was_running)
        pthread_join(meter.thread, NULL);
}
