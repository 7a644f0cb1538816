#include "rehearse.h"

#include "cli/commands.h"
#include "output/junit.h"
#include "output/terminal.h"
#include "pipeline/render.h"
#include "plot/plot.h"
#include "report/arrange.h"
#include "report/compose.h"

#include <math.h>

/* Loading the fonts takes longer than most inputs do. */
static Styling *built_in_look(const Run *run) {
    static Styling *styling;
    if (!styling)
        styling = styling_load(NULL, run->settings, run->diagnostics);
    g_assert_nonnull(styling);
    styling->settings = run->settings;
    styling->diagnostics = run->diagnostics;
    return styling;
}

static void check_chart(const Chart *chart, Fonts *fonts) {
    g_autoptr(Scene) scene = plot_chart(chart, (PlotSize){.width = 480, .em = 10}, fonts);
    g_assert_true(isfinite(scene->height));
    ARRAY_FOREACH (const Point, point, scene->points)
        g_assert_true(isfinite(point->x + point->y));
    ARRAY_FOREACH (const Shape, shape, scene->shapes) {
        Box box = shape->box;
        g_assert_true(isfinite(shape->at.x + shape->at.y + shape->radius));
        g_assert_true(isfinite(box.left + box.top + box.right + box.bottom));
    }
}

static void check_document(const Run *run, const Nightly *nightly, Fonts *fonts) {
    const Contents contents = {.run = &run->info,
                               .settings = run->settings,
                               .results = run->results,
                               .jobs = nightly->jobs,
                               .baseline = nightly->baseline,
                               .figures = run->figures};
    g_autoptr(Document) document = compose_report(&contents);
    g_autoptr(GPtrArray) figures = document_nodes(document, NODE_FIGURE);
    for (unsigned i = 0; i < figures->len; i++)
        check_chart(((const Node *)figures->pdata[i])->chart, fonts);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < document->sections->len; i++)
        terminal_write_section(document->sections->pdata[i], terminal_of_stdout(), text);
    junit_write(&run->info, run->results, text);
    g_assert_true(g_utf8_validate_len(text->str, text->len, NULL));
}

static char *render(Run *run, Styling *styling) {
    g_autoptr(Nightly) nightly = nightly_prepare(run);
    if (!nightly)
        return NULL;
    g_autoptr(Bundle) files = bundle_new();
    if (!render_report(run, nightly, styling, NULL, files))
        return NULL;
    check_document(run, nightly, styling->fonts);
    const GString *results = bundle_find(files, "results.json");
    return results ? g_strdup(results->str) : NULL;
}

static Arguments *parse(const Command *command, char **words, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) flags = command_flags(command);
    Arguments *arguments = arguments_parse(command->name, words, flags, diagnostics);
    g_assert_nonnull(arguments);
    return arguments;
}

char *rehearse_report(const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Arguments) arguments = parse(&report_command, words, diagnostics);
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    if (!run || !arrange_check(run->settings, diagnostics))
        return NULL;
    run->threads = 1;
    const char *templates = arguments_value(arguments, "templates");
    if (!templates)
        return render(run, built_in_look(run));
    g_autoptr(Styling) styling = styling_load(templates, run->settings, diagnostics);
    return styling ? render(run, styling) : NULL;
}

void rehearse_command(const Command *command, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Arguments) arguments = parse(command, words, diagnostics);
    command->run(arguments, diagnostics);
}
