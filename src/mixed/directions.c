#include "mixed/directions.h"

#include "mixed/shuffled.h"
#include "mixed/site.h"
#include "numeric/rows.h"

enum { ROWS, PUSHES, REST, GIVEN, SCRATCH };

static const double ROOT_HALF = 0.7071067811865476;

/* A coefficient changes how hard its equation pushes on its parent. */
static void push_parents(const mixed_model *model, size_t width, int own_only,
                         double *pushes) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  for (size_t m = 0; m < e->n_moving; m++) {
    const size_t i = (size_t)e->moving[m],
                 n = network_equation(network, i, e->entries);
    for (const network_entry *entry = e->entries; entry < e->entries + n;
         entry++) {
      if (entry->parameter != NO_INDEX &&
          model->lane[entry->parameter] != NO_INDEX &&
          (!own_only || network->owner[entry->node] == network->owner[i]))
        pushes[(size_t)entry->node * width +
               (size_t)model->lane[entry->parameter]] -=
            entry->unit * model->score[i];
    }
  }
}

/* Turns pushes into moves of the equations, from children to parents. */
ALSO_AVX2
static void trace_back(const mixed_model *model, size_t width, double *rows) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  for (size_t i = network->n_nodes; i-- > 0;) {
    double *row = rows + i * width;
    const int live = e->precision[i] > 0 && row_dot(width, row, row) > 0;
    const size_t n = live ? network_equation(network, i, e->entries) : 0;
    for (size_t k = 1; k < n; k++) {
      const network_entry *entry = e->entries + k;
      if (entry->multiplier != 0 &&
          network->owner[entry->node] == network->owner[i])
        row_add(width, -entry->multiplier, row,
                rows + (size_t)entry->node * width);
    }
    row_scale(width,
              live ? ROOT_HALF * (network->base[i] + e->own_variance[i]) : 0,
              row);
  }
}

/* The means as the information takes them. A change of mean tells twice as much
 * as one of covariance, and what the shared nodes alone predict is taken as
 * given: a few stimuli would make their part very noisy. */
static const double *weighted_means(mixed_directions *d,
                                    const mixed_model *model) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  double *given = room_zeros(model->host, d->rooms + GIVEN, network->n_nodes);
  for (size_t i = 0; i < network->n_nodes; i++) {
    if ((size_t)network->owner[i] == network->n_people ||
        e->precision[i] == 0) {
      given[i] = model->mean[i];
      continue;
    }
    const size_t n = network_equation(network, i, e->entries);
    for (size_t k = 1; k < n; k++)
      given[i] -= e->entries[k].multiplier * given[e->entries[k].node];
  }
  for (size_t i = 0; i < network->n_nodes; i++)
    given[i] += ROOT_HALF * (model->mean[i] - given[i]);
  return given;
}

static void move(const mixed_model *model, double *row, int parameter,
                 double by) {
  if (parameter != NO_INDEX && model->lane[parameter] != NO_INDEX)
    row[model->lane[parameter]] += by;
}

static void move_by_coefficients(const mixed_directions *d,
                                 const mixed_model *model, const double *means,
                                 double among_shared) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  for (size_t m = 0; m < e->n_moving; m++) {
    const size_t i = (size_t)e->moving[m],
                 n = network_equation(network, i, e->entries);
    const int shared = (size_t)network->owner[i] == network->n_people;
    for (const network_entry *entry = e->entries; entry < e->entries + n;
         entry++)
      move(model, d->rows + i * d->width, entry->parameter,
           -entry->unit * means[entry->node] * (shared ? among_shared : 1));
  }
}

static void move_by_variances(const mixed_directions *d,
                              const mixed_model *model, double weight) {
  const mixed_network *network = &model->network;
  for (size_t i = 0; i < network->n_nodes; i++) {
    const int parameter = network->variance_parameter[i],
              carry = network->carry_parameter[i];
    if (parameter == NO_INDEX || model->score[i] == 0)
      continue;
    const double by_log =
        weight * model->solver.equations.own_variance[i] * model->score[i];
    double *row = d->rows + i * d->width;
    move(model, row, parameter, by_log / network->parameters[parameter]);
    if (carry != NO_INDEX) {
      const double value = network->parameters[carry];
      move(model, row, carry, -2 * by_log * value / (1 - value * value));
    }
    /* With cuts, move_by_family() has the spreads. */
    for (size_t k = 0; model->family.n_cuts == 0 && k < model->spreads.n; k++)
      move(model, row, (int)(model->spreads.first + k),
           by_log * model_spread_column(model, i, k));
  }
}

/* Adds to a row what follows from some change in each of a rating's cuts. A
 * larger spread is to that rating as if its cuts closed in on its mean, by
 * `closing` for each unit of the spread's log. */
static void move_by_cuts(const mixed_model *model, size_t t, size_t first,
                         size_t n, const double *change, double mean,
                         double closing, double *row) {
  const linear_part *cuts = &model->cuts, *spreads = &model->spreads;
  double by_spread = 0;
  for (size_t k = 0; k < n; k++) {
    for (size_t p = 0; p < cuts->n; p++)
      move(model, row, (int)(cuts->first + p),
           -change[k] * cuts->x[p * model->family.n_cuts + first + k]);
    by_spread += change[k] * (model->family.cuts[first + k] - mean) * closing;
  }
  for (size_t p = 0; p < spreads->n; p++)
    move(model, row, (int)(spreads->first + p),
         by_spread * spreads->x[p * model->network.pull.n_trials + t]);
}

ALSO_AVX2
static void add_square(const mixed_directions *d, size_t n, double *row) {
  for (size_t a = 0; a < n; a++) {
    if (row[a] != 0)
      row_add(d->width, row[a], row, d->rest + a * d->width);
  }
  memset(row, 0, n * sizeof(double));
}

static void move_by_family(mixed_directions *d, const mixed_model *model) {
  const mixed_network *network = &model->network;
  const size_t n = network->pull.n_trials, first = network_first_trial(network);
  double *spread = room_zeros(model->host, d->rooms + SCRATCH, n + d->width),
         *row = spread + n;
  for (size_t i = 0; i < network->n_nodes; i++) {
    if (network->spread_row[i] != NO_INDEX)
      spread[network->spread_row[i]] += model->solver.equations.own_variance[i];
  }
  for (size_t t = 0; t < n; t++) {
    if (isnan(model->rating[t]))
      continue;
    const rating_cavity cavity = rating_cavity_of(model, t);
    const family_answer answer = model->family.kind->observe(
        &model->family, model->rating[t], cavity.mean, cavity.variance);
    const double closing = spread[t] / (2 * cavity.variance);
    move_by_cuts(model, t, answer.first, answer.n, answer.shift, cavity.mean,
                 closing, d->rows + (first + t) * d->width);
    move_by_cuts(model, t, answer.first, answer.n, answer.stretch, cavity.mean,
                 closing, row);
    add_square(d, model->n_free, row);
  }
  for (size_t k = 1; model->barrier > 0 && k < model->family.n_cuts; k++) {
    const double root = sqrt(model->barrier) /
                        (model->family.cuts[k] - model->family.cuts[k - 1]),
                 change[2] = {-root, root};
    move_by_cuts(model, 0, k - 1, 2, change, 0, 0, row);
    add_square(d, model->n_free, row);
  }
}

void directions_find(mixed_directions *d, const mixed_model *model,
                     direction_use use) {
  d->width = (model->n_free + LANES - 1) / LANES * LANES;
  const size_t size = model->network.n_nodes * d->width;
  d->rows = room_zeros(model->host, d->rooms + ROWS, size);
  d->rest = room_zeros(model->host, d->rooms + REST, model->n_free * d->width);
  if (use == FOR_MEANS) {
    d->pushes = room_zeros(model->host, d->rooms + PUSHES, size);
    push_parents(model, d->width, 0, d->pushes);
    move_by_coefficients(d, model, model->mean, 1);
  } else if (model->solver.equations.n_moving > 0) {
    const double *means = weighted_means(d, model);
    push_parents(model, d->width, 1, d->rows);
    if (use == FOR_TEST)
      shuffled_pushes(model, d->width, d->rows);
    trace_back(model, d->width, d->rows);
    move_by_coefficients(d, model, means, ROOT_HALF);
    if (use == FOR_TEST)
      shuffled_moves(model, means, d->width, d->rows);
  }
  move_by_variances(d, model, use == FOR_MEANS ? 1 : ROOT_HALF);
  if (model->family.n_cuts > 0 && model->cuts.n + model->spreads.n > 0)
    move_by_family(d, model);
  host_tick(model->host, (double)size);
}
