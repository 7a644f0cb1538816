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

const char *op_own_name(const char *whole) {
    return without_suffix(without_suffix(function_name(whole), ".kd"), "DeviceOperation");
}

static bool mentions_any(const char *text, const char *const *words) {
    while (*words && !strstr(text, *words))
        words++;
    return *words != NULL;
}

OpRole op_role(const char *name) {
    static const char *const collectives[] = {"allgather", "reducescatter", "allreduce", NULL};
    static const char *const moves[] = {"reshard",   "tosharded", "tointerleaved", "tilize",
                                        "transpose", "permute",   "reshape",       "typecast",
                                        "transdata", "memcpy",    "copy",          "clone",
                                        "slice",     "concat",    "halo",          NULL};
    g_autofree char *folded = g_ascii_strdown(name, -1);
    char *out = folded;
    for (const char *in = folded; *in; in++)
        if (*in != '_')
            *out++ = *in;
    *out = '\0';
    if (mentions_any(folded, collectives) && !strstr(folded, "matmul"))
        return OP_COLLECTIVE;
    if (strstr(folded, "matmul") || strstr(folded, "gemm") || strstr(folded, "conv"))
        return OP_COMPUTES;
    bool moves_data =
        mentions_any(folded, moves) ||
        text_is_one_of(folded, "move|pad|cast|movedeviceoperation|paddeviceoperation");
    return moves_data ? OP_MOVES_DATA : OP_COMPUTES;
}
