/* Masking, dates, and the series of past runs. */
#include "records/benchmarks.h"
#include "base/number.h"
#include "input/dates.h"
#include "input/options.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/past_runs.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define JANUARY_2 1704153600.0 /* of 2024 */

static void assert_rewrites(const char *(*mask)(const char *), const char *const (*pairs)[2]) {
    for (; (*pairs)[0]; pairs++) {
        const char *wanted = (*pairs)[1] ? (*pairs)[1] : (*pairs)[0], *got = mask((*pairs)[0]);
        g_assert_cmpstr(got, ==, wanted);
    }
}

static void secrets_are_masked(void) {
    static const char *const pairs[][2] = {
        {"tool --token abc run", "tool --token *** run"},
        {"tool --api-key=abc --password 'a b' x", "tool --api-key=*** --password *** x"},
        {"sh -c 'tool --token abc' x", "sh -c 'tool --token ***' x"},
        {"HF_TOKEN=abc PGPASSWORD=\"a b\" tool", "HF_TOKEN=*** PGPASSWORD=*** tool"},
        {"AWS_SECRET_ACCESS_KEY=a/b+c tool", "AWS_SECRET_ACCESS_KEY=*** tool"},
        {"java -Ddb.password=abc App", "java -Ddb.password=*** App"},
        {"curl -H 'Authorization: Bearer abc' x", "curl -H 'Authorization: ***' x"},
        {"curl -H \"X-Api-Key: abc\" x", "curl -H \"X-Api-Key: ***\" x"},
        {"curl -d '{\"password\": \"abc\"}'", "curl -d '{\"password\": \"***\"}'"},
        {"curl -u kim:abc x", "curl -u *** x"},
        {"git clone https://kim:a@b@rack7/x.git", "git clone https://***@…/x.git"},
        {"psql postgres://kim:a/b@rack7:5432/shop", "psql postgres://***@…/shop"},
        {"curl 'http://rack7/a?n=5&access_token=abc&m=6'",
         "curl 'http://…/a?n=5&access_token=***&m=6'"},
        {"mysql -h rack7 -u kim -pabc shop", "mysql -h *** -u *** -p*** shop"},
        {"redis-cli -a abc ping", "redis-cli -a *** ping"},
        {"ssh -p 22 rack7 uptime", "ssh -p 22 *** uptime"},
        {"scp x kim@rack7:/srv/data/x", "scp x ***:x"},
        {"tool Zk8qLm3Xw9Rt2VbN run", "tool ***331 run"},
        {"tool -k 'p4Xz-Qw7nB2kLm9vR_e3' --seed=h7k2xq9wz4mb", "tool -k '***94c' --seed=***38b"},
        {"tool wJq7rXUtnF/K7MDxNG+bPxRf9CYq2Lk8Zv3Hs0Ta==", "tool ***"},
        {"tool 3f2504e0-4f89-41d3-9a0c-0305e82c3301", "tool ***"},
        {"tool -p Winter2031! x", "tool -p *** x"},
        {"zip -P abc a.zip x; 7z x -pabc a.7z", "zip -P *** a.zip x; 7z x -p*** a.7z"},
        {"openssl enc -aes-256-cbc -k abc", "openssl enc -aes-256-cbc -k ***"},
        {"tool ghp_0123456789abcdefgh", "tool ***"},
        {"tool 0123456789abcdef0123456789abcdef", "tool ***"},
        {0},
    };
    assert_rewrites(mask_command, pairs);
}

static void paths_are_cut(void) {
    static const char *const pairs[][2] = {
        {"/home/kim/bin/tool --in=/nfs/a/b.txt -I/opt/x/include", "tool --in=b.txt -Iinclude"},
        {"ls /home/kim", "ls ~"},
        {"cat </nfs/a/b.txt", "cat <b.txt"},
        {"du /home/kim/src/", "du src/"},
        {"du /home/kim/", "du ~"},
        {"\"C:\\Users\\kim\\bin\\tool.exe\" x", "\"tool.exe\" x"},
        {"C:\\Program Files\\Tool\\tool.exe x", "tool.exe x"},
        {0},
    };
    assert_rewrites(mask_command, pairs);
    static const char *const names[][2] = {
        {"BM_Read//home/kim/a.bin/8", "BM_Read/8"},
        {"test_load[/tmp/run-17/a.csv]", "test_load[a.csv]"},
        {"GET /api/v1/users"},
        {"BM_Copy/data/home/8"},
        {0},
    };
    assert_rewrites(mask_paths, names);
}

static void ordinary_commands_stay(void) {
    static const char *const pairs[][2] = {
        {"serve --max-tokens 128 --tokenizer bpe --passes 3"},
        {"sort --key 2 -u data/in.txt >/dev/null"},
        {"./target/release/tool ../x/y.txt"},
        {"sed s/a/b/ x; mkdir -p out; python -u run.py"},
        {"git diff 9fceb02d0ae5 fix-1a2b3c4d5e6f g1a2b3c4d5e6f"},
        {"tool Zk8qLm3Xw9Rt2VbN.bin 3f2504e0-4f89-41d3-9a0c-0305e82c3301.json"},
        {"run ResNet50V2Int8 m128n256k64b8 Qwen2-7B-Instruct-Q4_K_M MobileNetV3Large"},
        {"cargo bench -p base64 --target x86_64-unknown-linux-gnu; serve -p 8080"},
        {"ffmpeg -pix_fmt yuv420p10le; openssl speed -evp ECDHE-RSA-AES128-GCM-SHA256"},
        {"run matmul4x4x4f32 sgemm128x128x8"},
        {"npx prettier@3.1.0 ."},
        {"cargo run --bin tool measurements_1000000000.txt"},
        {0},
    };
    assert_rewrites(mask_command, pairs);
}

static void dates_in_usual_spellings(void) {
    const char *days[] = {"2024-01-02", "2024/1/2",  "20240102",     "02.01.2024",
                          "2 Jan 2024", "02-Jan-24", "1/2/2024",     "January 2nd, 2024",
                          "1704153600", "45293",     "1704153600000"};
    for (size_t i = 0; i < G_N_ELEMENTS(days); i++)
        g_assert_cmpfloat(date_read(days[i], MONTH_FIRST), ==, JANUARY_2);
    const char *times[] = {
        "2024-01-02T15:30:00Z",          "2024-01-02 16:30:00.25+01:00",  "02/01/2024 3:30 PM",
        "Tue, 02 Jan 2024 15:30:00 GMT", "Tue Jan 2 10:30:00 2024 -0500", "20240102T153000Z"};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        g_assert_cmpfloat(date_read(times[i], DAY_FIRST), ==, JANUARY_2 + 15.5 * 3600);
    g_assert_cmpfloat(date_read("24/01/02", YEAR_FIRST), ==, JANUARY_2);
    const char *wrong[] = {"", "soon", "2024-02-30", "2024-01", "17", "2024-01-02 10:00 IST"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(has_value(date_read(wrong[i], DAY_FIRST)));
}

static Dataset *read_past(const char *text, const char *date_order, Diagnostics *diagnostics) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    g_autoptr(Settings) settings = settings_new();
    settings_declare(settings, &input_options);
    settings_set_text(settings, "inputs.date_order", date_order, diagnostics);
    g_autoptr(Source) source = source_open("past", path, settings, diagnostics);
    g_assert_true(past_runs_probe(source));
    Dataset *records = dataset_new();
    past_runs_read(source, records);
    g_unlink(path);
    return records;
}

static const Measurement *record(Dataset *records, size_t index) {
    g_assert_cmpuint(index, <, dataset_row_count(records));
    return table_row(dataset_table(records, &measurements_schema), index);
}

static void ambiguous_dates_need_settling(void) {
    const char *unclear = "run,date,name,value\n7,01/02/2024,a,1\n";
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Dataset) given = read_past(unclear, "mdy", diagnostics);
    g_assert_cmpfloat(record(given, 0)->date, ==, JANUARY_2);
    g_assert_cmpstr(record(given, 0)->run, ==, "7");
    g_autoptr(Dataset) shown =
        read_past("date,name,value\n02/01/2024,a,1\n13/01/2024,a,2\n", "auto", diagnostics);
    g_assert_cmpfloat(record(shown, 0)->date, ==, JANUARY_2);
    g_assert_cmpuint(diagnostics->items->len, ==, 0);

    g_autoptr(Dataset) refused = read_past(unclear, "auto", diagnostics);
    g_assert_cmpuint(dataset_row_count(refused), ==, 0);
    const Diagnostic *error = &g_array_index(diagnostics->items, Diagnostic, 0);
    g_assert_cmpint(error->place.line, ==, 2);
    g_assert_cmpstr(error->hint, ==, "set inputs.date_order to dmy or mdy");
}

static Dataset *read_action_data(const char *entries) {
    g_autofree char *text = g_strdup_printf("window.BENCHMARK_DATA = {'entries': {%s}};", entries);
    g_autoptr(Diagnostics) diagnostics = diag_new();
    Dataset *records = read_past(g_strdelimit(text, "'", '"'), "auto", diagnostics);
    g_assert_cmpuint(diagnostics->items->len, ==, 0);
    return records;
}

#define ENTRY(tool, benches)                                                                       \
    "{'commit': {'id': '0123456789abcdef'}, 'date': 1704153600123, 'tool': '" tool "', "           \
    "'benches': [" benches "]}"

static void action_data_has_the_harnesses_names(void) {
    g_autoptr(Dataset) records = read_action_data("'a': [" ENTRY(
        "go",
        "{'name': 'BenchmarkSum', 'value': 5, 'unit': 'ns/op 16 B/op', 'extra': '9 times\\n8 "
        "procs'}") "],"
                   "'b': [" ENTRY("pytest",
                                  "{'name': 't.py::test_a', 'value': 4, 'unit': "
                                  "'iter/sec'}") "],"
                                                 "'c': [" ENTRY("jmh",
                                                                "{'name': 'org.Map.get ( "
                                                                "{\\'n\\':\\'3\\'} )', 'value': 2, "
                                                                "'unit': 'ops/ms', 'extra': "
                                                                "'threads: 4'}") "]");
    const struct {
        const char *name, *metric;
        double value;
    } wanted[] = {{"BenchmarkSum-8", "time", 5e-9},
                  {"BenchmarkSum-8", "B/op", 16},
                  {"test_a", "time", 0.25},
                  {"Map.get/n=3/threads=4", "throughput", 2000}};
    g_assert_cmpuint(dataset_row_count(records), ==, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        const Measurement *got = record(records, i);
        g_assert_cmpstr(got->name, ==, wanted[i].name);
        g_assert_cmpstr(got->metric, ==, wanted[i].metric);
        g_assert_cmpfloat(add_present(got->sample, got->mean), ==, wanted[i].value);
        g_assert_cmpstr(got->run, ==, "0123456789ab");
        g_assert_cmpfloat(got->date, ==, JANUARY_2);
    }
}

#define SIZE_ENTRY ENTRY("customSmallerIsBetter", "{'name': 'size', 'value': 5, 'unit': 'kB'}")

static void action_data_keeps_suites_and_reruns_apart(void) {
    g_autoptr(Dataset) records =
        read_action_data("'linux': [" SIZE_ENTRY "," SIZE_ENTRY "], 'mac': [" SIZE_ENTRY "]");
    g_assert_cmpstr(record(records, 0)->better, ==, "lower");
    g_assert_cmpstr(record(records, 1)->run, ==, "0123456789ab-2");
    g_assert_cmpstr(record(records, 1)->suite, ==, "linux");
    g_assert_cmpfloat(record(records, 1)->suite_counts, ==, 1);
    g_assert_cmpstr(record(records, 2)->suite, ==, "mac");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/mask/secrets", secrets_are_masked);
    g_test_add_func("/mask/paths", paths_are_cut);
    g_test_add_func("/mask/ordinary", ordinary_commands_stay);
    g_test_add_func("/dates/spellings", dates_in_usual_spellings);
    g_test_add_func("/past-runs/ambiguous-dates", ambiguous_dates_need_settling);
    g_test_add_func("/past-runs/names", action_data_has_the_harnesses_names);
    g_test_add_func("/past-runs/suites", action_data_keeps_suites_and_reruns_apart);
    return g_test_run();
}
