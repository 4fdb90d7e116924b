#include "mixed/factors.h"

#include <math.h>
#include <string.h>

#include "numeric/vector.h"

enum { POWER_STEPS = 15, BAYES_STEPS = 15 };

static double mean_square(const factor_side *side) {
  double sum = 1e-300;
  for (size_t k = 0; k < side->n; k++)
    sum += side->mean[k] * side->mean[k] + side->variance[k];
  return sum / (double)side->n;
}

/* Leaves in `own` its sums of evidence, given the other side: the slope in
 * `mean`, and the precision in `variance`. */
static void gather(const factor_data *data, const factor_side *own,
                   const factor_side *other) {
  memset(own->mean, 0, own->n * sizeof(double));
  memset(own->variance, 0, own->n * sizeof(double));
  for (size_t c = 0; c < data->n_cells; c++) {
    const int k = own->index[c] - 1, j = other->index[c] - 1;
    const double weighted = data->precision[c] * other->mean[j];
    own->mean[k] += weighted * data->value[c];
    own->variance[k] +=
        weighted * other->mean[j] + data->precision[c] * other->variance[j];
  }
}

/* Turns those sums into a posterior. Returns its gain in deviance over zeros,
 * and writes the part of that which is the `cost` of leaving the prior. */
static double update(const factor_side *own, double prior, double *cost) {
  double gain = 0;
  *cost = 0;
  for (size_t k = 0; k < own->n; k++) {
    const double variance = 1 / (1 / prior + own->variance[k]),
                 mean = variance * own->mean[k], shrunk = log(prior / variance);
    gain += mean * own->mean[k] - shrunk;
    *cost += (mean * mean + variance) / prior - 1 + shrunk;
    own->mean[k] = mean;
    own->variance[k] = variance;
  }
  return gain;
}

static void rescale(const factor_side *side, double size) {
  vector_scale(side->n, sqrt(size), side->mean);
  vector_scale(side->n, size, side->variance);
}

/* The power method, from a start that depends on neither labels nor chance. */
static void find_direction(const factor_data *data, const factor_side *people,
                           const factor_side *stimuli) {
  double total = 0;
  for (size_t c = 0; c < data->n_cells; c++) {
    const double score = data->precision[c] * data->value[c];
    stimuli->mean[stimuli->index[c] - 1] += score * score;
    total += score * score;
  }
  for (size_t k = 0; k < stimuli->n; k++)
    stimuli->mean[k] -= total / (double)stimuli->n;
  for (int step = 0; step < POWER_STEPS; step++) {
    gather(data, people, stimuli);
    gather(data, stimuli, people);
    memset(stimuli->variance, 0, stimuli->n * sizeof(double));
    rescale(stimuli, 1 / mean_square(stimuli));
  }
}

double factors_leading(judgr_host *host, const factor_data *data,
                       const factor_side *people, const factor_side *stimuli) {
  find_direction(data, people, stimuli);
  double squares = 0, weight = 1e-300, gain = 0;
  for (size_t c = 0; c < data->n_cells; c++) {
    squares += data->precision[c] * data->value[c] * data->value[c];
    weight += data->precision[c];
  }
  double prior = squares / weight + 1e-12;
  for (int step = 0; step < BAYES_STEPS; step++) {
    double cost = 0, unused = 0;
    gather(data, people, stimuli);
    update(people, prior, &cost);
    gather(data, stimuli, people);
    gain = update(stimuli, 1, &unused) - cost;
    /* Either side can take the size of the product; the factor's is 1. */
    const double size = mean_square(stimuli);
    rescale(stimuli, 1 / size);
    rescale(people, size);
    prior = mean_square(people);
    host_tick(host, 40.0 * (double)data->n_cells);
  }
  return gain;
}
