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

void guess_learn(hyper_guess *guess, const double *x) {
  guess->count++;
  for (int k = 0; k < 2; k++) {
    const double step = x[k] - guess->mean[k];
    guess->mean[k] += step / guess->count;
    guess->squares[k] += step * (x[k] - guess->mean[k]);
  }
}

int guess_ready(const hyper_guess *guess) {
  return guess->count >= 30;
}

static double logistic_log_density(double z) {
  return -fabs(z) - 2 * log1p(exp(-fabs(z)));
}

/* Logistic, for tails that are heavier than the target's, and a little wider
 * than the values seen. */
double guess_draw(const judgr_host *host, const hyper_guess *guess, double *x) {
  double log_ratio = 0;
  for (int k = 0; k < 2; k++) {
    const double scale = 0.6 * sqrt(guess->squares[k] / guess->count);
    if (scale == 0)
      continue;
    const double u = host->uniform(), z = log(u / (1 - u));
    log_ratio += logistic_log_density((x[k] - guess->mean[k]) / scale) -
                 logistic_log_density(z);
    x[k] = guess->mean[k] + scale * z;
  }
  return log_ratio;
}
