/* The pull of earlier trials, as fitting, forecasting and simulating all take
 * it. With u a trial's impression and b its baseline, the pull on a trial is
 * its strength times a sum over its sources of
 *
 *   unit * (w * u + g * (score - b)).
 *
 * The score is the rating that was given, placed on the latent scale. All
 * arrays belong to the caller. */
#ifndef JUDGR_MIXED_PULL_H
#define JUDGR_MIXED_PULL_H

#include "family/family.h"
#include "host.h"

typedef struct {
  size_t n_trials, h, n_moderators;
  const int *depth; /* [n_trials] earlier ones in its run */

  /* Lag 1 counts once more for each moderator: times its value on the trial,
   * and with weights of its own, which follow the h others. */
  const double *moderator;              /* [n_trials, n_moderators] by column */
  const int *w_parameter, *g_parameter; /* [h + n_moderators] */
} pull_model;

typedef struct {
  size_t back;
  int w, g; /* parameters */
  double unit;
} pull_source;

static inline size_t pull_lags(const pull_model *pull, size_t t) {
  const size_t depth = (size_t)pull->depth[t];
  return depth < pull->h ? depth : pull->h;
}

static inline size_t pull_count(const pull_model *pull, size_t t) {
  const size_t lags = pull_lags(pull, t);
  return lags > 0 ? lags + pull->n_moderators : 0;
}

/* Source k of trial t, for k below pull_count(). */
static inline pull_source pull_from(const pull_model *pull, size_t t,
                                    size_t k) {
  const size_t lags = pull_lags(pull, t),
               place = k < lags ? k : pull->h + k - lags;
  const pull_source source = {
      k < lags ? k + 1 : 1, pull->w_parameter[place], pull->g_parameter[place],
      k < lags ? 1 : pull->moderator[(k - lags) * pull->n_trials + t]};
  return source;
}

/* Scores by straight lines between n > 1 points, and beyond the last. */
typedef struct {
  size_t n;
  const double *rating, *score;
} score_table;

double score_of(const score_table *table, double rating);

/* A series of trials at known weights. */
typedef struct {
  pull_model pull;
  const double *parameters;
  rating_family family;
  score_table scores;
  const double *impression, *baseline, *strength; /* [n_trials] */
} pull_series;

/* Fills rating[n_trials], given the error of each. */
void pull_ratings(judgr_host *host, const pull_series *series,
                  const double *error, double *rating);

#endif
