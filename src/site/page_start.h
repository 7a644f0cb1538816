/* The start of a stored page, which usually tells all that the site needs to know of it. */
#pragma once

#include <stdbool.h>

/* In a meta element of the site's own pages. */
#define SITE_SIGNATURE "name=\"benchfolio\" content=\"site\""

/* The first 16 KiB of a regular file, or "" if it cannot be read. The caller frees it. */
char *page_start(const char *path);

bool is_site_page(const char *path);
