#include "r_series.h"

#include <limits.h>

const int *r_depths(SEXP x, R_xlen_t n) {
  const int *depth = r_ints(x, n, 0, INT_MAX);
  for (R_xlen_t t = 0; t < n; t++) {
    if (depth[t] > 0 && (t == 0 || depth[t] - 1 != depth[t - 1]))
      Rf_error("judgr's C code expected unbroken runs of trials");
  }
  return depth;
}

rating_series r_series(SEXP list) {
  const R_xlen_t n = Rf_xlength(r_field(list, "cell"));
  const int n_cells = r_int(r_field(list, "n_cells"), 1, INT_MAX);
  const rating_series series = {
      .n_trials = (size_t)n,
      .n_cells = (size_t)n_cells,
      .cell = r_ints(r_field(list, "cell"), n, 0, n_cells - 1),
      .depth = r_depths(r_field(list, "depth"), n),
      .rated = r_ints(r_field(list, "rated"), n, 0, 1),
      .rating = r_doubles(r_field(list, "rating"), n)};
  return series;
}

/* rowsum() without its hashing and row names, which cost as much as a fit. */
SEXP judgr_group_sums(SEXP x, SEXP group, SEXP n_groups) {
  const R_xlen_t n = Rf_xlength(x);
  const int size = r_int(n_groups, 0, INT_MAX);
  const double *values = r_doubles(x, n);
  const int *index = r_ints(group, n, 1, size);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, size));
  double *sums = REAL(out);
  for (int k = 0; k < size; k++)
    sums[k] = 0;
  for (R_xlen_t i = 0; i < n; i++)
    sums[index[i] - 1] += values[i];
  UNPROTECT(1);
  return out;
}
