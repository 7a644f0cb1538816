#include "input/flop_modules.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Answers with one line, "ok COUNT..." or "error LINE MESSAGE". What the module prints is dropped,
 * and the alarm ends it even if benchfolio is killed first. */
static const char script[] =
    "import sys\n"
    "sys.path[:] = [entry for entry in sys.path if entry]\n"
    "import importlib.util, os, re, signal, traceback\n"
    "folder, module, limit, n_obs, *sizes = sys.argv[1:]\n"
    "signal.alarm(int(limit))\n"
    "answer = os.fdopen(os.dup(1), 'w', encoding='utf-8', errors='replace')\n"
    "os.dup2(2, 1)\n"
    "path = os.path.join(folder, module)\n"
    "sys.path[:0] = [folder, os.path.dirname(path)]\n"
    "sys.argv = [path]\n"
    "try:\n"
    "    name = module[:-3].replace('.', '_').replace('/', '.')\n"
    "    spec = importlib.util.spec_from_file_location(name, path)\n"
    "    loaded = sys.modules[name] = importlib.util.module_from_spec(spec)\n"
    "    spec.loader.exec_module(loaded)\n"
    "    words = ['ok']\n"
    "    for size in sizes:\n"
    "        count = loaded.total(n_iter=1, n_p=int(size), n_obs=int(n_obs))\n"
    "        if isinstance(count, (str, bytes, bool, type(None))):\n"
    "            raise TypeError('total() returned %s, not a number' % type(count).__name__)\n"
    "        words.append(repr(float(count)))\n"
    "except BaseException as error:\n"
    "    frames = traceback.extract_tb(error.__traceback__)\n"
    "    lines = [0] + [frame.lineno for frame in frames if frame.filename == path]\n"
    "    if isinstance(error, SyntaxError) and error.filename == path:\n"
    "        lines.append(error.lineno or 0)\n"
    "    message = re.sub(r'(?<![\\w)/ ])/[^\\'\"]*/|(?<!\\S)/\\S+/', '',\n"
    "                     str(error)[:1000].replace(folder + '/', ''))\n"
    "    words = ['error', str(lines[-1]), type(error).__name__ + ':'] + message.split()\n"
    "print(*words, file=answer, flush=True)\n"
    "os._exit(0)\n";

static void start_process_group(gpointer unused) {
    setpgid(0, 0);
}

static GPtrArray *command_line(const FlopCall *call, const GArray *sizes) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    const char *const fixed[] = {"python3", "-B", "-c", script, call->folder, call->module};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(words, g_strdup(fixed[i]));
    g_ptr_array_add(words, g_strdup_printf("%.0f", ceil(call->timeout_s) + 2));
    g_ptr_array_add(words, g_strdup_printf("%.0f", call->n_obs));
    ARRAY_FOREACH (const double, size, sizes)
        g_ptr_array_add(words, g_strdup_printf("%.0f", *size));
    g_ptr_array_add(words, NULL);
    return words;
}

/* Reads one line of at most `most` bytes; false when the time runs out first. */
static bool read_answer(int pipe, double timeout_s, size_t most, GString *answer) {
    gint64 deadline = g_get_monotonic_time() + (gint64)(timeout_s * G_USEC_PER_SEC);
    while (answer->len < most && !g_str_has_suffix(answer->str, "\n")) {
        gint64 left_ms = (deadline - g_get_monotonic_time()) / 1000;
        if (left_ms <= 0)
            return false;
        if (poll(&(struct pollfd){pipe, POLLIN}, 1, (int)left_ms) <= 0)
            continue;
        char block[4096];
        ssize_t length = read(pipe, block, sizeof block);
        if (length == 0 || (length < 0 && errno != EINTR))
            break;
        g_string_append_len(answer, block, MAX(length, 0));
    }
    return true;
}

static FlopFault parse_answer(char *answer, const GArray *sizes, GArray *counts) {
    bool is_whole = g_str_has_suffix(answer, "\n");
    g_strchomp(answer);
    if (is_whole && g_str_has_prefix(answer, "error ")) {
        char *message;
        long line = strtol(answer + sizeof "error", &message, 10);
        return (FlopFault){text_shorten(intern(g_strchug(message)), 200), MAX(line, 0)};
    }
    g_autoptr(GPtrArray) words = text_split_words(answer);
    if (!is_whole || words->len != sizes->len + 1)
        return (FlopFault){"python3 ended without an answer"};
    for (unsigned i = 0; i < sizes->len; i++) {
        double count = number_parse(words->pdata[i + 1]);
        if (!(count >= 0))
            return (FlopFault){intern_printf("total() returned %.40s for n_p=%.0f",
                                             (const char *)words->pdata[i + 1], doubles(sizes)[i])};
        array_push(counts, &count);
    }
    return (FlopFault){0};
}

FlopFault flop_module_run(const FlopCall *call, const GArray *sizes, GArray *counts) {
    g_autoptr(GPtrArray) words = command_line(call, sizes);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "PYTHONDONTWRITEBYTECODE", "1", TRUE);
    g_autoptr(GError) error = NULL;
    GPid child;
    int pipe;
    /* It starts in the trusted folder, because Python may import from where it starts. */
    if (!g_spawn_async_with_pipes(call->folder, (char **)words->pdata, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDERR_TO_DEV_NULL,
                                  start_process_group, NULL, &child, NULL, &pipe, NULL, &error))
        return (FlopFault){g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)
                               ? "python3 is not installed"
                               : "python3 could not be started"};
    g_autoptr(GString) answer = g_string_new(NULL);
    bool in_time = read_answer(pipe, call->timeout_s, 8192 + 32 * (size_t)sizes->len, answer);
    kill(-child, SIGKILL);
    kill(child, SIGKILL); /* in case it left its group */
    close(pipe);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (!in_time)
        return (FlopFault){intern_printf("it was stopped at the time limit of %s s "
                                         "(roofline.module_timeout_s)",
                                         number_text(call->timeout_s))};
    return parse_answer(answer->str, sizes, counts);
}
