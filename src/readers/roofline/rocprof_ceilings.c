/* rocprof-compute's (formerly Omniperf's) roofline.csv: a row of ceilings for each GPU. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/reader.h"
#include "records/kernels.h"
#include "records/pipes.h"
#include "stats/summary.h"

#include <string.h>

static const char *const required[] = {"device", "L2Bw", "FP32Flops", NULL};

static bool probe(Source *source) {
    return csv_probe(source, required);
}

/* "MFMABF16Flops" is the ceiling "BF16 MFMA", and "MFMA_FLOPs_F6F4" is "F6F4 MFMA". */
static const char *compute_name(const char *header) {
    g_autoptr(GString) name = g_string_new(header);
    if (!g_string_replace(name, "Flops", "", 1) && !g_string_replace(name, "_FLOPs_", "", 1))
        return NULL;
    if (!g_str_has_prefix(header, "MFMA") && !g_str_has_prefix(header, "WMMA"))
        return intern(name->str);
    const char *precision = name->str + strlen("MFMA");
    const char *usual = pipe_from_name(precision);
    return intern_printf("%s %.4s", usual ? usual : precision, header);
}

/* False for the bounds of a ceiling, and for integer operations. */
static bool describe_column(const char *header, MachineCeiling *ceiling) {
    if (g_str_has_suffix(header, "Low") || g_str_has_suffix(header, "High"))
        return false;
    if (g_str_has_suffix(header, "Bw")) {
        ceiling->kind = "memory";
        ceiling->name = intern_n(header, strlen(header) - strlen("Bw"));
        return true;
    }
    ceiling->kind = "compute";
    ceiling->name = compute_name(header);
    ceiling->pipe = pipe_from_name(ceiling->name);
    if (text_equal(ceiling->pipe, TENSOR_PIPE)) /* of a precision that has no usual name */
        ceiling->pipe =
            intern_printf("%.*s " TENSOR_PIPE, (int)strcspn(ceiling->name, " "), ceiling->name);
    return ceiling->name != NULL;
}

/* The median over the GPUs. Returns whether they differ by more than a tenth. */
static bool add_ceiling(MachineCeiling *ceiling, const GArray *values, Dataset *records) {
    if (!values->len)
        return false;
    Summary summary = stats_summarise(doubles(values), values->len);
    ceiling->value = stats_median(doubles(values), values->len);
    dataset_append_copy(records, &machine_ceilings_schema, ceiling);
    return summary.max > 1.1 * summary.min;
}

static void read_ceilings(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, required);
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int i = 0; i < csv_column_count(csv); i++)
        g_ptr_array_add(columns, array_new(double));
    while (csv_next(csv)) {
        for (int i = 0; i < csv_column_count(csv); i++) {
            double value = csv_number(csv, i);
            if (value > 0) /* a ceiling that was not measured is 0 or missing */
                array_push(columns->pdata[i], &value);
        }
    }
    g_autoptr(GPtrArray) uneven = g_ptr_array_new();
    for (int i = 0; i < csv_column_count(csv); i++) {
        MachineCeiling ceiling = {
            .path = source->path, .measured = 1, .tool = TOOL_ROCPROF, .processor = PROCESSOR_AMD};
        if (describe_column(csv_header(csv, i), &ceiling) &&
            add_ceiling(&ceiling, columns->pdata[i], records))
            g_ptr_array_add(uneven, (gpointer)ceiling.name);
    }
    if (uneven->len)
        diag_warn(source->diagnostics, "uneven-devices", (Place){source->path, 0},
                  "the GPUs differ by more than 10%% in %s; the median is used",
                  text_list(uneven, 4))
            ->hint = "keep only the row of the GPU that ran the kernels";
}

const Reader rocprof_ceilings_reader = {
    .name = "rocprof-compute",
    .description = "Ceilings from rocprof-compute or Omniperf",
    .command =
        "rocprof-compute profile --name NAME --roof-only -- COMMAND, which writes roofline.csv",
    .probe = probe,
    .read = read_ceilings,
};
