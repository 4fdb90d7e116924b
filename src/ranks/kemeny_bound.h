/* A lower bound on the loss of every order that starts in a given way, for up
 * to KEMENY_PROOF_ITEMS items. Sets of items are bit masks.
 *
 * Every order overrules one of the three majorities in a cycle a > b > c > a.
 * So cycles that share out the majorities' votes among them are a loss that no
 * order escapes. The bound rises above that when an order overrules votes that
 * no cycle holds, or a second majority of one cycle.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_KEMENY_BOUND_H
#define JUDGR_KEMENY_BOUND_H

#include <stdint.h>

#include "host.h"

/* A cycle as one of its items sees it. */
typedef struct {
  int item;
  uint64_t winner; /* the item that beats it */
  uint64_t others; /* that one and the third */
  double votes;
} kemeny_cycle;

/* The two tables have a row for each value of each byte of a set, in which each
 * item has its sum over that part of the set. */
typedef struct {
  int n;
  int bytes;     /* in a set */
  double *lead;  /* [256 bytes x 8 bytes] of the margins */
  double *loss;  /* the same, of the votes against that no cycle holds */
  double *floor; /* [n] the lead over all the others, but at least 0 */
  int *start;    /* [n + 1] each item's range in the next */
  kemeny_cycle *cycles;
  double gap; /* how far the loss of a known order lies above the bound */
} kemeny_bound;

kemeny_bound kemeny_bound_new(const judgr_host *host, const double *margin,
                              int n, const int *order);

static inline uint64_t kemeny_bit(int item) {
  return (uint64_t)1 << item;
}

/* How much the bound rises if, of the items `left`, a is placed next. */
double kemeny_step(const kemeny_bound *bound, uint64_t left, int a);

/* Writes to next [n] the items of `left` that could come next, and returns
 * their number. An item cannot if it would gain more than `slack` by moving to
 * either end of the order, or would plainly raise the bound by more than
 * `room`. */
int kemeny_candidates(const kemeny_bound *bound, uint64_t left, double room,
                      double slack, int *next);

#endif
