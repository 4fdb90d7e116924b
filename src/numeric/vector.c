#include "numeric/vector.h"

#include <string.h>

#include "numeric/rows.h"

ALSO_AVX2
double vector_dot(size_t n, const double *x, const double *y) {
  double sum[8] = {0};
  size_t i = 0;
  for (; i + 8 <= n; i += 8) {
    sum[0] += x[i] * y[i];
    sum[1] += x[i + 1] * y[i + 1];
    sum[2] += x[i + 2] * y[i + 2];
    sum[3] += x[i + 3] * y[i + 3];
    sum[4] += x[i + 4] * y[i + 4];
    sum[5] += x[i + 5] * y[i + 5];
    sum[6] += x[i + 6] * y[i + 6];
    sum[7] += x[i + 7] * y[i + 7];
  }
  double rest = 0;
  for (; i < n; i++)
    rest += x[i] * y[i];
  return rest + (((sum[0] + sum[2]) + (sum[4] + sum[6])) +
                 ((sum[1] + sum[3]) + (sum[5] + sum[7])));
}

ALSO_AVX2
void vector_four_dots(size_t n, const double *restrict x,
                      const double *restrict y, double *restrict out) {
  double a[4] = {0}, b[4] = {0}, c[4] = {0}, d[4] = {0}, sum[16];
  size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    add_products(x + i, y + i, a);
    add_products(x + i, y + i - 1, b);
    add_products(x + i, y + i - 2, c);
    add_products(x + i, y + i - 3, d);
  }
  memcpy(sum, a, sizeof a);
  memcpy(sum + 4, b, sizeof b);
  memcpy(sum + 8, c, sizeof c);
  memcpy(sum + 12, d, sizeof d);
  for (size_t k = 0; k < 4; k++) {
    const double *own = sum + 4 * k;
    out[k] = vector_dot(n - i, x + i, y + i - k) +
             ((own[0] + own[2]) + (own[1] + own[3]));
  }
}

static inline void add_eight(double a, const double *restrict x,
                             double *restrict y) {
  add_four(a, x, y);
  add_four(a, x + 4, y + 4);
}

ALSO_AVX2
void vector_add(size_t n, double a, const double *restrict x,
                double *restrict y) {
  size_t i = 0;
  for (; i + 8 <= n; i += 8)
    add_eight(a, x + i, y + i);
  for (; i < n; i++)
    y[i] += a * x[i];
}

ALSO_AVX2
void vector_scale(size_t n, double a, double *x) {
  size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    x[i] *= a;
    x[i + 1] *= a;
    x[i + 2] *= a;
    x[i + 3] *= a;
  }
  for (; i < n; i++)
    x[i] *= a;
}

ALSO_AVX2
void vector_multiply(size_t n, const double *restrict x,
                     const double *restrict y, double *restrict out) {
  size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    out[i] = x[i] * y[i];
    out[i + 1] = x[i + 1] * y[i + 1];
    out[i + 2] = x[i + 2] * y[i + 2];
    out[i + 3] = x[i + 3] * y[i + 3];
  }
  for (; i < n; i++)
    out[i] = x[i] * y[i];
}

ALSO_AVX2
void vector_filter(size_t n, const double *restrict x,
                   const double *restrict taps, int n_taps, ptrdiff_t step,
                   double *restrict out) {
  size_t t = 0;
  for (; t + 16 <= n; t += 16) {
    /* gcc keeps arrays of four in registers, but breaks a longer one up. */
    double a[4] = {0}, b[4] = {0}, c[4] = {0}, d[4] = {0};
    for (ptrdiff_t k = 0; k < n_taps; k++) {
      const double *from = x + t + step * k;
      add_four(taps[k], from, a);
      add_four(taps[k], from + 4, b);
      add_four(taps[k], from + 8, c);
      add_four(taps[k], from + 12, d);
    }
    double sum[16];
    memcpy(sum, a, sizeof a);
    memcpy(sum + 4, b, sizeof b);
    memcpy(sum + 8, c, sizeof c);
    memcpy(sum + 12, d, sizeof d);
    for (size_t i = 0; i < 16; i++)
      out[t + i] += sum[i];
  }
  if (t + 8 <= n) {
    double sum[8] = {0};
    for (ptrdiff_t k = 0; k < n_taps; k++)
      add_eight(taps[k], x + t + step * k, sum);
    add_eight(1, sum, out + t);
    t += 8;
  }
  for (; t < n; t++) {
    double sum = 0;
    for (ptrdiff_t k = 0; k < n_taps; k++)
      sum += taps[k] * (x + t)[step * k];
    out[t] += sum;
  }
}
