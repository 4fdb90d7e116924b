/* Maximises the marginal likelihood by a trust-region Newton method. Curvature
 * comes from the average information until the maximum is near, and from BFGS
 * updates to it after that. All memory is the host's. */
#ifndef JUDGR_MIXED_MAXIMISE_H
#define JUDGR_MIXED_MAXIMISE_H

#include "mixed/gradient.h"
#include "mixed/information.h"
#include "numeric/symmetric.h"

typedef struct {
  const int *estimate; /* [N_VARIANCES] 0 holds a variance where it starts */
  double least, most;  /* bounds on the relative variances, both above 0 */
  double tolerance;    /* stop when the deviance can fall by less than this */
  int max_rounds;
} mixed_control;

typedef struct {
  mixed_likelihood *fit;
  mixed_gradient gradient;
  mixed_information information;
  mixed_control control;

  /* Variances are searched as log(variance + offset), the scale on which their
   * likelihood is nearest to quadratic. Arrays are over parameters. */
  double offset[N_VARIANCES];
  double *start, *slope, *step, *change, *pushed;
  double *curvature, *system; /* [n, n] */
  int *moving;
  symmetric_solver solver;
} mixed_maximiser;

typedef struct {
  int rounds, converged;
  double deviance; /* at the maximum, as the last Newton step forecasts it */
} mixed_status;

mixed_maximiser mixed_maximiser_new(mixed_likelihood *fit,
                                    mixed_control control);

/* Starts from parameters at which the deviance was evaluated and is finite.
 * On return the likelihood and gradient are those of the final parameters.
 * trace[max_rounds + 1] gets the deviance at the start and after each round. */
mixed_status mixed_maximise(mixed_maximiser *m, double *trace);

#endif
