/* The `inputs` section of the configuration. */
#pragma once

#include "base/settings.h"

extern const OptionSection input_options;

#define LIMIT_HINT "raise that setting if the file is sound"

/* A limit that the setting `key` gives in MiB, in bytes. */
double input_limit_bytes(const Settings *settings, const char *key);
