#include "figure/data.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/columns.h"
#include "figure/compute.h"
#include "figure/filters.h"
#include "figure/levels.h"
#include "table/groups.h"
#include "table/typed_rows.h"

enum { LONGEST_FAILURE = 12, MOST_ORDERED_NUMBERS = 2000 };

typedef struct {
    Column about;     /* as the figure sees it; the first member, so that a Column leads here */
    const char *name; /* as the user wrote it */
    TypedColumn *cells;
    TypedColumn *unjoined; /* its cells before values were renamed alike; or NULL */
    bool is_key;
} UsedColumn;

struct FigureData {
    SettingEntry *entry;
    SourceTable source;
    GPtrArray *used; /* UsedColumn */
    Table *rows;
    Renames renames;
};

static void used_column_free(gpointer used) {
    typed_column_unref(((UsedColumn *)used)->cells);
    typed_column_unref(((UsedColumn *)used)->unjoined);
    g_free(used);
}

FigureData *data_open(SettingEntry *entry, const DataSources *sources) {
    SourceTable source = source_table_shaped(entry, sources);
    if (!source.table || !source.table->length) {
        typed_table_free(source.table);
        return NULL;
    }
    FigureData *data = g_new(FigureData, 1);
    *data = (FigureData){entry, source, g_ptr_array_new_with_free_func(used_column_free)};
    return data;
}

void data_free(FigureData *data) {
    if (!data)
        return;
    typed_table_free(data->source.table);
    g_ptr_array_unref(data->used);
    table_free(data->rows);
    g_free(data);
}

bool data_is_of_results(const FigureData *data) {
    return data->source.is_of_results;
}

/* ---- Columns ---- */

/* Where rows give their own units, the column "better" may give their direction. */
static Better direction_in_rows(const TypedTable *table) {
    const TypedColumn *better = typed_table_find(table, "better");

    return better && table->length && typed_follows(better, NULL)
               ? better_parse(typed_written(better, 0))
               : BETTER_NEITHER;
}

TypedColumn *data_numbers(SettingEntry *entry, const TypedTable *table, const char *name,
                          const char *unit, const Value *about) {
    g_autoptr(TypedColumn) found = entry_column(entry, table, name, unit, about);
    if (!found)
        return NULL;
    ShapeLog log = {0};
    shape_check_numbers(&log, found);
    g_autoptr(TypedColumn) numbers = shape_column_in_unit(&log, found, NULL);
    entry_report(entry, about, &log);
    if (entry->failed)
        return NULL;
    if (found->row_units && direction_in_rows(table) != BETTER_NEITHER)
        numbers->about.better = direction_in_rows(table); /* the conversion made a new column */
    else if (found->row_units && numbers->about.better == BETTER_NEITHER)
        numbers->about.better = unit_parse(numbers->about.unit).better;
    return g_steal_pointer(&numbers);
}

static ColumnType type_for(const TypedColumn *cells, ColumnUse use) {
    if (use == USE_NUMBER && cells->samples)
        return COLUMN_SAMPLES;
    if (use == USE_NUMBER)
        return cells->about.type == COLUMN_TEXT ? COLUMN_NUMBER : cells->about.type;
    bool is_text = use == USE_KEY ? typed_needs_spelling(cells) : typed_first_word(cells) != NULL;
    return is_text || cells->row_units ? COLUMN_TEXT : cells->about.type;
}

static UsedColumn *add_used(FigureData *data, Column about, const char *name, TypedColumn *cells) {
    UsedColumn *used = g_new(UsedColumn, 1);
    *used = (UsedColumn){about, name, cells};
    g_ptr_array_add(data->used, used);
    return used;
}

void data_join_renamed(FigureData *data, Renames renames) {
    data->renames = renames;
}

static const char *shown_name(const TypedColumn *cells, size_t row, Renames renames) {
    const char *name = renames_find(renames, typed_text(cells, row));
    return name ? name : intern(typed_text(cells, row));
}

/* Values that would read alike become their new name. The others keep theirs, as the CSV does. */
static void join_renamed(UsedColumn *key, Renames renames) {
    g_autoptr(GArray) distinct = typed_distinct_rows(key->cells);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const unsigned, row, distinct)
        count_up(counts, shown_name(key->cells, *row, renames));
    if (g_hash_table_size(counts) == distinct->len)
        return;
    key->unjoined = key->cells;
    key->about.type = COLUMN_TEXT;
    key->cells = typed_column_new(key->about, key->unjoined->length);
    key->cells->order = key->unjoined->order;
    for (size_t row = 0; row < key->cells->length; row++) {
        const char *own = typed_text(key->unjoined, row);
        const char *name = own ? shown_name(key->unjoined, row, renames) : NULL;
        typed_set_text(key->cells, row, count_of(counts, name) > 1 ? name : own);
    }
}

Column *data_use(FigureData *data, const char *name, ColumnUse use, const char *unit,
                 const Value *about) {
    if (!name || data->entry->failed)
        return NULL;
    const char *id = name;
    POINTERS_FOREACH (UsedColumn, known, data->used) {
        if (!text_equal(known->name, name))
            continue;
        known->is_key |= use == USE_KEY || use == USE_POSITION;
        if (use != USE_NUMBER || known->about.type != COLUMN_TEXT)
            return &known->about;
        id = intern_printf("%s as a number", name);
    }
    TypedColumn *cells = use == USE_NUMBER
                             ? data_numbers(data->entry, data->source.table, name, unit, about)
                             : entry_key_column(data->entry, data->source.table, name, unit, about);
    if (!cells)
        return NULL;
    UsedColumn *used = add_used(data, cells->about, name, cells);
    used->is_key = use == USE_KEY || use == USE_POSITION;
    used->about.id = id;
    used->about.type = type_for(cells, use);
    if (used->about.type == COLUMN_TEXT && !typed_holds_numbers(cells))
        used->about.unit = NULL;
    if (!used->about.unit)
        used->about.unit = unit;
    if (used->about.better == BETTER_NEITHER && !text_equal(used->about.unit, cells->about.unit))
        used->about.better = unit_parse(unit).better;
    if (used->is_key && data->renames.map)
        join_renamed(used, data->renames);
    return &used->about;
}

bool data_convert(FigureData *data, Column *column, const char *unit) {
    if (text_equal(column->unit, unit))
        return true;
    UsedColumn *used = (UsedColumn *)column;
    UnitFactor factor = unit_factor(column->unit, unit);
    if (!has_value(factor.times))
        return false;
    g_autoptr(TypedColumn) before = used->cells;
    used->cells = typed_column_select(before, NULL, before->length);
    typed_scale(used->cells, factor);
    column->unit = unit;
    return true;
}

/* ---- Filters ---- */

static const char *key_text(const UsedColumn *key, size_t row) {
    return key->about.type == COLUMN_TEXT ? intern(typed_text(key->cells, row))
                                          : number_text(typed_number(key->cells, row));
}

/* With each value as the figure's rows have it: "4096" for "4 KiB". */
static Filter filter_of(const UsedColumn *key, const char *const *values) {
    unsigned count = g_strv_length((char **)values);
    g_autofree unsigned *rows =
        filter_find_rows(key->unjoined ? key->unjoined : key->cells, values);
    const char **own = intern_alloc((count + 1) * sizeof *own);
    for (unsigned i = 0; i < count; i++)
        own[i] = rows[i] == NO_ROW ? values[i] : key_text(key, rows[i]);
    return (Filter){key->about.id, own};
}

const Filter *data_reference(FigureData *data) {
    SettingEntry *entry = data->entry;
    const Value *map = value_get(entry->map, "relative_to");
    filters_check_reference(entry, data->source.table, data->source.is_of_results);
    if (!map || entry->failed || !json_object_object_length(map))
        return NULL;
    Filter *filters = intern_alloc(((size_t)json_object_object_length(map) + 1) * sizeof *filters);
    Filter *next = filters;
    json_object_object_foreach (map, name, given) {
        const UsedColumn *key = (UsedColumn *)data_use(data, intern(name), USE_KEY, NULL, given);
        if (key)
            *next++ = filter_of(key, filter_values(entry, key->cells, given));
    }
    return filters;
}

/* Numbers in the order of their rows. It has no column if there are too many, or gaps. */
static Filter order_of_rows(const UsedColumn *key) {
    g_autoptr(GArray) rows = typed_distinct_rows(key->cells);
    for (size_t row = 0; row < key->cells->length; row++)
        if (typed_is_missing(key->cells, row) || rows->len > MOST_ORDERED_NUMBERS)
            return (Filter){0};
    const char **values = intern_alloc((rows->len + 1) * sizeof *values);
    for (unsigned i = 0; i < rows->len; i++)
        values[i] = key_text(key, g_array_index(rows, unsigned, i));
    return (Filter){key->about.id, values};
}

/* Text keeps the order of the rows anyway, and numbers rise. After a sort, numbers keep the rows'
 * order too if they were sorted falling, or are categories and were sorted by something else. */
const Filter *data_orders(const FigureData *data, const char *categories) {
    Filter *filters = intern_alloc((data->used->len + 1) * sizeof *filters), *next = filters;
    POINTERS_FOREACH (const UsedColumn, key, data->used) {
        int direction = key->cells->sort_direction;
        bool follows_rows = direction < 0 || (!direction && text_equal(key->about.id, categories));
        if (!key->is_key)
            continue;
        if (key->cells->order)
            *next = filter_of(key, key->cells->order);
        else if (data->source.table->is_sorted && follows_rows && column_is_numeric(&key->about))
            *next = order_of_rows(key);
        next += next->column != NULL;
    }
    return filters->column ? filters : NULL;
}

/* ---- Rows ---- */

static RowGroups *group_by_keys(const FigureData *data) {
    RowGroups *groups = row_groups_new(data->source.table->length);
    POINTERS_FOREACH (const UsedColumn, used, data->used)
        if (used->is_key)
            row_groups_split(groups, used->cells);
    return groups;
}

static bool is_used(const FigureData *data, const char *name) {
    POINTERS_FOREACH (const UsedColumn, used, data->used)
        if (text_equal(used->name, name))
            return true;
    return false;
}

const char *data_unnamed_key(const FigureData *data) {
    g_autoptr(RowGroups) points = group_by_keys(data);
    const char *unnamed = NULL; /* the last, as a dimension says more than the name that holds it */
    TYPED_FOREACH (column, data->source.table)
        if (column->about.role == ROLE_KEY && !is_used(data, column->about.id) &&
            row_groups_vary(points, column))
            unnamed = column->about.id;
    POINTERS_FOREACH (const UsedColumn, used, data->used)
        if (used->unjoined && row_groups_vary(points, used->unjoined))
            unnamed = used->about.id;
    return unnamed;
}

/* The numbers of each group as samples, or its first word. */
static TypedColumn *pool_repeats(const UsedColumn *used, GroupedRows grouped, unsigned count,
                                 bool needs_every_run) {
    TypedColumn *pooled = typed_column_new(used->about, count);
    if (used->about.type != COLUMN_TEXT)
        pooled->about.type = COLUMN_SAMPLES;
    for (unsigned group = 0; group < count; group++) {
        const unsigned *rows = grouped_rows_in(grouped, group);
        size_t length = grouped_size(grouped, group);
        if (used->about.type == COLUMN_TEXT) {
            for (size_t i = 0; i < length && !typed_code(pooled, group); i++)
                typed_set_text(pooled, group, typed_written(used->cells, rows[i]));
        } else if (!needs_every_run || !typed_failure(used->cells, rows, length)) {
            g_autoptr(GArray) values = typed_values(used->cells, rows, length);
            typed_set_samples(pooled, group, samples_new(doubles(values), values->len));
        }
    }
    return pooled;
}

/* The words, such as "OOM", that stand in a column of numbers. */
static void use_failures(FigureData *data, const UsedColumn *values) {
    Column about = {
        .id = failure_column_id(values->about.id), .type = COLUMN_TEXT, .role = ROLE_NOTE};
    TypedColumn *words = typed_column_new(about, values->cells->length);
    for (size_t row = 0; row < words->length; row++)
        if (typed_code(values->cells, row) && !has_value(typed_number(values->cells, row)))
            typed_set_text(
                words, row,
                text_shorten(intern(typed_written(values->cells, row)), LONGEST_FAILURE));
    add_used(data, about, NULL, words);
}

const Table *data_table(FigureData *data, const FigureSpec *spec) {
    for (unsigned i = 0, count = data->used->len; i < count; i++) {
        const UsedColumn *used = data->used->pdata[i];
        if (!used->is_key && used->about.type != COLUMN_TEXT && typed_first_word(used->cells))
            use_failures(data, used);
    }
    bool needs_every_run =
        !mark_has_values_on_x(spec->mark) && aggregate_needs_every_run(spec->summary);
    g_autoptr(RowGroups) groups = spec->keeps_repeats ? NULL : group_by_keys(data);
    g_auto(GroupedRows) grouped = groups ? grouped_rows_of(groups) : (GroupedRows){0};
    g_autofree unsigned *firsts = groups ? row_groups_firsts(groups) : NULL;
    size_t length = groups ? groups->count : data->source.table->length;
    g_autoptr(TypedTable) table = typed_table_new(data->source.table->name, length);
    POINTERS_FOREACH (const UsedColumn, used, data->used) {
        TypedColumn *column;
        if (groups && !used->is_key) {
            column = pool_repeats(used, grouped, groups->count, needs_every_run);
        } else {
            column = typed_column_select(used->cells, firsts, length);
            column->about = used->about;
        }
        typed_table_put(table, column);
    }
    data->rows = typed_table_to_rows(table, table->name);
    return data->rows;
}

const Schema *data_schema(const FigureData *data) {
    return data->rows->schema;
}
