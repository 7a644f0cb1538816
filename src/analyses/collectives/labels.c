/* What each series is called. */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"

/* Series of one file that measure the same are named by their variants, else by their runs. */
static void label_repeats(const Rows *repeats) {
    g_autoptr(GPtrArray) variants = rows_group(repeats, "variant");
    for (unsigned i = 0; i < variants->len; i++) {
        ROWS_FOREACH (CollectiveSeries, series, (Rows *)variants->pdata[i]) {
            if (variants->len > 1)
                series->label = text_join(series->label, series->variant);
            if (rows_length(variants->pdata[i]) > 1)
                series->label = intern_printf("%s, run %.0f", series->label, series->run);
        }
    }
}

static const char *name_of(const MeasuredSeries *series, bool with_stamp) {
    return text_join(series->name, with_stamp ? series->stamp : NULL);
}

/* Gives its name to each series that is `is_open`, unless another file has it in the same setup. */
static void take_names(const GPtrArray *measured, bool *is_open, bool with_stamps) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (const MeasuredSeries, series, measured) {
        const char *key = TEXT_KEY(series->summary.setup, name_of(series, with_stamps));
        if (g_hash_table_add(files, (gpointer)TEXT_KEY(key, series->path)))
            count_up(counts, (gpointer)key);
    }
    for (unsigned i = 0; i < measured->len; i++) {
        MeasuredSeries *series = measured->pdata[i];
        const char *name = name_of(series, with_stamps);
        if (is_open[i] && name && count_of(counts, TEXT_KEY(series->summary.setup, name)) == 1) {
            series->summary.label = name;
            is_open[i] = false;
        }
    }
}

void label_series(const GPtrArray *measured) {
    g_autoptr(Rows) all = rows_new(&collective_series_schema);
    g_autofree const char **labels = g_new(const char *, measured->len);
    g_autofree bool *is_open = g_new(bool, measured->len);
    bool has_folders = false;
    for (unsigned i = 0; i < measured->len; i++) {
        MeasuredSeries *series = measured->pdata[i];
        labels[i] = series->path;
        has_folders |= path_parent(labels[i]) != path_parent(labels[0]);
        rows_add(all, &series->summary);
    }
    paths_to_labels(labels, measured->len);
    for (unsigned i = 0; i < measured->len; i++) {
        MeasuredSeries *series = measured->pdata[i];
        series->summary.label = labels[i];
        /* The macros of a comparison with a reference are named after its files. */
        bool is_compared = series->is_reference || series->is_candidate;
        is_open[i] = !is_compared && series->path == series->summary.source &&
                     (has_folders || labels[i] == series->path);
        if (!is_compared)
            series->summary.label = label_with_commas(labels[i]);
    }
    take_names(measured, is_open, false);
    take_names(measured, is_open, true);
    g_autoptr(GPtrArray) repeats = rows_group(all, "source setup label");
    for (unsigned i = 0; i < repeats->len; i++)
        label_repeats(repeats->pdata[i]);
}
