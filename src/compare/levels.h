/* Finds each account's group, its machine's speed, and its levels and steps. */
#pragma once

#include "compare/account.h"

/* Works out the rest of each Account, once all have been appended. */
void accounts_settle(Accounts *accounts, int threads);
