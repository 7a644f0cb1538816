#include "cli/arguments.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

#include <getopt.h>
#include <string.h>

void flags_add(GPtrArray *flags, const Flag *table) {
    for (; table && table->name; table++)
        g_ptr_array_add(flags, (gpointer)table);
}

void flags_add_section(GPtrArray *flags, const OptionSection *section) {
    static const char *const arguments[] = {
        [OPTION_INTEGER] = "N", [OPTION_NUMBER] = "NUMBER", [OPTION_TEXT] = "TEXT",
        [OPTION_LIST] = "LIST", [OPTION_MAP] = "MAP",       [OPTION_TREE] = "YAML"};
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

static const char *unknown_flag_message(const GPtrArray *flags, const char *word) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < flags->len; i++)
        g_ptr_array_add(names,
                        (gpointer)intern_printf("--%s", ((const Flag *)flags->pdata[i])->name));
    const char *name = intern_n(word, strcspn(word, "="));
    return intern_printf("unknown option '%s'; did you mean '%s'?", name,
                         text_nearest(name, names));
}

/* What getopt_long returns for an operand; and for a long flag, plus its index. */
enum { OPERAND = 1, FIRST_LONG_FLAG = 256 };

/* Ends with a zeroed entry. A switch for a setting may have a value, as in --x=false. */
static struct option *long_options_of(const GPtrArray *flags) {
    struct option *options = g_new0(struct option, flags->len + 1);
    for (unsigned i = 0; i < flags->len; i++) {
        const Flag *flag = flags->pdata[i];
        options[i] = (struct option){.name = flag->name, .val = FIRST_LONG_FLAG + (int)i};
        if (flag->argument)
            options[i].has_arg = required_argument;
        else if (flag->setting)
            options[i].has_arg = optional_argument;
    }
    return options;
}

static char *short_options_of(const GPtrArray *flags) {
    GString *letters = g_string_new("-:"); /* operands stay in order, and we word the messages */
    for (unsigned i = 0; i < flags->len; i++) {
        const Flag *flag = flags->pdata[i];
        if (flag->letter)
            g_string_append_printf(letters, "%c%s", flag->letter, flag->argument ? ":" : "");
    }
    return g_string_free(letters, FALSE);
}

/* The flag for a value that getopt_long returned, or NULL. It takes any prefix of a long name,
 * which a later flag could make ambiguous, so `word` must spell the name out. */
static const Flag *flag_of(const GPtrArray *flags, int code, const char *word) {
    if (code >= FIRST_LONG_FLAG) {
        const Flag *flag = flags->pdata[code - FIRST_LONG_FLAG];
        return strcspn(word, "=") == strlen("--") + strlen(flag->name) ? flag : NULL;
    }
    for (unsigned i = 0; code && i < flags->len; i++)
        if (((const Flag *)flags->pdata[i])->letter == code)
            return flags->pdata[i];
    return NULL;
}

/* Takes what getopt_long made of `word`. Returns what is wrong, or NULL. */
static const char *take_flag(Arguments *arguments, const GPtrArray *flags, int code,
                             const char *word) {
    bool lacks_value = code == ':', is_refused = code == '?';
    const Flag *flag = flag_of(flags, lacks_value || is_refused ? optopt : code, word);
    if (!flag)
        return unknown_flag_message(flags, word);
    if (lacks_value)
        return intern_printf("%s needs a value: %s", word, flag->argument);
    if (is_refused)
        return intern_printf("--%s takes no value", flag->name);
    array_push(arguments->flags, &(GivenFlag){.flag = flag, .value = optarg});
    return NULL;
}

Arguments *arguments_parse(const char *command, char **words, const GPtrArray *flags,
                           Diagnostics *diagnostics) {
    g_autoptr(Arguments) arguments = g_new0(Arguments, 1);
    *arguments = (Arguments){.flags = array_new(GivenFlag), .operands = g_ptr_array_new()};
    g_autofree struct option *long_options = long_options_of(flags);
    g_autofree char *short_options = short_options_of(flags);
    int argc = (int)g_strv_length(words) + 1;
    g_autofree char **argv = g_new(char *, argc + 1);
    argv[0] = (char *)command;
    memcpy(argv + 1, words, argc * sizeof *words);

    optind = 0; /* starts afresh */
    for (int code, word = 1;
         (code = getopt_long(argc, argv, short_options, long_options, NULL)) != -1; word = optind) {
        if (code == OPERAND) {
            g_ptr_array_add(arguments->operands, argv[word]);
            continue;
        }
        const char *problem = take_flag(arguments, flags, code, argv[word]);
        if (problem) {
            diag_usage(diagnostics, "usage", NOWHERE, "%s", problem)->hint =
                intern_printf("see 'benchfolio %s --help'", command);
            return NULL;
        }
    }
    for (int after_dashes = optind; after_dashes < argc; after_dashes++)
        g_ptr_array_add(arguments->operands, argv[after_dashes]);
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
        if (strcmp(given->flag->name, name) == 0)
            last = given;
    return last;
}

bool arguments_has(const Arguments *arguments, const char *name) {
    return last_given(arguments, name) != NULL;
}

const char *arguments_value(const Arguments *arguments, const char *name) {
    const GivenFlag *given = last_given(arguments, name);
    return given ? given->value : NULL;
}
