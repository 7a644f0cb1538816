/* Times three ways to sort random 32-bit keys, in the thread's CPU time.
 *
 *     gcc -O2 sorting.c -o sorting && ./sorting > sorting.csv */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_KEYS = 1 << 12, MOST_KEYS = 1 << 20, REPEATS = 7 };

static uint32_t keys[MOST_KEYS], spare[MOST_KEYS];

static int compare_keys(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void library_sort(size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
}

static void sift_down(size_t parent, size_t count) {
    uint32_t key = keys[parent];
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] <= key)
            break;
        keys[parent] = keys[child];
        parent = child;
    }
    keys[parent] = key;
}

static void heap_sort(size_t count) {
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(parent, count);
    while (count-- > 1) {
        uint32_t largest = keys[0];
        keys[0] = keys[count];
        keys[count] = largest;
        sift_down(0, count);
    }
}

static void radix_sort(size_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[((keys[i] >> shift) & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            spare[starts[(keys[i] >> shift) & 255]++] = keys[i];
        memcpy(keys, spare, count * sizeof *keys);
    }
}

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_sort(void (*sort)(size_t), size_t count) {
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint32_t)mrand48();
    double start = cpu_milliseconds();
    sort(count);
    double elapsed = cpu_milliseconds() - start;
    for (size_t i = 1; i < count; i++)
        if (keys[i - 1] > keys[i])
            abort();
    return elapsed;
}

int main(void) {
    static const struct {
        const char *name;
        void (*sort)(size_t);
    } algorithms[] = {{"qsort", library_sort}, {"heapsort", heap_sort}, {"radix", radix_sort}};
    puts("algorithm,size,rep,time_ms");
    for (size_t i = 0; i < sizeof algorithms / sizeof *algorithms; i++)
        for (size_t count = FEWEST_KEYS; count <= MOST_KEYS; count *= 4)
            for (int rep = 1; rep <= REPEATS; rep++)
                printf("%s,%zu,%d,%.4g\n", algorithms[i].name, count, rep,
                       time_sort(algorithms[i].sort, count));
    return 0;
}
