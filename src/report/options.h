/* The `report` section of the configuration. */
#pragma once

#include "base/settings.h"

extern const OptionSection report_options;
