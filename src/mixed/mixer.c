#include "mixed/mixer.h"

#include <math.h>

#include "numeric/vector.h"

/* A correction of more than this is taken for a bad guess. */
static const double FURTHEST = 1;

step_mixer mixer_new(const judgr_host *host, size_t memory) {
  const step_mixer mixer = {.host = host,
                            .memory = memory,
                            .solver = symmetric_solver_new(host, MOST_MEMORY)};
  return mixer;
}

/* Many searches end after a round or two, so memory is taken as it is needed.
 */
static void make_room(step_mixer *mixer, const mixer_point *point, int learn) {
  const judgr_host *host = mixer->host;
  const size_t size = point->n + point->sites->n;
  if (mixer->last == NULL) {
    mixer->last = host_doubles(host, size);
    mixer->last_push = host_doubles(host, size);
    mixer->last_step = host_doubles(host, point->n);
    mixer->stepped = host_doubles(host, mixer->memory * point->n);
  }
  if (learn && mixer->moved[mixer->newest] == NULL) {
    mixer->moved[mixer->newest] = host_alloc(host, size, sizeof(float));
    mixer->pushed[mixer->newest] = host_alloc(host, size, sizeof(float));
  }
}

void mixer_forget(step_mixer *mixer) {
  mixer->n_changes = 0;
  mixer->has_last = 0;
}

static void remember(step_mixer *mixer, const mixer_point *point) {
  const site_values *sites = point->sites;
  const size_t n = point->n;
  const int learn = mixer->has_last && mixer->memory > 0;
  if (learn) {
    mixer->newest = mixer->n_changes < mixer->memory
                        ? mixer->n_changes++
                        : (mixer->newest + 1) % mixer->memory;
  }
  make_room(mixer, point, learn);
  for (size_t k = 0; k < n + sites->n; k++) {
    const double value = k < n ? point->x[k] : sites->now[k - n],
                 push = k < n ? point->slope[k] : sites->next[k - n] - value;
    if (learn) {
      mixer->moved[mixer->newest][k] = (float)(value - mixer->last[k]);
      mixer->pushed[mixer->newest][k] = (float)(push - mixer->last_push[k]);
    }
    mixer->last[k] = value;
    mixer->last_push[k] = push;
  }
  memcpy(mixer->last_step, point->step, n * sizeof(double));
  mixer->has_last = 1;
}

/* The shares of the changes that leave the least of the present step. Where the
 * steps lengthen as they go, that point lies behind, at a saddle or on a crest.
 * The search then goes as far the other way. */
static void find_shares(const step_mixer *mixer, const mixer_point *point,
                        double *shares) {
  const size_t n = point->n, depth = mixer->n_changes;
  double gram[MOST_MEMORY * MOST_MEMORY] = {0}, along[MOST_MEMORY] = {0},
                            length =
                                -vector_dot(n, point->slope, point->step) / 2;
  for (size_t a = 0; a < depth; a++) {
    double *stepped = mixer->stepped + a * n;
    for (size_t k = 0; k < n; k++) {
      stepped[k] = 0;
      for (size_t j = 0; j < n; j++)
        stepped[k] -= point->inverse[k * n + j] * mixer->pushed[a][j];
      for (size_t b = 0; b <= a; b++)
        gram[a * depth + b] -= stepped[k] * mixer->pushed[b][k] / 2;
      shares[a] -= stepped[k] * point->slope[k] / 2;
      along[a] -= (mixer->moved[a][k] + stepped[k]) * point->slope[k] / 2;
    }
  }
  for (size_t k = n; k < n + point->sites->n; k++) {
    const double weight = point->sites->weight[k - n];
    const double push = weight * mixer->last_push[k];
    length += push * mixer->last_push[k];
    for (size_t a = 0; weight > 0 && a < depth; a++) {
      along[a] += push * (mixer->moved[a][k] + mixer->pushed[a][k]);
      const double own = weight * mixer->pushed[a][k];
      shares[a] += own * mixer->last_push[k];
      for (size_t b = 0; b <= a; b++)
        gram[a * depth + b] += own * mixer->pushed[b][k];
    }
  }
  for (size_t a = 0; a < depth; a++) {
    gram[a * depth + a] *= 1 + 1e-4;
    for (size_t b = 0; b < a; b++)
      gram[b * depth + a] = gram[a * depth + b];
  }
  symmetric_solve(&mixer->solver, (int)depth, gram, shares);
  if (vector_dot(depth, shares, along) > length)
    vector_scale(depth, -1, shares);
}

static void step_from_last(const step_mixer *mixer, const mixer_point *point,
                           double pace, double site_pace) {
  const size_t n = point->n;
  for (size_t k = 0; k < n; k++)
    point->x[k] = mixer->last[k] + pace * mixer->last_step[k];
  for (size_t k = 0; k < point->sites->n; k++)
    point->sites->now[k] =
        mixer->last[n + k] + site_pace * mixer->last_push[n + k];
}

int mixer_advance(step_mixer *mixer, const mixer_point *point, double pace,
                  double site_pace) {
  const size_t n = point->n;
  double shares[MOST_MEMORY] = {0}, furthest = 0;
  remember(mixer, point);
  find_shares(mixer, point, shares);
  step_from_last(mixer, point, pace, site_pace);
  for (size_t k = 0; k < n; k++) {
    double correction = 0;
    for (size_t a = 0; a < mixer->n_changes; a++)
      correction +=
          shares[a] * (mixer->moved[a][k] + pace * mixer->stepped[a * n + k]);
    /* A parameter that is held at a bound stays there. */
    if (point->inverse[k * n + k] > 0) {
      point->x[k] -= correction;
      furthest = fmax(furthest, fabs(correction));
    }
  }
  if (!(furthest <= FURTHEST))
    return mixer_retreat(mixer, point, pace, site_pace);
  for (size_t a = 0; a < mixer->n_changes; a++) {
    const float *moved = mixer->moved[a] + n, *pushed = mixer->pushed[a] + n;
    for (size_t k = 0; k < point->sites->n; k++)
      point->sites->now[k] -= shares[a] * (moved[k] + site_pace * pushed[k]);
  }
  return mixer->n_changes > 0;
}

int mixer_retreat(step_mixer *mixer, const mixer_point *point, double pace,
                  double site_pace) {
  mixer->n_changes = 0;
  step_from_last(mixer, point, pace, site_pace);
  return 0;
}
