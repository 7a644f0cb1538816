/* The sentences of a result's page. The caller frees them. */
#pragma once

#include "doc/rich.h"
#include "site/site.h"

/* Its state on each machine, the most urgent first. */
Rich *result_lead(const Site *site, const SiteResult *result);

/* Its budget, and the smallest change that one run can detect. Empty if neither is known. */
Rich *result_limits(const Site *site, const SiteResult *result);
