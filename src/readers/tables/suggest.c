#include "readers/tables/suggest.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { MOST_LISTED = 16 };

static bool has_several_fields(const GPtrArray *fields, const void *unused) {
    return fields->len > 1 && *(const char *)fields->pdata[0] != '#';
}

/* What the cells of a column show. */
typedef struct {
    const char *header;
    bool is_numeric, has_fractions, is_round;
    bool is_value;
} Trait;

/* What was set comes first. So the values start at the first fractions after the first column, else
 * at the first numbers that no one would have chosen, else they are the last numbers. */
static void find_values(GArray *traits) {
    Trait *fractions = NULL, *unround = NULL, *last = NULL;
    ARRAY_FOREACH (Trait, trait, traits) {
        Header header = header_parse(trait->header);
        if (!trait->is_numeric || trait == (Trait *)(void *)traits->data ||
            header_names_parameter(&header) || (*trait->header && header_names_counter(&header)))
            continue;
        trait->is_value = true;
        fractions = !fractions && trait->has_fractions ? trait : fractions;
        unround = !unround && !trait->is_round ? trait : unround;
        last = trait;
    }
    const Trait *first = fractions ? fractions : unround;
    ARRAY_FOREACH (Trait, trait, traits)
        trait->is_value &= trait == (first ? first : last) ||
                           (first && trait > first &&
                            (*trait->header || trait->has_fractions || !trait->is_round));
}

/* Without a unit, only a direction lets results be compared. The file's name may give it. */
static const char *direction_in(const char *name) {
    if (g_regex_match_simple("speed_?up|throughput|bandwidth", name, G_REGEX_CASELESS, 0))
        return ", better: higher";
    bool is_time =
        g_regex_match_simple("tim(e|ing)(?!stamp|line)|latenc", name, G_REGEX_CASELESS, 0);
    return is_time ? ", better: lower" : "";
}

/* `entry` holds the members so far. */
static Suggestion suggest_roles(const Source *source, const GArray *traits, GString *entry) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_autoptr(GPtrArray) dimensions = g_ptr_array_new();
    ARRAY_FOREACH (const Trait, trait, traits) {
        GPtrArray *headers = trait->is_value ? values : dimensions;
        bool is_other_measure = !trait->is_value && header_parse(trait->header).is_measure;
        if (*trait->header && !is_other_measure && headers->len < MOST_LISTED)
            g_ptr_array_add(headers, (gpointer)trait->header);
    }
    if (values->len > 1)
        entry_append_list(entry, "value", values);
    else if (values->len)
        g_string_append_printf(entry, "value: %s%s", entry_quote(values->pdata[0]),
                               direction_in(source->name));
    g_string_append(entry, ", ");
    entry_append_list(entry, "dimensions", dimensions);
    const char *members = intern_take_string(entry);
    return values->len ? (Suggestion){.entry = members, .lacks_unit = values->pdata[0]}
                       : (Suggestion){0};
}

/* For a file without a header, whose traits have none either. */
static Suggestion suggest_columns(const Source *source, GArray *traits, const char *separator) {
    find_values(traits);
    unsigned values = 0;
    ARRAY_FOREACH (const Trait, trait, traits)
        values += trait->is_value;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GString *line = g_string_new(NULL);
    ARRAY_FOREACH (Trait, trait, traits) {
        const char *role = trait->is_value ? "value" : "parameter";
        unsigned alike = trait->is_value ? values : traits->len - values;
        trait->header = alike > 1 ? intern_printf("%s%u", role, names->len + 1) : role;
        if (!names->len && !trait->is_numeric)
            trait->header = "name";
        g_string_append_printf(line, "%s%s%s", names->len ? separator : "", trait->header,
                               trait->is_value ? " (UNIT)" : "");
        g_ptr_array_add(names, (gpointer)trait->header);
    }
    /* Names of columns would fit any other text with as many fields, such as a script. */
    GString *entry = g_string_new(NULL);
    const char *dot = strrchr(source->path, '.');
    if (dot && g_regex_match_simple("^\\.\\w+$", dot, 0, 0))
        g_string_printf(entry, "files: \"*%s\", ", dot);
    entry_append_list(entry, "columns", names);
    Suggestion suggestion = suggest_roles(source, traits, g_string_append(entry, ", "));
    suggestion.new_header = intern_take_string(line);
    return suggestion;
}

static const char *separator_of(const Source *source) {
    const char *head = source_head(source), *found = strpbrk(head, ",;\t");
    return found ? intern_n(found, 1) : ",";
}

/* The first cell that is no number; or NULL. */
static const char *first_word_of(const TypedColumn *column) {
    CellNumber number;
    for (size_t row = 0; row < column->length; row++)
        if (!typed_is_missing(column, row) && !cell_is_number(typed_text(column, row), &number))
            return intern(typed_text(column, row));
    return NULL;
}

Suggestion suggest_for_csv(const Source *source) {
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) sample = source_open_sample(source, unheard);
    g_autoptr(FileTable) file = file_table_read(sample, NULL, has_several_fields, NULL);
    if (!file || !file_table_length(file))
        return (Suggestion){0};
    g_autoptr(GArray) traits = array_new(Trait);
    bool lacks_header = false;
    TYPED_FOREACH (column, file->table) {
        CellNumber number;
        lacks_header |= cell_is_number(column->about.id, &number) && !number.unit;
        array_push(traits, &(Trait){column->about.id, column_holds_numbers(column),
                                    column_has_fractions(column), typed_is_round(column)});
    }
    if (lacks_header) {
        ARRAY_FOREACH (Trait, trait, traits)
            trait->header = "";
        return suggest_columns(source, traits, separator_of(source));
    }
    const char *word = NULL;
    for (unsigned i = 1; i < traits->len && !word; i++) {
        Trait *trait = &g_array_index(traits, Trait, i);
        if (header_parse(trait->header).is_measure && !trait->is_numeric)
            word = first_word_of(file->table->columns->pdata[i]);
        trait->is_value = word != NULL;
        if (word)
            g_array_set_size(traits, i + 1);
    }
    if (!word)
        find_values(traits);
    Suggestion suggestion = suggest_roles(source, traits, g_string_new(NULL));
    suggestion.odd_cell = word;
    return suggestion;
}

/* The first match in the file's head; or NULL. */
static Pattern *find_in(const char *head, const char *expression) {
    const char *problem;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    pattern_start(pattern, head);
    return pattern_next(pattern) ? g_steal_pointer(&pattern) : NULL;
}

/* A line of names, perhaps as a comment, over a line of as many words that ends in a number. */
static const char *suggest_spaced_columns(const char *head) {
    g_autoptr(Pattern) table = find_in(
        head, "\\A(?:#.*\\n|\\n)*#? *(?<names>[A-Za-z].*)\\n(?<row>[^#\\n]*\\s[\\d.e+-]+) *$");
    if (!table)
        return NULL;
    g_autofree char *header = pattern_group(table, "names");
    g_autofree char *row = pattern_group(table, "row");
    g_autoptr(GPtrArray) names = text_split_words(header);
    g_autoptr(GPtrArray) words = text_split_words(row);
    if (names->len != words->len)
        return NULL;
    GString *entry = g_string_new(NULL);
    entry_append_list(entry, "columns", names);
    if (!headers_have_measure(names, NULL))
        g_string_append_printf(entry, ", value: %s", entry_quote(names->pdata[names->len - 1]));
    return intern_take_string(entry);
}

/* The first time that follows a word or two, as in "done in 12.5 ms". */
static const char *suggest_pattern(const char *head) {
    g_autoptr(Pattern) time = find_in(
        head,
        "\\b(?<lead>(?:[A-Za-z_]+ )?[A-Za-z_]+[:=]?) *[\\d.]*\\d ?(?<unit>[mun]?s|sec|seconds)\\b"
        "(?!/| test| timeout| limit| interval)");
    if (!time)
        return NULL;
    g_autofree char *lead = pattern_group(time, "lead");
    g_autofree char *unit = pattern_group(time, "unit");
    return intern_printf("pattern: \"%s *(?<time_%s>[0-9.]+) ?%s\"", lead, unit, unit);
}

/* Three or more lines of as many numbers, the first of them perhaps a name, and nothing before. */
Suggestion suggest_for_bare_columns(const Source *source) {
    enum { LEAST_ROWS = 3 };
    g_auto(GStrv) lines = g_strsplit(source_head(source), "\n", LEAST_ROWS + 1);
    if (g_strv_length(lines) <= LEAST_ROWS)
        return (Suggestion){0};
    g_autoptr(GArray) traits = array_new(Trait);
    bool has_fractions = false;
    for (int row = 0; row < LEAST_ROWS; row++) {
        g_autoptr(GPtrArray) words = text_split_words(lines[row]);
        if (words->len < 2 || (row && words->len != traits->len))
            return (Suggestion){0};
        for (unsigned i = 0; i < words->len; i++) {
            double number = number_parse(words->pdata[i]);
            if (i > 0 && !has_value(number))
                return (Suggestion){0};
            Trait *trait = row ? &g_array_index(traits, Trait, i)
                               : array_push(traits, &(Trait){"", has_value(number), false, true});
            trait->has_fractions |= has_value(number) && number != floor(number);
            trait->is_round &= number_is_round(number);
            has_fractions |= trait->has_fractions;
        }
    }
    return has_fractions ? suggest_columns(source, traits, "  ") : (Suggestion){0};
}

const char *suggest_entry_for_text(const Source *source) {
    g_autofree char *head = g_utf8_make_valid(source_head(source), -1);
    const char *columns = suggest_spaced_columns(head);
    return columns ? columns : suggest_pattern(head);
}
