/* Takes out of a name what must not be published, or differs from one machine to the next.
 * Results are interned, and NULL gives NULL. */
#pragma once

#define MASK "***"

/* Cuts absolute paths under the usual roots to their last part, and hides the credentials in web
 * addresses. Other paths stay, since they may be the routes of a server. */
const char *mask_paths(const char *text);

/* For command lines and messages: also hides tokens, passwords, users and hosts, and cuts every
 * absolute path. */
const char *mask_command(const char *text);
