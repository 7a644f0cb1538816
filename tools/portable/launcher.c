/* bin/benchfolio of the portable archive. It is linked statically, and starts lib/benchfolio with
 * the archive's own loader and libraries, whatever the system has. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

int main(int argc, char **argv) {
    char self[PATH_MAX];
    if (!realpath((const char *)getauxval(AT_EXECFN), self)) {
        perror("benchfolio: cannot find its own folder");
        return EXIT_NOT_STARTED;
    }
    const char *top = dirname(dirname(self));
    char libraries[PATH_MAX + 8], loader[PATH_MAX + 32], program[PATH_MAX + 32],
        locales[PATH_MAX + 32];
    snprintf(libraries, sizeof libraries, "%s/lib", top);
    snprintf(loader, sizeof loader, "%s/ld.so", libraries);
    snprintf(program, sizeof program, "%s/benchfolio", libraries);
    snprintf(locales, sizeof locales, "%s/locale", libraries);
    setenv("LOCPATH", locales, 1);
    unsetenv("LD_PRELOAD"); /* built for the system's C library */

    char **words = calloc((size_t)argc + 5, sizeof *words);
    if (words) {
        words[0] = loader;
        words[1] = "--library-path";
        words[2] = libraries;
        words[3] = program;
        for (int i = 1; i < argc; i++)
            words[3 + i] = argv[i];
        execv(loader, words);
    }
    perror(loader);
    free(words);
    return EXIT_NOT_STARTED;
}
