#include "readers/benchmarks/mask.h"

#include "base/intern.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_TEXT = 2000 }; /* in characters; it bounds the work of matching */

/* A shell word: quoted (perhaps never closed), or bare. */
#define WORD "(?:\"(?:\\\\.|[^\"\\\\])*+\"?|'[^']*+'?|(?:\\\\.|[^\\s\"'])++)"
/* Adjoining words, up to a quote that closes an enclosing one. */
#define VALUE WORD "(?:(?![\"'](?:\\s|$))" WORD ")*+"
#define PRIVATE_KEY                                                                                \
    "(?<![\\w.-])[\\w.-]{0,60}?(?:token|secret|passw(?:or)?d|passphrase|(?<![a-z])pass|pwd|"       \
    "(?:api|access|secret|private|[a-z][_-])key(?:[_-]id)?|auth|authorization|bearer|cookie|"      \
    "credentials?|signature|(?<![a-z])(?:sig|pat|pw)|user(?:[_-]?name)?|login|host(?:name)?)"
#define DATABASE_CLIENT "\\b(?:mysql\\w*|mariadb\\S*|psql|pgbench|pg_dump|mongo\\w*|redis-\\w+)"
#define SAME_COMMAND "(?:\\s[^|;&]*?)?\\s"
#define PATH_START "(?:(?<![\\w.~/*:)}\\]…-])|(?<=\\s-[A-Za-z])|(?<=[\\w*]:)(?!//))"
#define PATH_PART "[^\\s/\\\\\"':;,|&<>()\\[\\]]++"
#define FOLDER PATH_PART "/(?=" PATH_PART ")"
#define USUAL_ROOT                                                                                 \
    "(?:home|Users|root|tmp|var|mnt|media|opt|srv|usr|scratch|data|work|workspace|builds|private)"

typedef struct {
    const char *pattern, *replacement;
    bool commands_only;
} Rewrite;

/* Masked in this order: web addresses, values of telling names, options of well-known programs,
 * tokens known by their looks, then paths. `\K` keeps what precedes it. */
static const Rewrite rewrites[] = {
    {"://\\K[^\\s\"'/]*+(?:/[^\\s\"'@:]*+)?(?<=[^/])@|://\\K[^\\s\"'/]*@", MASK "@"},
    {"(?<!file)://(?:\\*\\*\\*@)?\\K[^\\s\"'/?*]++", "…", true},
    {"(?i)[?&](?:key|code|" PRIVATE_KEY ")=\\K[^\\s\"'&]++", MASK},
    {"(?i)[\"']" PRIVATE_KEY ":\\s*\\K[^\"']++", MASK, true},
    {"(?i)" PRIVATE_KEY "\\\\?[\"']\\s*:\\s*\\\\?[\"']\\K[^\"'\\\\]++", MASK, true},
    {"(?i)\\b(?:bearer\\s+|authorization:\\s*(?:basic\\s+|token\\s+)?)\\K[^\\s\"']++", MASK, true},
    {"(?i)(?<![?&])" PRIVATE_KEY "(?:=|:(?!:))\\K" VALUE, MASK, true},
    {"(?i)(?<!\\S)(?=-)" PRIVATE_KEY "\\s+(?!-)\\K" VALUE, MASK, true},
    {"(?i)(?<![\\w-])(?:--)?key[= ]\\K(?=\\S{12})" VALUE, MASK, true},
    {"(?<!\\S)-[a-zA-Z]*[uUaA]\\s*\\K(?=[^\\s/]+:[^\\s/\\\\])" VALUE, MASK, true},
    {"(?:" DATABASE_CLIENT "|\\bsshpass|\\blogin)" SAME_COMMAND "-p\\s*(?!-)\\K" VALUE, MASK, true},
    {DATABASE_CLIENT SAME_COMMAND "-a\\s+(?!-)\\K" VALUE, MASK, true},
    {DATABASE_CLIENT SAME_COMMAND "-h\\s*(?!-)\\K" VALUE, MASK, true},
    {"(?:" DATABASE_CLIENT "|\\blogin)" SAME_COMMAND "-[uU]\\s*(?!-)\\K" VALUE, MASK, true},
    {"\\bssh\\s+(?:-[bcEeFiJlLmopRS]\\s*\\S+\\s+|-\\w+\\s+)*+\\K\\S++", MASK, true},
    {"(?<![\\w.*/@-])[\\w.-]++@(?:[A-Za-z][\\w.-]*+|\\d+(?:\\.\\d+){3})(?<!@latest)", MASK, true},
    {"\\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|sk[-_]|AKIA|ASIA|AIza|eyJ)"
     "(?=[\\w.-]*[A-Z0-9])[\\w.-]{12,}+",
     MASK, true},
    {"(?<![A-Za-z0-9])(?=[A-Za-z]*+[0-9])(?=[0-9]*+[A-Za-z])[A-Za-z0-9]{24,}+=*", MASK, true},
    {"(?:\\b[A-Za-z]:)?[/\\\\](?:home|Users)[/\\\\]" PATH_PART "/?(?![^\\s\"':;,|&)\\]])", "~",
     true},
    {"\\b[A-Za-z]:(?:\\\\++|/(?!/))(?:[^/\\\\\"':;,|&<>\\s]++(?: [A-Z(][\\w()]*+)*+[/\\\\]++)*+",
     ""},
    {"(?:" PATH_START "|(?<=[^:]/))/(?:home|Users)/" PATH_PART "(?!/" PATH_PART ")", "~"},
    {"(?:" PATH_START "|(?<=[^:]/))/" USUAL_ROOT "/(?=" PATH_PART ")(?:" FOLDER ")*+", ""},
    {"(?:file://|" PATH_START ")(?:~\\w*)?/(?!dev/)(?:" FOLDER ")++", "", true},
};

static GRegex *patterns[G_N_ELEMENTS(rewrites)];

static void compile_patterns(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        patterns[i] = g_regex_new(rewrites[i].pattern, G_REGEX_DOTALL, 0, NULL);
}

static GRegex *const *compiled(void) {
    /* Not g_once: ThreadSanitizer cannot see GLib's locks. */
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_patterns);
    return patterns;
}

static const char *rewrite(const char *text, bool is_command) {
    char *result = g_utf8_make_valid(text, -1);
    g_strstrip(result);
    if (g_utf8_strlen(result, -1) > LONGEST_TEXT)
        *g_utf8_offset_to_pointer(result, LONGEST_TEXT) = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites) && result; i++) {
        if (rewrites[i].commands_only && !is_command)
            continue;
        g_autofree char *before = result;
        result =
            g_regex_replace_literal(compiled()[i], before, -1, 0, rewrites[i].replacement, 0, NULL);
    }
    return result ? intern_take(result) : MASK;
}

const char *mask_paths(const char *text) {
    if (!text)
        return NULL;
    return strpbrk(text, "/\\?") ? rewrite(text, false) : intern(text);
}

const char *mask_command(const char *text) {
    return text ? rewrite(text, true) : NULL;
}
