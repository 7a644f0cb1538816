/* The man page, made from the tables of commands, flags and options. */
#pragma once

#include <glib.h>

void manual_write(GString *out);
