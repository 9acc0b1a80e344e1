/* Multiplies two matrices of small whole numbers with XNNPACK, so that the product is exact. */
#include <math.h>
#include <stdio.h>
#include <xnnpack.h>

enum { ROWS = 7, DEPTH = 19, COLUMNS = 11 };

int main(void)
{
    static float left[ROWS * DEPTH + XNN_EXTRA_BYTES], right[COLUMNS * DEPTH];
    static float product[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * DEPTH; i++)
        left[i] = (float)(i % 5 - 2);
    for (int i = 0; i < COLUMNS * DEPTH; i++)
        right[i] = (float)(i % 7 - 3);

    xnn_operator_t layer = NULL;
    if (xnn_initialize(NULL) ||
        xnn_create_fully_connected_nc_f32(DEPTH, COLUMNS, DEPTH, COLUMNS, right, NULL, -INFINITY,
                                          INFINITY, 0, NULL, NULL, &layer) ||
        xnn_reshape_fully_connected_nc_f32(layer, ROWS, NULL) ||
        xnn_setup_fully_connected_nc_f32(layer, left, product) || xnn_run_operator(layer, NULL)) {
        puts("XNNPACK cannot run a fully connected layer");
        return 1;
    }
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        float sum = 0;
        for (int k = 0; k < DEPTH; k++)
            sum += left[i / COLUMNS * DEPTH + k] * right[i % COLUMNS * DEPTH + k];
        if (product[i] != sum) {
            printf("value %d is %g, but should be %g\n", i, product[i], sum);
            return 1;
        }
    }
    printf("all %d values are right\n", ROWS * COLUMNS);
    return 0;
}
