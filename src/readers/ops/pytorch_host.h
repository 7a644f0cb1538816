/* Which of PyTorch's ops launched each kernel: the innermost that was running on the thread of the
 * runtime call with the kernel's correlation id. Other ids mean different things by version. */
#pragma once

#include "records/ops.h"

typedef struct HostOps HostOps;

HostOps *host_ops_new(void);
void host_ops_free(HostOps *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HostOps, host_ops_free)

/* Notes an op or a runtime call from its event's text, which is too common to parse. Any other
 * event is ignored. `category` is the text after the opening quote of its "cat". */
void host_ops_add(HostOps *host, const char *category, const char *text, size_t length);

/* Notes that the event at `index` has this correlation id. */
void host_ops_add_kernel(HostOps *host, size_t index, double correlation);

/* Gives the launches of those events their framework ops and shapes. */
void host_ops_finish(HostOps *host, Table *events, GHashTable *launches);
