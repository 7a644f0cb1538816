#include "cli/arguments.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

#include <string.h>

void flags_add(GPtrArray *flags, const Flag *table) {
    for (; table && table->name; table++)
        g_ptr_array_add(flags, (gpointer)table);
}

void flags_add_section(GPtrArray *flags, const OptionSection *section) {
    static const char *const arguments[] = {NULL, "N",    "NUMBER", "TEXT",
                                            NULL, "LIST", "MAP",    "YAML"};
    for (const Option *option = section->options; option->key; option++) {
        Flag *flag = intern_alloc(sizeof *flag);
        flag->name = intern_take(g_strdelimit(g_strdup(option->key), "_", '-'));
        flag->argument = option->type == OPTION_CHOICE ? option->choices : arguments[option->type];
        flag->help = option->fallback
                         ? intern_printf("%s (default: %s)", option->help, option->fallback)
                         : option->help;
        flag->setting = intern_printf("%s.%s", section->name, option->key);
        g_ptr_array_add(flags, flag);
    }
}

/* Sets `*attached` to a value written in the same word, as in --title=X or -j2. */
static const Flag *find_flag(const GPtrArray *flags, const char *word, const char **attached) {
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    *attached = word[length] ? word + length + is_long : NULL;
    for (unsigned i = 0; i < flags->len; i++) {
        const Flag *flag = flags->pdata[i];
        if (is_long ? text_equal(flag->name, intern_n(word + 2, length - 2))
                    : flag->letter == word[1])
            return flag;
    }
    return NULL;
}

static const char *unknown_flag_message(const GPtrArray *flags, const char *word) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < flags->len; i++)
        g_ptr_array_add(names,
                        (gpointer)intern_printf("--%s", ((const Flag *)flags->pdata[i])->name));
    const char *name = intern_n(word, strcspn(word, "="));
    return intern_printf("unknown option '%s'; did you mean '%s'?", name,
                         text_nearest(name, names));
}

/* Returns what is wrong, or NULL. Leaves `*words` at the last word used. */
static const char *take_flag(Arguments *arguments, char ***words, const GPtrArray *flags) {
    const char *word = **words, *value;
    const Flag *flag = find_flag(flags, word, &value);
    if (!flag)
        return unknown_flag_message(flags, word);
    if (!flag->argument && value && !flag->setting)
        return intern_printf("--%s takes no value", flag->name);
    if (flag->argument && !value && !(*words)[1])
        return intern_printf("%s needs a value: %s", word, flag->argument);
    if (flag->argument && !value)
        value = *++*words;
    array_push(arguments->flags, &(GivenFlag){flag, value});
    return NULL;
}

Arguments *arguments_parse(const char *command, char **words, const GPtrArray *flags,
                           Diagnostics *diagnostics) {
    g_autoptr(Arguments) arguments = g_new0(Arguments, 1);
    *arguments = (Arguments){array_new(GivenFlag), g_ptr_array_new()};
    for (bool only_operands = false; *words; words++) {
        const char *problem = NULL;
        if (only_operands || (*words)[0] != '-' || !(*words)[1])
            g_ptr_array_add(arguments->operands, *words);
        else if (strcmp(*words, "--") == 0)
            only_operands = true;
        else
            problem = take_flag(arguments, &words, flags);
        if (problem) {
            diag_usage(diagnostics, "usage", NOWHERE, "%s", problem)->hint =
                intern_printf("see 'benchfolio %s --help'", command);
            return NULL;
        }
    }
    return g_steal_pointer(&arguments);
}

void arguments_free(Arguments *arguments) {
    if (!arguments)
        return;
    g_array_unref(arguments->flags);
    g_ptr_array_unref(arguments->operands);
    g_free(arguments);
}

static const GivenFlag *last_given(const Arguments *arguments, const char *name) {
    const GivenFlag *last = NULL;
    ARRAY_FOREACH (const GivenFlag, given, arguments->flags)
        last = strcmp(given->flag->name, name) == 0 ? given : last;
    return last;
}

bool arguments_has(const Arguments *arguments, const char *name) {
    return last_given(arguments, name) != NULL;
}

const char *arguments_value(const Arguments *arguments, const char *name) {
    const GivenFlag *given = last_given(arguments, name);
    return given ? given->value : NULL;
}
