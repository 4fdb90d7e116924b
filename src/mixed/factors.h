/* Where the search for shared taste starts: the leading factor of what the
 * other terms leave over, by variational Bayes. Arrays belong to the caller. */
#ifndef JUDGR_MIXED_FACTORS_H
#define JUDGR_MIXED_FACTORS_H

#include "host.h"

/* Each cell has a value, known with some precision. */
typedef struct {
  size_t n_cells;
  const double *value, *precision;
} factor_data;

/* The people, or the stimuli. */
typedef struct {
  size_t n;
  const int *index;        /* [n_cells] from 1 */
  double *mean, *variance; /* [n] to be filled */
} factor_side;

/* Finds the factor over stimuli, with a mean square of 1, and the people's
 * loadings. Returns a lower bound on the gain in deviance. */
double factors_leading(judgr_host *host, const factor_data *data,
                       const factor_side *people, const factor_side *stimuli);

#endif
