/* The typeset report. */
#pragma once

#include "base/bundle.h"
#include "output/look.h"

/* Adds report.pdf. False after an error, which has been reported. */
bool pdf_write(const Document *document, Look *look, Bundle *files);
