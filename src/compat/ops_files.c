#include "compat/ops_files.h"

#include "analyses/ops/names.h"
#include "analyses/ops/ops.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "compat/files.h"
#include "table/csv_text.h"

#include <string.h>

enum { NAME_WIDTH = 20, LONGEST_NAME = 120 };

static void clear_profile(gpointer profile) {
    sequence_clear(&((ClassicProfile *)profile)->sequence);
}

GArray *classic_profiles(const Dataset *results) {
    g_autoptr(Rows) summaries = rows_keep_present(rows_in(results, &op_summary_schema), "source");
    g_autoptr(Rows) all = rows_keep_present(rows_in(results, &op_times_schema), "source");
    g_autoptr(GPtrArray) groups = rows_group(all, "source");
    g_autoptr(GHashTable) times = groups_by_text(groups, "source");
    g_autoptr(GPtrArray) sources = rows_distinct(summaries, "source");
    g_autoptr(GHashTable) labels = paths_labelled(sources);
    GArray *profiles = array_new(ClassicProfile);
    g_array_set_clear_func(profiles, clear_profile);
    ROWS_FOREACH (const OpSummary, summary, summaries) {
        const Rows *ops = g_hash_table_lookup(times, summary->source);
        if (ops)
            array_push(profiles,
                       &(ClassicProfile){.summary = summary,
                                         .label = g_hash_table_lookup(labels, summary->source),
                                         .sequence = sequence_of(summary, ops)});
    }
    return profiles;
}

static void write_fixed(GString *out, double value, int width, int decimals) {
    if (has_value(value))
        g_string_append_printf(out, "%*.*f", width, decimals, value);
    else
        g_string_append_printf(out, "%*s", width, "-");
}

/* The script's rule suits Tenstorrent's names; it would cut C++ kernels' at random. */
static const char *classic_name(const OpSummary *summary, const char *whole) {
    if (!text_equal(summary->profiler, "Tenstorrent"))
        return op_short_name(whole);
    const char *colons = g_strrstr(whole, "::"), *name = colons ? colons + strlen("::") : whole;
    return intern_n(name, strcspn(name, ")"));
}

static void write_op(const OpSummary *summary, const OpTime *op, bool each_device, GString *out) {
    const char *name = text_printable(text_shorten(classic_name(summary, op->op), LONGEST_NAME));
    g_string_append_printf(out, "%s%*s ", name, (int)MAX(0, NAME_WIDTH - g_utf8_strlen(name, -1)),
                           "");
    write_fixed(out, op->time_us, 6, 0);
    g_string_append(out, each_device ? " <-" : " ± ");
    if (each_device && op->device_us) {
        for (size_t i = 0; i < op->device_us->count; i++)
            write_fixed(g_string_append(out, i ? " | " : ""), op->device_us->values[i], 5, 0);
    } else {
        write_fixed(out, each_device ? op->time_us : op->max_us - op->min_us, 5, 0);
    }
    g_string_append_c(out, '\n');
}

void classic_write_ops(const ClassicProfile *profile, bool each_device, GString *out) {
    g_string_append_printf(out, "%-*s Time (us)\n", NAME_WIDTH, "Op");
    const char *left_out = NULL;
    ROWS_FOREACH (const OpTime, op, profile->sequence.ops) {
        if (op->left_out && !text_equal(op->left_out, left_out))
            g_string_append_printf(
                out, "The following ops from the %s of the run are not included below:\n",
                text_equal(op->left_out, SKIPPED_FIRST) ? "start" : "end");
        else if (left_out && !op->left_out)
            g_string_append(out, "The following ops are included below:\n");
        left_out = op->left_out;
        write_op(profile->summary, op, each_device, out);
    }
}

static void write_rate(const OpSummary *summary, double tokens_per_s, double time_us,
                       GString *out) {
    bool is_prefill = has_value(summary->seqlen);
    write_fixed(g_string_append(out, is_prefill ? "/s: " : "/s/user: "), tokens_per_s, 0, 2);
    write_fixed(g_string_append(out, " ("), time_us, 0, 1);
    g_string_append(out, " us latency");
    if (is_prefill)
        write_fixed(g_string_append(out, ", "), ratio(1e6, time_us), 0, 2);
    g_string_append(out, is_prefill ? " seq/s)\n" : ")\n");
}

void classic_write_rates(const OpSummary *summary, GString *out) {
    if (has_value(summary->tokens_per_s))
        write_rate(summary, summary->tokens_per_s, op_summary_time(summary),
                   g_string_append(out, "Tokens"));
    if (!has_value(summary->full_model_tokens_per_s))
        return;
    g_string_append_printf(out, "Estimated full model (%.0f * above + skipped ops) tokens",
                           summary->layers);
    write_rate(summary, summary->full_model_tokens_per_s, summary->full_model_us, out);
}

void classic_write_csv(const ClassicProfile *profile, TextOutput *output) {
    GString *out = output->text;
    g_string_append(out, "Op,Time (us)\n");
    ROWS_FOREACH (const OpTime, op, profile->sequence.ops) {
        char number[NUMBER_TEXT_SIZE];
        if (op->included != 1)
            continue;
        csv_append_text(out, op->op);
        g_string_append_c(out, ',');
        g_string_append(out, has_value(op->time_us) ? number_write(op->time_us, number) : "");
        g_string_append_c(out, '\n');
        text_output_drain(output);
    }
}

static void write_csv(const void *profile, TextOutput *output) {
    classic_write_csv(profile, output);
}

static void free_profile(gpointer profile) {
    clear_profile(profile);
    g_free(profile);
}

void ops_export(const Dataset *results, const Settings *settings, Bundle *files) {
    g_autoptr(GArray) profiles = classic_profiles(results);
    g_array_set_clear_func(profiles, NULL); /* the files take them over */
    ARRAY_FOREACH (const ClassicProfile, profile, profiles)
        bundle_add_by(files, intern_printf("ops_%s.csv", text_file_name(profile->label)), write_csv,
                      g_memdup2(profile, sizeof *profile), free_profile);
}
