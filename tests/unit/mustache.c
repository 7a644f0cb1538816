/* The template engine. With MUSTACHE_SPEC set to the folder of the specification's JSON files,
 * its required modules run too. */
#include "output/mustache.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

enum { MOST_DEPTH = 20 };

typedef struct {
    const char *main;
    const Value *partials;
} Templates;

static const char *load(void *context, const char *name, const char **path) {
    const Templates *templates = context;
    *path = intern_printf("%s.txt", name);
    return text_equal(name, "main") ? templates->main : value_get_text(templates->partials, name);
}

/* The rendered text, or the message of a fault. */
static const char *render(Templates templates, Value *data, bool strict) {
    g_autoptr(Diagnostics) faults = diag_new();
    g_autoptr(Mustache) engine = mustache_new(load, &templates, strict, MOST_DEPTH, faults);
    g_autoptr(GString) out = g_string_new(NULL);
    bool ok = mustache_render(engine, "main", data, out);
    g_assert_cmpuint(faults->items->len, ==, !ok);
    ARRAY_FOREACH (const Diagnostic, fault, faults->items)
        return intern_printf("%s: %s", place_text(fault->place), fault->message);
    return intern(out->str);
}

static void check_cases(const char *const (*cases)[2], size_t count) {
    g_autoptr(Value) data = json_tokener_parse(
        "{'op': '<a & \"b\">', 'tag': '{{op}}', 'time': 0.50, 'none': [], 'blank': '', 'no': false,"
        " 'run': {'id': 7}, 'rows': [{'op': 'add'}, {'op': 'mul', 'time': 2}], 'sizes': [1, 2]}");
    g_autoptr(Value) partials = json_tokener_parse(
        "{'lines': 'one\\ntwo\\n', 'broken': '\\n\\n{{#rows}}', 'loop': '\\n{{> loop}}'}");
    for (size_t i = 0; i < count; i++)
        g_assert_cmpstr(render((Templates){cases[i][0], partials}, data, true), ==, cases[i][1]);
}

static void test_rendering(void) {
    static const char *const cases[][2] = {
        {"{{op}}", "&lt;a &amp; &quot;b&quot;&gt;"},
        {"{{{op}}}{{& run.id }}", "<a & \"b\">7"},
        {"{{tag}}", "{{op}}"},
        {"[{{absent}}{{run.absent}}{{rows}}{{! note }}]", "[]"},
        {"{{#rows}}{{op}}={{time}} {{/rows}}", "add=0.5 mul=2 "},
        {"{{#sizes}}{{.}};{{/sizes}}", "1;2;"},
        {"{{^none}}a{{/none}}{{^blank}}b{{/blank}}{{^no}}c{{/no}}{{^run}}d{{/run}}", "abc"},
        {"x\n  {{#run}}\n{{id}}\n  {{/run}}\r\ny", "x\n7\ny"},
        {"{{=<< >>=}}\\bf{{<<run.id>>}}", "\\bf{{7}}"},
        {"list:\n  {{> lines}}\n", "list:\n  one\n  two\n"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_faults(void) {
    static const char *const cases[][2] = {
        {"a\n{{op", "main.txt:2: this tag is not closed"},
        {"{{! a\nb }}\n{{}}", "main.txt:3: this tag has no name"},
        {"\n{{/rows}}", "main.txt:2: {{/rows}} closes no section"},
        {"{{#rows}}\n{{#run}}\n{{/rows}}",
         "main.txt:3: {{/rows}} comes before the end of {{#run}} from line 2"},
        {"{{=x=}}", "main.txt:1: a delimiter tag needs two delimiters, as in {{=<% %>=}}"},
        {"\n{{> absent}}", "main.txt:2: there is no template 'absent'"},
        {"{{> broken}}", "broken.txt:3: the section {{#rows}} is not closed"},
        {"{{> loop}}", "loop.txt:2: 'loop' nests deeper than inputs.max_template_depth allows"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_specification(gconstpointer module) {
    const char *folder = g_getenv("MUSTACHE_SPEC");
    if (!folder) {
        g_test_skip("MUSTACHE_SPEC is not set");
        return;
    }
    g_autoptr(Value) file =
        json_object_from_file(intern_printf("%s/%s.json", folder, (const char *)module));
    const Value *cases = value_get(file, "tests");
    g_assert_cmpuint(value_length(cases), >, 0);
    for (size_t i = 0; i < value_length(cases); i++) {
        const Value *item = value_at(cases, i);
        Templates templates = {value_get_text(item, "template"), value_get(item, "partials")};
        g_test_message("%s", value_get_text(item, "name"));
        g_assert_cmpstr(render(templates, value_get(item, "data"), false), ==,
                        value_get_text(item, "expected"));
    }
}

int main(int argc, char **argv) {
    static const char *const modules[] = {"comments", "delimiters", "interpolation",
                                          "inverted", "partials",   "sections"};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rendering", test_rendering);
    g_test_add_func("/faults", test_faults);
    for (size_t i = 0; i < G_N_ELEMENTS(modules); i++)
        g_test_add_data_func(intern_printf("/specification/%s", modules[i]), modules[i],
                             test_specification);
    return g_test_run();
}
