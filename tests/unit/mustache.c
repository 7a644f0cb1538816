/* The template engine. */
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

/* A template, its data, its partials, and what the Mustache manual says they give. */
typedef struct {
    const char *template, *data, *partials, *wanted;
} Example;

static const Example comments[] = {
    {"a{{! why }}b", "{}", "{}", "ab"},
    {"a{{! over\ntwo lines }}b", "{}", "{}", "ab"},
    {"top\n\t {{! alone }} \nend", "{}", "{}", "top\nend"},
    {"top\r\n{{! alone }}\r\nend", "{}", "{}", "top\r\nend"},
    {"top\n  {{!\n  long\n  }}\nend", "{}", "{}", "top\nend"},
    {" {{! first }}\nend", "{}", "{}", "end"},
    {"top\n {{! last }}", "{}", "{}", "top\n"},
    {" 7 {{! beside text }} \n", "{}", "{}", " 7  \n"},
    {"{{! op }}{{!op}}", "{'op': 1, '! op': 2, '!op': 3}", "{}", ""},
    {0},
};

static const Example delimiters[] = {
    {"{{=[[ ]]=}}[[op]] {{op}}", "{'op': 'add'}", "{}", "add {{op}}"},
    {"{{= $ $ =}}$op$$={{ }}=${{op}}", "{'op': 'add'}", "{}", "addadd"},
    {"{{=( )=}}(#ok)y(/ok)(^ok)n(/ok)", "{'ok': true}", "{}", "y"},
    {"{{#ok}}{{=< >=}}</ok><n>", "{'ok': true, 'n': 2}", "{}", "2"},
    {"{{=< >=}}<>inner>", "{'n': 2}", "{'inner': '{{n}}<n>'}", "2<n>"},
    {"{{>inner}}{{n}}", "{'n': 2}", "{'inner': '{{=< >=}}<n>'}", "22"},
    {"a\n  {{=< >=}}\r\nb", "{}", "{}", "a\nb"},
    {"a {{=< >=}} \nb", "{}", "{}", "a  \nb"},
    {"a\n {{=< >=}}", "{}", "{}", "a\n"},
    {0},
};

static const Example variables[] = {
    {"{ lone } braces}}", "{}", "{}", "{ lone } braces}}"},
    {"{{ t }}|{{{ t }}}|{{& t }}", "{'t': '<&>'}", "{}", "&lt;&amp;&gt;|<&>|<&>"},
    {"{{n}} {{x}} {{{x}}}", "{'n': 64, 'x': 2.50}", "{}", "64 2.5 2.5"},
    {"[{{gone}}{{{gone}}}{{&nil}}]", "{'nil': null}", "{}", "[]"},
    {"{{run.host.os}}", "{'run': {'host': {'os': 'bsd'}}}", "{}", "bsd"},
    {"[{{run.host.os}}]", "{'run': {}, 'host': {'os': 'bsd'}}", "{}", "[]"},
    {"[{{run.id}}]", "{'run.id': 1}", "{}", "[]"},
    {"{{#job}}[{{run.id}}]{{/job}}", "{'job': {'run': {}}, 'run': {'id': 1}}", "{}", "[]"},
    {"{{#job}}{{run.id}}{{/job}}", "{'job': {'run': {'id': 2}}, 'run': {'id': 1}}", "{}", "2"},
    {"{{.}}{{{.}}}", "'<'", "{}", "&lt;<"},
    {"  {{t}}\n", "{'t': ''}", "{}", "  \n"},
    {"{{t}}", "{'t': 'a\\u001b\\n\\u00b5'}", "{}", "a\ufffd\n\u00b5"},
    {0},
};

static const Example sections[] = {
    {"{{#y}}1{{/y}}{{#n}}2{{/n}}{{#nil}}3{{/nil}}{{#gone}}4{{/gone}}{{#none}}5{{/none}}",
     "{'y': true, 'n': false, 'nil': null, 'none': []}", "{}", "1"},
    {"{{#unit}}{{.}} {{unit}}{{/unit}}", "{'unit': 'ms'}", "{}", "ms ms"},
    {"{{#a}}{{#b}}{{p}}{{q}}{{r}}{{/b}}{{q}}{{/a}}{{p}}",
     "{'p': 0, 'r': 5, 'a': {'p': 1, 'q': 2}, 'b': {'q': 3}}", "{}", "13520"},
    {"{{#grid}}({{#.}}{{.}}{{/.}}){{/grid}}", "{'grid': [[1, 2], [], ['x']]}", "{}", "(12)()(x)"},
    {"{{#.}}{{n}}{{/.}}", "[{'n': 1}, {'n': 2}]", "{}", "12"},
    {"{{#tags}}{{.}}{{{.}}}{{/tags}}", "{'tags': ['&']}", "{}", "&amp;&"},
    {"{{# a.b }}1{{/ a.b }}{{#a.c.d}}2{{/a.c.d}}", "{'a': {'b': true}}", "{}", "1"},
    {"{{#y}}a{{#y}}b{{/y}}c{{/y}}{{#y}}d{{/y}}", "{'y': true}", "{}", "abcd"},
    {" {{#y}}\r\nx\r\n {{/y}}", "{'y': true}", "{}", "x\r\n"},
    {" {{#y}}x{{/y}} \n", "{'y': true}", "{}", " x \n"},
    {"{{#y}}{{! two tags }}\nx{{/y}}", "{'y': true}", "{}", "\nx"},
    {0},
};

static const Example inverted_sections[] = {
    {"{{^y}}1{{/y}}{{^n}}2{{/n}}{{^nil}}3{{/nil}}{{^gone}}4{{/gone}}{{^none}}5{{/none}}",
     "{'y': true, 'n': false, 'nil': null, 'none': []}", "{}", "2345"},
    {"[{{^rows}}1{{/rows}}{{^run}}2{{/run}}]", "{'rows': [0], 'run': {'id': 1}}", "{}", "[]"},
    {"{{^ a.b }}1{{/ a.b }}{{^a.c.d}}2{{/a.c.d}}", "{'a': {'b': true}}", "{}", "2"},
    {"{{^n}}a{{^n}}{{id}}{{/n}}{{/n}}", "{'n': false, 'id': 7}", "{}", "a7"},
    {"top\n\t{{^n}}\nx\n\t{{/n}}\nend", "{'n': false}", "{}", "top\nx\nend"},
    {0},
};

static const Example partial_examples[] = {
    {"[{{> absent }}]", "{}", "{}", "[]"},
    {"{{#rows}}{{>row}}{{/rows}}", "{'rows': [{'n': 1}, {'n': 2}]}", "{'row': '{{n}};'}", "1;2;"},
    {"{{>tree}}", "{'n': 1, 'sub': [{'n': 2, 'sub': []}, {'n': 3, 'sub': []}]}",
     "{'tree': '{{n}}({{#sub}}{{>tree}}{{/sub}})'}", "1(2()3())"},
    {"{{>outer}}", "{'n': 1}", "{'outer': '<{{>inner}}>', 'inner': '{{n}}'}", "<1>"},
    {" - {{>two}}\n", "{}", "{'two': 'a\\nb'}", " - a\nb\n"},
    {"\t{{>two}}\r\nc", "{}", "{'two': 'a\\nb'}", "\ta\n\tbc"},
    {"top\n  {{>two}}", "{}", "{'two': 'a\\nb'}", "top\n  a\n  b"},
    {" {{>text}}\n", "{'t': '1\\n2'}", "{'text': '{{t}}\\nend\\n'}", " 1\n2\n end\n"},
    {0},
};

static void test_examples(gconstpointer examples) {
    for (const Example *example = examples; example->template; example++) {
        g_autoptr(Value) data = json_tokener_parse(example->data);
        g_autoptr(Value) partials = json_tokener_parse(example->partials);
        g_assert_true(data && partials);
        g_assert_cmpstr(render((Templates){example->template, partials}, data, false), ==,
                        example->wanted);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rendering", test_rendering);
    g_test_add_func("/faults", test_faults);
    g_test_add_data_func("/comments", comments, test_examples);
    g_test_add_data_func("/delimiters", delimiters, test_examples);
    g_test_add_data_func("/variables", variables, test_examples);
    g_test_add_data_func("/sections", sections, test_examples);
    g_test_add_data_func("/inverted-sections", inverted_sections, test_examples);
    g_test_add_data_func("/partials", partial_examples, test_examples);
    return g_test_run();
}
