/* Predicts each rating from the ones before it, by a Kalman filter. The state
 * is the person's drift, the offset of the run, and the last few scores less
 * their baseline, which a missing rating leaves in doubt. A rating moves the
 * state as far as its family says. */
#ifndef JUDGR_MIXED_FORECAST_H
#define JUDGR_MIXED_FORECAST_H

#include "mixed/pull.h"

/* The series' baseline lacks drift and runs. Arrays belong to the caller. */
typedef struct {
  pull_series series;
  double drift_variance, drift_carry;

  /* Over trials, in order of person and time. */
  const int *person;
  const double *rating; /* NaN if missing */
  const double *error_variance;
  const double *run_offset, *run_variance; /* as known at the run's start */
} forecast_model;

/* Over trials. The latent value is predicted to be the baseline, the
 * impression, the `shift` of drift and run, and the `pull`. */
typedef struct {
  double *shift, *pull, *variance;
} forecast;

void mixed_forecast(judgr_host *host, const forecast_model *model,
                    const forecast *out);

#endif
