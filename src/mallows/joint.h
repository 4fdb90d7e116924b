/* The joint posterior of the witnesses' order, the prior group's order, and
 * every hyperparameter, with individual thetas integrated out.
 *
 * Ownership: every array is the host's. Failure: none. */
#ifndef JUDGR_MALLOWS_JOINT_H
#define JUDGR_MALLOWS_JOINT_H

#include "mallows/sweep.h"

enum { WITNESSES, PRIOR_GROUP };

typedef struct {
  int n_groups; /* 2 with a prior group */
  group_model group[2];
  /* Of log(theta_star) less the log of the prior group's mean theta. */
  hyperprior link;
  double theta_star; /* its value, if that prior has no spread */
} joint_model;

typedef struct {
  judgr_host *host;
  const joint_model *model;
  int n;
  group group[2];
  double theta_star, width;
  int *values, *tree; /* [n], [n + 1] scratch */
} joint;

joint joint_new(judgr_host *host, const joint_model *model);

anchor joint_anchor(const joint *j, int which);

/* Up to a constant. */
double joint_log_density(joint *j);

/* Updates one group's hyperparameters. With `alone`, theta_star has no say. */
void joint_update_hyper(joint *j, int which, int alone, int tune);

/* The same by a few proposals from `guess`. That is cheaper and mixes better,
 * if the hyperparameters depend little on the order. */
void joint_guess_hyper(joint *j, int which, const hyper_guess *guess);

void joint_update_theta_star(joint *j, int tune);

#endif
