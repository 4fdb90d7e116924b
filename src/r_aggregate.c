#include "r_ranks.h"

/* For each person, the sum of value[a, b] over the pairs in which they put a
 * before b. `value` is an R matrix [items x items]. */
SEXP judgr_pair_totals(SEXP answers, SEXP value) {
  judgr_host host = r_host();
  const responses data = r_responses(answers);
  const size_t n = data.n_items;
  const double *cell = r_doubles(value, (R_xlen_t)(n * n));
  double *over_all = host_doubles(&host, n);
  for (size_t b = 0; b < n; b++) {
    for (size_t a = 0; a < n; a++)
      over_all[a] += cell[a + n * b];
  }
  SEXP out = PROTECT(Rf_allocVector(REALSXP, data.n_people));
  for (int person = 0; person < data.n_people; person++) {
    const int first = data.start[person], end = data.start[person + 1];
    double total = 0;
    for (int k = first; k < end; k++) {
      const double *column = cell + n * data.item[k];
      int i = first;
      for (; data.level[i] < data.level[k]; i++)
        total += data.last ? 0 : column[data.item[i]];
      /* If the rest come last, an item is before all others but those that
       * were placed level with it or earlier. */
      for (; data.last && i < end; i++)
        total -= column[data.item[i]];
      total += data.last ? over_all[data.item[k]] : 0;
    }
    REAL(out)[person] = total;
    host_tick(&host, (double)(end - first) * (end - first) + 1);
  }
  UNPROTECT(1);
  return out;
}
