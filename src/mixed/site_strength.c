/* Each person's weights are the group's times a strength that is normal around
 * 1. It is held at its posterior mode, and integrated out by Laplace's
 * approximation. */
#include "mixed/site.h"

#include <math.h>

static size_t count(const mixed_model *model) {
  return model->strength.on ? model->network.n_people : 0;
}

static void hold(mixed_model *model, const double *now) {
  memcpy(model->network.strength, now, count(model) * sizeof(double));
}

/* The pull on trial t at the posterior means, for a strength of 1. With a
 * `slope` by that pull, adds what follows from it to the weights' gradient. */
static double unit_pull(const mixed_model *model, size_t t, double slope) {
  const mixed_network *network = &model->network;
  const size_t owner = (size_t)network->owner[network_first_trial(network) + t];
  double pull = 0;
  for (size_t k = pull_count(&network->pull, t); k-- > 0;) {
    const pull_source from = pull_from(&network->pull, t, k);
    const trial_parts parts =
        network_trial(network, t - from.back, model->mean, 1);
    pull += from.unit * (network->parameters[from.w] * parts.impression +
                         network->parameters[from.g] * parts.shown);
    model_slope(model, owner, from.w, slope * from.unit * parts.impression);
    model_slope(model, owner, from.g, slope * from.unit * parts.shown);
  }
  return pull;
}

/* Each person's information, and their mean pull, which their level takes up.
 */
static void find_information(const mixed_model *model, double *information,
                             double *mean, double *total) {
  const mixed_network *network = &model->network;
  const size_t first = network_first_trial(network), n = network->n_people;
  for (size_t j = 0; j < n; j++)
    information[j] = mean[j] = total[j] = 0;
  for (size_t i = first; i < network->n_nodes; i++) {
    const double pull = unit_pull(model, i - first, 0),
                 curvature = model->solver.curvature[i];
    information[network->owner[i]] += curvature * pull * pull;
    mean[network->owner[i]] += curvature * pull;
    total[network->owner[i]] += curvature;
  }
  for (size_t j = 0; j < n; j++) {
    mean[j] /= total[j] + 1e-300;
    information[j] = fmax(information[j] - total[j] * mean[j] * mean[j], 0);
  }
}

/* As a random-effects meta-analysis would, given each person's slope at a
 * strength of 1. Returns the strengths' variance, and writes their mean. */
static double pool(size_t n, const double *slope, const double *information,
                   double *centre) {
  double variance = 0;
  for (int round = 0; round < 200; round++) {
    double sums[4] = {0, 1e-300, 0, 1e-300};
    for (size_t j = 0; j < n; j++) {
      const double kept = 1 / (1 + variance * information[j]),
                   weight = kept * information[j],
                   score = kept * slope[j] - weight * *centre;
      sums[0] += score;
      sums[1] += weight;
      sums[2] += score * score - weight;
      sums[3] += weight * weight;
    }
    const double last = variance;
    *centre += sums[0] / sums[1];
    variance = fmin(fmax(variance + 0.5 * sums[2] / sums[3], 0), 9);
    if (round > 0 && fabs(variance - last) < 1e-9)
      break;
  }
  return variance;
}

static double refresh(mixed_model *model, const site_values *values) {
  if (values->n == 0)
    return 0;
  const mixed_network *network = &model->network;
  const size_t n = values->n, first = network_first_trial(network);
  double *information = model->strength.evidence, *mean = information + n,
         *slope = values->next, centre = 0, deviance = 0;
  find_information(model, information, mean, values->weight);
  for (size_t j = 0; j < n; j++)
    slope[j] =
        information[j] * (values->now[j] - 1) - model->by_strength[j] / 2;
  const double variance = pool(n, slope, information, &centre);
  model->strength.prior = variance;

  for (size_t j = 0; j < n; j++) {
    const double off = values->now[j] - 1,
                 posterior = variance / (1 + variance * information[j]);
    deviance += log1p(variance * information[j]) -
                posterior * slope[j] * slope[j] +
                off * (2 * slope[j] - information[j] * off);
    values->next[j] = 1 + posterior * (slope[j] - information[j] * centre);
    values->weight[j] = information[j];
  }
  /* Larger weights tell more of the strengths. Without that part of the
   * gradient, they would be fitted to the luck in them. */
  for (size_t i = first; i < network->n_nodes; i++) {
    const int j = network->owner[i];
    unit_pull(model, i - first,
              2 * variance / (1 + variance * information[j]) *
                  model->solver.curvature[i] *
                  (unit_pull(model, i - first, 0) - mean[j]));
  }
  return deviance;
}

const site_kind strength_sites = {count, 1, hold, refresh};
