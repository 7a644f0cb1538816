/* Files inside a page. */
#pragma once

#include <glib.h>

/* "data:TYPE;base64,…". The caller frees it. */
char *data_uri(const char *type, const char *bytes, size_t length);

/* The same for a text to download, as gzip if it is large; `*suffix` is then ".gz", else "". */
char *data_uri_for_download(const char *type, const GString *content, const char **suffix);
