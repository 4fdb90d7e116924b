/* With r = y - mean * c and a = V^-1 r, a parameter's direction is
 * q = dV a - dr, and the information between two is q' V^-1 q / (2 sigma^2). */
#include "mixed/information.h"

#include <string.h>

#include "numeric/vector.h"

mixed_information mixed_information_new(const mixed_likelihood *fit) {
  const mixed_model *model = fit->model;
  const size_t margin = (size_t)model->max_h;
  const size_t stride = model->n_slots + margin;
  const mixed_information information = {
      .fit = fit,
      .directions =
          host_doubles(model->host, stride * (N_VARIANCES + 2 * margin + 1)),
      .stride = stride,
      .shift = mixed_solution_new(model),
      .solution = mixed_solution_new(model),
      .cross = mixed_new_effects(model),
      .stretch = mixed_new_timeline(model)};
  return information;
}

/* out = D x, for the prior covariance D that these three variances give. */
static void times_prior(const mixed_model *model, const double *variance,
                        const double *x, mixed_solution out) {
  memset(out.stimulus, 0, model->n_stimuli * sizeof(double));
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    for (size_t i = 0; i < person->n_cells; i++)
      out.stimulus[person->stimulus[i]] +=
          variance[STIMULUS] * x[person->first_effect + i];
  }
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    size_t e = person->first_effect;
    for (size_t i = 0; i < person->n_cells; i++, e++)
      out.effects[e] =
          out.stimulus[person->stimulus[i]] + variance[TASTE] * x[e];
    out.effects[e] = variance[LEVEL] * x[e];
  }
}

/* For w[lag]: q = dX v and cross = dX' a. */
static void by_impression_weight(const mixed_likelihood *fit, size_t lag,
                                 double *q, double *cross) {
  const mixed_model *model = fit->model;
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const size_t end = person->first_slot + person->n_slots;
    for (size_t s = person->first_slot + lag; s < end; s++) {
      const size_t e = model->effect[s - lag];
      q[s] = person->susceptibility * model->rated[s] * fit->data.effects[e];
      cross[e] += person->susceptibility * fit->data.residual[s];
    }
  }
}

/* For g[lag]: q = dX v - dr and cross = dX' a. */
static void by_rating_weight(const mixed_likelihood *fit, size_t lag, double *q,
                             double *cross) {
  const mixed_model *model = fit->model;
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const size_t first = person->first_slot, end = first + person->n_slots;
    const size_t e = person->first_effect + person->n_cells;
    const double level = fit->mean + fit->data.effects[e];
    for (size_t s = first + lag; s < end; s++)
      q[s] = person->susceptibility * model->rated[s] *
             (model->rating[s - lag] - level * model->present[s - lag]);
    cross[e] = -person->susceptibility *
               vector_dot(person->n_slots, fit->data.residual + first,
                          model->present + first - lag);
  }
}

/* Fills q, and leaves the derivative of D X' at fixed a in `shift`. */
static void find_direction(const mixed_information *information, int i,
                           double *q) {
  const mixed_likelihood *fit = information->fit;
  const mixed_model *model = fit->model;
  memset(q, 0, information->stride * sizeof(double));
  if (i < N_VARIANCES) {
    double only[N_VARIANCES] = {0};
    only[i] = 1;
    mixed_cross(model, fit->data.residual, information->cross);
    times_prior(model, only, information->cross, information->shift);
  } else {
    const size_t lag = (size_t)i - N_VARIANCES + 1, h = (size_t)model->h;
    memset(information->cross, 0, model->n_effects * sizeof(double));
    if (lag <= h)
      by_impression_weight(fit, lag, q, information->cross);
    else
      by_rating_weight(fit, lag - h, q, information->cross);
    times_prior(model, model->variance, information->cross, information->shift);
  }
  mixed_add_fitted(model, 1, information->shift.effects, q);
}

/* Rating weights that sum past 1 foretell ratings that grow without limit, and
 * so far more information than real ratings hold. They count as summing to 1.
 */
static void set_stable_taps(const mixed_model *model,
                            const mixed_person *person) {
  mixed_set_rating_taps(model, person);
  double total = 0;
  for (int k = 1; k <= model->h; k++)
    total -= model->taps[k];
  for (int k = 1; k <= model->h && total > 1; k++)
    model->taps[k] /= total;
}

/* A rating weight acts on the ratings, not on V: dr = -K r, where K undoes the
 * rating weights and then lags. Seen as a parameter of the ratings' own
 * covariance, its direction has the mirror term V K' a as well. */
static void add_mirror(const mixed_information *information, size_t lag,
                       double *q) {
  const mixed_likelihood *fit = information->fit;
  const mixed_model *model = fit->model;
  double *z = information->stretch;
  for (size_t p = model->n_people; p-- > 0;) {
    const mixed_person *person = &model->people[p];
    set_stable_taps(model, person);
    for (size_t s = person->first_slot + person->n_slots;
         s-- > person->first_slot;) {
      double sum = person->susceptibility * fit->data.residual[s + lag];
      /* The nearest comes last, so that little waits on the slot before. */
      for (size_t k = (size_t)model->h; k >= 1; k--)
        sum -= model->taps[k] * z[s + k];
      z[s] = model->rated[s] * sum;
    }
  }
  vector_add(model->n_slots, 1, z, q);
  mixed_cross(model, z, information->cross);
  times_prior(model, model->variance, information->cross, information->shift);
  mixed_add_fitted(model, 1, information->shift.effects, q);
}

void mixed_find_information(const mixed_information *information,
                            double *matrix) {
  const mixed_likelihood *fit = information->fit;
  const mixed_model *model = fit->model;
  const size_t n = (size_t)mixed_n_parameters(model), slots = model->n_slots;
  const size_t first_rating = N_VARIANCES + (size_t)model->h;

  /* The error variance has the direction r: project that out of the others. */
  double *r = information->directions + n * information->stride;
  memcpy(r, model->y, slots * sizeof(double));
  vector_add(slots, -fit->mean, model->c, r);
  const double r_size = model->n_rated * fit->error_variance;

  for (size_t j = 0; j < n; j++) {
    double *q = information->directions + j * information->stride;
    find_direction(information, (int)j, q);
    if (j >= first_rating)
      add_mirror(information, j - first_rating + 1, q);
    vector_add(slots, -vector_dot(slots, q, fit->data.residual) / r_size, r, q);
    mixed_solve(fit, q, information->solution);
    for (size_t i = 0; i <= j; i++)
      matrix[i + j * n] = matrix[j + i * n] =
          vector_dot(slots, information->directions + i * information->stride,
                     information->solution.residual) /
          (2 * fit->error_variance);
  }
}

void mixed_find_sensitivity(const mixed_information *information, int i,
                            double *impressions, double *stimuli) {
  const mixed_model *model = information->fit->model;
  const mixed_solution shift = information->shift;
  find_direction(information, i, information->directions);
  mixed_solve(information->fit, information->directions, information->solution);
  vector_add(model->n_effects, -1, information->solution.effects,
             shift.effects);
  mixed_impressions(model, shift.effects, impressions);
  for (size_t s = 0; s < model->n_stimuli; s++)
    stimuli[s] = shift.stimulus[s] - information->solution.stimulus[s];
}

void mixed_impressions(const mixed_model *model, const double *effects,
                       double *impressions) {
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const double *own = effects + person->first_effect;
    for (size_t i = 0; i < person->n_cells; i++)
      impressions[person->first_effect - p + i] = own[i] + own[person->n_cells];
  }
}
