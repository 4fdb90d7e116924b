/* Anderson mixing: takes the combination of the last few points whose steps
 * most nearly cancel, and steps on from there. It learns what the curvature
 * gets wrong, and how sites and parameters follow each other. All memory is the
 * host's. */
#ifndef JUDGR_MIXED_MIXER_H
#define JUDGR_MIXED_MIXER_H

#include "mixed/model.h"
#include "numeric/symmetric.h"

typedef struct {
  size_t n;
  double *x;
  const double *slope, *step; /* step = -inverse slope */
  const double *inverse;      /* [n, n] */
  const site_values *sites;
} mixer_point;

enum { MOST_MEMORY = 8 };

typedef struct {
  const judgr_host *host;
  size_t memory, n_changes, newest;
  int has_last;

  /* Over the parameters and then the sites. A parameter's push is its slope,
   * and a site's is its step. Changes need no more than single precision. */
  double *last, *last_push, *last_step;
  float *moved[MOST_MEMORY], *pushed[MOST_MEMORY];
  double *stepped; /* [memory, n] the change in the parameters' step */
  symmetric_solver solver;
} step_mixer;

step_mixer mixer_new(const judgr_host *host, size_t memory);

/* Each moves the parameters and the sites by their pace, and returns whether
 * the step was corrected. The first goes on from the point as it is. The second
 * takes a plain step from the point that the first last left. */
int mixer_advance(step_mixer *mixer, const mixer_point *point, double pace,
                  double site_pace);
int mixer_retreat(step_mixer *mixer, const mixer_point *point, double pace,
                  double site_pace);

void mixer_forget(step_mixer *mixer);

#endif
