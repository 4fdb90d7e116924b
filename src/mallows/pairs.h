/* A group's answers, laid out for sums over people and pairs of items.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_PAIRS_H
#define JUDGR_MALLOWS_PAIRS_H

#include "mallows/votes.h"
#include "ranks/responses.h"

/* For each item, the others that anybody placed along with it. */
typedef struct {
  int *start; /* [n_items + 1], or NULL if most pairs were compared */
  int *item;
} pair_lists;

typedef struct {
  size_t stride;    /* the number of people, rounded up to whole vectors */
  float *level;     /* [n_items x stride], by row; NaN where unknown */
  vote_codes votes; /* made when first needed */
  int sparse; /* is it quicker to visit only the pairs that people placed? */
} pair_matrix;

pair_lists pair_lists_new(judgr_host *host, const responses *data);
pair_matrix pair_matrix_new(judgr_host *host, const responses *data);

/* Updates distance [stride] for item a, which stood just before b, now
 * standing just after it. */
void pairs_swap(const pair_matrix *pairs, int a, int b, int *distance);

/* As responses_margin(), by the quickest route. With `lists`, only the listed
 * elements of `margin` are written. */
void pairs_margin(judgr_host *host, const responses *data, pair_matrix *pairs,
                  const pair_lists *lists, const double *weight,
                  double *margin);

#endif
