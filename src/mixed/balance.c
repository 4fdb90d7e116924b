#include "mixed/balance.h"

static void add_up(const mixed_balance *balance, const double *x, size_t lanes,
                   double *sum) {
  for (size_t k = 0; k < balance->n; k++)
    row_add(lanes, 1, x + (size_t)balance->nodes[k] * lanes, sum);
}

void balance_prepare(mixed_balance *balance, mixed_solver *solver) {
  const size_t n = solver->equations.network->n_nodes;
  if (balance->n == 0)
    return;
  if (balance->response == NULL) {
    balance->response = host_doubles(solver->host, n);
    balance->start = host_doubles(solver->host, n);
  }
  memcpy(balance->start, balance->response, n * sizeof(double));
  memset(balance->response, 0, n * sizeof(double));
  for (size_t k = 0; k < balance->n; k++)
    balance->response[balance->nodes[k]] = 1;
  const solver_effort effort = {balance->start, 50, 1e-3 * balance->total,
                                1e-5};
  solver_solve(solver, balance->response, 1, &effort);
  balance->total = 0;
  add_up(balance, balance->response, 1, &balance->total);
}

double balance_solve(const mixed_balance *balance, mixed_solver *solver,
                     double *x, size_t lanes, const solver_effort *effort) {
  solver_solve(solver, x, lanes, effort);
  if (!(balance->total > 0))
    return 0;
  double push[LANES] = {0};
  add_up(balance, x, lanes, push);
  row_scale(lanes, -1 / balance->total, push);
  for (size_t i = 0; i < solver->equations.network->n_nodes; i++)
    row_add(lanes, balance->response[i], push, x + i * lanes);
  return push[0];
}
