/* A mixed model, built once: a network, its solver, a family, and sites. It has
 * one objective, the marginal deviance.
 *
 * A site is a factor that is not normal or not linear. The network holds it as
 * a normal one, which is matched to it given what the rest of the posterior
 * says (expectation propagation; Minka, 2001). Once the sites no longer move,
 * the objective's gradient is the normal model's with the sites held, so that
 * search.h can move sites and parameters together. All memory is the host's. */
#ifndef JUDGR_MIXED_MODEL_H
#define JUDGR_MIXED_MODEL_H

#include "mixed/balance.h"

enum { RATINGS, PRODUCTS, NOISE, STRENGTH, BRIDGES, N_SITE_KINDS };

/* What sites are matched to, as it is `now` and as the posterior has it `next`.
 * A change times itself and its `weight` is about what it does to the deviance.
 */
typedef struct {
  size_t n;
  double *now, *next, *weight;
} site_values;

/* Parameters `first` onward, times the columns of x[rows, n]. */
typedef struct {
  size_t first, n;
  const double *x;
} linear_part;

/* How people differ in noise, or in the strength of the pull. */
typedef struct {
  int on;
  int held;         /* is the prior known? Then nobody bears on anyone else. */
  double prior;     /* noise's degrees of freedom, or strength's variance */
  double gain;      /* in deviance, over people who do not differ */
  double *evidence; /* [n_people] the degrees of freedom, or the information */
} people_factor;

typedef struct {
  judgr_host *host;
  mixed_network network;
  int restricted;  /* are the fixed effects integrated out, as in REML? */
  double accuracy; /* of the means, in deviance */

  rating_family family;
  const double *rating; /* [n_trials] NaN if the family has nothing to say */
  const double *base_cuts;
  linear_part cuts;    /* what is added to those */
  double barrier;      /* ratings' worth of prior that keeps the cuts apart */
  linear_part spreads; /* the log of each trial's spread */
  people_factor noise, strength;
  mixed_balance balance;

  /* Derivatives are by the free parameters, each in its lane. */
  size_t n_free;
  const int *free;     /* [n_free] */
  int *lane;           /* [n_parameters], or NO_INDEX */
  const double *prior; /* [n_parameters] the precision of a normal around 0 */

  mixed_solver solver;
  site_values all_sites, sites[N_SITE_KINDS];

  /* The last evaluation. The objective is the deviance plus the priors'. */
  double deviance, objective;
  double *mean;     /* [n_nodes] */
  double *residual; /* [n_nodes] of each equation */
  double *score;    /* [n_nodes] the residual times the precision */
  double *by_owner; /* [n_people + 1, n_free] by row: parts of the gradient */
  double *gradient; /* [n_free] */
  double *by_strength; /* [n_people] */
  double *cut_values;
} mixed_model;

/* Completes a model that has its description, down to `prior`. Returns 0 if
 * the nodes' places do not suit their equations. */
int model_build(mixed_model *model);

/* Gives a kind of site its first values: `given`, if that has their length. */
void model_start(mixed_model *model, int kind, const double *given, size_t n);

/* The first puts the parameters and sites, as they are now, into the equations.
 * The second also evaluates the model there. Each returns 0 on failure. */
int model_hold(mixed_model *model);
int model_evaluate(mixed_model *model);

/* Sums `by_owner` into the gradient. */
void model_total(const mixed_model *model);

/* The slope of the log of node i's own variance by spread k. */
static inline double model_spread_column(const mixed_model *model, size_t i,
                                         size_t k) {
  const int row = model->network.spread_row[i];
  return row == NO_INDEX
             ? 0
             : model->spreads.x[k * model->network.pull.n_trials + (size_t)row];
}

/* Adds to the gradient by a parameter, if it is free. */
static inline void model_slope(const mixed_model *model, size_t owner,
                               int parameter, double slope) {
  if (model->lane[parameter] != NO_INDEX)
    model->by_owner[owner * model->n_free + (size_t)model->lane[parameter]] +=
        slope;
}

#endif
