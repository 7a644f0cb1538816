/* The typeset report. */
#pragma once

#include "base/bundle.h"
#include "output/styling.h"

/* The pages, before they are drawn. */
typedef struct PdfLayout PdfLayout;

/* NULL after an error, which has been reported. It borrows the arguments. */
PdfLayout *pdf_lay_out(const Document *document, Styling *styling, int threads);
void pdf_layout_free(PdfLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PdfLayout, pdf_layout_free)

/* Adds report.pdf. False after an error, which has been reported. */
bool pdf_write(const PdfLayout *layout, Bundle *files);
