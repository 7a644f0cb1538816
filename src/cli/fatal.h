/* Ends the program with a message and a status when memory, a thread or the like is not to be had.
 */
#pragma once

void fatal_handlers_install(int exit_status);
