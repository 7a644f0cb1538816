/* The causes of a change, in words and as a table. */
#pragma once

#include "doc/document.h"
#include "records/causes.h"

/* Appends "src/ui +10.8 s, parser.o +5.6 s", or that nothing stands out. Returns `text`. */
Rich *causes_describe(Rich *text, const Dataset *results, const CauseTotal *total);

/* Appends "The ninja build took 16.4 s more: …", with its full stop. `machine` may be NULL. */
Rich *causes_sentence(Rich *text, const Dataset *results, const CauseTotal *total,
                      const char *machine);

/* "the baseline" or "the last 5 good runs". */
const char *causes_reference(const CauseTotal *total);

/* A table of the `most` parts that changed most, the others, and the total. */
Node *section_causes(Section *section, const char *name, const Dataset *results,
                     const CauseTotal *total, size_t most);

/* Whether groups, such as folders, have more of the named change than single parts do. */
bool causes_are_led_by_group(const Dataset *results, const CauseTotal *total);

/* A table of the groups that changed most. */
Node *section_cause_groups(Section *section, const char *name, const Dataset *results,
                           const CauseTotal *total);
