/* Ninja's .ninja_log: a line for each output of each command that succeeded. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "readers/build/ninja_builds.h"
#include "readers/reader.h"
#include "records/build.h"

#include <string.h>

#define SIGNATURE "# ninja log v"
#define MOST_MS 1e12

enum { START, END, MTIME, OUTPUT, HASH, FIELD_COUNT };

static bool probe(Source *source) {
    const char *head = source_head(source);
    return g_str_has_prefix(head + strspn(head, " \t\n"), SIGNATURE);
}

static bool split_fields(char *line, char *fields[FIELD_COUNT]) {
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = strsep(&line, "\t");
        if (!fields[i] || !*fields[i])
            return false;
    }
    return !line;
}

/* Hashes lack their leading zeros, so one that is a digit or two shorter may still be whole. */
static bool hash_is_cut(const NinjaEntry *entry, const NinjaEntry *above) {
    bool continues_step = entry->start_ms == above->start_ms && entry->end_ms == above->end_ms &&
                          entry->hash != above->hash && g_str_has_prefix(above->hash, entry->hash);
    return continues_step || strlen(entry->hash) + 2 < strlen(above->hash);
}

static void read_entry(Source *source, char *line, GStringChunk *texts, GArray *entries) {
    char *fields[FIELD_COUNT];
    if (!split_fields(line, fields)) {
        source_skip_row(source, source->line, "bad-row", "this line %s",
                        source->line_is_open ? "is cut short"
                                             : "does not have five fields between tabs");
        return;
    }
    NinjaEntry entry = {.start_ms = number_parse(fields[START]),
                        .end_ms = number_parse(fields[END]),
                        .mtime = number_parse(fields[MTIME]),
                        .output = g_string_chunk_insert_const(texts, fields[OUTPUT]),
                        .hash = g_string_chunk_insert_const(texts, fields[HASH])};
    if (!(entry.start_ms >= 0 && entry.end_ms >= entry.start_ms && entry.end_ms <= MOST_MS &&
          has_value(entry.mtime)))
        source_skip_row(source, source->line, "bad-row", "this line has no usable times");
    else if (source->line_is_open && entries->len &&
             hash_is_cut(&entry, ARRAY_END(NinjaEntry, entries) - 1))
        source_skip_row(source, source->line, "bad-row", "this line is cut short");
    else
        array_push(entries, &entry);
}

static bool is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || (g_ascii_isalpha(*path) && path[1] == ':');
}

/* Of an absolute path only the end is kept, and never enough to name a home folder. */
static const char *shown_output(const char *output) {
    g_autofree char *path = g_strdelimit(g_strdup(output), "\\", '/');
    if (!is_absolute(path))
        return intern(path);
    if (path_part(path, 4))
        return intern_printf("…/%s/%s", path_part(path, 1), path_part(path, 0));
    return intern_printf("…/%s", path_part(path, 0) ? path_part(path, 0) : "");
}

static guint hash_step(gconstpointer data) {
    const NinjaEntry *entry = data;
    return (g_str_hash(entry->hash) * 31 + entry->build) * 31 + (guint)(guint64)entry->end_ms;
}

static gboolean equal_steps(gconstpointer a, gconstpointer b) {
    const NinjaEntry *first = a, *second = b;
    return first->build == second->build && ninja_same_step(first, second);
}

static void add_steps(const Source *source, const GArray *entries, Table *steps) {
    g_autoptr(GHashTable) last_makers = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (NinjaEntry, entry, entries)
        g_hash_table_insert(last_makers, (gpointer)entry->output, entry);
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_step, equal_steps);
    ARRAY_FOREACH (NinjaEntry, entry, entries) {
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, entry));
        if (!number) {
            table_append_copy(steps, &(BuildStep){.source = source->path,
                                                  .build = entry->build,
                                                  .output = NULL,
                                                  .start_ms = entry->start_ms,
                                                  .end_ms = entry->end_ms,
                                                  .latest = 0});
            number = table_length(steps);
            g_hash_table_insert(numbers, entry, GSIZE_TO_POINTER(number));
        }
        BuildStep *step = table_row(steps, number - 1);
        /* CMake lists many outputs twice, by a relative and by an absolute path. */
        if (!step->output || (g_str_has_prefix(step->output, "…/") && !is_absolute(entry->output)))
            step->output = shown_output(entry->output);
        if (g_hash_table_lookup(last_makers, entry->output) == entry)
            step->latest = 1;
    }
}

static void read_log(Source *source, Dataset *records) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(GArray) entries = array_new(NinjaEntry);
    for (char *line; (line = source_next_line(source));) {
        if (g_str_has_prefix(g_strstrip(line), SIGNATURE) &&
            !text_is_one_of(line + strlen(SIGNATURE), "5|6|7")) {
            source_error(source, source->line, "ninja-version",
                         "only versions 5 to 7 of ninja's log are read, not '%s'",
                         text_shorten(intern(line + strlen(SIGNATURE)), 20));
            return;
        }
        if (*line && *line != '#')
            read_entry(source, line, texts, entries);
    }
    if (!entries->len && !source->partial && !source->failed)
        source->passed = "a ninja log in which no step has finished";
    ninja_number_builds((NinjaEntry *)(void *)entries->data, entries->len);
    add_steps(source, entries, dataset_table(records, &build_steps_schema));
}

const Reader ninja_log_reader = {
    .name = "ninja-log",
    .description = "Ninja's log, versions 5 to 7",
    .command = "ninja, which writes .ninja_log in the build folder",
    .probe = probe,
    .read = read_log,
};
