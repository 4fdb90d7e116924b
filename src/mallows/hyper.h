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

#endif
