#include "site/site.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/titles.h"

static void machine_free(gpointer data) {
    g_array_unref(((Machine *)data)->runs);
    g_free(data);
}

static void machine_result_clear(gpointer data) {
    g_array_unref(((MachineResult *)data)->steps);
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

static const RunInfo *labels_of(const Machine *machine) {
    return &g_array_index(machine->timeline->runs, StoredRun, 0).info;
}

static bool every_machine_has(const Site *site, const Label *label) {
    unsigned count = 0;
    for (unsigned m = 0; m < site->machines->len; m++) {
        const RunInfo *info = labels_of(site->machines->pdata[m]);
        for (size_t i = 0; i < info->label_count; i++)
            count += text_equal(info->labels[i].key, label->key) &&
                     text_equal(info->labels[i].value, label->value);
    }
    return count == site->machines->len;
}

static const char *distinct_label_values(const Site *site, const Machine *machine) {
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
        Machine *machine = site->machines->pdata[i];
        machine->name = distinct_label_values(site, machine);
        count_up(uses, machine->name);
    }
    for (unsigned i = 0; site->machines->len > 1 && i < site->machines->len; i++) {
        Machine *machine = site->machines->pdata[i];
        const char *labels = machine->timeline->labels;
        if (!machine->name || count_of(uses, machine->name) > 1)
            machine->name = labels ? labels : "unlabelled";
    }
}

static void add_machine(Site *site, const Timeline *timeline) {
    Machine *machine = g_new0(Machine, 1);
    *machine = (Machine){
        .timeline = timeline, .index = (int)site->machines->len, .runs = array_new(MachineRun)};
    g_ptr_array_add(site->machines, machine);
}

static SiteResult *add_result(Site *site, const Metric *metric) {
    SiteResult *result = g_new0(SiteResult, 1);
    *result =
        (SiteResult){.metric = metric,
                     .title = result_title(metric->series, metric->name, metric->metric, NULL),
                     .address = result_address(metric->series, metric->unit),
                     .machines = array_new(MachineResult)};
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

static void collect_results(Site *site) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (unsigned m = 0; m < site->machines->len; m++) {
        const Machine *machine = site->machines->pdata[m];
        for (unsigned i = 0; i < machine->timeline->tracks->len; i++) {
            const Track *track = machine->timeline->tracks->pdata[i];
            const char *key = series_key(&track->latest);
            SiteResult *result = g_hash_table_lookup(by_key, key);
            if (!result) {
                result = add_result(site, &track->latest);
                g_hash_table_insert(by_key, (gpointer)key, result);
            }
            array_push(result->machines, &(MachineResult){
                                             .machine = machine,
                                             .track = track,
                                             .steps = array_new(Step),
                                         });
        }
    }
    g_ptr_array_sort(site->results, compare_results);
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
               const Dataset *verdicts) {
    Site *site = g_new0(Site, 1);
    *site = (Site){.info = *info,
                   .reports = reports,
                   .machines = g_ptr_array_new_with_free_func(machine_free),
                   .nights = array_new(Night),
                   .results = g_ptr_array_new_with_free_func(result_free)};
    g_array_set_clear_func(site->nights, night_clear);
    for (unsigned i = 0; i < timelines->len; i++)
        if (((const Timeline *)timelines->pdata[i])->runs->len)
            add_machine(site, timelines->pdata[i]);
    name_machines(site);
    site_arrange_runs(site);
    collect_results(site);
    distinguish_titles(site);
    site_set_states(site, verdicts);
    return site;
}

const MachineResult *result_on(const SiteResult *result, const Machine *machine) {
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

double result_budget(const SiteResult *result) {
    ARRAY_FOREACH (const MachineResult, each, result->machines)
        if (each->change && has_value(each->change->budget))
            return each->change->budget;
    return NAN;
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
