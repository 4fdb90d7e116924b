/* The peaks of one group's posterior, such as the orders of two camps.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_PEAKS_H
#define JUDGR_MALLOWS_PEAKS_H

#include "mallows/joint.h"

enum { MOST_PEAKS = 6 };

typedef struct {
  int size;
  int *order[MOST_PEAKS], *place[MOST_PEAKS]; /* [n] each */
  double hyper[MOST_PEAKS][N_HYPERS];
} peak_list;

/* Climbs from answers that lie far apart. Leaves the group at the last top. */
peak_list peaks_find(joint *j, int which);

#endif
