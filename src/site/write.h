/* Writes a site's files into its folder. */
#pragma once

#include "output/folder.h"
#include "output/styling.h"
#include "site/site.h"

/* False after an error, which has been reported; the earlier site is then intact. */
bool site_write(const Site *site, const LockedFolder *folder, Styling *styling, int threads);
