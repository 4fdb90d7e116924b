/* The state of a mixture of Mallows models, and its likelihood.
 *
 * One group does the work for all the camps, which so share its table of
 * abilities. mixture_enter() gives it a camp's order and members.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_MIXTURE_H
#define JUDGR_MALLOWS_MIXTURE_H

#include "mallows/sweep.h"

enum { MOST_CAMPS = 20 };

typedef struct {
  group_state state; /* its `hyper` is not used */
  double share;
  double *count;   /* [people] how many who gave each answer are in it */
  double *density; /* [people] each answer's likelihood, over its best */
} camp;

typedef struct {
  int n_camps, n_people;
  double *count;      /* [people] the data's, or those of a resample */
  group_model *model; /* a copy, whose counts are the entered camp's */
  group g;
  camp camps[MOST_CAMPS];
  double log_lik; /* with camps and thetas integrated out */

  /* The answers that few people gave, once for each, and those that many did.
   */
  int n_rare, *rare, n_common, *common;

  /* [3 cells], or NULL if those are many: a cell's likelihood times these is
   * that one swap nearer, as it is, and one swap further. */
  double *factor;
  int *cell_person; /* [cells] someone whose answer could be in each */

  double *total, *others, *fresh; /* [people] scratch */
  double *by_place;               /* [n] scratch */
  int *order;                     /* [n] scratch */

  /* The members of all the camps, with equal likelihoods merged. */
  size_t n_entries;
  int *entry_person, *entry_distance, *entry_of_cell; /* the last may be NULL */
  double *entry_count;
} mixture;

/* All that sets the likelihood. */
typedef struct {
  int *orders; /* [camps x n], by row */
  double share[MOST_CAMPS], hyper[N_HYPERS];
} mixture_point;

mixture mixture_new(judgr_host *host, const group_model *model, int n_camps);
mixture_point mixture_point_new(const mixture *m);

/* Notes where the mixture stands; or takes it there, and measures it. */
void mixture_note(const mixture *m, mixture_point *point);
void mixture_go(mixture *m, const mixture_point *point);

/* To be called when `count` has changed. */
void mixture_recount(mixture *m);

/* The sum over people of the logarithm of their answer's `total`. */
double mixture_log_total(const mixture *m);

group *mixture_enter(mixture *m, int k);

/* Brings the densities up to date, and returns the log likelihood. */
double mixture_measure(mixture *m);

/* Deals the people out by the densities: by chance or, with `expect`, in
 * fractions. Then sets the shares in the same way. */
void mixture_deal(mixture *m, int expect);

/* Updates the hyperparameters, given who is in which camp. */
void mixture_update_hyper(mixture *m, int tune);

#endif
