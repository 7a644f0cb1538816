/* libarchive recognises and reads every format but gzip, whose check sums it ignores. */
#include "input/decompress.h"

#include <archive.h>
#include <glib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { INFLATED_SIZE = 1 << 16, GZIP_ONLY = 16 + MAX_WBITS, OPENING_SIZE = 64 };

struct Decompressor {
    ChunkSource more;
    void *context;
    z_stream stream;         /* its input is the stored chunk that is still to be used */
    char *inflated;          /* NULL unless it is gzip */
    struct archive *archive; /* NULL for gzip, and for plain text */
    bool is_needed, input_ended, ended;
    const char *fault;
};

static bool has_input(Decompressor *decompressor) {
    z_stream *stream = &decompressor->stream;
    if (stream->avail_in == 0 && !decompressor->input_ended) {
        const char *chunk;
        stream->avail_in = (uInt)decompressor->more(decompressor->context, &chunk);
        stream->next_in = (const Bytef *)chunk;
        decompressor->input_ended = stream->avail_in == 0;
    }
    return stream->avail_in > 0;
}

static void end(Decompressor *decompressor, bool is_sound) {
    decompressor->ended = true;
    if (!is_sound)
        decompressor->fault = decompressor->input_ended ? "the compressed data is cut short"
                                                        : "the compressed data is damaged";
}

static la_ssize_t feed(struct archive *archive, void *data, const void **chunk) {
    Decompressor *decompressor = data;
    la_ssize_t length = has_input(decompressor) ? decompressor->stream.avail_in : 0;
    *chunk = decompressor->stream.next_in;
    decompressor->stream.avail_in = 0;
    return length;
}

static void open_archive(Decompressor *decompressor) {
    struct archive *archive = decompressor->archive = archive_read_new();
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    /* Without a format's library, libarchive would run a program. */
    if (archive_liblzma_version())
        archive_read_support_filter_xz(archive);
    if (archive_libzstd_version())
        archive_read_support_filter_zstd(archive);
    if (archive_bzlib_version())
        archive_read_support_filter_bzip2(archive);
    int status = archive_read_open(archive, decompressor, NULL, feed, NULL);
    struct archive_entry *entry;
    if (status == ARCHIVE_OK)
        status = archive_read_next_header(archive, &entry);
    decompressor->is_needed = archive_filter_count(archive) > 1;
    if (status != ARCHIVE_OK)
        end(decompressor, status == ARCHIVE_EOF);
}

/* No compressed data does, and asking libarchive takes as long as reading a small file. */
static bool opens_as_text(const z_stream *stream) {
    return stream->avail_in >= OPENING_SIZE &&
           g_utf8_validate_len((const char *)stream->next_in, OPENING_SIZE, NULL);
}

Decompressor *decompressor_new(ChunkSource more, void *context) {
    Decompressor *decompressor = g_new(Decompressor, 1);
    *decompressor = (Decompressor){.more = more, .context = context};
    z_stream *stream = &decompressor->stream;
    if (has_input(decompressor) && stream->avail_in >= 2 && stream->next_in[0] == 0x1f &&
        stream->next_in[1] == 0x8b) {
        decompressor->is_needed = true;
        decompressor->inflated = g_malloc(INFLATED_SIZE);
        inflateInit2(stream, GZIP_ONLY);
    } else if (!opens_as_text(stream)) {
        open_archive(decompressor);
    }
    return decompressor;
}

void decompressor_free(Decompressor *decompressor) {
    if (!decompressor)
        return;
    archive_read_free(decompressor->archive);
    inflateEnd(&decompressor->stream);
    g_free(decompressor->inflated);
    g_free(decompressor);
}

/* A gzip file is one or more members, and may be padded with NULs. */
static void start_next_member(Decompressor *decompressor) {
    z_stream *stream = &decompressor->stream;
    for (; has_input(decompressor) && *stream->next_in == 0; stream->avail_in--)
        stream->next_in++;
    decompressor->ended = decompressor->input_ended;
    inflateReset(stream);
}

static size_t next_inflated(Decompressor *decompressor, const char **data) {
    z_stream *stream = &decompressor->stream;
    stream->next_out = (Bytef *)decompressor->inflated;
    stream->avail_out = INFLATED_SIZE;
    while (!decompressor->ended && stream->avail_out > 0) {
        has_input(decompressor);
        int status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END)
            start_next_member(decompressor);
        else if (status != Z_OK)
            end(decompressor, false);
    }
    *data = decompressor->inflated;
    return INFLATED_SIZE - stream->avail_out;
}

size_t decompressor_next(Decompressor *decompressor, const char **data) {
    if (decompressor->ended)
        return 0;
    if (decompressor->inflated)
        return next_inflated(decompressor, data);
    const void *chunk = NULL;
    size_t length = 0;
    if (!decompressor->archive) {
        length = (size_t)feed(NULL, decompressor, &chunk);
        *data = chunk;
        return length;
    }
    la_int64_t offset;
    int status = archive_read_data_block(decompressor->archive, &chunk, &length, &offset);
    *data = chunk;
    if (status != ARCHIVE_OK)
        end(decompressor, status == ARCHIVE_EOF);
    return status == ARCHIVE_OK ? length : 0;
}

bool decompressor_is_needed(const Decompressor *decompressor) {
    return decompressor->is_needed;
}

const char *decompressor_fault(const Decompressor *decompressor) {
    return decompressor->fault;
}
