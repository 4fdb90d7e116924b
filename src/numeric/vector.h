/* The inner loops of the rating models. They allocate nothing and cannot fail.
 *
 * Each handles several elements at a time, written out in full. That is the
 * form which gcc vectorises at R's default -O2, and it runs several times
 * faster than the reference BLAS's level-1 routines. */
#ifndef JUDGR_NUMERIC_VECTOR_H
#define JUDGR_NUMERIC_VECTOR_H

#include <stddef.h>

typedef enum { FILTER_PAST = -1, FILTER_FUTURE = 1 } filter_direction;

double vector_dot(size_t n, const double *x, const double *y);

/* y += a * x */
void vector_add(size_t n, double a, const double *restrict x,
                double *restrict y);

/* out = x * y, element by element */
void vector_multiply(size_t n, const double *restrict x,
                     const double *restrict y, double *restrict out);

/* out[t] += sum of taps[k] * x[t + direction * k] over k < n_taps, for t < n.
 * `x` must be readable n_taps - 1 places beyond that end. */
void vector_filter(size_t n, const double *restrict x,
                   const double *restrict taps, int n_taps,
                   filter_direction direction, double *restrict out);

#endif
