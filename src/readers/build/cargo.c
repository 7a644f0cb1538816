/* The page that `cargo build --timings` writes. Its script holds the units as JSON. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/reader.h"
#include "records/build.h"

#include <string.h>

#define UNITS_START "const UNIT_DATA = "
#define MOST_SECONDS 1e9

static bool probe(Source *source) {
    return source_first_char(source) == '<' &&
           source_head_has(source, "<title>Cargo Build Timings");
}

/* The cell after the one that reads `label` in the page's summary table, or NULL. */
static const char *summary_cell(const char *page, const char *label) {
    g_autofree char *cell = g_strconcat(">", label, "</td>", NULL);
    const char *found = strstr(page, cell);
    const char *start = found ? strstr(found, "<td>") : NULL;
    if (!start)
        return NULL;
    start += strlen("<td>");
    return intern_n(start, strcspn(start, "<"));
}

/* Cargo keeps a dated page for each build, and a copy of the newest under the plain name. */
static bool is_among_cargos_pages(const char *name) {
    return text_equal(name, "cargo-timing.html") ||
           text_glob("cargo-timing-[0-9]*T[0-9]*Z*.html", name);
}

static void read_summary(const Source *source, const char *page, Dataset *records) {
    const char *total = summary_cell(page, "Total units:");
    CargoBuild build = {
        .source = source->path,
        .log = is_among_cargos_pages(source->name) ? path_parent(source->path) : source->path,
        .profile = summary_cell(page, "Profile:"),
        .started = summary_cell(page, "Build start:"),
        .known_units = total ? number_parse(total) : NAN,
        .failed = summary_cell(page, "Error:") != NULL,
    };
    dataset_append_copy(records, &cargo_builds_schema, &build);
}

static const char *kind_of(const Value *unit, const char *target) {
    if (text_equal(value_get_text(unit, "mode"), "run-custom-build"))
        return "build script run";
    if (g_str_has_prefix(target, "custom-build") || g_str_has_prefix(target, "build script") ||
        g_str_has_prefix(target, "build-script"))
        return "build script";
    return "crate";
}

/* Missing where cargo cannot tell, as for binaries, which have no metadata to finish first. */
static double frontend_seconds(const Value *unit, double duration_s) {
    const Value *sections = value_get(unit, "sections");
    for (size_t i = 0; i < value_length(sections); i++) {
        const Value *section = value_at(sections, i), *times = value_at(section, 1);
        const char *name = value_text(value_at(section, 0));
        if (name && text_is_one_of_any_case(name, "frontend"))
            return value_get_number(times, "end") - value_get_number(times, "start");
    }
    double until_metadata_s = value_get_number(unit, "rmeta_time");
    return until_metadata_s < duration_s ? until_metadata_s : NAN;
}

static void read_unit(Source *source, const Value *unit, size_t number, Dataset *records) {
    const char *name = value_get_text(unit, "name"), *version = value_get_text(unit, "version");
    double start_s = value_get_number(unit, "start"),
           duration_s = value_get_number(unit, "duration");
    if (!name || !version ||
        !(start_s >= 0 && duration_s >= 0 && start_s + duration_s < MOST_SECONDS)) {
        source_skip_row(source, 0, "bad-row", "unit %zu lacks its name, version or times", number);
        return;
    }
    if (start_s == 0 && duration_s == 0) /* it was fresh, and so not built */
        return;
    g_autofree char *target = g_strdup(value_get_text(unit, "target"));
    const char *detail = target ? g_strstrip(target) : "";
    const char *kind = kind_of(unit, detail);
    if (!text_equal(kind, "crate"))
        detail = kind;
    CargoUnit record = {
        .source = source->path,
        .name = intern_printf("%s %s%s%s", name, version, *detail ? " " : "", detail),
        .crate = name,
        .kind = kind,
        .start_s = start_s,
        .duration_s = duration_s,
        .frontend_s = frontend_seconds(unit, duration_s),
    };
    dataset_append_copy(records, &cargo_units_schema, &record);
}

static void read_timings(Source *source, Dataset *records) {
    const char *page = source_read_all(source);
    if (!page)
        return;
    const char *start = strstr(page, UNITS_START);
    const char *end = start ? strstr(start, "];") : NULL;
    g_autofree char *json = NULL;
    if (end) {
        start += strlen(UNITS_START);
        json = g_strndup(start, end + 1 - start);
    }
    g_autoptr(Value) units = json ? json_tokener_parse(json) : NULL;
    if (!value_is_list(units)) {
        source_error(source, 0, "cut-short", "the page has no complete UNIT_DATA")->hint =
            CUT_SHORT_HINT;
        return;
    }
    for (size_t i = 0; i < value_length(units); i++)
        read_unit(source, value_at(units, i), i + 1, records);
    if (dataset_find(records, &cargo_units_schema))
        read_summary(source, page, records);
    else if (!source->partial)
        source->passed = "a cargo build in which nothing was compiled";
}

const Reader cargo_timings_reader = {
    .name = "cargo-timings",
    .description = "cargo's page of timings",
    .command = "cargo build --timings, which fills target/cargo-timings",
    .probe = probe,
    .read = read_timings,
    .reads_code = true,
};
