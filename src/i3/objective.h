/* The I3 objective as a function of the impressions alone:
 *
 *   sum of squared errors + ridge * sum (impression - baseline)^2,
 *
 * with the coefficients at their least-squares values for those impressions.
 * One evaluation takes O(trials * h). All memory is the host's. */
#ifndef JUDGR_I3_OBJECTIVE_H
#define JUDGR_I3_OBJECTIVE_H

#include "host.h"
#include "numeric/symmetric.h"
#include "series.h"

typedef struct {
  rating_series series;
  const double *baseline; /* [n_cells] */
  const int *count;       /* [n_cells] ratings; with none, a cell stays put */
} i3_data;

/* Arrays over trials have max_h zeros before and after them. */
typedef struct {
  i3_data data;
  int h;
  double ridge;
  int hold_coefficients; /* 1: evaluate at `coefficients` as they stand */
  double *coefficients;  /* [2h + 1] intercept, impression lags, rating lags */

  double *target; /* [n_trials] 1 where a trial is rated and has h before it */
  double n_targets;
  size_t n_spans;
  size_t *span; /* [2, n_spans] first and last trial of unbroken targets */

  double *rating, *impression, *residual; /* [n_trials] */
  double *block;                          /* scratch for one block of trials */
  double *rating_rating, *rating_impression,
      *impression_impression;          /* [h + 1, h + 1] lagged products */
  double *rating_sum, *impression_sum; /* [h + 1] */
  double *normal;                      /* [2h, 2h] */
  double *taps;                        /* [h + 1] */
  symmetric_solver solver;
} i3_objective;

i3_objective i3_objective_new(const judgr_host *host, i3_data data, int max_h);

/* Chooses the number of lags, at most max_h, and with it the targets. */
void i3_objective_set_lags(i3_objective *f, int h);

/* Returns half the objective and fills its gradient[n_cells]. */
double i3_objective_evaluate(i3_objective *f, const double *impressions,
                             double *gradient);

/* Fills scale[n_cells] with the inverse of each cell's own curvature at the
 * present coefficients, or zero for a cell that stays put. */
void i3_objective_scale(i3_objective *f, double *scale);

#endif
