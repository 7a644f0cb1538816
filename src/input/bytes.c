#include "input/bytes.h"

#include "base/intern.h"
#include "base/progress.h"
#include "input/options.h"
#include "input/read_ahead.h"

#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK_SIZE = 1 << 17, WORTH_A_THREAD = 1 << 21 };

/* The file as stored. While it is read ahead, this belongs to that thread. */
typedef struct {
    int fd;
    size_t chunk_size;
    off_t left; /* of the size at opening, so that a growing file has an end */
    struct sha256_ctx hash;
    const char *fault;
} StoredFile;

struct Bytes {
    StoredFile file;
    ReadAhead *ahead;
    guchar *buffer; /* for when it is not read ahead */
    guchar *stored; /* the latest chunk */
    const char *fault;
    bool started;
    guchar *unpacked; /* NULL unless the file is gzip */
    z_stream zip;
    bool member_ended;
    double unpacked_size, unpacked_limit;
};

Bytes *bytes_open(const char *location, const Settings *settings) {
    Bytes *bytes = g_new0(Bytes, 1);
    StoredFile *file = &bytes->file;
    sha256_init(&file->hash);
    bytes->unpacked_limit = input_limit_bytes(settings, "inputs.max_unpacked_mib");
    file->fd = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (file->fd < 0 || fstat(file->fd, &status) != 0) {
        file->fault = intern_printf("cannot be opened: %s", g_strerror(errno));
    } else if (!S_ISREG(status.st_mode)) {
        file->fault = "is not a regular file";
    } else {
        file->left = status.st_size;
        file->chunk_size = (size_t)CLAMP(status.st_size, 1, CHUNK_SIZE);
        bytes->buffer = g_malloc(file->chunk_size);
    }
    bytes->fault = file->fault;
    return bytes;
}

void bytes_free(Bytes *bytes) {
    if (!bytes)
        return;
    read_ahead_stop(bytes->ahead);
    if (bytes->file.fd >= 0)
        close(bytes->file.fd);
    if (bytes->unpacked)
        inflateEnd(&bytes->zip);
    g_free(bytes->buffer);
    g_free(bytes->unpacked);
    g_free(bytes);
}

static size_t read_and_hash(void *context, guchar *buffer) {
    StoredFile *file = context;
    if (file->left == 0 || file->fault)
        return 0;
    ssize_t length =
        TEMP_FAILURE_RETRY(read(file->fd, buffer, MIN(file->chunk_size, (size_t)file->left)));
    if (length <= 0) {
        file->fault = length ? intern_printf("cannot be read: %s", g_strerror(errno))
                             : "became shorter while it was being read";
        return 0;
    }
    file->left -= length;
    sha256_update(&file->hash, (size_t)length, buffer);
    progress_add((size_t)length);
    return (size_t)length;
}

void bytes_read_ahead(Bytes *bytes) {
    if (!bytes->ahead && bytes->file.left > WORTH_A_THREAD)
        bytes->ahead = read_ahead_start(read_and_hash, &bytes->file, bytes->file.chunk_size);
}

static size_t read_stored(Bytes *bytes) {
    bytes->stored = bytes->buffer;
    size_t length = bytes->ahead ? read_ahead_next(bytes->ahead, &bytes->stored)
                                 : read_and_hash(&bytes->file, bytes->buffer);
    if (length == 0 && bytes->file.fault)
        bytes->fault = bytes->file.fault;
    return length;
}

static bool refill_zip(Bytes *bytes) {
    if (bytes->zip.avail_in == 0) {
        bytes->zip.avail_in = (uInt)read_stored(bytes);
        bytes->zip.next_in = bytes->stored;
    }
    return bytes->zip.avail_in > 0;
}

static size_t unpack(Bytes *bytes) {
    bytes->zip.next_out = bytes->unpacked;
    bytes->zip.avail_out = CHUNK_SIZE;
    while (bytes->zip.avail_out > 0 && !bytes->fault) {
        bool has_input = refill_zip(bytes);
        if (bytes->member_ended && (!has_input || *bytes->zip.next_in == 0)) /* or padding */
            break;
        if (bytes->member_ended)
            inflateReset(&bytes->zip);
        int status = inflate(&bytes->zip, Z_NO_FLUSH);
        bytes->member_ended = status == Z_STREAM_END;
        if (status != Z_OK && status != Z_STREAM_END && !bytes->fault)
            bytes->fault =
                status == Z_BUF_ERROR ? "the gzip data is cut short" : "the gzip data is damaged";
    }
    size_t length = CHUNK_SIZE - bytes->zip.avail_out;
    bytes->unpacked_size += (double)length;
    if (bytes_at_limit(bytes))
        bytes->fault = "unpacks to more than inputs.max_unpacked_mib allows";
    return length;
}

bool bytes_next(Bytes *bytes, const char **data, size_t *length) {
    if (bytes->fault)
        return false;
    if (!bytes->unpacked) {
        *length = read_stored(bytes);
        *data = (const char *)bytes->stored;
        bool is_gzip =
            !bytes->started && *length >= 2 && bytes->stored[0] == 0x1f && bytes->stored[1] == 0x8b;
        bytes->started = true;
        if (!is_gzip)
            return *length > 0;
        bytes->unpacked = g_malloc(CHUNK_SIZE);
        bytes->zip.next_in = bytes->stored;
        bytes->zip.avail_in = (uInt)*length;
        inflateInit2(&bytes->zip, MAX_WBITS + 16);
    }
    *length = unpack(bytes);
    *data = (const char *)bytes->unpacked;
    return *length > 0;
}

const char *bytes_fault(const Bytes *bytes) {
    return bytes->fault;
}

bool bytes_at_limit(const Bytes *bytes) {
    return bytes->unpacked_size > bytes->unpacked_limit;
}

const char *bytes_digest(Bytes *bytes) {
    while (read_stored(bytes) > 0)
        continue;
    if (bytes->file.fault)
        return NULL;
    uint8_t digest[SHA256_DIGEST_SIZE];
    char hex[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE)];
    struct sha256_ctx copy = bytes->file.hash;
    sha256_digest(&copy, sizeof digest, digest);
    base16_encode_update(hex, sizeof digest, digest);
    return intern_n(hex, sizeof hex);
}
