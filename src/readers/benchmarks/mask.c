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

/* An argument, or the value within one, that is no path and has no extension. */
#define BARE(value) "(?<=[\\s\"'=:,])" value "(?![^\\s\"',;&|)])"

/* The letters of a word that can be pronounced, such as "Query" or "NET". */
static size_t word_length_at(const char *text) {
    bool is_capitals = g_ascii_isupper(text[0]) && g_ascii_isupper(text[1]);
    size_t length = is_capitals ? strspn(text, G_CSET_A_2_Z) : 1 + strspn(text + 1, G_CSET_a_2_z);
    size_t vowels = 0;
    for (size_t i = 0; i < length; i++)
        vowels += strchr("aeiouyAEIOUY", text[i]) != NULL;
    bool is_word = length >= 3 && 4 * vowels >= length && strcspn(text, "jqzJQZ") >= length;
    return g_ascii_isalpha(*text) && is_word ? length : 0;
}

/* Above 0 for text that nobody would compose: rare letters and changes of case or to a lone digit
 * count for that, and vowels and words against it. */
static double oddness_of(const char *text) {
    double oddness = 0;
    const char *next_word = text;
    for (const char *at = text; *at; at++) {
        char before = at > text ? at[-1] : ' ';
        if (*at == 'x' && g_ascii_isdigit(before) && g_ascii_isdigit(at[1])) {
            at++; /* a shape, such as 4x4 */
            continue;
        }
        bool starts_run =
            g_ascii_isupper(*at) ? !g_ascii_isupper(before) : !g_ascii_isalpha(before);
        if (starts_run && at >= next_word) {
            next_word = at + word_length_at(at);
            oddness -= (double)(next_word - at) / 2;
        }
        oddness += (strchr("jqxzJQXZ", *at) != NULL) - (strchr("aeiouAEIOU", *at) != NULL);
        oddness += (g_ascii_isalpha(*at) && g_ascii_isdigit(before)) ||
                   (g_ascii_isupper(*at) && g_ascii_islower(before)) ||
                   (g_ascii_isdigit(*at) && g_ascii_isalpha(before) && !g_ascii_isdigit(at[1]));
    }
    return oddness;
}

/* Commit hashes, shapes such as m128n256k64, and names of several parts are ordinary. */
static bool looks_generated(const char *text) {
    size_t letters = 0, gaps = 0;
    for (const char *at = text; *at; at++) {
        letters += g_ascii_isalpha(*at);
        gaps += strchr("-_+/", *at) != NULL;
    }
    return 2 * letters >= strlen(text) && 8 * gaps <= strlen(text) && oddness_of(text) > 0 &&
           g_regex_match_simple("(?<![a-z0-9])(?!(?:g|0x)?[0-9a-f]++(?![a-z0-9]))[a-z0-9]{10}",
                                text, G_REGEX_CASELESS, 0);
}

/* A short word may be an odd name after all. Twelve bits of its hash keep two such commands apart,
 * which would otherwise be paired by their order. */
static const char *mask_if_generated(const char *text) {
    enum { SURELY_GENERATED = 24 };
    if (!looks_generated(text))
        return text;
    if (strlen(text) >= SURELY_GENERATED)
        return MASK;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return intern_printf(MASK "%.3s", hash);
}

typedef struct {
    const char *pattern, *replacement;
    bool commands_only;
    const char *(*replace)(const char *match); /* in place of `replacement`; or NULL */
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
    {"\\b(?:(?:un)?zip|sqlcmd|ipmitool)" SAME_COMMAND "-P\\s*(?!-)\\K" VALUE, MASK, true},
    {"\\b(?:7z[arz]?|(?:un)?rar)" SAME_COMMAND "-p\\K" VALUE, MASK, true},
    {"\\bldap\\w+" SAME_COMMAND "-w\\s+\\K" VALUE, MASK, true},
    {"\\b(?:openssl|keytool)" SAME_COMMAND "-(?:[kK]|hmac|storepass|keypass)\\s+\\K" VALUE, MASK,
     true},
    {"\\s-[pP]\\s+[\"']?\\K(?=\\S*\\d)(?=\\S*[a-z])(?=\\S*[A-Z!#@%^&*])" BARE(
         "[A-Za-z0-9!#@%^&*]{8,}+"),
     MASK, true},
    {"\\bssh\\s+(?:-[bcEeFiJlLmopRS]\\s*\\S+\\s+|-\\w+\\s+)*+\\K\\S++", MASK, true},
    {"(?<![\\w.*/@-])[\\w.-]++@(?:[A-Za-z][\\w.-]*+|\\d+(?:\\.\\d+){3})(?<!@latest)", MASK, true},
    {"\\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|sk[-_]|AKIA|ASIA|AIza|eyJ)"
     "(?=[\\w.-]*[A-Z0-9])[\\w.-]{12,}+",
     MASK, true},
    {BARE("[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}"), MASK, true},
    {BARE("\\w[\\w+/-]{11,}+={0,2}"), NULL, true, mask_if_generated},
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

static gboolean replace_match(const GMatchInfo *match, GString *result, gpointer data) {
    const Rewrite *rule = data;
    g_autofree char *text = g_match_info_fetch(match, 0);
    g_string_append(result, rule->replace ? rule->replace(text) : rule->replacement);
    return FALSE;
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
        result = g_regex_replace_eval(compiled()[i], before, -1, 0, 0, replace_match,
                                      (gpointer)&rewrites[i], NULL);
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
