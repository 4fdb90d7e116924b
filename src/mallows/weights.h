/* The weight of each answer in a group's margin: the sum of the thetas of the
 * people who gave it. None of this applies to a shared theta.
 *
 * Ownership: the group's. Failure: none. */
#ifndef JUDGR_MALLOWS_WEIGHTS_H
#define JUDGR_MALLOWS_WEIGHTS_H

#include "mallows/group.h"

/* Fills the margin from a draw of every theta, given the order. */
void weights_draw(group *g);

/* Fills the margin from the thetas' means, given the order. Returns how firmly
 * drawn thetas would hold a typical pair the way round that it stands, in log
 * odds: the sum of their variances over the people who ordered that pair. */
double weights_expect(group *g);

#endif
