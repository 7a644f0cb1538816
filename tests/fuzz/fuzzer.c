/* libFuzzer's entry points. FUZZ_TARGET names the target, and FUZZ_SECONDS limits the run. */
#include "archive.h"
#include "mutate.h"
#include "targets.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
void __lsan_do_leak_check(void); /* NOLINT: the sanitizer's name */

static const Target *chosen_target(void) {
    static const Target *target;
    if (!target)
        target = target_start(g_getenv("FUZZ_TARGET"));
    return target;
}

/* libFuzzer's own limit is on elapsed time, which says little on a busy machine. Its own search for
 * leaks would follow nearly every input, since most add interned strings. */
static void stop_when_time_is_up(void) {
    const char *seconds = g_getenv("FUZZ_SECONDS");
    if (seconds && clock() / CLOCKS_PER_SEC >= strtol(seconds, NULL, 10)) {
        __lsan_do_leak_check();
        raise(SIGUSR1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stop_when_time_is_up();
    target_run(chosen_target(), (const char *)data, size);
    return 0;
}

static void mutate_bytes(GString *text, size_t most) {
    size_t size = text->len;
    g_string_set_size(text, most);
    g_string_truncate(text, LLVMFuzzerMutate((uint8_t *)text->str, size, most));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    const char *bytes = (const char *)data;
    size_t length = chosen_target()->first_file_only ? archive_first_length(bytes, size) : size;
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (length && g_rand_boolean(random))
        mutate_text(text, random);
    else
        mutate_bytes(text, length + 256);
    g_string_append_len(text, bytes + length, (gssize)(size - length));
    size = MIN(text->len, most);
    memcpy(data, text->str, size);
    return size;
}
