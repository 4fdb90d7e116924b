/* Loops over short rows, where a call would cost more than the arithmetic. A
 * row's width is 1 or a multiple of four. */
#ifndef JUDGR_NUMERIC_ROWS_H
#define JUDGR_NUMERIC_ROWS_H

#include <limits.h> /* for __GLIBC__ */
#include <math.h>
#include <stddef.h>
#include <string.h>

/* Where it can, gcc also compiles a function for processors with AVX2, and the
 * loader picks one. Both copies do the same arithmetic in the same order. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 9
#define ALSO_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_AVX2
#endif

/* A loop gets its caller's instructions only if it is inlined. */
#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

static inline size_t padded(size_t n) {
  return (n + 3) / 4 * 4;
}

static inline void add_four(double a, const double *restrict x,
                            double *restrict y) {
  y[0] += a * x[0];
  y[1] += a * x[1];
  y[2] += a * x[2];
  y[3] += a * x[3];
}

static inline void add_products(const double *restrict x,
                                const double *restrict y,
                                double *restrict sum) {
  sum[0] += x[0] * y[0];
  sum[1] += x[1] * y[1];
  sum[2] += x[2] * y[2];
  sum[3] += x[3] * y[3];
}

/* y += a * x */
static ALWAYS_INLINE void
row_add(size_t width, double a, const double *restrict x, double *restrict y) {
  if (width == 1) {
    *y += a * *x;
    return;
  }
  size_t i = 0;
  for (; i + 8 <= width; i += 8) {
    add_four(a, x + i, y + i);
    add_four(a, x + i + 4, y + i + 4);
  }
  if (i < width)
    add_four(a, x + i, y + i);
}

/* One of the rows that row_combine() adds up. */
typedef struct {
  double weight;
  const double *row;
} weighted_row;

/* out = the sum of n weighted rows, of which `out` may be one. The sums stay in
 * registers, so this is quicker than n calls of row_add(). */
static ALWAYS_INLINE void row_combine(size_t width, const weighted_row *rows,
                                      size_t n, double *out) {
  if (width == 1) {
    double sum = 0;
    for (size_t k = 0; k < n; k++)
      sum += rows[k].weight * *rows[k].row;
    *out = sum;
    return;
  }
  size_t i = 0;
  for (; i + 16 <= width; i += 16) {
    double a[4] = {0}, b[4] = {0}, c[4] = {0}, d[4] = {0};
    for (size_t k = 0; k < n; k++) {
      add_four(rows[k].weight, rows[k].row + i, a);
      add_four(rows[k].weight, rows[k].row + i + 4, b);
      add_four(rows[k].weight, rows[k].row + i + 8, c);
      add_four(rows[k].weight, rows[k].row + i + 12, d);
    }
    memcpy(out + i, a, sizeof a);
    memcpy(out + i + 4, b, sizeof b);
    memcpy(out + i + 8, c, sizeof c);
    memcpy(out + i + 12, d, sizeof d);
  }
  if (i + 8 <= width) {
    double a[4] = {0}, b[4] = {0};
    for (size_t k = 0; k < n; k++) {
      add_four(rows[k].weight, rows[k].row + i, a);
      add_four(rows[k].weight, rows[k].row + i + 4, b);
    }
    memcpy(out + i, a, sizeof a);
    memcpy(out + i + 4, b, sizeof b);
    i += 8;
  }
  if (i < width) {
    double a[4] = {0};
    for (size_t k = 0; k < n; k++)
      add_four(rows[k].weight, rows[k].row + i, a);
    memcpy(out + i, a, sizeof a);
  }
}

static inline void row_copy(size_t width, const double *from, double *to) {
  *to = *from;
  for (size_t i = 0; i + 4 <= width; i += 4)
    memcpy(to + i, from + i, 4 * sizeof(double));
}

/* x *= a */
static inline void row_scale(size_t width, double a, double *x) {
  if (width == 1) {
    *x *= a;
    return;
  }
  for (size_t i = 0; i < width; i += 4) {
    x[i] *= a;
    x[i + 1] *= a;
    x[i + 2] *= a;
    x[i + 3] *= a;
  }
}

/* The width must not be 1. */
static inline double row_dot(size_t width, const double *x, const double *y) {
  double sum[4] = {0};
  for (size_t i = 0; i < width; i += 4)
    add_products(x + i, y + i, sum);
  return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

/* A sum of logs that takes few of them. It starts as {1, 0}. */
typedef struct {
  double product, logs;
} log_sum;

static inline void log_sum_add(log_sum *sum, double x) {
  sum->product *= x;
  if (!(sum->product > 1e-200 && sum->product < 1e200)) {
    sum->logs += log(sum->product);
    sum->product = 1;
  }
}

static inline double log_sum_value(const log_sum *sum) {
  return sum->logs + log(sum->product);
}

#endif
