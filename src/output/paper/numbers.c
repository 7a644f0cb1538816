#include "output/paper/numbers.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "output/paper/latex_text.h"
#include "records/metrics.h"
#include "table/format.h"

#include <string.h>

enum { MOST_RESULTS = 5000 };

/* TeX's names take only letters: "ops Decode, 8 devices" gives bfOpsDecodeEightDevices. */
static const char *macro_name(const char *words) {
    static const char *const digits[] = {"Zero", "One", "Two",   "Three", "Four",
                                         "Five", "Six", "Seven", "Eight", "Nine"};
    GString *name = g_string_new("bf");
    for (const char *slug = text_slug(words), *p = slug; *p; p++) {
        if (g_ascii_isdigit(*p))
            g_string_append(name, digits[*p - '0']);
        else if (*p != '-')
            g_string_append_c(name,
                              p == slug || !g_ascii_isalpha(p[-1]) ? g_ascii_toupper(*p) : *p);
    }
    return intern_take_string(name);
}

static void append_headline(GString *out, const Tile *tile, GHashTable *taken) {
    const char *words = intern_printf("%s %s", tile->anchor, tile->label),
               *name = macro_name(words);
    for (int copy = 2; g_hash_table_contains(taken, name) ||
                       g_hash_table_contains(taken, intern_printf("%sValue", name));
         copy++)
        name = macro_name(intern_printf("%.70s %d", words, copy));
    g_hash_table_add(taken, (gpointer)name);
    g_hash_table_add(taken, (gpointer)intern_printf("%sValue", name));
    g_string_append_printf(out, "\\newcommand{\\%s}{%s} %% %s\n\\newcommand{\\%sValue}{%s}\n", name,
                           latex_text(format_quantity(tile->value, tile->unit)),
                           latex_text(tile->detail ? tile->detail : tile->label), name,
                           latex_text(quantity_of(tile->value, tile->unit).number));
}

/* A name that its slug does not spell, such as "C++", adds a hash: a key must never pass to another
 * result when the set of results changes. */
static const char *result_key(const char *job, const char *series, GHashTable *taken) {
    const char *name = intern_printf("%s %s", job ? job : "", series), *slug = text_slug(name);
    bool spelt = !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS " /,_.=:@-")] &&
                 strlen(slug) < 78;
    if (spelt && g_hash_table_add(taken, (gpointer)slug))
        return slug;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return intern_printf("%s--%.8s", slug, hash);
}

static void append_results(GString *out, const Dataset *results, GHashTable *taken) {
    g_string_append(
        out,
        "\n% Any tracked result by its key, as in \\bfResult{KEY}. An unknown key is an error.\n"
        "\\newcommand{\\bfResult}[1]{\\ifcsname bf@#1\\endcsname\\csname bf@#1\\endcsname\\else"
        "\\PackageError{benchfolio}{There is no result #1}{See numbers.tex.}\\fi}\n");
    const Table *metrics = dataset_find(results, &metrics_schema);
    for (size_t i = 0; metrics && i < MIN(table_length(metrics), MOST_RESULTS); i++) {
        const Metric *metric = table_row(metrics, i);
        const char *key = result_key(table_job(metrics, i), metric->series, taken);
        if (has_value(metric->value) && metric->failed != 1)
            g_string_append_printf(out, "\\expandafter\\def\\csname bf@%s\\endcsname{%s}\n", key,
                                   latex_text(format_quantity(metric->value, metric->unit)));
    }
}

void latex_write_numbers(const Document *document, const Dataset *results, Bundle *files) {
    GString *out =
        g_string_append(bundle_add(files, "numbers.tex"),
                        MADE_BY "% Each headline number with its unit, and as ...Value without.\n");
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (unsigned s = 0; s < document->sections->len; s++) {
        const Section *section = document->sections->pdata[s];
        ARRAY_FOREACH (const Tile, tile, section->tiles)
            append_headline(out, tile, taken);
        ARRAY_FOREACH (const Tile, tile, section->macros)
            append_headline(out, tile, taken);
    }
    append_results(out, results, taken);
}
