/* The summits of a mixture's likelihood. With many people, the valleys between
 * them are too deep for a chain that moves one item at a time. So a search
 * finds them first, and the chain jumps between them.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_SUMMITS_H
#define JUDGR_MALLOWS_SUMMITS_H

#include "mallows/mixture.h"

typedef struct {
  int size;
  const mixture_point *summit; /* [size], no two with the same orders */
} summit_list;

/* Climbs from fresh starts: for all the camps or, given the `best` summit so
 * far, for one or two of its camps. Returns the log likelihood. */
double summit_climb(mixture *m, const mixture_point *best);

/* If the camps have the orders of one summit, proposes those of another.
 * `back` and `trial` are scratch. The densities are up to date before and
 * after. */
void summit_jump(mixture *m, const summit_list *list, mixture_point *back,
                 mixture_point *trial);

/* Goes to the highest summit, unless the mixture already stands higher. */
void summit_highest(mixture *m, const summit_list *list, mixture_point *back);

#endif
