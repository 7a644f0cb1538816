#include "base/bundle.h"

#include "base/array.h"
#include "base/intern.h"

#include <string.h>

Bundle *bundle_new(void) {
    Bundle *bundle = g_new0(Bundle, 1);
    bundle->files = array_new(BundleFile);
    return bundle;
}

void bundle_free(Bundle *bundle) {
    if (!bundle)
        return;
    ARRAY_FOREACH (BundleFile, file, bundle->files)
        g_string_free(file->content, TRUE);
    g_array_unref(bundle->files);
    g_free(bundle);
}

GString *bundle_find(const Bundle *bundle, const char *name) {
    ARRAY_FOREACH (const BundleFile, file, bundle->files)
        if (strcmp(file->name, name) == 0)
            return file->content;
    return NULL;
}

static GString *add_content(Bundle *bundle, const char *name, GString *content) {
    const char *dot = strrchr(name, '.'), *unique = intern(name);
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    for (int copy = 2; bundle_find(bundle, unique); copy++)
        unique = intern_printf("%.*s-%d%s", stem, name, copy, name + stem);
    array_push(bundle->files, &(BundleFile){unique, content});
    return content;
}

GString *bundle_add(Bundle *bundle, const char *name) {
    return add_content(bundle, name, g_string_new(NULL));
}

void bundle_move(Bundle *bundle, Bundle *from, const char *prefix) {
    ARRAY_FOREACH (const BundleFile, file, from->files)
        add_content(bundle, intern_printf("%s%s", prefix, file->name), file->content);
    g_array_set_size(from->files, 0);
}
