/* The hash by which a report records its inputs. */
#pragma once

#include "base/intern.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

typedef struct sha256_ctx Sha256;

static inline Sha256 sha256_start(void) {
    Sha256 hash;
    sha256_init(&hash);
    return hash;
}

static inline void sha256_add(Sha256 *hash, const void *data, size_t length) {
    sha256_update(hash, length, data);
}

/* The hash of all that was added, in hexadecimal; interned. */
static inline const char *sha256_text(const Sha256 *hash) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    char hex[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE)];
    Sha256 copy = *hash;
    sha256_digest(&copy, sizeof digest, digest);
    base16_encode_update(hex, sizeof digest, digest);
    return intern_n(hex, sizeof hex);
}
