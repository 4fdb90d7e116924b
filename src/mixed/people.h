/* Each participant's own block of the model, given the stimulus effects. */
#ifndef JUDGR_MIXED_PEOPLE_H
#define JUDGR_MIXED_PEOPLE_H

#include "mixed/model.h"

/* Fills each participant's `inverse` and returns the sum of their terms in
 * log|V|, or NaN if rounding has made a block indefinite. `scratch` is as
 * symmetric_invert() needs for most_cells + 1. */
double mixed_factor_people(const mixed_model *model, double *scratch);

/* out[n_cells + 1] += the first `columns` of person->inverse times x */
void mixed_add_inverse(const mixed_person *person, size_t columns,
                       const double *x, double *out);

/* The posterior of each participant alone, when each cell has a prior of its
 * own: prior_mean and prior_variance are [n_cells], and levels vary about zero.
 * Fills impression and its variance, both [n_cells], and level[n_people].
 * Returns 0 if a block is indefinite. */
int mixed_score_people(mixed_model *model, const double *prior_mean,
                       const double *prior_variance, double *impression,
                       double *variance, double *level);

#endif
