#include "table/samples.h"

#include "base/number.h"
#include "base/parallel.h"

#include <string.h>

enum { BATCH = 8192, MOST_BATCHES = 8 };

guint samples_hash(gconstpointer samples) {
    const Samples *list = samples;
    return number_hash(&list->values[0]) + 31 * number_hash(&list->values[list->count - 1]);
}

gboolean samples_equal(gconstpointer first, gconstpointer second) {
    const Samples *a = first, *b = second;
    return a == b ||
           (a->count == b->count && memcmp(a->values, b->values, a->count * sizeof(double)) == 0);
}

/* Values that are written at the same time, in batches that threads share. */
typedef struct {
    const Samples *samples;
    const char *separator;
    size_t first;
    char *texts[MOST_BATCHES], *ends[MOST_BATCHES];
} Round;

static void write_batch(void *context, size_t batch) {
    Round *round = context;
    size_t first = round->first + batch * BATCH;
    char *end = round->texts[batch];
    for (size_t i = first; i < MIN(first + BATCH, round->samples->count); i++) {
        for (const char *at = round->separator; i && *at; at++)
            *end++ = *at;
        end = number_write_at(round->samples->values[i], end);
    }
    round->ends[batch] = end;
}

void samples_write(const Samples *samples, const char *separator, int threads, TextOutput *output) {
    size_t batches = MIN((samples->count + BATCH - 1) / BATCH, MOST_BATCHES);
    size_t room = MIN(samples->count, BATCH) * (NUMBER_TEXT_SIZE + strlen(separator));
    g_autofree char *texts = g_malloc(batches * room);
    Round round = {.samples = samples, .separator = separator};
    for (size_t i = 0; i < batches; i++)
        round.texts[i] = texts + i * room;
    for (; round.first < samples->count; round.first += batches * BATCH) {
        parallel_for(batches, threads, write_batch, &round);
        for (size_t i = 0; i < batches; i++) {
            g_string_append_len(output->text, round.texts[i], round.ends[i] - round.texts[i]);
            text_output_drain(output);
        }
    }
}
