#include "report/site.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/changes.h"
#include "records/provenance.h"
#include "table/format.h"

enum { MOST_COLUMNS = 5, MOST_CHARTS = 6, MOST_LINES = 6, CHARTED_REPORTS = 120 };

static const char *verdict_of(const Dataset *results) {
    g_autoptr(Rows) changes = rows_in(results, &changes_schema);
    g_autoptr(Rows) errors = messages_of(results, "error");
    bool failed = false, worse = false, better = false, compared = false;
    ROWS_FOREACH (const Change, change, changes) {
        compared |= change_was_compared(change);
        failed |= change_fails(change) && !change_was_compared(change);
        worse |= change_fails(change);
        better |= change->gated != 0 && change_verdict(change) == VERDICT_IMPROVED;
    }
    return failed                ? "failed"
           : worse               ? "worse"
           : rows_length(errors) ? "incomplete"
           : better              ? "better"
           : compared            ? "steady"
                                 : "not compared";
}

Value *site_summary_of(const Document *document, const Dataset *results) {
    Value *summary = json_object_new_object();
    value_set_text(summary, "verdict", verdict_of(results));
    value_set_text(summary, "statement", NULL);
    Value *headlines = value_add_list(summary, "headlines");
    const GPtrArray *nodes = ((const Section *)document->sections->pdata[0])->nodes;
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->kind == NODE_LEAD)
            value_set_text(summary, "statement", rich_plain(node->text));
        for (unsigned t = 0; node->tiles && t < node->tiles->len; t++) {
            const Tile *tile = &g_array_index(node->tiles, Tile, t);
            Value *headline = value_append_map(headlines);
            value_set_text(headline, "section", tile->anchor);
            value_set_text(headline, "label", tile->label);
            value_set_number(headline, "value", tile->value);
            value_set_text(headline, "unit", tile->unit);
            value_set_text(headline, "detail", tile->detail);
        }
    }
    return summary;
}

static Tile tile_of(const Value *headline) {
    const char *label = run_text(value_get_text(headline, "label")),
               *section = value_get_text(headline, "section");
    return (Tile){label ? label : "", value_get_number(headline, "value"),
                  run_text(value_get_text(headline, "unit")),
                  run_text(value_get_text(headline, "detail")), text_slug(section ? section : "")};
}

static bool is_same_headline(const Tile *a, const Tile *b) {
    return text_equal(a->label, b->label) && text_equal(a->anchor, b->anchor) &&
           text_equal(a->unit, b->unit);
}

/* The entry's value for the same headline; missing if it has none. */
static double value_in(const SiteEntry *entry, const Tile *wanted) {
    const Value *headlines = value_get(entry->summary, "headlines");
    for (size_t i = 0; i < value_length(headlines); i++) {
        Tile tile = tile_of(value_at(headlines, i));
        if (is_same_headline(&tile, wanted))
            return tile.value;
    }
    return NAN;
}

/* The distinct headlines, from the newest report back. */
static GArray *collect_headlines(const GArray *entries) {
    GArray *tiles = array_new(Tile);
    ARRAY_FOREACH (const SiteEntry, entry, entries) {
        const Value *headlines = value_get(entry->summary, "headlines");
        for (size_t i = 0; i < value_length(headlines) && tiles->len < MOST_CHARTS; i++) {
            Tile tile = tile_of(value_at(headlines, i));
            bool known = !has_value(tile.value);
            ARRAY_FOREACH (const Tile, other, tiles)
                known |= is_same_headline(&tile, other);
            if (!known)
                array_push(tiles, &tile);
        }
    }
    return tiles;
}

static Cell verdict_cell(const SiteEntry *entry) {
    static const struct {
        const char *verdict, *word;
        Tone tone;
    } words[] = {{"failed", "Failed", TONE_BAD},
                 {"worse", "Worse", TONE_BAD},
                 {"incomplete", "Incomplete", TONE_WARNING},
                 {"better", "Better", TONE_GOOD},
                 {"steady", "Steady", TONE_MUTED},
                 {NULL, "Not compared", TONE_MUTED}};
    size_t i = 0;
    while (words[i].verdict &&
           !text_equal(words[i].verdict, value_get_text(entry->summary, "verdict")))
        i++;
    return (Cell){words[i].word, run_text(value_get_text(entry->summary, "statement")),
                  words[i].tone};
}

static void add_latest(Section *summary, const SiteEntry *latest, const GArray *headlines) {
    Cell verdict = verdict_cell(latest);
    Rich *lead = rich_add_span(
        rich_new(), intern_printf("The latest report, of %s", date_long_text(latest->info.date)),
        TONE_PLAIN, latest->link);
    rich_add_span(rich_add(lead, ": "), verdict.whole,
                  verdict.tone == TONE_BAD ? TONE_BAD : TONE_PLAIN, NULL);
    section_add(summary, NODE_LEAD, lead);
    Node *node = section_add(summary, NODE_TILES, NULL);
    node->tiles = array_new(Tile);
    ARRAY_FOREACH (const Tile, tile, headlines)
        if (has_value(value_in(latest, tile)))
            ((Tile *)array_push(node->tiles, tile))->anchor = "reports";
    Rich *stable = rich_add_span(rich_printf("To link to whichever report is the latest, use "),
                                 "latest.html", TONE_PLAIN, "latest.html");
    section_paragraph(summary, rich_add(stable, "."));
}

static void add_trend(Section *section, const GArray *entries, const Tile *headline) {
    Chart *chart = section_figure(section, headline->label, NULL,
                                  rich_printf("%s, report by report.", headline->label))
                       ->chart;
    chart_axis(&chart->x, "Reports in order", NULL, SCALE_LINEAR);
    chart_axis(&chart->y, headline->label, headline->unit, SCALE_AUTO);
    chart->aspect = 0.48;
    const SiteEntry *newest = &g_array_index(entries, SiteEntry, 0);
    gint64 span = newest->info.date - newest[MIN(entries->len, CHARTED_REPORTS) - 1].info.date;
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL); /* one for each set of labels */
    for (unsigned i = MIN(entries->len, CHARTED_REPORTS); i-- > 0;) {
        const SiteEntry *entry = &g_array_index(entries, SiteEntry, i);
        const char *labels = labels_text(&entry->info);
        double x = chart_name_position(chart, date_tick_text(entry->info.date, span));
        Series *line = g_hash_table_lookup(lines, labels);
        if (!line && chart->series->len < MOST_LINES && has_value(value_in(entry, headline))) {
            line = chart_series(chart, labels, MARK_LINE, (int)chart->series->len);
            g_hash_table_insert(lines, (gpointer)labels, line);
        }
        if (line)
            series_add(line, x, value_in(entry, headline));
    }
    if (chart->series->len == 1)
        ((Series *)chart->series->pdata[0])->name = NULL;
}

static void add_list(Section *section, const GArray *entries, const GArray *headlines) {
    bool has_commits = false, has_labels = false;
    ARRAY_FOREACH (const SiteEntry, entry, entries) {
        has_commits |= entry->info.commit != NULL;
        has_labels |=
            labels_text(&entry->info) !=
            labels_text(&entry[entry == (SiteEntry *)(void *)entries->data ? 0 : -1].info);
    }
    Grid *grid = section_table(section, "list", NULL, NULL)->grid;
    grid_column(grid, "Date", GRID_TEXT);
    grid_column(grid, "Report", GRID_TEXT);
    grid_column(grid, "Verdict", GRID_BADGE);
    if (has_labels)
        grid_column(grid, "Labels", GRID_TEXT);
    if (has_commits)
        grid_column(grid, "Commit", GRID_TEXT);
    for (unsigned i = 0; i < MIN(headlines->len, MOST_COLUMNS); i++)
        grid_column(grid, g_array_index(headlines, Tile, i).label, GRID_NUMBER);
    ARRAY_FOREACH (const SiteEntry, entry, entries) {
        grid_text(grid, date_day_text(entry->info.date));
        grid_text(grid, entry->folder)->link = entry->link;
        *grid_text(grid, "") = verdict_cell(entry);
        if (has_labels)
            grid_text(grid, labels_text(&entry->info));
        if (has_commits)
            grid_text(grid, entry->info.commit ? commit_short(entry->info.commit) : NULL)->link =
                run_commit_link(&entry->info, entry->info.commit);
        for (unsigned i = 0; i < MIN(headlines->len, MOST_COLUMNS); i++)
            grid_text(grid, format_quantity(value_in(entry, &g_array_index(headlines, Tile, i)),
                                            g_array_index(headlines, Tile, i).unit));
    }
}

Document *site_compose(const GArray *entries, const RunInfo *site) {
    Document *document = document_new(site);
    document->status = format_count(entries->len, "report", "reports");
    g_autoptr(GArray) headlines = collect_headlines(entries);
    add_latest(document_add_section(document, "summary", "Latest"),
               &g_array_index(entries, SiteEntry, 0), headlines);
    add_list(document_add_section(document, "reports", "Reports"), entries, headlines);
    Section *trends = document_add_section(document, "trends", "Trends");
    for (unsigned i = 0; entries->len > 1 && i < headlines->len; i++)
        add_trend(trends, entries, &g_array_index(headlines, Tile, i));
    document_finish(document);
    return document;
}
