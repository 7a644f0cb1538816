#include "records/pipes.h"

#include "base/intern.h"
#include "base/text.h"

static const struct {
    const char *precision, *spellings;
} precisions[] = {
    {"FP64", "fp64|f64|float64|dp|double"},
    {"FP32", "fp32|f32|float32|sp|single|float"},
    {"FP16", "fp16|f16|float16|hp|half"},
    {"BF16", "bf16|bfloat16"},
    {"TF32", "tf32"},
    {"FP8", "fp8|f8|float8"},
    {"FP6", "fp6|f6"},
    {"FP4", "fp4|f4"},
};

static const char *precision_of_word(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(precisions); i++)
        if (text_is_one_of_any_case(word, precisions[i].spellings))
            return precisions[i].precision;
    return NULL;
}

const char *pipe_from_name(const char *name) {
    g_auto(GStrv) words = g_strsplit_set(name ? name : "", " _-/,.:()[]", -1);
    const char *precision = NULL;
    bool has_several = false, is_tensor = false;
    for (char **word = words; *word; word++) {
        const char *stated = precision_of_word(*word);
        has_several |= stated && precision && stated != precision;
        if (stated)
            precision = stated;
        is_tensor |= text_is_one_of_any_case(*word, "tensor|tensorcore|tc|tf32|mfma|wmma|amx");
    }
    if (has_several)
        precision = NULL;
    if (!is_tensor)
        return intern(precision);
    return precision ? intern_printf("%s " TENSOR_PIPE, precision) : intern(TENSOR_PIPE);
}

bool pipe_is_tensor(const char *pipe) {
    return pipe && g_str_has_suffix(pipe, TENSOR_PIPE);
}
