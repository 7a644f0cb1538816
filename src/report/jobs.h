/* The section of a merged report that sets its jobs side by side. */
#pragma once

#include "base/settings.h"
#include "doc/document.h"

void jobs_add_section(Document *document, const GPtrArray *jobs, const Dataset *results,
                      const Settings *settings);
