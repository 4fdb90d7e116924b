#include "mallows/hyper.h"

#include <math.h>

double hyperprior_log_density(const hyperprior *prior, double x) {
  if (prior->spread == 0)
    return 0;
  if (x < prior->lower || x > prior->upper)
    return -INFINITY;
  const double z = (x - prior->centre) / prior->spread;
  return -z * z / 2;
}

/* Neal's (2003) shrinkage from a randomly placed interval. */
double slice_update(const judgr_host *host, log_density density, void *context,
                    double x, double current, double *width, int tune) {
  /* Enough to shrink any interval to rounding error. */
  enum { MOST_TRIES = 100 };
  const double level = current + log(host->uniform());
  double lower = x - *width * host->uniform(), upper = lower + *width;
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    const double trial = lower + (upper - lower) * host->uniform();
    if (density(trial, context) >= level) {
      if (tune)
        *width = 0.85 * *width + 0.15 * fmin(8 * fabs(trial - x), 10);
      return trial;
    }
    if (trial < x)
      lower = trial;
    else
      upper = trial;
  }
  density(x, context);
  return x;
}
