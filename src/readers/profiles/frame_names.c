#include "readers/profiles/frame_names.h"

#include "base/intern.h"
#include "base/text.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Templates make longer names than anyone reads, and than inputs.max_field_kib allows. */
enum { LONGEST_NAME = 2000 };

enum { MOST_REFERENCES = 32 };

/* What is cut from a name. */
static const char *const changing_patterns[] = {
    /* the folders of an absolute path */
    "(?<![^ (\\[:@'\"])(file://|[A-Za-z]:(?=\\\\))?([/\\\\][^/\\\\\\s:()]++)+[/\\\\]",
    /* a line, after a file's extension */
    "\\.[A-Za-z]\\w{0,5}+\\K:\\d++([:-]\\d++)?+",
    /* the marks for kernel, JIT and inlined code, and for how far V8 has optimised it */
    "_\\[[kjiw01]\\]$|^(LazyCompile|Function|Script|JS):[*~^+]?(?!:)",
    /* an offset, and a symbol's version */
    "\\+0x[[:xdigit:]]++$|@@?[A-Z]+_[\\d.]++$",
    /* Rust's and LLVM's hashes */
    "::h[[:xdigit:]]{16}$|\\.(llvm|__uniq)\\.\\d++",
    /* GCC's clones of a function */
    "(\\.(isra|constprop|part|cold|lto_priv)\\.\\d++)++(\\.cold)?$| \\[clone \\.[\\w.]++\\]",
    /* a Java lambda's address, and the marks around a class */
    "\\$\\$Lambda\\K(\\$\\d++)?[/.](0x)?[[:xdigit:]]{6,}|^L(?=[\\w/$]++;[.:])|;(?=\\.|::)",
    NULL,
};

static GRegex *thread_frame, *frame_with_file, *changing_parts;

static void compile_patterns(void) {
    /* As py-spy, async-profiler and dotnet-trace write them. */
    thread_frame = g_regex_new("^([Tt]hread \\((0x)?[[:xdigit:]]+\\)|[Pp]rocess \\d+:|"
                               "Process(32|64) |\\[.*tid=\\d+\\]$|(UNMANAGED_CODE|CPU)_TIME$)",
                               G_REGEX_OPTIMIZE, 0, NULL);
    frame_with_file = g_regex_new("^(.+?) \\((<[^()]+>|[^()]+?\\.\\w+)(?::(\\d{1,9}))?\\)$",
                                  G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *any = g_strjoinv("|", (char **)changing_patterns);
    changing_parts = g_regex_new(any, G_REGEX_OPTIMIZE, 0, NULL);
}

static void need_patterns(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_patterns);
}

static const char *after_last_slash(const char *start, const char *end) {
    while (end > start && end[-1] != '/' && end[-1] != '\\')
        end--;
    return end;
}

const char *code_file_name(const char *path) {
    const char *end = path + (strstr(path, "://") ? strcspn(path, "?#") : strlen(path));
    const char *name = after_last_slash(path, end);
    if (name > path && g_str_has_prefix(name, "__init__.py")) /* every package has one */
        name = after_last_slash(path, name - 1);
    return text_shorten(intern_n(name, end - name), LONGEST_NAME);
}

const char *unknown_function_in(const char *object) {
    const char *name = object ? code_file_name(object) : "";
    if (!*name || text_equal(name, "???"))
        return UNKNOWN_FUNCTION;
    if (text_glob("perf-*.map", name) || text_glob("jitted-*.so", name))
        return "[JIT code]";
    return *name == '[' ? name : intern_printf("[%s]", name);
}

static bool is_address(const char *name) {
    return g_str_has_prefix(name, "0x") && !name[2 + strspn(name + 2, "0123456789abcdefABCDEF")];
}

/* Of the C++ runtime, whose own header is not C. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

/* Some builds of perf cannot do this themselves. Each reference to an earlier part of a symbol can
 * double its length, so one with very many stays as it is. */
static const char *demangled(const char *name) {
    if (!g_str_has_prefix(name, "_Z") || strlen(name) > LONGEST_NAME)
        return name;
    int references = 0;
    for (const char *at = name; (at = strpbrk(at, "ST")); at++)
        references += at[1 + strspn(at + 1, G_CSET_DIGITS G_CSET_A_2_Z)] == '_';
    g_autofree char *symbol = g_strndup(name, strcspn(name, "@"));
    int status;
    char *plain =
        references <= MOST_REFERENCES ? __cxa_demangle(symbol, NULL, NULL, &status) : NULL;
    const char *result = plain ? intern(plain) : name;
    free(plain);
    return result;
}

/* `written` is valid UTF-8. */
static const char *function_name(const char *written) {
    if (!*written || is_address(written) || text_equal(written, "???"))
        return UNKNOWN_FUNCTION;
    const char *name = text_shorten(demangled(written), LONGEST_NAME);
    char *plain = g_regex_replace_literal(changing_parts, name, -1, 0, "", 0, NULL);
    const char *result = intern(plain && *g_strstrip(plain) ? plain : name);
    g_free(plain);
    return result;
}

CodeLine frame_in_file(const char *function, const char *file, double line) {
    CodeLine frame = frame_parse(function && *function ? function : "(anonymous)");
    const char *name = file ? code_file_name(file) : "";
    if (frame.function && !frame.file && *name)
        return (CodeLine){intern_printf("%s (%s)", frame.function, name), name,
                          line > 0 && line < G_MAXINT ? (long)line : 0};
    return frame;
}

CodeLine frame_parse(const char *written) {
    need_patterns();
    g_autofree char *text = g_strstrip(g_utf8_make_valid(written, -1));
    if (g_regex_match(thread_frame, text, 0, NULL))
        return (CodeLine){0};
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text) > LONGEST_NAME || !g_regex_match(frame_with_file, text, 0, &match))
        return (CodeLine){intern(function_name(text))};
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *file = code_file_name(parts[2]);
    return (CodeLine){intern_printf("%s (%s)", function_name(parts[1]), file), file,
                      parts[3] ? (long)g_ascii_strtoll(parts[3], NULL, 10) : 0};
}

GHashTable *frame_cache_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

const CodeLine *frame_cache_get(GHashTable *cache, const char *written) {
    CodeLine *known = g_hash_table_lookup(cache, written);
    if (!known) {
        size_t size = strlen(written) + 1; /* the key lies beside its value, in one cache line */
        known = g_malloc(sizeof *known + size);
        *known = frame_parse(written);
        g_hash_table_insert(cache, memcpy(known + 1, written, size), known);
    }
    return known;
}
