/* Finds all that identifies someone in a report, before any of it is masked. */
#pragma once

#include "report/anonymous.h"
#include "report/masks.h"

void masks_collect(Masks *masks, const ReportToAnonymise *report);
