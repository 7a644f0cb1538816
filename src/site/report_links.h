/* The links from a report's page to the previous report, the next, and the site's overview. */
#pragma once

#include "output/styling.h"
#include "site/site.h"

/* Brings them up to date in every report whose page has a place for them, and changes nothing else.
 * A page that cannot be changed is a warning. False after a usage error in a template. */
bool site_link_reports(const Site *site, Styling *styling);
