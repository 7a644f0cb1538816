/* results_<arch>.csv, in the layout of the script that this analysis replaces. */
#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
#include "compat/files.h"
#include "table/csv_text.h"

static void append_fixed(GString *out, double value, int decimals) {
    g_string_append_c(out, ',');
    if (isfinite(value))
        g_string_append_printf(out, "%.*f", decimals, value);
}

static void append_count(GString *out, double value) {
    if (has_value(value) && value != floor(value))
        g_string_append_printf(out, ",%s", number_text(value));
    else
        append_fixed(out, value, 0);
}

/* As Python prints a float: "12928.0". */
static void append_float(GString *out, double value) {
    if (has_value(value) && value != floor(value))
        append_count(out, value);
    else
        append_fixed(out, value, 1);
}

/* The script sorts names by code point, so "v10" precedes "v2". */
static int compare_variants(gconstpointer a, gconstpointer b) {
    return g_strcmp0((*(const RooflinePoint *const *)a)->variant,
                     (*(const RooflinePoint *const *)b)->variant);
}

static void write_results(Rows *points, GString *out) {
    g_ptr_array_sort(rows_sort(points, "n")->items, compare_variants);
    g_string_append(out, "variant,n,n_iter,W,Q_per_iter,I,cycles,flops_per_cycle\n");
    ROWS_FOREACH (const RooflinePoint, point, points) {
        csv_append_text(out, point->variant ? point->variant : "");
        append_count(out, point->n);
        append_count(out, point->n_iter);
        append_count(out, point->flops);
        append_float(out, point->bytes_per_iter);
        append_fixed(out, point->intensity, 2);
        append_fixed(out, point->cycles, 1);
        append_fixed(out, point->flops_per_cycle, 3);
        g_string_append_c(out, '\n');
    }
}

void roofline_export(const Dataset *results, const Settings *settings, Bundle *files) {
    g_autoptr(Rows) logged = rows_keep_present(rows_in(results, &roofline_points_schema), "n_iter");
    g_autoptr(GPtrArray) archs = rows_group(logged, "arch");
    for (unsigned i = 0; i < archs->len; i++) {
        const char *arch = ((const RooflinePoint *)rows_at(archs->pdata[i], 0))->arch;
        const char *name =
            arch ? intern_printf("results_%s.csv", text_file_name(arch)) : "results.csv";
        write_results(archs->pdata[i], bundle_add(files, name));
    }
}
