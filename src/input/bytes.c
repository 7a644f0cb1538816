#include "input/bytes.h"

#include "base/intern.h"
#include "base/progress.h"
#include "input/decompress.h"
#include "input/options.h"
#include "input/read_ahead.h"
#include "input/sha256.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 17, WORTH_A_THREAD = 1 << 21 };

/* The file as stored. While it is read ahead, this belongs to that thread. */
typedef struct {
    int fd; /* -1 unless it is on disk */
    HeldFile held;
    size_t chunk_size;
    size_t left; /* of the size at opening, so that a growing file has an end */
    Sha256 hash;
    bool skips_hash;
    const char *fault;
} RawFile;

struct Bytes {
    RawFile file;
    ReadAhead *ahead;
    guchar *buffer; /* for when it is not read ahead */
    const char *fault;
    const char *stored_fault; /* the file's own, once its chunks have ended */
    Decompressor *decompressor;
    double size, unpacked_size, unpacked_limit;
};

static void open_file(RawFile *file, const char *location) {
    file->fd = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (file->fd < 0 || fstat(file->fd, &status) != 0)
        file->fault = intern_printf("cannot be opened: %s", g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        file->fault = "is not a regular file";
    else
        file->left = (size_t)status.st_size;
}

static Bytes *bytes_new(RawFile file, const Settings *settings) {
    file.chunk_size = CLAMP(file.left, 1, CHUNK_SIZE);
    Bytes *bytes = g_new(Bytes, 1);
    *bytes = (Bytes){.file = file,
                     .buffer = g_malloc(file.chunk_size),
                     .fault = file.fault,
                     .size = file.fault ? NAN : (double)file.left,
                     .unpacked_limit = input_limit_bytes(settings, "inputs.max_unpacked_mib")};
    return bytes;
}

Bytes *bytes_open(const char *path, const Settings *settings) {
    RawFile file = {.hash = sha256_start()};
    open_file(&file, path);
    return bytes_new(file, settings);
}

Bytes *bytes_open_held(HeldFile held, const Settings *settings) {
    return bytes_new((RawFile){.fd = -1, .held = held, .left = held.size}, settings);
}

void bytes_free(Bytes *bytes) {
    if (!bytes)
        return;
    read_ahead_stop(bytes->ahead);
    decompressor_free(bytes->decompressor);
    if (bytes->file.held.close)
        bytes->file.held.close(bytes->file.held.context);
    if (bytes->file.fd >= 0)
        close(bytes->file.fd);
    g_free(bytes->buffer);
    g_free(bytes);
}

static size_t read_file(RawFile *file, guchar *buffer, size_t size) {
    ssize_t length = TEMP_FAILURE_RETRY(read(file->fd, buffer, size));
    if (length < 0) {
        file->fault = intern_printf("cannot be read: %s", g_strerror(errno));
        return 0;
    }
    if (!file->skips_hash)
        sha256_add(&file->hash, buffer, (size_t)length);
    return (size_t)length;
}

static size_t read_chunk(void *context, guchar *buffer) {
    RawFile *file = context;
    if (file->left == 0 || file->fault)
        return 0;
    size_t size = MIN(file->chunk_size, file->left);
    size_t length = file->held.read
                        ? file->held.read(file->held.context, buffer, size, &file->fault)
                        : read_file(file, buffer, size);
    if (length == 0 && !file->fault)
        file->fault = "became shorter while it was being read";
    file->left -= length;
    progress_add(length);
    return length;
}

void bytes_skip_digest(Bytes *bytes) {
    bytes->file.skips_hash = true;
}

void bytes_read_ahead(Bytes *bytes) {
    if (!bytes->ahead && bytes->file.left > WORTH_A_THREAD)
        bytes->ahead = read_ahead_start(read_chunk, &bytes->file, bytes->file.chunk_size);
}

static size_t next_stored(void *context, const char **data) {
    Bytes *bytes = context;
    guchar *chunk = bytes->buffer;
    size_t length =
        bytes->ahead ? read_ahead_next(bytes->ahead, &chunk) : read_chunk(&bytes->file, chunk);
    if (length == 0)
        bytes->stored_fault = bytes->file.fault;
    *data = (const char *)chunk;
    return length;
}

bool bytes_next(Bytes *bytes, const char **data, size_t *length) {
    if (bytes->fault)
        return false;
    if (!bytes->decompressor)
        bytes->decompressor = decompressor_new(next_stored, bytes);
    *length = decompressor_next(bytes->decompressor, data);
    if (decompressor_is_needed(bytes->decompressor))
        bytes->unpacked_size += (double)*length;
    if (bytes_at_limit(bytes))
        bytes->fault = UNPACKED_LIMIT_MESSAGE;
    else if (*length == 0)
        bytes->fault =
            bytes->stored_fault ? bytes->stored_fault : decompressor_fault(bytes->decompressor);
    return *length > 0;
}

double bytes_size(const Bytes *bytes) {
    return bytes->size;
}

const char *bytes_fault(const Bytes *bytes) {
    return bytes->fault;
}

bool bytes_at_limit(const Bytes *bytes) {
    return bytes->unpacked_size > bytes->unpacked_limit;
}

const char *bytes_digest(Bytes *bytes) {
    if (bytes->file.held.sha256)
        return bytes->file.held.sha256;
    const char *data;
    while (next_stored(bytes, &data) > 0)
        continue;
    return bytes->file.fault ? NULL : sha256_text(&bytes->file.hash);
}
