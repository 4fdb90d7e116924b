/* The exact gradient of the deviance. All memory is the host's. */
#ifndef JUDGR_MIXED_GRADIENT_H
#define JUDGR_MIXED_GRADIENT_H

#include "mixed/covariance.h"

typedef struct {
  mixed_covariance covariance;
  double *by_parameter;        /* [mixed_n_parameters] */
  double *by_susceptibility;   /* [n_people] */
  double *impression_variance; /* [n_cells] relative, given the mean */

  double *weights;        /* [2, max_h + 1] one person's, w then g */
  double *band, *product; /* [n_slots] scratch */
} mixed_gradient;

mixed_gradient mixed_gradient_new(const mixed_likelihood *fit);

/* Fills the first three arrays at the parameters last evaluated. Lags with
 * zero weights may have been added to the model since. */
void mixed_find_gradient(mixed_gradient *gradient);

#endif
