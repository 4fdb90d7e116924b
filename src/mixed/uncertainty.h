/* What standard errors need of an evaluated model, beyond the posterior
 * variances at its estimates. The arrays are the caller's, zeroed, and by
 * column. */
#ifndef JUDGR_MIXED_UNCERTAINTY_H
#define JUDGR_MIXED_UNCERTAINTY_H

#include "mixed/model.h"

/* The fixed effects, in the order of their nodes. */
const int *uncertainty_fixed(const mixed_model *model, size_t *n);

/* Their covariance[n, n], which is exact whatever is loose, and its derivative
 * by each free parameter, changes[n, n, n_free]. The parameters of the family
 * are left out of that. */
void uncertainty_covariance(mixed_model *model, double *covariance,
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
