#include "mallows/joint.h"

#include <math.h>
#include <string.h>

#include "mallows/distribution.h"
#include "ranks/kendall.h"

joint joint_new(judgr_host *host, const joint_model *model) {
  const int n = model->group[WITNESSES].data.n_items;
  joint j = {.host = host, .model = model, .n = n, .width = 2};
  for (int which = 0; which < model->n_groups; which++)
    j.group[which] = group_new(host, model->group + which);
  j.theta_star = model->link.spread == 0
                     ? model->theta_star
                     : exp(model->link.centre +
                           j.group[PRIOR_GROUP].now.hyper[HYPER_MEAN]);
  j.values = host_ints(host, n);
  j.tree = host_ints(host, (size_t)n + 1);
  return j;
}

anchor joint_anchor(const joint *j, int which) {
  const anchor pull = {j->model->n_groups > 1 ? j->group[1 - which].now.place
                                              : NULL,
                       j->theta_star};
  return pull;
}

static double distance_between(joint *j) {
  for (int k = 0; k < j->n; k++)
    j->values[k] =
        j->group[PRIOR_GROUP].now.place[j->group[WITNESSES].now.order[k]];
  return kendall_inversions(j->values, j->n, j->tree);
}

static double link_log_prior(const joint *j, double log_star, double log_mean) {
  return hyperprior_log_density(&j->model->link, log_star - log_mean);
}

double joint_log_density(joint *j) {
  double total = 0;
  for (int which = 0; which < j->model->n_groups; which++) {
    group *g = j->group + which;
    total += group_log_lik(g) + group_log_prior(g->model, g->now.hyper);
  }
  if (j->model->n_groups == 1)
    return total;
  return total - j->theta_star * distance_between(j) +
         link_log_prior(j, log(j->theta_star),
                        j->group[PRIOR_GROUP].now.hyper[HYPER_MEAN]);
}

typedef struct {
  joint *j;
  group *g;
  int index;  /* of the hyperparameter that varies */
  int linked; /* is theta_star's prior centred on this group's mean? */
} hyper_target;

static double hyper_log_prior(const hyper_target *target, const double *hyper) {
  const double own = group_log_prior(target->g->model, hyper);
  return target->linked
             ? own + link_log_prior(target->j, log(target->j->theta_star),
                                    hyper[HYPER_MEAN])
             : own;
}

static double hyper_density(double x, void *context) {
  const hyper_target *target = context;
  double hyper[N_HYPERS];
  memcpy(hyper, target->g->now.hyper, sizeof hyper);
  hyper[target->index] = x;
  const double prior = hyper_log_prior(target, hyper);
  if (!isfinite(prior))
    return -INFINITY;
  group_set_hyper(target->g, hyper);
  return prior + group_log_lik(target->g);
}

void joint_update_hyper(joint *j, int which, int alone, int tune) {
  group *g = j->group + which;
  hyper_target target = {j, g, 0, which == PRIOR_GROUP && !alone};
  for (; target.index < N_HYPERS; target.index++) {
    if (g->model->prior[target.index].spread == 0)
      continue;
    group_tally(g);
    const double current =
        hyper_log_prior(&target, g->now.hyper) + group_log_lik(g);
    slice_update(j->host, hyper_density, &target, g->now.hyper[target.index],
                 current, g->width + target.index, tune);
  }
}

void joint_guess_hyper(joint *j, int which, const hyper_guess *guess) {
  enum { PROPOSALS = 3 };
  group *g = j->group + which;
  const hyper_target target = {j, g, 0, which == PRIOR_GROUP};
  double kept[N_HYPERS], hyper[N_HYPERS];
  memcpy(kept, g->now.hyper, sizeof kept);
  group_tally(g);
  double current = hyper_log_prior(&target, kept) + group_log_lik(g);
  for (int k = 0; k < PROPOSALS; k++) {
    memcpy(hyper, kept, sizeof hyper);
    const double back = guess_draw(j->host, guess, hyper);
    const double prior = hyper_log_prior(&target, hyper);
    if (!isfinite(prior))
      continue;
    group_set_hyper(g, hyper);
    const double trial = prior + group_log_lik(g);
    if (log(j->host->uniform()) < trial - current + back) {
      memcpy(kept, hyper, sizeof kept);
      current = trial;
    }
  }
  if (kept[HYPER_MEAN] != g->now.hyper[HYPER_MEAN] ||
      kept[HYPER_SHAPE] != g->now.hyper[HYPER_SHAPE])
    group_set_hyper(g, kept);
}

typedef struct {
  const joint *j;
  double distance;
} link_target;

static double link_density(double x, void *context) {
  const link_target *target = context;
  const joint *j = target->j;
  return link_log_prior(j, x, j->group[PRIOR_GROUP].now.hyper[HYPER_MEAN]) -
         exp(x) * target->distance - mallows_log_z(j->n, exp(x));
}

void joint_update_theta_star(joint *j, int tune) {
  if (j->model->link.spread == 0)
    return;
  link_target target = {j, distance_between(j)};
  const double x = log(j->theta_star);
  j->theta_star = exp(slice_update(j->host, link_density, &target, x,
                                   link_density(x, &target), &j->width, tune));
}
