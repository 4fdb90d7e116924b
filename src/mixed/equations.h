/* A network's equations, as a sparse matrix over its unknowns:
 *
 *   residual = known + sum over terms of multiplier * unknown.
 *
 * The pattern is found once, and the numbers at each evaluation. All memory is
 * the host's. */
#ifndef JUDGR_MIXED_EQUATIONS_H
#define JUDGR_MIXED_EQUATIONS_H

#include "mixed/network.h"
#include "numeric/rows.h"

/* Right-hand sides come one at a time, or this many side by side. */
enum { LANES = 8 };

typedef struct {
  const mixed_network *network;
  network_entry *entries; /* scratch for one equation */
  double *by_node;        /* [n_nodes] scratch, which is left at zero */

  /* Node i's terms run from first[i] to first[i + 1], the loose ones last, from
   * loose[i]. */
  size_t *first, *loose;
  int *node, *slot; /* over terms; side.h gives the slots, and sorts by them */
  double *multiplier;
  double *gain; /* the term's covariance with the residual, times `precision` */

  size_t n_moving;
  int *moving; /* the equations whose multipliers change */

  /* Over nodes. The precision is 0 where there is no equation. */
  double *known, *own_variance, *precision;
} mixed_equations;

mixed_equations equations_new(judgr_host *host, const mixed_network *network);

/* Once the terms are sorted, finds the multipliers that never change. */
void equations_prepare(const mixed_equations *e);

/* Finds the others, and the precisions. Returns 0 if one is not positive. */
int equations_fill(const mixed_equations *e);

/* For `lanes` columns side by side, with x[n_nodes, lanes] and with rows of `r`
 * `stride` apart: r += sign * A x, and x += A' precision r. */
void equations_apply(const mixed_equations *e, size_t lanes, double sign,
                     const double *x, double *r, size_t stride);
void equations_push(const mixed_equations *e, size_t lanes, const double *r,
                    size_t stride, double *x);

/* The same for the terms [from, to) of one equation. */
static ALWAYS_INLINE void equations_sum(const mixed_equations *e, size_t from,
                                        size_t to, size_t lanes,
                                        const double *x, double *sum) {
  for (size_t k = from; k < to; k++)
    row_add(lanes, e->multiplier[k], x + (size_t)e->node[k] * lanes, sum);
}

static ALWAYS_INLINE void equations_spread(const mixed_equations *e,
                                           size_t from, size_t to, size_t lanes,
                                           double weight, const double *r,
                                           double *x) {
  for (size_t k = from; k < to; k++)
    row_add(lanes, weight * e->multiplier[k], r,
            x + (size_t)e->node[k] * lanes);
}

#endif
