#include "records/overhead.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>

#define FOLDER_COLUMN(Row)                                                                         \
    { "folder", offsetof(Row, folder.key), COLUMN_TEXT, ROLE_KEY, "Folder" }

static const Column config_columns[] = {FOLDER_COLUMN(RunConfig), {0}};
const Schema run_configs_schema = {"run_configs", "Run configurations", "a run", sizeof(RunConfig),
                                   config_columns};

static const Column speed_columns[] = {FOLDER_COLUMN(RunSpeeds), {0}};
const Schema run_speeds_schema = {"run_speeds", "Run speeds", "a run", sizeof(RunSpeeds),
                                  speed_columns};

static const Column program_columns[] = {
    FOLDER_COLUMN(BpfProgram),
    KEY_TEXT(BpfProgram, name, "Program"),
    KEY_INTEGER(BpfProgram, id, "Id"),
    KEY_INTEGER(BpfProgram, loaded_at, "Loaded at"),
    MEASURE(BpfProgram, time_ns, "Time", "ns"),
    COUNT(BpfProgram, calls, "Calls"),
    {0},
};
const Schema bpf_programs_schema = {"bpf_programs", "BPF programs", "a program after a run",
                                    sizeof(BpfProgram), program_columns};

static const Column untraced_columns[] = {
    KEY_TEXT(UntracedSpeeds, model, "Model"),
    KEY_INTEGER(UntracedSpeeds, threads, "Threads"),
    {0},
};
const Schema untraced_speeds_schema = {"untraced_speeds", "Untraced speeds", "a measurement",
                                       sizeof(UntracedSpeeds), untraced_columns};

/* The bounds keep every ratio of two speeds, and its square, finite. */
bool is_token_speed(double tok_s) {
    return tok_s >= 1e-9 && tok_s <= 1e12;
}

bool is_thread_count(double threads) {
    return threads >= 1 && threads <= 1e6 && threads == floor(threads);
}

const char *model_name(const char *text) {
    if (!text || !*text)
        return NULL;
    return *text == '/' ? path_part(text, 0) : text;
}
