/* A figure or table that the user declared under `figures`. */
#pragma once

#include "doc/grid.h"
#include "figure/data.h"
#include "figure/figure.h"

typedef struct {
    SettingEntry entry;
    const char *id;
    Chart *chart; /* one of the two, or neither if there was no data */
    Grid *grid;
    Table *points;          /* data/figures/ID.csv; or NULL */
    const char *total_name; /* the x of the closing total among those; or NULL */
    bool has_ideal;         /* its ideal line is a series among them */
    const char *summary;    /* what it shows, as its caption unless the user gave one */
    const char *notes;      /* sentences that every caption ends with; may be empty */
} DeclaredFigure;

/* Reads the entry and makes its figure. NULL after an error. */
DeclaredFigure *declared_figure_new(SettingEntry entry, const DataSources *sources);
void declared_figure_free(DeclaredFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeclaredFigure, declared_figure_free)

/* All of `figures`, styled alike; a GPtrArray of DeclaredFigure. NULL after an error. */
GPtrArray *declared_figures_new(const DataSources *sources, Diagnostics *diagnostics);
