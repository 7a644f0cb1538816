#include "doc/causes.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/brief_names.h"
#include "doc/flame.h"
#include "records/metrics.h"
#include "table/format.h"

#include <string.h>

enum { LONGEST_NAME = 60, LONGEST_CLAUSE = 70, LONGEST_CELL = 120, MOST_GROUPS = 6 };

/* A part whose change is less than this share of the largest gets no row of its own. */
#define LEAST_SHOWN 0.005

/* Of the change, what a sentence does not leave unmentioned. */
#define LARGE_REST 0.33

/* The unit of a count is long, and is said once: by the total, or in the caption. */
static const char *short_unit(const CauseTotal *total) {
    return total->unit && unit_is_rescaled(total->unit) ? total->unit : NULL;
}

static const char *kind_of(const CauseTotal *total) {
    return total->kind ? total->kind : "part";
}

static const char *plural_of(const CauseTotal *total) {
    const char *kind = kind_of(total);
    return text_equal(kind, "header or template") ? "headers and templates"
                                                  : intern_printf("%ss", kind);
}

static const char *group_word(const CauseTotal *total) {
    static const char *const words[][2] = {{"op", "region or caller"},
                                           {"step", "folder"},
                                           {"compile", "folder"},
                                           {"unit", "crate"},
                                           {"function", "caller"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (text_equal(total->kind, words[i][0]))
            return words[i][1];
    return kind_of(total);
}

const char *causes_reference(const CauseTotal *total) {
    if (!has_value(total->runs))
        return "the baseline";
    return total->runs == 1 ? "the last good run"
                            : intern_printf("the last %s good runs", format_integer(total->runs));
}

static bool has_steps(const CauseTotal *total) {
    return text_is_one_of(kind_of(total), "step|compile");
}

/* "src/a.cpp.o" for "src/CMakeFiles/core.dir/a.cpp.o". */
static const char *without_cmake_folders(const char *step) {
    const char *start = strstr(step, "CMakeFiles/"), *end = start ? strstr(start, ".dir/") : NULL;
    return end ? intern_printf("%.*s%s", (int)(start - step), step, end + strlen(".dir/")) : step;
}

/* A long function's bare name, or a step's file name, as far as that tells it from the others. */
static const char *short_name(const char *name, const Rows *parts, const CauseTotal *total) {
    if (text_equal(total->kind, "function"))
        return name_in_brief(name);
    const char *file = has_steps(total) ? strrchr(name, '/') : NULL;
    if (!file)
        return text_shorten(name, LONGEST_NAME);
    const char *shortest = file + 1, *source = without_cmake_folders(name);
    ROWS_FOREACH (const Cause, other, parts) {
        if (other->part == name || !g_str_has_suffix(other->part, file))
            continue;
        if (without_cmake_folders(other->part) == source)
            return text_shorten(name, LONGEST_NAME);
        shortest = source;
    }
    return text_shorten(shortest, LONGEST_NAME);
}

/* " (in parse_row; calls 4 → 8)", with as much of that as there is and as fits. */
static void add_context(Rich *text, const Cause *cause, const Rows *parts,
                        const CauseTotal *total) {
    g_autoptr(GString) context = g_string_new(NULL);
    const char *last = cause->within ? g_strrstr(cause->within, " › ") : NULL;
    if (cause->line)
        g_string_append_printf(context, "; costliest at %s",
                               text_shorten(cause->line, LONGEST_NAME));
    if (cause->within && (!cause->line || g_str_has_prefix(cause->part, "(anonymous) ")))
        g_string_append_printf(
            context, "; in %s",
            short_name(last ? last + strlen(" › ") : cause->within, parts, total));
    if (cause->detail && !cause->replaces && g_utf8_strlen(cause->detail, -1) <= LONGEST_CLAUSE)
        g_string_append_printf(context, "; %s", cause->detail);
    if (context->len)
        rich_add(text, " (%s)", context->str + strlen("; "));
}

static void describe_part(Rich *text, const Cause *cause, const Rows *parts,
                          const CauseTotal *total) {
    rich_add(text, "*%s*", short_name(cause->part, parts, total));
    if (cause->replaces)
        rich_add(text, " in place of %s", short_name(cause->replaces, parts, total));
}

/* Whether some of a group's change is named apart from it. */
static bool is_rest(const Cause *group) {
    return !group->replaces && fabs(group->named - group->change) > 0.05 * fabs(group->change);
}

/* Returns the amount that the words stand for. */
static double describe_group(Rich *text, const Cause *group, const Rows *parts,
                             const CauseTotal *total) {
    bool is_function = text_equal(total->kind, "function");
    rich_add(text, "%s%s*%s*%s", is_rest(group) ? "the rest of " : "",
             has_steps(total) ? "the folder " : "",
             is_function ? short_name(group->part, parts, total)
                         : text_shorten(group->part, LONGEST_NAME),
             is_function ? " with its callees" : "");
    return is_rest(group) ? group->named : group->change;
}

/* The rest of a group follows what it is the rest of. */
static int larger_named_first(gconstpointer first, gconstpointer second) {
    const Cause *a = *(Cause *const *)first, *b = *(Cause *const *)second;
    if (is_rest(a) != is_rest(b))
        return is_rest(a) - is_rest(b);
    return number_compare_falling(fabs(a->named), fabs(b->named));
}

static void describe_spread(Rich *text, const Dataset *results, const Rows *parts,
                            const CauseTotal *total) {
    g_autoptr(Rows) all = causes_of(results, &causes_schema, total);
    const Cause *largest = rows_at(parts, 0), *others = rows_at(all, rows_length(parts));
    if (largest)
        rich_add(text, "no %s stands out; %s changed most, by %s", kind_of(total),
                 short_name(largest->part, parts, total),
                 cost_change_in_words(largest->change, short_unit(total)));
    else if (others && others->detail)
        rich_add(text, "no %s changed by more than its %s", kind_of(total),
                 total->runs > 1 ? "noise" : "sampling error");
    else
        rich_add(text, "no %s stands out", kind_of(total));
}

Rich *causes_describe(Rich *text, const Dataset *results, const CauseTotal *total) {
    g_autoptr(Rows) parts = rows_keep_present(causes_of(results, &causes_schema, total), "part");
    g_autoptr(Rows) named = causes_of(results, &cause_groups_schema, total);
    rows_extend(named, parts);
    rows_keep_present(rows_keep_present(named, "named"), "part");
    g_ptr_array_sort(named->items, larger_named_first);
    for (size_t i = 0; i < rows_length(named); i++) {
        const Cause *cause = rows_at(named, i);
        rich_add(text, i ? ", " : "");
        double amount = cause->named;
        if (g_ptr_array_find(parts->items, cause, NULL))
            describe_part(text, cause, parts, total);
        else
            amount = describe_group(text, cause, parts, total);
        rich_add(text, " %s", cost_change_in_words(amount, short_unit(total)));
        if (i == 0)
            add_context(text, cause, parts, total);
    }
    double rest = total->change - rows_sum(named, "named");
    if (!rows_length(named))
        describe_spread(text, results, parts, total);
    else if (!total->part && total->change != 0 && fabs(rest / total->change) > LARGE_REST)
        rich_add(text, ", and %s elsewhere", cost_change_in_words(rest, short_unit(total)));
    return text;
}

/* As it stands within a sentence: "the ninja build", "the profile perf". */
static const char *subject_of(const CauseTotal *total) {
    const char *name = text_shorten(series_name(total->series, total->name), LONGEST_NAME);
    if (text_equal(total->metric, "frontend_s"))
        return intern_printf("the front end of the %s", name);
    if (text_equal(total->analysis, "profile"))
        return intern_printf("the profile %s", name);
    if (total->tree != total->series)
        return intern_printf("the benchmark %s", name);
    const char *comma = strstr(name, ", ");
    if (comma)
        name = intern_printf("%.*s (%s)", (int)(comma - name), name, comma + strlen(", "));
    return g_str_has_prefix(name, "all ") ? name : intern_printf("the %s", name);
}

/* "3 s more", "200 fewer instructions". */
static const char *more_or_less(double change, const CauseTotal *total) {
    const char *amount = cost_in_words(fabs(change), short_unit(total));
    if (short_unit(total) || !total->unit)
        return intern_printf("%s %s", amount, change < 0 ? "less" : "more");
    return intern_printf("%s %s %s", amount, change < 0 ? "fewer" : "more", total->unit);
}

Rich *causes_sentence(Rich *text, const Dataset *results, const CauseTotal *total,
                      const char *machine) {
    const char *subject =
        machine ? intern_printf("%s on %s", subject_of(total), machine) : subject_of(total);
    g_autoptr(Rows) parts = rows_keep_present(causes_of(results, &causes_schema, total), "part");
    const Cause *own = total->part ? rows_at(rows_keep_present(parts, "named"), 0) : NULL;
    if (own) {
        rich_add(text, "*%s* took %s", short_name(own->part, parts, total),
                 more_or_less(own->change, total));
        add_context(text, own, parts, total);
        return rich_add(text, ", and %s together %s.", subject, more_or_less(total->change, total));
    }
    rich_add(text, "%s took %s: ", text_capitalised(subject), more_or_less(total->change, total));
    return rich_add(causes_describe(text, results, total), ".");
}

/* The optional columns of a table, and the change that fills a bar. */
typedef struct {
    bool has_place, has_detail, has_functions;
    double largest;
} CauseColumns;

static const char *callers_in_brief(const char *within) {
    g_auto(GStrv) callers = g_strsplit(within, " › ", 2);
    if (!callers[0] || !callers[1])
        return name_in_brief(within);
    return intern_printf("%s › %s", name_in_brief(callers[0]), name_in_brief(callers[1]));
}

/* "costliest at a.c:17; in main › load; new", or "". */
static const char *remarks_on(const Cause *cause, CauseColumns layout) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (cause->line)
        g_string_append_printf(text, "; costliest at %s", text_shorten(cause->line, LONGEST_NAME));
    if (cause->within)
        g_string_append_printf(text, "; in %s",
                               layout.has_functions ? callers_in_brief(cause->within)
                                                    : text_shorten(cause->within, LONGEST_CELL));
    if (cause->detail)
        g_string_append_printf(text, "; %s", text_shorten(cause->detail, LONGEST_CELL));
    return text->len ? intern(text->str + strlen("; ")) : "";
}

static void add_row(Grid *grid, const Cause *cause, const char *unit, CauseColumns layout,
                    Tone tone) {
    Tone of_change = cause->change > 0 ? TONE_BAD : TONE_GOOD;
    (layout.has_functions ? grid_function(grid, cause->part) : grid_text(grid, cause->part))->tone =
        tone;
    grid_text(grid, cause->baseline == 0 ? NULL : cost_in_words(cause->baseline, unit))->tone =
        tone;
    grid_text(grid, cause->current == 0 ? NULL : cost_in_words(cause->current, unit))->tone = tone;
    grid_text(grid, cause->change == 0 ? "0" : cost_change_in_words(cause->change, unit))->tone =
        tone == TONE_PLAIN ? of_change : tone;
    grid_bar(grid, tone == TONE_PLAIN ? fabs(cause->change) / layout.largest : NAN)->tone =
        of_change;
    if (layout.has_place || layout.has_detail)
        grid_text(grid, remarks_on(cause, layout));
    if (tone != TONE_PLAIN) /* the others, or the total */
        grid_mark_total(grid);
}

/* Keeps the first `most` of the causes, less those too small to matter, and adds their rows. */
static CauseColumns fill(const Section *section, Grid *grid, Rows *causes, size_t most,
                         const char *word, const CauseTotal *total) {
    CauseColumns layout = {.has_functions = text_equal(total->kind, "function")};
    g_autoptr(Rows) all = rows_keep_present(rows_copy(causes), "part");
    ROWS_FOREACH (const Cause, cause, all)
        layout.largest = fmax(layout.largest, fabs(cause->change));
    rows_keep_first(causes, 0);
    ROWS_FOREACH (const Cause, cause, all) {
        if (!section->shows_all_rows && !has_value(cause->named) &&
            (rows_length(causes) >= most || fabs(cause->change) < LEAST_SHOWN * layout.largest))
            continue;
        rows_add(causes, cause);
        layout.has_place |= cause->line || cause->within;
        layout.has_detail |= cause->detail != NULL;
    }
    grid_column(grid, text_capitalised(word), GRID_TEXT);
    grid_number_columns(grid, "Before|Now|Change");
    grid_column(grid, "", GRID_BAR);
    if (layout.has_place || layout.has_detail)
        grid_column(grid, layout.has_place ? "Where, and what else differs" : "What else differs",
                    GRID_PROSE);
    ROWS_FOREACH (const Cause, cause, causes)
        add_row(grid, cause, short_unit(total), layout, TONE_PLAIN);
    return layout;
}

static Rich *caption_of(const CauseTotal *total, const char *what) {
    Rich *caption = rich_printf("The change in %s since %s, by %s", subject_of(total),
                                causes_reference(total), what);
    if (!short_unit(total) && total->unit)
        rich_add(caption, ", in %s", total->unit);
    return rich_add(caption, ".");
}

Node *section_causes(Section *section, const char *name, const Dataset *results,
                     const CauseTotal *total, size_t most) {
    Node *table = section_table(section, name, &causes_schema, caption_of(total, kind_of(total)));
    if (text_equal(total->kind, "function"))
        rich_add(table->text, " A function's cost is without its callees'.");
    if (total->tree != total->series)
        rich_add(table->text, " Its profile's shares are applied to its own values.");
    g_autoptr(Rows) all = causes_of(results, &causes_schema, total);
    g_autoptr(Rows) shown = rows_copy(all);
    CauseColumns layout = fill(section, table->grid, shown, most, kind_of(total), total);
    table->tree = total->series;
    table->is_complete = rows_length(all) <= rows_length(shown) + 1;
    Cause others = {0};
    ROWS_FOREACH (const Cause, cause, all) {
        if (g_ptr_array_find(shown->items, cause, NULL))
            continue;
        others.merged += cause->part ? 1 : cause->merged;
        others.baseline += cause->baseline;
        others.current += cause->current;
        others.change += cause->change;
    }
    others.part = intern_printf("%s other %s", format_integer(others.merged),
                                others.merged == 1 ? kind_of(total) : plural_of(total));
    if (others.merged > 0 && rows_length(shown))
        add_row(table->grid, &others, short_unit(total), layout, TONE_MUTED);
    if (rows_length(shown))
        add_row(table->grid,
                &(Cause){.part = "Total",
                         .baseline = total->baseline,
                         .current = total->current,
                         .change = total->change},
                short_unit(total), layout, TONE_STRONG);
    return table;
}

bool causes_are_led_by_group(const Dataset *results, const CauseTotal *total) {
    g_autoptr(Rows) groups = causes_of(results, &cause_groups_schema, total);
    g_autoptr(Rows) parts = causes_of(results, &causes_schema, total);
    return fabs(rows_sum(groups, "named")) > fabs(add_present(0, rows_sum(parts, "named")));
}

Node *section_cause_groups(Section *section, const char *name, const Dataset *results,
                           const CauseTotal *total) {
    const char *word = group_word(total);
    Rich *caption = rich_add(caption_of(total, word), " Each counts with all that is within it.");
    Node *table = section_table(section, name, &cause_groups_schema, caption);
    g_autoptr(Rows) groups = causes_of(results, &cause_groups_schema, total);
    size_t count = rows_length(groups);
    fill(section, table->grid, groups, MOST_GROUPS, word, total);
    table->is_complete = rows_length(groups) == count;
    return table;
}
