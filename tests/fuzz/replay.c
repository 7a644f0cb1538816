/* replay TARGET FILE: runs one input through a target, without libFuzzer. */
#include "targets.h"

#include <glib.h>
#include <stdio.h>

int main(int argc, char **argv) {
    g_autofree char *data = NULL;
    size_t size;
    if (argc != 3 || !g_file_get_contents(argv[2], &data, &size, NULL)) {
        fputs("usage: replay TARGET FILE\n", stderr);
        return 2;
    }
    target_run(target_start(argv[1]), data, size);
    puts("survived");
    return 0;
}
