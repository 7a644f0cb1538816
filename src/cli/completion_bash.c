#include "base/intern.h"
#include "cli/completion.h"
#include "pipeline/configure.h"

/* A completion is written as its kind and then its words. */
static const char offer_function[] =
    "_benchfolio_offer() {\n"
    "    local kind=$1 typed=$2 before=\n"
    "    shift 2\n"
    "    case $kind in\n"
    "    files) compopt -o default; return ;;\n"
    "    folders) compopt -o dirnames; return ;;\n"
    "    list) before=${typed%\"${typed##*,}\"}; compopt -o nospace ;;\n"
    "    setting)\n"
    "        if [[ $typed = *=* ]]; then\n"
    "            before=${typed%%=*}=\n"
    "            set -- \"$(_benchfolio_setting \"${typed%%=*}\")\"\n"
    "        else\n"
    "            set -- \"$keys\"\n"
    "            compopt -o nospace\n"
    "        fi ;;\n"
    "    esac\n"
    "    mapfile -t COMPREPLY < <(compgen -P \"$before\" -W \"$*\" -- \"${typed#\"$before\"}\")\n"
    "    # bash replaces only what follows an = sign.\n"
    "    [[ $COMP_WORDBREAKS != *=* || $typed != *=* ]] || COMPREPLY=(\"${COMPREPLY[@]#*=}\")\n"
    "}\n\n";

static const char main_function[] =
    "    local IFS=$' \\t\\n' words command=report flags actions operands value='' word\n"
    "    COMPREPLY=()\n"
    "    # COMP_WORDS is split at = signs too. The x keeps an empty last word.\n"
    "    # shellcheck disable=SC2162\n"
    "    read -a words <<<\"${COMP_LINE:0:COMP_POINT}x\"\n"
    "    local count=${#words[@]}\n"
    "    local typed=${words[count-1]%x} flag=${words[count-2]}\n"
    "    if ((count > 2)) && [[ \" $commands \" = *\" ${words[1]} \"* ]]; then\n"
    "        command=${words[1]}\n"
    "    fi\n"
    "    _benchfolio_command \"$command\"\n"
    "    if [[ $typed = --*=* ]]; then\n"
    "        flag=${typed%%=*} typed=${typed#*=}\n"
    "    fi\n"
    "    _benchfolio_value \"$command $flag\"\n"
    "    for word in \"${words[@]:1:count-2}\"; do\n"
    "        [[ \" $actions \" != *\" $word \"* ]] || actions=\n"
    "    done\n"
    "    if [[ $value ]]; then\n"
    "        _benchfolio_offer \"${value%% *}\" \"$typed\" \"${value#* }\"\n"
    "    elif [[ $typed = -* ]]; then\n"
    "        ((count > 2)) || flags+=' --version'\n"
    "        _benchfolio_offer word \"$typed\" \"$flags\"\n"
    "    elif ((count == 2)); then\n"
    "        _benchfolio_offer word \"$typed\" \"$commands\"\n"
    "        compopt -o plusdirs -o default\n"
    "    elif [[ $actions ]]; then\n"
    "        _benchfolio_offer word \"$typed\" \"$actions\"\n"
    "    else\n"
    "        _benchfolio_offer \"$operands\" \"$typed\"\n"
    "    fi\n"
    "}\n\n"
    "complete -F _benchfolio benchfolio\n";

static const char *kind_name(Completion completion) {
    static const char *const names[] = {
        [COMPLETE_NOTHING] = "nothing", [COMPLETE_FILES] = "files", [COMPLETE_FOLDERS] = "folders",
        [COMPLETE_WORD] = "word",       [COMPLETE_LIST] = "list",   [COMPLETE_SETTING] = "setting"};
    return names[completion.kind];
}

static void append_commands(GString *out, const GArray *commands) {
    g_string_append(out, "_benchfolio_command() {\n    case $1 in\n");
    ARRAY_FOREACH (const Command, command, commands) {
        g_string_append_printf(out, "    %s) actions='%s' operands=%s flags='", command->name,
                               command_actions(command),
                               kind_name(completion_for_operands(command)));
        g_autoptr(GPtrArray) flags = command_flags(command);
        for (unsigned i = 0; i < flags->len; i++)
            g_string_append_printf(out, " --%s", ((const Flag *)flags->pdata[i])->name);
        g_string_append(out, "' ;;\n");
    }
    g_string_append(out, "    esac\n}\n\n");
}

static void append_value(GString *out, const Command *command, const Flag *flag,
                         Completion completion) {
    g_string_append_printf(out, "    '%s --%s'", command->name, flag->name);
    if (flag->letter)
        g_string_append_printf(out, " | '%s -%c'", command->name, flag->letter);
    g_string_append_printf(out, ") value='%s %s' ;;\n", kind_name(completion), completion.words);
}

static void append_values(GString *out, const GArray *commands, const GArray *options) {
    g_string_append(out, "_benchfolio_value() {\n    case $1 in\n");
    ARRAY_FOREACH (const Command, command, commands) {
        g_autoptr(GPtrArray) flags = command_flags(command);
        for (unsigned i = 0; i < flags->len; i++) {
            const Flag *flag = flags->pdata[i];
            if (flag->argument)
                append_value(out, command, flag, completion_for_flag(flag, options));
        }
    }
    g_string_append(out, "    esac\n}\n\n");
}

/* Also collects each key, as " section.key=". */
static void append_settings(GString *out, const GArray *options, GString *keys) {
    g_string_append(out, "_benchfolio_setting() {\n    case $1 in\n");
    ARRAY_FOREACH (const KeyedOption, each, options) {
        Completion completion = completion_for_option(each->option);
        g_string_append_printf(keys, " %s=", each->key);
        if (completion.kind == COMPLETE_WORD)
            g_string_append_printf(out, "    %s) echo '%s' ;;\n", each->key, completion.words);
    }
    g_string_append(out, "    esac\n}\n\n");
}

void completion_write_bash(GString *out) {
    g_autoptr(GArray) commands = commands_list();
    g_autoptr(GArray) options = options_list();
    g_autoptr(GString) keys = g_string_new(NULL);
    g_string_append(out, "# Generated by 'benchfolio reference bash'.\n\n");
    append_commands(out, commands);
    append_values(out, commands, options);
    append_settings(out, options, keys);
    g_string_append(out, offer_function);
    g_string_append_printf(out, "_benchfolio() {\n    local keys='%s'\n    local commands='",
                           keys->str);
    ARRAY_FOREACH (const Command, command, commands)
        g_string_append_printf(out, " %s", command->name);
    g_string_append(out, "'\n");
    g_string_append(out, main_function);
}
