#include "records/figure_data.h"

#include "base/intern.h"
#include "base/path.h"

static const char file_row[] = "a row of the file";

static bool section_names_file(const Settings *settings, const char *section, const char *path) {
    const Value *entries = settings_entries(settings, section);
    if (!entries)
        return false;
    json_object_object_foreach (entries, name, entry) {
        (void)name;
        const char *glob = value_get_text(entry, "data");
        if (glob && path_glob(glob, path))
            return true;
    }
    return false;
}

bool figures_draw_file(const Settings *settings, const char *path) {
    return path && section_names_file(settings, "figures", path);
}

bool figures_need_file(const Settings *settings, const char *path) {
    return figures_draw_file(settings, path) || section_names_file(settings, "numbers", path);
}

const Schema *file_schema_new(const char *path, const Column *columns, size_t count) {
    return schema_new(path, path, file_row, columns, count);
}

void file_tables_take(Dataset *files, Dataset *records) {
    for (unsigned i = 0; i < records->tables->len;) {
        if (((const Table *)records->tables->pdata[i])->schema->row == file_row)
            g_ptr_array_add(files->tables, g_ptr_array_steal_index(records->tables, i));
        else
            i++;
    }
}

const char *written_column_id(const char *id) {
    return intern_printf("%s\nas written", id);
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
