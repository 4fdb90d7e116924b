#include <limits.h>

#include "mixed/forecast.h"
#include "r_network.h"
#include "r_series.h"

SEXP judgr_family_expected(SEXP list, SEXP mean, SEXP variance) {
  const rating_family family = r_family(list);
  const R_xlen_t n = Rf_xlength(mean);
  const double *means = r_doubles(mean, n), *variances = r_doubles(variance, n);
  SEXP result = PROTECT(Rf_allocVector(REALSXP, n));
  judgr_host host = r_host();
  for (R_xlen_t i = 0; i < n; i++) {
    REAL(result)
    [i] = isnan(means[i]) ? NA_REAL
          : variances[i] == 0
              ? family.kind->rating(&family, means[i])
              : family.kind->expected(&family, means[i], variances[i]);
    host_tick(&host, 100.0 * (double)(1 + family.n_cuts));
  }
  UNPROTECT(1);
  return result;
}

/* The last three have a column for each rating, and a row for each cut. */
SEXP judgr_family_observe(SEXP list, SEXP rating, SEXP mean, SEXP variance) {
  const rating_family family = r_family(list);
  const R_xlen_t n = Rf_xlength(rating), cuts = (R_xlen_t)family.n_cuts;
  const double *ratings = r_doubles(rating, n), *means = r_doubles(mean, n),
               *variances = r_doubles(variance, n);
  const char *names[] = {"log_p", "slope",   "curvature", "by_cut",
                         "shift", "stretch", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *out[6];
  for (int k = 0; k < 6; k++)
    out[k] = r_new_doubles(result, k, k < 3 ? n : n * cuts);
  for (R_xlen_t i = 0; i < n; i++) {
    const family_answer answer =
        family.kind->observe(&family, ratings[i], means[i], variances[i]);
    out[0][i] = answer.log_p;
    out[1][i] = answer.slope;
    out[2][i] = answer.curvature;
    for (size_t k = 0; k < answer.n; k++) {
      const size_t place = (size_t)(i * cuts) + answer.first + k;
      out[3][place] = answer.by_cut[k];
      out[4][place] = answer.shift[k];
      out[5][place] = answer.stretch[k];
    }
  }
  UNPROTECT(1);
  return result;
}

static score_table r_scores(SEXP list) {
  const R_xlen_t n = field_length(list, "rating");
  if (n < 2)
    Rf_error("judgr's C code expected two scores or more");
  const score_table table = {(size_t)n, field_doubles(list, "rating", n),
                             field_doubles(list, "score", n)};
  return table;
}

SEXP judgr_family_score(SEXP list, SEXP rating) {
  const score_table table = r_scores(list);
  const R_xlen_t n = Rf_xlength(rating);
  const double *ratings = r_doubles(rating, n);
  SEXP result = PROTECT(Rf_allocVector(REALSXP, n));
  double *scores = REAL(result);
  for (R_xlen_t i = 0; i < n; i++)
    scores[i] = isnan(ratings[i]) ? NA_REAL : score_of(&table, ratings[i]);
  UNPROTECT(1);
  return result;
}

static pull_series r_pull_series(SEXP list) {
  const R_xlen_t p = field_length(list, "parameters");
  const pull_model pull =
      r_pull(r_field(list, "pull"), field_int(list, "h", 0, INT_MAX), p);
  const R_xlen_t n = (R_xlen_t)pull.n_trials;
  SEXP family = r_field(list, "family");
  const pull_series series = {pull,
                              field_doubles(list, "parameters", p),
                              r_family(family),
                              r_scores(r_field(family, "scores")),
                              field_doubles(list, "impression", n),
                              field_doubles(list, "baseline", n),
                              field_doubles(list, "strength", n)};
  return series;
}

SEXP judgr_pull_ratings(SEXP list, SEXP error) {
  const pull_series series = r_pull_series(list);
  const R_xlen_t n = (R_xlen_t)series.pull.n_trials;
  SEXP result = PROTECT(Rf_allocVector(REALSXP, n));
  judgr_host host = r_host();
  pull_ratings(&host, &series, r_doubles(error, n), REAL(result));
  UNPROTECT(1);
  return result;
}

SEXP judgr_pull_forecast(SEXP list, SEXP more) {
  const pull_series series = r_pull_series(list);
  const R_xlen_t n = (R_xlen_t)series.pull.n_trials;
  const forecast_model model = {
      .series = series,
      .drift_variance = r_double(r_field(more, "drift_variance")),
      .drift_carry = r_double(r_field(more, "drift_carry")),
      .person = field_ints(more, "person", n, 1, INT_MAX),
      .rating = field_doubles(more, "rating", n),
      .error_variance = field_doubles(more, "error_variance", n),
      .run_offset = field_doubles(more, "run_offset", n),
      .run_variance = field_doubles(more, "run_variance", n)};
  const char *names[] = {"shift", "pull", "variance", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  const forecast out = {r_new_doubles(result, 0, n),
                        r_new_doubles(result, 1, n),
                        r_new_doubles(result, 2, n)};
  judgr_host host = r_host();
  mixed_forecast(&host, &model, &out);
  UNPROTECT(1);
  return result;
}
