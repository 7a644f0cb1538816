/* Makes an experiment of observations. */
#pragma once

#include "experiment/experiment.h"

/* Takes over the table, which has a row or more. */
Experiment *experiment_new(Table *observations, const Settings *settings, ExperimentHints hints);

/* Keeps these rows alone, a GArray of unsigned. The factors keep their roles. */
void experiment_keep_rows(Experiment *experiment, const GArray *rows);
