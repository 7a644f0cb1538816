#include "cli/commands.h"

#include "cli/analysis_command.h"

GArray *commands_list(void) {
    GArray *commands = array_new(Command);
    array_push(commands, &report_command);
    array_push(commands, &plot_command);
    array_push(commands, &inspect_command);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        array_push(commands, &(Command){.name = (*analysis)->name,
                                        .operands = "PATH...",
                                        .summary = (*analysis)->summary,
                                        .flags = analysis_command_of(*analysis)->flags,
                                        .reads = true,
                                        .analysis = *analysis});
    array_push(commands, &history_command);
    array_push(commands, &site_command);
    array_push(commands, &verify_command);
    array_push(commands, &init_command);
    array_push(commands, &reference_command);
    return commands;
}

GPtrArray *command_flags(const Command *command) {
    static const Flag help[] = {{"help", NULL, "Show this help", 'h'}, {0}};
    GPtrArray *flags = g_ptr_array_new();
    flags_add(flags, command->flags);
    for (const Analysis *const *analysis = analyses; *analysis; analysis++)
        if (command->analysis == *analysis || command->run == report_command.run)
            flags_add(flags, analysis_command_of(*analysis)->shared_flags);
    if (command->analysis)
        flags_add_section(flags, &command->analysis->options);
    if (command->reads)
        flags_add(flags, reading_flags);
    flags_add(flags, help);
    return flags;
}
