#include "input/bytes.h"

#include "base/intern.h"
#include "input/options.h"

#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK_SIZE = 1 << 17 };

struct Bytes {
    int fd;
    const char *fault;
    bool unreadable;
    struct sha256_ctx hash;
    guchar *stored;
    size_t capacity;
    off_t left; /* of the size at opening, so that a growing file has an end */
    bool started;
    guchar *unpacked; /* NULL unless the file is gzip */
    z_stream zip;
    bool member_ended;
    double unpacked_size, unpacked_limit;
};

static void give_up(Bytes *bytes, const char *fault) {
    bytes->fault = fault;
    bytes->unreadable = true;
    bytes->left = 0;
}

Bytes *bytes_open(const char *location, const Settings *settings) {
    Bytes *bytes = g_new0(Bytes, 1);
    sha256_init(&bytes->hash);
    bytes->unpacked_limit = input_limit_bytes(settings, "inputs.max_unpacked_mib");
    bytes->fd = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (bytes->fd < 0 || fstat(bytes->fd, &status) != 0) {
        give_up(bytes, intern_printf("cannot be opened: %s", g_strerror(errno)));
    } else if (!S_ISREG(status.st_mode)) {
        give_up(bytes, "is not a regular file");
    } else {
        bytes->left = status.st_size;
        bytes->capacity = (size_t)CLAMP(status.st_size, 1, CHUNK_SIZE);
        bytes->stored = g_malloc(bytes->capacity);
    }
    return bytes;
}

void bytes_free(Bytes *bytes) {
    if (!bytes)
        return;
    if (bytes->fd >= 0)
        close(bytes->fd);
    if (bytes->unpacked)
        inflateEnd(&bytes->zip);
    g_free(bytes->stored);
    g_free(bytes->unpacked);
    g_free(bytes);
}

static size_t read_stored(Bytes *bytes) {
    if (bytes->left == 0)
        return 0;
    ssize_t length = TEMP_FAILURE_RETRY(
        read(bytes->fd, bytes->stored, MIN(bytes->capacity, (size_t)bytes->left)));
    if (length <= 0) {
        give_up(bytes, length ? intern_printf("cannot be read: %s", g_strerror(errno))
                              : "became shorter while it was being read");
        return 0;
    }
    bytes->left -= length;
    sha256_update(&bytes->hash, (size_t)length, bytes->stored);
    return (size_t)length;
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
    if (bytes->unreadable)
        return NULL;
    uint8_t digest[SHA256_DIGEST_SIZE];
    char hex[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE)];
    struct sha256_ctx copy = bytes->hash;
    sha256_digest(&copy, sizeof digest, digest);
    base16_encode_update(hex, sizeof digest, digest);
    return intern_n(hex, sizeof hex);
}
