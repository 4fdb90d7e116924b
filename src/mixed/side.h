/* Blocks that are independent given the nodes that they share, solved exactly.
 * The people's side has a block for each person, and the shared random and
 * fixed effects on top. The stimuli's side has a block for each stimulus's
 * loose nodes, and on top any that stimuli share. All memory is the host's. */
#ifndef JUDGR_MIXED_SIDE_H
#define JUDGR_MIXED_SIDE_H

#include "mixed/block.h"

typedef struct {
  block_terms terms;
  size_t n_blocks;
  block *blocks; /* [n_blocks + 1], with the top last */
  int *top_slot; /* [n_nodes] */
  tier_work work;
  block_matrix own, top;
  room x[2];
  double log_det, fixed_log_det; /* the first lacks the fixed effects' part */
} mixed_side;

/* Returns 0 if an equation names the nodes of two blocks. */
int side_build(mixed_side *side, judgr_host *host, mixed_equations *equations,
               int loose);

/* Factors the side, with precision[n_nodes] for its equations. Returns 0 if the
 * result is not positive definite. */
int side_factor(mixed_side *side, const double *precision);

/* Overwrites the side's rows of x[n_nodes, lanes] with the solution. */
void side_solve(mixed_side *side, double *x, size_t lanes);

/* A block's covariance, which lasts until the next block's. The top's must come
 * first. Unless `restricted`, the fixed effects are held. */
const block_matrix *side_invert(mixed_side *side, size_t index, int restricted);

/* As block_variances(), for every block. */
void side_variances(mixed_side *side, const double *precision, int restricted,
                    double *of_sum, double *of_node);

#endif
