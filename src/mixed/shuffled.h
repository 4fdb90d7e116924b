/* What the evidence for each lag would be, on average, over all the orders into
 * which each run could be shuffled. Any other trial of the run is then as
 * likely to come k before a given one, so that average has a closed form.
 *
 * If the model is right it is zero but for chance. If people differ in ways
 * that the model lacks it is not, and passes for carry-over. The model must
 * have been evaluated by REML. */
#ifndef JUDGR_MIXED_SHUFFLED_H
#define JUDGR_MIXED_SHUFFLED_H

#include "mixed/model.h"

/* Takes the average from the weights' parts of the gradient. Returns 0 on
 * failure. */
int shuffled_slopes(mixed_model *model);

/* The same for the two parts of the weights' directions, rows[n_nodes, width].
 */
void shuffled_pushes(const mixed_model *model, size_t width, double *rows);
void shuffled_moves(const mixed_model *model, const double *means, size_t width,
                    double *rows);

#endif
