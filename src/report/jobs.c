#include "report/jobs.h"

#include "analyses/analysis.h"
#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/job.h"
#include "records/metrics.h"
#include "records/provenance.h"
#include "report/titles.h"
#include "table/format.h"

enum { MOST_JOBS = 30, MOST_COLUMNS = 5, MOST_ROWS = 20 };

static size_t count_rows(const Job *job, const Schema *schema) {
    const Table *table = dataset_find(job->results, schema);
    return table ? table_length(table) : 0;
}

static void add_job_table(Section *section, const GPtrArray *jobs) {
    Rich *caption = caption_say_if_cut(rich_printf("The jobs."), jobs->len, MOST_JOBS, NULL);
    Grid *grid = section_table(section, "list", NULL, caption)->grid;
    grid_column(grid, "Job", GRID_TEXT);
    grid_column(grid, "Date", GRID_TEXT);
    grid_column(grid, "Commit", GRID_TEXT);
    grid_number_columns(grid, "Files|Tracked results");
    for (unsigned i = 0; i < MIN(jobs->len, MOST_JOBS); i++) {
        const Job *job = jobs->pdata[i];
        grid_text(grid, job->name);
        grid_text(grid, date_long_text(job->info.date));
        grid_text(grid, job->info.commit ? commit_short(job->info.commit) : NULL);
        grid_text(grid, format_integer((double)count_rows(job, &inputs_schema)));
        grid_text(grid, format_integer((double)count_rows(job, &metrics_schema)));
    }
}

/* The largest value over the smallest; NaN unless there are several, all positive. */
static double spread_of(const Rows *values) {
    const Metric *smallest = rows_smallest(values, "value");
    const Metric *largest = rows_largest(values, "value");
    return rows_length(values) > 1 && smallest->value > 0 ? largest->value / smallest->value : NAN;
}

static int compare_spreads(gconstpointer a, gconstpointer b) {
    double first = fmax(0, spread_of(*(const Rows *const *)a)),
           second = fmax(0, spread_of(*(const Rows *const *)b));
    return number_compare_falling(first, second);
}

static const Metric *value_of_job(const Table *metrics, const Rows *values, const Job *job) {
    const Metric *found = NULL;
    ROWS_FOREACH (const Metric, metric, values)
        if (table_job_of(metrics, metric) == job->name)
            found = metric;
    return found;
}

/* A cell for each job, or with many jobs the best and the worst. */
static void add_values(Grid *grid, const Table *metrics, const Rows *values,
                       const GPtrArray *jobs) {
    const Metric *first = rows_at(values, 0);
    bool lower = text_equal(first->better, "lower");
    const Metric *best = lower ? rows_smallest(values, "value") : rows_largest(values, "value");
    const Metric *worst = lower ? rows_largest(values, "value") : rows_smallest(values, "value");
    if (jobs->len > MOST_COLUMNS) {
        grid_text(grid, format_quantity(best->value, best->unit));
        grid_text(grid, format_quantity(worst->value, worst->unit));
        grid_text(grid, table_job_of(metrics, worst));
        return;
    }
    for (unsigned i = 0; i < jobs->len; i++) {
        const Metric *own = value_of_job(metrics, values, jobs->pdata[i]);
        Cell *cell = grid_text(grid, own ? format_quantity(own->value, own->unit) : NULL);
        if (own && own == best && best->value != worst->value)
            cell->tone = TONE_STRONG;
    }
}

static void add_shared_results(Section *section, const GPtrArray *jobs, const Table *metrics) {
    g_autoptr(Rows) measured =
        rows_keep_number(rows_keep_present(rows_of(metrics), "value"), "failed", 0);
    g_autoptr(GPtrArray) series = rows_group(measured, "series unit");
    g_ptr_array_sort(series, compare_spreads);
    Grid *grid =
        section_table(section, "results", &metrics_schema,
                      rich_printf("The results that differ most between jobs%s.",
                                  jobs->len <= MOST_COLUMNS ? "; the best of each is in bold" : ""))
            ->grid;
    grid_column(grid, "Result", GRID_TEXT);
    for (unsigned i = 0; jobs->len <= MOST_COLUMNS && i < jobs->len; i++)
        grid_column(grid, text_shorten(((const Job *)jobs->pdata[i])->name, 30), GRID_NUMBER);
    if (jobs->len > MOST_COLUMNS) {
        grid_number_columns(grid, "Best|Worst");
        grid_column(grid, "Worst job", GRID_TEXT);
    }
    grid_column(grid, "Spread", GRID_NUMBER);
    for (unsigned i = 0; i < MIN(series->len, section_limit(section, MOST_ROWS)) &&
                         has_value(spread_of(series->pdata[i]));
         i++) {
        const Metric *first = rows_at(series->pdata[i], 0);
        grid_text(grid, result_title(first->series, first->name, first->metric, NULL));
        add_values(grid, metrics, series->pdata[i], jobs);
        grid_text(grid, format_quantity(spread_of(series->pdata[i]), "x"));
    }
}

void jobs_add_section(Document *document, const GPtrArray *jobs, const Dataset *results,
                      const Settings *settings) {
    if (jobs->len < 2)
        return;
    Section *section = document_add_section(document, "jobs", "Jobs");
    section_paragraph(section, rich_printf("This report merges *%s jobs*. In the data files, the "
                                           "column “job” names each row’s job.",
                                           format_integer(jobs->len)));
    if (dataset_find(results, &metrics_schema))
        add_shared_results(section, jobs, dataset_find(results, &metrics_schema));
    add_job_table(section, jobs);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if ((*analysis)->present_jobs)
            (*analysis)->present_jobs(
                &(Presentation){.results = results, .settings = settings, .section = section});
}
