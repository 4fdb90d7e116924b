/* How far each free parameter moves each equation of an evaluated model. With
 * A the equations' multipliers and L their precisions, a direction d moves the
 * posterior means by the covariance times A' L d, and what it cannot move is
 * the information about its parameter. All memory is the host's. */
#ifndef JUDGR_MIXED_DIRECTIONS_H
#define JUDGR_MIXED_DIRECTIONS_H

#include "mixed/model.h"

typedef enum {
  FOR_MEANS,       /* exactly how the means move */
  FOR_INFORMATION, /* see information.h */
  FOR_TEST         /* the same, with each lag centred as in shuffled.h */
} direction_use;

typedef struct {
  size_t width;   /* the lanes, padded to a multiple of LANES */
  double *rows;   /* [n_nodes, width] */
  double *pushes; /* [n_nodes, width], FOR_MEANS: to add to A' L d */
  double *rest;   /* [n_free, width] information that no node can absorb */
  room rooms[5];
} mixed_directions;

/* `d` starts zeroed, and can be used again. */
void directions_find(mixed_directions *d, const mixed_model *model,
                     direction_use use);

#endif
