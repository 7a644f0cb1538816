/* A pipe is the kind of arithmetic unit that does some flops, named by its precision: "FP64",
 * "FP32", "FP16 tensor". "tensor" alone stands for tensor or matrix cores of any precision. */
#pragma once

#include <stdbool.h>

#define TENSOR_PIPE "tensor"

/* The pipe that the words of `name` state: "DP", "FP32 GFLOPs", "bf16 MFMA". Interned; NULL when
 * they state none. */
const char *pipe_from_name(const char *name);

/* False for NULL. */
bool pipe_is_tensor(const char *pipe);
