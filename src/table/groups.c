#include "table/groups.h"

#include "base/number.h"

#include <string.h>

/* The same for cells that agree. A code stands among the bits of NaNs, which no number has. */
static inline guint64 cell_key(const TypedColumn *column, size_t row) {
    const guint64 not_a_number = 0x7ff8000000000000U;
    double number = typed_number(column, row) + 0.0; /* -0 is 0 */
    unsigned code = typed_code(column, row);
    bool is_known_by_text = column->about.type == COLUMN_TEXT || column->row_units;
    if (!has_value(number) || (code && is_known_by_text))
        return not_a_number | code;
    guint64 bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

RowGroups *row_groups_new(size_t rows) {
    RowGroups *groups = g_new(RowGroups, 1);
    *groups = (RowGroups){.of_row = g_new0(unsigned, rows + 1), .rows = rows, .count = rows > 0};
    return groups;
}

RowGroups *row_groups_copy(const RowGroups *groups) {
    if (groups->count <= 1) /* its zeros take no memory until they are written */
        return row_groups_new(groups->rows);
    RowGroups *copy = g_memdup2(groups, sizeof *groups);
    copy->of_row = g_memdup2(groups->of_row, (groups->rows + 1) * sizeof(unsigned));
    return copy;
}

void row_groups_free(RowGroups *groups) {
    if (groups)
        g_free(groups->of_row);
    g_free(groups);
}

RowGroups *row_groups_of(const TypedColumn *column) {
    RowGroups *groups = row_groups_new(column->length);
    row_groups_split(groups, column);
    return groups;
}

RowGroups *row_groups_finer(const RowGroups *groups, const TypedColumn *column) {
    RowGroups *finer = row_groups_copy(groups);
    row_groups_split(finer, column);
    return finer;
}

RowGroups *row_groups_by(const GPtrArray *columns, size_t rows) {
    RowGroups *groups = row_groups_new(rows);
    for (unsigned i = 0; i < columns->len; i++)
        row_groups_split(groups, columns->pdata[i]);
    return groups;
}

/* A hash table from a group and a cell to a new group. GHashTable would need an allocation for each
 * key, and takes five times as long over a million rows. */
typedef struct {
    guint64 cell;
    unsigned group;
    unsigned number; /* of the new group, from 1; 0 in a free slot */
} Slot;

typedef struct {
    Slot *slots;
    size_t size; /* a power of two */
    unsigned count;
} Numbering;

static inline Slot *find_slot(const Numbering *numbering, unsigned group, guint64 cell) {
    guint64 hash = (cell ^ (cell >> 32) ^ ((guint64)group << 20)) * 0x9e3779b97f4a7c15U;
    for (size_t at = hash >> 32;; at++) {
        Slot *slot = &numbering->slots[at & (numbering->size - 1)];
        if (!slot->number || (slot->cell == cell && slot->group == group))
            return slot;
    }
}

static void grow(Numbering *numbering) {
    Numbering old = *numbering;
    numbering->size *= 4;
    numbering->slots = g_new0(Slot, numbering->size);
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].number)
            *find_slot(numbering, old.slots[i].group, old.slots[i].cell) = old.slots[i];
    g_free(old.slots);
}

static inline Slot number_for(Numbering *numbering, unsigned group, guint64 cell) {
    if (numbering->count > numbering->size / 4 * 3)
        grow(numbering);
    Slot *slot = find_slot(numbering, group, cell);
    if (!slot->number)
        *slot = (Slot){cell, group, ++numbering->count};
    return *slot;
}

void row_groups_split(RowGroups *groups, const TypedColumn *column) {
    enum { FIRST_SIZE = 64 };
    if (!row_groups_vary(groups, column))
        return;
    Numbering numbering = {.slots = g_new0(Slot, FIRST_SIZE), .size = FIRST_SIZE};
    const TypedColumn cells =
        *column; /* a copy, which the writes below cannot be taken to change */
    unsigned *of_row = groups->of_row;
    bool is_one_group = groups->count == 1; /* reading fresh pages first would fault them twice */
    Slot last = {0};                        /* repeats tend to follow each other */
    for (size_t row = 0; row < groups->rows; row++) {
        guint64 cell = cell_key(&cells, row);
        unsigned group = is_one_group ? 0 : of_row[row];
        if (!last.number || last.cell != cell || last.group != group)
            last = number_for(&numbering, group, cell);
        of_row[row] = last.number - 1;
    }
    groups->count = numbering.count;
    g_free(numbering.slots);
}

bool row_groups_vary(const RowGroups *groups, const TypedColumn *column) {
    if (!column || groups->count == groups->rows)
        return false;
    g_autofree guint64 *first_cells = g_new(guint64, groups->count);
    unsigned seen = 0;
    for (size_t row = 0; row < groups->rows; row++) {
        unsigned group = groups->of_row[row];
        if (group == seen)
            first_cells[seen++] = cell_key(column, row);
        else if (first_cells[group] != cell_key(column, row))
            return true;
    }
    return false;
}

bool typed_follows(const TypedColumn *column, const TypedColumn *leader) {
    g_autoptr(RowGroups) groups = leader ? row_groups_of(leader) : row_groups_new(column->length);
    return !row_groups_vary(groups, column);
}

unsigned *row_groups_firsts(const RowGroups *groups) {
    unsigned *firsts = g_new0(unsigned, groups->count + 1), seen = 0;
    for (size_t row = 0; seen < groups->count; row++)
        if (groups->of_row[row] == seen)
            firsts[seen++] = (unsigned)row;
    return firsts;
}

GroupedRows grouped_rows_of(const RowGroups *groups) {
    GroupedRows grouped = {g_new0(unsigned, groups->rows + 1), g_new0(unsigned, groups->count + 2)};
    /* Each group's count stands two places on. After the sums and the filling, its start is in its
     * own place. */
    for (size_t row = 0; row < groups->rows; row++)
        grouped.starts[groups->of_row[row] + 2]++;
    for (unsigned group = 0; group < groups->count; group++)
        grouped.starts[group + 2] += grouped.starts[group + 1];
    for (size_t row = 0; row < groups->rows; row++)
        grouped.rows[grouped.starts[groups->of_row[row] + 1]++] = (unsigned)row;
    return grouped;
}

void grouped_rows_clear(GroupedRows *grouped) {
    g_free(grouped->rows);
    g_free(grouped->starts);
}

GArray *typed_distinct_rows(const TypedColumn *column) {
    g_autoptr(RowGroups) groups = row_groups_of(column);
    g_autofree unsigned *firsts = row_groups_firsts(groups);
    GArray *rows = array_new(unsigned);
    for (unsigned group = 0; group < groups->count; group++)
        if (!typed_is_missing(column, firsts[group]))
            array_push(rows, &firsts[group]);
    return rows;
}
