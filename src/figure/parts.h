/* The parts of a declared figure, each with one mark and one table: there is one for every layer of
 * every panel, and for a second axis. A plain figure has one. */
#pragma once

#include "figure/data.h"
#include "figure/points.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_COLOR, AXIS_COUNT } AxisKey;

typedef struct {
    SettingEntry entry; /* its map is the part's own, with all that it inherits */
    unsigned panel;     /* an index of `panels`, or 0 */
    const char *title;  /* of that panel; or NULL */
    unsigned layer;     /* from 1; 0 where there is no list of layers */
    bool is_y2;         /* its y is the frame's second axis */
    /* The settings of its frame's axes, and whether other panels do not share them. */
    Value *axes[AXIS_COUNT];
    bool has_own[AXIS_COUNT];

    FigureData *data; /* these are set by parts_compute */
    FigureSpec spec;
    Points *points;
} FigurePart;

/* A GPtrArray of FigurePart, by panel and layer. It checks all that it can without data. */
GPtrArray *parts_new(SettingEntry *entry);

/* Gives each part its points, and drops those that have no data. */
void parts_compute(SettingEntry *entry, GPtrArray *parts, const DataSources *sources);

static inline FigurePart *part_at(const GPtrArray *parts, unsigned index) {
    return parts->pdata[index];
}

static inline const Value *part_get(const FigurePart *part, const char *key) {
    return value_get(part->entry.map, key);
}
