/* Profiles of the same work as an experiment, and what it shows. */
#include "analyses/ops/profile.h"

#include "analyses/ops/tables.h"
#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/findings.h"
#include "experiment/infer.h"
#include "experiment/ratios.h"

enum { MOST_KINDS_OF_WORK = 200, NAME_LENGTH = 48 };

/* A profile's calls and time by short op name. */
typedef struct {
    const OpSummary *summary;
    Keyed *ops; /* OpGroup, by name */
} Work;

static void work_clear(gpointer work) {
    keyed_free(((Work *)work)->ops);
}

static Work work_of(const OpSummary *summary, const Rows *groups) {
    Work work = {summary, keyed_new(g_free)};
    g_autoptr(Table) names = op_groups_by_name(groups);
    TABLE_FOREACH (const OpGroup, total, names)
        keyed_add(work.ops, total->name, g_memdup2(total, sizeof *total));
    return work;
}

/* The time of the ops that the other profile calls equally often. */
static double shared_us(const Work *work, const Work *other) {
    double shared = 0;
    POINTERS_FOREACH (const OpGroup, own, work->ops->items) {
        const OpGroup *counterpart = keyed_find(other->ops, own->name);
        if (counterpart && counterpart->count == own->count)
            shared += own->total_us;
    }
    return shared;
}

/* Profilers and kinds of duration time an op in different ways. */
static bool is_same_work(const Work *a, const Work *b) {
    return text_equal(a->summary->profiler, b->summary->profiler) &&
           text_equal(a->summary->duration, b->summary->duration) &&
           has_value(a->summary->inference_us) == has_value(b->summary->inference_us) &&
           2 * shared_us(a, b) >= a->summary->total_us &&
           2 * shared_us(b, a) >= b->summary->total_us;
}

/* A GArray of Work for each kind of work. */
static GPtrArray *group_by_work(const Dataset *results) {
    GPtrArray *kinds = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(Rows) summaries = rows_in(results, &op_summary_schema);
    g_autoptr(Rows) groups = rows_in(results, &op_groups_schema);
    g_autoptr(GPtrArray) files = rows_group(groups, "source");
    g_autoptr(GHashTable) by_source = groups_by_text(files, "source");
    ROWS_FOREACH (const OpSummary, summary, summaries) {
        const Rows *own = g_hash_table_lookup(by_source, summary->source);
        if (!own || !(summary->total_us > 0))
            continue;
        Work work = work_of(summary, own);
        GArray *kind = NULL;
        for (unsigned i = 0; i < MIN(kinds->len, MOST_KINDS_OF_WORK) && !kind; i++)
            if (is_same_work(&g_array_index((GArray *)kinds->pdata[i], Work, 0), &work))
                kind = kinds->pdata[i];
        if (!kind) {
            kind = array_new(Work);
            g_array_set_clear_func(kind, work_clear);
            g_ptr_array_add(kinds, kind);
        }
        array_push(kind, &work);
    }
    return kinds;
}

static double time_of(const Work *work, const char *name) {
    const OpGroup *op = keyed_find(work->ops, name);
    return op ? op->total_us : 0;
}

/* A sentence on the op in which the slower of two profiles loses most; or "". */
static const char *largest_difference(const Work *a, const Work *b) {
    if (has_value(a->summary->inference_us))
        return ""; /* the times by name hold the warm-up */
    const Work *slow = a->summary->total_us > b->summary->total_us ? a : b;
    const Work *fast = slow == a ? b : a;
    const char *name = NULL;
    double most = slow->summary->total_us / 100;
    POINTERS_FOREACH (const OpGroup, op, slow->ops->items) {
        double loss = op->total_us - time_of(fast, op->name);
        if (loss > most) {
            most = loss;
            name = op->name;
        }
    }
    if (!name)
        return "";
    return intern_printf(" The largest gain is in %s, from %s to %s.",
                         text_shorten(name, NAME_LENGTH), format_us(time_of(slow, name)),
                         time_of(fast, name) > 0 ? format_us(time_of(fast, name)) : "none");
}

static Experiment *infer(const Settings *settings, const GArray *works) {
    Table *observations = table_new(&observations_schema);
    ARRAY_FOREACH (const Work, work, works) {
        Observation *row = table_append(observations);
        row->source = work->summary->source;
        row->metric = "op_time";
        row->unit = "us";
        row->better = BETTER_LOWER;
        row->value = op_summary_time(work->summary);
        row->is_main = true;
    }
    return experiment_new(observations, settings, (ExperimentHints){0});
}

/* The time of several GPUs is a sum, which does not fall as their number grows. */
static bool adds_up_devices(const GArray *works) {
    ARRAY_FOREACH (const Work, work, works)
        if (work->summary->devices > 1 && !work->summary->duration)
            return true;
    return false;
}

/* Unless most profiles have a counterpart, the section's own paragraph leads. */
static void add_findings(const FindingSink *sink, const GArray *works, bool are_most) {
    const ExperimentMetric *metric = &g_array_index(sink->experiment->metrics, ExperimentMetric, 0);
    int weight = are_most ? WEIGHT_DOUBTFUL_COMPARISON : WEIGHT_SIZES;
    FACTOR_FOREACH (factor, sink->experiment->variants) {
        /* Ops may overlap, so the sentence is about their time and calls neither run faster. */
        factor->certainty = 1;
        if (!finding_of_comparison(sink, factor, metric, weight))
            continue;
        weight = MIN(weight, WEIGHT_FURTHER_COMPARISON);
        Table *findings = dataset_table(sink->results, &findings_schema);
        Finding *finding = table_row(findings, table_length(findings) - 1);
        if (finding->ratio >= NEGLIGIBLE_RATIO && works->len == 2)
            finding->text = intern_printf(
                "%s%s", finding->text,
                largest_difference(&g_array_index(works, Work, 0), &g_array_index(works, Work, 1)));
    }
    if (!adds_up_devices(works))
        finding_of_scaling(sink, metric);
    finding_of_trend(sink, metric);
}

void profiles_add_findings(const Computation *computation) {
    g_autoptr(GPtrArray) kinds = group_by_work(computation->results);
    unsigned number = 0, profiles = 0, paired = 0;
    for (unsigned i = 0; i < kinds->len; i++) {
        unsigned count = ((const GArray *)kinds->pdata[i])->len;
        profiles += count;
        paired += count > 1 ? count : 0;
    }
    POINTERS_FOREACH (const GArray, works, kinds) {
        if (works->len < 2)
            continue;
        g_autoptr(Experiment) experiment = infer(computation->settings, works);
        FindingSink sink = {experiment, "ops", computation->results, ++number};
        experiment_describe(&sink);
        add_findings(&sink, works, 2 * paired > profiles);
    }
}
