/* The mixed model as a linear model in its random effects:
 *
 *   y = mean * c + X v + error,
 *
 * where y is each rating less its weighted lagged ratings, and v holds, for
 * each participant, a value u for each of their cells and then their level.
 * A row of X has the impression weights in the columns of the trial's recent
 * cells, and c (one less the rating weights in reach) in the level's. Variances
 * are relative to the error's, so that Var(y) is sigma^2 V, V = I + X D X'.
 *
 * Trials lie on a timeline of slots with max_h empty slots before each run,
 * which makes every lag a plain shift. All memory is the host's. */
#ifndef JUDGR_MIXED_MODEL_H
#define JUDGR_MIXED_MODEL_H

#include "host.h"
#include "series.h"

/* Parameters are numbered: these variances, then w[1..h], then g[1..h]. */
enum { STIMULUS, TASTE, LEVEL, N_VARIANCES };

typedef struct {
  rating_series series;
  size_t n_people, n_stimuli;
  const int *cell_person;       /* [n_cells] from 0, ascending over trials */
  const int *cell_stimulus;     /* [n_cells] from 0 */
  const double *susceptibility; /* [n_people] multiplies w and g */
} mixed_data;

typedef struct {
  size_t first_slot, n_slots;
  size_t first_effect, n_cells; /* the level follows the cells */
  const int *stimulus;          /* [n_cells] */
  double susceptibility;
  double *inverse; /* [n_cells + 1, n_cells + 1] of X'X + 1 / own_variance */
} mixed_person;

typedef struct {
  judgr_host *host;
  size_t n_people, n_stimuli, n_slots, n_effects, most_cells;
  int max_h, h;
  double n_rated;
  mixed_person *people;

  size_t *effect;  /* [n_slots] an empty slot has n_effects, which stays 0 */
  double *present; /* [n_slots] 1 for a trial */
  double *rated;   /* [n_slots] 1 for a trial with a rating */
  double *rating;  /* [n_slots] */

  double variance[N_VARIANCES];
  double *w, *g;        /* [max_h + 1] by lag, with w[0] = 1 and g[0] = 0 */
  double *own_variance; /* [n_effects] given the stimulus effects */
  double *y, *c;        /* [n_slots] */

  double *taps;     /* [max_h + 1] scratch */
  double *timeline; /* [n_slots] scratch */
} mixed_model;

/* Starts with h = 0 and all variances 1. */
mixed_model mixed_model_new(judgr_host *host, mixed_data data, int max_h);

/* Zeroed arrays: over slots, with margins of max_h; and over effects. */
double *mixed_new_timeline(const mixed_model *model);
double *mixed_new_effects(const mixed_model *model);

static inline int mixed_n_parameters(const mixed_model *model) {
  return N_VARIANCES + 2 * model->h;
}

/* Where parameter i is kept. */
double *mixed_parameter(mixed_model *model, int i);

/* Brings own_variance, y and c up to date with the parameters. */
void mixed_refresh(mixed_model *model);

/* Sets model->taps to one participant's impression weights by lag. */
void mixed_set_taps(const mixed_model *model, const mixed_person *person);

/* Sets model->taps to minus one participant's rating weights, after a 1. */
void mixed_set_rating_taps(const mixed_model *model,
                           const mixed_person *person);

/* out[n_slots] += scale * X effects */
void mixed_add_fitted(const mixed_model *model, double scale,
                      const double *effects, double *out);

/* effects = X' z, for z that is zero wherever there is no rating. */
void mixed_cross(const mixed_model *model, const double *z, double *effects);

#endif
