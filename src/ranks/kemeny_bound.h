/* A lower bound on the loss of every order that starts in a given way, for up
 * to KEMENY_PROOF_ITEMS items. Sets of items are bit masks.
 *
 * Every order overrules one of the three majorities in a cycle a > b > c > a.
 * So cycles that share out the majorities' votes among them bound the loss
 * within any set of items that are still to be placed.
 *
 * Ownership: every array is the host's, but for `margin`. Failure: none. */
#ifndef JUDGR_KEMENY_BOUND_H
#define JUDGR_KEMENY_BOUND_H

#include <stdint.h>

#include "host.h"

typedef struct {
  uint64_t items;
  double votes;
} kemeny_cycle;

typedef struct {
  int n;
  int bytes;            /* in a set */
  double *lead, *loss;  /* [bytes x 256 x n] each item's, over part of a set */
  double *total;        /* [n] each item's lead over all the others */
  int *start;           /* [n + 1] each item's range in the next */
  kemeny_cycle *cycles; /* each cycle, once for each of its items */
  double gap; /* the loss of a known order, less the bound for all orders */
} kemeny_bound;

kemeny_bound kemeny_bound_new(const judgr_host *host, const double *margin,
                              int n, const int *order);

static inline uint64_t kemeny_bit(int item) {
  return (uint64_t)1 << item;
}

/* Item a's sum over `set` in the table `lead` or `loss`. */
static inline double kemeny_sum(const kemeny_bound *bound, const double *table,
                                uint64_t set, int a) {
  double sum = 0;
  for (size_t byte = 0; byte < (size_t)bound->bytes; byte++, set >>= 8)
    sum += table[(byte * 256 + (set & 255)) * bound->n + a];
  return sum;
}

/* How much the bound rises if, of the items `left`, a is placed next. */
static inline double kemeny_step(const kemeny_bound *bound, uint64_t left,
                                 int a) {
  double step = kemeny_sum(bound, bound->loss, left, a);
  for (int k = bound->start[a]; k < bound->start[a + 1]; k++)
    step -= bound->cycles[k].votes * !(bound->cycles[k].items & ~left);
  return step;
}

#endif
