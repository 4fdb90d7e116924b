/* One Markov chain over the joint posterior.
 *
 * Ownership: the caller owns the draws; scratch comes from the host.
 * Failure: none. */
#ifndef JUDGR_MALLOWS_CHAIN_H
#define JUDGR_MALLOWS_CHAIN_H

#include "mallows/joint.h"

typedef struct {
  int warmup, draws, thin; /* sweeps before, draws kept, sweeps per draw */
  const int *held[2];      /* [n] or NULL: an order to hold each group at */
} chain_settings;

typedef struct {
  int *place[2];      /* [draws x n] by column, from 1, for each group */
  double *hyper[2];   /* [draws x 2]: the mean theta and the Gamma's shape */
  double *theta_star; /* [draws] */
} chain_draws;

void chain_run(judgr_host *host, const joint_model *model,
               const chain_settings *settings, const chain_draws *out);

#endif
