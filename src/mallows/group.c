#include "mallows/group.h"

#include <math.h>

#include "mallows/distribution.h"
#include "ranks/orders.h"

static group_state state_new(const group *g) {
  const group_state state = {.order = host_ints(g->host, g->n),
                             .place = host_ints(g->host, g->n),
                             .distance = host_ints(g->host, g->pairs.stride)};
  return state;
}

static void count_shared(group *g) {
  const responses *data = &g->model->data;
  const size_t n = g->n;
  double pairs = 0, gain = 0;
  memset(g->power, 0, (n + 1) * sizeof(double));
  for (int person = 0; person < data->n_people; person++) {
    responses_powers(data, person, data->count[person], g->scratch, g->power);
    pairs += data->count[person] * responses_pairs(data, person);
    host_tick(g->host, 8.0 * responses_size(data, person));
  }
  responses_margin(g->host, data, data->count, g->margin);
  for (size_t a = 0; a < n; a++) {
    for (size_t b = a + 1; b < n; b++)
      gain += g->margin[g->now.order[a] * n + g->now.order[b]];
  }
  g->now.total = (pairs - gain) / 2;
}

static void measure_distances(group *g) {
  const responses *data = &g->model->data;
  for (int person = 0; person < data->n_people; person++) {
    const double placed = data->start[person + 1] - data->start[person];
    g->now.distance[person] = responses_distance(data, person, g->now.place);
    host_tick(g->host, placed * placed + 1);
  }
}

static void start_individual(group *g) {
  const group_model *model = g->model;
  const size_t people = model->data.n_people;
  g->table =
      ability_table_new(g->host, &model->data, model->pattern, model->nodes);
  g->weight = host_doubles(g->host, people);
  if (g->table.n_cells < 4 * people) {
    g->tally = host_doubles(g->host, g->table.n_cells);
    g->tallied = host_ints(g->host, g->table.n_cells);
  }
  measure_distances(g);
}

group group_new(judgr_host *host, const group_model *model) {
  const responses *data = &model->data;
  const int n = data->n_items;
  group g = {.host = host, .model = model, .n = n, .width = {2, 2}};
  for (int person = 0; person < data->n_people; person++)
    g.people += data->count[person];
  g.margin = host_doubles(host, (size_t)n * n);
  g.scratch = host_ints(host, n);
  g.lists = pair_lists_new(host, data);
  if (!model->shared)
    g.pairs = pair_matrix_new(host, data);
  g.now = state_new(&g);
  g.saved = state_new(&g);
  for (int item = 0; item < n; item++)
    g.now.order[item] = g.now.place[item] = item;
  if (model->shared) {
    g.power = host_doubles(host, (size_t)n + 1);
    count_shared(&g);
  } else {
    start_individual(&g);
  }
  const double hyper[] = {model->prior[HYPER_MEAN].centre,
                          model->prior[HYPER_SHAPE].centre};
  group_set_hyper(&g, hyper);
  return g;
}

void group_recount(group *g) {
  g->n_tallied = 0;
  if (g->model->shared) {
    count_shared(g);
    group_set_hyper(g, g->now.hyper);
  }
}

double group_shape(const group_model *model, const double *hyper) {
  return model->rate > 0 && !model->shared
             ? exp(hyper[HYPER_MEAN]) * model->rate
             : exp(hyper[HYPER_SHAPE]);
}

/* Rounding must not carry a value that is fixed, or at a bound, beyond it. */
void group_read_hyper(const group_model *model, const double *drawn,
                      double *hyper) {
  for (int k = 0; k < N_HYPERS; k++) {
    const hyperprior *prior = model->prior + k;
    hyper[k] = fmin(fmax(log(drawn[k]), prior->lower), prior->upper);
  }
}

double group_log_prior(const group_model *model, const double *hyper) {
  const double mean = hyper[HYPER_MEAN];
  const double density =
      hyperprior_log_density(model->prior + HYPER_MEAN, mean) +
      hyperprior_log_density(model->prior + HYPER_SHAPE, hyper[HYPER_SHAPE]);
  if (model->shared && model->rate > 0 && isfinite(density))
    return group_shape(model, hyper) * mean - model->rate * exp(mean);
  return density;
}

void group_set_hyper(group *g, const double *hyper) {
  const double mean = exp(hyper[HYPER_MEAN]);
  if (g->model->shared)
    g->log_z = mallows_log_factors(g->power, g->n, mean);
  else
    ability_set_prior(&g->table, mean, group_shape(g->model, hyper));
  memmove(g->now.hyper, hyper, sizeof g->now.hyper);
}

void group_swap(group *g, int k) {
  const int a = g->now.order[k], b = g->now.order[k + 1];
  g->now.order[k] = b;
  g->now.order[k + 1] = a;
  g->now.place[b] = k;
  g->now.place[a] = k + 1;
  g->n_tallied = 0;
  if (g->model->shared)
    g->now.total += g->margin[(size_t)a * g->n + b];
  else
    pairs_swap(&g->pairs, a, b, g->now.distance);
  host_tick(g->host, 8.0 + (double)g->pairs.stride);
}

/* Sorting the present order into the new one visits just the pairs that
 * differ, which are few from one draw to the next. */
void group_set_order(group *g, const int *order) {
  if (g->pairs.sparse) {
    order_copy(g->now.order, order, g->n);
    order_invert(order, g->n, g->now.place);
    g->n_tallied = 0;
    measure_distances(g);
    return;
  }
  for (int to = 0; to < g->n; to++) {
    for (int k = g->now.place[order[to]]; k > to; k--)
      group_swap(g, k - 1);
  }
}

static void copy_state(const group *g, const group_state *from,
                       group_state *to) {
  order_copy(to->order, from->order, g->n);
  order_copy(to->place, from->place, g->n);
  memcpy(to->distance, from->distance, g->pairs.stride * sizeof(int));
  to->total = from->total;
}

void group_save(group *g) {
  copy_state(g, &g->now, &g->saved);
  memcpy(g->saved.hyper, g->now.hyper, sizeof g->now.hyper);
}

void group_restore(group *g) {
  copy_state(g, &g->saved, &g->now);
  g->n_tallied = 0;
  if (g->now.hyper[HYPER_MEAN] != g->saved.hyper[HYPER_MEAN] ||
      g->now.hyper[HYPER_SHAPE] != g->saved.hyper[HYPER_SHAPE])
    group_set_hyper(g, g->saved.hyper);
}

void group_tally(group *g) {
  if (!g->tally || g->n_tallied > 0)
    return;
  const responses *data = &g->model->data;
  memset(g->tally, 0, g->table.n_cells * sizeof(double));
  for (int person = 0; person < data->n_people; person++) {
    const size_t cell = g->table.first_cell[person] + g->now.distance[person];
    if (g->tally[cell] == 0 && data->count[person] > 0)
      g->tallied[g->n_tallied++] = person;
    g->tally[cell] += data->count[person];
  }
}

double group_log_lik(group *g) {
  if (g->model->shared)
    return -exp(g->now.hyper[HYPER_MEAN]) * g->now.total - g->log_z;
  const responses *data = &g->model->data;
  const int *distance = g->now.distance;
  double total = 0;
  if (g->n_tallied > 0) {
    for (int k = 0; k < g->n_tallied; k++) {
      const int person = g->tallied[k];
      total += g->tally[g->table.first_cell[person] + distance[person]] *
               ability_log_lik(&g->table, person, distance[person]);
    }
    return total;
  }
  for (int person = 0; person < data->n_people; person++)
    total += data->count[person] *
             ability_log_lik(&g->table, person, distance[person]);
  host_tick(g->host, 4.0 * data->n_people);
  return total;
}

double group_own_log_lik(group *g, int person) {
  if (!g->model->shared)
    return ability_log_lik(&g->table, person, g->now.distance[person]);
  const responses *data = &g->model->data;
  const double theta = exp(g->now.hyper[HYPER_MEAN]);
  double total = -theta * responses_distance(data, person, g->now.place) -
                 mallows_log_z(responses_size(data, person), theta);
  for (int k = responses_ties(data, person, g->scratch) - 1; k >= 0; k--)
    total += mallows_log_z(g->scratch[k], theta);
  return total;
}
