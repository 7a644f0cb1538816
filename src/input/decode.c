#include "input/decode.h"

#include "base/text.h"
#include "input/terminal_codes.h"

#include <stdint.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#define WESTERN "windows-1252"
#define EASTERN "GB18030|Big5|Shift_JIS|EUC-JP"

enum {
    SAMPLE_SIZE = 1 << 16,
    OPENING_SIZE = 32,     /* what ICU needs to know UTF-16 and UTF-32 */
    LEAST_HIGH_BYTES = 24, /* ICU rates no Eastern encoding on ten characters or fewer */
    LEAST_CONFIDENCE = 25, /* of 100; 10 means only that the bytes are possible */
    FOREIGN_RUN = 4,       /* bytes beyond ASCII in a row, which no Western word has */
    PIVOT_SIZE = 1024,
};

enum {
    NO_BREAK_SPACE = 0xa0,
    FIGURE_SPACE = 0x2007,
    ZERO_WIDTH_SPACE = 0x200b,
    NARROW_NO_BREAK_SPACE = 0x202f,
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT_CHARACTER = 0xfffd,
};

struct Decoder {
    bool plain_spaces;
    const char *legacy;
    GString *sample; /* from the first byte that is not ASCII, until the encoding is chosen */
    const char *encoding;
    UConverter *from, *to_utf8;
    gunichar stray;
    bool started, has_text, after_cr;
    Escape escape;
};

Decoder *decoder_new(bool plain_spaces, const char *legacy) {
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){.plain_spaces = plain_spaces, .legacy = legacy};
    return decoder;
}

void decoder_free(Decoder *decoder) {
    if (!decoder)
        return;
    if (decoder->sample)
        g_string_free(decoder->sample, TRUE);
    ucnv_close(decoder->from);
    ucnv_close(decoder->to_utf8);
    g_free(decoder);
}

bool decoder_has_started(const Decoder *decoder) {
    return decoder->started;
}

const char *decoder_encoding(const Decoder *decoder) {
    return decoder->encoding;
}

gunichar decoder_stray(const Decoder *decoder) {
    return decoder->stray;
}

bool encoding_is_known(const char *name) {
    UErrorCode status = U_ZERO_ERROR;
    ucnv_close(ucnv_open(name, &status));
    return *name && U_SUCCESS(status);
}

/* The length of the prefix that is ASCII, without NULs. Nearly all of a large file is, so it tests
 * 32 bytes at once. */
static size_t ascii_length(const char *data, size_t length) {
    size_t i = 0;
    for (uint64_t words[4]; i + sizeof words <= length; i += sizeof words) {
        memcpy(words, data + i, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)
            break;
    }
    while (i < length && !(data[i] & 0x80))
        i++;
    return strnlen(data, i);
}

/* What the detector looks at: the text, repeated until it is enough to rate. A NUL ends it, except
 * that one in a file's opening may be part of a wide character. */
static GString *evidence_of(const GString *sample, bool opens_file) {
    size_t length = strnlen(sample->str, SAMPLE_SIZE), high = 0;
    if (opens_file && length < MIN(sample->len, OPENING_SIZE))
        return g_string_new_len(sample->str, (gssize)MIN(sample->len, OPENING_SIZE));
    for (size_t i = 0; i < length; i++)
        high += (guchar)sample->str[i] >> 7;
    GString *evidence = g_string_new(NULL);
    for (size_t seen = 0; high > 0 && seen < LEAST_HIGH_BYTES; seen += high)
        g_string_append_c(g_string_append_len(evidence, sample->str, (gssize)length), '\n');
    return evidence;
}

/* ICU's best match among the encodings that we read unasked. It tells encodings of one byte a
 * character apart by their prose, which a table lacks, so those are all taken as Western. */
static const char *detect(const Decoder *decoder) {
    g_autoptr(GString) evidence = evidence_of(decoder->sample, !decoder->has_text);
    if (g_utf8_validate_len(evidence->str, evidence->len, NULL))
        return "UTF-8"; /* with one "µs" among English words, the detector prefers Latin-1 */
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, evidence->str, (int32_t)evidence->len, &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *found = NULL;
    for (int32_t i = 0; i < count && !found; i++) {
        const char *name = ucsdet_getName(matches[i], &status); /* a literal */
        if (ucsdet_getConfidence(matches[i], &status) >= LEAST_CONFIDENCE &&
            (g_str_has_prefix(name, "UTF-") || (!decoder->legacy && text_is_one_of(name, EASTERN))))
            found = name;
    }
    ucsdet_close(detector);
    if (found)
        return found;
    return decoder->legacy ? decoder->legacy : WESTERN;
}

static void replace_stray(const void *context, UConverterToUnicodeArgs *args, const char *bytes,
                          int32_t length, UConverterCallbackReason reason, UErrorCode *status) {
    if (reason > UCNV_IRREGULAR)
        return;
    ((Decoder *)context)->stray = REPLACEMENT_CHARACTER;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(args, &(UChar){REPLACEMENT_CHARACTER}, 1, 0, status);
}

static void open_converters(Decoder *decoder) {
    UErrorCode status = U_ZERO_ERROR;
    decoder->encoding = detect(decoder);
    decoder->from = ucnv_open(decoder->encoding, &status);
    decoder->to_utf8 = ucnv_open("UTF-8", &status);
    ucnv_setToUCallBack(decoder->from, replace_stray, decoder, NULL, NULL, &status);
    if (U_FAILURE(status))
        g_error("this system's ICU cannot read %s: %s", decoder->encoding, u_errorName(status));
}

/* Windows-1252 has a character for every byte, so its converter finds no fault. Returns the first
 * character of what is UTF-8, or a word of another script; else 0. */
static gunichar first_foreign_character(const char *data, size_t length) {
    for (size_t i = 0, run = 0; i < length; i++) {
        run = data[i] & 0x80 ? run + 1 : 0;
        if (run >= FOREIGN_RUN ||
            (run > 0 && (gint32)g_utf8_get_char_validated(data + i, (gssize)(length - i)) > 0)) {
            char text[8] = "";
            UErrorCode status = U_ZERO_ERROR;
            ucnv_convert("UTF-8", WESTERN, text, sizeof text, data + i, 1, &status);
            return g_utf8_get_char(text);
        }
    }
    return 0;
}

static void tidy_spaces(const Decoder *decoder, GString *out, size_t from) {
    char *read = out->str + from, *end = out->str + out->len, *write = read;
    while (read < end) {
        if (!(*read & 0x80)) {
            *write++ = *read++;
            continue;
        }
        gunichar c = g_utf8_get_char(read);
        bool is_mark = c == BYTE_ORDER_MARK && !decoder->has_text && read == out->str + from;
        read = g_utf8_next_char(read);
        if (is_mark || (decoder->plain_spaces && (c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE)))
            continue;
        bool is_space = c == NO_BREAK_SPACE || c == NARROW_NO_BREAK_SPACE || c == FIGURE_SPACE;
        write += g_unichar_to_utf8(decoder->plain_spaces && is_space ? ' ' : c, write);
    }
    g_string_truncate(out, write - out->str);
}

static void convert(Decoder *decoder, const char *data, size_t length, bool is_last, GString *out) {
    if (ucnv_getMinCharSize(decoder->from) == 1)
        length = MIN(length, strnlen(data, length) + 1); /* text ends at a NUL */
    if (!decoder->stray && !decoder->legacy && g_str_equal(decoder->encoding, WESTERN))
        decoder->stray = first_foreign_character(data, length);
    size_t from = out->len;
    UChar pivot[PIVOT_SIZE], *pivot_read = pivot, *pivot_write = pivot;
    const char *end = data + length;
    UErrorCode status;
    do {
        char converted[4 * PIVOT_SIZE], *write = converted;
        status = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to_utf8, decoder->from, &write, converted + sizeof converted, &data,
                       end, pivot, &pivot_read, &pivot_write, pivot + PIVOT_SIZE, false, is_last,
                       &status);
        g_string_append_len(out, converted, write - converted);
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    bool has_text = out->len > from;
    tidy_spaces(decoder, out, from);
    decoder->has_text |= has_text;
}

/* Whether ASCII that comes now stands for itself. */
static bool passes_ascii(const Decoder *decoder) {
    UErrorCode status = U_ZERO_ERROR;
    if (!decoder->from)
        return !decoder->sample;
    return ucnv_getType(decoder->from) == UCNV_UTF8 &&
           ucnv_toUCountPending(decoder->from, &status) == 0;
}

static void append_utf8(Decoder *decoder, const char *data, size_t length, GString *out) {
    bool is_last = length == 0;
    size_t ascii = passes_ascii(decoder) ? ascii_length(data, length) : 0;
    if (decoder->has_text || ascii == length || ascii >= sizeof(UChar32)) { /* no wide character */
        g_string_append_len(out, data, (gssize)ascii);
        decoder->has_text |= ascii > 0;
        data += ascii;
        length -= ascii;
    }
    if (decoder->from) {
        convert(decoder, data, length, is_last, out);
        return;
    }
    if (length == 0 && !decoder->sample)
        return;
    if (!decoder->sample)
        decoder->sample = g_string_new(NULL);
    g_string_append_len(decoder->sample, data, (gssize)length);
    if (is_last || decoder->sample->len >= SAMPLE_SIZE) {
        open_converters(decoder);
        g_autoptr(GString) sample = g_steal_pointer(&decoder->sample);
        convert(decoder, sample->str, sample->len, is_last, out);
    }
}

static void unify_line_ends(Decoder *decoder, GString *out, size_t from) {
    char *read = out->str + from, *end = out->str + out->len, *write = read;
    while (read < end) {
        if (decoder->after_cr && *read == '\n')
            read++;
        char *cr = memchr(read, '\r', end - read);
        size_t length = (cr ? cr : end) - read;
        if (write != read)
            memmove(write, read, length);
        write += length;
        read += length;
        decoder->after_cr = cr != NULL;
        if (cr) {
            *write++ = '\n';
            read++;
        }
    }
    g_string_truncate(out, write - out->str);
}

bool decode_chunk(Decoder *decoder, const char *data, size_t length, GString *out) {
    size_t from = out->len;
    decoder->started |= length > 0;
    append_utf8(decoder, length ? data : "", length, out);
    const char *nul = decoder->from ? memchr(out->str + from, '\0', out->len - from) : NULL;
    if (nul)
        g_string_truncate(out, nul - out->str);
    unify_line_ends(decoder, out, from);
    terminal_codes_remove(&decoder->escape, out, from);
    return !nul;
}
