/* The posterior of a network's unknowns.
 *
 * With no loose node, the people's side is the whole network, and all is exact.
 * That costs the cube of the shared nodes, and of a person's repeated cells.
 * Making those loose moves them to the stimuli's side, and the cost is then
 * linear. Means stay exact, by conjugate gradients. For the variances, an
 * equation that bridges the sides is a site: each side takes the other's part
 * of it for independent noise. That is belief propagation, and the determinant
 * is Bethe's approximation (Yedidia, Freeman and Weiss, 2005). All memory is
 * the host's. */
#ifndef JUDGR_MIXED_SOLVER_H
#define JUDGR_MIXED_SOLVER_H

#include "mixed/side.h"

typedef struct {
  judgr_host *host;
  mixed_equations equations;
  mixed_side people, stimuli;
  size_t n_loose, n_outer, n_bridges;
  int *loose; /* [n_loose] nodes */
  int *outer; /* [n_outer] equations with loose terms, the bridges first */

  /* [n_bridges] The variance of each one's loose part, given all the other
   * equations: as the people's side takes it, and as it then turns out. */
  double *cavity, *next_cavity;

  /* Over nodes. `of_sum` is the variance of the sum of an equation's terms, and
   * `curvature` is the precision with which all else predicts its residual. */
  double *variance, *of_sum, *curvature;
  double *by_side[2], *of_loose_sum;
  room rooms[3];
} mixed_solver;

/* Returns 0 if the nodes' places do not suit their equations. */
int solver_build(mixed_solver *solver, judgr_host *host,
                 const mixed_network *network);

/* Finds the variances, curvatures and gains. Returns the part of the deviance
 * that does not depend on the means, or NaN. If `restricted`, the fixed effects
 * are integrated out, as in REML; if not, they are held at their best. */
double solver_variances(mixed_solver *solver, int restricted);

/* Factors the people's side for solver_solve() or, `with_cavities`, as
 * solver_variances() leaves it. Returns 0 on failure. */
int solver_prepare(mixed_solver *solver, int with_cavities);

typedef struct {
  const double *start; /* [n_nodes] for one lane, or NULL */
  int steps;           /* at most; with 0, one plain step is taken */
  double enough;       /* the error that may remain, in deviance */
  double share;        /* or as a share of that at the start */
} solver_effort;

/* Overwrites x[n_nodes, lanes] with the posterior covariance times it. */
void solver_solve(mixed_solver *solver, double *x, size_t lanes,
                  const solver_effort *effort);

#endif
