#include "mixed/people.h"

#include <math.h>
#include <string.h>

#include "numeric/symmetric.h"
#include "numeric/vector.h"

/* Adds to `half`, at the cells of every two trials that are `gap` apart, the
 * product of their weights summed over the rated trials that follow. */
static void add_pairs(const mixed_model *model, const mixed_person *person,
                      int gap, double *half) {
  const size_t first = person->first_slot, n = person->n_slots;
  const size_t side = person->n_cells + 1, apart = (size_t)gap;
  const size_t *effect = model->effect + first;
  mixed_set_taps(model, person);
  for (int k = 0; k + gap <= model->h; k++)
    model->taps[k] *= model->taps[k + gap] * (gap == 0 ? 0.5 : 1);
  memset(model->timeline, 0, n * sizeof(double));
  vector_filter(n, model->rated + first, model->taps, model->h - gap + 1,
                FILTER_FUTURE, model->timeline);
  for (size_t s = apart; s < n; s++) {
    const size_t i = effect[s] - person->first_effect;
    const size_t j = effect[s - apart] - person->first_effect;
    if (i < person->n_cells && j < person->n_cells)
      half[i + j * side] += model->timeline[s];
  }
}

/* The lower triangle of X'X + 1 / own_variance, given this person's X'c. */
static void build_block(const mixed_model *model, const mixed_person *person,
                        double *block) {
  const size_t n = person->n_cells, side = n + 1, first = person->first_slot;
  memset(block, 0, side * side * sizeof(double));
  for (int gap = 0; gap <= model->h; gap++)
    add_pairs(model, person, gap, block);
  for (size_t j = 0; j < n; j++) {
    for (size_t i = j; i < n; i++)
      block[i + j * side] += block[j + i * side];
  }

  mixed_set_taps(model, person);
  memset(model->timeline, 0, person->n_slots * sizeof(double));
  vector_filter(person->n_slots, model->c + first, model->taps, model->h + 1,
                FILTER_FUTURE, model->timeline);
  for (size_t s = 0; s < person->n_slots; s++) {
    const size_t j = model->effect[first + s] - person->first_effect;
    if (j < n)
      block[n + j * side] += model->timeline[s];
  }
  block[n + n * side] =
      vector_dot(person->n_slots, model->c + first, model->c + first);

  for (size_t j = 0; j < side; j++)
    block[j + j * side] += 1 / model->own_variance[person->first_effect + j];
}

double mixed_factor_people(const mixed_model *model, double *scratch) {
  double log_det = 0;
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    build_block(model, person, person->inverse);
    log_det += symmetric_invert(model->host, (int)person->n_cells + 1,
                                person->inverse, scratch);
    host_tick(model->host,
              (model->h + 2.0) * (model->h + 2.0) * (double)person->n_slots);
  }
  for (size_t e = 0; e < model->n_effects; e++)
    log_det += log(model->own_variance[e]);
  return log_det;
}

void mixed_add_inverse(const mixed_person *person, size_t columns,
                       const double *x, double *out) {
  const size_t side = person->n_cells + 1;
  for (size_t i = 0; i < side; i++)
    out[i] += vector_dot(columns, person->inverse + i * side, x);
}

int mixed_score_people(mixed_model *model, const double *prior_mean,
                       const double *prior_variance, double *impression,
                       double *variance, double *level) {
  double *effects = mixed_new_effects(model), *cross = mixed_new_effects(model);
  mixed_refresh(model);
  for (size_t p = 0; p < model->n_people; p++) {
    const size_t first = model->people[p].first_effect;
    const size_t bytes = model->people[p].n_cells * sizeof(double);
    memcpy(effects + first, prior_mean + (first - p), bytes);
    memcpy(model->own_variance + first, prior_variance + (first - p), bytes);
  }
  double *scratch = host_doubles(
      model->host, symmetric_invert_scratch((int)model->most_cells + 1));
  if (!isfinite(mixed_factor_people(model, scratch)))
    return 0;
  mixed_add_fitted(model, -1, effects, model->y);
  mixed_cross(model, model->y, cross);

  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const size_t n = person->n_cells, first = person->first_effect;
    const double *with_level = person->inverse + n * (n + 1);
    mixed_add_inverse(person, n + 1, cross + first, effects + first);
    level[p] = effects[first + n];
    for (size_t i = 0; i < n; i++) {
      impression[first - p + i] = level[p] + effects[first + i];
      variance[first - p + i] =
          person->inverse[i * (n + 2)] + 2 * with_level[i] + with_level[n];
    }
  }
  return 1;
}
