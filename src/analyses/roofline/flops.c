/* Finds the flops of measurement logs' points: from modules, else formulas, else tables. */
#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/kernels.h"
#include "table/format.h"
#include "table/formula_values.h"

enum { MOST_CONSTANTS = 100 };

typedef struct {
    const Computation *computation;
    TypedTable *names;    /* one row, with n_p, n_obs and the constants */
    GHashTable *formulas; /* Formula by its text */
    GHashTable *counts;   /* FlopCount by count_key */
} FlopSources;

/* What went wrong with one variant's sizes; each is reported once. */
typedef struct {
    bool formula_failed, disagreed;
} Warned;

/* Parses each formula, and keeps it in `sources` if that is given, whose names it may then use. */
static const char *parse_formulas(const Value *formulas, const FlopSources *sources) {
    json_object_object_foreach (formulas, variant, given) {
        g_auto(ShapeLog) log = {.error = "it must be text"};
        const char *text = value_text(given);
        g_autoptr(Formula) formula = text ? formula_parse(text, NULL, &log.error) : NULL;
        if (formula && sources) {
            formula_number(formula, sources->names, NULL, NULL, &log);
            g_hash_table_insert(sources->formulas, (gpointer)intern(text),
                                g_steal_pointer(&formula));
        }
        if (log.error && !log.gap_cause) /* arithmetic that fails here may not at a real size */
            return intern_printf("in the formula of %s, %s", variant, log.error);
    }
    return NULL;
}

const char *roofline_check_formulas(const Value *formulas) {
    return parse_formulas(formulas, NULL);
}

const char *roofline_check_constants(const Value *constants) {
    if (json_object_object_length(constants) > MOST_CONSTANTS)
        return intern_printf("takes at most %d names", MOST_CONSTANTS);
    json_object_object_foreach (constants, name, value) {
        if (text_is_one_of(name, "n_p|n_obs"))
            return "n_p is each block's N_P, and n_obs is the setting roofline.n_obs";
        if (!has_value(value_number(value)))
            return intern_printf("%s must be a number", name);
    }
    return NULL;
}

static void add_name(TypedTable *names, const char *name, double value) {
    Column about = {.id = intern(name), .type = COLUMN_NUMBER};
    typed_set_number(typed_table_put(names, typed_column_new(about, 1)), 0, value);
}

static TypedTable *names_of(const Settings *settings) {
    TypedTable *names = typed_table_new("roofline.constants", 1);
    add_name(names, "n_p", 1);
    add_name(names, "n_obs", setting_number(settings, "roofline.n_obs"));
    const Value *constants = setting_value(settings, "roofline.constants");
    if (constants) {
        json_object_object_foreach (constants, name, value)
            add_name(names, name, value_number(value));
    }
    return names;
}

/* Names can be checked only once every setting is known. */
static bool check_names(const FlopSources *sources) {
    const Computation *computation = sources->computation;
    const Value *formulas = setting_value(computation->settings, "roofline.flops");
    const char *problem = formulas ? parse_formulas(formulas, sources) : NULL;
    if (problem)
        diag_usage(computation->diagnostics, "bad-value",
                   setting_place(computation->settings, "roofline.flops"), "roofline.flops: %s",
                   problem)
            ->hint = "roofline.constants adds names";
    return !problem;
}

static const char *count_key(const char *variant, const char *arch, double n, bool from_module) {
    return TEXT_KEY(variant, arch, number_key(n), from_module ? "module" : NULL);
}

static void index_counts(const FlopSources *sources) {
    g_autoptr(Rows) counts = rows_in(sources->computation->records, &flop_counts_schema);
    ROWS_FOREACH (FlopCount, count, counts) {
        const char *key = count_key(count->variant, count->arch, count->n, count->from_module == 1);
        const FlopCount *first = g_hash_table_lookup(sources->counts, key);
        if (!first)
            g_hash_table_insert(sources->counts, (gpointer)key, count);
        else if (first->flops != count->flops)
            diag_warn(sources->computation->diagnostics, "flops-disagree", count->place,
                      "%s at n = %s has %s flops here, but %s at %s, which is used", count->variant,
                      format_integer(count->n), number_text(count->flops),
                      number_text(first->flops), place_text(first->place));
    }
}

static double look_up(const FlopSources *sources, const RooflinePoint *point, bool from_module) {
    const char *own = count_key(point->variant, point->arch, point->n, from_module);
    const char *general = count_key(point->variant, NULL, point->n, from_module);
    const FlopCount *count = g_hash_table_lookup(sources->counts, own);
    count = count ? count : g_hash_table_lookup(sources->counts, general);
    return count ? count->flops : NAN;
}

static const char *formula_of(const Settings *settings, const RooflinePoint *point) {
    const Value *formulas = setting_value(settings, "roofline.flops");
    const char *own =
        point->arch ? value_get_text(formulas, intern_printf("%s/%s", point->arch, point->variant))
                    : NULL;
    return own ? own : value_get_text(formulas, point->variant);
}

static double evaluate(const FlopSources *sources, const RooflinePoint *point, Warned *warned) {
    const Settings *settings = sources->computation->settings;
    const char *formula = formula_of(settings, point);
    if (!formula)
        return NAN;
    typed_set_number(typed_table_find(sources->names, "n_p"), 0, point->n);
    g_auto(ShapeLog) log = {0};
    double flops = formula_number(g_hash_table_lookup(sources->formulas, intern(formula)),
                                  sources->names, NULL, NULL, &log);
    if (flops >= 0)
        return flops;
    if (!warned->formula_failed)
        diag_warn(sources->computation->diagnostics, "formula-failed",
                  setting_place(settings, "roofline.flops"), "the formula of %s fails at %s",
                  roofline_describe(point, point->variant),
                  log.error ? log.error
                            : intern_printf("its result, %s, which is no count of flops",
                                            number_text(flops)));
    warned->formula_failed = true;
    return NAN;
}

static double flops_per_iteration(const FlopSources *sources, const RooflinePoint *point,
                                  Warned *warned) {
    static const char *const origins[] = {"module", "formula", "table"};
    const double counts[] = {look_up(sources, point, true), evaluate(sources, point, warned),
                             look_up(sources, point, false)};
    size_t used = 0;
    while (used + 1 < G_N_ELEMENTS(counts) && !has_value(counts[used]))
        used++;
    for (size_t i = used + 1; i < G_N_ELEMENTS(counts) && !warned->disagreed; i++) {
        warned->disagreed = fabs(counts[i] - counts[used]) > 1e-9 * counts[used];
        if (warned->disagreed)
            diag_warn(sources->computation->diagnostics, "flops-disagree", NOWHERE,
                      "%s has %s flops by its %s, which is used, but %s by its %s",
                      roofline_describe(point, point->variant), number_text(counts[used]),
                      origins[used], number_text(counts[i]), origins[i]);
    }
    return counts[used];
}

static const char *counting_hint(const Dataset *records, const char *variant) {
    g_autoptr(Rows) modules = rows_in(records, &flop_modules_schema);
    const FlopModule *module = rows_at(rows_keep_text(modules, "variant", variant), 0);
    if (module)
        return intern_printf("%s can count them: if you trust it, give --run-flopcounts the folder "
                             "that holds ARCH/%s.py",
                             module->path, variant);
    return intern_printf("set roofline.flops.%s to a formula, add a CSV with the columns variant, "
                         "n and flops, or use --run-flopcounts DIR",
                         variant);
}

static void count_variant(const FlopSources *sources, const Rows *points) {
    const RooflinePoint *first = rows_at(points, 0);
    g_autoptr(GPtrArray) uncounted = g_ptr_array_new();
    Warned warned = {0};
    ROWS_FOREACH (RooflinePoint, point, points) {
        double flops = flops_per_iteration(sources, point, &warned);
        point->flops = flops * point->n_iter;
        point->intensity = ratio(flops, point->bytes_per_iter);
        if (!has_value(flops))
            g_ptr_array_add(uncounted, (gpointer)number_text(point->n));
    }
    if (!uncounted->len || warned.formula_failed)
        return;
    const char *subject =
        first->arch ? intern_printf("%s on %s", first->variant, first->arch) : first->variant;
    const char *sizes = "";
    if (uncounted->len < rows_length(points))
        sizes = intern_printf(" for n = %s", text_list(uncounted, 4));
    diag_warn(sources->computation->diagnostics, "no-flops", NOWHERE,
              "%s has no flop count%s, so only its cycles and speed-ups are given", subject, sizes)
        ->hint = counting_hint(sources->computation->records, first->variant);
}

void roofline_count_flops(const Computation *computation, const Rows *points) {
    g_autoptr(TypedTable) names = names_of(computation->settings);
    g_autoptr(GHashTable) formulas =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)formula_free);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    FlopSources sources = {
        .computation = computation, .names = names, .formulas = formulas, .counts = counts};
    if (!check_names(&sources))
        return;
    index_counts(&sources);
    g_autoptr(Rows) logged = rows_keep_text(rows_copy(points), "source", NULL);
    g_autoptr(GPtrArray) variants = rows_group(logged, "arch variant");
    for (unsigned i = 0; i < variants->len; i++)
        count_variant(&sources, variants->pdata[i]);
}
