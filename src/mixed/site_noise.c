/* Each person has a factor on some variances, which is scaled inverse
 * chi-squared around 1. It is held at the inverse of its posterior mean
 * precision, and integrated out as if its likelihood were a chi-squared's. The
 * values are the factors' logs, and then that of the prior's degrees of
 * freedom. */
#include "mixed/site.h"

#include <math.h>
#include <stdlib.h>

/* With fewer degrees of freedom the prior has no finite mean, and a constant
 * rater could outweigh the rest. The most stands for people who are alike. */
static const double FEWEST_DF = 4, MOST_DF = 1e4;

/* Nobody counts as having under a quarter of the typical rater's SD. Someone
 * who gives one answer throughout would otherwise take over the likelihood. */
static const double LEAST_NOISE = 1.0 / 16;

/* Over people: sums of squares, and their effective degrees of freedom. */
typedef struct {
  size_t n;
  double *squares, *df;
  double centre; /* of the prior */
} evidence;

static size_t count(const mixed_model *model) {
  return model->noise.on ? model->network.n_people + 1 : 0;
}

static void hold(mixed_model *model, const double *now) {
  for (size_t j = 0; j + 1 < count(model); j++)
    model->network.noise[j] = exp(now[j]);
}

static evidence gather(const mixed_model *model) {
  const mixed_network *network = &model->network;
  const size_t n = network->n_people;
  const evidence own = {n, model->noise.evidence + n, model->noise.evidence, 1};
  memset(own.df, 0, 2 * n * sizeof(double));
  for (size_t i = 0; i < network->n_nodes; i++) {
    if (!network->noisy[i])
      continue;
    const int j = network->owner[i];
    const double variance = model->solver.equations.own_variance[i];
    own.df[j] += variance * model->solver.curvature[i];
    own.squares[j] +=
        variance * model->score[i] * model->score[i] * network->noise[j];
  }
  return own;
}

static int compare(const void *a, const void *b) {
  const double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

static void raise_to_floor(const evidence *own, double *scratch) {
  size_t n = 0;
  for (size_t j = 0; j < own->n; j++) {
    if (own->df[j] > 1e-6)
      scratch[n++] = own->squares[j] / own->df[j];
  }
  qsort(scratch, n, sizeof(double), compare);
  const double typical =
      n > 0 ? (scratch[(n - 1) / 2] + scratch[n / 2]) / 2 : 0;
  for (size_t j = 0; j < own->n; j++)
    own->squares[j] = fmax(own->squares[j], LEAST_NOISE * typical * own->df[j]);
}

/* Moves the centre to its best, and returns the deviance of the squares. */
static double pool(evidence *own, double prior_df) {
  for (int step = 0; step < 30; step++) {
    double slope = 0, curvature = 1e-300;
    for (size_t j = 0; j < own->n; j++) {
      const double share =
          own->squares[j] / (prior_df * own->centre + own->squares[j]);
      slope += (prior_df + own->df[j]) * share - own->df[j];
      curvature += (prior_df + own->df[j]) * share * (1 - share);
    }
    own->centre *= exp(fmax(fmin(slope / curvature, 1), -1));
    if (fabs(slope / curvature) < 1e-5)
      break;
  }
  const double prior = prior_df * own->centre;
  double deviance = 2 * (double)own->n * lgamma(prior_df / 2);
  for (size_t j = 0; j < own->n; j++)
    deviance += (prior_df + own->df[j]) * log1p(own->squares[j] / prior) +
                own->df[j] * log(prior / 2) -
                2 * lgamma((prior_df + own->df[j]) / 2);
  return deviance;
}

/* Newton's method on the log of the prior's degrees of freedom. */
static double best_df(evidence *own, double x) {
  const double low = log(FEWEST_DF), high = log(MOST_DF), nudge = 0.05;
  x = fmin(fmax(x, low), high);
  for (int round = 0; round < 20; round++) {
    const double below = pool(own, exp(x - nudge)), here = pool(own, exp(x)),
                 above = pool(own, exp(x + nudge)),
                 slope = (above - below) / (2 * nudge),
                 curvature = (above + below - 2 * here) / (nudge * nudge),
                 from = x;
    x -= slope / fmax(curvature, fabs(slope) / 1.5 + 1e-9);
    x = fmin(fmax(x, low), high);
    if (fabs(x - from) < 0.02)
      break;
  }
  return exp(x);
}

static double refresh(mixed_model *model, const site_values *values) {
  if (values->n == 0)
    return 0;
  people_factor *noise = &model->noise;
  evidence own = gather(model);
  double deviance = 0, df = 0, squares = 0;
  if (!noise->held) {
    raise_to_floor(&own, values->next);
    noise->prior = best_df(&own, values->now[own.n]);
    deviance = pool(&own, noise->prior);
  }
  for (size_t j = 0; j < own.n; j++) {
    df += own.df[j];
    squares += own.squares[j];
  }
  noise->gain = df * (1 + log(squares / df)) - deviance;
  for (size_t j = 0; j < own.n; j++) {
    values->weight[j] = (noise->prior + own.df[j]) / 2;
    values->next[j] = log((noise->prior + own.squares[j] / own.centre) /
                          (noise->prior + own.df[j]));
    deviance -=
        own.df[j] * values->now[j] + own.squares[j] / model->network.noise[j];
  }
  values->next[own.n] = log(noise->prior);
  return deviance;
}

const site_kind noise_sites = {count, 0, hold, refresh};
