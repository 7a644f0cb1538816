/* The files from which compare.js compares any two runs. They are scripts, since a page that is
 * opened from disk can load nothing else. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "output/html_nodes.h"
#include "report/titles.h"
#include "site/chart.h"
#include "site/pair.h"
#include "site/words.h"

/* One result in a run's file. A failure has no value. */
typedef struct {
    double key;
    RunValue reading;
} Entry;
G_STATIC_ASSERT(sizeof(Entry) == 24); /* as compare.js reads it */

const char *pair_results_file(const SiteMachine *machine) {
    return intern_printf("compare/results%s.js", machine->suffix);
}

const char *pair_values_file(const MachineRun *run) {
    return intern_printf("compare/run-%s.js",
                         short_hash(TEXT_KEY(labels_text(run->info), run->info->run_id), 16));
}

static void write_script(Value *content, GString *out) {
    g_string_append(out, "document.currentScript.content = ");
    append_script_json(out, content);
    g_string_append(out, ";\n");
}

static void add_run(Value *list, const Site *site, const MachineRun *run) {
    Value *item = value_append_map(list);
    value_set_text(item, "id", run->info->run_id);
    value_set_text(item, "commit", run->info->commit);
    value_set_number(item, "date", (double)run->info->date);
    value_set_text(item, "day", site_night(site, run->night)->name);
    value_set_text(item, "shortCommit", site_night(site, run->night)->commit);
    value_set_text(item, "file", pair_values_file(run));
    if (run->report)
        value_set_text(item, "report", run->report->link);
    if (run->environment_change)
        value_set_text(item, "change", text_printable(run->environment_change));
}

void pair_write_runs(const Site *site, const GArray *fixed_pairs, const char *stamp, GString *out) {
    g_autoptr(Value) content = json_object_new_object();
    value_set_text(content, "stamp", stamp);
    Value *outcomes = value_add_map(content, "outcomes");
    for (PairOutcome outcome = 0; outcome < OUTCOMES; outcome++) {
        OutcomeName name = outcome_name(outcome);
        Value *item = value_add_map(outcomes, name.id);
        value_set_text(item, "word", name.word);
        value_set_text(item, "adjective", name.adjective);
        value_set_text(item, "tone", tone_name(name.tone));
    }
    Value *machines = value_add_list(content, "machines");
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site_machine(site, i);
        Value *item = value_append_map(machines), *runs = value_add_list(item, "runs");
        value_set_text(item, "name", machine->name);
        value_set_text(item, "labels", machine->timeline->labels);
        value_set_text(item, "file", pair_results_file(machine));
        value_set_flag(item, "hasStopped", machine->has_stopped);
        ARRAY_FOREACH (const MachineRun, run, machine->runs)
            add_run(runs, site, run);
        ARRAY_FOREACH (const FixedPair, pair, fixed_pairs)
            if (pair->machine == machine && !value_get(item, "baseline"))
                value_set_number(item, "baseline", (double)pair->baseline);
    }
    write_script(content, out);
}

static void add_step(Value *list, const Site *site, const MachineResult *result, const Step *step) {
    StepWords words = step_words(site, result, step);
    Value *item = value_append_map(list);
    value_set_number(item, "run", (double)step->first_run);
    value_set_number(item, "before", step->before);
    value_set_number(item, "after", step->after);
    value_set_text(item, "place", words.place.text);
    value_set_text(item, "link", words.place.link);
    value_set_text(item, "detail", text_printable(words.detail));
}

static void add_result(Value *list, Value *scales, const Site *site,
                       const MachineResult *on_machine) {
    const SiteResult *result = on_machine->result;
    const Metric *metric = &on_machine->track->latest;
    const Account *account = on_machine->track->account;
    Value *item = value_append_map(list);
    value_set_text(item, "title", text_printable(result->title));
    value_set_text(item, "address", result->address);
    value_set_text(item, "keywords", text_printable(result_keywords(result)));
    const char *unit = unit_beside(metric->metric, metric->unit);
    value_set_text(item, "unit", unit ? text_printable(unit_symbol(unit)) : NULL);
    if (unit_scales(unit) && !json_object_object_get(scales, unit_symbol(unit)))
        add_unit_scales(value_add_list(scales, unit_symbol(unit)), unit, 1);
    value_set_text(item, "better", metric->better);
    value_set_number(item, "percent", account->threshold.percent);
    value_set_number(item, "absolute", account->threshold.absolute);
    value_set_flag(item, "isGated", account->is_gated);
    value_set_flag(item, "isTime", has_value(unit_seconds(metric->unit)));
    if (has_value(result->budget))
        value_set_number(item, "budget", result->budget);
    if (result_note(on_machine))
        value_set_text(item, "note", text_printable(result_note(on_machine)));
    Value *steps = value_add_list(item, "steps");
    ARRAY_FOREACH (const Step, step, on_machine->steps)
        add_step(steps, site, on_machine, step);
}

void pair_write_results(const Site *site, const SiteMachine *machine, const char *stamp,
                        GString *out) {
    g_autoptr(Value) content = json_object_new_object();
    value_set_text(content, "stamp", stamp);
    Value *results = value_add_list(content, "results"), *scales = value_add_map(content, "scales");
    for (unsigned i = 0; i < machine->results->len; i++)
        add_result(results, scales, site, machine->results->pdata[i]);
    write_script(content, out);
}

/* The numbers are kept bit for bit, so that the script's verdicts are this program's. A result's
 * key is the hash in its address, so the file stays right whatever results come and go. */
void pair_write_values(const SiteMachine *machine, size_t run, GString *out) {
    g_autoptr(GArray) entries = array_new(Entry);
    for (unsigned i = 0; i < machine->results->len; i++) {
        const MachineResult *result = machine->results->pdata[i];
        RunValue reading = result_reading(result, run);
        if (has_value(reading.value) || track_failed_in(result->track, run))
            array_push(entries, &(Entry){result->result->key, reading});
    }
    g_autofree char *text =
        g_base64_encode((const guchar *)entries->data, entries->len * sizeof(Entry));
    g_autoptr(Value) content = json_object_new_object();
    value_set_flag(content, "isPartial", timeline_run(machine->timeline, run)->is_partial);
    value_set_flag(content, "isLittleEndian", G_BYTE_ORDER == G_LITTLE_ENDIAN);
    write_script(content, out);
    /* Apart, since json-c would look at every character for one to escape. */
    g_string_append(g_string_append(out, "document.currentScript.content.entries = \""), text);
    g_string_append(out, "\";\n");
}
