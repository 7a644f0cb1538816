/* Decoding and the cutting of CSV rows, on seeded random text. */
#include "input/csv_split.h"
#include "input/decode.h"

#include <string.h>

/* The first chunk holds enough to tell the encoding, as a file's does. */
static char *decode_in_chunks(const char *data, size_t length, size_t chunk, bool plain_spaces) {
    g_autoptr(Decoder) decoder = decoder_new(plain_spaces, NULL);
    GString *out = g_string_new(NULL);
    for (size_t at = 0, size = 6; at < length; at += size, size = chunk)
        g_assert_true(decode_chunk(decoder, data + at, MIN(size, length - at), out));
    g_assert_true(decode_chunk(decoder, NULL, 0, out));
    return g_string_free(out, FALSE);
}

static void assert_decodes(const char *data, size_t length, bool plain_spaces, const char *wanted) {
    for (size_t chunk = 1; chunk <= length; chunk++) {
        g_autofree char *text = decode_in_chunks(data, length, chunk, plain_spaces);
        g_assert_cmpstr(text, ==, wanted);
    }
}

static void test_encodings(void) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    static const char marked[] =
        "\ufeffname é€😀\r\nx\u00a0y\r\r\n\033[1;31mred\033[0m \033]8;;a\033\\b\033]8;;\a\ufeff.";
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(encodings); i++) {
        gsize length;
        g_autofree char *data = g_convert(marked + i % 2 * strlen("\ufeff"), -1, encodings[i / 2],
                                          "UTF-8", NULL, &length, NULL);
        assert_decodes(data, length, true, "name é€😀\nx y\n\nred b.");
        assert_decodes(data, length, false, "name é€😀\nx\u00a0y\n\nred b\ufeff.");
    }
}

/* Far beyond what the detector sees, chunks cut characters of every length. */
static void test_long_texts(void) {
    static const char *const cases[][2] = {{"UTF-8", "é€😀 1\n"},
                                           {"UTF-16LE", "é€😀 1\n"},
                                           {"GB18030", "时间,😀 1\n"},
                                           {"SHIFT_JIS", "ソート,1\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) wanted = g_string_new("name,value\n");
        while (wanted->len < 150000)
            g_string_append(wanted, cases[i][1]);
        gsize length;
        g_autofree char *data =
            g_convert(wanted->str, -1, cases[i][0], "UTF-8", NULL, &length, NULL);
        for (size_t chunk = 1; chunk < 100000; chunk = 7 * chunk + 4) {
            g_autofree char *text = decode_in_chunks(data, length, chunk, true);
            g_assert_true(g_str_equal(text, wanted->str));
        }
    }
}

static void test_odd_bytes(void) {
    static const char *const cases[][2] = {
        {"price \x80\xe9 caf\xe9 \xe2", "price €é café â"},
        {"stray \033"
         "12\033[\n34",
         "stray 12\n34"},
        {"open \033]title\n56", "open \n56"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_decodes(cases[i][0], strlen(cases[i][0]), true, cases[i][1]);
}

static void test_lone_surrogates(void) {
    static const char data[] = "a\0b\0c\0d\0\x00\xd8"
                               "x\0\x00\xdc"
                               "y\0";
    assert_decodes(data, sizeof data - 1, true, "abcd\ufffdx\ufffdy");
}

static void test_any_bytes_give_utf8(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(2);
    for (int i = 0; i < 2000; i++) {
        char data[24] = "text";
        for (size_t at = 4; at < sizeof data; at++)
            data[at] = (char)g_rand_int_range(chance, i % 2 ? 1 : 0x80, 0x100);
        g_autofree char *whole = decode_in_chunks(data, sizeof data, sizeof data, true);
        g_assert_true(g_utf8_validate(whole, -1, NULL));
        assert_decodes(data, sizeof data, true, whole);
    }
}

static void assert_same_fields(const GPtrArray *found, const GPtrArray *wanted) {
    g_assert_cmpint(found != NULL, ==, wanted != NULL);
    if (!found || !wanted)
        return;
    g_assert_cmpuint(found->len, ==, wanted->len);
    for (unsigned i = 0; i < found->len; i++)
        g_assert_cmpstr(found->pdata[i], ==, wanted->pdata[i]);
}

static void test_fast_path_equals_libcsv(void) {
    /* The second makes long fields, of bytes that differ from a separator by one bit. */
    static const char *const alphabets[] = {"ab1 ,,;;\t\t\"\"",
                                            "abc---:::###\b\b\xac\xbb\x89\xa2,;\t\""};
    g_autoptr(GRand) chance = g_rand_new_with_seed(3);
    for (int file = 0; file < 45000; file++) {
        g_autoptr(CsvSplitter) fast = csv_splitter_new(",;\t"[file % 3]);
        g_autoptr(CsvSplitter) plain = csv_splitter_new(",;\t"[file % 3]);
        for (int row = 0; row < 4; row++) {
            const char *alphabet = alphabets[file >= 30000];
            char line[48] = "";
            for (int i = g_rand_int_range(chance, 0, file % 7 ? 10 : sizeof line); i-- > 0;)
                line[i] = alphabet[g_rand_int_range(chance, 0, (gint32)strlen(alphabet))];
            const GPtrArray *wanted = csv_split_line(plain, line);
            assert_same_fields(csv_split_line_fast(fast, line), wanted);
        }
    }
}

/* Long lines that are mostly plain, so that blocks of them are split at once. */
static void test_long_lines_equal_libcsv(void) {
    static const char *const pieces[] = {"a", "bc", "0.25", "some words", "\xc3\xa9", "", "", "!"};
    static const char *const odd_pieces[] = {" ", "\t", " x", "x ", "\"q\"", "\"a,;\tb\"", "5\""};
    g_autoptr(GRand) chance = g_rand_new_with_seed(4);
    for (int file = 0; file < 3000; file++) {
        char delimiter = ",;\t"[file % 3];
        g_autoptr(CsvSplitter) fast = csv_splitter_new(delimiter);
        g_autoptr(CsvSplitter) plain = csv_splitter_new(delimiter);
        for (int row = 0; row < 4; row++) {
            g_autoptr(GString) line = g_string_new(NULL);
            for (int i = g_rand_int_range(chance, 1, 80); i-- > 0;) {
                if (g_rand_int_range(chance, 0, 40) == 0)
                    g_string_append(line,
                                    odd_pieces[g_rand_int(chance) % G_N_ELEMENTS(odd_pieces)]);
                else
                    g_string_append(line, pieces[g_rand_int(chance) % G_N_ELEMENTS(pieces)]);
                if (i > 0)
                    g_string_append_c(line, delimiter);
            }
            const GPtrArray *wanted = csv_split_line(plain, line->str);
            assert_same_fields(csv_split_line_fast(fast, line->str), wanted);
        }
    }
}

static void test_quotes(void) {
    g_autoptr(CsvSplitter) splitter = csv_splitter_new(',');
    char first[] = " a ,\"b,\"\"c\"\"\",,\"d", second[] = "e\",5\" disk";
    g_assert_null(csv_split_line(splitter, first));
    GPtrArray *fields = csv_split_line(splitter, second);
    const char *const wanted[] = {"a", "b,\"c\"", "", "d\ne", "5\" disk"};
    g_assert_cmpuint(fields->len, ==, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        g_assert_cmpstr(fields->pdata[i], ==, wanted[i]);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/decode/encodings", test_encodings);
    g_test_add_func("/decode/long-texts", test_long_texts);
    g_test_add_func("/decode/odd-bytes", test_odd_bytes);
    g_test_add_func("/decode/lone-surrogates", test_lone_surrogates);
    g_test_add_func("/decode/any-bytes", test_any_bytes_give_utf8);
    g_test_add_func("/split/fast-path", test_fast_path_equals_libcsv);
    g_test_add_func("/split/long-lines", test_long_lines_equal_libcsv);
    g_test_add_func("/split/quotes", test_quotes);
    return g_test_run();
}
