/* The `inputs` section of the configuration. */
#pragma once

#include "base/settings.h"

extern const OptionSection input_options;

/* A limit that the setting `key` gives in MiB, in bytes. */
double input_limit_bytes(const Settings *settings, const char *key);
