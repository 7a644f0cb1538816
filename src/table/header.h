/* What the header of a user's column says: "Mean latency [us]", "rss_mb", "achievedKrps". */
#pragma once

#include "table/units.h"

typedef enum {
    HEADER_PLAIN,
    HEADER_MEAN,
    HEADER_MEDIAN,
    HEADER_SD,
    HEADER_ERROR, /* half the width of some interval */
    HEADER_MIN,
    HEADER_MAX,
    HEADER_PERCENTILE,
} HeaderStatistic;

/* Text is interned. Words are in lower case, with one space between them. */
typedef struct {
    const char *words;   /* all but the unit: "mean latency"; may be empty */
    const char *subject; /* those without the statistic: "latency"; may be empty */
    const char *label;   /* for an axis, without the unit: "Mean latency" */
    HeaderStatistic statistic;
    Unit unit;       /* its symbol is NULL when the header gives none */
    Better better;   /* by a word such as "latency", else by the unit */
    bool is_measure; /* it has a unit with a direction, or such a word */
} Header;

Header header_parse(const char *text);

/* The direction of what is so named, where its unit or kind of measure alone suggests `usual`: a
 * rate of errors is not better when higher, nor is time saved when lower. */
Better header_direction(const char *name, Better usual, UnitKind kind);

/* Whether every word is a counter's: "run_id" is one, and "query_id" is not. */
bool header_names_counter(const Header *header);

/* Whether a word is one for a size or a count that is often varied, such as threads. */
bool header_names_parameter(const Header *header);

/* Whether a word says that it was set, whatever its unit: a timeout, an offered load. */
bool header_names_setting(const Header *header);

/* Whether one of `words`, as Header has them, is among the choices "a|b|c". */
bool header_has_word(const char *words, const char *choices);

/* Whether all of them are. That holds for no words. */
bool header_has_only_words(const char *words, const char *choices);

/* The last of them. */
const char *header_last_word(const char *words);
