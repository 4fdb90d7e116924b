/* Ratings in the order they were given, one participant after another. The
 * arrays belong to the caller. A cell is one participant's one stimulus. */
#ifndef JUDGR_SERIES_H
#define JUDGR_SERIES_H

#include <stddef.h>

typedef struct {
  size_t n_trials, n_cells;
  const int *cell;      /* [n_trials] from 0 */
  const int *depth;     /* [n_trials] earlier trials in the same run */
  const int *rated;     /* [n_trials] 1, or 0 if the rating is missing */
  const double *rating; /* [n_trials] a missing one stands at its baseline */
} rating_series;

#endif
