#include "figure/formula_names.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

GPtrArray *formula_names(const char *formula) {
    GPtrArray *names = g_ptr_array_new();
    for (const char *at = formula; *at;) {
        size_t length = strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.");
        const char *word = intern_n(at, length);
        at += MAX(length, 1);
        bool is_name =
            length && (g_ascii_isalpha(*word) || *word == '_') && at[strspn(at, " ")] != '(';
        if (is_name && !text_is_among(word, names))
            g_ptr_array_add(names, (gpointer)word);
    }
    return names;
}

static bool needs_stand_in(const char *name) {
    return strpbrk(name, G_CSET_A_2_Z G_CSET_a_2_z) &&
           !g_regex_match_simple("^[A-Za-z_]\\w*$", name, G_REGEX_RAW, 0);
}

static int compare_longer_first(gconstpointer a, gconstpointer b) {
    return number_compare_falling((double)strlen(*(const char *const *)a),
                                  (double)strlen(*(const char *const *)b));
}

const char *formula_with_stand_ins(const char *formula, const GPtrArray *columns,
                                   GHashTable *headers) {
    g_autoptr(GPtrArray) names = g_ptr_array_copy((GPtrArray *)columns, NULL, NULL);
    g_ptr_array_sort(names, compare_longer_first);
    for (unsigned i = 0; i < names->len; i++) {
        if (!needs_stand_in(names->pdata[i]))
            continue;
        const char *stand_in = intern_printf("_column%u", i);
        g_autofree char *escaped = g_regex_escape_string(names->pdata[i], -1);
        g_autoptr(GRegex) regex =
            g_regex_new(intern_printf("(?<!\\w)%s(?!\\w)", escaped), 0, 0, NULL);
        if (regex)
            formula =
                intern_take(g_regex_replace_literal(regex, formula, -1, 0, stand_in, 0, NULL));
        g_hash_table_insert(headers, (gpointer)stand_in, names->pdata[i]);
    }
    return formula;
}
