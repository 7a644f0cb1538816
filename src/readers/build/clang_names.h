/* The names under which clang's events add up over translation units. Results are interned. */
#pragma once

/* The path with `/` and without `..`. An absolute one loses its first two folders, which may be
 * a user's home. */
const char *clang_header_name(const char *path);

/* "std::vector<>::push_back" for "std::vector<std::pair<int, int>>::push_back". */
const char *clang_template_name(const char *instantiation);
