#include "mixed/model.h"

#include <string.h>

#include "numeric/vector.h"

double *mixed_new_timeline(const mixed_model *model) {
  const size_t margin = (size_t)model->max_h;
  return host_doubles(model->host, model->n_slots + 2 * margin) + margin;
}

double *mixed_new_effects(const mixed_model *model) {
  return host_doubles(model->host, model->n_effects + 1);
}

static void size_people(mixed_model *model, const mixed_data *data) {
  const rating_series *series = &data->series;
  for (size_t c = 0; c < series->n_cells; c++)
    model->people[data->cell_person[c]].n_cells++;
  for (size_t t = 0; t < series->n_trials; t++) {
    const size_t gap = series->depth[t] == 0 ? (size_t)model->max_h : 0;
    model->people[data->cell_person[series->cell[t]]].n_slots += gap + 1;
  }
  for (size_t p = 0; p < model->n_people; p++) {
    mixed_person *person = &model->people[p];
    const size_t side = person->n_cells + 1;
    person->first_slot = model->n_slots;
    person->first_effect = model->n_effects;
    person->stimulus = data->cell_stimulus + (model->n_effects - p);
    person->susceptibility = data->susceptibility[p];
    person->inverse = host_doubles(model->host, side * side);
    model->n_slots += person->n_slots;
    model->n_effects += side;
    if (person->n_cells > model->most_cells)
      model->most_cells = person->n_cells;
  }
}

static void lay_out_trials(mixed_model *model, const mixed_data *data) {
  const rating_series *series = &data->series;
  model->effect = host_alloc(model->host, model->n_slots, sizeof(size_t));
  model->present = mixed_new_timeline(model);
  model->rated = mixed_new_timeline(model);
  model->rating = mixed_new_timeline(model);
  size_t slot = 0;
  for (size_t t = 0; t < series->n_trials; t++, slot++) {
    for (int k = 0; series->depth[t] == 0 && k < model->max_h; k++)
      model->effect[slot++] = model->n_effects;
    const int cell = series->cell[t];
    model->effect[slot] = (size_t)cell + (size_t)data->cell_person[cell];
    model->present[slot] = 1;
    model->rated[slot] = series->rated[t];
    model->rating[slot] = series->rating[t];
    model->n_rated += series->rated[t];
  }
}

mixed_model mixed_model_new(judgr_host *host, mixed_data data, int max_h) {
  const size_t lags = (size_t)max_h + 1;
  mixed_model model = {
      .host = host,
      .n_people = data.n_people,
      .n_stimuli = data.n_stimuli,
      .max_h = max_h,
      .people = host_alloc(host, data.n_people, sizeof(mixed_person)),
      .variance = {1, 1, 1},
      .w = host_doubles(host, lags),
      .g = host_doubles(host, lags),
      .taps = host_doubles(host, lags)};
  model.w[0] = 1;
  size_people(&model, &data);
  lay_out_trials(&model, &data);
  model.own_variance = mixed_new_effects(&model);
  model.y = mixed_new_timeline(&model);
  model.c = mixed_new_timeline(&model);
  model.timeline = mixed_new_timeline(&model);
  return model;
}

double *mixed_parameter(mixed_model *model, int i) {
  if (i < N_VARIANCES)
    return &model->variance[i];
  const int lag = i - N_VARIANCES + 1;
  return lag <= model->h ? &model->w[lag] : &model->g[lag - model->h];
}

void mixed_set_taps(const mixed_model *model, const mixed_person *person) {
  model->taps[0] = 1;
  for (int k = 1; k <= model->h; k++)
    model->taps[k] = person->susceptibility * model->w[k];
}

void mixed_set_rating_taps(const mixed_model *model,
                           const mixed_person *person) {
  model->taps[0] = 1;
  for (int k = 1; k <= model->h; k++)
    model->taps[k] = -person->susceptibility * model->g[k];
}

/* One participant's stretch of x, filtered by the taps, at rated trials. */
static void filter_rated(const mixed_model *model, const mixed_person *person,
                         const double *x, double *out) {
  const size_t first = person->first_slot, n = person->n_slots;
  memset(out + first, 0, n * sizeof(double));
  vector_filter(n, x + first, model->taps, model->h + 1, FILTER_PAST,
                out + first);
  for (size_t s = first; s < first + n; s++)
    out[s] *= model->rated[s];
}

void mixed_refresh(mixed_model *model) {
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    double *own = model->own_variance + person->first_effect;
    for (size_t i = 0; i < person->n_cells; i++)
      own[i] = model->variance[TASTE];
    own[person->n_cells] = model->variance[LEVEL];
    mixed_set_rating_taps(model, person);
    filter_rated(model, person, model->rating, model->y);
    filter_rated(model, person, model->present, model->c);
  }
}

void mixed_add_fitted(const mixed_model *model, double scale,
                      const double *effects, double *out) {
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const size_t first = person->first_slot, n = person->n_slots;
    for (size_t s = first; s < first + n; s++)
      model->timeline[s] = scale * effects[model->effect[s]];
    mixed_set_taps(model, person);
    vector_filter(n, model->timeline + first, model->taps, model->h + 1,
                  FILTER_PAST, out + first);
    const double level =
        scale * effects[person->first_effect + person->n_cells];
    for (size_t s = first; s < first + n; s++)
      out[s] = model->rated[s] * out[s] + level * model->c[s];
  }
  host_tick(model->host, (model->h + 4.0) * (double)model->n_slots);
}

void mixed_cross(const mixed_model *model, const double *z, double *effects) {
  memset(effects, 0, model->n_effects * sizeof(double));
  memset(model->timeline, 0, model->n_slots * sizeof(double));
  for (size_t p = 0; p < model->n_people; p++) {
    const mixed_person *person = &model->people[p];
    const size_t first = person->first_slot, n = person->n_slots;
    mixed_set_taps(model, person);
    vector_filter(n, z + first, model->taps, model->h + 1, FILTER_FUTURE,
                  model->timeline + first);
    for (size_t s = first; s < first + n; s++)
      effects[model->effect[s]] += model->timeline[s];
    effects[person->first_effect + person->n_cells] =
        vector_dot(n, model->c + first, z + first);
  }
  effects[model->n_effects] = 0;
  host_tick(model->host, (model->h + 4.0) * (double)model->n_slots);
}
