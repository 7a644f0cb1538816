/* The work of a matmul, from the tensor columns of a Tenstorrent profile. */
#pragma once

#include "input/csv.h"
#include "records/ops.h"

enum { AXIS_W, AXIS_Z, AXIS_Y, AXIS_X, AXES };
enum { TENSOR_LEFT, TENSOR_RIGHT, TENSOR_RESULT, TENSORS };

typedef struct {
    int sizes[AXES], type, memory;
} TensorColumns;

typedef struct {
    TensorColumns tensors[TENSORS];
    int fidelity, attributes;
} MatmulColumns;

MatmulColumns matmul_columns_find(const Csv *csv);

/* False for sparse matmuls and those fused with a collective, whose shapes do not give their work.
 */
bool is_plain_matmul(const char *name);

/* Of the current row; all zeros when its shapes are unknown. */
MatmulWork matmul_work_read(Csv *csv, const MatmulColumns *columns);
