/* Decides what each factor of an experiment is. */
#pragma once

#include "experiment/experiment.h"

/* Sets each factor's role, rule and reason. roles_choose_variants then lists the variants. */
void experiment_give_roles(Experiment *experiment);
