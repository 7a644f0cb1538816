#include "report/compose.h"

#include "base/intern.h"
#include "base/text.h"
#include "compare/compare.h"
#include "records/changes.h"
#include "records/provenance.h"
#include "report/arrange.h"
#include "report/change_figure.h"
#include "report/changes.h"
#include "report/closing.h"
#include "report/finding_nodes.h"
#include "report/headline.h"
#include "report/input_state.h"
#include "report/jobs.h"
#include "report/own_figures.h"
#include "report/reading.h"
#include "report/result_links.h"
#include "report/summary.h"
#include "report/trends.h"
#include "report/verdict_summary.h"
#include "report/whole_tables.h"
#include "table/format.h"

enum { MOST_CALLOUTS = 3, MOST_TILES = 6, FEWEST_TILES_BESIDE_HEADLINE = 4, MOST_JOBS_SHOWN = 3 };

static const char *with_full_stop(const char *text) {
    bool has_stop = g_str_has_suffix(text, ".") || g_str_has_suffix(text, "?");
    return has_stop ? text : intern_printf("%s.", text);
}

static Node *add_message(Section *section, const DiagnosticRow *message, const char *lead,
                         size_t alike) {
    bool is_error = text_equal(message->severity, "error");
    Rich *text = rich_add_span(rich_new(), lead, is_error ? TONE_BAD : TONE_WARNING, NULL);
    const char *place = message_place(message);
    rich_add(text, " %s%s%s", place ? text_shorten(place, 90) : "", place ? ": " : "",
             with_full_stop(text_shorten(message->message, 400)));
    if (message->hint)
        rich_add_span(text, intern_printf(" Hint: %s", with_full_stop(message->hint)), TONE_PLAIN,
                      NULL);
    if (alike)
        rich_add_span(rich_add(text, " "), intern_printf("%zu more like this", alike), TONE_PLAIN,
                      "#" MESSAGES_ID);
    Node *node = section_callout(section, is_error ? TONE_BAD : TONE_WARNING, text);
    node->outputs = IN_PAGE | IN_PDF | IN_SUMMARY; /* a terminal has them on stderr */
    return node;
}

/* One callout for each kind of message, up to a few. */
static void add_messages(Section *section, const Rows *messages, const char *lead) {
    g_autoptr(GPtrArray) kinds = rows_group(messages, "code");
    size_t unshown = 0;
    for (unsigned i = 0; i < kinds->len; i++) {
        if (i < MOST_CALLOUTS)
            add_message(section, rows_at(kinds->pdata[i], 0), lead,
                        rows_length(kinds->pdata[i]) - 1);
        else
            unshown += rows_length(kinds->pdata[i]);
    }
    if (unshown) {
        const char *count = format_count((double)unshown, "other message", "other messages");
        Rich *text = rich_add(
            rich_add_span(rich_printf("See also "), count, TONE_PLAIN, "#" MESSAGES_ID), ".");
        section_add(section, NODE_PARAGRAPH, text)->outputs = IN_PAGE | IN_PDF;
    }
}

static void summarise_opening_paragraph(const Section *section) {
    Node *opening = section->nodes->len ? section->nodes->pdata[0] : NULL;
    if (opening && opening->kind == NODE_PARAGRAPH)
        opening->outputs |= IN_SUMMARY;
}

Section *compose_analysis(Document *document, const Analysis *analysis, Presentation presentation,
                          const char *job) {
    const char *anchor = job ? intern_printf("%s-%s", analysis->name, job) : analysis->name;
    const char *title =
        job ? intern_printf("%s · %s", analysis->title, text_shorten(job, 60)) : analysis->title;
    Section *section = document_add_section(document, anchor, title);
    presentation.section = section;
    section->kind = analysis->name;
    g_autoptr(Counterparts) counterparts =
        presentation.baseline ? counterparts_new(presentation.results, analysis->name) : NULL;
    presentation.counterparts = counterparts;
    analysis->present(&presentation);
    ARRAY_FOREACH (Tile, tile, section->tiles)
        if (job)
            tile->detail = text_shorten(job, 40);
    summarise_opening_paragraph(section);
    finding_nodes_add(&presentation, analysis->name);
    summarise_opening_paragraph(section);
    unsigned presented = section->nodes->len;
    g_autoptr(Rows) warnings =
        rows_keep_text(messages_of(presentation.results, "warning"), "analysis", analysis->name);
    add_messages(section, warnings, "Warning.");
    section_move_after_finding(section, presented);
    return section;
}

Settings *job_settings(const Job *job) {
    Settings *settings = settings_new();
    g_autoptr(Value) sections = json_object_new_object();
    for (const Analysis *const *analysis = analyses; *analysis; analysis++) {
        const char *name = (*analysis)->options.name;
        settings_declare(settings, &(*analysis)->options);
        value_set(sections, name, json_object_get(value_get(job->options, name)));
    }
    g_autoptr(Diagnostics) unknown_keys = diag_new(); /* of another version */
    settings_load(settings, sections, NULL, unknown_keys);
    return settings;
}

/* Of the baseline's jobs that are one run with `matched`, the first that has this analysis. */
static const Dataset *baseline_results(const GPtrArray *baseline, const Job *matched,
                                       const Analysis *analysis) {
    for (unsigned i = 0; matched && i < baseline->len; i++) {
        const Job *job = baseline->pdata[i];
        if (labels_text(&job->info) == labels_text(&matched->info) &&
            analysis_has_results(analysis, job->results))
            return job->results;
    }
    return NULL;
}

/* Pairs the analysis's tracked results in `own`, a job's tables, with their changes in all of the
 * results. `labels` are the job's, if there are several. */
static GArray *judged_results(const Analysis *analysis, const Dataset *own, const char *labels,
                              const Rows *changes) {
    GArray *judged = array_new(JudgedResult);
    if (!rows_length(changes))
        return judged;
    g_autoptr(Rows) metrics =
        rows_keep_text(rows_in(own, &metrics_schema), "analysis", analysis->name);
    g_autoptr(GHashTable) by_series = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (Metric, metric, metrics)
        g_hash_table_insert(by_series, (gpointer)TEXT_KEY(metric->series, metric->unit), metric);
    ROWS_FOREACH (const Change, change, changes) {
        const Metric *metric =
            g_hash_table_lookup(by_series, TEXT_KEY(change->series, change->unit));
        if (metric && (!labels || text_equal(labels, change->labels ? change->labels : "")))
            array_push(judged, &(JudgedResult){.metric = metric, .change = change});
    }
    return judged;
}

static void add_analysis(Document *document, const Analysis *analysis, const Contents *contents,
                         const Outcome *outcome, const Rows *changes) {
    const GPtrArray *jobs = contents->jobs;
    unsigned found = 0, most = contents->shows_all_rows ? jobs->len : MOST_JOBS_SHOWN;
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        const Dataset *results = jobs->len > 1 ? job->results : contents->results;
        if (!analysis_has_results(analysis, results) || ++found > most)
            continue;
        const Job *baseline =
            baseline_job_for(contents->baseline, labels_text(&job->info), jobs->len == 1);
        g_autoptr(Settings) stored = job->path ? job_settings(job) : NULL;
        Presentation presentation = {results, stored ? stored : contents->settings,
                                     baseline_results(contents->baseline, baseline, analysis)};
        presentation.is_customised = setting_value(contents->settings, "report.figures");
        const char *labels = labels_text(&job->info) ? labels_text(&job->info) : "";
        g_autoptr(GArray) judged =
            judged_results(analysis, results, jobs->len > 1 ? labels : NULL, changes);
        presentation.judged = judged;
        presentation.section =
            compose_analysis(document, analysis, presentation, jobs->len > 1 ? job->name : NULL);
        change_figure_add(&presentation, outcome);
    }
    if (found > most)
        section_callout(
            document->sections->pdata[document->sections->len - 1], TONE_PLAIN,
            rich_printf("%s this analysis too; see their own reports, or the data files.",
                        format_count(found - most, "other job has", "other jobs have")));
}

static bool has_any(const Schema *const *schemas, const GPtrArray *wanted) {
    for (; *schemas; schemas++)
        if (g_ptr_array_find((GPtrArray *)wanted, *schemas, NULL))
            return true;
    return false;
}

/* Every analysis, or only those with a table among the Schemas `wanted`. */
static void add_analyses(Document *document, const Contents *contents, const GPtrArray *wanted) {
    g_autoptr(Outcome) outcome = outcome_new(contents->results);
    g_autoptr(Rows) changes = outcome_all_changes(outcome, contents->results);
    rows_extend(changes, outcome->undirected);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if (!wanted || has_any((*analysis)->tables, wanted))
            add_analysis(document, *analysis, contents, outcome, changes);
}

static unsigned count_tiles(const Document *document, unsigned per_section) {
    unsigned total = 0;
    for (unsigned i = 0; i < document->sections->len; i++)
        total += MIN(((const Section *)document->sections->pdata[i])->tiles->len, per_section);
    return total;
}

/* Each section's first tile, and as many more of each as leave the row below MOST_TILES. */
static Node *add_tiles(Section *summary, const Document *document) {
    unsigned per_section = 1;
    while (per_section <= MOST_TILES && count_tiles(document, per_section + 1) < MOST_TILES)
        per_section++;
    Node *node = section_add(summary, NODE_TILES, NULL);
    node->outputs |= IN_SUMMARY;
    node->tiles = array_new(Tile);
    for (unsigned i = 0; i < document->sections->len; i++) {
        const GArray *tiles = ((const Section *)document->sections->pdata[i])->tiles;
        g_array_append_vals(node->tiles, tiles->data, MIN(tiles->len, per_section));
    }
    return node;
}

/* The verdict leads if there is one, else the weightiest finding. The state of the inputs follows
 * when it is not good. Returns whether the box that says how they were read is still wanted. */
static bool add_lead(Section *summary, const Document *document, const Contents *contents) {
    Dataset *results = contents->results;
    bool has_verdict = verdict_summary_add(summary, results, document);
    if (!contents->jobs->len) {
        trends_add_lead(summary, results);
        return false;
    }
    bool has_headline = !has_verdict && headline_add(summary, document);
    if (!has_verdict && !has_headline)
        section_add(summary, NODE_LEAD, input_state_text(results))->outputs |= IN_SUMMARY;
    else if (!input_state_is_whole(results))
        section_add(summary, NODE_PARAGRAPH, input_state_text(results))->outputs |= IN_SUMMARY;
    return has_headline;
}

static void fill_summary(Section *summary, const Document *document, const Contents *contents) {
    bool has_headline = add_lead(summary, document, contents);
    g_autoptr(Rows) errors = messages_of(contents->results, "error");
    add_messages(summary, errors, "Error.");
    if (has_headline)
        reading_add(summary, contents->results, contents->jobs->len == 1);
    Node *tiles = add_tiles(summary, document);
    if (has_headline && tiles->tiles->len < FEWEST_TILES_BESIDE_HEADLINE)
        tiles->outputs = IN_SUMMARY;
    g_autoptr(Rows) warnings =
        rows_keep_text(messages_of(contents->results, "warning"), "analysis", NULL);
    add_messages(summary, warnings, "Warning.");
}

Document *compose_report(const Contents *contents) {
    Document *document = document_new(contents->run);
    document->shows_all_rows = contents->shows_all_rows;
    g_autoptr(Rows) spans = rows_in(contents->results, &history_schema);
    document->status = dataset_find(contents->results, &inputs_schema)
                           ? input_state_counts(contents->results)
                           : format_count(rows_sum(spans, "runs"), "stored run", "stored runs");
    document->verdict = report_verdict(contents->results);
    document->is_single_file = setting_flag(contents->settings, "report.single_file");
    document->site = contents->site;
    document->site_has_results = contents->site_has_results;
    document->formats = setting_list(contents->settings, "report.formats");
    document->figure_formats = setting_list(contents->settings, "report.figure_formats");
    Section *summary = document_add_section(document, "summary", "Summary");
    add_analyses(document, contents, NULL);
    if (contents->jobs->len == 1)
        headline_rank_findings(document, contents->results);
    unsigned first_overview = document->sections->len;
    changes_add_section(document, contents->results);
    trends_add_section(document, contents->results);
    jobs_add_section(document, contents->jobs, contents->results, contents->settings);
    /* These link to the analyses, so they are made after them; but they are read first. */
    for (unsigned i = first_overview; i < document->sections->len; i++)
        array_move(document->sections, i, 1 + i - first_overview);
    closing_add_sections(document, contents->results);
    arrange_add_notes(document, contents->settings, contents->results);
    own_figures_add(document, contents->figures, contents->results);
    arrange_sections(document, contents->settings);
    unsigned notes = summary->nodes->len;
    fill_summary(summary, document, contents);
    for (unsigned i = 0; i < notes; i++)
        array_move(summary->nodes, 0, summary->nodes->len - 1);
    closing_drop_repeated_messages(document, contents->results);
    document_finish(document);
    return document;
}

/* The sections that list the result tables `wanted`, without limits. */
static Document *compose_uncut(const Contents *contents, const GPtrArray *wanted) {
    Contents unlimited = *contents;
    Document *document = document_new(contents->run);
    document->shows_all_rows = unlimited.shows_all_rows = true;
    document->has_only_tables = true;
    if (!wanted->len)
        return document;
    add_analyses(document, &unlimited, wanted);
    if (has_any(history_tables, wanted)) {
        changes_add_section(document, contents->results);
        trends_add_section(document, contents->results);
    }
    jobs_add_section(document, contents->jobs, contents->results, contents->settings);
    document_finish(document);
    return document;
}

void compose_links(Document *document, const Contents *contents) {
    g_autoptr(GPtrArray) wanted = whole_tables_wanted(document, contents->results);
    g_autoptr(Document) uncut = compose_uncut(contents, wanted);
    whole_tables_add(document, uncut, contents->results);
    result_links_add(document);
    document_drop_dead_links(document);
    for (unsigned i = 0; i < document->table_pages->len; i++)
        document_drop_dead_links(document->table_pages->pdata[i]);
}
