/* What standard errors need of an evaluated model, beyond the posterior
 * variances at its estimates. The arrays are the caller's, zeroed, and by
 * column. */
#ifndef JUDGR_MIXED_UNCERTAINTY_H
#define JUDGR_MIXED_UNCERTAINTY_H

#include "mixed/model.h"

/* The fixed effects, in the order of their nodes. */
const int *uncertainty_fixed(const mixed_model *model, size_t *n);

/* Writes their covariance[n, n], which is exact whatever is loose. Returns each
 * node's covariance `with` them, by row, in the host's memory. */
const double *uncertainty_covariance(mixed_model *model, double *covariance);

/* How far they would move[n] if equation i's true residual were 1 more. */
void uncertainty_moves(const mixed_model *model, const double *with, size_t i,
                       double *moves);

/* The derivative of their covariance by each free parameter, in
 * changes[n, n, n_free]. The family's cuts are left out. */
void uncertainty_changes(const mixed_model *model, const double *with,
                         double *changes);

/* The derivatives of some nodes' means by the free parameters, in
 * slopes[n, n_free]. For a question it is the mean of its sum. */
void uncertainty_slopes(mixed_model *model, const int *nodes, size_t n,
                        double *slopes);

/* What belief propagation misses of their variances[n]: where the same people
 * rated the same stimuli, all those stimuli could be higher and all those
 * people's levels lower. It is the mean square, over draws from the posterior,
 * of what a plain step of the solver leaves. */
void uncertainty_missed(mixed_model *model, const int *nodes, size_t n,
                        size_t draws, double *variances);

#endif
