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

static const char *outcome_of(const Change *change) {
    Verdict verdict = change_verdict(change);
    if (change_fails(change))
        return "failure";
    bool passes = verdict == VERDICT_UNCHANGED || verdict == VERDICT_IMPROVED ||
                  (verdict == VERDICT_NEW && has_value(change->budget));
    return passes && change->gated != 0 ? NULL : "skipped";
}

static TestCase case_of_change(const Change *change) {
    const char *name = intern_printf("%s: %s", series_name(change->series, change->name),
                                     change->metric ? change->metric : "");
    if (change->labels)
        name = intern_printf("%s [%s]", name, change->labels);
    const char *message = describe(change);
    if (change->gated == 0)
        message = intern_printf("ignored; %s", message);
    return (TestCase){.suite = change->analysis ? change->analysis : "",
                      .name = name,
                      .outcome = outcome_of(change),
                      .message = message};
}

static GArray *collect_cases(const Dataset *results) {
    GArray *cases = array_new(TestCase);
    g_autoptr(Rows) changes = rows_in(results, &changes_schema);
    ROWS_FOREACH (const Change, change, changes) {
        TestCase item = case_of_change(change);
        array_push(cases, &item);
    }
    g_autoptr(Rows) errors = messages_of(results, "error");
    ROWS_FOREACH (const DiagnosticRow, error, errors)
        array_push(cases, &(TestCase){.suite = "inputs",
                                      .name = error->path ? error->path : "inputs",
                                      .outcome = "error",
                                      .message = error->message ? error->message : ""});
    return cases;
}

/* libxml2 would pass control characters through, and they are not XML. */
static void set_attribute(xmlTextWriterPtr xml, const char *name, const char *text) {
    xmlTextWriterWriteAttribute(xml, BAD_CAST name, BAD_CAST text_printable(text));
}

static void start_with_counts(xmlTextWriterPtr xml, const char *element, const char *name,
                              const GArray *cases) {
    static const char *const outcomes[][2] = {
        {"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}};
    xmlTextWriterStartElement(xml, BAD_CAST element);
    set_attribute(xml, "name", name);
    set_attribute(xml, "tests", intern_printf("%u", cases->len));
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        unsigned count = 0;
        ARRAY_FOREACH (const TestCase, item, cases)
            count += text_equal(item->outcome, outcomes[i][1]);
        set_attribute(xml, outcomes[i][0], intern_printf("%u", count));
    }
}

static void write_case(xmlTextWriterPtr xml, const TestCase *item) {
    xmlTextWriterStartElement(xml, BAD_CAST "testcase");
    set_attribute(xml, "classname", intern_printf("benchfolio.%s", item->suite));
    set_attribute(xml, "name", item->name);
    xmlTextWriterStartElement(xml, BAD_CAST(item->outcome ? item->outcome : "system-out"));
    if (item->outcome)
        set_attribute(xml, "message", item->message);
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
    set_attribute(xml, "timestamp",
                  intern_n(date_iso_text(run->date), sizeof "2026-01-31T00:00:00" - 1));
    ARRAY_FOREACH (const TestCase, item, cases)
        write_case(xml, item);
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
    g_string_append(out, (const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
}
