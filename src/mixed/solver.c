#include "mixed/solver.h"

#include "numeric/rows.h"
#include "numeric/vector.h"

enum { LEFT, DIRECTION, IMAGE };

static const double TWO_PI = 6.283185307179586;

/* Stands for the cavity of a node that nothing else speaks of. */
static const double WIDEST_CAVITY = 1e4;

int solver_build(mixed_solver *solver, judgr_host *host,
                 const mixed_network *network) {
  const size_t n = network->n_nodes;
  const mixed_solver empty = {.host = host,
                              .equations = equations_new(host, network),
                              .variance = host_doubles(host, n),
                              .of_sum = host_doubles(host, n),
                              .curvature = host_doubles(host, n)};
  *solver = empty;
  mixed_equations *e = &solver->equations;
  for (size_t i = 0; i < n; i++)
    solver->n_loose +=
        network_is_unknown(network, i) && network->place[i] >= PLACE_LEAF;
  solver->by_side[0] = e->precision;
  if (!side_build(&solver->people, host, e, 0))
    return 0;
  if (solver->n_loose == 0)
    return 1;

  solver->loose = host_ints(host, solver->n_loose);
  solver->outer = host_ints(host, n);
  for (size_t i = 0, k = 0; i < n; i++) {
    if (network_is_unknown(network, i) && network->place[i] >= PLACE_LEAF)
      solver->loose[k++] = (int)i;
  }
  for (int bridge = 1; bridge >= 0; bridge--) {
    solver->n_bridges = solver->n_outer;
    for (size_t i = 0; i < n; i++) {
      if (e->loose[i] < e->first[i + 1] && isfinite(network->base[i]) &&
          (e->first[i] < e->loose[i]) == bridge)
        solver->outer[solver->n_outer++] = (int)i;
    }
  }
  solver->cavity = host_doubles(host, solver->n_bridges);
  solver->next_cavity = host_doubles(host, solver->n_bridges);
  solver->by_side[0] = host_doubles(host, n);
  solver->by_side[1] = host_doubles(host, n);
  solver->of_loose_sum = host_doubles(host, n);
  return side_build(&solver->stimuli, host, e, 1);
}

int solver_prepare(mixed_solver *solver, int with_cavities) {
  return solver->n_loose == 0 ||
         side_factor(&solver->people, with_cavities
                                          ? solver->by_side[0]
                                          : solver->equations.precision);
}

static double curvature_of(double precision, double of_sum) {
  const double left = 1 - precision * of_sum;
  return left > 0 ? precision * left : 0;
}

/* The stimuli's side hears what the people's says of each bridge, and answers.
 * Returns its part of the deviance. */
static double pass_to_stimuli(mixed_solver *solver) {
  const mixed_equations *e = &solver->equations;
  double *precision = solver->by_side[1];
  log_sum twice = {1, 0}; /* what both sides count */
  for (size_t k = 0; k < solver->n_outer; k++) {
    const int i = solver->outer[k];
    precision[i] = e->precision[i];
    if (k >= solver->n_bridges)
      continue;
    const double curvature = solver->curvature[i], cavity = solver->cavity[k];
    precision[i] = curvature / fmax(1 - curvature * cavity, 1e-12);
    log_sum_add(&twice, 1 + precision[i] * cavity);
  }
  if (!side_factor(&solver->stimuli, precision))
    return NAN;
  side_variances(&solver->stimuli, precision, 1, solver->of_loose_sum,
                 solver->variance);
  for (size_t k = 0; k < solver->n_outer; k++) {
    const int i = solver->outer[k];
    const double of_sum = solver->of_loose_sum[i];
    solver->curvature[i] = curvature_of(precision[i], of_sum);
    if (k < solver->n_bridges)
      solver->next_cavity[k] = of_sum / fmax(1 - precision[i] * of_sum,
                                             of_sum / WIDEST_CAVITY + 1e-12);
  }
  for (size_t i = 0; i < e->network->n_nodes; i++) {
    if (e->precision[i] == 0 && e->loose[i] < e->first[i + 1])
      solver->of_sum[i] = (e->first[i] < e->loose[i] ? solver->of_sum[i] : 0) +
                          solver->of_loose_sum[i];
  }
  return solver->stimuli.log_det - log_sum_value(&twice);
}

double solver_variances(mixed_solver *solver, int restricted) {
  const mixed_equations *e = &solver->equations;
  const mixed_network *network = e->network;
  double *precision = solver->by_side[0];
  if (solver->n_loose > 0)
    memcpy(precision, e->precision, network->n_nodes * sizeof(double));
  for (size_t k = 0; k < solver->n_bridges; k++) {
    const int i = solver->outer[k];
    precision[i] /= 1 + precision[i] * solver->cavity[k];
  }
  if (!side_factor(&solver->people, precision))
    return NAN;
  side_variances(&solver->people, precision, restricted, solver->of_sum,
                 solver->variance);

  log_sum own = {1, 0};
  double count = 0; /* equations, less the unknowns that are integrated out */
  for (size_t i = 0; i < network->n_nodes; i++) {
    const int integrated = restricted || network->place[i] != PLACE_FIXED;
    solver->curvature[i] = curvature_of(precision[i], solver->of_sum[i]);
    count -= integrated && network_is_unknown(network, i);
    if (integrated && precision[i] > 0) {
      log_sum_add(&own, precision[i]);
      count++;
    }
  }
  return count * log(TWO_PI) - log_sum_value(&own) + solver->people.log_det +
         (restricted ? solver->people.fixed_log_det : 0) +
         (solver->n_loose > 0 ? pass_to_stimuli(solver) : 0);
}

/* Pushes the loose part of each bridge on the people's side, or `back` all of
 * each outer equation on the stimuli's. */
static ALWAYS_INLINE void cross(const mixed_solver *solver, size_t lanes,
                                int back, const double *x, double *out) {
  const mixed_equations *e = &solver->equations;
  for (size_t q = 0; q < (back ? solver->n_outer : solver->n_bridges); q++) {
    const int i = solver->outer[q];
    const size_t first = e->first[i], loose = e->loose[i],
                 end = e->first[i + 1];
    double sum[LANES] = {0};
    equations_sum(e, back ? first : loose, end, lanes, x, sum);
    equations_spread(e, back ? loose : first, back ? end : loose, lanes,
                     -e->precision[i], sum, out);
  }
}

/* Given the loose rows of x, and the right-hand side in the rest, solves for
 * the rest, and takes the precision times x from the loose rows of `image`. */
ALSO_AVX2
static void complete(mixed_solver *solver, double *x, size_t lanes,
                     double *image) {
  for (int back = 0; back < 2; back++) {
    if (lanes == 1)
      cross(solver, 1, back, x, back ? image : x);
    else
      cross(solver, LANES, back, x, back ? image : x);
    if (!back)
      side_solve(&solver->people, x, lanes);
  }
}

static void loose_dots(const mixed_solver *solver, size_t lanes,
                       const double *x, const double *y, double *dots) {
  memset(dots, 0, lanes * sizeof(double));
  for (size_t k = 0; k < solver->n_loose; k++) {
    const size_t row = (size_t)solver->loose[k] * lanes;
    for (size_t lane = 0; lane < lanes; lane++)
      dots[lane] += x[row + lane] * y[row + lane];
  }
}

/* to = from in the loose rows, or zero without it. */
static void loose_copy(const mixed_solver *solver, size_t lanes,
                       const double *from, double *to) {
  for (size_t k = 0; k < solver->n_loose; k++) {
    const size_t row = (size_t)solver->loose[k] * lanes;
    for (size_t lane = 0; lane < lanes; lane++)
      to[row + lane] = from == NULL ? 0 : from[row + lane];
  }
}

/* y += size * x in the loose rows, with a size for each lane. */
static void loose_add(const mixed_solver *solver, size_t lanes,
                      const double *size, const double *x, double *y) {
  for (size_t k = 0; k < solver->n_loose; k++) {
    const size_t row = (size_t)solver->loose[k] * lanes;
    for (size_t lane = 0; lane < lanes; lane++)
      y[row + lane] += size[lane] * x[row + lane];
  }
}

/* The stimuli's side, as belief propagation has it, is the preconditioner. */
void solver_solve(mixed_solver *solver, double *x, size_t lanes,
                  const solver_effort *effort) {
  if (solver->n_loose == 0) {
    side_solve(&solver->people, x, lanes);
    return;
  }
  const size_t size = solver->equations.network->n_nodes * lanes;
  double *left =
             room_for(solver->host, solver->rooms + LEFT, size, sizeof(double)),
         *direction = room_zeros(solver->host, solver->rooms + DIRECTION, size),
         *other = room_for(solver->host, solver->rooms + IMAGE, size,
                           sizeof(double));
  loose_copy(solver, lanes, x, left);
  loose_copy(solver, lanes, effort->start, x);
  complete(solver, x, lanes, left);

  double gain[LANES], last[LANES] = {0}, enough[LANES], length[LANES];
  for (int step = 0; step == 0 || step < effort->steps; step++) {
    loose_copy(solver, lanes, left, other);
    side_solve(&solver->stimuli, other, lanes);
    loose_dots(solver, lanes, left, other, gain);
    int done = 1;
    for (size_t lane = 0; lane < lanes; lane++) {
      if (step == 0)
        enough[lane] = fmax(effort->enough, effort->share * gain[lane]);
      done &= !(gain[lane] > enough[lane]);
      length[lane] = last[lane] > 0 ? gain[lane] / last[lane] : 0;
      last[lane] = gain[lane];
    }
    if (done)
      return;
    loose_add(solver, lanes, length, direction, other);
    memset(direction, 0, size * sizeof(double));
    loose_copy(solver, lanes, other, direction);
    loose_copy(solver, lanes, NULL, other);
    complete(solver, direction, lanes, other);
    loose_dots(solver, lanes, direction, other, length);
    for (size_t lane = 0; lane < lanes; lane++)
      length[lane] = effort->steps == 0 ? 1
                     : length[lane] < 0 ? -gain[lane] / length[lane]
                                        : 0;
    loose_add(solver, lanes, length, other, left);
    if (lanes == 1)
      vector_add(size, length[0], direction, x);
    for (size_t i = 0; lanes > 1 && i < size; i += 4)
      add_products(length + i % LANES, direction + i, x + i);
  }
}
