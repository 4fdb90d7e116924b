#include "numeric/symmetric.h"

#include <math.h>
#include <string.h>

#include <R_ext/Lapack.h>

#include "numeric/vector.h"

enum { PANEL = 16 };

symmetric_solver symmetric_solver_new(const judgr_host *host, int capacity) {
  const size_t n = (size_t)capacity;
  const symmetric_solver solver = {
      host_doubles(host, n), host_doubles(host, 2 * n), host_ints(host, n)};
  return solver;
}

int symmetric_solve(const symmetric_solver *solver, int n, double *a,
                    double *b) {
  if (n == 0)
    return 0;
  const size_t size = (size_t)n;
  double *scale = solver->scale;
  for (size_t j = 0; j < size; j++)
    scale[j] = a[j + j * size] > 0 ? 1 / sqrt(a[j + j * size]) : 0;
  for (size_t j = 0; j < size; j++) {
    for (size_t i = 0; i < size; i++)
      a[i + j * size] *= scale[i] * scale[j];
  }

  double tolerance = 1e-11;
  const int one = 1;
  int rank = 0, info = 0;
  F77_CALL(dpstrf)
  ("L", &n, a, &n, solver->pivot, &rank, &tolerance, solver->work, &info FCONE);

  double *x = solver->work;
  for (int k = 0; k < rank; k++)
    x[k] = b[solver->pivot[k] - 1] * scale[solver->pivot[k] - 1];
  F77_CALL(dpotrs)("L", &rank, &one, a, &n, x, &n, &info FCONE);
  memset(b, 0, size * sizeof(double));
  for (int k = 0; k < rank; k++)
    b[solver->pivot[k] - 1] = x[k] * scale[solver->pivot[k] - 1];
  return rank;
}

size_t symmetric_invert_scratch(int n) {
  return ((size_t)n + PANEL) * PANEL;
}

static double *lower(double *a, size_t n, size_t i, size_t j) {
  return i >= j ? a + i + j * n : a + j + i * n;
}

/* Overwrites panel[n, width] with its product with the inverse transpose of the
 * lower triangle of factor[width, width]. */
static void divide_by_factor(size_t n, int width, const double *factor,
                             double *panel) {
  double row[PANEL];
  for (int j = 0; j < width; j++) {
    double *column = panel + (size_t)j * n;
    for (int k = 0; k < j; k++)
      row[k] = -factor[j + k * width];
    vector_filter(n, panel, row, j, (ptrdiff_t)n, column);
    const double scale = 1 / factor[j + j * width];
    for (size_t i = 0; i < n; i++)
      column[i] *= scale;
  }
}

/* a -= panel panel', in the lower triangle. Starting a little above it, where
 * nothing is read, leaves whole eights of rows. */
static void subtract_square(size_t n, int width, const double *panel,
                            double *a) {
  double row[PANEL];
  for (size_t j = 0; j < n; j++) {
    for (int k = 0; k < width; k++)
      row[k] = -panel[j + (size_t)k * n];
    const size_t eights = (n - j + 7) / 8 * 8,
                 top = eights < n ? n - eights : 0;
    vector_filter(n - top, panel + top, row, width, (ptrdiff_t)n,
                  a + top + j * n);
  }
}

/* Sweeps columns [first, first + width) of the lower triangle. Returns the log
 * determinant of their pivot block, or NaN. */
static double sweep_panel(int n, double *a, size_t first, int width,
                          double *scratch) {
  const size_t size = (size_t)n, columns = (size_t)width;
  double *panel = scratch;                  /* [n, width] */
  double *pivot = scratch + size * columns; /* [width, width] */
  for (size_t j = 0; j < columns; j++) {
    for (size_t i = 0; i < size; i++)
      panel[i + j * size] = *lower(a, size, i, first + j);
    memcpy(pivot + j * columns, panel + first + j * size,
           columns * sizeof(double));
  }

  int info = 0;
  F77_CALL(dpotrf)("L", &width, pivot, &width, &info FCONE);
  if (info != 0)
    return NAN;
  double log_det = 0;
  for (size_t j = 0; j < columns; j++)
    log_det += 2 * log(pivot[j + j * columns]);

  /* With -I in the pivot's rows and zeros in its columns of `a`, one rank
   * update gives the swept columns as well as all the others. */
  for (size_t j = 0; j < columns; j++) {
    for (size_t i = 0; i < columns; i++)
      panel[first + i + j * size] = i == j ? -1 : 0;
    for (size_t i = 0; i < size; i++)
      *lower(a, size, i, first + j) = 0;
  }
  divide_by_factor(size, width, pivot, panel);
  subtract_square(size, width, panel, a);
  return log_det;
}

/* The sweep operator, a panel at a time. It costs the same as dpotrf() and
 * dpotri(), and can be interrupted between panels. */
double symmetric_invert(judgr_host *host, int n, double *a, double *scratch) {
  const size_t size = (size_t)n;
  double log_det = 0;
  for (int first = 0; first < n && !isnan(log_det); first += PANEL) {
    const int width = n - first < PANEL ? n - first : PANEL;
    log_det += sweep_panel(n, a, (size_t)first, width, scratch);
    host_tick(host, (double)n * n * width);
  }
  for (size_t j = 0; j < size; j++) {
    for (size_t i = j; i < size; i++)
      a[j + i * size] = a[i + j * size] = -a[i + j * size];
  }
  return log_det;
}
