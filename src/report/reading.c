#include "report/reading.h"

#include "base/intern.h"
#include "base/text.h"
#include "experiment/words.h"
#include "records/dimensions.h"
#include "report/input_state.h"
#include "table/format.h"

enum { MOST_KEYS = 4, KEY_LENGTH = 40 };

static const char *dimension_words(const ExperimentRow *row) {
    if (dimension_is_unnamed(row->dimension))
        return text_equal(row->role, ROLE_SWEPT) ? "the number in the name" : "the argument";
    if (text_equal(row->origin, "column"))
        return intern_printf("“%s”", text_shorten(row->dimension, KEY_LENGTH));
    const char *key = text_without_digits(row->dimension);
    if (text_is_one_of(key, "file|folder|name|command|suite|date|commit"))
        return intern_printf("the %s", key);
    if (text_is_one_of(key, FILE_PART_KEY "|" NAME_PART_KEY))
        return text_equal(row->origin, "path") ? "part of the file name" : "part of the name";
    return intern_printf("“%s” in the paths", text_shorten(row->dimension, KEY_LENGTH));
}

static void add_clause(GPtrArray *clauses, const Rows *rows, const char *role, const char *of_one,
                       const char *of_several) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    ROWS_FOREACH (const ExperimentRow, row, rows)
        if (text_equal(row->role, role) && row->dimension && row->values > 1 &&
            !text_is_among(dimension_words(row), keys))
            g_ptr_array_add(keys, (gpointer)dimension_words(row));
    if (keys->len)
        g_ptr_array_add(clauses, (gpointer)intern_printf("%s %s", text_list(keys, MOST_KEYS),
                                                         keys->len > 1 ? of_several : of_one));
}

static void add_roles(Rich *text, const Rows *rows, const Finding *headline) {
    const ExperimentRow *first = rows_at(rows, 0);
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    add_clause(clauses, rows, ROLE_COMPARED, "is compared", "are compared");
    add_clause(clauses, rows, ROLE_SWEPT, "is swept", "are swept");
    add_clause(clauses, rows, ROLE_REPEATS, "counts repeats", "count repeats");
    add_clause(clauses, rows, ROLE_DATES, "orders the runs", "order the runs");
    add_clause(clauses, rows, ROLE_CASES, "tells cases apart", "tell cases apart");
    if (first->metric)
        g_ptr_array_add(clauses,
                        (gpointer)intern_printf("%s leads", metric_in_words(first->metric)));
    for (unsigned i = 0; i < clauses->len; i++)
        rich_add(text, "%s%s", i ? "; " : ": ", (const char *)clauses->pdata[i]);
    rich_add(text, ".");
    g_autoptr(Rows) doubtful = rows_keep_number(rows_copy(rows), "is_doubtful", 1);
    g_autoptr(Rows) cases = rows_keep_text(rows_copy(rows), "role", ROLE_CASES);
    if (!text_equal(first->analysis, "benchmarks"))
        return;
    if (rows_length(doubtful))
        rich_add(text,
                 " Only the layout suggests that the compared results do the same work; if they "
                 "do not, set benchmarks.compare to none.");
    else if (text_equal(headline->kind, FINDING_VALUES) && rows_length(cases) &&
             ((ExperimentRow *)rows_at(cases, 0))->dimension)
        rich_add(text,
                 " The cases were taken for different work, so none is called faster; to compare "
                 "them, set benchmarks.compare to %s.",
                 text_shorten(((ExperimentRow *)rows_at(cases, 0))->dimension, KEY_LENGTH));
}

/* Of the experiment behind the headline, if it has one. */
static void add_experiment(Rich *text, const Dataset *results) {
    g_autoptr(Rows) findings = rows_in(results, &findings_schema);
    const Finding *headline = rows_at(findings, 0);
    if (!headline || !headline->source)
        return;
    g_autoptr(Rows) rows =
        rows_keep_text(rows_in(results, &experiments_schema), "analysis", headline->analysis);
    g_autoptr(GPtrArray) experiments = rows_group(rows, "experiment");
    const ExperimentRow *first =
        rows_at(rows_keep_number(rows, "experiment", headline->experiment), 0);
    if (!first)
        return;
    rich_add(text, "*How this was read.* ");
    if (experiments->len > 1)
        rich_add(text, "There are %s sets of like files. That of the headline has ",
                 format_integer(experiments->len));
    rich_add(text, "%s in %s", format_count(first->cases, "result", "results"),
             format_count(first->files, "file", "files"));
    add_roles(text, rows, headline);
    rich_add(text, " “benchfolio inspect” gives the reasons. ");
}

void reading_add(Section *summary, const Dataset *results, bool has_roles) {
    Rich *text = rich_new();
    if (has_roles)
        add_experiment(text, results);
    g_autoptr(Rich) state = input_state_text(results);
    if (input_state_is_whole(results))
        g_array_append_vals(text->spans, state->spans->data, state->spans->len);
    if (text->spans->len)
        section_callout(summary, TONE_PLAIN, text)->outputs |= IN_SUMMARY;
    else
        rich_free(text);
}
