#include "readers/ops/tenstorrent_matmul.h"

#include "base/intern.h"
#include "base/number.h"

#include <string.h>

#define LARGEST_SIZE 1e12

static TensorColumns find_tensor(const Csv *csv, const char *tensor) {
    TensorColumns columns = {.type = csv_column(csv, intern_printf("%s_DATATYPE", tensor)),
                             .memory = csv_column(csv, intern_printf("%s_MEMORY", tensor))};
    for (int axis = 0; axis < AXES; axis++) {
        const char *stem = intern_printf("%s_%c", tensor, "WZYX"[axis]);
        columns.sizes[axis] = csv_column(csv, intern_printf("%s|%s_PAD*", stem, stem));
    }
    return columns;
}

MatmulColumns matmul_columns_find(const Csv *csv) {
    return (MatmulColumns){.tensors = {find_tensor(csv, "INPUT_0"), find_tensor(csv, "INPUT_1"),
                                       find_tensor(csv, "OUTPUT_0")},
                           .fidelity = csv_column(csv, "MATH FIDELITY"),
                           .attributes = csv_column(csv, "ATTRIBUTES")};
}

/* "32[2]" is 2 padded to 32. */
static double padded_size(Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    double size = 0;
    for (; g_ascii_isdigit(*cell); cell++)
        size = 10 * size + (*cell - '0');
    if (*cell != '[')
        size = csv_try_number(csv, column);
    return size >= 1 && size <= LARGEST_SIZE ? size : NAN;
}

static double element_bytes(const char *type) {
    static const struct {
        const char *part;
        double bytes;
    } sizes[] = {{"32", 4}, {"16", 2}, {"8", 1}, {"4", 0.5}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (strstr(type, sizes[i].part))
            return sizes[i].bytes;
    return NAN;
}

bool is_plain_matmul(const char *name) {
    return strcasestr(name, "matmul") && !strcasestr(name, "gather") &&
           !strcasestr(name, "reduce") && !strcasestr(name, "sparse");
}

/* Attributes read "'transpose_a': 'true'", or "transpose_a=1" inside another's value. */
static bool is_set(const char *attributes, const char *flag) {
    const char *value = strstr(attributes, flag);
    if (!value)
        return false;
    value += strlen(flag);
    value += strspn(value, "'\": =");
    return *value == 't' || *value == 'T' || *value == '1';
}

typedef struct {
    double rows, columns;
} Matrix;

static Matrix matrix_of(const double *sizes, bool is_transposed) {
    return is_transposed ? (Matrix){sizes[AXIS_X], sizes[AXIS_Y]}
                         : (Matrix){sizes[AXIS_Y], sizes[AXIS_X]};
}

/* Some versions list an input as it is after its transpose, so the attributes are followed only
 * where the sizes agree with them: first both of them, then either, then neither. */
static void find_shape(double sizes[TENSORS][AXES], const char *attributes, MatmulWork *work) {
    const char *transposes = strstr(attributes, "transpose_"); /* the text is long */
    bool transposes_left = transposes && is_set(transposes, "transpose_a");
    bool transposes_right = transposes && is_set(transposes, "transpose_b");
    Matrix result = matrix_of(sizes[TENSOR_RESULT], false);
    int best = -1;
    for (int choice = 0; choice < 4; choice++) {
        Matrix left = matrix_of(sizes[TENSOR_LEFT], transposes_left && choice < 2);
        Matrix right = matrix_of(sizes[TENSOR_RIGHT], transposes_right && choice % 2 == 0);
        int matches = 2 * (left.columns == right.rows) +
                      (left.rows == result.rows && right.columns == result.columns);
        if (matches > best) {
            best = matches;
            work->m = left.rows;
            work->k = left.columns;
            work->n = right.columns;
        }
    }
}

MatmulWork matmul_work_read(Csv *csv, const MatmulColumns *columns) {
    double sizes[TENSORS][AXES], elements[TENSORS], dram_bytes = 0;
    for (int i = 0; i < TENSORS; i++) {
        const TensorColumns *tensor = &columns->tensors[i];
        elements[i] = 1;
        for (int axis = 0; axis < AXES; axis++) {
            sizes[i][axis] = padded_size(csv, tensor->sizes[axis]);
            elements[i] *= sizes[i][axis];
        }
        if (strstr(csv_cell(csv, tensor->memory), "DRAM"))
            dram_bytes += elements[i] * element_bytes(csv_cell(csv, tensor->type));
    }
    if (!has_value(elements[TENSOR_LEFT] * elements[TENSOR_RIGHT]))
        return (MatmulWork){0};
    const double *left = sizes[TENSOR_LEFT], *right = sizes[TENSOR_RIGHT];
    const char *attributes = csv_cell(csv, columns->attributes);
    MatmulWork work = {.batch = MAX(left[AXIS_W], right[AXIS_W]) * MAX(left[AXIS_Z], right[AXIS_Z]),
                       .dram_bytes = dram_bytes,
                       .fidelity = csv_text(csv, columns->fidelity),
                       .dram_sharded = strstr(attributes, "DRAMSharded") != NULL};
    find_shape(sizes, attributes, &work);
    return work;
}
