/* overhead.baselines: a list of entries like the CSV's rows, or a map by model and then threads.
 * Each function returns what is wrong, or NULL. */
#include "analyses/overhead/overhead.h"

#include "base/intern.h"
#include "base/number.h"

static const char *add_speeds(UntracedSpeeds blank, Phase phase, Value *given, GArray *speeds) {
    size_t count = value_is_list(given) ? value_length(given) : given != NULL;
    for (size_t i = 0; i < count; i++) {
        blank.tok_s[phase] = value_number(value_is_list(given) ? value_at(given, i) : given);
        if (!is_token_speed(blank.tok_s[phase]))
            return intern_printf("%s_speed of %s must be a number above 0, or a list of them",
                                 phase_name(phase), blank.model);
        array_push(speeds, &blank);
    }
    return NULL;
}

static const char *add_entry(const char *model, double threads, const Value *entry,
                             const char *keys, GArray *speeds) {
    UntracedSpeeds blank = {.model = model_name(model), .threads = threads, .tok_s = {NAN, NAN}};
    if (!value_is_map(entry) || !blank.model || !is_thread_count(threads))
        return "each baseline needs a model, a whole number of threads and its speeds";
    const char *problem = option_check_keys(entry, keys);
    unsigned before = speeds->len;
    for (Phase phase = 0; phase < PHASE_COUNT && !problem; phase++)
        problem = add_speeds(blank, phase, value_get(entry, phase_column(phase, "speed")), speeds);
    if (!problem && speeds->len == before)
        return intern_printf("%s needs a prefill_speed or a decode_speed", blank.model);
    return problem;
}

static const char *add_model(const char *model, const Value *by_threads, GArray *speeds) {
    if (!value_is_map(by_threads))
        return intern_printf("%s must map thread counts to speeds", model);
    json_object_object_foreach (by_threads, threads, entry) {
        const char *problem =
            add_entry(model, number_parse(threads), entry, "prefill_speed|decode_speed", speeds);
        if (problem)
            return problem;
    }
    return NULL;
}

const char *overhead_parse_baselines(const Value *setting, GArray *speeds) {
    const char *problem = NULL;
    if (value_is_map(setting)) {
        json_object_object_foreach (setting, model, by_threads)
            if (!problem)
                problem = add_model(intern(model), by_threads, speeds);
    } else if (setting && !value_is_list(setting)) {
        return "must be a list of baselines; to use a CSV file, name it as a PATH";
    }
    for (size_t i = 0; i < value_length(setting) && !problem; i++) {
        const Value *entry = value_at(setting, i);
        problem = add_entry(value_get_text(entry, "model"), value_get_number(entry, "threads"),
                            entry, "model|threads|prefill_speed|decode_speed", speeds);
    }
    return problem;
}
