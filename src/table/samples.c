#include "table/samples.h"

#include "base/number.h"

#include <string.h>

guint samples_hash(gconstpointer samples) {
    const Samples *list = samples;
    return number_hash(&list->values[0]) + 31 * number_hash(&list->values[list->count - 1]);
}

gboolean samples_equal(gconstpointer first, gconstpointer second) {
    const Samples *a = first, *b = second;
    return a == b ||
           (a->count == b->count && memcmp(a->values, b->values, a->count * sizeof(double)) == 0);
}

/* Room is made for a batch at a time, since GString's checks would cost as much as the digits. */
void samples_write(const Samples *samples, const char *separator, TextOutput *output) {
    enum { BATCH = 1024 };
    GString *out = output->text;
    for (size_t i = 0; i < samples->count;) {
        size_t start = out->len, last = MIN(i + BATCH, samples->count);
        g_string_set_size(out, start + (last - i) * (NUMBER_TEXT_SIZE + strlen(separator)));
        char *end = out->str + start;
        for (; i < last; i++) {
            for (const char *at = separator; i && *at; at++)
                *end++ = *at;
            end = number_write_at(samples->values[i], end);
        }
        g_string_truncate(out, end - out->str);
        text_output_drain(output);
    }
}
