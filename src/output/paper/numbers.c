#include "output/paper/numbers.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "output/paper/latex_text.h"
#include "records/figure_data.h"
#include "records/metrics.h"
#include "table/format.h"

#include <string.h>

enum { MOST_RESULTS = 5000 };

/* TeX's names take only letters: "ops Decode, 8 devices" gives OpsDecodeEightDevices. */
static const char *macro_name(const char *words) {
    static const char *const digits[] = {"Zero", "One", "Two",   "Three", "Four",
                                         "Five", "Six", "Seven", "Eight", "Nine"};
    GString *name = g_string_new(NULL);
    for (const char *slug = text_slug(words), *p = slug; *p; p++) {
        if (g_ascii_isdigit(*p))
            g_string_append(name, digits[*p - '0']);
        else if (*p != '-')
            g_string_append_c(name,
                              p == slug || !g_ascii_isalpha(p[-1]) ? g_ascii_toupper(*p) : *p);
    }
    return intern_take_string(name);
}

typedef struct {
    GString *out;
    const char *prefix;
    GHashTable *taken; /* the macros' names without the prefix, and the results' keys */
} MacroFile;

static void append_macros(MacroFile *file, const char *name, const char *text, const char *digits,
                          const char *comment) {
    g_hash_table_add(file->taken, (gpointer)name);
    g_hash_table_add(file->taken, (gpointer)intern_printf("%sValue", name));
    g_string_append_printf(
        file->out, "\\newcommand{\\%s%s}{%s} %% %s\n\\newcommand{\\%s%sValue}{%s}\n", file->prefix,
        name, latex_text(text), latex_text(comment), file->prefix, name, latex_text(digits));
}

/* Stored results may hold anything, and those of several jobs may repeat a name. */
static void append_declared(MacroFile *file, const Dataset *results) {
    g_autoptr(Rows) numbers = rows_in(results, &numbers_schema);
    ROWS_FOREACH (const NumberRow, number, numbers) {
        const char *name = number->name;
        if (name && number->text && number->digits &&
            !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z)] &&
            !g_hash_table_contains(file->taken, name))
            append_macros(file, name, number->text, number->digits, "declared under numbers");
    }
}

static void append_headline(MacroFile *file, const Tile *tile) {
    GHashTable *taken = file->taken;
    const char *words = intern_printf("%s %s", tile->anchor, tile->label),
               *name = macro_name(words);
    for (int copy = 2; g_hash_table_contains(taken, name) ||
                       g_hash_table_contains(taken, intern_printf("%sValue", name));
         copy++)
        name = macro_name(intern_printf("%.70s %d", words, copy));
    append_macros(file, name, format_quantity(tile->value, tile->unit),
                  quantity_of(tile->value, tile->unit).number,
                  tile->detail ? tile->detail : tile->label);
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

static void append_results(MacroFile *file, const Dataset *results) {
    const char *prefix = file->prefix;
    g_string_append_printf(
        file->out,
        "\n%% Any tracked result by its key, as in \\%sResult{KEY}. An unknown key is an error.\n"
        "\\newcommand{\\%sResult}[1]{\\ifcsname %s@#1\\endcsname\\csname %s@#1\\endcsname\\else"
        "\\PackageError{benchfolio}{There is no result #1}{See numbers.tex.}\\fi}\n",
        prefix, prefix, prefix, prefix);
    const Table *metrics = dataset_find(results, &metrics_schema);
    for (size_t i = 0; metrics && i < MIN(table_length(metrics), MOST_RESULTS); i++) {
        const Metric *metric = table_row(metrics, i);
        const char *key = result_key(table_job(metrics, i), metric->series, file->taken);
        if (has_value(metric->value) && metric->failed != 1)
            g_string_append_printf(file->out, "\\expandafter\\def\\csname %s@%s\\endcsname{%s}\n",
                                   prefix, key,
                                   latex_text(format_quantity(metric->value, metric->unit)));
    }
}

void latex_write_numbers(const Document *document, const Dataset *results, const char *prefix,
                         Bundle *files) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    MacroFile file = {bundle_add(files, "numbers.tex"), prefix, taken};
    g_string_append(file.out, MADE_BY "% Each number with its unit, and as ...Value without.\n");
    append_declared(&file, results);
    for (unsigned s = 0; s < document->sections->len; s++) {
        const Section *section = document->sections->pdata[s];
        ARRAY_FOREACH (const Tile, tile, section->tiles)
            append_headline(&file, tile);
        ARRAY_FOREACH (const Tile, tile, section->macros)
            append_headline(&file, tile);
    }
    append_results(&file, results);
}
