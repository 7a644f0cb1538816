#include "output/junit.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/changes.h"
#include "records/metrics.h"
#include "records/provenance.h"
#include "table/format.h"
#include "table/rows.h"

#include <libxml/xmlwriter.h>

typedef struct {
    const char *suite, *name;
    const char *outcome; /* the element failure, error or skipped; NULL for a pass */
    const char *message;
} TestCase;

static const char *describe(const Change *change) {
    if (change_verdict(change) == VERDICT_OVER_BUDGET)
        return intern_printf("over budget: %s (%s)", format_quantity(change->current, change->unit),
                             change->evidence ? change->evidence : "");
    if (change_verdict(change) == VERDICT_NEW && has_value(change->budget))
        return "new, and within its budget";
    if (!change_was_compared(change))
        return change->verdict ? change->verdict : "";
    return intern_printf(
        "%s: %s to %s (%s; %s)", change->verdict, format_quantity(change->baseline, change->unit),
        format_quantity(change->current, change->unit), format_change(change->change_pct),
        change->evidence ? change->evidence : "");
}

static GArray *collect_cases(const Dataset *results) {
    GArray *cases = array_new(TestCase);
    g_autoptr(Rows) changes = rows_in(results, &changes_schema);
    ROWS_FOREACH (const Change, change, changes) {
        bool passes = change->gated != 0 &&
                      (change_verdict(change) == VERDICT_UNCHANGED ||
                       change_verdict(change) == VERDICT_IMPROVED ||
                       (change_verdict(change) == VERDICT_NEW && has_value(change->budget)));
        const char *name =
            intern_printf("%s: %s%s", series_name(change->series, change->name),
                          change->metric ? change->metric : "",
                          change->labels ? intern_printf(" [%s]", change->labels) : "");
        array_push(cases, &(TestCase){change->analysis ? change->analysis : "", name,
                                      change_fails(change) ? "failure"
                                      : passes             ? NULL
                                                           : "skipped",
                                      intern_printf("%s%s", change->gated != 0 ? "" : "ignored; ",
                                                    describe(change))});
    }
    g_autoptr(Rows) errors = messages_of(results, "error");
    ROWS_FOREACH (const DiagnosticRow, error, errors)
        array_push(cases, &(TestCase){"inputs", error->path ? error->path : "inputs", "error",
                                      error->message ? error->message : ""});
    return cases;
}

/* libxml2 would pass control characters through, and they are not XML. */
static void set(xmlTextWriterPtr xml, const char *name, const char *text) {
    xmlTextWriterWriteAttribute(xml, BAD_CAST name, BAD_CAST text_printable(text));
}

static void start_with_counts(xmlTextWriterPtr xml, const char *element, const char *name,
                              const GArray *cases) {
    static const char *const outcomes[][2] = {
        {"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}};
    xmlTextWriterStartElement(xml, BAD_CAST element);
    set(xml, "name", name);
    set(xml, "tests", intern_printf("%u", cases->len));
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        unsigned count = 0;
        ARRAY_FOREACH (const TestCase, item, cases)
            count += text_equal(item->outcome, outcomes[i][1]);
        set(xml, outcomes[i][0], intern_printf("%u", count));
    }
}

static void write_case(xmlTextWriterPtr xml, const TestCase *item) {
    xmlTextWriterStartElement(xml, BAD_CAST "testcase");
    set(xml, "classname", intern_printf("benchfolio.%s", item->suite));
    set(xml, "name", item->name);
    xmlTextWriterStartElement(xml, BAD_CAST(item->outcome ? item->outcome : "system-out"));
    if (item->outcome)
        set(xml, "message", item->message);
    xmlTextWriterWriteString(xml, BAD_CAST text_printable(item->message));
    xmlTextWriterEndElement(xml);
    xmlTextWriterEndElement(xml);
}

void junit_write(const RunInfo *run, const Dataset *results, GString *out) {
    g_autoptr(GArray) cases = collect_cases(results);
    xmlBufferPtr buffer = xmlBufferCreate();
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlTextWriterPtr xml = xmlNewTextWriterMemory(buffer, 0);
    xmlTextWriterSetIndent(xml, 1);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    start_with_counts(xml, "testsuites", "benchfolio", cases);
    start_with_counts(xml, "testsuite", run->title, cases);
    set(xml, "timestamp", intern_n(date_iso_text(run->date), sizeof "2026-01-31T00:00:00" - 1));
    ARRAY_FOREACH (const TestCase, item, cases)
        write_case(xml, item);
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
    g_string_append(out, (const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
}
