#include "mixed/shuffled.h"

#include "mixed/site.h"

/* Trials [first, end). */
typedef struct {
  size_t first, end;
} run;

/* The run that starts at a trial. It is empty after the last. */
static run run_from(const pull_model *pull, size_t first) {
  run r = {first, first + (first < pull->n_trials)};
  while (r.end < pull->n_trials && pull->depth[r.end] > 0)
    r.end++;
  return r;
}

/* The chance that one given trial of a run comes k before another. */
static double chance(run r, size_t k) {
  const double n = (double)(r.end - r.first);
  return n > (double)k ? (n - (double)k) / (n * (n - 1)) : 0;
}

/* Adds to each lag's two lanes of a row their shares of a sum over pairs. */
static void share_out(const mixed_model *model, run r, trial_parts sum,
                      double *row) {
  const pull_model *pull = &model->network.pull;
  for (size_t k = 0; k < pull->h; k++) {
    const int w = model->lane[pull->w_parameter[k]],
              g = model->lane[pull->g_parameter[k]];
    if (w != NO_INDEX && g != NO_INDEX) {
      row[w] += chance(r, k + 1) * sum.impression;
      row[g] += chance(r, k + 1) * sum.shown;
    }
  }
}

static void add_parts(trial_parts *sum, double weight, trial_parts parts) {
  sum->impression += weight * parts.impression;
  sum->shown += weight * parts.shown;
}

static trial_parts sum_parts(const mixed_network *network, run r,
                             const double *values, size_t stride) {
  trial_parts sum = {0, 0};
  for (size_t t = r.first; t < r.end; t++)
    add_parts(&sum, 1, network_trial(network, t, values, stride));
  return sum;
}

static double sum_scores(const mixed_model *model, run r) {
  const double *score = model->score + network_first_trial(&model->network);
  double sum = 0;
  for (size_t t = r.first; t < r.end; t++)
    sum += score[t];
  return sum;
}

/* Runs take turns over the lanes, each with a sign that looks like chance.
 * Those in one lane then barely disturb each other. */
static double sign_of(size_t index) {
  return (index / LANES * 2654435761U >> 15) % 2 ? -1 : 1;
}

/* The covariance of every node with each run's sum of scores. */
static const double *probe_runs(mixed_model *model) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  double *x = host_doubles(model->host, network->n_nodes * LANES);
  size_t index = 0;
  for (run r = run_from(&network->pull, 0); r.first < r.end;
       r = run_from(&network->pull, r.end), index++) {
    for (size_t t = r.first; t < r.end; t++) {
      const size_t i = network_first_trial(network) + t;
      for (size_t k = e->first[i]; k < e->loose[i]; k++)
        x[(size_t)e->node[k] * LANES + index % LANES] +=
            sign_of(index) * e->precision[i] * e->multiplier[k];
    }
  }
  side_solve(&model->solver.people, x, LANES);
  return x;
}

int shuffled_slopes(mixed_model *model) {
  const mixed_network *network = &model->network;
  const mixed_equations *e = &model->solver.equations;
  /* With the cavities, this misses just what the lags' own slopes miss. */
  if (!solver_prepare(&model->solver, 1))
    return 0;
  const double *covariance = probe_runs(model);
  size_t index = 0;
  for (run r = run_from(&network->pull, 0); r.first < r.end;
       r = run_from(&network->pull, r.end), index++) {
    /* Twice the posterior mean of one trial's score times another's parts. */
    trial_parts pairs = {0, 0};
    add_parts(&pairs, 2 * sum_scores(model, r),
              sum_parts(network, r, model->mean, 1));
    add_parts(&pairs, 2 * sign_of(index),
              sum_parts(network, r, covariance + index % LANES, LANES));
    const size_t first = network_first_trial(network);
    for (size_t t = r.first; t < r.end; t++) {
      add_parts(&pairs, -2 * model->score[first + t],
                network_trial(network, t, model->mean, 1));
      scatter_gains(e, first + t, 1);
      add_parts(&pairs, -2, network_trial(network, t, e->by_node, 1));
      scatter_gains(e, first + t, 0);
    }
    share_out(model, r, pairs,
              model->by_owner +
                  (size_t)network->owner[first + r.first] * model->n_free);
  }
  model_total(model);
  return solver_prepare(&model->solver, 0);
}

void shuffled_pushes(const mixed_model *model, size_t width, double *rows) {
  const mixed_network *network = &model->network;
  for (run r = run_from(&network->pull, 0); r.first < r.end;
       r = run_from(&network->pull, r.end)) {
    const double total = sum_scores(model, r);
    for (size_t t = r.first; t < r.end; t++) {
      const size_t i = network_first_trial(network) + t;
      const double others = total - model->score[i];
      const trial_parts own = {0, -others};
      share_out(model, r, own, rows + i * width);
      for (int link = network->first_link[i]; link < network->first_link[i + 1];
           link++) {
        const int parent = network->parent[link],
                  impression = network->is_impression[link];
        const double push = others * network->coefficient[link];
        const trial_parts parts = {impression ? -push : 0,
                                   impression ? 0 : push};
        if (network->owner[parent] == network->owner[i])
          share_out(model, r, parts, rows + (size_t)parent * width);
      }
    }
  }
}

void shuffled_moves(const mixed_model *model, const double *means, size_t width,
                    double *rows) {
  const mixed_network *network = &model->network;
  for (run r = run_from(&network->pull, 0); r.first < r.end;
       r = run_from(&network->pull, r.end)) {
    const trial_parts total = sum_parts(network, r, means, 1);
    for (size_t t = r.first; t < r.end; t++) {
      trial_parts others = network_trial(network, t, means, 1);
      add_parts(&others, -1, total);
      share_out(model, r, others,
                rows + (network_first_trial(network) + t) * width);
    }
  }
}
