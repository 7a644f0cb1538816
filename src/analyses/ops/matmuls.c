/* How near each matmul comes to its chip's peaks. */
#include "analyses/ops/profile.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

#define CLOCK_TOLERANCE 0.02

static const char *const fidelities[FIDELITIES] = {"LoFi", "HiFi2", "HiFi3", "HiFi4"};

static const Chip chips[] = {
    {"Wormhole", 1.0, 288, 12, {262.0 / 72, 148.0 / 72, 74.0 / 54, 74.0 / 72}},
    {"Blackhole", 1.35, 512, 8, {5.5296, 2.7648, 1.8432, 1.3824}},
};

double matmul_least_dram_peak(const Settings *settings, const OpSummary *summary,
                              const OpMatmul *matmul) {
    enum { P150_GB_S = 512, P100_GB_S = 448 };
    bool is_assumed = text_equal(summary->chip, "Blackhole") &&
                      matmul->peak_dram_gb_s == P150_GB_S &&
                      !has_value(setting_number(settings, "ops.dram_gb_s"));
    return is_assumed ? P100_GB_S : matmul->peak_dram_gb_s;
}

static Chip known_chip(const OpProfile *profile) {
    const char *name = setting_text(profile->computation->settings, "ops.chip");
    name = text_equal(name, "auto") ? profile->capture->chip : name;
    for (size_t i = 0; i < G_N_ELEMENTS(chips); i++)
        if (name ? strcasestr(name, chips[i].name) != NULL
                 : fabs(profile->capture->ticks_per_ns - chips[i].clock_ghz) < CLOCK_TOLERANCE)
            return chips[i];
    return (Chip){.name = name,
                  .clock_ghz = NAN,
                  .dram_gb_s = NAN,
                  .dram_sharded_cores = NAN,
                  .core_tflop_s = {NAN, NAN, NAN, NAN}};
}

static double configured_or(double configured, double usual) {
    return has_value(configured) ? configured : usual;
}

static Chip configured_chip(const OpProfile *profile) {
    const Settings *settings = profile->computation->settings;
    const Value *peaks = setting_value(settings, "ops.core_tflop_s");
    Chip chip = known_chip(profile);
    chip.dram_gb_s = configured_or(setting_number(settings, "ops.dram_gb_s"), chip.dram_gb_s);
    for (int i = 0; i < FIDELITIES; i++)
        chip.core_tflop_s[i] =
            configured_or(value_get_number(peaks, fidelities[i]), chip.core_tflop_s[i]);
    return chip;
}

static double core_peak(const Chip *chip, const char *fidelity) {
    for (int i = 0; fidelity && i < FIDELITIES; i++)
        if (g_ascii_strcasecmp(fidelity, fidelities[i]) == 0)
            return chip->core_tflop_s[i];
    return NAN;
}

const char *matmul_shape(const MatmulWork *work) {
    const char *shape =
        intern_printf("%ld × %ld × %ld", lround(work->m), lround(work->k), lround(work->n));
    return work->batch > 1 ? intern_printf("%.0f × (%s)", work->batch, shape) : shape;
}

static double highest_pct(const OpMatmul *matmul) {
    return fmax(matmul->flops_pct, matmul->dram_pct);
}

/* NULL where the peaks are unknown, or cannot be right. */
static const char *bound_of(const OpMatmul *matmul) {
    if (highest_pct(matmul) > 100)
        return NULL;
    bool by_compute = matmul->flops_pct >= BOUND_PCT, by_memory = matmul->dram_pct >= BOUND_PCT;
    if (by_compute && by_memory)
        return "both";
    if (by_compute || by_memory)
        return by_compute ? "compute" : "memory";
    bool knows_both =
        has_value(matmul->flops_pct) && (has_value(matmul->dram_pct) || matmul->dram_bytes == 0);
    return knows_both ? "neither" : NULL;
}

/* Sets the rates from the work, the calls and their time. */
static void set_rates(OpMatmul *matmul) {
    double call_ns = 1e3 * matmul->kernel_us / matmul->count;
    matmul->intensity = ratio(matmul->flops, matmul->dram_bytes);
    matmul->tflop_s = ratio(matmul->flops, call_ns) / 1e3;
    matmul->flops_pct = 100 * ratio(matmul->tflop_s, matmul->peak_tflop_s);
    matmul->dram_gb_s = matmul->dram_bytes > 0 ? ratio(matmul->dram_bytes, call_ns) : NAN;
    matmul->dram_pct = 100 * ratio(matmul->dram_gb_s, matmul->peak_dram_gb_s);
    matmul->bound = bound_of(matmul);
}

static double cores_used(const Chip *chip, const OpLaunch *launch) {
    if (launch->matmul.dram_sharded)
        return chip->dram_sharded_cores;
    return launch->cores ? (double)launch->cores : NAN;
}

/* The op's call on its slowest device; false unless it is a timed matmul. */
static bool measure(const OpProfile *profile, const Op *op, OpMatmul *matmul) {
    if (!profile->capture->in_lockstep)
        return false;
    const OpEvent *call = op_device_times(profile, op, true).slowest;
    if (!launch_is_matmul(call->launch) || !(call->kernel_ns > 0))
        return false;
    const MatmulWork *work = &call->launch->matmul;
    double cores = cores_used(&profile->chip, call->launch);
    *matmul = (OpMatmul){.source = profile->capture->source,
                         .shape = matmul_shape(work),
                         .fidelity = work->fidelity,
                         .cores = cores,
                         .flops = 2 * work->batch * work->m * work->k * work->n,
                         .dram_bytes = work->dram_bytes,
                         .count = 1,
                         .kernel_us = call->kernel_ns / 1e3,
                         .peak_tflop_s = cores * core_peak(&profile->chip, work->fidelity),
                         .peak_dram_gb_s = profile->chip.dram_gb_s};
    set_rates(matmul);
    return true;
}

void matmul_fill_rates(const OpProfile *profile, const Op *op, OpTime *row) {
    OpMatmul matmul;
    if (!measure(profile, op, &matmul))
        return;
    row->detail = matmul.shape;
    row->tflop_s = matmul.tflop_s;
    row->flops_pct = matmul.flops_pct;
    row->dram_gb_s = matmul.dram_gb_s;
    row->dram_pct = matmul.dram_pct;
    row->bound = matmul.bound;
}

static void add_kinds(const OpProfile *profile, const Table *calls) {
    g_autoptr(Rows) rows = rows_of(calls);
    g_autoptr(Table) kinds =
        rows_add_up(rows, "shape fidelity cores dram_bytes", "count kernel_us");
    TABLE_FOREACH (OpMatmul, kind, kinds) {
        set_rates(kind);
        kind->count = round(kind->count);
    }
    table_sort(kinds, "-kernel_us");
    dataset_append_table(profile->computation->results, kinds);
}

static void check_peaks(const OpProfile *profile, const Chip *chip, const Table *calls) {
    static const char *const hint = "set ops.chip, or ops.dram_gb_s and ops.core_tflop_s";
    Diagnostics *diagnostics = profile->computation->diagnostics;
    const OpMatmul *highest = NULL;
    double impossible = 0;
    TABLE_FOREACH (const OpMatmul, call, calls) {
        impossible += highest_pct(call) > 100;
        if (has_value(highest_pct(call)) && (!highest || highest_pct(call) > highest_pct(highest)))
            highest = call;
    }
    if (highest && impossible > 0)
        diag_warn(diagnostics, "op-peaks", profile_place(profile, 0),
                  "%s above the chip's peaks, so the peaks or the shapes are wrong: %s reaches %s "
                  "of the %s peak",
                  format_count(impossible, "matmul is", "matmuls are"), highest->shape,
                  format_quantity(highest_pct(highest), "%"),
                  highest_pct(highest) == highest->flops_pct ? "compute" : "DRAM")
            ->hint = hint;
    else if (table_length(calls) && !highest && !has_value(chip->clock_ghz))
        diag_note(diagnostics, "op-peaks", profile_place(profile, 0),
                  "the chip's peaks are not known, so matmuls have no utilisation")
            ->hint = hint;
}

void profile_add_matmuls(OpProfile *profile) {
    if (!profile->capture->in_lockstep)
        return;
    profile->chip = configured_chip(profile);
    profile->summary.chip = profile->chip.name;
    g_autoptr(Table) calls = table_new(&op_matmuls_schema);
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++) {
            OpMatmul call;
            if (!measure(profile, pass->ops->pdata[i], &call))
                continue;
            call.count = pass->weight;
            call.kernel_us *= pass->weight;
            table_append_copy(calls, &call);
        }
    }
    check_peaks(profile, &profile->chip, calls);
    add_kinds(profile, calls);
}
