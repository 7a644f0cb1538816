/* What to propose, whatever the shell. The names that the help gives to arguments decide it. */
#include "cli/completion.h"

#include "base/intern.h"
#include "base/text.h"
#include "pipeline/configure.h"

#include <string.h>

static const char *spaced(const char *choices) {
    return intern_take(g_strdelimit(g_strdup(choices), "|", ' '));
}

Completion completion_for_option(const Option *option) {
    if (option->type == OPTION_FLAG)
        return (Completion){COMPLETE_WORD, "true false"};
    return option->choices ? (Completion){COMPLETE_WORD, spaced(option->choices)}
                           : (Completion){COMPLETE_NOTHING, ""};
}

Completion completion_for_flag(const Flag *flag, const GArray *options) {
    const Option *option = NULL;
    ARRAY_FOREACH (const KeyedOption, each, options)
        if (text_equal(each->key, flag->setting))
            option = each->option;
    if (text_equal(flag->name, "set"))
        return (Completion){COMPLETE_SETTING, ""};
    if (text_equal(flag->argument, "DIR"))
        return (Completion){COMPLETE_FOLDERS, ""};
    if (text_is_one_of(flag->argument, "FILE|PATH"))
        return (Completion){COMPLETE_FILES, ""};
    if (option && option->choices)
        return (Completion){option->type == OPTION_LIST ? COMPLETE_LIST : COMPLETE_WORD,
                            spaced(option->choices)};
    return flag->argument && strchr(flag->argument, '|')
               ? (Completion){COMPLETE_WORD, spaced(flag->argument)}
               : (Completion){COMPLETE_NOTHING, ""};
}

const char *command_actions(const Command *command) {
    g_autoptr(GString) actions = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit_set(command->operands, " |", -1);
    for (char **word = words; *word; word++)
        if (g_ascii_islower(**word))
            g_string_append_printf(actions, "%s%s", actions->len ? " " : "", *word);
    return intern(actions->str);
}

Completion completion_for_operands(const Command *command) {
    if (strstr(command->operands, "PATH") || strstr(command->operands, "FILE"))
        return (Completion){COMPLETE_FILES, ""};
    return (Completion){strstr(command->operands, "DIR") ? COMPLETE_FOLDERS : COMPLETE_NOTHING, ""};
}
