#include "readers/reader.h"

#include "config.h" /* EACH_READER, from the `readers` list that the meson files build */

#define DECLARE(name) extern const Reader name##_reader;
#define LIST(name) &name##_reader,

EACH_READER(DECLARE)

const Reader *const readers[] = {EACH_READER(LIST) NULL};
