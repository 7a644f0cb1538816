/* What an op's name says about it. */
#pragma once

#include <stdbool.h>

typedef enum {
    OP_COMPUTES,
    OP_COLLECTIVE, /* AllGather, ReduceScatter, AllReduce or any op of a communication library,
                      unless it is fused with a matmul */
    OP_MOVES_DATA, /* a kernel that changes its data's place, layout or type */
    OP_COPIES,     /* a memcpy or memset */
} OpRole;

/* The function's short name, interned: no return type, namespace, template or argument, and no
 * "DeviceOperation". A name that is not C++ stays as it is. */
const char *op_short_name(const char *whole);

OpRole op_role(const char *name);

/* Whether the op serves text generation alone, as rotary embeddings and the KV cache do. */
bool op_is_of_language_model(const char *name);
bool signpost_is_of_language_model(const char *name);
