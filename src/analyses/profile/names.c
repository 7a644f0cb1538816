/* A profile's name: that of its file, without what changes from run to run. */
#include "analyses/profile/profile.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#define FORMAT_WORDS                                                                               \
    "out|txt|log|json|data|script|perf|folded|collapsed|callgrind|cachegrind|pprof|prof|pb|"       \
    "speedscope|cpuprofile"

/* A date with its time, as Node.js, Chrome and py-spy put them in a name, with any numbers that
 * follow; a number after ".out"; and any other long number, which is captured. */
#define CHANGING_PARTS                                                                             \
    "[._-]?(?<!\\d)20\\d\\d-?\\d\\d-?\\d\\d(?!\\d)([T._:+-]\\d+)*Z?|(?<=\\.out)\\.\\d+(?![^.])|"   \
    "[._-](\\d{4,})(?![^._-])"

/* A round number is a size, and any other is taken for a process's id. */
static gboolean keep_sizes(const GMatchInfo *match, GString *result, void *unused) {
    g_autofree char *whole = g_match_info_fetch(match, 0), *digits = g_match_info_fetch(match, 2);
    double number = digits && *digits ? number_parse(digits) : NAN;
    if (fmod(number, 100) == 0 || is_power_of_two(number))
        g_string_append(result, whole);
    return FALSE;
}

/* "callgrind.out.parse" and "parse.perf.txt" are both "parse". NULL if nothing remains. */
static const char *without_format_words(const char *file_name) {
    g_auto(GStrv) words = g_strsplit(file_name, ".", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word && !text_is_one_of_any_case(*word, FORMAT_WORDS))
            g_string_append_printf(name, "%s%s", name->len ? "." : "", *word);
    return name->len ? intern(name->str) : NULL;
}

static const char *name_of(const ProfileRecord *record, const GRegex *changing) {
    g_autofree char *steady =
        g_regex_replace_eval(changing, record->file_name, -1, 0, 0, keep_sizes, NULL, NULL);
    const char *name = without_format_words(steady ? steady : record->file_name);
    return name ? name : record->tool;
}

/* Neighbours that would share a name are told apart by their commands, or else by their files. */
static void name_neighbours(GHashTable *names, const Rows *alike) {
    g_autoptr(GPtrArray) commands = rows_distinct(alike, "command");
    ROWS_FOREACH (const ProfileRecord, record, alike) {
        const char *name =
            commands->len == rows_length(alike) ? record->command : record->file_name;
        g_hash_table_insert(names, (gpointer)record->source, (gpointer)name);
    }
}

/* Equal for the profiles of one folder, name and event. */
static const char *neighbour_key(const void *row, const void *names) {
    const ProfileRecord *record = row;
    const char *name = g_hash_table_lookup((GHashTable *)names, record->source);
    return TEXT_KEY(path_parent(record->source), name, record->event);
}

GHashTable *profile_names(const Rows *records) {
    g_autoptr(GRegex) changing = g_regex_new(CHANGING_PARTS, 0, 0, NULL);
    GHashTable *names = g_hash_table_new(NULL, NULL);
    g_autoptr(Rows) files = rows_new(records->schema); /* the first record of each */
    ROWS_FOREACH (const ProfileRecord, record, records)
        if (g_hash_table_insert(names, (gpointer)record->source,
                                (gpointer)intern(name_of(record, changing))))
            rows_add(files, record);
    g_autoptr(GPtrArray) groups = rows_group_with(files, neighbour_key, names);
    POINTERS_FOREACH (const Rows, alike, groups)
        if (rows_length(alike) > 1)
            name_neighbours(names, alike);
    return names;
}
