/* An estimate of the Fisher information that needs solves and no traces: the
 * average information of Gilmour, Thompson and Cullis (1995). It is the product
 * of two parameters' directions, less what the unknowns can absorb of them. */
#ifndef JUDGR_MIXED_INFORMATION_H
#define JUDGR_MIXED_INFORMATION_H

#include "mixed/directions.h"

typedef struct {
  mixed_directions directions;
  room rooms[1];
} information_work;

/* Writes out[n_free, n_free] for an evaluated model, with its priors' part.
 * `work` starts zeroed. Loose nodes absorb for at most `steps` steps. */
void information_find(information_work *work, mixed_model *model,
                      direction_use use, int steps, double *out);

#endif
