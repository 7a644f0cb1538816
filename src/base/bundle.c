#include "base/bundle.h"

#include "base/array.h"
#include "base/intern.h"

#include <string.h>

Bundle *bundle_new(void) {
    Bundle *bundle = g_new0(Bundle, 1);
    bundle->files = array_new(BundleFile);
    return bundle;
}

static void release_data(BundleFile *file) {
    if (file->free_data)
        file->free_data(file->data);
    file->free_data = NULL;
}

void bundle_free(Bundle *bundle) {
    if (!bundle)
        return;
    ARRAY_FOREACH (BundleFile, file, bundle->files) {
        release_data(file);
        if (file->text)
            g_string_free(file->text, TRUE);
    }
    g_array_unref(bundle->files);
    g_free(bundle);
}

static BundleFile *find_file(const Bundle *bundle, const char *name) {
    ARRAY_FOREACH (BundleFile, file, bundle->files)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

bool bundle_has(const Bundle *bundle, const char *name) {
    return find_file(bundle, name) != NULL;
}

GString *bundle_file_text(BundleFile *file) {
    if (!file->text) {
        file->text = g_string_new(NULL);
        file->writer(file->data, &(TextOutput){.text = file->text});
        release_data(file);
    }
    return file->text;
}

GString *bundle_find(const Bundle *bundle, const char *name) {
    BundleFile *file = find_file(bundle, name);
    return file ? bundle_file_text(file) : NULL;
}

bool bundle_file_create(const BundleFile *file, const char *path) {
    return file->text ? file_create(path, file->text)
                      : file_create_by(path, file->writer, file->data);
}

static BundleFile *add_file(Bundle *bundle, const char *name, BundleFile file) {
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    file.name = intern(name);
    for (int copy = 2; bundle_has(bundle, file.name); copy++)
        file.name = intern_printf("%.*s-%d%s", stem, name, copy, name + stem);
    return array_push(bundle->files, &file);
}

GString *bundle_add(Bundle *bundle, const char *name) {
    return add_file(bundle, name, (BundleFile){.text = g_string_new(NULL)})->text;
}

void bundle_add_by(Bundle *bundle, const char *name, TextWriter writer, void *data,
                   GDestroyNotify free_data) {
    BundleFile *file = add_file(
        bundle, name, (BundleFile){.writer = writer, .data = data, .free_data = free_data});
    if (!bundle->defers)
        bundle_file_text(file);
}

void bundle_move(Bundle *bundle, Bundle *from, const char *prefix) {
    ARRAY_FOREACH (const BundleFile, file, from->files)
        add_file(bundle, intern_printf("%s%s", prefix, file->name), *file);
    g_array_set_size(from->files, 0);
}
