#include "mixed/covariance.h"

#include <math.h>
#include <string.h>

#include <R_ext/Lapack.h>

#include "numeric/vector.h"

mixed_covariance mixed_covariance_new(const mixed_likelihood *fit) {
  const judgr_host *host = fit->model->host;
  const size_t side = fit->model->most_cells + 1;
  const mixed_covariance covariance = {
      fit, NULL, host_doubles(host, side * side),
      host_doubles(host, side * side), host_doubles(host, side * side)};
  return covariance;
}

static int same_stimuli(const mixed_person *a, const mixed_person *b) {
  return a->n_cells == b->n_cells &&
         memcmp(a->stimulus, b->stimulus, a->n_cells * sizeof(int)) == 0;
}

static void factor_own_stimuli(const mixed_covariance *covariance) {
  const mixed_person *person = covariance->person;
  const size_t n = person->n_cells, m = covariance->fit->model->n_stimuli;
  for (size_t j = 0; j < n; j++) {
    const double *column =
        covariance->fit->stimulus_covariance + (size_t)person->stimulus[j] * m;
    for (size_t i = 0; i < n; i++)
      covariance->root[i + j * n] = i <= j ? column[person->stimulus[i]] : 0;
  }
  /* Part of the inverse of a positive definite matrix is one too. */
  const int size = (int)n;
  int info = 0;
  F77_CALL(dpotrf)("U", &size, covariance->root, &size, &info FCONE);
}

void mixed_covariance_select(mixed_covariance *covariance, size_t p) {
  const mixed_model *model = covariance->fit->model;
  const mixed_person *person = covariance->person = &model->people[p];
  const size_t n = person->n_cells, side = n + 1;
  for (size_t i = 0; i < side * side; i++)
    covariance->known[i] = NAN;
  if (n == 0)
    return;
  if (p == 0 || !same_stimuli(person, person - 1))
    factor_own_stimuli(covariance);

  /* G = root * inverse / taste variance, for eight rows of `root` at a time.
   * Any shorter strip comes last, where the triangle is narrowest. */
  memset(covariance->carried, 0, n * side * sizeof(double));
  for (size_t i = 0; i < n; i += 8) {
    for (size_t j = 0; j < side; j++)
      vector_filter(n - i < 8 ? n - i : 8, covariance->root + i + i * n,
                    person->inverse + i + j * side, (int)(n - i), (ptrdiff_t)n,
                    covariance->carried + i + j * n);
    host_tick(model->host, 8.0 * (double)(side * (n - i)));
  }
  const double precision = 1 / model->variance[TASTE];
  for (size_t i = 0; i < n * side; i++)
    covariance->carried[i] *= precision;
}

double mixed_covariance_at(const mixed_covariance *covariance, size_t i,
                           size_t j) {
  const size_t n = covariance->person->n_cells;
  const size_t at = i > j ? i + j * (n + 1) : j + i * (n + 1);
  if (isnan(covariance->known[at]))
    covariance->known[at] =
        covariance->person->inverse[at] +
        vector_dot(n, covariance->carried + i * n, covariance->carried + j * n);
  return covariance->known[at];
}

/* A taste is u less the stimulus effect, so its share of G is the difference
 * of two columns. Taking that before squaring keeps the trace accurate as the
 * taste variance nears zero. */
double mixed_taste_trace(const mixed_covariance *covariance) {
  const mixed_person *person = covariance->person;
  const size_t n = person->n_cells;
  const double precision = 1 / covariance->fit->model->variance[TASTE];
  double own = 0, shared = 0;
  for (size_t j = 0; j < n; j++) {
    own += 1 - precision * person->inverse[j * (n + 2)];
    for (size_t i = j * n; i < (j + 1) * n; i++) {
      const double difference = covariance->carried[i] - covariance->root[i];
      shared += difference * difference;
    }
  }
  return precision * (own - precision * shared);
}
