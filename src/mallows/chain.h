/* One Markov chain over the joint posterior.
 *
 * Ownership: the caller owns the draws; scratch comes from the host.
 * Failure: none. */
#ifndef JUDGR_MALLOWS_CHAIN_H
#define JUDGR_MALLOWS_CHAIN_H

#include "mallows/joint.h"

/* Told now and then what share of a chain's work has just been done. */
typedef struct {
  void (*report)(void *context, double share); /* or NULL */
  void *context;
} chain_progress;

typedef struct {
  int warmup, draws, thin; /* sweeps before, draws kept, sweeps per draw */
  int resample; /* are the people drawn afresh before each draw's sweeps? */
  const int *held[2]; /* [n] or NULL: an order to hold each group at */
  /* Where an earlier chain ended, or NULL to start at random. */
  const int *start[2];       /* [n] each group's order */
  const double *start_hyper; /* [2 N_HYPERS + 1] as drawn, then theta_star */
  chain_progress progress;
} chain_settings;

static inline int chain_resamples(const chain_settings *settings, size_t done) {
  const size_t warmup = settings->warmup;
  return settings->resample && done >= warmup &&
         (done - warmup) % (size_t)settings->thin == 0;
}

/* Reports sweep `done` of `sweeps`, in fifty steps. */
static inline void chain_report(const chain_progress *progress, size_t done,
                                size_t sweeps) {
  const size_t step = sweeps / 50 + 1;
  if (progress->report && (done + 1) % step == 0)
    progress->report(progress->context, (double)step / (double)sweeps);
}

typedef struct {
  int *place[2];      /* [draws x n] by column, from 1, for each group */
  double *hyper[2];   /* [draws x 2]: the mean theta and the Gamma's shape */
  double *theta_star; /* [draws] */
} chain_draws;

void chain_run(judgr_host *host, const joint_model *model,
               const chain_settings *settings, const chain_draws *out);

#endif
