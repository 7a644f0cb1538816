/* Shorter forms of a function's name, for where the whole has no room. Results are interned. */
#pragma once

/* Without its return type, template arguments, parameters and file: "std::vector::push_back". */
const char *name_without_details(const char *name);

/* Of such a name, the part after its last scope or folder: "push_back". */
const char *name_without_scope(const char *name);
