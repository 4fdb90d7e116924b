/* Moves of one camp's order, with people free to change camps. Given who is in
 * it, a camp's members would hold its order in place.
 *
 * The densities must be up to date, and stay so. With `climb`, a move is made
 * only if it gains. Each function says whether the order changed.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_MIXTURE_MOVES_H
#define JUDGR_MALLOWS_MIXTURE_MOVES_H

#include "mallows/mixture.h"

/* Up to this many items, these moves cost little enough to need no others. */
enum { SHORT_LIST = 12 };

/* Offers to swap each pair of neighbours. */
int mixture_swap_neighbours(mixture *m, int k, int climb);

/* Takes an item out, and draws where to put it back. */
int mixture_move_item(mixture *m, int k, int item, int climb);

#endif
