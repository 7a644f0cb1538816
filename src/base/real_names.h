/* The way back from the aliases that base/aliases.h gives. Returned text is interned. */
#pragma once

#define ALIAS_HYPHEN "\u2010"
#define ALIAS_PATTERN "(file|folder)" ALIAS_HYPHEN "[0-9]+(\\.x[0-9]+)?"

/* Both texts are interned. Neither function may be called while other threads run. */
void real_names_add(const char *alias, const char *real);
void real_names_clear(void);

/* `text` with the real names in place of any aliases; `text` itself if it has none. */
const char *alias_reveal(const char *text);

/* `text` with the private names in place of their aliases; `text` itself if it has none. */
const char *alias_reveal_private(const char *text);
