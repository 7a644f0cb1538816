#include "experiment/work_in_names.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/text.h"
#include "experiment/pieces.h"

#include <string.h>

enum { MOST_PLAIN_NAMES = 24 };

#define WORD_GAPS "_- "

/* A family with its version or size, or both: "Qwen2.5-7B", "llama_70b", "qwen3_moe". Falcon
 * is a web framework too, so it needs a size. */
#define MODEL_NAME                                                                                 \
    "(?i)(?<![a-z])(?:llama|qwen|mistral|mixtral|gemma|phi|deepseek|granite|gpt|bert|"             \
    "glm|falcon(?=\\S*\\db)|resnet|vgg|yolo|mobilenet)[-_ ]?[vr]?\\d++(?![-_ ]?bit)"               \
    "(?:\\.\\d+)?(?:x\\d+)?b?"                                                                     \
    "(?:[-_ ](?:[\\d.x]+b|moe)(?![a-z]))*"

/* The first row of each file, as a GArray of unsigned. */
static GArray *first_rows_of_files(const Experiment *experiment) {
    GArray *rows = array_new(unsigned);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned row = 0; row < experiment->length; row++)
        if (count_up(seen, experiment_row(experiment, row)->source) == 1)
            array_push(rows, &row);
    return rows;
}

static GStrv words_in(const Factor *part, size_t row) {
    const char *name = typed_written(part->column, row);
    return g_strsplit_set(name ? name : "", WORD_GAPS, -1);
}

/* Of the files that have one word in their names. */
typedef struct {
    const char *value; /* of the first, in some dimension */
    unsigned files;
    bool values_differ;
} WordUse;

/* A word repeats `own` if it goes with one of its values alone, and most files with that value have
 * the word. */
static void find_repeated_words(const Factor *part, const Factor *own, const GArray *files,
                                GHashTable *repeated) {
    g_autoptr(GHashTable) files_by_value = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    ARRAY_FOREACH (const unsigned, row, files) {
        const char *value = intern(typed_text(own->column, *row));
        count_up(files_by_value, value);
        g_auto(GStrv) words = words_in(part, *row);
        for (char **word = words; *word; word++) {
            gpointer key = (gpointer)intern(*word);
            if (!g_hash_table_contains(uses, key))
                g_hash_table_insert(uses, key, g_memdup2(&(WordUse){value}, sizeof(WordUse)));
            WordUse *use = g_hash_table_lookup(uses, key);
            use->files++;
            use->values_differ |= use->value != value;
        }
    }
    GHashTableIter next;
    gpointer word;
    const WordUse *use;
    for (g_hash_table_iter_init(&next, uses);
         g_hash_table_iter_next(&next, &word, (gpointer *)&use);) {
        unsigned with_value = count_of(files_by_value, use->value);
        if (!use->values_differ && use->files > 1 && 5 * use->files > 3 * with_value &&
            with_value < files->len)
            g_hash_table_add(repeated, word);
    }
}

static const char *without_words(const char *name, GHashTable *words) {
    g_autoptr(GString) kept = g_string_new(NULL);
    for (const char *at = name; *at;) {
        size_t gap = strspn(at, WORD_GAPS), length = strcspn(at + gap, WORD_GAPS);
        if (!g_hash_table_contains(words, intern_n(at + gap, length)))
            g_string_append_len(kept, at, (gssize)(gap + length));
        at += gap + length;
    }
    return kept->len ? intern(kept->str + strspn(kept->str, WORD_GAPS)) : name;
}

static bool drop_repeated_words(const Experiment *experiment, Factor *part) {
    g_autoptr(GArray) files = first_rows_of_files(experiment);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    FACTOR_FOREACH (own, experiment->factors)
        if (own->origin != ORIGIN_PATH)
            find_repeated_words(part, own, files, repeated);
    if (!g_hash_table_size(repeated))
        return false;
    g_autoptr(TypedColumn) whole = part->column;
    part->column = typed_column_new(whole->about, whole->length);
    for (size_t row = 0; row < whole->length; row++)
        if (typed_written(whole, row))
            typed_set_text(part->column, row, without_words(typed_written(whole, row), repeated));
    g_autoptr(GArray) distinct = typed_distinct_rows(part->column);
    part->values = distinct->len;
    return true;
}

bool factors_drop_repeated_words(const Experiment *experiment) {
    bool has_dropped = false;
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->part && factor->part->kind == PATH_TEXT && !factor->is_numeric &&
            factor->values > MOST_PLAIN_NAMES && !experiment->paths->is_given)
            has_dropped |= drop_repeated_words(experiment, factor);
    return has_dropped;
}

/* Whether the value without its model is another value, as with "vllm" beside "qwen3_vllm". */
static bool has_plain_twin(GRegex *expression, const char *value, GHashTable *plain) {
    g_autofree char *rest = g_regex_replace_literal(expression, value, -1, 0, "", 0, NULL);
    return g_hash_table_contains(plain, words_of(rest));
}

GPtrArray *factor_named_models(const Factor *factor) {
    g_autoptr(GRegex) expression = g_regex_new(MODEL_NAME, 0, 0, NULL);
    g_autoptr(GArray) rows = typed_distinct_rows(factor->column);
    g_autoptr(GHashTable) spellings = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) models = g_hash_table_new(NULL, NULL); /* by value */
    g_autoptr(GHashTable) plain = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const unsigned, row, rows)
        g_hash_table_add(plain, (gpointer)words_of(alias_reveal(typed_text(factor->column, *row))));
    bool has_twins = false;
    ARRAY_FOREACH (const unsigned, row, rows) {
        const char *value = intern(typed_text(factor->column, *row)), *real = alias_reveal(value);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(expression, real, 0, &match))
            continue;
        const char *model = intern_take(g_match_info_fetch(match, 0));
        gpointer words = (gpointer)words_of(model);
        if (!g_hash_table_contains(spellings, words))
            g_hash_table_insert(spellings, words, (gpointer)(real == value ? model : value));
        g_hash_table_insert(models, (gpointer)value, g_hash_table_lookup(spellings, words));
        has_twins |= has_plain_twin(expression, real, plain);
    }
    if (g_hash_table_size(spellings) < 2 && !has_twins)
        return NULL;
    GPtrArray *of_rows = g_ptr_array_new();
    for (size_t row = 0; row < factor->column->length; row++) {
        const char *model = g_hash_table_lookup(models, intern(typed_text(factor->column, row)));
        g_ptr_array_add(of_rows, (gpointer)(model ? model : intern("")));
    }
    return of_rows;
}
