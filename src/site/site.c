#include "site/site.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "report/titles.h"
#include "store/labels.h"

#include <string.h>

static void machine_free(gpointer data) {
    g_array_unref(((SiteMachine *)data)->runs);
    g_ptr_array_unref(((SiteMachine *)data)->results);
    g_free(data);
}

static void machine_result_clear(gpointer data) {
    g_array_unref(((MachineResult *)data)->steps);
    g_free(((MachineResult *)data)->readings);
}

static void result_free(gpointer data) {
    g_array_unref(((SiteResult *)data)->machines);
    g_free(data);
}

static void night_clear(gpointer data) {
    g_free((gpointer)((Night *)data)->runs);
}

void site_free(Site *site) {
    if (!site)
        return;
    g_ptr_array_unref(site->machines);
    g_array_unref(site->nights);
    g_ptr_array_unref(site->results);
    g_free(site);
}

static const RunInfo *labels_of(const SiteMachine *machine) {
    return &g_array_index(machine->timeline->runs, StoredRun, 0).info;
}

static bool every_machine_has(const Site *site, const Label *label) {
    for (unsigned m = 0; m < site->machines->len; m++)
        if (!run_has_label(labels_of(site_machine(site, m)), *label))
            return false;
    return true;
}

static const char *distinct_label_values(const Site *site, const SiteMachine *machine) {
    const RunInfo *info = labels_of(machine);
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t i = 0; i < info->label_count; i++)
        if (site->machines->len == 1 || !every_machine_has(site, &info->labels[i]))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", info->labels[i].value);
    return run_text(name->str);
}

/* Where the values alone are alike or empty, the whole of the labels is the name. */
static void name_machines(Site *site) {
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < site->machines->len; i++) {
        SiteMachine *machine = site->machines->pdata[i];
        machine->name = distinct_label_values(site, machine);
        count_up(uses, machine->name);
    }
    for (unsigned i = 0; site->machines->len > 1 && i < site->machines->len; i++) {
        SiteMachine *machine = site->machines->pdata[i];
        const char *labels = machine->timeline->labels;
        if (!machine->name || count_of(uses, machine->name) > 1)
            machine->name = labels ? labels : "unlabelled";
    }
}

/* From its own labels alone, so that it stays when other machines come. */
static const char *suffix_of(const SiteMachine *machine) {
    const RunInfo *info = labels_of(machine);
    if (!info->label_count)
        return "";
    g_autoptr(GString) values = g_string_new(NULL);
    for (size_t i = 0; i < info->label_count; i++)
        g_string_append_printf(values, " %s", info->labels[i].value);
    return intern_printf("-%s-%s", text_slug(values->str), short_hash(labels_text(info), 6));
}

static void add_machine(Site *site, const Timeline *timeline) {
    SiteMachine *machine = g_new0(SiteMachine, 1);
    *machine = (SiteMachine){.timeline = timeline,
                             .index = (int)site->machines->len,
                             .results = g_ptr_array_new(),
                             .runs = array_new(MachineRun)};
    machine->suffix = suffix_of(machine);
    g_ptr_array_add(site->machines, machine);
}

static SiteResult *add_result(Site *site, const Metric *metric, const Rules *rules) {
    SiteResult *result = g_new0(SiteResult, 1);
    *result =
        (SiteResult){.metric = metric,
                     .title = result_title(metric->series, metric->name, metric->metric, NULL),
                     .address = result_address(metric->series, metric->unit),
                     .machines = array_new(MachineResult),
                     .owner = rules_owner(rules, metric),
                     .budget = rules_budget(rules, metric)};
    result->key = (double)g_ascii_strtoull(strrchr(result->address, '-') + 1, NULL, 16);
    g_array_set_clear_func(result->machines, machine_result_clear);
    g_ptr_array_add(site->results, result);
    return result;
}

static int compare_results(gconstpointer a, gconstpointer b) {
    const Metric *first = (*(SiteResult *const *)a)->metric;
    const Metric *second = (*(SiteResult *const *)b)->metric;
    int order = text_compare_natural(first->series, second->series);
    return order ? order : text_compare_natural(first->unit, second->unit);
}

static void collect_results(Site *site, const Settings *settings) {
    g_autoptr(Rules) rules = rules_new(settings);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (unsigned m = 0; m < site->machines->len; m++) {
        const SiteMachine *machine = site->machines->pdata[m];
        for (unsigned i = 0; i < machine->timeline->tracks->len; i++) {
            const Track *track = machine->timeline->tracks->pdata[i];
            const char *key = series_key(&track->latest);
            SiteResult *result = g_hash_table_lookup(by_key, key);
            if (!result) {
                result = add_result(site, &track->latest, rules);
                g_hash_table_insert(by_key, (gpointer)key, result);
            }
            array_push(result->machines, &(MachineResult){
                                             .result = result,
                                             .machine = machine,
                                             .track = track,
                                             .steps = array_new(Step),
                                         });
        }
    }
    g_ptr_array_sort(site->results, compare_results);
    for (unsigned i = 0; i < site->results->len; i++)
        ARRAY_FOREACH (MachineResult, each, ((SiteResult *)site->results->pdata[i])->machines)
            g_ptr_array_add(each->machine->results, each);
}

static void set_readings(void *results, size_t index) {
    const SiteResult *result = ((GPtrArray *)results)->pdata[index];
    ARRAY_FOREACH (MachineResult, each, result->machines)
        each->readings = readings_of(each->machine->timeline, each->track);
}

/* Results that differ only in their unit or analysis would otherwise read alike. */
static void distinguish_titles(Site *site) {
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < site->results->len; i++)
        count_up(uses, ((SiteResult *)site->results->pdata[i])->title);
    for (unsigned i = 0; i < site->results->len; i++) {
        SiteResult *result = site->results->pdata[i];
        const Metric *metric = result->metric;
        if (count_of(uses, result->title) > 1)
            result->title = intern_printf("%s (%s, %s)", result->title, metric->analysis,
                                          metric->unit ? metric->unit : "no unit");
    }
}

Site *site_new(const RunInfo *info, const GArray *reports, const GPtrArray *timelines,
               const Dataset *verdicts, const Settings *settings, int threads) {
    Site *site = g_new0(Site, 1);
    *site = (Site){.info = *info,
                   .reports = reports,
                   .pinned = setting_text(settings, "changes.pinned"),
                   .machines = g_ptr_array_new_with_free_func(machine_free),
                   .nights = array_new(Night),
                   .results = g_ptr_array_new_with_free_func(result_free)};
    g_array_set_clear_func(site->nights, night_clear);
    for (unsigned i = 0; i < timelines->len; i++)
        if (((const Timeline *)timelines->pdata[i])->runs->len)
            add_machine(site, timelines->pdata[i]);
    name_machines(site);
    site_arrange_runs(site);
    collect_results(site, settings);
    parallel_for(site->results->len, threads, set_readings, site->results);
    distinguish_titles(site);
    site_set_states(site, verdicts);
    return site;
}

const SiteMachine *first_reporting_machine(const Site *site) {
    for (unsigned i = 0; i < site->machines->len; i++)
        if (!site_machine(site, i)->has_stopped)
            return site_machine(site, i);
    return site->machines->len ? site_machine(site, 0) : NULL;
}

const MachineResult *result_on(const SiteResult *result, const SiteMachine *machine) {
    ARRAY_FOREACH (const MachineResult, candidate, result->machines)
        if (candidate->machine == machine)
            return candidate;
    return NULL;
}

const MachineResult *result_most_urgent(const SiteResult *result) {
    const MachineResult *chosen = &g_array_index(result->machines, MachineResult, 0);
    ARRAY_FOREACH (const MachineResult, candidate, result->machines)
        if (candidate->state < chosen->state)
            chosen = candidate;
    return chosen;
}

RunValue result_reading(const MachineResult *result, size_t run) {
    const Track *track = result->track;
    if (run < track->first_run || run > track->last_run)
        return (RunValue){NAN, NAN, NAN};
    return result->readings[run - track->first_run];
}

double latest_value(const MachineResult *result) {
    return track_value(result->track, result->machine->runs->len - 1);
}

const MachineRun *run_with_value_before(const MachineResult *result, size_t run) {
    while (run-- > 0)
        if (has_value(track_value(result->track, run)))
            return machine_run(result->machine, run);
    return NULL;
}
