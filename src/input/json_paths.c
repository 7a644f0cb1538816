#include "input/json_paths.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* `path` is cut in place. A member's own name may have dots, as "50.0" has. */
static Value *follow(const Value *tree, char *path) {
    if (value_get(tree, path))
        return value_get(tree, path);
    char *rest = path;
    const char *step = strsep(&rest, ".");
    Value *next =
        text_is_digits(step) ? value_at(tree, strtoul(step, NULL, 10)) : value_get(tree, step);
    return next && rest ? follow(next, rest) : next;
}

Value *json_find(const Value *tree, const char *paths) {
    g_autofree char *copy = g_strdup(paths);
    Value *found = NULL;
    for (char *rest = copy; rest && !found;)
        found = follow(tree, strsep(&rest, "|"));
    return found;
}

Value *json_map_under(Value *map, const char *key) {
    Value *member = json_object_object_get(map, key);
    return member ? member : value_add_map(map, key);
}
