/* The one loop of a fit. Each round evaluates the model, moves the parameters
 * by Fisher scoring and the sites toward the posterior, and corrects both by
 * what the last few rounds showed (Anderson, 1965). The objective is only exact
 * once the sites stand still, so it need not fall on the way. */
#ifndef JUDGR_MIXED_SEARCH_H
#define JUDGR_MIXED_SEARCH_H

#include "mixed/information.h"

typedef struct {
  /* Over the free parameters. One with a `sign` of 1 or -1 is searched as the
   * log of offset + sign * value, in which the deviance is nearly quadratic. */
  const double *lower, *upper, *offset;
  const int *sign;

  /* In deviance: what the parameters could still gain, how far the sites still
   * move, and how far the objective moved in the last round. */
  double gain, movement, change;
  int rounds;                /* at most; with 1 the model is only evaluated */
  const double *information; /* [n_free, n_free] to start with, or NULL */
  int memory;                /* the rounds that correct a step */
} search_control;

typedef struct {
  int converged, n_rounds, n_trace;
  double gain, movement;
  double *trace; /* [rounds] the deviance at each point that was kept */
  const double *information; /* [n_free, n_free] the last that was used */
  information_work *work;    /* for the caller to use again */
} search_result;

/* Leaves the model evaluated at the last point that was kept. If there is none,
 * `n_trace` is 0. */
search_result search_model(mixed_model *model, const search_control *control);

#endif
