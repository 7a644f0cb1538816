/* An Atom feed of the regressions that began or were mended. */
#pragma once

#include "site/site.h"

#define FEED_FILE "feed.xml"

void site_write_feed(const Site *site, GString *out);
