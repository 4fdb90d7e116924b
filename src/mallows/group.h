/* One group of people, the order that their answers scatter around, and the
 * hyperparameters of their abilities.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_GROUP_H
#define JUDGR_MALLOWS_GROUP_H

#include "mallows/ability.h"
#include "mallows/hyper.h"
#include "mallows/pairs.h"

/* The logs of the mean theta and of the Gamma's shape. If theta is shared, the
 * first is that theta. */
enum { HYPER_MEAN, HYPER_SHAPE, N_HYPERS };

typedef struct {
  responses data;
  const int *pattern; /* [people] as for ability_table_new() */
  ability_nodes nodes;
  int shared;
  hyperprior prior[N_HYPERS];
  /* If above 0, the Gamma's rate. Individual thetas then have the shape
   * mean * rate; a shared theta has a Gamma prior of the fixed shape. */
  double rate;
} group_model;

/* Everything that a rejected proposal must put back. */
typedef struct {
  int *order, *place; /* [n] and its inverse */
  int *distance;      /* [people] from `order`, if thetas are individual */
  double total;       /* of all distances, if theta is shared */
  double hyper[N_HYPERS];
} group_state;

typedef struct {
  judgr_host *host;
  const group_model *model;
  int n;
  double people; /* with their counts */
  group_state now, saved;
  double width[N_HYPERS]; /* of the slice sampler */
  double *margin;         /* [n x n] in thetas; if shared, in people */
  pair_lists lists;
  int *scratch; /* [n] */

  double *power; /* shared: [n + 1] as for mallows_log_factors() */
  double log_z;

  pair_matrix pairs; /* individual */
  ability_table table;
  double *weight; /* [people] */
  int n_tallied;  /* cells in the tally, or 0 if there is none */
  int *tallied;   /* [cells] a person from each occupied cell */
  double *tally;  /* [cells] how many people are in it */
} group;

/* Starts at the items' own order, and the centres of the hyperpriors. */
group group_new(judgr_host *host, const group_model *model);

/* To be called when the counts of the model's data have changed. */
void group_recount(group *g);

double group_shape(const group_model *model, const double *hyper);
double group_log_prior(const group_model *model, const double *hyper);

/* From the mean and shape, as a chain records them, to hyper [N_HYPERS]. */
void group_read_hyper(const group_model *model, const double *drawn,
                      double *hyper);

void group_set_hyper(group *g, const double *hyper);
void group_set_order(group *g, const int *order);

/* Exchanges the items at places k and k + 1. */
void group_swap(group *g, int k);

void group_save(group *g);
void group_restore(group *g);

/* With individual thetas integrated out. */
double group_log_lik(group *g);

/* The same for one person who gave an answer. */
double group_own_log_lik(group *g, int person);

/* Speeds up group_log_lik() for a large crowd, until the order next changes. */
void group_tally(group *g);

#endif
