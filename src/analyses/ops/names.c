#include "analyses/ops/names.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

#define ANONYMOUS "(anonymous namespace)"

static bool is_name_char(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$' || c == '.' || c == '#';
}

/* Past the template arguments that open at `text`, or at the end if the name was cut there. */
static const char *skip_template(const char *text) {
    long depth = 0;
    do {
        depth += (*text == '<') - (*text == '>');
        text++;
    } while (*text && depth);
    return text;
}

static const char *skip_part(const char *text) {
    if (g_str_has_prefix(text, ANONYMOUS))
        return text + strlen(ANONYMOUS);
    while (is_name_char(*text))
        text++;
    return text;
}

/* The last part of the qualified name at `text`, or NULL; `*rest` is what follows that part. */
static const char *last_part(const char *text, const char **rest) {
    for (;;) {
        *rest = skip_part(text);
        const char *next = **rest == '<' ? skip_template(*rest) : *rest;
        if (!g_str_has_prefix(next, "::"))
            return *rest > text ? intern_n(text, *rest - text) : NULL;
        text = next + strlen("::");
    }
}

/* In a signature "TYPE NAME<…>(…)", where NAME starts; else `text`. */
static const char *skip_return_type(const char *text) {
    const char *rest;
    const char *type = last_part(text, &rest);
    rest = *rest == '<' ? skip_template(rest) : rest;
    bool is_type = type && (text_equal(type, "void") || (size_t)(rest - text) > strlen(type));
    return is_type && *rest == ' ' && rest[1] != '[' ? rest + 1 : text;
}

static const char *function_name(const char *whole) {
    bool is_bracketed = text_glob("(*::*)", whole) && !strchr(whole, ' ');
    const char *rest, *name = last_part(skip_return_type(whole + is_bracketed), &rest);
    if (!name || (*rest && !strchr("<()", *rest) && !g_str_has_prefix(rest, " [clone")))
        return whole;
    /* Libraries launch everything through one template, whose argument names the work. */
    if (*rest == '<' && text_is_one_of(name, "Kernel|Kernel2|kernel|device_kernel")) {
        const char *argument = last_part(rest + 1, &rest);
        if (argument && g_ascii_isalpha(*argument))
            return intern_printf("%s<%s>", name, argument);
    }
    return name;
}

static const char *without_suffix(const char *name, const char *suffix) {
    bool has_suffix = strlen(name) > strlen(suffix) && g_str_has_suffix(name, suffix);
    return has_suffix ? intern_n(name, strlen(name) - strlen(suffix)) : name;
}

const char *op_short_name(const char *whole) {
    return without_suffix(without_suffix(function_name(whole), ".kd"), "DeviceOperation");
}

/* In lower case between single spaces: "NLPConcat2Heads" gives " nlp concat 2 heads ". */
static char *words_of(const char *name) {
    GString *words = g_string_new(" ");
    for (const char *p = name; *p; p++) {
        bool starts_word =
            p > name &&
            (g_ascii_isdigit(*p) != g_ascii_isdigit(p[-1]) ||
             (g_ascii_isupper(*p) && (g_ascii_islower(p[-1]) || g_ascii_islower(p[1]))));
        if ((starts_word || !g_ascii_isalnum(*p)) && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (g_ascii_isalnum(*p))
            g_string_append_c(words, g_ascii_tolower(*p));
    }
    return g_string_free(g_string_append_c(words, ' '), FALSE);
}

/* Whether any of the phrases "a|b c" is among the words. */
static bool has_phrase(const char *words, const char *phrases) {
    g_auto(GStrv) choices = g_strsplit(phrases, "|", -1);
    for (char **phrase = choices; *phrase; phrase++) {
        size_t length = strlen(*phrase);
        for (const char *at = words; (at = strstr(at + 1, *phrase));)
            if (at[-1] == ' ' && at[length] == ' ')
                return true;
    }
    return false;
}

#define COLLECTIVES "all gather|allgather|reduce scatter|reducescatter|all reduce|allreduce"
#define COMMUNICATION_LIBRARIES "nccl|rccl|msccl|hcom|hccl"
#define ARITHMETIC                                                                                 \
    "conv|convolution|convolve|scudnn|fprop|dgrad|wgrad|winograd|fused|attention|softmax|norm"
#define DATA_MOVES                                                                                 \
    "reshard|to sharded|to interleaved|tilize|untilize|transpose|permute|reshape|typecast|"        \
    "trans data|copy|clone|slice|concat|halo|reorder input|reorder output|nchw to nhwc|"           \
    "nhwc to nchw"

OpRole op_role(const char *name) {
    g_autofree char *words = words_of(name);
    if (has_phrase(words, "memcpy|memset") || strstr(words, " rocclr copy buffer ") ||
        strstr(words, " rocclr fill buffer "))
        return OP_COPIES;
    if (g_str_has_prefix(name, "Reformatting CopyNode"))
        return OP_MOVES_DATA;
    if (strstr(words, "matmul") || strstr(words, " mat mul ") || strstr(words, "gemm"))
        return OP_COMPUTES;
    if (has_phrase(words, COLLECTIVES "|" COMMUNICATION_LIBRARIES))
        return OP_COLLECTIVE;
    if (has_phrase(words, ARITHMETIC))
        return OP_COMPUTES;
    bool moves_data = has_phrase(words, DATA_MOVES) ||
                      text_is_one_of_any_case(op_short_name(name), "move|pad|cast");
    return moves_data ? OP_MOVES_DATA : OP_COMPUTES;
}

bool op_is_of_language_model(const char *name) {
    g_autofree char *words = words_of(name);
    return has_phrase(words, "rotary|rope|kv cache|kvcache|update cache|fill cache|paged|"
                             "and cache|sdpa decode|attention decode|heads decode|lm head");
}

bool signpost_is_of_language_model(const char *name) {
    g_autofree char *words = words_of(name);
    return has_phrase(words, "decode|prefill|token");
}
