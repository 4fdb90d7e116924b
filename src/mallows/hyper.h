/* Hyperparameters, which are sampled as logarithms.
 *
 * Ownership: the caller's. Failure: none. */
#ifndef JUDGR_MALLOWS_HYPER_H
#define JUDGR_MALLOWS_HYPER_H

#include "host.h"

/* A truncated normal. With no spread, the value is fixed at the centre. */
typedef struct {
  double centre, spread, lower, upper;
} hyperprior;

/* Up to a constant; minus infinity outside the bounds. */
double hyperprior_log_density(const hyperprior *prior, double x);

typedef double (*log_density)(double x, void *context);

/* One slice-sampling update of x, whose log density is `current`. The last
 * call to `density` is at the value returned. If `tune`, `width` is moved
 * toward a few standard deviations of the target. */
double slice_update(const judgr_host *host, log_density density, void *context,
                    double x, double current, double *width, int tune);

/* A pair of hyperparameters' means and spreads, learnt during warm-up, from
 * which to propose values that do not depend on the present ones. */
typedef struct {
  double count, mean[2], squares[2];
} hyper_guess;

void guess_learn(hyper_guess *guess, const double *x);

/* Has it seen enough values to be used? */
int guess_ready(const hyper_guess *guess);

/* Replaces x [2] with a proposal, except where it was never seen to vary.
 * Returns the log proposal density of the old value less that of the new. */
double guess_draw(const judgr_host *host, const hyper_guess *guess, double *x);

#endif
