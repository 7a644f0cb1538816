#include "output/data_uri.h"

#include <zlib.h>

enum { LARGEST_UNPACKED = 256 * 1024 };

char *data_uri(const char *type, const char *bytes, size_t length) {
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    return g_strconcat("data:", type, ";base64,", encoded, NULL);
}

char *data_uri_for_download(const char *type, const GString *content, const char **suffix) {
    *suffix = content->len > LARGEST_UNPACKED ? ".gz" : "";
    if (!**suffix)
        return data_uri(type, content->str, content->len);
    z_stream zip = {.next_in = (Bytef *)content->str, .avail_in = (uInt)content->len};
    deflateInit2(&zip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    zip.avail_out = (uInt)deflateBound(&zip, content->len);
    g_autofree char *packed = g_malloc(zip.avail_out);
    zip.next_out = (Bytef *)packed;
    deflate(&zip, Z_FINISH);
    deflateEnd(&zip);
    return data_uri("application/gzip", packed, zip.total_out);
}
