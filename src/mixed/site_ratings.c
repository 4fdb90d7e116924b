/* A rating is held as a latent value that was seen with some noise. Its site is
 * matched to the mean and SD that the other ratings predict for the trial. */
#include "mixed/site.h"

#include "numeric/rows.h"

/* A rating that was all but certain still says this much, beside an exact one.
 */
static const double LEAST_SHARE = 1e-8;

static size_t count(const mixed_model *model) {
  return model->family.kind->linear ? 0 : 2 * model->network.pull.n_trials;
}

rating_cavity rating_cavity_of(const mixed_model *model, size_t t) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  const size_t i = network_first_trial(network) + t;
  const double posterior = model->solver.of_sum[i],
               variance =
                   posterior / fmax(1 - e->precision[i] * posterior, 1e-10);
  const rating_cavity cavity = {network->value[i] - network->offset[i] -
                                    model->residual[i] -
                                    model->score[i] * variance,
                                variance + e->own_variance[i]};
  return cavity;
}

static void hold(mixed_model *model, const double *now) {
  const mixed_network *network = &model->network;
  const size_t first = network_first_trial(network), n = count(model) / 2;
  log_sum curvatures = {1, 0};
  for (size_t t = 0; t < n; t++) {
    if (isnan(model->rating[t]))
      continue;
    const double mean = now[2 * t],
                 variance = now[2 * t + 1] * now[2 * t + 1] +
                            network_own_variance(network, first + t);
    const family_answer answer = model->family.kind->observe(
        &model->family, model->rating[t], mean, variance);
    const double total = 1 / fmax(answer.curvature, LEAST_SHARE / variance);
    network->added[first + t] = fmax(total - variance, 0);
    network->offset[first + t] =
        network->value[first + t] - mean - answer.slope * total;
    /* The rating's deviance, less that of the normal site. */
    model->deviance -= 2 * answer.log_p + answer.slope * answer.slope * total;
    log_sum_add(&curvatures, 6.283185307179586 * total);
  }
  model->deviance -= log_sum_value(&curvatures);
}

static double refresh(mixed_model *model, const site_values *values) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  const linear_part *cuts = &model->cuts;
  const size_t first = network_first_trial(network),
               n_cuts = model->family.n_cuts;
  double *by_cut = model->cut_values + n_cuts;
  for (size_t t = 0; t < values->n / 2; t++) {
    const size_t i = first + t;
    if (!isnan(model->rating[t])) {
      const rating_cavity cavity = rating_cavity_of(model, t);
      values->next[2 * t] = cavity.mean;
      values->next[2 * t + 1] =
          sqrt(fabs(cavity.variance - e->own_variance[i]));
      values->weight[2 * t] = values->weight[2 * t + 1] =
          0.1 * model->solver.curvature[i] * network->added[i] *
          e->precision[i];
      if (cuts->n > 0) {
        const family_answer answer = model->family.kind->observe(
            &model->family, model->rating[t], cavity.mean, cavity.variance);
        for (size_t k = 0; k < answer.n; k++)
          by_cut[answer.first + k] -= 2 * answer.by_cut[k];
      }
    }
    if (i + 1 < network->n_nodes && network->owner[i + 1] == network->owner[i])
      continue;
    for (size_t p = 0; p < cuts->n; p++) {
      for (size_t k = 0; k < n_cuts; k++)
        model_slope(model, (size_t)network->owner[i], (int)(cuts->first + p),
                    by_cut[k] * cuts->x[p * n_cuts + k]);
    }
    memset(by_cut, 0, n_cuts * sizeof(double));
  }
  return 0;
}

const site_kind rating_sites = {count, 0, hold, refresh};
