/* The sections `figures` and `numbers` of the configuration. */
#pragma once

#include "base/settings.h"

extern const OptionSection figure_options, number_options;
