#include "records/figure_data.h"

#include "base/path.h"

/* Whether the entry's `data`, or that of a panel, a layer or a join, names the file. `seen` has the
 * datasets that have been followed. */
static bool entry_names_file(const Settings *settings, const Value *entry, const char *path,
                             GHashTable *seen) {
    enum { MOST_FOLLOWED = 1000 }; /* it bounds the depth */
    const char *name = value_get_text(entry, "data");
    const Value *dataset = name ? value_get(settings_entries(settings, "datasets"), name) : NULL;
    if (name && !dataset && path_glob(name, path))
        return true;
    if (dataset && g_hash_table_size(seen) < MOST_FOLLOWED &&
        g_hash_table_add(seen, (gpointer)dataset) &&
        entry_names_file(settings, dataset, path, seen))
        return true;
    const Value *const parts[] = {value_get(entry, "panels"), value_get(entry, "layers")};
    for (size_t k = 0; k < G_N_ELEMENTS(parts); k++)
        for (size_t i = 0; i < value_length(parts[k]); i++)
            if (entry_names_file(settings, value_at(parts[k], i), path, seen))
                return true;
    const Value *steps = value_get(entry, "steps");
    for (size_t i = 0; i < value_length(steps); i++) {
        const Value *join = value_get(value_at(steps, i), "join");
        if (join && entry_names_file(settings, join, path, seen))
            return true;
    }
    return false;
}

static bool section_names_file(const Settings *settings, const char *section, const char *path) {
    const Value *entries = settings_entries(settings, section);
    if (!entries || !path)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    json_object_iter entry;
    json_object_object_foreachC (entries, entry)
        if (entry_names_file(settings, entry.val, path, seen))
            return true;
    return false;
}

bool figures_draw_file(const Settings *settings, const char *path) {
    return section_names_file(settings, "figures", path);
}

bool figures_need_file(const Settings *settings, const char *path) {
    return figures_draw_file(settings, path) || section_names_file(settings, "numbers", path) ||
           section_names_file(settings, "datasets", path);
}

static const Column number_columns[] = {
    KEY_TEXT(NumberRow, name, "Name"),
    MEASURE(NumberRow, value, "Value", .in_row_unit = true),
    NOTE_TEXT(NumberRow, unit, "Unit"),
    NOTE_TEXT(NumberRow, text, "Text", .help = "As it is quoted, with its unit"),
    NOTE_TEXT(NumberRow, digits, "Digits", .help = "The same without the unit"),
    {0},
};

const Schema numbers_schema = {"numbers", "Quoted numbers", "an entry of the setting numbers",
                               sizeof(NumberRow), number_columns};
