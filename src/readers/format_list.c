#include "readers/format_list.h"

#include "base/intern.h"
#include "readers/reader.h"
#include "readers/tables/formats.h"

#include <string.h>

static int compare_names(gconstpointer a, gconstpointer b) {
    return strcmp(((const FormatInfo *)a)->name, ((const FormatInfo *)b)->name);
}

GArray *format_list(void) {
    GArray *formats = array_new(FormatInfo);
    for (const Reader *const *reader = readers; *reader; reader++)
        if ((*reader)->description)
            array_push(formats,
                       &(FormatInfo){(*reader)->name, (*reader)->description, (*reader)->command});
    for (const DeclaredFormat *format = declared_formats(); format->name; format++) {
        const char *description =
            intern_printf("%s, as formats/%s.yaml declares it",
                          value_get_text(format->entry, "title"), format->name);
        array_push(formats, &(FormatInfo){format->name, description,
                                          value_get_text(format->entry, "command")});
    }
    g_array_sort(formats, compare_names);
    return formats;
}
