#include "input/preamble.h"

void source_start_at(Source *source, const char *start) {
    for (const char *at = source_head(source); at < start; at++)
        source->line += *at == '\n';
    source->position = start - source_head(source);
}
