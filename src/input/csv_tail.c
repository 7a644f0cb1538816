#include "input/csv_tail.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

/* One or two whole numbers say too little about the length of the next. */
enum { MOST_WORDS = 64, ROWS_FOR_LENGTH = 3 };

/* The lengths of a number's parts; decimals and exponent include their marks. */
typedef struct {
    size_t whole, decimals, exponent;
} Shape;

struct CsvTail {
    size_t numbers; /* how many last cells were numbers, with at least these parts: */
    Shape least;
    size_t most_decimals;
    GHashTable *words; /* the first few other last cells */
    size_t fewest_fields;
};

CsvTail *csv_tail_new(void) {
    CsvTail *tail = g_new0(CsvTail, 1);
    tail->least = (Shape){SIZE_MAX, SIZE_MAX, SIZE_MAX};
    tail->words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return tail;
}

void csv_tail_free(CsvTail *tail) {
    if (!tail)
        return;
    g_hash_table_unref(tail->words);
    g_free(tail);
}

bool csv_spells_missing(const char *cell) {
    return !*cell || text_is_one_of(cell, "-|–|—|N/A|n/a|NA|None|none|null|NULL|NaN|nan|-nan|#N/A");
}

/* False unless `cell` is a number, or a date in figures, or the start of one. */
static bool shape_of(const char *cell, char decimal_mark, Shape *shape) {
    cell += *cell == '-' || *cell == '+';
    size_t length = strspn(cell, "0123456789.,+-eE' ");
    if (!g_ascii_isdigit(*cell) || cell[length])
        return false;
    size_t mantissa = strcspn(cell, "eE");
    const char *mark = memrchr(cell, decimal_mark ? decimal_mark : '.', mantissa);
    size_t whole = mark ? (size_t)(mark - cell) : mantissa;
    *shape = (Shape){whole, mantissa - whole, length - mantissa};
    return true;
}

void csv_tail_observe(CsvTail *tail, const GPtrArray *fields, char decimal_mark) {
    const char *cell = fields->pdata[fields->len - 1];
    tail->fewest_fields = tail->fewest_fields ? MIN(tail->fewest_fields, fields->len) : fields->len;
    Shape shape;
    if (shape_of(cell, decimal_mark, &shape)) {
        tail->numbers++;
        tail->least.whole = MIN(tail->least.whole, shape.whole);
        tail->least.decimals = MIN(tail->least.decimals, shape.decimals);
        tail->least.exponent = MIN(tail->least.exponent, shape.exponent);
        tail->most_decimals = MAX(tail->most_decimals, shape.decimals);
    } else if (g_hash_table_size(tail->words) < MOST_WORDS &&
               !g_hash_table_contains(tail->words, cell)) {
        g_hash_table_add(tail->words, g_strdup(cell));
    }
}

static TailVerdict judge_number(const CsvTail *tail, const char *cell, Shape shape) {
    if (!g_ascii_isdigit(cell[strlen(cell) - 1]))
        return TAIL_CUT;
    if (!tail->numbers)
        return TAIL_UNSURE;
    if (shape.exponent || tail->least.exponent)
        return shape.exponent < tail->least.exponent ? TAIL_CUT : TAIL_WHOLE;
    if (shape.decimals < tail->least.decimals ||
        (!shape.decimals && tail->numbers >= ROWS_FOR_LENGTH && shape.whole < tail->least.whole))
        return TAIL_CUT;
    return shape.decimals && shape.decimals >= tail->most_decimals ? TAIL_WHOLE : TAIL_UNSURE;
}

static gboolean starts_with(gpointer word, gpointer unused, gpointer start) {
    return g_str_has_prefix(word, start);
}

TailVerdict csv_tail_judge(const CsvTail *tail, const GPtrArray *fields, char decimal_mark) {
    const char *cell = fields->pdata[fields->len - 1];
    Shape shape;
    if (fields->len < tail->fewest_fields)
        return TAIL_CUT;
    if (shape_of(cell, decimal_mark, &shape))
        return judge_number(tail, cell, shape);
    if (!tail->fewest_fields)
        return TAIL_UNSURE;
    if (g_hash_table_contains(tail->words, cell))
        return TAIL_WHOLE;
    bool lacks_number = tail->numbers && (!*cell || text_equal(cell, "-"));
    return lacks_number || g_hash_table_find(tail->words, starts_with, (gpointer)cell) ? TAIL_CUT
                                                                                       : TAIL_WHOLE;
}
