#include "site/feed.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "report/titles.h"
#include "site/page.h"
#include "site/words.h"

#include <libxml/xmlwriter.h>

enum { MOST_ENTRIES = 50, MOST_RESULTS = 30 };

typedef struct {
    const MachineResult *result;
    const Step *step;
} MovedResult;

/* The results of one owner that moved in one run. */
typedef struct {
    const char *key; /* the same at every update */
    bool is_mended;
    gint64 date; /* on which the last of them became known */
    GArray *members;
} Entry;

static void entry_free(gpointer data) {
    g_array_unref(((Entry *)data)->members);
    g_free(data);
}

/* A step that took long to show is news of its own. One that has yet to last is the last run's. */
static void add_member(GHashTable *entries, MovedResult member, bool is_mended) {
    const SiteMachine *machine = member.result->machine;
    const Accounts *accounts = machine->timeline->accounts;
    const Step *step = member.step;
    size_t first_night = accounts_night_of(accounts, step->first_run);
    size_t found_night =
        step->found_night >= first_night ? step->found_night : accounts_night_count(accounts) - 1;
    const RunInfo *first = machine_run(machine, step->first_run)->info;
    const RunInfo *found = machine_run(machine, accounts_night_start(accounts, found_night))->info;
    const char *key = TEXT_KEY(machine->timeline->labels, first->run_id, date_iso_text(first->date),
                               is_mended ? "mended" : "new", member.result->result->owner,
                               step->found_night >= first_night + STEP_RUNS ? found->run_id : NULL);
    Entry *entry = g_hash_table_lookup(entries, key);
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){.key = key, .is_mended = is_mended, .members = array_new(MovedResult)};
        g_hash_table_insert(entries, (gpointer)key, entry);
    }
    entry->date = MAX(entry->date, MAX(first->date, found->date));
    array_push(entry->members, &member);
}

static void add_steps(GHashTable *entries, const MachineResult *result) {
    Account told = *result->track->account;
    told.steps = result->steps;
    bool was_open = false;
    for (size_t i = 0; told.is_gated && i < told.steps->len; i++) {
        const Step *step = &g_array_index(told.steps, Step, i);
        bool is_open = account_regression_after(&told, i + 1).first != NULL;
        if (!step->accepted && (step->is_worse || (was_open && !is_open)))
            add_member(entries, (MovedResult){result, step}, !step->is_worse);
        was_open = is_open;
    }
}

static int compare_members(gconstpointer a, gconstpointer b) {
    const Step *first = ((const MovedResult *)a)->step, *second = ((const MovedResult *)b)->step;
    double difference = change_magnitude(second->before, second->after) -
                        change_magnitude(first->before, first->after);
    return (difference > 0) - (difference < 0);
}

/* The newest first; among runs without dates, by their order. */
static int compare_entries(gconstpointer a, gconstpointer b) {
    const Entry *first = a, *second = b;
    size_t first_run = g_array_index(first->members, MovedResult, 0).step->first_run;
    size_t second_run = g_array_index(second->members, MovedResult, 0).step->first_run;
    if (first->date != second->date)
        return first->date > second->date ? -1 : 1;
    if (first_run != second_run)
        return first_run > second_run ? -1 : 1;
    return g_strcmp0(first->key, second->key);
}

static void write_element(xmlTextWriter *xml, const char *name, const char *text) {
    xmlTextWriterWriteElement(xml, BAD_CAST name, BAD_CAST text_printable(text));
}

/* Leaves the element open. */
static void start_element(xmlTextWriter *xml, const char *name, const char *key, const char *text) {
    xmlTextWriterStartElement(xml, BAD_CAST name);
    xmlTextWriterWriteAttribute(xml, BAD_CAST key, BAD_CAST text_printable(text));
}

static void write_id(xmlTextWriter *xml, const char *key) {
    const char *hash = short_hash(key, 30); /* as a UUID of version 8, whose bits are one's own */
    write_element(xml, "id",
                  intern_printf("urn:uuid:%.8s-%.4s-8%.3s-8%.3s-%.12s", hash, hash + 8, hash + 12,
                                hash + 15, hash + 18));
}

static void write_rich(xmlTextWriter *xml, const char *name, Rich *owned) {
    g_autoptr(Rich) text = owned;
    xmlTextWriterStartElement(xml, BAD_CAST name);
    ARRAY_FOREACH (const Span, span, text->spans) {
        if (span->link)
            start_element(xml, "a", "href", span->link);
        xmlTextWriterWriteString(xml, BAD_CAST text_printable(span->text));
        if (span->link)
            xmlTextWriterEndElement(xml);
    }
    xmlTextWriterEndElement(xml);
}

static const char *page_of(const MovedResult *member) {
    return intern_printf("%s.html", member->result->result->address);
}

static Rich *member_text(const Site *site, const MovedResult *member) {
    const Metric *metric = &member->result->track->latest;
    StepWords words = step_words(site, member->result, member->step);
    Rich *text =
        rich_add_span(rich_new(), member->result->result->title, TONE_PLAIN, page_of(member));
    rich_add(text, ": from %s to %s in ", result_value_text(metric, member->step->before),
             result_value_text(metric, member->step->after));
    rich_add_span(text, words.place.text, TONE_PLAIN, words.place.link);
    return rich_add(text, ", %s.", words.detail);
}

/* "Regression on arm: parse · time +15.0%, and 2 more (@front-end)". */
static const char *entry_title(const Site *site, const Entry *entry) {
    const MovedResult *first = &g_array_index(entry->members, MovedResult, 0);
    const SiteResult *result = first->result->result;
    GString *title = g_string_new(entry->is_mended ? "Mended" : "Regression");
    g_string_append_printf(title, "%s: %s %s", on_machine(site, first->result->machine),
                           text_shorten(result->title, 120),
                           step_size(first->step, result->metric->unit));
    if (entry->members->len > 1)
        g_string_append_printf(title, ", and %s more", format_integer(entry->members->len - 1));
    if (result->owner)
        g_string_append_printf(title, " (%s)", text_shorten(result->owner, 80));
    return intern_take_string(title);
}

static void write_entry(xmlTextWriter *xml, const Site *site, const Entry *entry) {
    g_array_sort(entry->members, compare_members);
    const MovedResult *first = &g_array_index(entry->members, MovedResult, 0);
    const SiteMachine *machine = first->result->machine;
    const char *const categories[] = {entry->is_mended ? "mended" : "regression", machine->name,
                                      first->result->result->owner};
    xmlTextWriterStartElement(xml, BAD_CAST "entry");
    write_id(xml, entry->key);
    write_element(xml, "title", entry_title(site, entry));
    write_element(xml, "updated", date_iso_text(entry->date));
    start_element(xml, "link", "href", page_of(first));
    xmlTextWriterEndElement(xml);
    for (size_t i = 0; i < G_N_ELEMENTS(categories); i++) {
        if (categories[i]) {
            start_element(xml, "category", "term", categories[i]);
            xmlTextWriterEndElement(xml);
        }
    }
    start_element(xml, "content", "type", "xhtml");
    start_element(xml, "div", "xmlns", "http://www.w3.org/1999/xhtml");
    for (unsigned i = 0; i < MIN(entry->members->len, MOST_RESULTS); i++)
        write_rich(xml, "p", member_text(site, first + i));
    if (entry->members->len > 1 && step_has_range(first->step))
        write_rich(xml, "p",
                   rich_add_span(rich_new(), "All results across this change", TONE_PLAIN,
                                 pair_link(site, machine, first->step->last_good_run,
                                           first->step->first_bad_run)));
    for (int open = 3; open > 0; open--)
        xmlTextWriterEndElement(xml);
    xmlTextWriterWriteRaw(xml, BAD_CAST "\n");
}

void site_write_feed(const Site *site, GString *out) {
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    for (unsigned i = 0; i < site->results->len; i++)
        ARRAY_FOREACH (const MachineResult, each, ((SiteResult *)site->results->pdata[i])->machines)
            add_steps(by_key, each);
    g_autoptr(GList) entries = g_list_sort(g_hash_table_get_values(by_key), compare_entries);
    xmlBuffer *buffer = xmlBufferCreate();
    xmlTextWriter *xml = xmlNewTextWriterMemory(buffer, 0);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    start_element(xml, "feed", "xmlns", "http://www.w3.org/2005/Atom");
    write_id(xml, site->info.title);
    write_element(xml, "title", intern_printf("%s: regressions", site->info.title));
    write_element(xml, "updated", date_iso_text(site->info.date));
    xmlTextWriterStartElement(xml, BAD_CAST "author");
    write_element(xml, "name", site->info.author ? site->info.author : site->info.title);
    xmlTextWriterEndElement(xml);
    start_element(xml, "link", "href", tab_file(TAB_OVERVIEW));
    xmlTextWriterEndElement(xml);
    xmlTextWriterWriteRaw(xml, BAD_CAST "\n");
    size_t count = 0;
    for (const GList *entry = entries; entry && count++ < MOST_ENTRIES; entry = entry->next)
        write_entry(xml, site, entry->data);
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
    g_string_append_len(out, (const char *)xmlBufferContent(buffer), xmlBufferLength(buffer));
    xmlBufferFree(buffer);
}
