/* What an op's name says about it. */
#pragma once

typedef enum {
    OP_COMPUTES,
    OP_COLLECTIVE, /* AllGather, ReduceScatter or AllReduce, not fused with a matmul */
    OP_MOVES_DATA, /* copies it, or changes its layout or type */
} OpRole;

/* The function's own name, interned: no return type, namespace, template or argument, and no
 * "DeviceOperation". A name that is not C++ stays as it is. */
const char *op_own_name(const char *whole);

OpRole op_role(const char *name);
