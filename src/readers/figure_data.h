/* Reads a tabular file as it is, with every column, for the figures that name it. */
#pragma once

#include "readers/reader.h"

/* It is asked for by the settings, so it has no probe and is not in the registry. */
extern const Reader figure_data_reader;
