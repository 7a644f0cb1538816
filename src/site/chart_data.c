#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/titles.h"
#include "site/chart.h"
#include "site/words.h"
#include "table/csv_text.h"
#include "table/format.h"

/* json-c escapes every slash, but "<!--" too must not occur within a script element. */
void append_script_json(GString *out, Value *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    value_write_json(value, text);
    g_string_replace(text, "<", "\\u003c", 0);
    g_string_append_len(out, text->str, (gssize)text->len);
}

void add_unit_scales(Value *list, const char *unit, double unit_size) {
    double base = unit_size * (has_value(unit_seconds(unit)) ? unit_seconds(unit) : 1);
    for (const UnitScale *scale = unit_scales(unit); scale->symbol; scale++) {
        Value *item = value_append_map(list);
        value_set_number(item, "from", MAX(scale->size, scale->from) / base);
        value_set_number(item, "size", scale->size / base);
        value_set_text(item, "symbol", scale->symbol);
    }
}

/* For text that the page's script shows. */
static void set_shown_text(Value *map, const char *key, const char *text) {
    value_set_text(map, key, text ? text_printable(text) : NULL);
}

/* Six significant digits are more than a chart shows. */
static double rounded(double value) {
    double scale = pow(10, 5 - floor(log10(fabs(value))));
    return isfinite(value * scale) ? round(value * scale) / scale : value;
}

static void append_number(Value *list, double number) {
    json_object_array_add(list, value_new_number(number));
}

const char *site_runs_script(const Site *site, GString *out) {
    g_autoptr(Value) runs = json_object_new_object();
    value_set_flag(runs, "byDate", site->by_date);
    Value *nights = value_add_list(runs, "nights"), *machines = value_add_list(runs, "machines");
    ARRAY_FOREACH (const Night, night, site->nights) {
        Value *item = value_append_map(nights);
        set_shown_text(item, "name", night->name);
        value_set_text(item, "commit", night->commit);
        value_set_text(item, "commitLink", night->commit_link);
    }
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site->machines->pdata[i];
        Value *item = value_append_map(machines);
        value_set_text(item, "name", site->machines->len > 1 ? machine->name : NULL);
        Value *list = value_add_list(item, "runs");
        ARRAY_FOREACH (const MachineRun, run, machine->runs) {
            Value *entry = value_append_map(list);
            value_set_number(entry, "x", run->x);
            value_set_number(entry, "night", (double)run->night);
            value_set_text(entry, "report", run->report ? run->report->link : NULL);
        }
    }
    const char *stamp = short_hash(value_json(runs), 12);
    value_set_text(runs, "stamp", stamp);
    g_string_append(out, "// The runs that the charts of this site refer to.\nconst SITE_RUNS = ");
    append_script_json(out, runs);
    g_string_append(out, ";\n");
    return stamp;
}

/* One text for all of a machine's runs, with nothing for a gap. */
static void set_values(Value *map, const MachineResult *result, double unit_size) {
    g_autoptr(GString) text = g_string_new(NULL);
    char digits[NUMBER_TEXT_SIZE];
    for (size_t i = 0; i <= result->track->last_run; i++) {
        double value = track_value(result->track, i) / unit_size;
        if (i)
            g_string_append_c(text, ',');
        if (isfinite(value))
            g_string_append_len(text, digits, number_write_at(rounded(value), digits) - digits);
    }
    value_set_text(map, "values", text->str);
}

static void add_bands(Value *bands, const Series *series, double unit_size) {
    for (unsigned i = 0; i + 1 < series->data->len; i += 3) { /* start, end and a gap */
        const Datum *start = &g_array_index(series->data, Datum, i);
        Value *band = value_append_map(bands);
        value_set_number(band, "machine", series->style);
        Value *box = value_add_list(band, "box");
        append_number(box, start[0].x);
        append_number(box, start[1].x);
        append_number(box, rounded(start->low / unit_size));
        append_number(box, rounded(start->high / unit_size));
    }
}

static const char *rule_kind(const Rule *rule) {
    switch (rule->style) {
    case STYLE_BAD:
        return "worse";
    case STYLE_GOOD:
        return "better";
    case STYLE_REFERENCE:
        return "environment";
    default:
        return "accepted";
    }
}

char *result_chart_data(const Chart *chart, const SiteResult *result, const GArray *listed_nights) {
    Quantity unit = result_display_unit(result);
    g_autoptr(Value) data = json_object_new_object();
    set_shown_text(data, "measure", chart->y.title);
    set_shown_text(data, "unit", unit.unit);
    if (has_value(unit_seconds(result->metric->unit)))
        add_unit_scales(value_add_list(data, "scales"), result->metric->unit, unit.size);
    Value *lines = value_add_list(data, "lines"), *bands = value_add_list(data, "bands");
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines) {
        Value *line = value_append_map(lines);
        value_set_number(line, "machine", on_machine->machine->index);
        set_values(line, on_machine, unit.size);
    }
    for (unsigned i = 0; i < chart->series->len; i++)
        if (((const Series *)chart->series->pdata[i])->mark == MARK_BAND)
            add_bands(bands, chart->series->pdata[i], unit.size);
    Value *marks = value_add_list(data, "marks");
    ARRAY_FOREACH (const Rule, rule, chart->rules) {
        if (!rule->on_x) {
            value_set_number(data, "budget", rounded(rule->from / unit.size));
            continue;
        }
        Value *mark = value_append_map(marks);
        value_set_number(mark, "x", rule->from);
        set_shown_text(mark, "label", rule->label);
        value_set_text(mark, "kind", rule_kind(rule));
    }
    Value *listed = value_add_list(data, "listed");
    ARRAY_FOREACH (const size_t, night, listed_nights)
        append_number(listed, (double)*night);
    GString *out = g_string_new(NULL);
    append_script_json(out, data);
    return g_string_free(out, FALSE);
}

struct RunCells {
    GPtrArray *by_machine; /* a GPtrArray of text for each */
};

static char *cells_of(const SiteMachine *machine, const RunInfo *run) {
    GString *out = g_string_new(run->date ? date_iso_text(run->date) : "");
    const char *const texts[] = {run->run_id, run->commit, machine->timeline->labels};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        csv_append_text(g_string_append_c(out, ','), texts[i] ? texts[i] : "");
    return g_string_free(g_string_append_c(out, ','), FALSE);
}

RunCells *run_cells_new(const Site *site) {
    RunCells *cells = g_new0(RunCells, 1);
    cells->by_machine = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site->machines->pdata[i];
        GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
        ARRAY_FOREACH (const MachineRun, run, machine->runs)
            g_ptr_array_add(texts, cells_of(machine, run->info));
        g_ptr_array_add(cells->by_machine, texts);
    }
    return cells;
}

void run_cells_free(RunCells *cells) {
    if (!cells)
        return;
    g_ptr_array_unref(cells->by_machine);
    g_free(cells);
}

void result_write_csv(const RunCells *cells, const SiteResult *result, GString *out) {
    g_autoptr(GString) ending = g_string_new(",");
    csv_append_text(ending, result->metric->unit ? result->metric->unit : "");
    g_string_append_c(ending, '\n');
    g_string_append(out, "date,run,commit,labels,value,unit\n");
    char digits[NUMBER_TEXT_SIZE];
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines) {
        const GPtrArray *texts = cells->by_machine->pdata[on_machine->machine->index];
        for (size_t i = 0; i <= on_machine->track->last_run; i++) {
            double value = track_value(on_machine->track, i);
            if (!has_value(value))
                continue;
            g_string_append(out, texts->pdata[i]);
            g_string_append(out, number_write(value, digits));
            g_string_append(out, ending->str);
        }
    }
}
