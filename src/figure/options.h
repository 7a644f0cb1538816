/* The sections `figures` and `numbers` of the configuration. */
#pragma once

#include "base/settings.h"

extern const OptionSection dataset_options, figure_options, number_options;
