/* The marginal likelihood, with the mean and the error variance at their best
 * values. Participants are independent given the stimulus effects, so it takes
 * one inverse for each participant and one Schur complement over the stimuli.
 * All memory is the host's. */
#ifndef JUDGR_MIXED_LIKELIHOOD_H
#define JUDGR_MIXED_LIKELIHOOD_H

#include "mixed/model.h"

/* What the random effects make of some vector z over the slots. */
typedef struct {
  double *effects;  /* [n_effects] D X' V^-1 z */
  double *stimulus; /* [n_stimuli] the part of u that everyone shares */
  double *residual; /* [n_slots] V^-1 z */
} mixed_solution;

typedef struct {
  mixed_model *model;
  double *stimulus_covariance; /* [n_stimuli, n_stimuli] given the mean */
  mixed_solution data;         /* of y - mean * c: the posterior means */
  mixed_solution unit;         /* of c */
  double mean, mean_precision; /* the precision is c' V^-1 c */
  double error_variance, deviance;
  double *scratch, *cross, *pull, *own; /* for the functions below */
} mixed_likelihood;

mixed_likelihood mixed_likelihood_new(mixed_model *model);
mixed_solution mixed_solution_new(const mixed_model *model);

/* Evaluates everything above at the model's parameters. Returns the deviance
 * (minus twice the log-likelihood), or infinity where it cannot be had. */
double mixed_evaluate(mixed_likelihood *fit);

/* Solves for z[n_slots], which is zero wherever there is no rating, at the
 * parameters last evaluated. */
void mixed_solve(const mixed_likelihood *fit, const double *z,
                 mixed_solution out);

#endif
