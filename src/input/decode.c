#include "input/decode.h"

#include "input/terminal_codes.h"

#include <errno.h>
#include <libxml/encoding.h>
#include <stdint.h>
#include <string.h>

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
    bool started;
    GIConv from_utf16;        /* NULL for UTF-8 */
    GIConv from_windows_1252; /* opened when first needed */
    char held[4];             /* the start of a character that the last chunk cut */
    size_t held_length;
    bool has_text, after_cr;
    Escape escape;
};

Decoder *decoder_new(bool plain_spaces) {
    Decoder *decoder = g_new0(Decoder, 1);
    decoder->plain_spaces = plain_spaces;
    return decoder;
}

void decoder_free(Decoder *decoder) {
    if (!decoder)
        return;
    g_clear_pointer(&decoder->from_utf16, g_iconv_close);
    g_clear_pointer(&decoder->from_windows_1252, g_iconv_close);
    g_free(decoder);
}

bool decoder_has_started(const Decoder *decoder) {
    return decoder->started;
}

static GIConv open_converter(const char *encoding) {
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        g_error("this system's iconv cannot read %s", encoding);
    return converter;
}

/* libxml2 detects UTF-16 by its byte-order mark. Without one, ASCII text in UTF-16 has a NUL in
 * every other byte. */
static const char *utf16_encoding_of(const guchar *data, size_t length) {
    xmlCharEncoding marked = xmlDetectCharEncoding(data, (int)MIN(length, 2));
    bool is_long = length >= 6;
    if (marked == XML_CHAR_ENCODING_UTF16LE ||
        (is_long && data[0] && !data[1] && data[2] && !data[3] && data[4] && !data[5]))
        return "UTF-16LE";
    if (marked == XML_CHAR_ENCODING_UTF16BE ||
        (is_long && !data[0] && data[1] && !data[2] && data[3] && !data[4] && data[5]))
        return "UTF-16BE";
    return NULL;
}

/* Appends `data` as UTF-8, with a replacement for each `unit` of bytes that is not valid. Returns
 * how many bytes it used; the rest begin a character. */
static size_t convert(GIConv converter, const char *data, size_t length, size_t unit,
                      GString *out) {
    char *in = (char *)data;
    for (gsize left = length; left > 0;) {
        char converted[4096], *end = converted;
        gsize room = sizeof converted;
        int fault = g_iconv(converter, &in, &left, &end, &room) == (gsize)-1 ? errno : 0;
        g_string_append_len(out, converted, end - converted);
        if (fault == EINVAL)
            break;
        if (fault == EILSEQ) {
            g_string_append_unichar(out, REPLACEMENT_CHARACTER);
            in += unit;
            left -= unit;
        }
    }
    return in - data;
}

/* The length of the ASCII prefix. Nearly all of a large file is ASCII, so it tests 32 bytes at
 * once. */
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

static void append_character(const Decoder *decoder, gunichar c, GString *out) {
    if (c == BYTE_ORDER_MARK && !decoder->has_text)
        return;
    if (decoder->plain_spaces && (c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE))
        return;
    bool is_space = decoder->plain_spaces &&
                    (c == NO_BREAK_SPACE || c == NARROW_NO_BREAK_SPACE || c == FIGURE_SPACE);
    g_string_append_unichar(out, is_space ? ' ' : c);
}

static gunichar windows_1252_character(Decoder *decoder, const char *byte) {
    if (!decoder->from_windows_1252)
        decoder->from_windows_1252 = open_converter("CP1252");
    g_autoptr(GString) utf8 = g_string_new(NULL);
    convert(decoder->from_windows_1252, byte, 1, 1, utf8);
    return g_utf8_get_char(utf8->str);
}

/* A log may mix both, so each byte that is not part of valid UTF-8 is read as Windows-1252.
 * Returns how many bytes it used; the rest begin a character. */
static size_t append_utf8(Decoder *decoder, const char *data, size_t length, bool is_last,
                          GString *out) {
    const gunichar incomplete = (gunichar)-2;
    size_t i = 0;
    while (i < length) {
        size_t ascii = ascii_length(data + i, length - i);
        g_string_append_len(out, data + i, (gssize)ascii);
        decoder->has_text |= ascii > 0;
        i += ascii;
        if (i == length)
            break;
        gunichar c = g_utf8_get_char_validated(data + i, (gssize)(length - i));
        if (c == incomplete && !is_last && length - i < sizeof decoder->held)
            break;
        if (c < incomplete)
            i += (size_t)g_unichar_to_utf8(c, NULL);
        else
            c = windows_1252_character(decoder, data + i++);
        append_character(decoder, c, out);
        decoder->has_text = true;
    }
    return i;
}

static size_t append_utf16(Decoder *decoder, const char *data, size_t length, GString *out) {
    g_autoptr(GString) utf8 = g_string_sized_new(length);
    size_t used = convert(decoder->from_utf16, data, length, 2, utf8);
    append_utf8(decoder, utf8->str, utf8->len, true, out);
    return used;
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
    bool is_last = length == 0;
    if (!decoder->started && !is_last) {
        const char *utf16 = utf16_encoding_of((const guchar *)data, length);
        decoder->from_utf16 = utf16 ? open_converter(utf16) : NULL;
        decoder->started = true;
    }
    g_autoptr(GString) joined = NULL;
    if (decoder->held_length) {
        joined = g_string_new_len(decoder->held, (gssize)decoder->held_length);
        g_string_append_len(joined, data, (gssize)length);
        data = joined->str;
        length = joined->len;
    }
    size_t from = out->len, used;
    if (decoder->from_utf16) {
        used = append_utf16(decoder, data, length, out);
    } else {
        const char *end = length ? memchr(data, '\0', length) : NULL; /* text ends at a NUL */
        if (end)
            length = end + 1 - data;
        used = append_utf8(decoder, data, length, is_last || end, out);
    }
    decoder->held_length = length - used;
    if (decoder->held_length)
        memcpy(decoder->held, data + used, decoder->held_length);
    const char *nul = memchr(out->str + from, '\0', out->len - from);
    if (nul)
        g_string_truncate(out, nul - out->str);
    unify_line_ends(decoder, out, from);
    terminal_codes_remove(&decoder->escape, out, from);
    return !nul;
}
