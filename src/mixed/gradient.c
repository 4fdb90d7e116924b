/* Each derivative is a trace, from log|V|, less a sum of squares over the error
 * variance. For a weight, both come from the posterior expectation of
 * error[t] * regressor[t], so the trace needs the covariance of effects only
 * for trials at most h apart. */
#include "mixed/gradient.h"

#include <string.h>

#include "numeric/vector.h"

mixed_gradient mixed_gradient_new(const mixed_likelihood *fit) {
  const mixed_model *model = fit->model;
  const judgr_host *host = model->host;
  const size_t lags = (size_t)model->max_h + 1;
  const mixed_gradient gradient = {
      .covariance = mixed_covariance_new(fit),
      .by_parameter = host_doubles(host, N_VARIANCES + 2 * lags),
      .by_susceptibility = host_doubles(host, model->n_people),
      .impression_variance =
          host_doubles(host, model->n_effects - model->n_people),
      .weights = host_doubles(host, 2 * lags),
      .band = mixed_new_timeline(model),
      .product = mixed_new_timeline(model)};
  return gradient;
}

/* Adds the covariance of u[t - k] with the impression part of trial t. */
static void add_impression_traces(const mixed_gradient *gradient, double *dw) {
  const mixed_covariance *covariance = &gradient->covariance;
  const mixed_model *model = covariance->fit->model;
  const mixed_person *person = covariance->person;
  const size_t n = person->n_slots, h = (size_t)model->h;
  const size_t *effect = model->effect + person->first_slot;
  for (size_t gap = 0; gap <= h; gap++) {
    memset(gradient->band, 0, n * sizeof(double));
    for (size_t s = gap; s < n; s++) {
      const size_t i = effect[s] - person->first_effect;
      const size_t j = effect[s - gap] - person->first_effect;
      if (i < person->n_cells && j < person->n_cells)
        gradient->band[s] = mixed_covariance_at(covariance, i, j);
    }
    for (size_t k = 0; k + gap <= h; k++) {
      const double sum =
          vector_dot(n, gradient->band, model->rated + person->first_slot + k);
      dw[k] += model->taps[k + gap] * sum;
      if (gap > 0)
        dw[k + gap] += model->taps[k] * sum;
    }
    host_tick(model->host, (double)(n * (person->n_cells + h)));
  }
}

/* Adds the traces that involve the participant's level. */
static void add_level_traces(const mixed_gradient *gradient, double *dw,
                             double *dg) {
  const mixed_covariance *covariance = &gradient->covariance;
  const mixed_model *model = covariance->fit->model;
  const mixed_person *person = covariance->person;
  const size_t n = person->n_slots, first = person->first_slot;
  const size_t level = person->n_cells;
  const double level_variance = mixed_covariance_at(covariance, level, level);
  for (size_t s = 0; s < n; s++) {
    const size_t i = model->effect[first + s] - person->first_effect;
    gradient->band[s] =
        i < level ? mixed_covariance_at(covariance, i, level) : 0;
    gradient->product[s] = level_variance * model->c[first + s];
  }
  vector_filter(n, gradient->band, model->taps, model->h + 1, FILTER_PAST,
                gradient->product);
  for (size_t s = 0; s < n; s++)
    gradient->product[s] *= model->rated[first + s];
  for (size_t k = 1; k <= (size_t)model->h; k++) {
    dw[k] += vector_dot(n, gradient->band, model->c + first + k);
    dg[k] -= vector_dot(n, gradient->product, model->present + first - k);
  }
}

static void add_weight_squares(const mixed_gradient *gradient, double *dw,
                               double *dg) {
  const mixed_likelihood *fit = gradient->covariance.fit;
  const mixed_model *model = fit->model;
  const mixed_person *person = gradient->covariance.person;
  const size_t n = person->n_slots, first = person->first_slot;
  const double level =
      fit->mean + fit->data.effects[person->first_effect + person->n_cells];
  for (size_t s = 0; s < n; s++) {
    gradient->band[s] = fit->data.effects[model->effect[first + s]];
    gradient->product[s] =
        model->rating[first + s] - level * model->present[first + s];
  }
  for (size_t k = 1; k <= (size_t)model->h; k++) {
    const double *later = fit->data.residual + first + k;
    dw[k] -= vector_dot(n, gradient->band, later) / fit->error_variance;
    dg[k] -= vector_dot(n, gradient->product, later) / fit->error_variance;
  }
}

static void add_weights(const mixed_gradient *gradient, size_t p) {
  const mixed_model *model = gradient->covariance.fit->model;
  const mixed_person *person = &model->people[p];
  const int h = model->h;
  double *dw = gradient->weights, *dg = dw + h + 1;
  memset(dw, 0, 2 * ((size_t)h + 1) * sizeof(double));
  mixed_set_taps(model, person);
  add_impression_traces(gradient, dw);
  add_level_traces(gradient, dw, dg);
  add_weight_squares(gradient, dw, dg);

  double *by_lag = gradient->by_parameter + N_VARIANCES - 1;
  gradient->by_susceptibility[p] = 0;
  for (int k = 1; k <= h; k++) {
    by_lag[k] += 2 * person->susceptibility * dw[k];
    by_lag[h + k] += 2 * person->susceptibility * dg[k];
    gradient->by_susceptibility[p] +=
        2 * (model->w[k] * dw[k] + model->g[k] * dg[k]);
  }
}

/* The derivative for one effect with this prior variance and this posterior. */
static double by_variance(const mixed_likelihood *fit, double prior,
                          double mean, double variance) {
  return (1 - (variance + mean * mean / fit->error_variance) / prior) / prior;
}

static void add_own_variances(const mixed_gradient *gradient, size_t p) {
  const mixed_covariance *covariance = &gradient->covariance;
  const mixed_likelihood *fit = covariance->fit;
  const mixed_person *person = covariance->person;
  const size_t n = person->n_cells, first = person->first_effect;
  const double level_variance = mixed_covariance_at(covariance, n, n);
  gradient->by_parameter[LEVEL] +=
      by_variance(fit, fit->model->variance[LEVEL],
                  fit->data.effects[first + n], level_variance);
  gradient->by_parameter[TASTE] +=
      mixed_taste_trace(covariance) -
      vector_dot(n, fit->cross + first, fit->cross + first) /
          fit->error_variance;
  for (size_t i = 0; i < n; i++)
    gradient->impression_variance[first - p + i] =
        mixed_covariance_at(covariance, i, i) +
        2 * mixed_covariance_at(covariance, i, n) + level_variance;
}

void mixed_find_gradient(mixed_gradient *gradient) {
  const mixed_likelihood *fit = gradient->covariance.fit;
  const mixed_model *model = fit->model;
  const size_t m = model->n_stimuli;
  memset(gradient->by_parameter, 0,
         (size_t)mixed_n_parameters(model) * sizeof(double));
  for (size_t s = 0; s < m; s++)
    gradient->by_parameter[STIMULUS] +=
        by_variance(fit, model->variance[STIMULUS], fit->data.stimulus[s],
                    fit->stimulus_covariance[s + s * m]);

  mixed_cross(model, fit->data.residual, fit->cross);
  for (size_t p = 0; p < model->n_people; p++) {
    mixed_covariance_select(&gradient->covariance, p);
    add_own_variances(gradient, p);
    add_weights(gradient, p);
  }
}
