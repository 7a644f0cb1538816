#include "records/environment.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/run_info.h"
#include "table/format.h"
#include "table/rows.h"

/* A harness reads the clock once, and frequency scaling moves it. */
#define CLOCK_TOLERANCE 0.1

#define SEPARATOR "; "

enum { MOST_NAMES = 8 }; /* in one list */

static const Column columns[] = {
    KEY_TEXT(Environment, source, "File", .identifies = "file"),
    NOTE_TEXT(Environment, cpu, "CPU"),
    NOTE_TEXT(Environment, gpu, "GPU"),
    MEASURE(Environment, clock_mhz, "Clock", "MHz"),
    COUNT(Environment, cores, "Cores"),
    NOTE_TEXT(Environment, compiler, "Compiler", .help = "Or interpreter, or virtual machine"),
    NOTE_TEXT(Environment, build, "Build", .help = "debug or release"),
    MEASURE(Environment, load, "Load", .help = "The one-minute load average"),
    {0},
};
const Schema environment_schema = {"environment", "Environment",
                                   "the machine and build that a file records", sizeof(Environment),
                                   columns};

bool environment_is_known(const Environment *environment) {
    for (const Column *column = columns; column->id; column++)
        if (!column->identifies && !cell_is_missing(environment, column))
            return true;
    return false;
}

static void fill_text(const char **text, const char *other) {
    if (!*text)
        *text = other;
}

static void fill_number(double *number, double other) {
    if (!has_value(*number))
        *number = other;
}

void environment_fill_gaps(Environment *into, const Environment *from) {
    fill_text(&into->cpu, from->cpu);
    fill_text(&into->gpu, from->gpu);
    fill_number(&into->clock_mhz, from->clock_mhz);
    fill_number(&into->cores, from->cores);
    fill_text(&into->compiler, from->compiler);
    fill_text(&into->build, from->build);
    fill_number(&into->load, from->load);
}

/* The names in the list `names` that the list `others` lacks; NULL if there is none. */
static const char *names_not_in(const char *names, const char *others) {
    g_auto(GStrv) all = g_strsplit(names, SEPARATOR, -1);
    g_auto(GStrv) excluded = g_strsplit(others, SEPARATOR, -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **name = all; *name; name++)
        if (!g_strv_contains((const char *const *)excluded, *name))
            g_string_append_printf(kept, "%s%s", kept->len ? SEPARATOR : "", *name);
    return kept->len ? intern(kept->str) : NULL;
}

static void add_names(const char **list, const char *names) {
    if (!*list || !names)
        return;
    g_auto(GStrv) known = g_strsplit(*list, SEPARATOR, -1);
    const char *added = names_not_in(names, *list);
    if (added && g_strv_length(known) < MOST_NAMES)
        *list = intern_printf("%s" SEPARATOR "%s", *list, added);
}

void environment_combine(Environment *run, const Environment *file) {
    add_names(&run->cpu, file->cpu);
    add_names(&run->gpu, file->gpu);
    add_names(&run->compiler, file->compiler);
    if (text_equal(file->build, "debug"))
        run->build = file->build;
    run->load = fmax(run->load, file->load);
    environment_fill_gaps(run, file);
}

void environment_combine_files(Environment *run, const Dataset *results) {
    g_autoptr(Rows) files = rows_in(results, &environment_schema);
    ROWS_FOREACH (const Environment, file, files)
        environment_combine(run, file);
}

Value *environment_to_value(const Environment *environment) {
    if (!environment_is_known(environment))
        return NULL;
    Value *map = json_object_new_object();
    for (const Column *column = columns; column->id; column++) {
        if (column->identifies || cell_is_missing(environment, column))
            continue;
        if (column->type == COLUMN_TEXT)
            value_set_text(map, column->id, cell_text(environment, column));
        else
            value_set_number(map, column->id, cell_number(environment, column));
    }
    return map;
}

Environment environment_from_value(const Value *map) {
    return (Environment){.cpu = run_text(value_get_text(map, "cpu")),
                         .gpu = run_text(value_get_text(map, "gpu")),
                         .clock_mhz = value_get_number(map, "clock_mhz"),
                         .cores = value_get_number(map, "cores"),
                         .compiler = run_text(value_get_text(map, "compiler")),
                         .build = run_text(value_get_text(map, "build")),
                         .load = value_get_number(map, "load")};
}

static const char *integer_text(double number, const char *unit) {
    return has_value(number) ? intern_printf("%s%s", format_integer(round(number)), unit) : NULL;
}

const char *environment_text(const Environment *environment) {
    const char *const parts[] = {
        environment->cpu,
        has_value(environment->cores) ? format_count(environment->cores, "core", "cores") : NULL,
        integer_text(environment->clock_mhz, "\u00a0MHz"),
        environment->gpu,
        environment->compiler,
        environment->build ? intern_printf("%s build", environment->build) : NULL};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", parts[i]);
    return run_text(text->str);
}

/* A list that only grew or shrank is no change: a harness was added, or did not report. */
static void add_if_different(GPtrArray *clauses, const char *what, const char *before,
                             const char *now) {
    if (!before || !now || before == now)
        return;
    const char *removed = names_not_in(before, now), *added = names_not_in(now, before);
    if (removed && added)
        g_ptr_array_add(clauses,
                        (gpointer)intern_printf("%s from %s to %s", what, text_shorten(removed, 80),
                                                text_shorten(added, 80)));
}

const char *environment_difference(const Environment *before, const Environment *now) {
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    add_if_different(clauses, "CPU", before->cpu, now->cpu);
    add_if_different(clauses, "GPU", before->gpu, now->gpu);
    add_if_different(clauses, "cores", integer_text(before->cores, ""),
                     integer_text(now->cores, ""));
    bool same_cpu = now->cpu && text_equal(before->cpu, now->cpu);
    if (!same_cpu && fabs(now->clock_mhz - before->clock_mhz) > CLOCK_TOLERANCE * before->clock_mhz)
        add_if_different(clauses, "clock", integer_text(before->clock_mhz, "\u00a0MHz"),
                         integer_text(now->clock_mhz, "\u00a0MHz"));
    add_if_different(clauses, "compiler", before->compiler, now->compiler);
    add_if_different(clauses, "build", before->build, now->build);
    return clauses->len ? text_list(clauses, clauses->len) : NULL;
}
