#include "mixed/likelihood.h"

#include <math.h>
#include <string.h>

#include "mixed/people.h"
#include "numeric/symmetric.h"
#include "numeric/vector.h"

static const double two_pi = 6.283185307179586;

mixed_solution mixed_solution_new(const mixed_model *model) {
  const mixed_solution solution = {mixed_new_effects(model),
                                   host_doubles(model->host, model->n_stimuli),
                                   mixed_new_timeline(model)};
  return solution;
}

mixed_likelihood mixed_likelihood_new(mixed_model *model) {
  const judgr_host *host = model->host;
  const size_t m = model->n_stimuli;
  const size_t largest = m > model->most_cells ? m : model->most_cells + 1;
  const mixed_likelihood fit = {
      .model = model,
      .stimulus_covariance = host_doubles(host, m * m),
      .data = mixed_solution_new(model),
      .unit = mixed_solution_new(model),
      .scratch = host_doubles(host, symmetric_invert_scratch((int)largest)),
      .cross = mixed_new_effects(model),
      .pull = host_doubles(host, m),
      .own = host_doubles(host, model->most_cells)};
  return fit;
}

/* Returns the stimuli's term in log|V|. */
static double factor_stimuli(const mixed_likelihood *fit) {
  const mixed_model *model = fit->model;
  const size_t m = model->n_stimuli;
  const double precision = 1 / model->variance[TASTE];
  double *schur = fit->stimulus_covariance;
  memset(schur, 0, m * m * sizeof(double));
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const size_t n = person->n_cells;
    for (size_t j = 0; j < n; j++) {
      const double *inverse = person->inverse + j * (n + 1);
      double *column = schur + (size_t)person->stimulus[j] * m;
      column[person->stimulus[j]] += precision * (1 - precision * inverse[j]);
      for (size_t i = j + 1; i < n; i++)
        column[person->stimulus[i]] -= precision * precision * inverse[i];
    }
  }
  for (size_t s = 0; s < m; s++)
    schur[s + s * m] += 1 / model->variance[STIMULUS];
  return symmetric_invert(model->host, (int)m, schur, fit->scratch) +
         (double)m * log(model->variance[STIMULUS]);
}

void mixed_solve(const mixed_likelihood *fit, const double *z,
                 mixed_solution out) {
  const mixed_model *model = fit->model;
  const size_t m = model->n_stimuli;
  const double precision = 1 / model->variance[TASTE];
  mixed_cross(model, z, fit->cross);
  memset(out.effects, 0, model->n_effects * sizeof(double));
  memset(fit->pull, 0, m * sizeof(double));
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    double *effects = out.effects + person->first_effect;
    mixed_add_inverse(person, person->n_cells + 1,
                      fit->cross + person->first_effect, effects);
    for (size_t i = 0; i < person->n_cells; i++)
      fit->pull[person->stimulus[i]] += precision * effects[i];
  }
  for (size_t s = 0; s < m; s++)
    out.stimulus[s] =
        vector_dot(m, fit->stimulus_covariance + s * m, fit->pull);
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    for (size_t i = 0; i < person->n_cells; i++)
      fit->own[i] = precision * out.stimulus[person->stimulus[i]];
    mixed_add_inverse(person, person->n_cells, fit->own,
                      out.effects + person->first_effect);
  }
  memcpy(out.residual, z, model->n_slots * sizeof(double));
  mixed_add_fitted(model, -1, out.effects, out.residual);
  host_tick(model->host,
            (double)(m * m + model->n_effects * model->most_cells));
}

/* a' V^-1 b from the two solutions, as a penalised sum of squares. Unlike
 * a . residual, this does not cancel when a variance is large. */
static double inner(const mixed_model *model, mixed_solution a,
                    mixed_solution b) {
  double tastes = 0, levels = 0;
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const double *x = a.effects + person->first_effect;
    const double *y = b.effects + person->first_effect;
    for (size_t i = 0; i < person->n_cells; i++) {
      const int s = person->stimulus[i];
      tastes += (x[i] - a.stimulus[s]) * (y[i] - b.stimulus[s]);
    }
    levels += x[person->n_cells] * y[person->n_cells];
  }
  return vector_dot(model->n_slots, a.residual, b.residual) +
         vector_dot(model->n_stimuli, a.stimulus, b.stimulus) /
             model->variance[STIMULUS] +
         tastes / model->variance[TASTE] + levels / model->variance[LEVEL];
}

double mixed_evaluate(mixed_likelihood *fit) {
  mixed_model *model = fit->model;
  mixed_refresh(model);
  double log_det = mixed_factor_people(model, fit->scratch);
  log_det += factor_stimuli(fit);

  const mixed_solution data = fit->data, unit = fit->unit;
  mixed_solve(fit, model->y, data);
  mixed_solve(fit, model->c, unit);
  fit->mean_precision = inner(model, unit, unit);
  fit->mean = inner(model, unit, data) / fit->mean_precision;
  vector_add(model->n_effects, -fit->mean, unit.effects, data.effects);
  vector_add(model->n_stimuli, -fit->mean, unit.stimulus, data.stimulus);
  vector_add(model->n_slots, -fit->mean, unit.residual, data.residual);

  const double n = model->n_rated;
  fit->error_variance = inner(model, data, data) / n;
  fit->deviance = n * (log(two_pi * fit->error_variance) + 1) + log_det;
  if (!isfinite(fit->deviance))
    fit->deviance = INFINITY;
  return fit->deviance;
}
