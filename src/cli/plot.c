/* `benchfolio plot`. */
#include "base/aliases.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/text.h"
#include "base/yaml.h"
#include "cli/commands.h"
#include "figure/declared.h"
#include "figure/styles.h"
#include "output/csv_file.h"
#include "output/paper/figures.h"
#include "output/paper/latex.h"
#include "report/anonymous.h"
#include "report/own_figures.h"
#include "store/results_file.h"

#include <stdio.h>
#include <string.h>

#define FIGURE_ID "plot"

static const Flag flags[] = {
    {"output", "FILE",
     "Write FILE: .pdf, .svg or .png; .tex for a table; .csv for the points (default: figure.pdf)",
     'o'},
    {"mark", "bar|stacked|line|point|cdf|box|heatmap|histogram|area|step|violin|table",
     "What to draw"},
    {"x", "COLUMN", "A column, a formula, or YAML such as '{column: n, scale: log}'", 'x'},
    {"y", "COLUMN", "The same; '[a, b]' makes each column a series", 'y'},
    {"color", "COLUMN", "The values of a heat map"},
    {"by", "COLUMN", "The column that makes series; '[a, b]' for colour and dash"},
    {"panel", "COLUMN", "The column that makes panels"},
    {"columns", "N", "How many panels stand in a row"},
    {"y2", "COLUMN", "The values of a second axis, on the right"},
    {"bins", "N", "Of a histogram: how many, or their edges as '[0, 10, 20]'"},
    {"where", "COLUMN=VALUE", "Keep these rows; '[a, b]' also gives the order; may be repeated"},
    {"summary", "NAME", "Of repeated rows: median (default), mean, min, max, sum, pNN or none"},
    {"spread", "quartiles|range|sd|ci|sem|none", "Their error bars (default: quartiles)"},
    {"relative-to", "COLUMN=VALUE", "Show ratios to these rows; series=COLUMN with a list for y"},
    {"ratio", "speedup|normalized|efficiency", "Which ratio (default: speedup)"},
    {"total", "geomean|mean", "Close the categories with this total"},
    {"ideal", NULL, "Add the line of ideal scaling"},
    {"horizontal", NULL, "Lay bars or boxes on their side"},
    {"labels", NULL, "Write each value"},
    {"width", "LENGTH", "column (default), full, or a length such as 8cm"},
    {"height", "LENGTH", "A length such as 4cm"},
    {"caption", "TEXT", "The caption of a table"},
    {"data", "TABLE",
     "Draw this result table of the files, such as benchmarks, and not their own rows"},
    {"preset", "ieee|acm|usenix|slides", "The page that the figure is laid out for",
     .setting = "report.preset"},
    {"anonymous", NULL, "Keep host names, user names, paths and commits out",
     .setting = "report.anonymous"},
    {0},
};

/* As with --set, text that opens with a bracket or a brace is YAML. NULL after an error. */
static Value *flag_value(const Flag *flag, const char *text, Diagnostics *diagnostics) {
    Value *value = NULL;
    if (*text && strchr("[{", *text) && !text_equal(flag->argument, "TEXT"))
        yaml_parse_value(text, intern_printf("the value of --%s", flag->name), diagnostics, &value);
    else
        value = json_object_new_string(intern(text));
    return value;
}

static bool add_flag(Value *entry, const GivenFlag *given, Diagnostics *diagnostics) {
    g_autofree char *key = g_strdelimit(g_strdup(given->flag->name), "-", '_');
    const char *text = given->value ? given->value : "true", *name = key;
    if (text_equal(given->flag->argument, "COLUMN=VALUE")) {
        const char *equals = strchr(text, '=');
        if (!equals) {
            diag_usage(diagnostics, "usage", NOWHERE, "--%s takes COLUMN=VALUE, not '%s'",
                       given->flag->name, text);
            return false;
        }
        entry = value_get(entry, key) ? value_get(entry, key) : value_add_map(entry, key);
        name = intern_n(text, (size_t)(equals - text));
        text = equals + 1;
    }
    Value *value = flag_value(given->flag, text, diagnostics);
    value_set(entry, name, value);
    return value != NULL;
}

/* The flags become the entry figures.plot, to which --set can add any other key. */
static bool declare_figure(Run *run, const Arguments *arguments) {
    g_autoptr(Value) entry = json_object_new_object();
    value_set_text(entry, "data", "*");
    ARRAY_FOREACH (const GivenFlag, given, arguments->flags) {
        bool is_own = given->flag > flags && given->flag < flags + G_N_ELEMENTS(flags);
        if (is_own && !given->flag->setting && !add_flag(entry, given, run->diagnostics))
            return false;
    }
    const Value *set = value_get(settings_entries(run->settings, "figures"), FIGURE_ID);
    if (set) {
        json_object_object_foreach (set, key, value)
            value_set(entry, key, json_object_get(value));
    }
    return settings_set(run->settings, "figures." FIGURE_ID, entry, NOWHERE, run->diagnostics);
}

static const DeclaredFigure *make_figure(Run *run, const Arguments *arguments) {
    run->reads_only_figure_data = !arguments_has(arguments, "data");
    aliases_reset(setting_flag(run->settings, "report.anonymous"));
    if (!declare_figure(run, arguments) || !run_read(run, run->request->paths) ||
        (arguments_has(arguments, "data") && !run_compute(run, NULL)))
        return NULL;
    if (aliases_are_wanted())
        anonymise(&(ReportToAnonymise){.run = &run->info,
                                       .results = run->results,
                                       .figure_files = run->figure_files,
                                       .settings = run->settings});
    g_autoptr(GPtrArray) schemas = all_schemas();
    SettingEntry entry = entry_of(run->settings, "figures", FIGURE_ID, run->diagnostics);
    entry.section = NULL;
    g_autoptr(DataSources) sources =
        sources_new(run->settings, run->figure_files, run->results, schemas);
    DeclaredFigure *figure = declared_figure_new(entry, sources);
    if (!figure)
        return NULL;
    run->figures = g_ptr_array_new_with_free_func((GDestroyNotify)declared_figure_free);
    g_ptr_array_add(run->figures, figure);
    if (figure->chart) {
        g_autoptr(GPtrArray) charts = g_ptr_array_new();
        g_ptr_array_add(charts, figure->chart);
        styles_share(charts, setting_value(run->settings, "report.styles"));
        styles_pin(figure->chart, setting_value(run->settings, "report.styles"));
    } else if (!figure->grid) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "there is nothing to draw");
        return NULL;
    }
    return own_figures_check(run->settings, true, run->diagnostics) ? figure : NULL;
}

static void write_csv(const void *table, TextOutput *output) {
    csv_file_write(table, NULL, output);
}

/* The file's content, which `files` owns; NULL after an error. */
static const GString *render(Run *run, const DeclaredFigure *figure, const char *format,
                             Bundle *files) {
    if (text_equal(format, "csv")) {
        bundle_add_by(files, "points.csv", write_csv, figure->points, NULL);
        return bundle_find(files, "points.csv");
    }
    if (text_equal(format, "tex") != (figure->grid != NULL)) {
        diag_usage(run->diagnostics, "usage", NOWHERE, "%s",
                   figure->grid ? "a table is written as .tex or .csv"
                                : "a chart is written as .pdf, .svg, .png or .csv");
        return NULL;
    }
    settings_set_text(run->settings, "report.figure_formats", figure->grid ? "pdf" : format,
                      run->diagnostics);
    g_autoptr(Styling) styling = styling_load(NULL, run->settings, run->diagnostics);
    g_autoptr(Document) document = document_new(&run->info);
    document_add_section(document, "summary", "Summary");
    own_figures_add(document, run->figures, run->results);
    document_finish(document);
    if (!styling || !figures_write(document, styling, files))
        return NULL;
    if (figure->chart)
        return bundle_find(files, intern_printf("figures/" FIGURE_ID ".%s", format));
    latex_write(document, run->results, styling, files);
    return bundle_find(files, "tables/" FIGURE_ID ".tex");
}

static ExitStatus run_plot(Arguments *arguments, Diagnostics *diagnostics) {
    const char *target =
        arguments_has(arguments, "output") ? arguments_value(arguments, "output") : "figure.pdf";
    const char *dot = strrchr(target, '.');
    g_autofree char *format = g_ascii_strdown(dot ? dot + 1 : "", -1);
    if (!text_is_one_of(format, "pdf|svg|png|tex|csv")) {
        diag_usage(diagnostics, "usage", NOWHERE, "-o must end in .pdf, .svg, .png, .tex or .csv");
        return EXIT_USAGE;
    }
    g_autofree char *resolved = path_resolve(target);
    for (unsigned i = 0; resolved && i < arguments->operands->len; i++) {
        g_autofree char *input = path_resolve(arguments->operands->pdata[i]);
        if (text_equal(input, resolved)) {
            diag_usage(diagnostics, "usage", NOWHERE, "-o names an input, which it would replace");
            return EXIT_USAGE;
        }
    }
    g_autoptr(Run) run = run_from_arguments(arguments, diagnostics);
    const DeclaredFigure *figure = run ? make_figure(run, arguments) : NULL;
    g_autoptr(Bundle) files = bundle_new();
    const GString *content = figure ? render(run, figure, format, files) : NULL;
    if (!content)
        return failure_status(diagnostics);
    if (!file_replace(target, content, diagnostics))
        return EXIT_NOT_WRITTEN;
    if (*figure->notes) /* a file alone has no caption to say so */
        diag_warn(diagnostics, "figure-data", NOWHERE, "%s", figure->notes + 1);
    diag_print(diagnostics);
    if (!arguments_has(arguments, "quiet"))
        fprintf(stderr, "Wrote %s: %s\n", text_printable(target), text_printable(figure->summary));
    return run_status(run);
}

const Command plot_command = {
    .name = "plot",
    .operands = "FILE...",
    .summary = "Draw one figure or table from CSV or other tabular files",
    .flags = flags,
    .reads = true,
    .run = run_plot,
};
