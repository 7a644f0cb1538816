/* Measures batches of n × n matrix products, C += A B in doubles, and this core's ceilings.
 *
 *     gcc -O2 -mavx2 -mfma -fno-tree-vectorize matmul.c -o matmul
 *     ./matmul naive|reordered|tiled > measurements/VARIANT/x86/run1.log
 *     ./matmul roofs
 *
 * Cycles are the thread's CPU time, the least of three passes, times the clock rate, which is timed
 * on a chain of dependent additions. Q is not measured: it is the 4 × 8n² bytes that a product must
 * move at least. Each pass walks on through a pool far larger than the caches. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { POOL = 48 << 20 /* doubles */, PASSES = 3 };

typedef double Four __attribute__((vector_size(32), may_alias));
typedef void Kernel(long n, const double *a, const double *b, double *c);

static void naive(long n, const double *a, const double *b, double *c) {
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            for (long k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

/* Walks along rows, four columns at a time. */
static void reordered(long n, const double *a, const double *b, double *c) {
    for (long i = 0; i < n; i++)
        for (long k = 0; k < n; k++)
            for (long j = 0; j < n; j += 4)
                *(Four *)&c[i * n + j] += a[i * n + k] * *(const Four *)&b[k * n + j];
}

/* Keeps 4 × 8 sums in registers. */
static void tiled(long n, const double *a, const double *b, double *c) {
    for (long i = 0; i < n; i += 4) {
        for (long j = 0; j < n; j += 8) {
            Four sums[8] = {0};
            for (long k = 0; k < n; k++) {
#pragma GCC unroll 8
                for (long t = 0; t < 8; t++)
                    sums[t] += a[(i + t / 2) * n + k] * *(const Four *)&b[k * n + j + t % 2 * 4];
            }
#pragma GCC unroll 8
            for (long t = 0; t < 8; t++)
                *(Four *)&c[(i + t / 2) * n + j + t % 2 * 4] += sums[t];
        }
    }
}

/* The rest only probe ceilings. This one takes n cycles. */
static void chain(long n, const double *a, const double *b, double *c) {
    for (long sum = 0, step = n, i = 0; i < n; i += 16)
#pragma GCC unroll 16
        for (int t = 0; t < 16; t++)
            __asm__ volatile("add %1, %0" : "+r"(sum) : "r"(step));
}

/* 24n flops, in 12 independent chains; the vector version does four times as many. */
#define FMA_PROBE(name, Type)                                                                      \
    static void name(long n, const double *a, const double *b, double *c) {                        \
        Type sums[12], x = *(const Type *)a, y = *(const Type *)b;                                 \
        memcpy(sums, c, sizeof sums);                                                              \
        for (long i = 0; i < n; i++)                                                               \
            _Pragma("GCC unroll 12") for (int t = 0; t < 12; t++) sums[t] = sums[t] * x + y;       \
        memcpy(c, sums, sizeof sums);                                                              \
    }
FMA_PROBE(scalar_fma, double)
FMA_PROBE(vector_fma, Four)

/* 32n² bytes, in the pattern of the kernels: three reads and a write. */
static void triad(long n, const double *a, const double *b, double *c) {
    for (long i = 0; i < n * n; i += 4)
        *(Four *)&c[i] += *(const Four *)&a[i] * *(const Four *)&b[i];
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The seconds of `count` calls, each on the next `stride` doubles of each third of the pool. */
static double least_time(Kernel *kernel, long n, long count, long stride, double *pool) {
    double least = 1e9;
    long at = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = cpu_seconds();
        for (long i = 0; i<count; i++, at = at + 2 * stride> POOL / 3 ? 0 : at + stride)
            kernel(n, pool + at, pool + POOL / 3 + 168 + at, pool + 2 * (POOL / 3 + 168) + at);
        double time = cpu_seconds() - start;
        least = time < least ? time : least;
    }
    return least;
}

static void print_roofs(double hertz, double *pool) {
    printf("clock %.2f GHz\n", hertz / 1e9);
    printf("scalar %.2f flop/cycle\n", 24e7 / hertz / least_time(scalar_fma, 1e7, 1, 0, pool));
    printf("AVX2 %.2f flop/cycle\n", 96e7 / hertz / least_time(vector_fma, 1e7, 1, 0, pool));
    printf("L2 %.2f B/cycle\n", 0x1p29 / hertz / least_time(triad, 128, 1024, 0, pool));
    printf("DRAM %.2f B/cycle\n", 0x1p29 / hertz / least_time(triad, 1024, 16, 1 << 20, pool));
}

int main(int argc, char **argv) {
    double *pool = aligned_alloc(64, (POOL + 512) * sizeof *pool);
    if (!pool || argc != 2)
        return 2;
    for (long i = 0; i < POOL + 512; i++)
        pool[i] = 0.5;
    double hertz = 1e8 / least_time(chain, 1e8, 1, 0, pool);
    Kernel *kernel = strcmp(argv[1], "naive") == 0       ? naive
                     : strcmp(argv[1], "reordered") == 0 ? reordered
                     : strcmp(argv[1], "tiled") == 0     ? tiled
                                                         : NULL;
    if (!kernel)
        print_roofs(hertz, pool);
    for (long n = 8; kernel && n <= 512; n *= 4) {
        long count = n < 512 ? (1 << 27) / (n * n * n) : 1;
        printf("=== N_P=%ld N_ITER=%ld ===\n", n, count);
        printf("T(n): %.0f cycles\n", hertz * least_time(kernel, n, count, n * n, pool));
        printf("Q(n) per iteration: %ld\n", 32 * n * n);
    }
    free(pool);
    return 0;
}
