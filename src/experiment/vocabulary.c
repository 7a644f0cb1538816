#include "experiment/vocabulary.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/text.h"
#include "experiment/pieces.h"
#include "table/header.h"

#include <string.h>

#define REFERENCE_WORDS "base|baseline|naive|old|before|reference|ref|original|orig|vanilla|stock"
#define OTHER_THAN_COUNT_WORDS                                                                     \
    "avg|mean|length|depth|freq|frequency|clock|time|util|leaf|tree|graph|mesh|visited|explored|"  \
    "expanded|queries"
#define SERIAL_WORDS "serial|seq|sequential"

/* The word that a key ends with says most: "kernel_provider" is a provider. */
static const char *last_word(const char *key) {
    const char *words = words_of(key), *last = header_last_word(words);
    if (last == words || !text_is_one_of(last, "name|id|type|kind|2|3|4"))
        return last;
    return header_last_word(intern_n(words, last - 1 - words));
}

static bool has_word(const char *text, const char *choices) {
    return text && header_has_word(words_of(alias_reveal(text)), choices);
}

int key_names_variant(const char *key) {
    static const char *const lists[] = {
        "version|build|config|configuration|branch|commit|mode|precision|dtype|hardware|device|"
        "machine|platform|cpu|gpu|arch|transport|api|server|cache|store|serializer|parser|"
        "compressor|"
        "broker|protocol|driver|technique|optimization|structure",
        "algorithm|algo|method|approach|scheme|library|lib|framework|engine|backend|solver|"
        "allocator|runtime|language|lang|strategy|policy|scheduler|database|db|codec|tool|provider|"
        "runner",
        "system|variant|impl|implementation|compiler|toolchain|command|baseline"};
    for (int i = G_N_ELEMENTS(lists); i > 0; i--)
        if (text_is_one_of(last_word(key), lists[i - 1]))
            return i;
    return 0;
}

bool key_may_number_variants(const char *key) {
    return text_is_one_of(last_word(key), "version|build|config|configuration|commit|precision");
}

bool key_names_work(const char *key) {
    return has_word(key, "operation|workload|dataset|category|shape") ||
           text_is_one_of(words_of(key), "name|id|kernel name") ||
           text_is_one_of(last_word(key),
                          "query|benchmark|bench|test|case|op|task|input|data|model|problem|shape|"
                          "matrix|graph|mesh|image|trace|instance|scenario|experiment|suite|phase|"
                          "stage|step|layer|metric|group|category|size|description|distribution|"
                          "pattern|endpoint|route|app|application|program|collective|direction|"
                          "sheet|section|component|components|module|phases|operations|rw|prompt|"
                          "question|path|url");
}

bool key_names_version(const char *key) {
    return key &&
           text_is_one_of_any_case(key, "v|ver|version|release|sprint|gcc|clang|llvm|cuda|py|"
                                        "python|jdk|java|go|rust|fp|bf|int|q|O|a|h|rtx|mi");
}

bool key_names_repeat(const char *key) {
    return text_is_one_of(last_word(key), "run|rep|repeat|repetition|trial|iter|iteration|round|"
                                          "attempt|sample|seed|try");
}

bool key_names_member(const char *key) {
    return g_str_has_suffix(words_of(key), " id") ||
           text_is_one_of(words_of(key),
                          "rank|machine|host|device|socket|disk|part|shard|test|case|"
                          "query|fig|figure|table|exp|experiment|task|step|config");
}

const char *key_resource(const char *key) {
    static const char *const resources[][2] = {
        {"threads", "threads|thread|nthreads|thr|nt"},
        {"nodes", "nodes|node|nnodes"},
        {"ranks", "ranks|nranks"},
        {"processes", "processes|process|procs|proc|nprocs|nproc|np|processors|ntasks"},
        {"cores", "cores|core|ncores|cpus|ncpus"},
        {"GPUs", "gpus|ngpus|ngpu"},
        {"devices", "devices|tp"},
        {"workers", "workers|worker|nworkers|jobs"},
        {"consumers", "consumers"},
    };
    if (has_word(key, "per|id"))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(resources); i++)
        if (has_word(key, resources[i][1]) && !has_word(key, OTHER_THAN_COUNT_WORDS))
            return resources[i][0];
    if (text_is_one_of(words_of(key), "tensor parallel|tensor parallel size"))
        return "GPUs";
    if (!has_word(key, "n|num|number|count"))
        return NULL;
    if (has_word(key, "gpu"))
        return "GPUs";
    return has_word(key, "device|hardware|accelerators|chips") ? "devices" : NULL;
}

bool key_names_load(const char *key) {
    return has_word(key, "clients|connections|concurrency|conns|users|vus|prompts|qps|rps|offered|"
                         "iodepth|batch") ||
           text_is_one_of(words_of(key), "rate|request rate|load|arrival rate");
}

bool key_is_common_word(const char *key) {
    return key_resource(key) || key_names_load(key) || key_names_repeat(key) ||
           text_is_one_of_any_case(key, "n|k|size|scale|level");
}

bool value_names_reference(const char *value) {
    return has_word(value, REFERENCE_WORDS "|" SERIAL_WORDS);
}

bool value_names_weak_scaling(const char *value) {
    const char *words = words_of(alias_reveal(value));
    const char *weak = g_strrstr(words, "weak"), *strong = g_strrstr(words, "strong");
    return has_word(value, "weak|weakscaling") && (!strong || weak > strong);
}

bool value_names_variant(const char *value) {
    return has_word(value, REFERENCE_WORDS
                    "|" SERIAL_WORDS "|ours|mine|proposed|new|after|head|optimized|optimised|"
                    "patched|parallel|gcc|clang|icc|msvc|cpu|gpu|npu|cuda|"
                    "omp|openmp|simd|avx|std|boost|numpy|torch|pytorch|grpc|"
                    "native|baremetal|rust|off|fortran|matlab|octave|julia|python|java|cpp|golang|"
                    "tiled|blocked|vectorized|unrolled|fused|blas|cublas|mkl");
}

bool value_names_work(const char *value) {
    const char *words = words_of(alias_reveal(value));
    return has_word(
               value,
               "read|write|get|put|set|insert|delete|remove|update|lookup|find|search|scan|load|"
               "store|create|copy|add|mul|send|recv|encode|decode|encrypt|decrypt|compress|"
               "decompress|marshal|unmarshal|serialize|deserialize|parse|forward|backward|"
               "prefill|train|training|inference|eval|build|discovery|execution|gather|allgather|"
               "allreduce|alltoall|reduce|scatter|bcast|broadcast|small|medium|large|tiny|big|"
               "huge|short|long|strong|weak|online|offline|warm|warmed|cold|up|down|random|"
               "sorted|reversed|uniform|zipf|sparse|dense|average|total|summary|raw|randread|"
               "randwrite|randrw|push|pop|erase|clear|iterate|iteration|contains|append|select|"
               "query|join|filter|open|close|init|construct|alloc|free|sub|div|sign|verify|"
               "enqueue|dequeue|hit|miss|empty|full|best|worst|ascending|descending|input|output|"
               "readonly|readwrite|compression|decompression|encoding|decoding|encryption|"
               "decryption|serialization|deserialization") ||
           g_regex_match_simple("(^| )(int|float|double|string)($| \\D)", words, 0, 0) ||
           g_regex_match_simple("(^| )\\d+ (b|k|m|kb|mb|gb|kib|mib|gib|x \\d+)( |$)", words, 0, 0);
}
