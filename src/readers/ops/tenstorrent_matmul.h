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
    const MatmulWork *previous; /* shared by the next rows, which are often the other devices' */
} MatmulColumns;

MatmulColumns matmul_columns_find(const Csv *csv);

/* NULL unless the current row, whose op is `name`, is a plain matmul with known shapes. */
const MatmulWork *matmul_work_read(Csv *csv, MatmulColumns *columns, const char *name);
