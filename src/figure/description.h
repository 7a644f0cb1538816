/* Reads the description of one part into a FigureSpec. */
#pragma once

#include "figure/data.h"
#include "figure/figure.h"

/* In the order of FigureMark. */
#define MARKS "bar|stacked|line|point|cdf|box|heatmap|histogram|area|step|violin|table"

#define DESCRIPTION_KEYS                                                                           \
    "data|where|steps|mark|x|y|y2|color|by|panel|panels|columns|layers|order|summary|spread|low|"  \
    "high|relative_to|ratio|total|ideal|bins|whiskers|rules|notes|horizontal|labels|legend|"       \
    "decimals|bold|"                                                                               \
    "rename|caption|latex_caption|width|height|section"

/* Checks the keys of a whole figure, and then what can be checked of a part without any data. */
void description_check_figure(SettingEntry *entry);
void description_check(SettingEntry *entry);

/* Whether the description's mark has a use for what it has under the key. */
bool description_takes(const Value *map, const char *key);

/* What an axis gives as its column: itself, unless it is a map. */
const Value *description_column(const Value *map, const char *key);

/* What the other layers of a frame have. */
typedef struct {
    bool has_bars, has_other_y, has_list_for_y;
    GHashTable *used_names; /* as in Renames */
} Company;

/* Asks `data` for the columns that the entry names. The spec is unusable if the entry failed. */
FigureSpec description_read(SettingEntry *entry, FigureData *data, Company company);

/* Checks the spec against the rows. */
void description_check_data(SettingEntry *entry, const FigureData *data, const Rows *rows,
                            const FigureSpec *spec);
