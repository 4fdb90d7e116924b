/* Some equations, and the precision matrix of the unknowns in them. Each
 * unknown has a slot: first the block's tier 0, then its tier 1, then the nodes
 * that it shares with other blocks. In order of time, a person's tier 0 forms a
 * band. All memory is the host's. */
#ifndef JUDGR_MIXED_BLOCK_H
#define JUDGR_MIXED_BLOCK_H

#include "mixed/equations.h"
#include "mixed/tier.h"

typedef struct {
  size_t n_equations, n_slots, n_own; /* n_own slots are in the two tiers */
  int *equations;                     /* by their nodes */
  int *node;                          /* [n_slots] */
  tier tiers[2];
} block;

/* The part of each equation that some blocks see: terms from[i] to to[i]. */
typedef struct {
  mixed_equations *all;
  const size_t *from, *to;
} block_terms;

/* One block's precision or covariance. `border` is all but tier 0. */
typedef struct {
  size_t n_first;
  matrix inner, coupling, border;
  room rooms[3];
} block_matrix;

/* Element i, j for i <= j. The two slots must share an equation, unless neither
 * is in a band. */
static inline double *block_at(const block_matrix *m, size_t i, size_t j) {
  const size_t n = m->n_first;
  if (i >= n)
    return m->border.at + (i - n) * m->border.stride + (j - n);
  return j < n ? m->inner.at + i * m->inner.stride + j
               : m->coupling.at + i * m->coupling.stride + (j - n);
}

/* Given the block's nodes, the `sizes` of its tiers and slot[n_nodes], numbers
 * and sorts its terms and makes the tiers. A `full` block gets more from other
 * blocks than its own equations show. */
void block_arrange(block *b, const judgr_host *host, const block_terms *terms,
                   const size_t sizes[2], const int *slot, int full);

/* Sums the block's equations, with precision[n_nodes], into `m`. */
void block_assemble(block *b, const judgr_host *host, const block_terms *terms,
                    const double *precision, block_matrix *m);

/* Eliminates both tiers, and adds their log determinants to log_det[2]. What is
 * left of `m`, in the slots from n_own on, is all that the block says of the
 * shared nodes. Returns 0 if the precision is not positive definite. */
int block_eliminate(block *b, tier_work *work, block_matrix *m,
                    double log_det[2]);

/* Makes `m` a covariance of zeros for the block. */
void block_clear(const block *b, const judgr_host *host, block_matrix *m);

/* Given the covariance of the shared slots in a cleared `m`, fills in the rest.
 * With `hold_second`, it is the covariance given tier 1. */
void block_invert(const block *b, tier_work *work, block_matrix *m,
                  int hold_second);

/* From that covariance, writes the gains of the block's terms, the variance of
 * their sum in each equation, and that of each of its own nodes. */
void block_variances(const block *b, const block_terms *terms,
                     const double *precision, const block_matrix *m,
                     double *of_sum, double *of_node);

#endif
