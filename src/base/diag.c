#include "base/diag.h"

#include "base/aliases.h"
#include "base/array.h"
#include "base/intern.h"
#include "base/progress.h"
#include "base/text.h"

#include <stdio.h>

enum { MOST_WARNINGS_OF_A_KIND = 20 };

Diagnostics *diag_new(void) {
    Diagnostics *list = g_new0(Diagnostics, 1);
    list->items = array_new(Diagnostic);
    list->least_shown = SEVERITY_WARNING;
    return list;
}

void diag_free(Diagnostics *list) {
    if (!list)
        return;
    g_array_unref(list->items);
    g_free(list);
}

Diagnostic *diag_add(Diagnostics *list, Severity severity, const char *code, Place place,
                     const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = intern_take(g_strdup_vprintf(format, args));
    va_end(args);
    Diagnostic *last =
        list->items->len ? &g_array_index(list->items, Diagnostic, list->items->len - 1) : NULL;
    if (last && last->message == message && last->severity == severity &&
        last->place.path == place.path && last->place.line == place.line)
        return last;
    return array_push(list->items, &(Diagnostic){.severity = severity,
                                                 .code = code,
                                                 .place = place,
                                                 .message = message,
                                                 .topic = list->topic});
}

void diag_append(Diagnostics *list, const Diagnostics *more) {
    g_array_append_vals(list->items, more->items->data, more->items->len);
}

size_t diag_count(const Diagnostics *list, Severity severity) {
    size_t count = 0;
    ARRAY_FOREACH (const Diagnostic, item, list->items)
        count += item->severity == severity;
    return count;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {[SEVERITY_NOTE] = "note",
                                        [SEVERITY_WARNING] = "warning",
                                        [SEVERITY_ERROR] = "error",
                                        [SEVERITY_USAGE] = "error"};
    return names[severity];
}

const char *place_text(Place place) {
    return place.path && place.line > 0 ? intern_printf("%s:%ld", place.path, place.line)
                                        : place.path;
}

/* The terminal is the user's own, so it shows real names under --anonymous too. */
static const char *for_terminal(const char *text) {
    return text_printable(alias_reveal(text));
}

static void print_message(const Diagnostic *item, bool with_hint) {
    const char *place = item->place.path ? place_text(item->place) : "benchfolio";
    fprintf(stderr, "%s: %s: %s\n", for_terminal(place), severity_name(item->severity),
            for_terminal(item->message));
    if (item->hint && with_hint)
        fprintf(stderr, "  hint: %s\n", for_terminal(item->hint));
}

void diag_print(Diagnostics *list) {
    progress_end();
    g_autoptr(GHashTable) warnings_by_code = g_hash_table_new(g_str_hash, g_str_equal);
    bool shows_all = list->least_shown == SEVERITY_NOTE;
    const char *last_hint = NULL;
    unsigned hidden = 0;
    for (; list->printed < list->items->len; list->printed++) {
        const Diagnostic *item = &g_array_index(list->items, Diagnostic, list->printed);
        if (item->severity < list->least_shown)
            continue;
        if (item->severity == SEVERITY_WARNING && !shows_all &&
            count_up(warnings_by_code, item->code) > MOST_WARNINGS_OF_A_KIND) {
            hidden++;
            continue;
        }
        print_message(item, !text_equal(item->hint, last_hint));
        last_hint = item->hint;
    }
    if (hidden)
        fprintf(stderr, "benchfolio: %u more like the warnings above; -v prints them all\n",
                hidden);
}
