#include "output/mustache.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "output/mustache_parse.h"

#include <string.h>

/* Real templates stay far below these; a template that includes itself does not. */
enum { MAX_STEPS = 50 * 1000 * 1000, MAX_OUTPUT = 1 << 28 };

struct Mustache {
    TemplateLoader load;
    void *context;
    bool strict;
    int most_depth;
    Diagnostics *diagnostics;
    GHashTable *parsed; /* name to GArray of Token */
    GString *out;
    long steps;
};

typedef struct Scope {
    Value *value;
    const struct Scope *outer;
    const char *indent;
    int depth;
} Scope;

Mustache *mustache_new(TemplateLoader load, void *context, bool strict, int most_depth,
                       Diagnostics *diagnostics) {
    Mustache *engine = g_new0(Mustache, 1);
    *engine = (Mustache){.load = load,
                         .context = context,
                         .strict = strict,
                         .most_depth = most_depth,
                         .diagnostics = diagnostics,
                         .parsed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                         (GDestroyNotify)g_array_unref)};
    return engine;
}

void mustache_free(Mustache *engine) {
    if (!engine)
        return;
    g_hash_table_unref(engine->parsed);
    g_free(engine);
}

/* For HTML and XML, in content and in quoted attributes. NULL for a character that stays. */
static const char *escape_at(const char *text) {
    switch (*text) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        if ((*text >= ' ' && *text <= '~') || strchr("\t\n\r", *text))
            return NULL;
        return char_is_control(g_utf8_get_char(text)) ? "\ufffd" : NULL;
    }
}

static void append_escaped(GString *out, const char *text) {
    const char *start = text;
    for (; *text; text = g_utf8_next_char(text)) {
        const char *escape = escape_at(text);
        if (escape) {
            g_string_append(g_string_append_len(out, start, text - start), escape);
            start = g_utf8_next_char(text);
        }
    }
    g_string_append_len(out, start, text - start);
}

static Value *look_up(const Scope *scope, const Token *token) {
    if (!token->key)
        return scope->value;
    for (const Value *searched = NULL; scope; searched = scope->value, scope = scope->outer) {
        struct lh_table *map =
            scope->value != searched ? json_object_get_object(scope->value) : NULL;
        struct lh_entry *entry =
            map ? lh_table_lookup_entry_w_hash(map, token->key, token->key_hash) : NULL;
        if (entry)
            return token->path ? value_get(lh_entry_v(entry), token->path) : lh_entry_v(entry);
    }
    return NULL;
}

/* Once for a template, since a long table looks each name up thousands of times. */
static void prepare_names(GArray *tokens) {
    g_autoptr(Value) any_map = json_object_new_object();
    ARRAY_FOREACH (Token, token, tokens) {
        if (token->kind == TOKEN_TEXT || token->kind == TOKEN_LINE_START ||
            text_equal(token->text, "."))
            continue;
        const char *dot = strchr(token->text, '.');
        token->key = dot ? intern_n(token->text, dot - token->text) : token->text;
        token->key_hash = lh_get_hash(json_object_get_object(any_map), token->key);
        token->path = dot ? dot + 1 : NULL;
    }
}

static bool is_true(Value *value) {
    if (value_is_list(value))
        return value_length(value) > 0;
    if (json_object_is_type(value, json_type_boolean) ||
        json_object_is_type(value, json_type_string))
        return json_object_get_boolean(value);
    return value != NULL;
}

static const char *text_of(Value *value) {
    if (json_object_is_type(value, json_type_double))
        return number_text(json_object_get_double(value));
    return value && !value_is_map(value) && !value_is_list(value) ? json_object_get_string(value)
                                                                  : "";
}

static bool render_range(Mustache *engine, const GArray *tokens, size_t from, size_t to,
                         const Scope *scope);

static bool render_named(Mustache *engine, const char *name, Place from, const Scope *scope) {
    GArray *tokens = g_hash_table_lookup(engine->parsed, name);
    if (!tokens) {
        const char *path = name, *text = engine->load(engine->context, name, &path);
        if (!text && engine->strict)
            diag_usage(engine->diagnostics, "template", from, "there is no template '%s'", name);
        if (!text)
            return !engine->strict;
        tokens = mustache_parse(text, path, engine->diagnostics);
        if (!tokens)
            return false;
        prepare_names(tokens);
        g_hash_table_insert(engine->parsed, (gpointer)intern(name), tokens);
    }
    return render_range(engine, tokens, 0, tokens->len, scope);
}

static bool render_section(Mustache *engine, const GArray *tokens, size_t index,
                           const Scope *scope) {
    const Token *token = &g_array_index(tokens, Token, index);
    Value *value = look_up(scope, token);
    Scope inner = {
        .value = value, .outer = scope, .indent = scope->indent, .depth = scope->depth + 1};
    if (is_true(value) == (token->kind == TOKEN_INVERTED))
        return true;
    if (token->kind == TOKEN_INVERTED)
        inner.value = scope->value;
    if (token->kind == TOKEN_INVERTED || !value_is_list(value))
        return render_range(engine, tokens, index + 1, token->end, &inner);
    for (size_t i = 0; i < value_length(value); i++) {
        inner.value = value_at(value, i);
        if (!render_range(engine, tokens, index + 1, token->end, &inner))
            return false;
    }
    return true;
}

static bool render_partial(Mustache *engine, const Token *token, const Scope *scope) {
    const char *indent = token->indent ? intern_printf("%s%s", scope->indent, token->indent) : "";
    Scope inner = {
        .value = scope->value, .outer = scope, .indent = indent, .depth = scope->depth + 1};
    return render_named(engine, token->text, token->place, &inner);
}

static bool within_limits(Mustache *engine, const Token *token, const Scope *scope) {
    bool too_deep = scope->depth >= engine->most_depth;
    if (!too_deep && engine->steps < MAX_STEPS && engine->out->len < MAX_OUTPUT)
        return true;
    diag_usage(engine->diagnostics, "template", token->place, "'%s' %s", token->text,
               too_deep ? "nests deeper than inputs.max_template_depth allows"
                        : "repeats without end")
        ->hint = "check for a template that includes itself";
    return false;
}

static bool render_range(Mustache *engine, const GArray *tokens, size_t from, size_t to,
                         const Scope *scope) {
    bool ok = true;
    engine->steps += 1 + scope->depth / 8;
    for (size_t i = from; i < to && ok; i++, engine->steps++) {
        const Token *token = &g_array_index(tokens, Token, i);
        switch (token->kind) {
        case TOKEN_TEXT:
            g_string_append(engine->out, token->text);
            break;
        case TOKEN_LINE_START:
            g_string_append(engine->out, scope->indent);
            break;
        case TOKEN_ESCAPED:
            append_escaped(engine->out, text_of(look_up(scope, token)));
            break;
        case TOKEN_RAW:
            g_string_append(engine->out, text_of(look_up(scope, token)));
            break;
        case TOKEN_SECTION:
        case TOKEN_INVERTED:
            ok = within_limits(engine, token, scope) && render_section(engine, tokens, i, scope);
            i = token->end - 1;
            break;
        case TOKEN_PARTIAL:
            ok = within_limits(engine, token, scope) && render_partial(engine, token, scope);
            break;
        }
    }
    return ok;
}

bool mustache_render(Mustache *engine, const char *name, Value *data, GString *out) {
    engine->out = out;
    engine->steps = 0;
    return render_named(engine, name, NOWHERE, &(Scope){.value = data, .indent = ""});
}
