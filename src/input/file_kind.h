/* Files that only quote results: source code and manuals. */
#pragma once

#include "input/source.h"

/* "source code" or "a manual" if the file is one, by its name and its head; else NULL. */
const char *quoting_file_kind(const Source *source);
