/* Metropolis-Hastings moves of a whole order, which cross the valleys that
 * moving one item at a time cannot.
 *
 * Ownership: the caller's; `order` [n] is scratch. Failure: none. */
#ifndef JUDGR_MALLOWS_JUMP_H
#define JUDGR_MALLOWS_JUMP_H

#include "mallows/peaks.h"

/* Proposes the state that stands to one peak as the present state stands to
 * another. With `together`, the other group's items are exchanged likewise. */
void jump_between_peaks(joint *j, int which, const peak_list *peaks,
                        int together, int *order);

/* Proposes an order drawn around one person's answer. With one witness and no
 * prior group, that is an exact draw. */
void jump_to_person(joint *j, int which, int *order);

#endif
