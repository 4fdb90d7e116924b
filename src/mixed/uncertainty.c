#include "mixed/uncertainty.h"

#include <stdint.h>

#include "mixed/directions.h"
#include "numeric/rows.h"
#include "numeric/vector.h"

static const solver_effort closely = {NULL, 200, 0, 1e-8},
                           roughly = {NULL, 50, 0, 1e-4},
                           plainly = {NULL, 0, 0, 0};

const int *uncertainty_fixed(const mixed_model *model, size_t *n) {
  const mixed_side *side = &model->solver.people;
  const block *top = side->blocks + side->n_blocks;
  *n = top->tiers[1].n;
  return top->node + top->tiers[0].n;
}

/* out[n, n] += weight * x y' */
static void add_outer(size_t n, double weight, const double *x, const double *y,
                      double *out) {
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b < n; b++)
      out[a * n + b] += weight * x[a] * y[b];
  }
}

void uncertainty_moves(const mixed_model *model, const double *with, size_t i,
                       double *moves) {
  const mixed_equations *e = &model->solver.equations;
  size_t n = 0;
  uncertainty_fixed(model, &n);
  memset(moves, 0, n * sizeof(double));
  for (size_t k = e->first[i]; k < e->first[i + 1]; k++)
    vector_add(n, -e->precision[i] * e->multiplier[k],
               with + (size_t)e->node[k] * n, moves);
}

void uncertainty_changes(const mixed_model *model, const double *with,
                         double *changes) {
  size_t n = 0;
  uncertainty_fixed(model, &n);
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  double *moves = host_doubles(model->host, n);
  for (size_t i = 0; i < network->n_nodes; i++) {
    if (e->precision[i] == 0)
      continue;
    uncertainty_moves(model, with, i, moves);
    const int parameter = network->variance_parameter[i],
              carry = network->carry_parameter[i];
    if (parameter != NO_INDEX && model->lane[parameter] != NO_INDEX)
      add_outer(n, e->own_variance[i] / network->parameters[parameter], moves,
                moves, changes + (size_t)model->lane[parameter] * n * n);
    if (carry != NO_INDEX && model->lane[carry] != NO_INDEX) {
      const double value = network->parameters[carry];
      add_outer(n, -2 * e->own_variance[i] * value / (1 - value * value), moves,
                moves, changes + (size_t)model->lane[carry] * n * n);
    }
    for (size_t k = 0; k < model->spreads.n; k++) {
      const int lane = model->lane[model->spreads.first + k];
      const double slope = model_spread_column(model, i, k);
      if (lane != NO_INDEX && slope != 0)
        add_outer(n, e->own_variance[i] * slope, moves, moves,
                  changes + (size_t)lane * n * n);
    }
    const size_t count = network_equation(network, i, e->entries);
    for (const network_entry *entry = e->entries; entry < e->entries + count;
         entry++) {
      if (entry->parameter != NO_INDEX &&
          model->lane[entry->parameter] != NO_INDEX)
        add_outer(n, 2 * entry->unit, moves, with + (size_t)entry->node * n,
                  changes + (size_t)model->lane[entry->parameter] * n * n);
    }
    host_tick(model->host, (double)(count * n * n));
  }
  for (double *m = changes; m < changes + model->n_free * n * n; m += n * n) {
    for (size_t a = 0; a < n; a++) {
      for (size_t b = 0; b < a; b++)
        m[a * n + b] = m[b * n + a] = (m[a * n + b] + m[b * n + a]) / 2;
    }
  }
}

const double *uncertainty_covariance(mixed_model *model, double *covariance) {
  size_t n = 0;
  const int *fixed = uncertainty_fixed(model, &n);
  const size_t nodes = model->network.n_nodes, lanes = n > 2 ? LANES : 1;
  double *x = host_doubles(model->host, nodes * lanes),
         *with = host_doubles(model->host, nodes * n);
  for (size_t first = 0; first < n; first += lanes) {
    const size_t count = n - first < lanes ? n - first : lanes;
    memset(x, 0, nodes * lanes * sizeof(double));
    for (size_t a = 0; a < count; a++)
      x[(size_t)fixed[first + a] * lanes + a] = 1;
    balance_solve(&model->balance, &model->solver, x, lanes, &closely);
    for (size_t i = 0; i < nodes; i++)
      memcpy(with + i * n + first, x + i * lanes, count * sizeof(double));
  }
  for (size_t a = 0; a < n; a++) {
    for (size_t b = 0; b <= a; b++)
      covariance[a * n + b] = covariance[b * n + a] =
          with[(size_t)fixed[a] * n + b];
  }
  return with;
}

/* The lanes of x[n_nodes, LANES] for a node, or for a question's sum. */
static void read_node(const mixed_model *model, int node, const double *x,
                      double *out) {
  const mixed_equations *e = &model->solver.equations;
  memcpy(out, x + (size_t)node * LANES, LANES * sizeof(double));
  if (isnan(model->network.value[node]))
    return;
  for (size_t k = e->first[node]; k < e->first[node + 1]; k++)
    row_add(LANES, -e->multiplier[k], x + (size_t)e->node[k] * LANES, out);
}

void uncertainty_slopes(mixed_model *model, const int *nodes, size_t n,
                        double *slopes) {
  const mixed_network *network = &model->network;
  mixed_directions d = {0};
  directions_find(&d, model, FOR_MEANS);
  double *x = host_doubles(model->host, network->n_nodes * LANES), own[LANES];
  for (size_t first = 0; first < model->n_free; first += LANES) {
    memset(x, 0, network->n_nodes * LANES * sizeof(double));
    for (size_t i = 0; i < network->n_nodes; i++) {
      if (network_is_unknown(network, i))
        row_add(LANES, 1, d.pushes + i * d.width + first, x + i * LANES);
    }
    equations_push(&model->solver.equations, LANES, d.rows + first, d.width, x);
    balance_solve(&model->balance, &model->solver, x, LANES, &roughly);
    for (size_t k = 0; k < n; k++) {
      read_node(model, nodes[k], x, own);
      /* A question's own links can have parameters. */
      if (!isnan(network->value[nodes[k]]))
        row_add(LANES, 1, d.rows + (size_t)nodes[k] * d.width + first, own);
      for (size_t a = 0; a < LANES && first + a < model->n_free; a++)
        slopes[(first + a) * n + k] = own[a];
    }
  }
}

void uncertainty_missed(mixed_model *model, const int *nodes, size_t n,
                        size_t draws, double *variances) {
  const mixed_equations *e = &model->solver.equations;
  const size_t size = model->network.n_nodes * LANES,
               batches = (draws + LANES - 1) / LANES;
  double *x = host_doubles(model->host, size),
         *plain = host_doubles(model->host, size), own[LANES];
  /* Signs from a generator of our own, so that no fit depends on the seed. */
  uint64_t state = 1;
  for (size_t batch = 0; batch < batches; batch++) {
    for (size_t k = 0; k < size; k++) {
      const double precision = e->precision[k / LANES];
      state = state * 6364136223846793005U + 1442695040888963407U;
      plain[k] = precision > 0 ? (state >> 63 ? -1 : 1) / sqrt(precision) : 0;
      x[k] = 0;
    }
    equations_push(e, LANES, plain, LANES, x);
    memcpy(plain, x, size * sizeof(double));
    /* No balance: how far the sample's stretches are from it is a real doubt.
     */
    solver_solve(&model->solver, x, LANES, &roughly);
    solver_solve(&model->solver, plain, LANES, &plainly);
    row_add(size, -1, plain, x);
    for (size_t k = 0; k < n; k++) {
      read_node(model, nodes[k], x, own);
      variances[k] += row_dot(LANES, own, own) / (double)(batches * LANES);
    }
  }
}
