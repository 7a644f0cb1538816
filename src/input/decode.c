#include "input/decode.h"

#include <stdint.h>
#include <string.h>

/* Returns the length of the byte-order mark. */
static size_t detect(Decoder *decoder, const guchar *data, size_t length) {
    decoder->encoding = ENCODING_UTF8;
    if (length >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0)
        return 3;
    if (length >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0)) {
        decoder->encoding = data[0] == 0xff ? ENCODING_UTF16LE : ENCODING_UTF16BE;
        return 2;
    }
    if (length >= 6 && data[0] && !data[1] && data[2] && !data[3] && data[4] && !data[5])
        decoder->encoding = ENCODING_UTF16LE;
    if (length >= 6 && !data[0] && data[1] && !data[2] && data[3] && !data[4] && data[5])
        decoder->encoding = ENCODING_UTF16BE;
    return 0;
}

static size_t ascii_length(const char *data, size_t length) {
    size_t i = 0;
    for (uint64_t words[4]; i + sizeof words <= length; i += sizeof words) {
        memcpy(words, data + i, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)
            break;
    }
    while (i < length && !(data[i] & 0x80))
        i++;
    return i;
}

static gunichar from_windows_1252(guchar byte) {
    static const guint16 from_0x80[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

static void append_character(const Decoder *decoder, gunichar c, GString *out) {
    if (decoder->plain_spaces && (c == 0xfeff || c == 0x200b))
        return;
    bool is_space = decoder->plain_spaces && (c == 0xa0 || c == 0x202f || c == 0x2007);
    g_string_append_unichar(out, is_space ? ' ' : c);
}

/* These two return how many bytes they used; the rest begin a character. */
static size_t convert_utf8(const Decoder *decoder, const char *data, size_t length, bool last,
                           GString *out) {
    size_t i = 0;
    while (i < length) {
        size_t plain = ascii_length(data + i, length - i);
        g_string_append_len(out, data + i, (gssize)plain);
        i += plain;
        if (i == length)
            break;
        gunichar c = g_utf8_get_char_validated(data + i, (gssize)(length - i));
        bool valid = c < (gunichar)-2;
        if (c == (gunichar)-2 && !last && length - i < 4)
            break;
        append_character(decoder, valid ? c : from_windows_1252((guchar)data[i]), out);
        i += valid ? (size_t)g_unichar_to_utf8(c, NULL) : 1;
    }
    return i;
}

static gunichar utf16_unit(const char *data, Encoding encoding) {
    bool big = encoding == ENCODING_UTF16BE;
    return (gunichar)((guchar)data[!big] << 8 | (guchar)data[big]);
}

static size_t convert_utf16(const Decoder *decoder, const char *data, size_t length, GString *out) {
    size_t i = 0;
    for (; i + 2 <= length; i += 2) {
        gunichar c = utf16_unit(data + i, decoder->encoding);
        if ((c & 0xfc00) == 0xd800) {
            if (i + 4 > length)
                break;
            gunichar low = utf16_unit(data + i + 2, decoder->encoding);
            if ((low & 0xfc00) == 0xdc00) {
                c = 0x10000 + ((c & 0x3ff) << 10 | (low & 0x3ff));
                i += 2;
            }
        }
        append_character(decoder, g_unichar_validate(c) ? c : 0xfffd, out);
    }
    return i;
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

/* ECMA-48: ESC [ or ESC ( runs to a letter, and ESC ] to a bell or the next ESC. */
static Escape next_escape(Escape state, char c) {
    if (c == '\033')
        return ESCAPE_OPENED;
    if (state == ESCAPE_OPENED)
        return c == '[' || c == '(' ? ESCAPE_SEQUENCE : c == ']' ? ESCAPE_STRING : ESCAPE_NONE;
    if (state == ESCAPE_SEQUENCE)
        return c >= '0' && c <= '?' ? ESCAPE_SEQUENCE : ESCAPE_NONE;
    return state == ESCAPE_STRING && c != '\a' ? ESCAPE_STRING : ESCAPE_NONE;
}

/* What cannot be part of a code ends it and stays, so that a stray ESC hides no figure or line. */
static bool continues_escape(Escape state, char c) {
    if (state == ESCAPE_OPENED)
        return strchr("[(]\\", c) != NULL;
    if (state == ESCAPE_SEQUENCE)
        return c >= '0' && c <= '~';
    return state == ESCAPE_STRING && c != '\n';
}

static void drop_escapes(Decoder *decoder, GString *out, size_t from) {
    char *write = decoder->escape ? out->str + from : strchr(out->str + from, '\033');
    if (!write)
        return;
    for (const char *read = write; *read; read++) {
        bool dropped = *read == '\033' || continues_escape(decoder->escape, *read);
        decoder->escape = dropped ? next_escape(decoder->escape, *read) : ESCAPE_NONE;
        if (!dropped)
            *write++ = *read;
    }
    g_string_truncate(out, write - out->str);
}

bool decode_chunk(Decoder *decoder, const char *data, size_t length, GString *out) {
    bool last = length == 0;
    if (decoder->encoding == ENCODING_UNKNOWN && !last) {
        size_t mark = detect(decoder, (const guchar *)data, length);
        data += mark;
        length -= mark;
    }
    g_autofree char *joined = NULL;
    if (decoder->held_length) {
        joined = g_malloc(decoder->held_length + length);
        memcpy(mempcpy(joined, decoder->held, decoder->held_length), last ? "" : data, length);
        data = joined;
        length += decoder->held_length;
    }
    size_t from = out->len;
    size_t used = decoder->encoding == ENCODING_UTF8
                      ? convert_utf8(decoder, data, length, last, out)
                      : convert_utf16(decoder, data, length, out);
    decoder->held_length = length - used;
    if (decoder->held_length)
        memcpy(decoder->held, data + used, decoder->held_length);
    const char *nul = memchr(out->str + from, '\0', out->len - from);
    if (nul)
        g_string_truncate(out, nul - out->str);
    unify_line_ends(decoder, out, from);
    drop_escapes(decoder, out, from);
    return !nul;
}
