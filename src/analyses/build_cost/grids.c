/* The section's tables. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

enum { MOST_ROWS = 8 };

/* All of them when the row for the rest would stand for just one. */
static size_t rows_to_show(size_t count) {
    return count <= MOST_ROWS + 1 ? count : MOST_ROWS;
}

static const char *capitalised(const char *word) {
    return intern_printf("%c%s", g_ascii_toupper(*word), word + 1);
}

static BuildTotal sum_of_rest(const Rows *totals, size_t first, const char *many) {
    g_autoptr(Rows) rest = rows_new(&build_totals_schema);
    for (size_t i = first; i < rows_length(totals); i++)
        rows_add(rest, rows_at(totals, i));
    return (BuildTotal){
        .name = intern_printf("%s other %s", format_integer((double)rows_length(rest)), many),
        .units = rows_sum(rest, "units"),
        .duration_s = rows_sum(rest, "duration_s"),
        .share_pct = rows_sum(rest, "share_pct"),
        .weighted_s = rows_sum(rest, "weighted_s"),
        .size_bytes = rows_sum(rest, "size_bytes")};
}

void add_totals_table(Section *section, const View *view, const Rows *totals, const char *one,
                      const char *many) {
    if (rows_length(totals) < 2)
        return;
    const char *ids = intern_printf("units%s%s duration_s share_pct",
                                    has_value(view->summary->size_bytes) ? " size_bytes" : "",
                                    has_value(view->summary->busy_s) ? " weighted_s" : "");
    Grid *grid = section_table(section, intern_printf("%s by %s", view->id, one),
                               &build_totals_schema, rich_printf("%s by %s.", view->name, one))
                     ->grid;
    grid_column(grid, capitalised(one), GRID_TEXT);
    grid_columns_of(grid, &build_totals_schema, ids);
    grid_column(grid, "", GRID_BAR);
    size_t shown = rows_to_show(rows_length(totals));
    BuildTotal rest = sum_of_rest(totals, shown, many);
    double largest = ((const BuildTotal *)rows_at(totals, 0))->duration_s;
    for (size_t i = 0; i < MIN(shown + 1, rows_length(totals)); i++) {
        const BuildTotal *total = i < shown ? rows_at(totals, i) : &rest;
        if (total->failed > 0)
            grid_text(grid,
                      intern_printf("%s (%s failed)", total->name, format_integer(total->failed)))
                ->tone = TONE_BAD;
        else
            grid_text(grid, total->name)->tone = i < shown ? TONE_PLAIN : TONE_MUTED;
        grid_cells_of(grid, &build_totals_schema, total, ids);
        grid_bar(grid, i < shown ? ratio(total->duration_s, largest) : 0);
    }
}

static void add_groups_row(Grid *grid, const View *view) {
    const BuildGroup *slowest = rows_largest(view->groups, "duration_s");
    const BuildGroup *fastest = rows_smallest(view->groups, "duration_s");
    grid_text(grid, view->summary->target);
    grid_text(grid, format_integer((double)rows_length(view->groups)));
    grid_text(grid, format_quantity(fastest->duration_s, "s"));
    grid_text(grid, format_quantity(slowest->duration_s, "s"))->tone = TONE_STRONG;
    grid_cells_of(grid, &build_groups_schema, slowest, "lower_bound_s over_bound_pct");
}

void add_groups_table(Section *section, const GPtrArray *views, const char *id) {
    Rich *caption = rich_printf("The units in balanced groups, one for each CI worker. No split "
                                "finishes before the lower bound.");
    if (!view_at(views, 0)->summary->soc)
        rich_add(caption, " Dependencies between steps are ignored.");
    Grid *grid =
        section_table(section, intern_printf("%s groups", id), &build_groups_schema, caption)->grid;
    grid_column(grid, "Target", GRID_TEXT);
    grid_number_columns(grid, "Workers|Fastest|Slowest");
    grid_columns_of(grid, &build_groups_schema, "lower_bound_s over_bound_pct");
    for (unsigned i = 0; i < views->len; i++)
        if (rows_length(view_at(views, i)->groups))
            add_groups_row(grid, view_at(views, i));
}

/* A time is missing on the side that lacks the name. */
typedef struct {
    const char *name;
    double before_s, now_s;
} Difference;

static double change_of(const Difference *difference) {
    return add_present(difference->now_s, -difference->before_s);
}

static int compare_changes(gconstpointer a, gconstpointer b) {
    double first = fabs(change_of(a)), second = fabs(change_of(b));
    return number_compare_falling(first, second);
}

static GArray *differences_of(const Rows *before, const Rows *now, const char *key) {
    GArray *differences = array_new(Difference);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    const Column *names = schema_column(now->schema, key);
    const Column *times = schema_column(now->schema, "duration_s");
    for (int is_now = 0; is_now <= 1; is_now++) {
        ROWS_FOREACH (const void, row, is_now ? now : before) {
            gpointer name = (gpointer)cell_text(row, names);
            if (!g_hash_table_contains(numbers, name)) {
                g_hash_table_insert(numbers, name, GUINT_TO_POINTER(differences->len));
                array_push(differences, &(Difference){name, NAN, NAN});
            }
            Difference *difference = &g_array_index(
                differences, Difference, GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name)));
            double *time = is_now ? &difference->now_s : &difference->before_s;
            *time = add_present(*time, cell_number(row, times));
        }
    }
    g_array_sort(differences, compare_changes);
    return differences;
}

static Difference sum_from(const GArray *differences, size_t first, const char *name) {
    Difference sum = {name, NAN, NAN};
    for (size_t i = first; i < differences->len; i++) {
        sum.before_s =
            add_present(sum.before_s, g_array_index(differences, Difference, i).before_s);
        sum.now_s = add_present(sum.now_s, g_array_index(differences, Difference, i).now_s);
    }
    return sum;
}

static void add_difference_row(Grid *grid, Difference difference, Tone tone) {
    double change = change_of(&difference);
    change = fabs(change) < 1e-7 ? 0 : change; /* what adding up in another order leaves */
    grid_text(grid, difference.name)->tone = tone;
    grid_text(grid, format_quantity(difference.before_s, "s"))->tone = tone;
    grid_text(grid, format_quantity(difference.now_s, "s"))->tone = tone;
    grid_text(grid, intern_printf("%s%s", change > 0 ? "+" : "", format_quantity(change, "s")))
        ->tone = tone;
    grid_text(grid, !has_value(difference.before_s) ? "new"
                    : !has_value(difference.now_s)
                        ? "missing"
                        : format_change(100 * ratio(change, difference.before_s)))
        ->tone = tone;
}

void add_difference_table(Section *section, const View *view, const Rows *before, const Rows *now,
                          const char *key, const char *one, const char *many) {
    g_autoptr(GArray) differences = differences_of(before, now, key);
    if (!differences->len)
        return;
    Rich *caption = rich_printf("%s against the baseline: the %s that account for the difference.",
                                view->name, many);
    Grid *grid =
        section_table(section, intern_printf("%s change by %s", view->id, one), NULL, caption)
            ->grid;
    grid_column(grid, capitalised(one), GRID_TEXT);
    grid_number_columns(grid, "Baseline|Now|Difference|Change");
    size_t shown = rows_to_show(differences->len);
    for (size_t i = 0; i < shown; i++)
        add_difference_row(grid, g_array_index(differences, Difference, i), TONE_PLAIN);
    const char *rest =
        intern_printf("%s other %s", format_integer((double)(differences->len - shown)), many);
    if (shown < differences->len)
        add_difference_row(grid, sum_from(differences, shown, rest), TONE_MUTED);
    add_difference_row(grid, sum_from(differences, 0, "Total"), TONE_STRONG);
}
