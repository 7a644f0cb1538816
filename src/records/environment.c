#include "records/environment.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/run_info.h"
#include "table/format.h"
#include "table/rows.h"

/* A harness reads the clock once, and frequency scaling moves it. */
#define CLOCK_TOLERANCE 0.1

static const Column columns[] = {
    KEY_TEXT(Environment, source, "File", .identifies = "file"),
    NOTE_TEXT(Environment, cpu, "CPU"),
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

void environment_merge(Environment *into, const Environment *from) {
    fill_text(&into->cpu, from->cpu);
    fill_number(&into->clock_mhz, from->clock_mhz);
    fill_number(&into->cores, from->cores);
    fill_text(&into->compiler, from->compiler);
    fill_text(&into->build, from->build);
    fill_number(&into->load, from->load);
}

void environment_add_files(Environment *run, const Dataset *results) {
    g_autoptr(Rows) files = rows_in(results, &environment_schema);
    ROWS_FOREACH (const Environment, file, files)
        environment_merge(run, file);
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
                         .clock_mhz = value_get_number(map, "clock_mhz"),
                         .cores = value_get_number(map, "cores"),
                         .compiler = run_text(value_get_text(map, "compiler")),
                         .build = run_text(value_get_text(map, "build")),
                         .load = value_get_number(map, "load")};
}

static void add_if_different(GPtrArray *clauses, const char *what, const char *before,
                             const char *now) {
    if (before && now && !text_equal(before, now))
        g_ptr_array_add(clauses,
                        (gpointer)intern_printf("%s from %s to %s", what, text_shorten(before, 80),
                                                text_shorten(now, 80)));
}

static const char *integer_text(double number, const char *unit) {
    return has_value(number) ? intern_printf("%s%s", format_integer(round(number)), unit) : NULL;
}

const char *environment_difference(const Environment *before, const Environment *now) {
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    add_if_different(clauses, "CPU", before->cpu, now->cpu);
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
